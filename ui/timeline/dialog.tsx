// The timeline's editor: a draft that can be scrubbed, beside all that a timeline holds.

import { FolderOpen, Music, RotateCcw, Save, Undo2, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { commands, type VideoOutline, type VideoRequest } from '../backend';
import { Button, Dialog, IconButton, messageOf, Note, NumberField, Row, Section, Segmented, Switch } from '../kit';
import { Draft } from './draft';
import { JuliaPath } from './julia-path';
import { Keyframes } from './keyframes';
import { LengthField } from './length';
import type { Planned } from './outline';
import { Scrubber } from './scrubber';
import { canUndo, edit, MOST_DEPTH, MOST_SECONDS, timeline, USUAL, undo } from './state';
import './timeline.css';

const PACES = [
  { value: 'auto', label: 'Slow at shapes' },
  { value: 'even', label: 'Even' },
] as const;

function Timing({ outline }: { outline: VideoOutline | null }) {
  const { pace, start, hold, ease, readout, allowFlashes, juliaPath } = timeline.value;
  const isDive = juliaPath.length === 0;
  return (
    <Section>
      {isDive && <Segmented label="Pace" value={pace} options={PACES} onChange={(pace) => edit({ pace })} />}
      <Row>
        <LengthField outline={outline} />
        <NumberField
          label="Start depth"
          value={start}
          placeholder="Home"
          min={0}
          max={MOST_DEPTH}
          disabled={!isDive}
          onCommit={(start) => edit({ start })}
          onClear={() => edit({ start: null })}
        />
      </Row>
      <Row>
        <NumberField
          label="Ease"
          value={ease}
          min={0}
          max={MOST_SECONDS}
          unit="s"
          onCommit={(ease) => edit({ ease })}
        />
        <NumberField
          label="Hold at the end"
          value={hold}
          placeholder="Auto"
          min={0}
          max={MOST_SECONDS}
          unit="s"
          onCommit={(hold) => edit({ hold })}
          onClear={() => edit({ hold: null })}
        />
      </Row>
      <Switch label="Show the zoom" checked={readout} onChange={(readout) => edit({ readout })} />
      <Switch
        label="Limit flashing"
        hint="Blurs motion that would flash; the draft stays sharp"
        checked={!allowFlashes}
        onChange={(isLimited) => edit({ allowFlashes: !isLimited })}
      />
    </Section>
  );
}

/** `attempt` shows a failure where it can be seen. */
function Sound({ attempt }: { attempt: (work: () => Promise<unknown>) => void }) {
  const { soundtrack } = timeline.value;

  async function pick() {
    const file = await commands.pickSoundtrack();
    if (file) edit({ soundtrack: { file, setsLength: true } });
  }

  return (
    <Section>
      {soundtrack ? (
        <>
          <div class="timeline-sound" title={soundtrack.file}>
            <Music size={16} aria-hidden />
            <span>{soundtrack.file.split(/[\\/]/).at(-1)}</span>
            <IconButton icon={X} label="Remove the soundtrack" onClick={() => edit({ soundtrack: null })} />
          </div>
          <Switch
            label="As long as the sound"
            checked={Boolean(soundtrack.setsLength)}
            onChange={(setsLength) => edit({ soundtrack: { ...soundtrack, setsLength } })}
          />
        </>
      ) : (
        <Button icon={Music} onClick={() => attempt(pick)}>
          Add soundtrack…
        </Button>
      )}
    </Section>
  );
}

interface Props extends Planned {
  request: VideoRequest;
  onClose: () => void;
}

export function TimelineDialog({ request, outline, problem, onClose }: Props) {
  const [share, setShare] = useState(0);
  // A toast would lie behind the dialog.
  const [failure, setFailure] = useState<string | null>(null);
  function attempt(work: () => Promise<unknown>) {
    setFailure(null);
    work().catch((error) => setFailure(messageOf(error)));
  }

  async function open() {
    const opened = await commands.openTimeline();
    if (opened) edit(opened);
  }

  const footer = (
    <>
      {(failure ?? problem) && <Note tone="error">{failure ?? problem}</Note>}
      <div class="timeline-actions">
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon={RotateCcw} label="Reset the timeline" onClick={() => edit(USUAL)} />
        <Button icon={FolderOpen} onClick={() => attempt(open)}>
          Open…
        </Button>
        <Button icon={Save} onClick={() => attempt(() => commands.saveTimeline(timeline.peek()))}>
          Save…
        </Button>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </>
  );
  return (
    <Dialog title="Timeline" wide footer={footer} onClose={onClose}>
      <div class="timeline" onInput={() => setFailure(null)}>
        <div>
          <Section>
            <Draft request={request} share={share} />
            {outline && <Scrubber outline={outline} share={share} onMove={setShare} />}
          </Section>
          <Keyframes outline={outline} share={share} onMove={setShare} />
        </div>
        <div>
          <Timing outline={outline} />
          <Sound attempt={attempt} />
          <JuliaPath />
        </div>
      </div>
    </Dialog>
  );
}
