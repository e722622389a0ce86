// Puts the live view somewhere, waits for it, and reads it back. `app` is a window from window.mjs.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { onWayland } from './desktop.mjs';
import { binaries, waitFor } from './window.mjs';

/** Resolves with the status once nothing is left to draw or to colour. */
export async function settled(app) {
  const status = await app.until(async () => {
    await window.fractal?.answered();
    const status = window.fractal?.state.value && !fractal.state.value.flying && fractal.status.value;
    return (status?.phase === 'failed' || (status?.phase === 'done' && fractal.isColoured())) && status;
  });
  if (status.phase === 'failed') throw new Error('the view could not be drawn');
  return status;
}

export function currentLocation(app) {
  return app.execute(async () => {
    await fractal.answered();
    return fractal.location.value;
  });
}

export async function configure(app, settings) {
  await app.until(() => Boolean(window.fractal?.state.value));
  await app.execute((settings) => fractal.updateSettings(settings), settings);
}

/** Goes to `{re, im, span, iterations?, julia?: [re, im], ...}` without the flight, and does not wait for a picture. */
export function jumpTo(app, { re, im, span, iterations = null, julia, rotation = 0, mirror = false, ...others }) {
  const place = { re, im, span, iterations, rotation, mirror, aspect: null, set: julia ? 'julia' : 'mandelbrot' };
  Object.assign(place, { formula: others.formula ?? 'mandelbrot', skew: others.skew ?? { angle: 0, stretch: 1 } });
  if (julia) place.julia = { re: julia[0], im: julia[1] };
  return app.execute(async (place) => {
    const { look } = fractal.location.value;
    const layers = look.layers.map((layer) => ({ ...layer, knots: null }));
    const location = { ...fractal.location.value, ...place, look: { ...look, fit: null, layers } };
    await Promise.all([fractal.flyTo(location), fractal.change({ kind: 'fly', value: 1e9 })]);
  }, place);
}

export async function show(app, place) {
  await jumpTo(app, place);
  return settled(app);
}

export const pressNamed = (app, name) =>
  app.until((name) => {
    const isNamed = (control) => (control.getAttribute('aria-label') ?? control.textContent.trim()) === name;
    const control = [...document.querySelectorAll('button:enabled, label')].find(isNamed);
    control?.click();
    return Boolean(control);
  }, name);

async function read(app, name) {
  const { base64, ...picture } = await app.execute(async (name) => {
    const { rgba, ...picture } = await fractal[name]();
    let text = '';
    for (let at = 0; at < rgba.length; at += 8192) text += String.fromCharCode(...rgba.subarray(at, at + 8192));
    return { ...picture, base64: btoa(text) };
  }, name);
  return { ...picture, rgba: Buffer.from(base64, 'base64') };
}

/** The canvas as `{width, height, rgba}`. */
export const readScreen = (app) => read(app, 'snapshot');

/** The sharp field as `{width, height, smooth}`, with NaN inside. */
export async function readField(app) {
  const { width, height, base, rgba } = await read(app, 'field');
  const smooth = Float64Array.from({ length: width * height }, (_, index) => {
    const code = rgba.readUInt32BE(4 * index);
    if (code === 0) throw new Error(`sample ${index} is not finished`);
    if (code === 1) return Number.NaN;
    const far = (code % 2 ** 24) * 2 ** ((code >>> 24) % 64);
    return base + (code < 2 ** 31 ? (code + 0.5) / 256 - 16 : code >>> 30 === 3 ? -far : far);
  });
  return { width, height, smooth };
}

/** The share of the screen's pixels that are within `tolerance` of the picture's in every channel. */
export function agreement({ rgba }, { data }, tolerance) {
  let same = 0;
  for (let at = 0; at < data.length; at += 4) {
    same += [0, 1, 2].every((channel) => Math.abs(rgba[at + channel] - data[at + channel]) <= tolerance);
  }
  return same / (data.length / 4);
}

/** Asserts that 99% of the screen's resolved pixels are within 2/255 of a decoded PNG's, and returns the share. */
export async function assertScreenMatches(app, png) {
  const [{ width, height, rgba }, { smooth }] = [await readScreen(app), await readField(app)];
  assert.deepEqual([png.width, png.height], [width, height]);
  // Escape times change by about 1 / distance from one pixel to the next, and are chaotic where they change faster.
  const isResolved = (at) => [1, -1, width, -width].every((step) => Math.abs(smooth[at + step] - smooth[at]) < 3);
  const resolved = [...smooth.keys()].filter(isResolved);
  const alike = resolved.filter((at) => [0, 1, 2].every((c) => Math.abs(rgba[4 * at + c] - png.data[4 * at + c]) <= 2));
  const colours = new Set(resolved.map((at) => rgba.readUInt32BE(4 * at)));
  assert.ok(resolved.length > smooth.length / 3 && colours.size > 50, 'the picture shows too little');
  assert.ok(alike.length >= 0.99 * resolved.length, `${alike.length} of ${resolved.length} resolved pixels match`);
  return alike.length / resolved.length;
}

/** Gives the system's file dialog a path, and waits until it has closed. */
export async function answerDialog(app, title, path) {
  // Wayland lists no windows, so there the dialog is known by its having the keyboard.
  const isClosed = async () =>
    onWayland ? app.execute(() => document.hasFocus()) : (await app.windowsNamed(title)).length === 0;
  if (onWayland) await waitFor(async () => !(await isClosed()), 'the dialog');
  else await app.xdotool('windowactivate', '--sync', await app.findWindow(title));
  if (title !== '^Save') await app.xdotool('key', 'ctrl+l');
  // GTK ignores Return until it has looked at the folder, and on a busy machine loses the first letters in a new field.
  let presses = 0;
  await waitFor(async () => {
    if (await isClosed()) return true;
    if (presses++ % 12 === 0) await app.xdotool('key', 'ctrl+a', 'type', path);
    await app.xdotool('key', 'Return', 'sleep', 0.3);
  }, 'the dialog to close');
}

/** Answers the real save dialog, which must be opening, and waits for the file. */
export async function saveAs(app, path, awaited = path) {
  await answerDialog(app, '^Save', path);
  await waitFor(() => existsSync(awaited), awaited, 200);
}

/** What `cardioid render` makes of the view, decoded. */
export async function renderedByCommand(app, samples) {
  const [location, picture] = ['location.json', 'picture.png'].map((name) => join(app.desktop.folder, name));
  writeFileSync(location, JSON.stringify(await currentLocation(app)));
  const size = app.size.join('x');
  execFileSync(join(binaries, 'cardioid'), ['render', location, '--size', size, '--samples', samples, '-o', picture]);
  return PNG.sync.read(readFileSync(picture));
}
