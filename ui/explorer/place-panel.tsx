import { computed } from '@preact/signals';
import { ChevronRight, Share2 } from 'lucide-preact';
import { MAX_ITERATIONS, type ViewState } from '../backend';
import * as view from '../fractal';
import { share } from '../gallery';
import { Button, IconButton, NumberField, openPanel, Panel, Section, Select, Switch } from '../kit';
import { enterJuliaOf, setRotation } from './actions';
import { CoordinateForm } from './coordinates';
import { Stretch } from './stretch';
import './place-panel.css';

const JULIA_SETS = {
  Dragon: ['-0.8', '0.156'],
  'Douady’s rabbit': ['-0.122561', '0.744862'],
  Basilica: ['-1', '0'],
  Dendrite: ['0', '1'],
  // The golden mean's. Any rounding closes the disc or opens it, but after this many digits no picture can tell.
  'Siegel disc': ['-0.390540870218400050669762600713', '-0.586787907346968751196714643055'],
  Galaxies: ['-0.4', '0.6'],
  Spirals: ['0.285', '0.01'],
  Frost: ['-0.70176', '-0.3842'],
} as const;

const KNOWN = Object.entries(JULIA_SETS).map(([label, parts]) => ({ label, value: parts.join(' ') }));

function JuliaConstant({ state }: { state: ViewState }) {
  const { location } = state;
  const value = `${location.julia.re} ${location.julia.im}`;
  const options = KNOWN.some((known) => known.value === value) ? KNOWN : [{ label: 'Your own', value }, ...KNOWN];
  function choose(chosen: string) {
    const [re = '', im = ''] = chosen.split(' ');
    return enterJuliaOf({ re, im });
  }
  return (
    <Section title="Julia constant">
      {state.formula.isQuadratic && (
        <Select label="Well-known constants" hideLabel value={value} options={options} onChange={choose} />
      )}
      <CoordinateForm
        state={state}
        action="Apply"
        fields={[
          ['juliaRe', 'Real part of c'],
          ['juliaIm', 'Imaginary part of c'],
        ]}
      />
    </Section>
  );
}

const automatic = computed(() => view.status.value.iterations);

function Iterations({ manual }: { manual: number | null }) {
  const count = manual ?? (automatic.value || 1000);
  return (
    <Section>
      <Switch
        label="Automatic iterations"
        hint="As many as the view needs"
        checked={manual === null}
        onChange={(on) => view.setIterations(on ? null : count)}
      />
      <div class="iterations">
        <NumberField
          label="Iterations"
          value={count}
          min={1}
          max={MAX_ITERATIONS}
          integer
          onCommit={view.setIterations}
        />
        <Button title="Halve the iterations" onClick={() => view.setIterations(Math.ceil(count / 2))}>
          ÷2
        </Button>
        <Button title="Double the iterations" onClick={() => view.setIterations(Math.min(count * 2, MAX_ITERATIONS))}>
          ×2
        </Button>
      </div>
    </Section>
  );
}

export function PlacePanel() {
  const state = view.state.value;
  const location = state?.location;
  return (
    <Panel title="Place" actions={<IconButton icon={Share2} label="Share this place" onClick={share} />}>
      {state && location && (
        <>
          <Section>
            <button type="button" class="to-formula" title="Formula (O)" onClick={() => (openPanel.value = 'formula')}>
              <span>Formula</span> <strong>{state.formula.title}</strong>
              <ChevronRight size={16} aria-hidden />
            </button>
            <CoordinateForm
              state={state}
              action="Go there"
              fields={[
                ['re', 'Real part'],
                ['im', 'Imaginary part'],
                ['span', 'Width'],
                ['zoom', 'Zoom'],
              ]}
            />
          </Section>
          {location.set === 'julia' && <JuliaConstant state={state} />}
          <Iterations manual={location.iterations} />
          <Section>
            <NumberField
              label="Rotation"
              unit="degrees"
              value={Number(location.rotation.toFixed(2))}
              min={-360}
              max={360}
              onCommit={setRotation}
            />
            <Switch label="Mirror" checked={location.mirror} onChange={view.setMirror} />
          </Section>
          <Stretch />
        </>
      )}
    </Panel>
  );
}
