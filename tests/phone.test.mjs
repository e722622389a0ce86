// The phone layout, by touch, at a pixel ratio of 3.

import assert from 'node:assert/strict';
import { after, before, beforeEach, test } from 'node:test';
import { openChromium, waitFor } from './support/chromium.mjs';
import { explorerOf } from './support/explorer.mjs';
import { fingersOf } from './support/fingers.mjs';
import { assertEveryScreenWellLaidOut, assertWellLaidOut } from './support/layout.mjs';

const UPRIGHT = { size: { width: 390, height: 844 }, insets: { top: 47, right: 0, bottom: 34, left: 0 } };
const SIDEWAYS = { size: { width: 844, height: 390 }, insets: { top: 0, right: 47, bottom: 21, left: 47 } };

let ui;
let page;
let explorer;
let play;
let drag;

async function hold({ size, insets }) {
  await page.setViewportSize(size);
  await ui.devtools.send('Emulation.setSafeAreaInsetsOverride', { insets });
  await waitFor(async () => (await explorer.settled()).size.width === 2 * size.width, 'the new size');
}

before(async () => {
  ui = await openChromium({ phone: true, size: [390, 844] });
  page = ui.page;
  explorer = explorerOf(ui);
  ({ play, drag } = fingersOf(ui));
  await explorer.lighten();
  await hold(UPRIGHT);
});
beforeEach(() => explorer.settled());
after(() => ui?.close());

const tap = (name) => explorer.button(name).tap();
const choose = (name) => page.getByRole('radio', { name }).tap();

test('the first run shows a hint, at a pixel ratio clamped to 2', async () => {
  await explorer.drawn();
  assert.deepEqual(await page.evaluate(() => [devicePixelRatio, document.querySelector('.picture').width]), [3, 780]);
  await page.getByText('Pinch').waitFor();
  await assertWellLaidOut(ui, 'first-run', UPRIGHT.insets);
  assert.equal(await ui.pressBack(), false, 'with nothing to undo, the back button is left to Android');
});

test('two fingers keep both points under them through zoom, rotation and pan', async (context) => {
  const pinches = [
    [
      [
        [150, 400],
        [240, 440],
      ],
      [
        [70, 520],
        [300, 260],
      ],
    ],
    [
      [
        [60, 250],
        [310, 520],
      ],
      [
        [210, 300],
        [150, 480],
      ],
    ],
  ];
  for (const [from, to] of pinches) {
    const numbers = [await explorer.numberAt(from[0]), await explorer.numberAt(from[1])];
    await drag(from, to);
    await explorer.settled();
    for (const finger of [0, 1])
      context.diagnostic(`${await explorer.assertUnder(to[finger], numbers[finger])} pixels off`);
  }
  assert.notEqual((await explorer.state()).location.rotation, 0);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1, 'the page itself is not magnified');
  await page.getByText('Pinch').waitFor({ state: 'detached' });
  await tap('Turn upright');
  await explorer.reaches(({ rotation }) => rotation === 0);
});

test('a pinch with a slight twist ends upright', async () => {
  await drag(
    [
      [150, 400],
      [250, 400],
    ],
    [
      [130, 395],
      [270, 405],
    ],
  );
  const { rotation } = (await explorer.settled()).location;
  assert.equal(rotation, 0);
});

test('a drag follows the finger, and a fling carries on', async () => {
  const number = await explorer.numberAt([100, 300]);
  await drag([[100, 300]], [[160, 380]]);
  await explorer.settled();
  await explorer.assertUnder([160, 380], number);

  const before = await explorer.numberAt([100, 300]);
  await drag([[100, 300]], [[160, 300]], { milliseconds: 120, pause: 0 });
  await explorer.settled();
  // Half a pixel a millisecond, for the 260 ms that a fling is worth.
  await explorer.assertUnder([160 + 130, 300], before, 2);
});

test('a double tap zooms in on its point, and a two-finger tap zooms out', async () => {
  const [point, start] = [[120, 350], await explorer.state()];
  const number = await explorer.numberAt(point);
  await play([0, 'touchStart', point], [50, 'touchEnd'], [150, 'touchStart', point], [200, 'touchEnd']);
  assert.ok(Math.abs((await explorer.settled()).depth - start.depth - Math.log10(3)) < 1e-6);
  await explorer.assertUnder(point, number);
  await play([0, 'touchStart', point, [220, 350]], [60, 'touchEnd']);
  assert.ok(Math.abs((await explorer.settled()).depth - start.depth) < 1e-6);
});

