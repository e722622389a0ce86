// Nothing that is saved, deleted or cancelled is lost or doubled, by mouse, keyboard or touch.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { waitFor } from './support/chromium.mjs';
import { fingersOf } from './support/fingers.mjs';
import { saveAs } from './support/fractal.mjs';
import { assertWellLaidOut } from './support/layout.mjs';
import { openForSuite } from './support/suite.mjs';
import { binaries } from './support/window.mjs';

let ui;
let page;
let explorer;

const open = (options) => openForSuite(options, (...opened) => ([ui, explorer, page] = [...opened, opened[0].page]));

const gallery = (...args) =>
  execFileSync(join(binaries, 'cardioid'), ['gallery', ...args], { env: ui.app.desktop.env, encoding: 'utf8' });
const count = (...args) => JSON.parse(gallery('list', '--json', ...args)).length;
const click = (name) => explorer.button(name).click();
const field = (name) => page.getByRole('textbox', { name, exact: true });
const cards = () => page.locator('.gallery-open');
const showsCards = (wanted) => waitFor(async () => (await cards().count()) === wanted, `${wanted} cards`);

async function showGallery(search, wanted) {
  await click('Gallery');
  await page.getByRole('searchbox').fill(search);
  await showsCards(wanted);
}

describe('on a desktop', () => {
  open({ size: [900, 700] });

  test('Delete moves the focus to the next card, and two of one name have an Undo each', async () => {
    for (const span of ['1', '2', '3']) gallery('add', '--name', 'Twin', '--span', span);
    await showGallery('twin', 3);
    await cards().first().focus();
    for (const left of [2, 1]) {
      await page.keyboard.press('Delete');
      await showsCards(left);
      await ui.until(() => document.activeElement === document.querySelector('.gallery-open'));
    }
    for (const back of [2, 3]) {
      await explorer.button('Undo').first().click();
      await showsCards(back);
    }
    await explorer.button('Rename, tag or delete').last().click();
    await click('Delete');
    await showsCards(2);
    await ui.until(() => document.activeElement === [...document.querySelectorAll('.gallery-open')].at(-1));
    await click('Undo');
    await showsCards(3);
  });

  test('the trash shows what was deleted, restores it, and is emptied only when asked', async () => {
    for (const name of ['Wanted', 'Unwanted']) gallery('remove', gallery('add', '--name', name).trim());
    await click('Gallery');
    await click('Share, import and export');
    await click('Trash');
    await showsCards(2);
    await ui.until(() => [...document.querySelectorAll('.gallery-open')].every((card) => card.querySelector('img')));
    await assertWellLaidOut(ui, 'trash');
    await page.getByTitle('Restore Wanted').click();
    await showsCards(1);
    await click('Empty the trash…');
    await click('Cancel');
    assert.equal(count('--trash'), 1);
    await click('Empty the trash…');
    await click('Empty');
    await page.getByText('The trash is empty').waitFor();
    await click('Back to the gallery');
    await page.getByTitle('Wanted', { exact: true }).waitFor();
    assert.deepEqual([count('wanted'), count('--trash')], [1, 0]);
  });

  test('a place pasted into a field is gone to, with a word on what was left out', async () => {
    await click('Place');
    await field('Imaginary part').fill('Re: -0.745\nIm: 0.11\nZoom: 2\nIterations: 150\nSkew: 2');
    await click('Go there');
    await page.getByText('left out: "Skew"').waitFor();
    await ui.until(() => fractal.location.value.re === '-0.745' && !fractal.state.value.flying);
    assert.equal(await field('Imaginary part').inputValue(), '0.11');
  });

  test('a palette saved again under its name replaces the first, which Undo brings back', async () => {
    const saved = async () => (await ui.app.invoke('saved_palettes')).map(({ name, stops }) => [name, stops.length]);
    await click('Look');
    await click('Palette');
    await click('classic');
    await explorer.reaches(({ look }) => look.palette === 'classic');
    for (const stops of [7, 8]) {
      await click('Edit');
      await click('Add colour');
      await field('Name').fill('Sunrise');
      await click('Save palette');
      await explorer.button('Edit').waitFor();
      assert.deepEqual(await saved(), [['Sunrise', stops]]);
    }
    await page.locator('.toast').getByRole('button', { name: 'Undo' }).click();
    await waitFor(async () => String(await saved()) === 'Sunrise,7');
  });

  test('a cancelled video says what it kept, and is resumed or discarded from the list', async () => {
    const file = join(ui.app.desktop.folder, 'long.mp4');
    const cancelAfter = async (piece) => {
      await waitFor(() => existsSync(`${file}.parts/${piece}.mp4`), piece, 300);
      await page.locator('.export-queue').getByRole('button', { name: 'Cancel' }).click();
      await page.locator('.export-unfinished').getByText('long.mp4').waitFor();
    };
    const [size, timeline] = [{ width: 64, height: 36 }, { seconds: 4000 }];
    const request = { encoding: 'h264', size, fps: 30, timeline, samples: 1 };
    await click('Export');
    await page.getByText('Video', { exact: true }).click();
    await ui.app.execute((request) => void window.__TAURI_INTERNALS__.invoke('export_video', { request }), request);
    await saveAs(ui.app, file, `${file}.parts`);
    await cancelAfter('000000-000249');
    await page.getByText(/^Kept [\d,]+ of 120,000 frames/).waitFor();
    await assertWellLaidOut(ui, 'unfinished-video');
    const [{ framesDone }] = await ui.app.invoke('unfinished_videos');
    await click('Resume');
    await cancelAfter([framesDone, framesDone + 249].map((frame) => String(frame).padStart(6, '0')).join('-'));
    await page.locator('.export-unfinished').getByRole('button', { name: 'Discard' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
    await page.locator('.export-unfinished').waitFor({ state: 'detached' });
    assert.ok(!existsSync(`${file}.parts`));
  });
});

describe('on a phone', () => {
  open({ size: [390, 844], phone: true, pixelRatio: 1 });

  test('a double tap on Gallery saves nothing, and one on Save saves once', async () => {
    const fingers = fingersOf(ui);
    const tap = (time, spot) => [
      [time, 'touchStart', spot],
      [time + 40, 'touchEnd'],
    ];
    const save = explorer.button('Save this view');
    const spot = await fingers.on(explorer.button('Gallery'));
    const start = Date.now();
    const tapAt = async (time) => {
      for (const [when, ...event] of tap(time, spot)) await ui.touchAt(start + when, ...event);
    };
    await tapAt(0);
    await fingers.on(save);
    await cards().first().waitFor();
    const [before, under] = [count(), await page.evaluate((at) => document.elementFromPoint(...at).textContent, spot)];
    assert.equal(under, 'Save this view');
    await tapAt(250);
    await explorer.settled();
    await ui.app.invoke('gallery_list', { query: { search: '', order: 'newest', favourites: false } });
    assert.equal(count(), before);

    await fingers.play(...tap(1000, spot), ...tap(1250, spot));
    await page.getByText('Saved to the gallery').waitFor();
    await ui.until(() => isAnswered('gallery_save'));
    assert.deepEqual([count(), await page.getByText('Saved to the gallery').count()], [before + 1, 1]);
  });
});
