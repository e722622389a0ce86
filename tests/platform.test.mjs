// What only the real window shows: the system clipboard, full screen, and the offer of a view that crashed.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import { configure, currentLocation, readScreen, settled } from './support/fractal.mjs';
import { openWindow, waitFor } from './support/window.mjs';

let app;

before(async () => {
  app = await openWindow({ size: [700, 520] });
  await configure(app, { antialias: false });
  await app.until(() => fractal.state.value.size.width === innerWidth);
  await settled(app);
});
after(() => app?.close());

function clipboard(type) {
  const options = { env: app.desktop.env, maxBuffer: 1 << 26, timeout: 30_000 };
  const { status, stdout } = spawnSync('xclip', ['-selection', 'clipboard', '-target', type, '-out'], options);
  return status === 0 && stdout;
}

async function click(name) {
  const centre = await app.until((name) => {
    const button = [...document.querySelectorAll('button')].find(
      (button) => (button.ariaLabel ?? button.textContent) === name,
    );
    const box = document.getAnimations().length === 0 && button?.getBoundingClientRect();
    return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  }, name);
  await app.xdotool('mousemove', ...centre, 'click', 1);
}

test('Ctrl+C puts the picture on the clipboard', async () => {
  await app.xdotool('key', 'ctrl+c');
  const copied = PNG.sync.read(await waitFor(() => clipboard('image/png')));
  const screen = await readScreen(app);
  assert.deepEqual([copied.width, copied.height], [700, 520]);
  assert.ok(copied.data.equals(screen.rgba));
});

test('a coordinate is copied as text', async () => {
  await click('Place');
  await click('Copy real part');
  await waitFor(() => String(clipboard('UTF8_STRING')) === '-0.6');
  await click('Close');
});

test('F fills the screen, and Escape leaves it', async () => {
  await app.xdotool('key', 'f');
  await app.until(() => innerWidth === screen.width && innerHeight === screen.height);
  await app.xdotool('key', 'Escape');
  await app.until(() => innerWidth === 700);
});

test('a view that crashed the last run is offered, and opens on request', async () => {
  const file = join(app.home, 'view.json');
  await waitFor(() => existsSync(file));
  await app.restart(() => {
    const saved = JSON.parse(readFileSync(file, 'utf8'));
    writeFileSync(file, JSON.stringify({ ...saved, undrawn: true, location: { ...saved.location, span: '0.5' } }));
  });
  await settled(app);
  assert.equal((await currentLocation(app)).span, '3.2');
  await click('Open it again');
  await app.until(() => fractal.location.value.span === '0.5' && !document.body.textContent.includes('Open it again'));
});
