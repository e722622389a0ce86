import { signal } from '@preact/signals';
import { Copy } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { type About, commands, type ShaderTier } from '../backend';
import * as view from '../fractal';
import { attempt, Button, copyText, Facts, Note, Panel, Section } from '../kit';

type Rows = [label: string, value: string][];

const TIER_NAMES: Record<ShaderTier, string> = {
  float32: 'float32',
  doubleSingle: 'double-single',
  typed: 'typed formulas',
  perturbation: 'perturbation',
};
const WAITING = 'Checking…';

const about = signal<About | undefined>();
const nativeGpu = signal<string | undefined>();
const webgl = signal<{ renderer: string; tiers: ShaderTier[] } | undefined>();

async function refresh() {
  about.value = await attempt(commands.about());
  webgl.value = await view.graphics().catch(() => ({ renderer: 'unavailable', tiers: [] }));
  nativeGpu.value = await attempt(commands.nativeGpu());
}

function graphicsRows(): Rows {
  const { tier } = view.status.value;
  const tiers = webgl.value?.tiers.map((tier) => TIER_NAMES[tier]).join(', ') ?? WAITING;
  return [
    ['This view', tier ? `WebGL, ${TIER_NAMES[tier]}` : 'Native, on the CPU'],
    ['WebGL', webgl.value?.renderer ?? WAITING],
    ['Precision tiers', tiers || 'none'],
    ['Processor', about.value?.processor ?? WAITING],
    ['GPU', nativeGpu.value ?? WAITING],
  ];
}

function installationRows(): Rows {
  if (!about.value) return [];
  const { version, system, dataFolder, logFile } = about.value;
  return [
    ['Version', version],
    ['System', system],
    ['Data folder', dataFolder],
    ['Log file', logFile ?? 'none: the data folder cannot be written'],
  ];
}

export function AboutPanel() {
  useEffect(() => void refresh(), []);
  const [installation, graphics] = [installationRows(), graphicsRows()];
  const copy = () => copyText([...installation, ...graphics].map((row) => row.join(': ')).join('\n'), 'Details');
  return (
    <Panel
      title="About Cardioid"
      footer={
        <Button icon={Copy} onClick={copy}>
          Copy details
        </Button>
      }
    >
      <Section>
        <Note>A Mandelbrot and Julia explorer. Free software, under the MIT or the Apache 2.0 licence.</Note>
        <Facts rows={installation} />
      </Section>
      <Section title="Graphics">
        <Facts rows={graphics} />
        <Note>
          The tiers are those that passed a test drawing in WebGL. Exports use the processor or the GPU, whichever is
          faster. WebKit reports every WebGL device as “Apple GPU”.
        </Note>
      </Section>
    </Panel>
  );
}
