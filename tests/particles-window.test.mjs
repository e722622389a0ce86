// The particle scene in the real window, against the real Rust commands.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { pressNamed as press, saveAs } from './support/fractal.mjs';
import { openWindow, waitFor } from './support/window.mjs';

const kept = async (app) => (await app.invoke('load_particles')).settings;
const keep = async (app, change) => app.invoke('keep_particles', { settings: { ...(await kept(app)), ...change } });
const keptOnce = (app, holds) =>
  waitFor(() => kept(app).then((settings) => holds(settings) && settings), String(holds));

/** The green bytes of the middle of the screen, which no control covers. */
async function middle(app) {
  const { data, width } = PNG.sync.read(await app.screenshot());
  return Array.from(
    { length: 100 * 100 },
    (_, at) => data[4 * ((190 + Math.floor(at / 100)) * width + 280 + (at % 100)) + 1],
  );
}

const changed = (one, other) => one.filter((byte, at) => Math.abs(byte - other[at]) > 8).length / one.length;

async function seeMovement(app) {
  const lit = (bytes) => bytes.filter((byte) => byte > 40).length > 1000 && bytes;
  const before = await waitFor(() => middle(app).then(lit), 'particles');
  await waitFor(() => middle(app).then((now) => lit(now) && changed(now, before) > 0.2), 'the particles to move');
}

test('the particle scene in the real window', async (context) => {
  const app = await openWindow({ size: [760, 480] });
  context.after(() => app.close());
  const drag = (x, y, dx, dy) =>
    app.xdotool(
      ...`mousemove ${x} ${y} mousedown 1 mousemove ${x + dx / 2} ${y + dy / 2} mousemove ${x + dx} ${y + dy} mouseup 1`.split(
        ' ',
      ),
    );

  await context.test('Rust gives the default count, and refuses bad settings by name', async () => {
    assert.equal((await kept(app)).count, 131_072);
    await assert.rejects(keep(app, { damping: -1 }), { code: 'invalid', message: /damping must be between 0 and 5/ });
    await keep(app, { count: 20_000 });
  });

  // Before the scene opens, whose own saves would replace the file.
  await context.test('a file with settings out of range is set aside, with a notice', async () => {
    const path = join(app.home, 'particles.json');
    const damaged = readFileSync(path, 'utf8').replace(/"count": \d+/, '"count": 4000000000');
    writeFileSync(path, damaged);
    const { settings, notice } = await app.invoke('load_particles');
    assert.equal(settings.count, 131_072);
    assert.match(notice, /count must be between/);
    const aside = readdirSync(app.home).find((name) => name.startsWith('particles.damaged'));
    assert.equal(readFileSync(join(app.home, aside), 'utf8'), damaged);
  });

  await context.test('one click opens it, and the particles move', async () => {
    await keep(app, { count: 10_000, trails: 0 });
    await press(app, 'Particles');
    await app.until(() => /10,000 particles\d+ fps/.test(document.querySelector('.particles-readout')?.textContent));
    await seeMovement(app);
  });

  await context.test('they move again after the context is lost', async () => {
    await app.execute(() => {
      window.lost = document.querySelector('.particles canvas');
      window.lost.getContext('webgl').getExtension('WEBGL_lose_context').loseContext();
    });
    await app.until(() => !window.lost.isConnected && Boolean(document.querySelector('.particles canvas')));
    await seeMovement(app);
  });

  await context.test('pausing holds them', async () => {
    await press(app, 'Pause');
    const frames = () =>
      app.execute(async () => {
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      });
    await frames();
    const before = await middle(app);
    await frames();
    assert.equal(changed(await middle(app), before), 0);
  });

  await context.test('the mouse drags the attractor, orbits and zooms', async () => {
    await drag(380, 240, 60, 0);
    const { attractor } = await keptOnce(app, ({ attractor }) => attractor[0] > 13);
    assert.ok(Math.hypot(attractor[0] - 13.5, attractor[1], attractor[2]) < 0.1, String(attractor));
    await drag(150, 200, 80, 0);
    await keptOnce(app, ({ yaw }) => Math.abs(yaw) > 10);
    await app.xdotool('click', 4);
    await keptOnce(app, ({ distance }) => distance < 119);
  });

  await context.test('it exports a PNG larger than the window', async () => {
    await press(app, 'Tune');
    await press(app, 'Export PNG');
    const path = join(app.desktop.folder, 'particles.png');
    await saveAs(app, path);
    const { width, height, data } = PNG.sync.read(readFileSync(path));
    assert.deepEqual([width, height], [3840, 2425]);
    assert.ok(data.filter((byte, at) => at % 4 === 2 && byte > 100).length > 10_000);
  });

  await context.test('it is saved in the gallery with a thumbnail, and opens from there', async () => {
    await press(app, 'Vortex');
    await press(app, 'Save to gallery');
    await app.until(() => document.querySelector('.toasts').textContent.includes('gallery'));
    await press(app, 'Smoke');
    await press(app, 'Pause');
    await keptOnce(app, ({ preset }) => preset === 'smoke');
    await press(app, 'Gallery');
    await app.until(() => document.querySelector('.gallery-open[title="Vortex particles"] img')?.naturalWidth === 480);
    await app.execute(() => document.querySelector('.gallery-open[title="Vortex particles"]').click());
    await keptOnce(app, ({ preset, count }) => preset === 'vortex' && count === 10_000);
  });

  await context.test('it finds a count that suits the device', async () => {
    await press(app, 'Tune');
    await press(app, 'Suit this device');
    const [, count] = await app.until(() =>
      document.querySelector('.toasts').textContent.match(/([\d,]+) particles suit/),
    );
    await keptOnce(app, (settings) => settings.count.toLocaleString('en') === count);
  });
});
