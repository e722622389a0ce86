import { Crosshair, LocateFixed, Orbit, Shapes } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { shownSet } from '../explorer/actions';
import { Button, Empty, Facts, isTouch, Note, openPanel, Panel, Row, Section, Segmented } from '../kit';
import { SearchProgress } from './notice';
import { flyTowards, found, KIND_NAMES, search, sought, way } from './search';
import './dive.css';

const WAYS = [
  { value: 'half', label: 'Half' },
  { value: 'threeQuarters', label: 'Three quarters' },
  { value: 'whole', label: 'All the way' },
] as const;

const SOUGHT = [
  { value: 'minibrot', label: 'Minibrot' },
  { value: 'misiurewicz', label: 'Misiurewicz point' },
] as const;

const MISIUREWICZ =
  'The exact centre of a spiral, a branch point or a tip. Zoom in on it and the pattern repeats for ever.';

const EXPLANATIONS = {
  half: 'Half way down, the pattern you start from appears twice.',
  threeQuarters: 'Three quarters of the way down, the pattern you start from appears four times.',
  whole: 'Every pattern hides small copies of the whole set. Go to the nearest, however deep it lies.',
};

function LastFound() {
  if (!found.value) return null;
  const { kind, period, preperiod, size } = found.value;
  return (
    <Section title={`Last found: a ${KIND_NAMES[kind]}`}>
      <Facts
        rows={[
          ['Period', period.toLocaleString('en')],
          preperiod === null ? ['Size', size] : ['Preperiod', preperiod.toLocaleString('en')],
        ]}
      />
      <Row>
        {kind === 'minibrot' && (
          <>
            <Button onClick={() => flyTowards('half')} title="Go half way">
              Go ½
            </Button>
            <Button onClick={() => flyTowards('threeQuarters')} title="Go three quarters of the way">
              Go ¾
            </Button>
          </>
        )}
        <Button onClick={() => flyTowards('whole')}>Go there</Button>
      </Row>
    </Section>
  );
}

function OtherTools() {
  return (
    <>
      {shownSet.value !== 'julia' && (
        <Button
          variant="quiet"
          icon={Shapes}
          title="Double a shape, again and again (X)"
          onClick={() => (openPanel.value = 'sculpt')}
        >
          Sculpt
        </Button>
      )}
      <Button
        variant="quiet"
        icon={Orbit}
        title="See the orbit of a point (I)"
        onClick={() => (openPanel.value = 'inspect')}
      >
        Inspect
      </Button>
    </>
  );
}

export function DivePanel() {
  const [isPicking, setPicking] = useState(false);
  if (shownSet.value === 'julia') {
    return (
      <Panel title="Dive" actions={<OtherTools />}>
        <Empty icon={LocateFixed} title="No minibrots here">
          They are found in the Mandelbrot set. Leave this Julia set to search for one.
        </Empty>
      </Panel>
    );
  }

  function pick({ offsetX, offsetY }: MouseEvent) {
    setPicking(false);
    void search(sought.value, { x: offsetX, y: offsetY });
  }

  const isMinibrot = sought.value === 'minibrot';
  const footer = (
    <>
      <SearchProgress />
      {isPicking && <Note>{isTouch.value ? 'Tap' : 'Click'} the picture where you want to dive.</Note>}
      <Row>
        <Button icon={Crosshair} aria-pressed={isPicking} onClick={() => setPicking(!isPicking)}>
          {isPicking ? 'Stop picking' : 'Pick a spot'}
        </Button>
        <Button variant="primary" icon={LocateFixed} onClick={() => search(sought.value, null)}>
          {isMinibrot ? 'Find minibrot' : 'Find point'}
        </Button>
      </Row>
    </>
  );
  return (
    <>
      {isPicking && <div class="dive-picker on-picture" aria-hidden onClick={pick} />}
      <Panel title="Dive" actions={<OtherTools />} footer={footer}>
        <Section>
          <Segmented
            label="What to find"
            hideLabel
            value={sought.value}
            options={SOUGHT}
            onChange={(value) => (sought.value = value)}
          />
          {isMinibrot && (
            <Segmented
              label="How far to go"
              value={way.value}
              options={WAYS}
              onChange={(value) => (way.value = value)}
            />
          )}
          <Note>
            {isMinibrot ? EXPLANATIONS[way.value] : MISIUREWICZ}{' '}
            {!isTouch.value && `Press ${isMinibrot ? 'M' : 'Shift M'} to search under the cursor.`}
          </Note>
        </Section>
        <LastFound />
      </Panel>
    </>
  );
}
