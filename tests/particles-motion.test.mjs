// The particle shaders' motion, read back from Chromium's WebGL1.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openRig } from './support/particles.mjs';

const { page, close } = await openRig();
after(close);

const PRESETS = ['attractor', 'vortex', 'smoke', 'collisions', 'julia'];
const NO_FUSING = ['WEBGL_draw_buffers'];

for (const [name, device, expected, tolerance] of [
  ['floats', {}, { half: false, fused: true, blocks: 1 }, 0.01],
  ['floats in two passes', { without: NO_FUSING }, { half: false, fused: false, blocks: 1 }, 0.01],
  ['floats over several textures', { sizeLimit: 64 }, { half: false, fused: true, blocks: 3 }, 0.01],
  ['half floats where floats are broken', { asBytes: ['FLOAT'] }, { half: true, fused: true, blocks: 1 }, 0.05],
  [
    'half floats in four passes over several textures',
    { without: [...NO_FUSING, 'OES_texture_float'], sizeLimit: 64 },
    { half: true, fused: false, blocks: 3 },
    0.05,
  ],
]) {
  test(`after 100 steps every displacement is the CPU's, with ${name}`, async (context) => {
    const { storage, worst } = await page.evaluate((device) => {
      const engine = rig.createEngine(device);
      // From rest, so that the displacement is all the force's doing; off centre, so that `d` matters.
      const settings = rig.preset('attractor', { count: 10_000, strength: 20, damping: 0.5, attractor: [9, -14, 55] });
      const simulation = engine.simulation({ ...settings, strength: 0 });
      const before = rig.readParticles(engine, simulation);
      for (let step = 0; step < 100; step++) simulation.step(settings, 1 / 30);
      const errors = rig.readParticles(engine, simulation).map(({ position }, id) => {
        const truth = rig.integrate(before[id], settings, 1 / 30, 100);
        return rig.distance(position, truth) / rig.distance(before[id].position, truth);
      });
      engine.dispose();
      return { storage: { ...engine.format, blocks: simulation.blocks.length }, worst: Math.max(...errors) };
    }, device);
    context.diagnostic(`worst error ${(100 * worst).toFixed(3)}%`);
    assert.deepEqual(storage, expected);
    assert.ok(worst < tolerance, String(worst));
  });
}

test('the first scatter is a ball of any direction and a radius uniform up to 50', async () => {
  const { radii, heights, centre, distinct } = await page.evaluate(() => {
    const engine = rig.createEngine();
    const positions = rig
      .readParticles(engine, engine.simulation(rig.preset('attractor')))
      .map(({ position }) => position);
    engine.dispose();
    const quartiles = (measure) => [0.25, 0.5, 0.75, 1].map((share) => rig.quantile(positions.map(measure), share));
    return {
      radii: quartiles((position) => Math.hypot(...position) / 50),
      heights: quartiles((position) => (1 + position[0] / (Math.hypot(...position) || 1)) / 2),
      centre: Math.hypot(...[0, 1, 2].map((axis) => rig.mean(positions.map((position) => position[axis])))),
      distinct: new Set(positions.map(String)).size,
    };
  });
  for (const quartiles of [radii, heights]) {
    for (const [index, value] of quartiles.entries())
      assert.ok(Math.abs(value - (index + 1) / 4) < 0.01, `${quartiles}`);
  }
  assert.ok(centre < 0.3, String(centre));
  assert.ok(distinct > 0.999 * 131_072, String(distinct));
});

for (const [name, device] of [
  ['floats', {}],
  ['half floats', { asBytes: ['FLOAT'] }],
]) {
  test(`10,000 steps leave no NaN in ${name}, even from rest exactly on the attractor`, async () => {
    const { finite, moved } = await page.evaluate((device) => {
      const engine = rig.createEngine(device);
      const simulation = engine.simulation(rig.preset('attractor', { count: 2048, strength: 0 }));
      const [{ position: attractor }] = rig.readParticles(engine, simulation);
      const settings = rig.preset('attractor', { attractor, strength: 50_000, damping: 0.5 });
      for (let pass = 0; pass < 1000; pass++) simulation.step(settings, 1 / 120, 10);
      const finite = rig.readPlanes(engine, simulation).every((plane) => plane.every(Number.isFinite));
      const moved = rig.distance(rig.readParticles(engine, simulation)[0].position, attractor);
      engine.dispose();
      return { finite, moved };
    }, device);
    assert.ok(finite);
    assert.equal(moved, 0);
  });
}

