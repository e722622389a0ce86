// Records every preset at 1920x1080 for particles/replay.py, which times the same GL calls on a real GPU.
// Usage: node scripts/bench/particles-gpu.mjs FOLDER [COUNT] [FRAMES]

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { openRig } from '../../tests/support/particles.mjs';

const [folder, count = 4_194_304, frames = 60] = process.argv.slice(2);
if (!folder) throw new Error('name a folder for the recordings');
mkdirSync(folder, { recursive: true });

const { page, close } = await openRig('scripts/bench/particles/record.mjs');
try {
  for (const name of ['attractor', 'vortex', 'smoke', 'collisions', 'julia']) {
    const calls = await page.evaluate(
      (parts) => rig.record(...parts),
      [name, { count: Number(count) }, Number(frames)],
    );
    writeFileSync(join(folder, `${name}.json.gz`), gzipSync(calls));
  }
} finally {
  await close();
}
