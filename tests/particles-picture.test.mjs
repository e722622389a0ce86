// What the particle shaders draw, in Chromium's WebGL1.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openRig } from './support/particles.mjs';

const { page, close } = await openRig();
after(close);

/** One frame's mean brightness on a device. */
const brightness = (device, changes) =>
  page.evaluate(
    ([device, changes]) => {
      const engine = rig.createEngine({ size: [64, 48], ...device });
      engine.frame(rig.preset('attractor', { count: 10_000, ...changes }), 1 / 60);
      const mean = rig.difference(rig.shown(engine));
      engine.dispose();
      return mean;
    },
    [device, changes],
  );

test('every way of storing particles and light gives a picture as bright, at any count', async () => {
  const usual = await brightness({});
  assert.ok(usual > 20, String(usual));
  for (const [device, changes] of [
    [{ sizeLimit: 64 }],
    [{ asBytes: ['FLOAT'] }],
    [{ asBytes: ['HALF'] }],
    [{ without: ['OES_texture_half_float', 'OES_texture_float_linear'] }],
    [{}, { count: 100_000 }],
  ]) {
    const other = await brightness(device, changes);
    assert.ok(Math.abs(other / usual - 1) < 0.15, `${JSON.stringify([device, changes])}: ${other}, not ${usual}`);
  }
});

test('a device that can draw to neither floats nor half floats is told so', async () => {
  for (const device of [{ asBytes: ['FLOAT', 'HALF'] }, { without: ['OES_texture_float', 'OES_texture_half_float'] }]) {
    await assert.rejects(brightness(device), /needs graphics that can draw to float or half-float textures/);
  }
});

test('a particle is a point of 2 by 2 pixels, where the camera projects it, with its pixels dealt or not', async () => {
  for (const deals of [false, true]) {
    const { lit, expected } = await page.evaluate((deals) => {
      const settings = rig.preset('attractor', { count: 1024, glow: 0, trails: 0, yaw: 0, pitch: 0, strength: 0 });
      const engine = rig.createEngine({ size: [300, 200] });
      const simulation = engine.simulation(settings);
      const [x, y, z] = rig.readParticles(engine, simulation)[0].position;
      // One particle in the prime of its life, which claims to be one of millions when they are to be dealt.
      simulation.blocks[0].count = 1;
      simulation.ageing = () => [0, 0, 0.5];
      simulation.count = deals ? 2e6 : 1024;
      engine.draw({ ...settings, count: simulation.count }, 1 / 60);
      const pixels = rig.shown(engine).filter((_, index) => index % 4 === 2);
      engine.dispose();
      const brightest = pixels.reduce((most, byte) => Math.max(most, byte));
      const lit = [...pixels.keys()]
        .filter((at) => pixels[at] > brightest - 3)
        .map((at) => [at % 300, Math.floor(at / 300)]);
      const scale = 100 / 0.45 / (settings.distance - z);
      return { lit, expected: [150 + x * scale, 100 - y * scale] };
    }, deals);
    assert.equal(lit.length, 4);
    for (const [x, y] of lit)
      assert.ok(Math.hypot(x + 0.5 - expected[0], y + 0.5 - expected[1]) < 1.42, `${lit} ${expected}`);
  }
});

test('an export in tiles has no seams, and is the picture on the screen', async () => {
  const { tiled, shown } = await page.evaluate(() => {
    const settings = rig.preset('collisions', { count: 1024, trails: 0, glow: 0, size: 4, attractor: [20, 10, 0] });
    const engine = rig.createEngine({ size: [240, 150] });
    engine.frame(settings, 0.1);
    const screen = rig.shown(engine);
    const whole = rig.exported(engine, settings, 240, 150);
    engine.gpu.sizeLimit = 64;
    const tiles = rig.exported(engine, settings, 240, 150);
    engine.dispose();
    return { tiled: rig.difference(tiles, whole), shown: rig.difference(whole, screen) };
  });
  // The dither alone makes a third of a level.
  assert.ok(tiled < 0.6, String(tiled));
  // Tiles are drawn upside down, which rounds a few points into the next row. A picture one row off differs by 5.
  assert.ok(shown < 1, String(shown));
});
