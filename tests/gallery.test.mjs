// The gallery, links and files in the real window, beside the real command line.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { dropFiles } from './support/drop.mjs';
import { answerDialog, configure, currentLocation } from './support/fractal.mjs';
import { binaries, openWindow, root, waitFor } from './support/window.mjs';

const sample = (name) => join(root, 'crates/library/tests/samples', name);
let app;

function cardioid(...args) {
  return execFileSync(join(binaries, 'cardioid'), args, {
    env: app.desktop.env,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

const bookmarks = (...args) => JSON.parse(cardioid('gallery', 'list', '--json', ...args));

function click(label) {
  return app.until((label) => {
    const buttons = [...(document.querySelector('dialog[open]') ?? document).querySelectorAll('button')];
    const names = (button) => [button.getAttribute('aria-label'), button.textContent.trim(), button.title];
    const button = buttons.find((button) => names(button).includes(label));
    button?.click();
    return Boolean(button);
  }, label);
}

function fill(label, text) {
  return app.until(
    (label, text) => {
      const input = [...document.querySelectorAll('label')].find((other) => other.textContent === label)?.control;
      return input && Object.assign(input, { value: text }).dispatchEvent(new Event('input', { bubbles: true }));
    },
    label,
    text,
  );
}

const showsText = (text) => app.until((text) => (document.body.textContent + window.toasted).includes(text), text);
const showsPicture = () => app.until(() => document.querySelector('.gallery-tile:first-child img')?.naturalWidth > 0);

/** Waits for a flight to `re`, and skips the scenery. */
function arrivesAt(re) {
  return app.until(async (re) => {
    if (fractal.state.value.flying) await fractal.change({ kind: 'fly', value: 1e9 });
    await fractal.answered();
    return !fractal.state.value.flying && fractal.location.value.re === re;
  }, re);
}

function showsCards(...names) {
  const shown = () => [...document.querySelectorAll('.gallery-name')].map((name) => name.textContent);
  return waitFor(async () => String(await app.execute(shown)) === String(names), `the cards ${names}`);
}

/** Starts the app again, as a file manager or a browser would. */
async function launch(...args) {
  const [code] = await once(
    app.desktop.start(process.env.CARDIOID_APP ?? join(binaries, 'cardioid-app'), args),
    'exit',
  );
  assert.equal(code, 0);
}

before(async () => {
  app = await openWindow({ size: [720, 480], args: [sample('rabbit.xpf')] });
  await configure(app, { antialias: false });
  // A slow machine could miss a toast between two looks.
  await app.execute(() => {
    const toasts = document.querySelector('.toasts');
    const record = () => Object.assign(window, { toasted: window.toasted + toasts.textContent });
    new MutationObserver(record).observe(toasts, { childList: true });
  });
});

after(() => app?.close());

test('the app opens the file that it was started with', async () => {
  await arrivesAt('0.25');
  assert.equal((await currentLocation(app)).set, 'julia');
});

test('one key saves the view, which can be renamed, found, deleted and brought back', async () => {
  const name = '<img src=x onerror=alert(1)> & co';
  await app.xdotool('key', 'b');
  await click('Rename');
  await fill('Name', name);
  await fill('Tags, with commas between', 'furry, blue');
  await click('Save');
  await app.until(() => !document.querySelector('dialog[open]'));
  await showsText('Seahorse tail');
  await fill('Search', 'FURRY');
  await showsCards(name);
  await showsPicture();
  await click('Favourite');
  const [saved] = await waitFor(() => bookmarks('--favourites').length > 0 && bookmarks('--favourites'));
  assert.deepEqual([saved.name, saved.tags, saved.location.re], [name, ['furry', 'blue'], '0.25']);

  await click('Rename, tag or delete');
  await click('Delete');
  await click('Undo');
  await waitFor(() => bookmarks('furry').length === 1);
  await showsCards(name);

  const thumbnail = join(app.home, 'thumbnails', saved.id);
  await fill('Search', 'nothing at all');
  await showsText('Nothing matches');
  await showsCards();
  writeFileSync(thumbnail, 'not a picture');
  await fill('Search', 'furry');
  await showsPicture();
  assert.equal(readFileSync(thumbnail)[0], 0xff);
});

test('a bookmark from the command line opens with every digit, beside a damaged file', async () => {
  const re = `0.5${'1234567891'.repeat(502)}`;
  cardioid('gallery', 'add', '--name', 'Abyss', '--re', re, '--span', '1e-5000', '--iterations', '20');
  writeFileSync(join(app.home, 'gallery/torn.json'), '{"version": 1, "na');
  await fill('Search', 'abyss');
  await showsText('1 file could not be read');
  await click('Abyss');
  await arrivesAt(re);

  await click('Share, import and export');
  await click('Share…');
  await showsText('opens in the Cardioid app');
  await click('Copy link');
  await showsText('Link copied');
  await launch(cardioid('info', '--re', '0.75', '--span', '0.1', '--format', 'link'));
  await arrivesAt('0.75');
  await launch('https://example.org/cardioid/#at10tiDAD0iNz742IwVZGB0zYoAK');
  await arrivesAt('-0.745');
  await click('Share, import and export');
  await click('Paste');
  await arrivesAt(re);
  assert.equal((await currentLocation(app)).span, '1e-5000');
});

test('an entry whose formula is elsewhere asks for its folder', async () => {
  const [entry, formulas] = ['wave.par', 'collection'].map((name) => join(app.desktop.folder, name));
  mkdirSync(formulas);
  writeFileSync(entry, 'Wave { reset type=formula formulafile=mine.frm formulaname=wave center-mag=0.25/0/0.5 }');
  writeFileSync(join(formulas, 'mine.frm'), 'Wave { z = pixel: z = sin(z)*pixel, |z| < 50 }');
  await launch(entry);
  await showsText('One entry needs a formula');
  await click('Choose the folder of formulas…');
  // GTK takes no folder while it shows the recent files.
  await app.xdotool('windowactivate', '--sync', await app.findWindow('^Look for'));
  await app.xdotool('key', 'alt+Home', 'sleep', 1);
  await answerDialog(app, '^Look for formula', formulas);
  await arrivesAt('0.25');
  assert.match((await currentLocation(app)).formula.source, /sin\(z\)\*pixel/);
});

test('a file with several entries offers them, and names the one it refuses', async () => {
  await launch(sample('mixed.par'));
  await showsText('Tree: it declares the type "lsystem"');
  await click('Rabbit');
  await arrivesAt('0');
  await launch(sample('mixed.par'));
  await click('Add all 2 to the gallery');
  await showsText('2 added, 1 refused');
  await click('Close');
});

test('a palette recolours the view, and a stray file changes nothing', async () => {
  await launch(sample('three.gpl'));
  // The view came from another program's file, whose colouring is a layer over the base coat.
  await waitFor(async () => (await currentLocation(app)).look.layers[0].palette.name === 'Café');
  await launch(join(root, 'Cargo.toml'));
  await showsText('Cannot open Cargo.toml: it holds no location');
  assert.equal((await currentLocation(app)).re, '0');
});

test('several files at once go into the gallery', async () => {
  await launch(sample('spiral.kfr'), sample('rabbit.xpf'), sample('missing.kfr'));
  await showsText('"missing.kfr": No such file');
  await click('Close');
});

test('a dropped file opens, and several go into the gallery', async () => {
  const [place, other] = ['100% é #1.txt', 'Dropped too.kfr'].map((name) => join(app.desktop.folder, name));
  writeFileSync(place, 'Re = 0.375\nIm = 0\nZoom = 4\nSkew = 2');
  copyFileSync(sample('spiral.kfr'), other);
  await dropFiles(app, place);
  await arrivesAt('0.375');
  await showsText('Not known, and left out: "Skew"');
  await dropFiles(app, place, other, sample('three.map'));
  await showsText('2 added, 1 palette added');
  await click('Close');
  assert.deepEqual([bookmarks('100% é').length, bookmarks('dropped').length], [1, 1]);
});

test('a particle scene is a bookmark too, with a picture of its own', async () => {
  await launch(sample('gallery-v1.json'));
  await fill('Search', 'particles');
  await showsCards('Whirl');
  await showsPicture();
  await click('Whirl');
  await click('Save this scene');
  await showsCards('Vortex particles', 'Whirl');
  assert.equal(bookmarks('vortex')[0].particles.palette, 'ember');
});

test('an import shows even if it ends in the same instant as a reading of the gallery', async () => {
  // A busy page hears several answers at once. These two are Rust's own, and are only held back until both are there.
  await app.execute(() => {
    const { fetch } = window;
    window.held = [];
    window.fetch = async (address, request) => {
      const response = await fetch(address, request);
      if (!/(gallery_cards|open_arrivals)$/.test(address)) return response;
      const answer = await response.json();
      await new Promise((release) => {
        held.push(release);
        if (address.endsWith('gallery_cards')) return;
        window.fetch = fetch;
        for (const release of held) release();
      });
      return Object.assign(response, { json: async () => answer });
    };
  });
  await fill('Search', 'latecomer');
  await app.until(() => window.held.length > 0);
  const file = join(app.desktop.folder, 'late.json');
  const gallery = JSON.parse(readFileSync(sample('gallery-v1.json'), 'utf8'));
  const entry = { ...gallery.entries[0], id: '00000000000000b1', name: 'Latecomer' };
  writeFileSync(
    file,
    JSON.stringify({ ...gallery, entries: [{ ...entry, location: { ...entry.location, re: '0.2' } }] }),
  );
  await launch(file);
  await showsCards('Latecomer');
});
