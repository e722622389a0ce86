import { signal } from '@preact/signals';
import { Download, RectangleHorizontal, RectangleVertical } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { commands, type ExportLimits } from '../backend';
import { makesVideos } from '../backend/platform';
import { stopCycling } from '../fractal/view/colouring';
import { Note, NumberField, Panel, Row, Section, Segmented, Select, Slider, SubmitButton } from '../kit';
import * as choices from './choices';
import { EstimateNote } from './estimate';
import { Frame } from './frame';
import { ExportQueue } from './queue';
import { VideoPanel } from './video';

const MEDIA = [
  { value: false, label: 'Picture' },
  { value: true, label: 'Video' },
];
const ORIENTATIONS = [
  { value: false, label: 'Landscape', icon: RectangleHorizontal },
  { value: true, label: 'Portrait', icon: RectangleVertical },
];
const KINDS = [
  { value: 'png8', label: 'PNG' },
  { value: 'png16', label: '16-bit PNG' },
  { value: 'jpeg', label: 'JPEG' },
  { value: 'exr', label: 'EXR' },
] as const;
const SAMPLES = [
  { value: 1, label: 'Off' },
  { value: null, label: 'Adaptive' },
  { value: 64, label: '64 samples' },
];

function SizeSection({ most }: { most: number }) {
  const { presetName, preset, isPortrait, dpi, size, choosePreset } = choices;
  const side = (label: string, name: 'width' | 'height') => (
    <NumberField
      label={label}
      value={size.value[name]}
      min={1}
      max={most}
      integer
      unit="px"
      onCommit={(pixels) => choosePreset('custom', { [name]: pixels })}
    />
  );
  return (
    <Section>
      <Select label="Size" value={presetName.value} options={choices.presetOptions} onChange={choosePreset} />
      {(preset.value.pixels || preset.value.inches) && (
        <Segmented
          label="Orientation"
          hideLabel
          value={isPortrait.value}
          options={ORIENTATIONS}
          onChange={(value) => (isPortrait.value = value)}
        />
      )}
      <Row>
        {side('Width', 'width')}
        {side('Height', 'height')}
        {preset.value.inches && (
          <NumberField
            label="DPI"
            value={dpi.value}
            min={30}
            max={4800}
            integer
            onCommit={(value) => (dpi.value = value)}
          />
        )}
      </Row>
    </Section>
  );
}

function FormatSection() {
  const { kind, quality, samples } = choices;
  return (
    <Section>
      <Segmented label="Format" value={kind.value} options={KINDS} onChange={(value) => (kind.value = value)} />
      {kind.value === 'jpeg' && (
        <Slider
          label="Quality"
          value={quality.value}
          min={50}
          max={100}
          step={1}
          onInput={(value) => (quality.value = value)}
        />
      )}
      <Segmented
        label="Anti-aliasing"
        value={samples.value}
        options={SAMPLES}
        onChange={(value) => (samples.value = value)}
      />
    </Section>
  );
}

function PicturePanel({ switcher }: { switcher: ComponentChildren }) {
  const [limits, setLimits] = useState<ExportLimits | null>(null);
  const [isAsking, setAsking] = useState(false);
  useEffect(() => void commands.exportLimits().then(setLimits), []);

  const request = choices.request.value;
  const { kind } = request.format;
  const most = limits?.[kind === 'jpeg' || kind === 'exr' ? kind : 'png'] ?? Number.POSITIVE_INFINITY;
  const fits = Math.max(request.size.width, request.size.height) <= most;

  async function save() {
    setAsking(true);
    await stopCycling()
      .then(() => commands.exportPicture(choices.request.peek()))
      .finally(() => setAsking(false));
  }

  const footer = (
    <>
      <ExportQueue />
      {fits ? (
        <EstimateNote request={request} />
      ) : (
        <Note tone="error">This format can be at most {most.toLocaleString('en')} pixels a side.</Note>
      )}
      <SubmitButton icon={Download} disabled={!fits || isAsking} onSubmit={save}>
        Save picture…
      </SubmitButton>
    </>
  );
  return (
    <>
      <Frame size={request.size} />
      <Panel title="Export" footer={footer}>
        {switcher}
        <SizeSection most={most} />
        <FormatSection />
      </Panel>
    </>
  );
}

const isVideo = signal(false);

export function ExportPanel() {
  const switcher = makesVideos && (
    <Segmented
      label="What to export"
      hideLabel
      value={isVideo.value}
      options={MEDIA}
      onChange={(value) => (isVideo.value = value)}
    />
  );
  return isVideo.value ? <VideoPanel switcher={switcher} /> : <PicturePanel switcher={switcher} />;
}
