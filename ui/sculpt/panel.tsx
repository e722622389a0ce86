import { useSignalEffect } from '@preact/signals';
import { Shapes } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { commands } from '../backend';
import { moving, pointed, shownSet } from '../explorer/actions';
import { framing, isFlying, useTool } from '../explorer/tool';
import { inTurn } from '../fractal/view/state';
import { Button, Empty, isTouch, Note, Panel, Section } from '../kit';
import { Inset } from './inset';
import { chisel, isSeeking, listSteps, problem, proposal, take, withdraw } from './sculpting';
import { Steps } from './steps';
import './sculpt.css';

function Mark() {
  const mark = proposal.value?.mark;
  return (
    <div class="overlay on-picture" aria-hidden>
      {mark && <div class="pin" style={{ left: `${mark.x}px`, top: `${mark.y}px` }} />}
    </div>
  );
}

function Proposal() {
  const step = proposal.value?.step;
  const hint = isTouch.value
    ? 'Tap a shape, or hold and slide, to see it doubled.'
    : 'Point at a shape to see it doubled, and click to go there.';
  return (
    <div class="proposal" aria-busy={isSeeking.value}>
      {step ? (
        <Inset id={step.id} label="The doubled shape" />
      ) : (
        <div class="inset">
          <Shapes size={28} strokeWidth={1.5} aria-hidden />
        </div>
      )}
      <div>
        <Note>
          {step
            ? `×${step.copies[0]} about a minibrot of period ${step.period?.toLocaleString('en')}, at a width of ${step.span}`
            : (problem.value ?? (isSeeking.value ? 'Looking for a minibrot…' : hint))}
        </Note>
        <Button variant="primary" disabled={!step} onClick={take}>
          Go there
        </Button>
      </div>
    </div>
  );
}

function Bench() {
  useTool(chisel);
  useSignalEffect(() => {
    void framing.value;
    withdraw();
    if (moving.value || isFlying.value) return;
    void listSteps();
    // Another shape has come to rest under the mouse, or in the middle where the keys aim.
    const point = pointed.peek();
    if (point && point.by !== 'hold') chisel.aim(point, 'mouse');
  });
  useEffect(
    () => () => {
      withdraw();
      void inTurn(commands.cancelSculpting);
    },
    [],
  );
  return (
    <>
      <Section>
        <Proposal />
      </Section>
      <Steps />
    </>
  );
}

export function SculptPanel() {
  return (
    <>
      <Mark />
      <Panel title="Sculpt">
        {shownSet.value === 'julia' ? (
          <Empty icon={Shapes} title="Nothing to sculpt here">
            Shapes double on the way to a minibrot, and a Julia set has none. Leave it to sculpt.
          </Empty>
        ) : (
          <Bench />
        )}
      </Panel>
    </>
  );
}
