// The desktop layout, by mouse and keyboard.

import assert from 'node:assert/strict';
import { after, before, beforeEach, test } from 'node:test';
import { openChromium } from './support/chromium.mjs';
import { explorerOf } from './support/explorer.mjs';
import { assertEveryScreenWellLaidOut, assertWellLaidOut } from './support/layout.mjs';

const SIZE = [800, 600];
const CENTRE = [400, 300];

let ui;
let page;
let explorer;

before(async () => {
  ui = await openChromium({ size: SIZE });
  page = ui.page;
  explorer = explorerOf(ui);
  await explorer.lighten();
});
beforeEach(async () => {
  await page.keyboard.press('Home');
  await explorer.reaches(({ span, rotation }) => span === '3.2' && rotation === 0);
});
after(() => ui?.close());

const field = (name) => page.getByRole('textbox', { name, exact: true });
// A span is kept to eight digits.
const isNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);

async function drag(from, to, button = 'left') {
  await page.mouse.move(...from);
  await page.mouse.down({ button });
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up({ button });
  return explorer.settled();
}

async function press(key) {
  await page.keyboard.press(key);
  return explorer.settled();
}

async function goTo(coordinates) {
  for (const [name, text] of Object.entries(coordinates)) await field(name).fill(text);
  await page.keyboard.press('Enter');
}

test('the wheel and a trackpad pinch zoom about the cursor', async () => {
  const number = await explorer.numberAt([250, 200]);
  await page.mouse.move(250, 200);
  await page.mouse.wheel(0, -400);
  await explorer.reaches(({ span }) => span !== '3.2');
  isNear((await explorer.settled()).depth, Math.log10(4));
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, 35);
  await page.keyboard.up('Control');
  await explorer.reaches(({ span }) => Math.abs(span - 0.8 * Math.SQRT2) < 1e-6);
  await explorer.assertUnder([250, 200], number);
});

test('a trackpad pinch on the controls does not magnify the page', async () => {
  const { x, y } = await page.getByRole('button', { name: 'More', exact: true }).boundingBox();
  await page.evaluate(() => addEventListener('wheel', (wheel) => Object.assign(window, { wheel })));
  await page.mouse.move(x + 5, y + 5);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -10);
  await page.keyboard.up('Control');
  assert.ok((await ui.until(() => window.wheel && [window.wheel.defaultPrevented]))[0]);
});

test('a box fills the window, and back and forward retrace it', async () => {
  const [middle, corner] = [await explorer.numberAt([300, 275]), await explorer.numberAt([200, 200])];
  await page.keyboard.down('Shift');
  const { location } = await drag([200, 200], [400, 350]);
  await page.keyboard.up('Shift');
  await explorer.assertUnder(CENTRE, middle);
  await explorer.assertUnder([0, 0], corner);
  assert.equal((await press('Alt+ArrowLeft')).location.span, '3.2');
  await explorer.button('Forward').click();
  assert.equal((await explorer.settled()).location.span, location.span);
});

test('keys pan, zoom and rotate, and a right-drag rotates', async () => {
  const number = await explorer.numberAt(CENTRE);
  isNear((await press('+')).depth, Math.log10(Math.SQRT2));
  isNear((await press(']')).location.rotation, 7.5);
  isNear((await drag([600, 300], [400, 450], 'right')).location.rotation, 97.5);
  await press('ArrowRight');
  await explorer.assertUnder([310, 300], number, 1);
});

test('the Julia preview follows the cursor, and J enters and leaves', async () => {
  await page.mouse.move(500, 120);
  const [re, im] = await explorer.numberAt([500, 120]);
  await page.getByText(`−${(-re).toFixed(4)} + ${im.toFixed(4)}i`).waitFor();
  const { set, julia } = (await press('j')).location;
  assert.equal(set, 'julia');
  isNear(Math.hypot(julia.re - re, julia.im - im), 0);

  await page.keyboard.press('c');
  await field('Real part of c').fill('0,285');
  await page.keyboard.press('Enter');
  await explorer.reaches(({ julia }) => julia.re === '0.285');
  await page.getByRole('combobox').selectOption({ label: 'Basilica' });
  await explorer.reaches(({ julia }) => julia.re === '-1' && julia.im === '0');
  await page.keyboard.press('Escape');
  assert.equal((await press('j')).location.set, 'mandelbrot');
});

