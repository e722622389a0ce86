// A short journey on the site in Firefox, over WebDriver BiDi.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch } from 'puppeteer-core';
import { findProgram, openDesktop } from './support/desktop.mjs';
import { exactSample } from './support/exact.mjs';
import { configure, currentLocation, jumpTo, pressNamed, readField, settled, show } from './support/fractal.mjs';
import { appOf, serveSite } from './support/site.mjs';

const SIZE = { width: 640, height: 480 };
const BRANCH = { re: '0', im: '1' };
const errors = [];
let desktop;
let server;
let browser;
let page;
let app;

before(async () => {
  // It finds no WebGL without a display.
  [desktop, server] = await Promise.all([openDesktop(), serveSite()]);
  const executablePath = findProgram('FIREFOX', 'firefox', 'firefox-esr');
  browser = await launch({
    browser: 'firefox',
    executablePath,
    headless: false,
    env: desktop.env,
    defaultViewport: SIZE,
  });
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(server.address);
  app = appOf(page);
  await configure(app, { antialias: false, hintSeen: true, juliaPreview: false, source: 'native' });
});
after(async () => {
  await browser?.close();
  server?.close();
  desktop?.close();
});

test('the wheel zooms in', async () => {
  await settled(app);
  await page.mouse.move(250, 200);
  await page.mouse.wheel({ deltaY: -400 });
  await app.until(() => fractal.state.value.depth > 0.3);
  await app.until(() => document.querySelector('.picture').dataset.moving === 'false');
});

test('a long reference gives way to a deep view, which is exact', async () => {
  await jumpTo(app, { re: '-0.75', im: '1e-8', span: '1e-9000', iterations: 100_000_000 });
  await app.until(() => fractal.status.value.phase === 'reference' && fractal.status.value.progress > 0);
  const view = { ...BRANCH, span: '1e-30', iterations: 1000 };
  await show(app, view);
  const { smooth } = await readField(app);
  const pixels = Array.from({ length: 60 }, (_, index) => [(index * 131) % SIZE.width, (index * 197) % SIZE.height]);
  const clear = pixels
    .map(([x, y]) => [smooth[y * SIZE.width + x], exactSample(view, SIZE, x, y)])
    .filter(([, { distance }]) => distance > 1);
  assert.ok(clear.length > 30);
  for (const [drawn, exact] of clear) assert.ok(Math.abs(drawn - exact.smooth) < 0.02);
});

test('a bookmark gets its picture, and it and the view outlast a reload', async () => {
  const showsCard = () =>
    app.until(() => {
      const card = document.querySelector('.gallery-tile:first-child');
      return card?.textContent.includes('near 0 + 1i') && card.querySelector('img')?.naturalWidth > 0;
    });
  await pressNamed(app, 'Gallery');
  await pressNamed(app, 'Save this view');
  await showsCard();
  await page.reload();
  await settled(app);
  assert.equal((await currentLocation(app)).span, '1e-30');
  await pressNamed(app, 'Gallery');
  await showsCard();
  assert.deepEqual(errors, []);
});