test('the curl field has no divergence', async (context) => {
  const share = await page.evaluate(() => {
    const engine = rig.createEngine();
    const samples = [0, 3.7, 600].flatMap((time) => rig.curlDerivatives(engine, time));
    engine.dispose();
    return Math.max(...samples.map(({ divergence }) => divergence)) / rig.mean(samples.map(({ terms }) => terms));
  });
  context.diagnostic(`largest divergence ${(100 * share).toFixed(2)}% of the mean size of its terms`);
  assert.ok(share < 0.03, String(share));
});

for (const name of PRESETS) {
  test(`${name} keeps the median particle moving, alike at 30 Hz and 240 Hz, and finite`, async (context) => {
    const { speeds, apart, finite } = await page.evaluate((name) => {
      const settings = rig.preset(name, { count: 2048 });
      const engine = rig.createEngine();
      const simulation = engine.simulation(settings);
      const run = (seconds, rate, using = settings) => {
        for (let frame = 0; frame < seconds * rate; frame++) simulation.advance(using, 1 / rate);
        return rig.readParticles(engine, simulation).map(({ position }) => position);
      };
      const medianApart = (ones, others) =>
        rig.quantile(
          ones.map((one, id) => rig.distance(one, others[id])),
          0.5,
        );
      const [slow, fast] = [30, 240].map((rate) => {
        simulation.scatter(settings);
        return run(1, rate);
      });
      const speeds = [0, 4, 20].map((seconds) => medianApart(run(seconds, 10), run(1, 10)));
      const finite = [
        { strength: 0, damping: 0, julia: [0, 0] },
        { strength: 50_000, damping: 0, julia: [100, -100] },
        { strength: 50_000, damping: 5, julia: [-2, 0], attractor: [150, -150, 150] },
      ].every((extreme) =>
        run(4, 10, { ...settings, ...extreme })
          .flat()
          .every(Number.isFinite),
      );
      engine.dispose();
      return { speeds, apart: medianApart(slow, fast), finite };
    }, name);
    context.diagnostic(`${speeds.map((speed) => speed.toFixed(1))} units a second; ${apart.toFixed(2)} units apart`);
    assert.ok(Math.min(...speeds) >= 5, String(speeds));
    assert.ok(apart < 0.5, String(apart));
    assert.ok(finite);
  });
}

test('an hour in a hidden window counts as a tenth of a second', async () => {
  const [hour, tenth] = await page.evaluate(() =>
    [3600, 0.1].map((elapsed) => {
      const settings = rig.preset('attractor', { count: 1024 });
      const engine = rig.createEngine();
      engine.frame(settings, elapsed);
      const particles = rig.readParticles(engine, engine.simulation(settings));
      engine.dispose();
      return particles;
    }),
  );
  assert.deepEqual(hour, tenth);
});

/** The positions of a preset's particles after some seconds. */
const settled = (name, seconds, changes) =>
  page.evaluate(
    ([name, seconds, changes]) => {
      const settings = rig.preset(name, { count: 2048, ...changes });
      const engine = rig.createEngine();
      const simulation = engine.simulation(settings);
      for (let frame = 0; frame < 10 * seconds; frame++) simulation.advance(settings, 0.1);
      const particles = rig.readParticles(engine, simulation);
      engine.dispose();
      return particles.map(({ position }) => position);
    },
    [name, seconds, changes],
  );

test('no particle gets into the sphere or through the floor', async () => {
  const positions = await settled('collisions', 8, { attractor: [3, 5, 0] });
  const nearest = Math.min(...positions.map(([x, y, z]) => Math.hypot(x - 3, y - 5, z)));
  const lowest = Math.min(...positions.map(([, y]) => y));
  assert.ok(nearest > 16.99 && nearest < 17.5, String(nearest));
  assert.ok(lowest > -34.01 && lowest < -33.5, String(lowest));
});

test('particles settle onto the Julia set, which for c = 0 is the unit circle', async () => {
  const landed = (await settled('julia', 7, { julia: [0, 0] })).filter(([, y]) => Math.abs(y) < 0.5);
  const misses = landed.map(([x, , z]) => Math.abs(Math.hypot(x, z) / 52 - 1));
  assert.ok(landed.length > 300, String(landed.length));
  assert.ok(misses.filter((miss) => miss < 0.01).length > 0.95 * landed.length);
});