test('the clamp says so, and one click goes deeper', async () => {
  await page.keyboard.press('c');
  await goTo({ 'Real part': '0', 'Imaginary part': '1', Width: '2e-13' });
  await explorer.reaches(({ span }) => span === '2e-13');
  await page.keyboard.press('Escape');
  await page.mouse.move(...CENTRE);
  await page.mouse.wheel(0, -600);
  await explorer.reaches(({ span }) => span === '1e-13');
  await explorer.button('Go deeper').waitFor();
  await assertWellLaidOut(ui, 'clamp');
  await explorer.button('Go deeper').click();
  await explorer.button('Go deeper').waitFor({ state: 'detached' });
  assert.ok((await press('+')).location.span < 1e-13);
});

test('coordinates keep every digit, however they are typed', async () => {
  const digits = `1.${'9'.repeat(20)}${'0123456789'.repeat(6)}`;
  await page.keyboard.press('c');
  await goTo({ 'Real part': ` −${digits.replace('.', ',')} `, 'Imaginary part': '0', Width: '1E-50' });
  const { re } = await explorer.reaches(({ span }) => span === '1e-50');
  assert.equal(re, `-${digits}`);
  await explorer.button('Go there').waitFor({ state: 'detached' });
  assert.equal(await field('Real part').inputValue(), `-${digits}`);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await explorer.button('Copy real part').click();
  assert.equal(await ui.until(() => navigator.clipboard.readText()), `-${digits}`);

  // After a drag and a zoom, the digits are whatever the arithmetic left.
  await drag([100, 300], [137, 341]);
  const place = ({ location: { re, im, span } }) => ({ re, im, span });
  const before = place(await press('-'));
  await field('Width').press('Enter');
  await goTo({ 'Real part': ` ${before.re} ` });
  await explorer.button('Go there').waitFor({ state: 'detached' });
  assert.deepEqual(place(await explorer.settled()), before);

  await goTo({ Width: 'wide' });
  await page.getByRole('alert').getByText('"wide" is not a number').waitFor();
  assert.deepEqual(place(await explorer.settled()), before);
  await page.keyboard.press('Escape');
});

test('iterations can be set, and given back to the automatic choice', async () => {
  await page.keyboard.press('c');
  await goTo({ Iterations: '2,500' });
  await page.getByText('2,500 iterations').waitFor();
  await goTo({ Iterations: '0' });
  await page.getByRole('alert').getByText('Enter a whole number from 1').waitFor();
  await page.getByRole('switch', { name: 'Automatic iterations' }).click();
  await explorer.reaches(({ iterations }) => iterations === null);
  await page.keyboard.press('Escape');
});

test('typing replaces a selected field, though its value has changed meanwhile', async () => {
  await page.keyboard.press('c');
  await field('Iterations').selectText();
  await page.evaluate(() => fractal.setIterations(321));
  await ui.until(() => document.activeElement.value === '321');
  await page.keyboard.type('150');
  assert.equal(await field('Iterations').inputValue(), '150');
  await page.keyboard.press('Enter');
  await explorer.reaches(({ iterations }) => iterations === 150);
  await page.keyboard.press('Escape');
});

test('a panel takes the keyboard focus and gives it back', async () => {
  await explorer.button('Place').press('Enter');
  await ui.until(() => document.activeElement.matches('.panel'));
  await page.keyboard.press('Escape');
  await ui.until(() => document.activeElement.textContent === 'Place');
});

test('with reduced motion, a zoom is a single step', async () => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    window.widths = new Set();
    fractal.state.subscribe(({ width }) => widths.add(width));
  });
  await press('+');
  const [before, ...after] = await page.evaluate(() => [...widths]);
  assert.equal(after.length, 1);
  isNear(before / after[0], Math.SQRT2);
  await page.emulateMedia({ reducedMotion: null });
});

test('every panel fits a window of 1440 by 900', async () => {
  await explorer.lighten();
  await page.setViewportSize({ width: 1440, height: 900 });
  await assertEveryScreenWellLaidOut(ui);
});

test('nothing went wrong in the page', () => assert.deepEqual(ui.errors, []));
