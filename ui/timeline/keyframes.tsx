import { Diamond, Plus, Trash2 } from 'lucide-preact';
import type { Keyframe, VideoOutline } from '../backend';
import { Button, IconButton, Note, NumberField, Section } from '../kit';
import { depthAt } from './outline';
import { edit, MOST_DEPTH, MOST_SECONDS, rounded, timeline } from './state';

const COLUMNS = [
  { name: 'time', title: 'Time', unit: 's', min: 0, max: MOST_SECONDS },
  { name: 'depth', title: 'Depth', unit: '10ⁿ', min: -3, max: MOST_DEPTH },
  { name: 'hold', title: 'Hold', unit: 's', min: 0, max: MOST_SECONDS },
  { name: 'spin', title: 'Spin', unit: '°', min: -360_000, max: 360_000 },
  { name: 'hue', title: 'Hue', unit: 'turns', min: -1000, max: 1000 },
  { name: 'light', title: 'Light', unit: '°', min: -360_000, max: 360_000 },
] as const;

interface Props {
  outline: VideoOutline | null;
  /** Where the playhead is, as a share of the length. */
  share: number;
  onMove: (share: number) => void;
}

export function Keyframes({ outline, share, onMove }: Props) {
  const { keyframes } = timeline.value;

  /** At a depth it stays with its shape whatever the length. Where the dive rests, only a time can place it. */
  function add(outline: VideoOutline) {
    const [time, step] = [share * outline.seconds, 1 / outline.depths.length];
    const isMoving = depthAt(outline, share - step) !== depthAt(outline, share + step) && share > 0;
    const at = isMoving ? { depth: rounded(depthAt(outline, share)) } : { time: Math.floor(100 * time) / 100 };
    const place = outline.keyframes.filter((other) => other <= time).length;
    edit({ keyframes: [...keyframes.slice(0, place), at, ...keyframes.slice(place)] });
  }

  const change = (index: number, part: Keyframe) =>
    edit({ keyframes: timeline.peek().keyframes.map((key, other) => (other === index ? { ...key, ...part } : key)) });

  function row(keyframe: Keyframe, index: number) {
    const [time, name] = [outline?.keyframes[index], `keyframe ${index + 1}`];
    const at = outline && time !== undefined ? { time, depth: depthAt(outline, time / outline.seconds) } : null;
    return (
      <div key={index} class="timeline-keyframe">
        <IconButton
          icon={Diamond}
          label={`Show ${name}`}
          disabled={!at}
          onClick={() => outline && at && onMove(Math.min(at.time / outline.seconds, 1))}
        />
        {COLUMNS.map(({ name: column, title, min, max }) => (
          <NumberField
            key={column}
            label={`${title} of ${name}`}
            hideLabel
            value={keyframe[column] ?? null}
            placeholder={at && (column === 'time' || column === 'depth') ? String(rounded(at[column], 1)) : undefined}
            min={min}
            max={max}
            onCommit={(value) => change(index, { [column]: value })}
            onClear={() => change(index, { [column]: null })}
          />
        ))}
        <IconButton
          icon={Trash2}
          label={`Remove ${name}`}
          onClick={() => edit({ keyframes: keyframes.filter((_, other) => other !== index) })}
        />
      </div>
    );
  }

  return (
    <Section title="Keyframes">
      {keyframes.length === 0 ? (
        <Note>A keyframe rests on a shape, turns the picture, or changes its hue or light.</Note>
      ) : (
        <div class="timeline-keyframes">
          <div class="timeline-keyframe note" aria-hidden>
            <span />
            {COLUMNS.map(({ title, unit }) => (
              <span key={title}>{`${title}, ${unit}`}</span>
            ))}
          </div>
          {keyframes.map(row)}
          <Note>Give both a time and a depth to be there on the beat.</Note>
        </div>
      )}
      <Button icon={Plus} disabled={!outline} onClick={() => outline && add(outline)}>
        Add keyframe here
      </Button>
    </Section>
  );
}
