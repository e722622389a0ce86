// The export panel's other half: the dive from home to this view, as a video.

import { signal } from '@preact/signals';
import { ChartGantt, Clapperboard } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { commands, type VideoEncoding, type VideoRequest } from '../backend';
import { stopCycling } from '../fractal/view/colouring';
import {
  Button,
  Facts,
  formatDuration,
  messageOf,
  Note,
  NumberField,
  Panel,
  Row,
  Section,
  Segmented,
  Select,
  SubmitButton,
  Switch,
} from '../kit';
import { edit, LengthField, TimelineDialog, timeline, useOutline } from '../timeline';
import { Frame } from './frame';
import { ExportQueue } from './queue';
import { UnfinishedVideos } from './unfinished';

const SIZES = [
  { value: '480x270', label: 'Draft (480 × 270)' },
  { value: '1280x720', label: 'HD (1280 × 720)' },
  { value: '1920x1080', label: 'Full HD (1920 × 1080)' },
  { value: '2560x1440', label: 'QHD (2560 × 1440)' },
  { value: '3840x2160', label: '4K (3840 × 2160)' },
  { value: '1080x1920', label: 'Portrait (1080 × 1920)' },
  { value: '1080x1080', label: 'Square (1080 × 1080)' },
];
const RATES = [24, 30, 60].map((value) => ({ value, label: `${value} fps` }));
const ENCODINGS = [
  { value: 'h264', label: 'MP4 (H.264)' },
  { value: 'hevc', label: 'MP4 (10-bit HEVC)' },
  { value: 'prores', label: 'MOV (ProRes 422 HQ)' },
  { value: 'png8', label: 'PNG frames' },
  { value: 'png16', label: '16-bit PNG frames' },
] as const;
const SAMPLES = [
  { value: 1, label: 'Normal' },
  { value: 4, label: 'Fine' },
  { value: 16, label: 'Finest' },
];

const sizeName = signal('1920x1080');
const fps = signal(30);
const encoding = signal<VideoEncoding>('h264');
const samples = signal(1);
const mapFolder = signal<string | null>(null);

/** Why the format cannot be made here, if it cannot. */
function useEncoderProblem(): string | null {
  const [problems, setProblems] = useState<Partial<Record<VideoEncoding, string>>>({});
  const asked = encoding.value;
  useEffect(() => {
    commands.checkFfmpeg(asked).then(
      () => setProblems({}),
      (error) => setProblems({ [asked]: messageOf(error) }),
    );
  }, [asked]);
  return problems[asked] ?? null;
}

async function keepMap(isKept: boolean) {
  mapFolder.value = isKept ? await commands.pickMapFolder() : null;
}

/** `switcher` leads back to pictures. */
export function VideoPanel({ switcher }: { switcher: ComponentChildren }) {
  const [isAsking, setAsking] = useState(false);
  const [isDirecting, setDirecting] = useState(false);
  const [width = 0, height = 0] = sizeName.value.split('x').map(Number);
  const isDive = timeline.value.juliaPath.length === 0;
  const request: VideoRequest = {
    encoding: encoding.value,
    size: { width, height },
    fps: fps.value,
    timeline: timeline.value,
    samples: samples.value,
    map: mapFolder.value && isDive ? { folder: mapFolder.value, allChannels: false } : null,
  };
  const planned = useOutline(request);
  const problem = useEncoderProblem() ?? planned.problem;

  async function save() {
    setAsking(true);
    await stopCycling()
      .then(() => commands.exportVideo(request))
      .finally(() => setAsking(false));
  }

  const facts = [
    ['Frames', planned.outline?.frames.toLocaleString('en') ?? '…'],
    ['Length', planned.outline ? formatDuration(planned.outline.seconds) : '…'],
  ] as const;
  const footer = (
    <>
      <ExportQueue />
      {problem ? <Note tone="error">{problem}</Note> : <Facts rows={facts} />}
      <SubmitButton icon={Clapperboard} disabled={Boolean(problem) || isAsking} onSubmit={save}>
        Save video…
      </SubmitButton>
    </>
  );
  return (
    <>
      <Frame size={request.size} />
      <Panel title="Export" footer={footer}>
        {switcher}
        <UnfinishedVideos />
        <Section>
          <Note>
            {isDive ? 'A dive from home to this view.' : 'This view, as its Julia constant moves.'} If it is stopped, it
            can be resumed here.
          </Note>
          <Select label="Size" value={sizeName.value} options={SIZES} onChange={(value) => (sizeName.value = value)} />
          <Row>
            <LengthField outline={planned.outline} />
            <NumberField
              label="Rotation"
              value={timeline.value.spin === null ? null : timeline.value.spin / 360}
              placeholder="0"
              min={-1000}
              max={1000}
              unit="turns"
              onCommit={(turns) => edit({ spin: 360 * turns })}
              onClear={() => edit({ spin: null })}
            />
          </Row>
          <Button icon={ChartGantt} onClick={() => stopCycling().then(() => setDirecting(true))}>
            Timeline…
          </Button>
          <Segmented label="Frame rate" value={fps.value} options={RATES} onChange={(value) => (fps.value = value)} />
        </Section>
        <Section>
          <Select
            label="Format"
            value={encoding.value}
            options={ENCODINGS}
            onChange={(value) => (encoding.value = value)}
          />
          <Segmented
            label="Anti-aliasing"
            value={samples.value}
            options={SAMPLES}
            onChange={(value) => (samples.value = value)}
          />
          <Switch
            label="Keep the map"
            hint="For another look or pace without iterating; takes gigabytes"
            checked={request.map !== null}
            disabled={!isDive}
            onChange={keepMap}
          />
        </Section>
      </Panel>
      {isDirecting && <TimelineDialog request={request} {...planned} onClose={() => setDirecting(false)} />}
    </>
  );
}
