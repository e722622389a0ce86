// The hybrid editor.

import { signal } from '@preact/signals';
import { ArrowDown, ArrowUp, Ellipsis, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { STEP_LIMITS, type StepOutline } from '../backend';
import { editSteps } from '../explorer/actions';
import { Button, IconButton, messageOf, Note, Section, Select, Switch, TextField } from '../kit';

const FAMILIES = STEP_LIMITS.families.map(([value, label]) => ({ value: value as string, label: label as string }));
const OWN_FAMILY = { value: '', label: 'Your opcodes' };
const POWERS = STEP_LIMITS.powers.map((value: number) => ({ value, label: String(value) }));

const showsOpcodes = signal(false);

function Opcodes({ step, opcodes }: { step: number; opcodes: string }) {
  // The refused text and the complaint last until the step changes, here or elsewhere.
  const [refusal, setRefusal] = useState<{ text: string; message: string; at: string } | null>(null);
  if (refusal && refusal.at !== opcodes) setRefusal(null);
  const spell = (text: string) =>
    editSteps({ kind: 'spell', step, text }).then(
      () => setRefusal(null),
      (error) => setRefusal({ text, message: messageOf(error), at: opcodes }),
    );
  return (
    <TextField
      label={`Opcodes of step ${step + 1}`}
      hideLabel
      mono
      multiline
      value={refusal?.text ?? opcodes}
      error={refusal?.message}
      onCommit={spell}
    />
  );
}

function Fields({ step, outline: { family, power } }: { step: number; outline: StepOutline }) {
  return (
    <>
      <Select
        label={`Step ${step + 1}`}
        hideLabel
        value={family ?? ''}
        options={family ? FAMILIES : [OWN_FAMILY, ...FAMILIES]}
        onChange={(name) => editSteps({ kind: 'family', step, name })}
      />
      <Select
        label={`Power of step ${step + 1}`}
        hideLabel
        value={power}
        options={POWERS}
        disabled={!family}
        onChange={(power) => editSteps({ kind: 'power', step, power })}
      />
    </>
  );
}

export function Steps({ steps }: { steps: StepOutline[] }) {
  const [open, setOpen] = useState<number | null>(null);
  const isFull = steps.length >= STEP_LIMITS.mostSteps;

  async function swap(step: number, other: number) {
    await editSteps({ kind: 'swap', step, other });
    setOpen(other);
  }

  function remove(step: number) {
    setOpen(null);
    return editSteps({ kind: 'remove', step });
  }

  if (steps.length === 0)
    return (
      <Section>
        <Note>A typed formula has no such steps.</Note>
        <Button onClick={() => editSteps({ kind: 'add' })}>Start a hybrid</Button>
      </Section>
    );
  return (
    <Section>
      <div class="formula-steps">
        <div class="formula-step field-label" aria-hidden>
          <span>Steps, taken in turn</span>
          <span>Power</span>
        </div>
        {steps.flatMap((outline, step) => [
          <div key={step} class="formula-step">
            <Fields step={step} outline={outline} />
            <IconButton
              icon={Ellipsis}
              label={`Move or remove step ${step + 1}`}
              aria-expanded={open === step}
              disabled={steps.length === 1}
              onClick={() => setOpen(open === step ? null : step)}
            />
          </div>,
          (showsOpcodes.value || !outline.family) && (
            <Opcodes key={`opcodes ${step}`} step={step} opcodes={outline.opcodes} />
          ),
          // With one key wherever they are, the buttons keep the focus as their step moves.
          open === step && steps.length > 1 && (
            <div key="tools" class="formula-step-tools">
              <Button icon={ArrowUp} disabled={step === 0} onClick={() => swap(step, step - 1)}>
                Earlier
              </Button>
              <Button icon={ArrowDown} disabled={step === steps.length - 1} onClick={() => swap(step, step + 1)}>
                Later
              </Button>
              <IconButton icon={Trash2} label="Remove the step" onClick={() => remove(step)} />
            </div>
          ),
        ])}
      </div>
      <Button icon={Plus} disabled={isFull} onClick={() => editSteps({ kind: 'add' })}>
        Add a step
      </Button>
      {isFull && <Note>A hybrid can have at most {STEP_LIMITS.mostSteps} steps.</Note>}
      <Switch
        label="Opcodes"
        hint="absx, absy, negx, negy, rot{30}, sqr, store, mul, add"
        checked={showsOpcodes.value}
        onChange={(isOn) => (showsOpcodes.value = isOn)}
      />
    </Section>
  );
}
