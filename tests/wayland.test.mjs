// The journey again, with the window on a Wayland compositor, and what only goes wrong there.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

process.env.CARDIOID_WAYLAND = '1';
const { isRunning, openWindow, waitFor } = await import('./support/window.mjs');
await import('./journey.test.mjs');

test('the size that is remembered is that of the page, without title bar and shadow', async (context) => {
  const app = await openWindow({ size: [1400, 1000] });
  context.after(() => app.close());
  await app.invoke('set_fullscreen', { fullscreen: false });
  await app.until(() => innerWidth === 1280 && innerHeight === 800);
  await app.execute(() => void setTimeout(() => window.__TAURI_INTERNALS__.invoke('quit'), 100));
  await waitFor(() => !isRunning(app.pid), 'the app to end');
  const { width, height } = JSON.parse(readFileSync(join(app.home, 'window.json'), 'utf8')).main;
  assert.deepEqual([width, height], [1280, 800]);
});
