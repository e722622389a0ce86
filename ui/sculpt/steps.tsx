import { useEffect, useRef } from 'preact/hooks';
import type { SculptedStep } from '../backend';
import { Button, Section, Segmented } from '../kit';
import { Inset } from './inset';
import { restore, revisit, sculpture, setRounds } from './sculpting';

function Step({ step, index, isCurrent }: { step: SculptedStep; index: number; isCurrent: boolean }) {
  const element = useRef<HTMLButtonElement>(null);
  const name = index === 0 ? 'Start' : `Step ${index}`;
  useEffect(() => {
    const [button, list] = [element.current, element.current?.closest('ol')];
    if (isCurrent && button && list) list.scrollLeft = button.offsetLeft - (list.clientWidth - button.offsetWidth) / 2;
  }, [isCurrent]);
  return (
    <li>
      <button
        ref={element}
        type="button"
        aria-label={name}
        aria-current={isCurrent && 'step'}
        title={`${name}, ${step.span} wide`}
        onClick={() => revisit(step.id)}
      >
        <Inset id={step.id} label={`Picture of ${name.toLowerCase()}`} />
        {name}
      </button>
    </li>
  );
}

export function Steps() {
  const { steps, current, canRestore } = sculpture.value;
  if (steps.length === 0) return null;
  const step = current === null ? undefined : steps[current];
  const action = canRestore && (
    <Button variant="quiet" title="Bring back the steps that were last dropped" onClick={restore}>
      Undo change
    </Button>
  );
  return (
    <Section title="Steps" action={action}>
      <ol class="sculpted-steps">
        {steps.map((step, index) => (
          <Step key={step.id} step={step} index={index} isCurrent={index === current} />
        ))}
      </ol>
      {step && step.rounds > 0 && (
        <Segmented
          label={`Copies of the shape in step ${current}`}
          value={step.rounds}
          options={step.copies.map((copies, index) => ({ value: index + 1, label: `×${copies}` }))}
          onChange={(rounds) => setRounds(step.id, rounds)}
        />
      )}
    </Section>
  );
}
