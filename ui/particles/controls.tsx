// What floats over the scene.

import { useComputed } from '@preact/signals';
import { Gauge, Pause, Play, RotateCcw } from 'lucide-preact';
import { attempt, IconButton, useShortcut } from '../kit';
import { frameRate, particleSettings, paused, problem, restart } from './state';
import { COUNTS, suitDevice, suiting } from './suit';

/** Below this many frames a second, a smaller count is offered. */
const SLOW = 24;

function togglePause() {
  paused.value = !paused.peek();
}

export function ParticleControls() {
  useShortcut({ keys: ['Space'], label: 'Pause or play', group: 'Particles', run: togglePause });
  useShortcut({ keys: ['r'], label: 'Scatter again', group: 'Particles', run: () => restart() });
  const [icon, label] = paused.value ? [Play, 'Play'] : [Pause, 'Pause'];
  const isSlow = useComputed(() => (frameRate.value ?? SLOW) < SLOW && particleSettings.value.count !== COUNTS[0]);
  return (
    <>
      {isSlow.value && (
        <IconButton
          icon={Gauge}
          label="Suit the count to this device"
          disabled={suiting.value}
          onClick={() => attempt(suitDevice())}
        />
      )}
      <IconButton icon={icon} label={label} shortcut="Space" onClick={togglePause} />
      <IconButton icon={RotateCcw} label="Scatter again" shortcut="r" onClick={() => restart()} />
    </>
  );
}

export function ParticleReadout() {
  if (problem.value) return null;
  const rate = frameRate.value === null ? '' : `${Math.round(frameRate.value)} fps`;
  return (
    <div class="readout floating particles-readout">
      <strong>{particleSettings.value.count.toLocaleString('en')} particles</strong>
      <span>{paused.value ? 'Paused' : rate}</span>
    </div>
  );
}
