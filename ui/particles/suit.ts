// Finds a count that suits the device, by timing real frames.

import { signal } from '@preact/signals';
import { PARTICLE_LIMITS } from '../backend';
import { toast } from '../kit';
import type { Engine } from './engine/engine';
import { Stage } from './stage';
import { particleSettings, update } from './state';

/** Milliseconds for a frame, which leave room at 60 Hz. */
const BUDGET = 12;
/** Where filling the window alone is over budget, particles may add this much to it. */
const OVERHEAD = 1.3;

const [FEWEST, MOST] = PARTICLE_LIMITS.count;

/** The counts on offer: the least, then powers of two. */
export const COUNTS: number[] = [FEWEST];
for (let count = 2 ** Math.ceil(Math.log2(FEWEST)); count <= MOST; count *= 2) COUNTS.push(count);

export const suiting = signal(false);

async function frameTime(engine: Engine, count: number, scale: number): Promise<number> {
  let fastest = Infinity;
  for (let frame = 0; frame < 4; frame++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    engine.frame({ ...particleSettings.peek(), count }, 1 / 60, scale);
    engine.gpu.read(1, 1);
    fastest = Math.min(fastest, performance.now() - start);
  }
  return engine.gpu.gl.isContextLost() ? Infinity : fastest;
}

async function suitableCount(engine: Engine, scale: number): Promise<number> {
  const budget = Math.max(BUDGET, OVERHEAD * (await frameTime(engine, FEWEST, scale)));
  let suitable: number = FEWEST;
  for (const count of COUNTS.slice(1)) {
    // A count that there is no memory for does not suit either.
    if ((await frameTime(engine, count, scale).catch(() => Infinity)) >= budget) break;
    suitable = count;
  }
  return suitable;
}

export async function suitDevice() {
  const stage = Stage.current;
  if (!stage || suiting.peek()) return;
  suiting.value = true;
  try {
    const count = await stage.lend((engine) => suitableCount(engine, stage.picture.scale));
    if (Stage.current !== stage) return;
    update({ count });
    toast(`${count.toLocaleString('en')} particles suit this device.`);
  } finally {
    suiting.value = false;
  }
}
