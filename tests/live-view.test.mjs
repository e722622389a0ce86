// What the live view draws in the real window, where the shader compiler folds double-single arithmetic.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { exactSample } from './support/exact.mjs';
import {
  assertScreenMatches,
  configure,
  jumpTo,
  readField,
  readScreen,
  renderedByCommand,
  settled,
  show,
} from './support/fractal.mjs';
import { openWindow } from './support/window.mjs';

const SIZE = { width: 361, height: 343 };
const BRANCH = {
  re: '-0.10109636384562216102578544573862256546380544282625348387693',
  im: '0.95628651080914150077109605772997743580983333651052917003431',
  iterations: 2000,
};
const RABBIT = { julia: ['-0.123', '0.745'], re: '0', im: '0', iterations: 200 };
/** The critical point lies in this Julia set, so its views need the second reference. */
const DENDRITE = { julia: [BRANCH.re, BRANCH.im], re: '0', im: '0', iterations: 1000 };
const SEAHORSE = { re: '-0.743643887037158704752', im: '0.131825904205311970493', iterations: 1500 };
let app;

before(async () => {
  app = await openWindow({ size: [SIZE.width, SIZE.height] });
  await configure(app, { antialias: false, hintSeen: true });
});
after(() => app?.close());

/** Compares a scatter of pixels, allowing each what moving it by an eighth of a pixel would change. */
async function assertExact(view) {
  const { smooth } = await readField(app);
  const verdicts = [];
  for (let index = 1; index <= 300; index++) {
    const [x, y] = [(index * 131) % SIZE.width, (index * 197) % SIZE.height];
    const [got, exact] = [smooth[y * SIZE.width + x], exactSample(view, SIZE, x, y)];
    const slack = 0.02 + 0.125 / (exact.distance * Math.LN2);
    if (Number.isNaN(exact.smooth)) verdicts.push(Number.isNaN(got));
    else if (exact.distance >= 0.25) verdicts.push(Math.abs(got - exact.smooth) <= slack);
  }
  const right = verdicts.filter(Boolean).length;
  assert.ok(verdicts.length >= 100 && right >= 0.99 * verdicts.length, `${right} of ${verdicts.length} are right`);
}

const gesture = (change) =>
  app.execute((change) => {
    fractal.applyGesture({ x: 100, y: 100, dx: 0, dy: 0, scale: 1, rotation: 0, ...change });
    fractal.endGesture();
  }, change);

for (const [tier, name, view] of [
  ['float32', 'the whole set', { re: '-0.6', im: '0', span: '3.2', iterations: 200 }],
  ['float32', 'a turned Julia set', { ...RABBIT, span: '3', rotation: 30 }],
  ['doubleSingle', 'the seahorses', { ...SEAHORSE, span: '2e-4' }],
  ['doubleSingle', 'a Julia critical point', { ...DENDRITE, span: '1e-3' }],
  ['perturbation', 'the clamp, turned', { ...BRANCH, span: '1e-13', rotation: 200 }],
  ['perturbation', 'a Julia critical point', { ...DENDRITE, span: '1e-13' }],
  [null, 'a view past float32', { ...BRANCH, span: '1e-50' }],
]) {
  test(`${tier ?? 'the native renderer'} draws ${name} as a big-number loop does`, async () => {
    await configure(app, { source: 'shader' });
    assert.equal((await show(app, view)).tier, tier);
    await assertExact(view);
  });
}

for (const [wider, narrower, bits] of [
  ['float32', 'doubleSingle', 18],
  ['doubleSingle', 'perturbation', 39],
  ['perturbation', null, 104],
]) {
  test(`the screen matches the export on both sides of the switch from ${wider}`, async () => {
    await configure(app, { source: 'shader' });
    const view = { ...BRANCH, span: (1.01 * SIZE.width * 2 ** -bits).toExponential(6) };
    assert.equal((await show(app, view)).tier, wider);
    await assertExact(view);
    await assertScreenMatches(app, await renderedByCommand(app, 1));
    await gesture({ scale: 1.02 });
    assert.equal((await settled(app)).tier, narrower);
    await assertScreenMatches(app, await renderedByCommand(app, 1));
  });
}

const SKEW = { angle: 25, stretch: 6 };
const EDGE = { formula: 'mandelbrot:4', re: '0.6125782935234375', im: '-1.0544804859671875', iterations: 600 };
const FOLDED = { re: '0.87228694077025', im: '-1.38061631278563', formula: 'burning-ship', iterations: 300 };
const EVERY_OPCODE = 'absx store sqr mul rot{30} negy add,buffalo:16,absy negx sqr add';

