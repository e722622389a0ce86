// The playhead, over a graph of depth against time with the shapes on the way and the keyframes.

import { Pause, Play, SkipBack, SkipForward } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { VideoOutline } from '../backend';
import { IconButton } from '../kit';
import { depthAt } from './outline';

interface Props {
  outline: VideoOutline;
  /** Of the length. */
  share: number;
  onMove: (share: number | ((share: number) => number)) => void;
}

function clock(seconds: number): string {
  const tenths = Math.round(10 * seconds);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** In a square of side 1, with the deepest at the bottom. */
function graph(depths: number[]): string {
  const [least, most] = [Math.min(...depths), Math.max(...depths)];
  const height = (depth: number) => (most > least ? 0.1 + (0.8 * (depth - least)) / (most - least) : 0.5);
  return depths.map((depth, index) => `${index / (depths.length - 1)},${height(depth)}`).join(' ');
}

export function Scrubber({ outline, share, onMove }: Props) {
  const { seconds, frames, depths, landmarks, keyframes } = outline;
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!isPlaying) return;
    let before = performance.now();
    const timer = setInterval(() => {
      const passed = (performance.now() - before) / 1000;
      before += 1000 * passed;
      onMove((share) => Math.min(share + passed / seconds, 1));
    }, 1000 / 30);
    return () => clearInterval(timer);
  }, [isPlaying, seconds]);
  useEffect(() => void (share >= 1 && setPlaying(false)), [share]);

  function play() {
    if (share >= 1) onMove(0);
    setPlaying(!isPlaying);
  }

  const marks = [0, 1, ...[...landmarks, ...keyframes].map((time) => time / seconds)];
  const [previous, next] = [
    Math.max(0, ...marks.filter((mark) => mark < share - 1 / frames)),
    Math.min(1, ...marks.filter((mark) => mark > share + 1 / frames)),
  ];
  const ticks = (times: number[], from: number) => times.map((time) => `M${time / seconds} ${from}V1`).join('');
  const where = `${clock(share * seconds)} of ${clock(seconds)} · depth ${Math.max(depthAt(outline, share), 0).toFixed(1)}`;
  return (
    <div class="timeline-scrubber">
      <div class="timeline-track">
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <path class="timeline-landmarks" d={ticks(landmarks, 0)} />
          <polyline points={graph(depths)} />
          <path class="timeline-marks" d={ticks(keyframes, 0.7)} />
        </svg>
        <input
          type="range"
          aria-label="Playhead"
          aria-valuetext={where}
          min={0}
          max={Math.max(frames - 1, 1)}
          value={Math.round(share * Math.max(frames - 1, 1))}
          onInput={({ currentTarget }) => onMove(currentTarget.valueAsNumber / Math.max(frames - 1, 1))}
        />
      </div>
      <div class="timeline-transport">
        <IconButton icon={SkipBack} label="Previous shape or keyframe" onClick={() => onMove(previous)} />
        <IconButton icon={isPlaying ? Pause : Play} label={isPlaying ? 'Pause' : 'Play'} onClick={play} />
        <IconButton icon={SkipForward} label="Next shape or keyframe" onClick={() => onMove(next)} />
        <span class="note">{where}</span>
      </div>
    </div>
  );
}
