import { computed, useSignalEffect } from '@preact/signals';
import { Copy } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { commands, type DrawnOrbit, type Measures } from '../backend';
import { moving, pointed } from '../explorer/actions';
import { framing, isFlying, useTool } from '../explorer/tool';
import * as view from '../fractal';
import { fromDevice } from '../fractal/view/canvas';
import { copyText, Facts, freeArea, IconButton, isTouch, Note, Panel, Row, Section, Switch } from '../kit';
import * as inspection from './inspection';
import { inspected, isPinned, measured, orbit, problem, showsAxes, showsScale } from './inspection';
import { OrbitMap, Overlay } from './overlay';
import './inspect.css';

const iterations = computed(() => view.status.value.iterations);
const count = (number: number) => number.toLocaleString('en');

/** A deep number is told from its neighbours by its last digits. */
function abridge(digits: string) {
  const signed = digits.replace(/^-/, '−');
  return signed.length > 13 ? `${signed.slice(0, 5)}…${signed.slice(-7)}` : signed;
}

function describeFate({ fate }: Measures, drawn: DrawnOrbit | null): [string, string] {
  if (fate.kind === 'stays') return fate.period ? ['Period', count(fate.period)] : ['Escapes', 'never'];
  if (fate.kind === 'undecided') return ['Escapes', `not in ${view.formatCount(fate.iterations)} steps`];
  if (!drawn?.hasEscaped) return ['Escape time', fate.time.toLocaleString('en', { maximumFractionDigits: 1 })];
  const steps = drawn.points.length - 1;
  return ['Escape time', steps === 1 ? '1 step' : `${count(steps)} steps`];
}

function describeDistance({ fate, distance }: Measures): [string, string] {
  const label = fate.kind === 'stays' ? 'To the edge' : 'To the set';
  if (!distance) return [label, 'unknown'];
  return [label, `≈ ${distance.length ?? `${Number(fromDevice([distance.pixels, 0]).x.toPrecision(2))} px`}`];
}

function Reading() {
  const [point, drawn, measures] = [inspected.value, orbit.value, measured.value?.measures];
  const isJulia = view.location.value?.set === 'julia';
  const rows: [string, string][] = [
    [isJulia ? 'Re z₀' : 'Re c', point ? abridge(point.re) : '–'],
    [isJulia ? 'Im z₀' : 'Im c', point ? abridge(point.im) : '–'],
    measures ? describeFate(measures, drawn) : ['Escape time', point ? '…' : '–'],
    measures ? describeDistance(measures) : ['To the set', point ? '…' : '–'],
  ];
  const mouseHint = isPinned.value ? 'Click again to follow the mouse.' : 'Point at the picture. Click to stay there.';
  const part = drawn && !drawn.hasEscaped && ` The first ${count(drawn.points.length - 1)} steps are drawn.`;
  return (
    <Section>
      <div class="reading" aria-busy={measured.value?.point !== point && point !== null}>
        <OrbitMap isMirrored={view.location.value?.mirror ?? false} />
        <Facts rows={rows} />
      </div>
      {problem.value ? (
        <Note tone="error">{problem.value}</Note>
      ) : (
        <Note>
          {isTouch.value ? 'Tap the picture, or hold and slide.' : mouseHint}
          {part}
        </Note>
      )}
    </Section>
  );
}

function useInspection() {
  useTool(inspection.probe);
  useSignalEffect(() => {
    if (moving.value || isFlying.value) void commands.cancelInspection();
  });
  // The keys aim at the middle, under which other numbers pass.
  useSignalEffect(() => {
    void framing.value;
    const point = pointed.value;
    if (point?.by === 'keys') inspection.probe.aim(point, 'mouse');
  });
  useSignalEffect(() => {
    void [framing.value, moving.value, isFlying.value];
    void inspection.drawOrbit(inspected.value);
  });
  // A plan for measuring costs as much as one for the picture, so it waits until the view rests.
  useSignalEffect(() => {
    void [framing.value, iterations.value];
    void inspection.measure(moving.value || isFlying.value ? null : inspected.value);
  });
  useSignalEffect(() => {
    void [framing.value, freeArea.value];
    if (showsAxes.value || showsScale.value) void inspection.drawAxes();
  });
  useEffect(
    () => () => {
      void [inspection.drawOrbit(null), inspection.measure(null), commands.cancelInspection()];
      [inspected.value, orbit.value, measured.value, inspection.axes.value] = [null, null, null, null];
      isPinned.value = false;
    },
    [],
  );
}

export function InspectPanel() {
  useInspection();
  const point = inspected.value;
  const copy = () => point && copyText(`${point.re}, ${point.im}`, 'Number');
  return (
    <>
      <Overlay />
      <Panel
        title="Inspect"
        actions={<IconButton icon={Copy} label="Copy the number" disabled={!point} onClick={copy} />}
      >
        <Reading />
        <Section>
          <div class="inspect-switches">
            <Row>
              <Switch label="Axes" checked={showsAxes.value} onChange={(on) => (showsAxes.value = on)} />
              <Switch label="Scale" checked={showsScale.value} onChange={(on) => (showsScale.value = on)} />
            </Row>
          </div>
        </Section>
      </Panel>
    </>
  );
}
