// The site's address, reload, Back and Forward.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { openChromium, waitFor } from './support/chromium.mjs';
import { scan } from './support/qr.mjs';

/** -0.745 + 0.11i, 0.01 across. */
const VALLEY = '#at10tiDAD0iNz742IwVZGB0zYoAK';

let site;
let page;

/** Runs before the page's own script. */
function watch() {
  window.seen = { flight: false, places: new Set(), pushState: 0, replaceState: 0 };
  for (const name of ['pushState', 'replaceState']) {
    const original = history[name];
    history[name] = (...given) => {
      seen[name]++;
      original.apply(history, given);
    };
  }
  const onFrame = () => {
    const state = window.fractal?.state.peek();
    seen.flight ||= !!state?.flying;
    if (state) seen.places.add(state.location.re);
    requestAnimationFrame(onFrame);
  };
  onFrame();
}

const until = (condition, argument) => waitFor(() => page.evaluate(condition, argument), `${condition} ${argument}`);
const isAt = (re) => until((re) => window.fractal?.location.value?.re === re && !fractal.state.value.flying, re);
const button = (name) => page.getByRole('button', { name, exact: true });
const here = () => page.evaluate(() => fractal.location.value);
const entry = () => page.evaluate(() => history.state.entry);
const isAtEntry = (entry) => until((entry) => history.state?.entry === entry, entry);

/** Waits until the picture is done, and then until the view has not changed for longer than a rest. */
async function rest() {
  await until(() => window.fractal?.status.value.phase === 'done' && !fractal.state.value.flying);
  await until(async () => {
    const before = fractal.location.value;
    // In steps, so that on a busy machine the page's own timers come first.
    for (let step = 0; step < 9; step++) await new Promise((resolve) => setTimeout(resolve, 100));
    return before === fractal.location.value && document.querySelector('.picture[data-moving="false"]');
  });
}

async function flyTo(re) {
  await page.evaluate((re) => fractal.flyTo({ ...fractal.location.value, re, im: '0', span: '1' }), re);
  await isAt(re);
  await rest();
}

before(async () => {
  site = await openChromium({ onSite: true, size: [660, 510], prepare: (page) => page.addInitScript(watch) });
  page = site.page;
  await until(() => window.fractal?.location.value);
  await page.evaluate(() => fractal.updateSettings({ antialias: false }));
  await rest();
});
after(() => site?.close());

test('Back and Forward walk the places rested at, each of which took one entry', async () => {
  const [home, first] = [await here(), await entry()];
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(260, 220, { steps: 15 });
  await pause(900);
  await page.mouse.move(320, 240, { steps: 15 });
  await page.mouse.up();
  await rest();
  const dragged = await here();
  await flyTo('-1.25');
  await page.evaluate(() => fractal.setLook({ ...fractal.location.value.look, palette: 'ember' }));
  await rest();
  assert.equal(await entry(), first + 2);

  await page.goBack();
  await isAt(dragged.re);
  await page.goBack();
  await isAt(home.re);
  await rest();
  await page.goForward();
  await isAt(dragged.re);
  await page.goForward();
  await isAt('-1.25');
  assert.equal((await here()).look.palette, 'ember');
  assert.equal(await page.evaluate(() => seen.pushState), 2);
});

test('a stream of changes makes few calls, and Back in the middle of a flight returns to its start', async () => {
  await rest();
  const { calls, seconds } = await page.evaluate(async () => {
    const [before, started] = [seen.pushState + seen.replaceState, performance.now()];
    for (let step = 1; step <= 60; step++) {
      await fractal.setLook({ ...fractal.location.value.look, hue: step / 100 });
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return { calls: seen.pushState + seen.replaceState - before, seconds: (performance.now() - started) / 1000 };
  });
  assert.ok(calls <= 1 + 4 * seconds, `${calls} calls in ${seconds} s`);
  await rest();

  const first = await entry();
  await page.evaluate(() => fractal.flyTo({ ...fractal.location.value, re: '0.3', span: '1e-6' }));
  await isAtEntry(first + 1);
  await page.goBack();
  await isAt('-1.25');
  assert.equal((await here()).look.hue, 0.6);
});

test('an address opens with no flight, when edited and when loaded, whatever view was saved', async () => {
  await page.evaluate((hash) => Object.assign(seen, { flight: false }) && location.assign(hash), VALLEY);
  await isAt('-0.745');
  assert.equal(await page.evaluate(() => seen.flight), false);
  await flyTo('0.25');
  const sights = () => page.evaluate(() => [seen.flight, [...seen.places]]);

  await page.reload();
  await isAt('0.25');
  await rest();
  assert.deepEqual(await sights(), [false, ['0.25']]);
  assert.equal(await page.evaluate(() => seen.pushState), 0);

  const address = page.url().split('#')[0];
  await page.goto('about:blank');
  await page.goto(address + VALLEY);
  await isAt('-0.745');
  await rest();
  assert.deepEqual(await sights(), [false, ['-0.745']]);
  await button('Back').click();
  await isAt('0.25');
});

test('a damaged address gives a message and loses nothing', async () => {
  await rest();
  const [address] = page.url().split('#');
  await page.goto(`${address}#nonsense`);
  await page.getByText('Cannot open this address: it holds no place').waitFor();
  await until(() => location.hash.startsWith('#at1'));

  await page.goto('about:blank');
  await page.goto(address + VALLEY.slice(0, -6));
  await page.getByText('Cannot open this address: the link is cut short').waitFor();
  await isAt('0.25');
});

test('on a phone Back closes a dialog, then a sheet, and only then leaves the place', async () => {
  await page.setViewportSize({ width: 390, height: 700 });
  await flyTo('-1');
  const first = await entry();
  await button('Place').click();
  await button('Share this place').click();
  await isAtEntry(first + 2);
  await waitFor(async () => (await scan(page))?.startsWith(`${site.address}#at1`), 'a code of this site');

  await page.goBack();
  await page.locator('dialog').waitFor({ state: 'detached' });
  await flyTo('-1.5');
  assert.ok(await page.locator('.panel').isVisible());
  await page.goBack();
  await page.locator('.panel').waitFor({ state: 'detached' });
  await rest();
  assert.deepEqual([(await here()).re, await entry()], ['-1.5', first + 1]);

  // A sheet that is closed by hand leaves no entry.
  await button('Place').click();
  await isAtEntry(first + 2);
  await button('Close').click();
  await isAtEntry(first + 1);
  await page.goBack();
  await isAt('-1');
});