for (const [tier, name, view] of [
  ['float32', 'every opcode', { formula: EVERY_OPCODE, re: '0', im: '0', span: '3', iterations: 40 }],
  ['float32', 'a skewed hybrid Julia set', { ...RABBIT, formula: 'tricorn:3,celtic', span: '3', skew: SKEW }],
  ['doubleSingle', 'a power', { ...EDGE, span: '1e-8' }],
  ['doubleSingle', 'a skewed Burning Ship', { ...FOLDED, span: '1e-7', skew: SKEW, mirror: true }],
  ['typed', 'a cubic', { formula: 'z^3 - z + c', re: '0', im: '0', span: '3', iterations: 60 }],
  ['typed', 'a skewed Julia set', { ...RABBIT, formula: 'z^2.5 + c', span: '3', skew: SKEW }],
  ['perturbation', 'a skewed z² + c', { ...BRANCH, span: '1e-13', skew: SKEW, rotation: 50 }],
]) {
  test(`${tier} draws ${name} as the export does`, async () => {
    await configure(app, { source: 'shader' });
    assert.equal((await show(app, view)).tier, tier);
    await assertScreenMatches(app, await renderedByCommand(app, 1));
  });
}

test('a tile that is read has been drawn, so that probes and timings are true', async () => {
  await configure(app, { source: 'shader' });
  await app.execute(() => {
    const { kernels } = fractal.painter().sources;
    window.areDrawn = [];
    kernels.iterate = function (plan, orbit, grid, target, area) {
      Object.getPrototypeOf(this).iterate.call(this, plan, orbit, grid, target, area);
      areDrawn.push(new Uint32Array(target.field.read(area).buffer).every(Boolean));
    };
  });
  for (const span of ['1e-13', '1e-8', '1e-3']) await show(app, { ...BRANCH, span });
  const areDrawn = await app.execute(() => delete fractal.painter().sources.kernels.iterate && window.areDrawn);
  assert.deepEqual([...new Set(areDrawn)], [true]);
});

test('a pan computes only what came into view, and leaves no seam', async () => {
  await configure(app, { source: 'native' });
  await show(app, { ...BRANCH, span: '1e-40' });
  await app.execute(() => {
    const source = Object.getPrototypeOf(fractal.painter().sources.native);
    const { sample } = source;
    window.sampled = 0;
    source.sample = function (grid) {
      window.sampled += grid.columns * grid.rows;
      return sample.call(this, grid);
    };
  });
  await gesture({ dx: 37, dy: -21 });
  await settled(app);
  const sampled = await app.execute(() => window.sampled);
  assert.ok(sampled > 0 && sampled < 0.35 * SIZE.width * SIZE.height, `${sampled} samples`);
  await assertScreenMatches(app, await renderedByCommand(app, 1));
});

test('input moves the picture at once, without Rust or any drawing', async () => {
  await show(app, { ...BRANCH, span: '1e-3' });
  const isShifted = await app.execute(async () => {
    const before = fractal.snapshot();
    fractal.applyGesture({ x: 0, y: 0, dx: 0, dy: 10, scale: 1, rotation: 0 });
    const [{ rgba: old, width }, { rgba: moved }] = await Promise.all([before, fractal.snapshot()]);
    return moved.subarray(40 * width).every((byte, at) => byte === old[at]);
  });
  assert.ok(isShifted);
});

test('at rest the picture is anti-aliased like an export, and then nothing runs', async () => {
  await configure(app, { source: 'auto' });
  await show(app, { ...SEAHORSE, span: '2e-3', iterations: 400 });
  const { data } = await renderedByCommand(app, 64);
  const error = async () => (await readScreen(app)).rgba.reduce((sum, byte, at) => sum + (byte - data[at]) ** 2, 0);
  const rough = await error();
  await configure(app, { antialias: true });
  await settled(app);
  const smooth = await error();
  assert.ok(smooth < rough / 4, `the squared error fell from ${rough} to ${smooth}`);
  const calls = await app.execute(async () => {
    const { gl } = fractal.painter().screen.gpu;
    const frame = requestAnimationFrame.bind(window);
    let calls = 0;
    gl.drawArrays = () => calls++;
    window.requestAnimationFrame = () => calls++;
    for (let count = 0; count < 20; count++) await new Promise(frame);
    delete gl.drawArrays;
    window.requestAnimationFrame = frame;
    return calls;
  });
  assert.equal(calls, 0);
  await configure(app, { antialias: false });
});

test('a lost context recovers by itself', async () => {
  await configure(app, { source: 'shader' });
  await show(app, { ...BRANCH, span: '1e-13' });
  await app.execute(async () => {
    const { gl } = fractal.painter().screen.gpu;
    fractal.resume();
    gl.getExtension('WEBGL_lose_context').loseContext();
    await new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', resolve));
  });
  assert.equal((await settled(app)).tier, 'perturbation');
  await assertScreenMatches(app, await renderedByCommand(app, 1));
});

test('a long reference shows progress, can be cancelled, and does not hold up the next view', async () => {
  await jumpTo(app, { re: '-0.75', im: '1e-8', span: '1e-9000', iterations: 100_000_000 });
  await app.until(() => fractal.status.value.phase === 'reference' && fractal.status.value.progress > 0);
  await app.until(() => {
    document.querySelector('.wait button')?.click();
    return document.body.textContent.includes('Drawing is stopped');
  });
  await show(app, { ...RABBIT, span: '3' });
  await assertExact({ ...RABBIT, span: '3' });
});
