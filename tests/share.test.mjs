// The Share dialog, with a site configured.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { openChromium, waitFor } from './support/chromium.mjs';
import { explorerOf } from './support/explorer.mjs';
import { assertWellLaidOut } from './support/layout.mjs';
import { scan } from './support/qr.mjs';

const SITE = 'https://example.org/cardioid/';

let ui;
let page;
let explorer;

before(async () => {
  // Chromium for Linux has no share sheet.
  const prepare = (page) =>
    page.addInitScript(() => (navigator.share = async (sent) => Object.assign(window, { sent })));
  ui = await openChromium({ phone: true, pixelRatio: 2, size: [390, 844], env: { CARDIOID_SITE: SITE }, prepare });
  page = ui.page;
  explorer = explorerOf(ui);
  await explorer.lighten();
  await explorer.button('Place').tap();
});
after(() => ui?.close());

const shownLink = () => page.getByRole('textbox', { name: 'Link' }).inputValue();
const codeReadsAsLink = () =>
  waitFor(async () => (await scan(page)) === (await shownLink()), 'the code to be the link');

async function shareWithDigits(count) {
  const re = `-0.7${'4364388703'.repeat(count / 10)}`;
  await page.evaluate((re) => fractal.flyTo({ ...fractal.location.value, re, im: '0.13', span: '0.05' }), re);
  await explorer.button('Share this place').tap();
  await page.locator('dialog').waitFor();
  return re;
}

test('the code on the screen reads as the link, which opens the place', async () => {
  const re = await shareWithDigits(20);
  for (const [width, height] of [
    [844, 390],
    [960, 600],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await assertWellLaidOut(ui, 'share');
    await codeReadsAsLink();
  }
  assert.ok((await shownLink()).startsWith(`${SITE}#at1`));
  await explorer.button('Copy link').tap();
  await page.getByText('Link copied').waitFor();
  assert.equal((await ui.app.invoke('open_clipboard')).location.re, re);
});

test('the largest code can be read, and a longer link is sent without one', async () => {
  // A fit would change the link's length.
  await page.evaluate(() => fractal.setLook({ ...fractal.location.value.look, autoFit: false, fit: null, layers: [] }));
  await shareWithDigits(2060);
  await assertWellLaidOut(ui, 'share-large');
  assert.equal(await page.locator('.qr-code').getAttribute('viewBox'), '-4 -4 125 125');
  await codeReadsAsLink();
  assert.ok(await ui.pressBack());
  await page.locator('dialog').waitFor({ state: 'detached' });

  await shareWithDigits(2400);
  await page.getByText('too long for a QR code').waitFor();
  await assertWellLaidOut(ui, 'share-long');
  assert.equal(await page.locator('.qr-code').count(), 0);
  await explorer.button('Send…').tap();
  await page.locator('dialog').waitFor({ state: 'detached' });
  const { url } = await page.evaluate(() => window.sent);
  assert.ok(url.startsWith(`${SITE}#at1`) && url.length > 1273);
  assert.deepEqual(ui.errors, []);
});