test('a tap and then a drag zooms with one finger', async () => {
  const { depth } = await explorer.state();
  await play(
    [0, 'touchStart', [120, 350]],
    [50, 'touchEnd'],
    [150, 'touchStart', [120, 350]],
    [300, 'touchMove', [120, 450]],
    [400, 'touchEnd'],
  );
  assert.ok(Math.abs((await explorer.settled()).depth - depth - Math.log10(2)) < 1e-6);
});

test('a drag whose events come late is not taken for a long press', async () => {
  const [start, number] = [Date.now(), await explorer.numberAt([200, 420])];
  await ui.touchAt(start, 'touchStart', [200, 420]);
  await page.getByText('Slide to explore').waitFor();
  await ui.touchAt(start + 100, 'touchMove', [260, 420]);
  await ui.touchAt(start + 400, 'touchEnd');
  await explorer.settled();
  await explorer.assertUnder([260, 420], number);
  assert.equal(await page.locator('.julia-preview').count(), 0);
});

test('a long press previews a Julia set, one tap enters it and one returns', async () => {
  await tap('Reset the view');
  const home = await explorer.reaches(({ re }) => re === '-0.6');
  await ui.touch('touchStart', [200, 420]);
  await page.getByText('Slide to explore').waitFor();
  await ui.touch('touchMove', [250, 330]);
  await ui.touch('touchEnd');
  const [re, im] = await explorer.numberAt([250, 330]);
  await page.getByText(/^−0\.14\d\d \+ 0\.75\d\di$/).waitFor();
  await assertWellLaidOut(ui, 'julia-preview', UPRIGHT.insets);
  await tap('Enter this Julia set');
  const { julia } = await explorer.reaches(({ set }) => set === 'julia');
  assert.ok(Math.hypot(julia.re - re, julia.im - im) < 3.2 / 780);
  await choose('Mandelbrot');
  const back = await explorer.reaches(({ set }) => set === 'mandelbrot');
  assert.deepEqual([back.re, back.im, back.span], [home.re, home.im, home.span]);
});

test('a bookmark is saved and opened again', async () => {
  await drag(
    [
      [150, 400],
      [200, 400],
    ],
    [
      [100, 400],
      [300, 400],
    ],
  );
  const { location } = await explorer.settled();
  await tap('Gallery');
  const count = async () =>
    (await ui.app.invoke('gallery_list', { query: { search: '', order: 'newest', favourites: false } })).total;
  const before = await count();
  await tap('Save this view');
  await waitFor(async () => (await count()) === before + 1);
  await tap('Close');
  await tap('Reset the view');
  await explorer.reaches(({ span }) => span === '3.2');
  await tap('Gallery');
  // Until the gallery has been read again, the first card may be a starter, which has no date.
  await page.locator('.gallery-open:has(time)').tap();
  await explorer.reaches(({ re, span }) => re === location.re && span === location.span);
});

test('the back button closes a dialog, then the sheet, then walks the history', async () => {
  await tap('Reset the view');
  await explorer.reaches(({ span }) => span === '3.2');
  // A browser's history holds only the places that were rested at.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  await drag([[100, 300]], [[200, 300]]);
  const { re } = (await explorer.settled()).location;
  await tap('More');
  await page.getByRole('button', { name: 'Hide controls' }).waitFor();
  assert.equal(await page.getByRole('button', { name: 'Copy image' }).count(), 0, 'a WebView cannot copy one');
  await tap('Gestures');
  for (const layer of ['dialog', '.panel']) {
    await page.locator(layer).waitFor();
    assert.ok(await ui.pressBack());
    await page.locator(layer).waitFor({ state: 'detached' });
    assert.equal((await explorer.settled()).location.re, re);
  }
  assert.ok(await ui.pressBack());
  await explorer.reaches((location) => location.re === '-0.6');
});

test('a sheet is swiped away', async () => {
  await tap('Place');
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  const { y } = await page.locator('.panel').boundingBox();
  await drag([[200, y + 20]], [[200, y + 160]]);
  await page.locator('.panel').waitFor({ state: 'detached' });
});

for (const [name, posture] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`every panel fits a phone held ${name}`, async () => {
    await explorer.lighten();
    await hold(posture);
    await assertEveryScreenWellLaidOut(ui, posture.insets);
  });
}

test('nothing went wrong in the page', () => assert.deepEqual(ui.errors, []));
