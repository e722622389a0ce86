// Step and frame times of the particle engine, a CPU update with upload, and three.js, in one run of Chromium.
// Usage: node scripts/bench/particles.mjs [ROUNDS] [COUNT...]

import { openRig } from '../../tests/support/particles.mjs';

const SIZE = [1280, 720];
const [rounds = 5, ...counts] = process.argv.slice(2).map(Number);

const { page, close } = await openRig('scripts/bench/particles/contenders.mjs');
try {
  console.log('particles  contender  step ms  frame ms  picture differs by');
  for (const count of counts.length > 0 ? counts : [1e4, 5e4, 1e5, 5e5, 1e6, 4e6]) {
    for (const { name, step, frame, unlike } of await page.evaluate(
      (parts) => rig.race(...parts),
      [count, SIZE, rounds],
    )) {
      const figures = [step, frame, 100 * unlike].map((figure) => figure.toFixed(1).padStart(9));
      console.log(`${String(count).padStart(9)}  ${name.padEnd(9)}${figures.join(' ')}%`);
      if (!(unlike < 0.05)) throw new Error(`${name} drew another picture`);
    }
  }
} finally {
  await close();
}
