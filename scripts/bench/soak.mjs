// Sends the real window random input, and fails if memory grows, an error is raised, or the view goes wrong.
//
//   node scripts/bench/soak.mjs [MINUTES] [SEED]

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import {
  assertScreenMatches,
  configure,
  currentLocation,
  jumpTo,
  renderedByCommand,
  show,
} from '../../tests/support/fractal.mjs';
import { openWindow } from '../../tests/support/window.mjs';

const [minutes = 10, firstSeed = 1] = process.argv.slice(2).map(Number);
const SIZE = [800, 600];
const PLACES = [
  { re: '-0.743643887037158704752', im: '0.131825904205311970493', span: '1e-11' },
  { re: '-1.7548776662466927', im: '0', span: '0.08' },
  { re: '0', im: '1', span: '1e-800' },
  { re: '0', im: '0', span: '1e-12', julia: ['0', '1'] },
];

let seed = firstSeed;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const pick = (choices) => choices[Math.floor(random() * choices.length)];
// Clear of the controls along the edges.
const somewhere = () => [220 + random() * 380, 80 + random() * 240].map(Math.round);
const wander = () => ['mousemove', ...somewhere(), 'sleep', 0.03];

const app = await openWindow({ size: SIZE });
const wheel = (button) => app.xdotool(...wander(), 'click', '--repeat', pick([1, 3, 12]), '--delay', 25, button);
const drag = (button) => app.xdotool(...wander(), 'mousedown', button, ...wander(), ...wander(), 'mouseup', button);
const actions = [
  ...Array(6).fill(() => wheel(4)),
  ...Array(3).fill(() => wheel(5)),
  ...Array(5).fill(() => drag(1)),
  () => drag(3),
  () => app.xdotool('sleep', pick([0.2, 1.5])),
  () => app.xdotool('key', pick(['j', 'Left', 'Up', 'plus', 'minus', 'Home'])),
  () => app.execute((name) => fractal[name](), pick(['back', 'forward', 'goDeeper'])),
  () => app.execute((limit) => fractal.setIterations(limit), pick([null, 300, 3000])),
  () => app.execute((hue) => fractal.setLook({ ...fractal.location.value.look, hue }), random()),
  () => configure(app, { source: pick(['auto', 'native', 'shader']) }),
  () => jumpTo(app, pick(PLACES)),
  () => app.execute((place) => fractal.flyTo({ ...fractal.location.value, ...place }), pick(PLACES.slice(0, 3))),
  () => app.resize(...pick([SIZE, [761, 555]])),
];

/** The app and its webview's processes together. */
function megabytes() {
  const processes = [
    app.pid,
    ...execFileSync('pgrep', ['-P', String(app.pid)], { encoding: 'utf8' })
      .trim()
      .split('\n'),
  ];
  const held = (pid) => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  return Math.round(processes.reduce((sum, pid) => sum + held(pid), 0) / 1024);
}

await configure(app, { hintSeen: true });
await app.execute(() => {
  window.errors = [];
  addEventListener('error', ({ message }) => errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => errors.push(reason?.message));
});
const medians = [];
let count = 0;
for (let tenth = 0; tenth < 10; tenth++) {
  const readings = [];
  for (const until = Date.now() + minutes * 6000; Date.now() < until; count++) {
    await pick(actions)();
    readings.push(megabytes());
  }
  medians.push(readings.toSorted((a, b) => a - b)[readings.length >> 1]);
  // Rust refuses to open a location that is not valid.
  await app.execute((location) => fractal.flyTo(location), await currentLocation(app));
  assert.deepEqual(await app.execute(() => errors), []);
}
console.log(`${count} actions. Median memory in each tenth, in MB: ${medians.join(' ')}`);

await app.resize(...SIZE);
await app.until(() => document.querySelector('.picture').dataset.moving !== 'true');
await configure(app, { antialias: false, source: 'auto' });
await show(app, PLACES[2]);
await assertScreenMatches(app, await renderedByCommand(app, 1));
assert.ok(Math.max(...medians.slice(7)) < 1.15 * Math.max(...medians.slice(1, 4)), 'memory grew');
console.log('The screen still matches an export.');
app.close();
