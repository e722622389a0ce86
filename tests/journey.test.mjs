// The explorer from end to end, in the real window with real mouse and keyboard input.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { PNG } from 'pngjs';
import { assertScreenMatches, configure, currentLocation, saveAs, settled, show } from './support/fractal.mjs';
import { openWindow, waitFor } from './support/window.mjs';

/** A Misiurewicz point, which has detail at every depth. */
const CENTRE = { re: '-0.1010963638456221610257854', im: '0.956286510809141500771096' };
const MIDDLE = [330, 260];
let app;
let atClamp;

before(async () => {
  app = await openWindow({ size: [660, 520] });
  await configure(app, { antialias: false, source: 'shader', hintSeen: true, juliaPreview: false });
});
after(() => app?.close());

const stateFile = () => join(app.home, 'view.json');
const shows = (text) => app.until((text) => document.body.textContent.includes(text), text);
const place = ({ look, ...location }) => location;

async function atRest() {
  await app.until(() => document.querySelector('.picture').dataset.moving !== 'true');
  await settled(app);
  return currentLocation(app);
}

async function assertExportMatchesScreen(name) {
  const path = join(app.desktop.folder, name);
  const request = { size: { width: 660, height: 520 }, format: { kind: 'png8' }, samples: 1, dpi: null };
  await app.execute((request) => void window.__TAURI_INTERNALS__.invoke('export_picture', { request }), request);
  await saveAs(app, path);
  return assertScreenMatches(app, PNG.sync.read(readFileSync(path)));
}

test('the wheel zooms about the cursor down to the clamp, which says so', async () => {
  await show(app, { ...CENTRE, span: '3.2', iterations: 500 });
  await app.xdotool('mousemove', ...MIDDLE);
  await waitFor(async () => {
    await app.xdotool('click', '--repeat', 25, '--delay', 10, 4);
    return app.execute(() => fractal.state.value.limit === 'clamp');
  });
  await shows('Go deeper');
  const { re, im, span } = await atRest();
  assert.deepEqual({ re, im, span }, { ...CENTRE, span: '1e-13' });
  assert.equal((await settled(app)).tier, 'perturbation');
});

test('a drag carries the number under the cursor along', async () => {
  const [from, to] = [
    [300, 200],
    [360, 170],
  ];
  const grabbed = await app.invoke('locate', { position: from });
  await app.xdotool('mousemove', ...from, 'mousedown', 1);
  // On Wayland, GTK holds back a move that it reads together with the press until the mouse moves again.
  await app.until(() => document.querySelector('.picture').matches(':active'));
  await app.xdotool('mousemove', 330, 185, 'mousemove', ...to);
  // Only digits far below a pixel, which is 1.5e-16, may differ.
  const digits = ({ re, im }) => [re, im].map((part) => part.slice(0, 22)).join();
  await waitFor(async () => digits(await app.invoke('locate', { position: to })) === digits(grabbed));
  await settled(app);
  await app.xdotool('mouseup', 1);
  atClamp = await atRest();
  assert.equal(atClamp.span, '1e-13');
});

test('an export at the clamp matches the screen', async (context) => {
  context.diagnostic(`${await assertExportMatchesScreen('clamp.png')} of resolved pixels match`);
});

test('the Julia set, and the way back from it, are there again after a kill', async () => {
  await app.xdotool('mousemove', ...MIDDLE);
  await app.until(() => document.hasFocus());
  await app.xdotool('key', 'j');
  await app.until(() => fractal.location.value.set === 'julia');
  const julia = await atRest();
  await waitFor(() => {
    const saved = JSON.parse(readFileSync(stateFile(), 'utf8'));
    return !saved.undrawn && isDeepStrictEqual(saved.location, julia);
  });
  await app.restart();
  await settled(app);
  assert.deepEqual(await currentLocation(app), julia);
  await assertExportMatchesScreen('julia.png');
  await app.execute(() => fractal.leaveJulia());
  assert.deepEqual(place(await currentLocation(app)), { ...place(atClamp), julia: julia.julia });
});

test('the page reports a damaged state file', async () => {
  await app.restart(() => writeFileSync(stateFile(), '{"version": 1, "loc'));
  await shows('could not be restored');
});
