// What only the site has: its workers, the browser's storage and downloads, and working with no network.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { PNG } from 'pngjs';
import { openChromium, waitFor } from './support/chromium.mjs';
import { explorerOf } from './support/explorer.mjs';
import { assertScreenMatches, configure, currentLocation, jumpTo, settled, show } from './support/fractal.mjs';
import { appOf } from './support/site.mjs';
import { binaries, root } from './support/window.mjs';

const SIZE = [640, 480];
/** Misiurewicz points, which have detail at every depth. */
const BRANCH = { re: '0', im: '1' };
const TIP = { re: '-2', im: '0' };
const EVERY_BOOKMARK = { query: { search: '', order: 'newest', favourites: false } };
const folder = mkdtempSync(join(tmpdir(), 'cardioid-site-'));
const sample = (name) => join(root, 'crates/library/tests/samples', name);
const cardioid = (...args) =>
  execFileSync(join(binaries, 'cardioid'), args, { env: { ...process.env, CARDIOID_HOME: folder }, encoding: 'utf8' });
let ui;
let page;
let app;
let explorer;

before(async () => {
  ui = await openChromium({ onSite: true, size: SIZE, serviceWorkers: 'allow' });
  ({ page, app } = ui);
  explorer = explorerOf(ui);
  // Playwright starts to intercept the dialog a moment after its first listener is added, which can be too late.
  page.on('filechooser', () => {});
  await configure(app, { antialias: false, hintSeen: true, juliaPreview: false, source: 'native' });
});
afterEach(async () => {
  await waitFor(async () => !(await page.locator('.panel, dialog').count()) || page.keyboard.press('Escape'));
  assert.deepEqual(ui.errors, []);
});
after(async () => {
  await ui?.close();
  rmSync(folder, { recursive: true });
});

async function downloaded(action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function choose(action, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
  await chooser.setFiles(paths);
}

async function renderedNatively() {
  const [location, path] = [JSON.stringify(await currentLocation(app)), join(folder, 'native.png')];
  cardioid('render', location, '--size', SIZE.join('x'), '--samples', '1', '-o', path);
  return PNG.sync.read(readFileSync(path));
}

const names = async (app) => {
  const { ids } = await app.invoke('gallery_list', EVERY_BOOKMARK);
  return (await app.invoke('gallery_cards', { ids })).map(({ name }) => name);
};

test('a first picture needs under 1.5 MB, and nothing but plain files', async (context) => {
  // With the second module withheld, all that has been served is what the picture needed.
  const prepare = (page) => page.route(/extras-.*\.wasm/, () => {});
  const first = await openChromium({ onSite: true, size: SIZE, prepare });
  context.after(first.close);
  await configure(first.app, { antialias: false });
  await settled(first.app);
  context.diagnostic(`${first.server.gzippedBytes()} bytes, gzipped`);
  assert.ok(first.server.gzippedBytes() < 1_500_000);
  assert.equal(await first.page.evaluate(() => crossOriginIsolated), false);
});

for (const [name, place] of Object.entries({
  'z² + c at 1e-400': { ...BRANCH, span: '1e-400', iterations: 5000 },
  'z² + c at 1e-9000': { ...BRANCH, span: '1e-9000', iterations: 40_000 },
  'a Julia set at its critical point': { julia: ['0', '1'], re: '0', im: '0', span: '1e-40', iterations: 2000 },
  'the Burning Ship at 1e-60': { ...TIP, formula: 'burning-ship', span: '1e-60', iterations: 2000 },
  'a typed formula': { re: '0', im: '0', formula: 'z^2.5 + sin(z)/4 + c', span: '3', iterations: 60 },
})) {
  test(`the workers draw ${name} as the command does`, async () => {
    const { formula } = JSON.parse(cardioid('info', '--formula', place.formula ?? 'mandelbrot', '--format', 'json'));
    await show(app, { ...place, formula });
    await assertScreenMatches(app, await renderedNatively());
  });
}

test('a long reference shows progress, and is stopped without ending its worker', async () => {
  const workers = page.workers();
  await jumpTo(app, { re: '-0.75', im: '1e-8', span: '1e-9000', iterations: 100_000_000 });
  await app.until(() => fractal.status.value.phase === 'reference' && fractal.status.value.progress > 0);
  await show(app, { ...BRANCH, span: '1', iterations: 200 });
  assert.ok(workers.length > 0 && workers.every((worker) => page.workers().includes(worker)));
});

test('an export is downloaded, shows what the screen does, and opens again', async () => {
  await show(app, { ...BRANCH, span: '1e-30', iterations: 1000 });
  await page.keyboard.press('e');
  await page.getByRole('radio', { name: 'Off' }).click();
  assert.equal(await page.getByRole('radio', { name: 'Video' }).count(), 0);
  const path = await downloaded(() => explorer.button('Save picture…').click());
  await page.keyboard.press('Escape');
  await settled(app);
  await assertScreenMatches(app, PNG.sync.read(readFileSync(path)));
  await show(app, { ...TIP, span: '1', iterations: 100 });
  await choose(() => page.keyboard.press('Control+o'), path);
  await explorer.reaches(({ im, span }) => im === '1' && span === '1e-30');
});

test('a dropped file opens, and one that holds no place says so', async () => {
  const drop = (name, text) =>
    app.execute(
      (name, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.querySelector('.picture').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      name,
      text,
    );
  await drop('100% é #1.kfr', '\ufeffRe: 0.375\r\nIm: 0\r\nZoom: 4\r\nIterations: 100\r\n');
  await explorer.reaches(({ re }) => re === '0.375');
  await drop('notes.txt', 'Buy milk');
  await page.getByText('Cannot open notes.txt').waitFor();
  // The message is that of a rejection which nothing else handles.
  assert.equal(ui.errors.splice(0).length, 1);
});

test('a folder of formulas is asked for once, and serves after a reload', async () => {
  const [entry, formulas] = ['wave.par', 'collection'].map((name) => join(folder, name));
  const open = (re) => {
    writeFileSync(entry, `Wave { reset type=formula formulafile=mine.frm formulaname=wave center-mag=${re}/0/0.5 }`);
    return choose(() => page.keyboard.press('Control+o'), entry);
  };
  mkdirSync(join(formulas, 'older'), { recursive: true });
  writeFileSync(join(formulas, 'older/MINE.FRM'), 'Wave { z = pixel: z = sin(z)*pixel, |z| < 50 }');
  await open('0.25');
  await choose(() => explorer.button('Choose the folder of formulas…').click(), formulas);
  await explorer.reaches(({ re }) => re === '0.25');
  await page.reload();
  await settled(app);
  await open('0.75');
  assert.match((await explorer.reaches(({ re }) => re === '0.75')).formula.source, /sin\(z\)\*pixel/);
});

test('particles are shown, and their picture is downloaded', async (context) => {
  const own = await openChromium({ onSite: true, size: [640, 240] });
  context.after(own.close);
  const { settings } = await own.app.invoke('load_particles');
  await own.app.invoke('keep_particles', { settings: { ...settings, count: 10_000, glow: 0, trails: 0 } });
  await own.page.getByRole('radio', { name: 'Particles' }).click();
  const { button } = explorerOf(own);
  await button('Tune').click();
  const [download] = await Promise.all([own.page.waitForEvent('download'), button('Export PNG').click()]);
  const { data } = PNG.sync.read(readFileSync(await download.path()));
  assert.ok(data.filter((value, index) => index % 4 < 3 && value > 40).length > 1000);
  assert.deepEqual(own.errors, []);
});

test('the gallery goes to the command and back as one file, and is the same in another tab and after a reload', async () => {
  await show(app, { ...BRANCH, span: '1e-20', iterations: 500 });
  const other = await page.context().newPage();
  await other.goto(ui.address);
  await configure(appOf(other), { antialias: false });
  await page.bringToFront();
  const { id } = await app.invoke('gallery_save');
  await app.invoke('gallery_edit', { id, change: { name: '<b>From the site</b>' } });
  await waitFor(async () => (await names(appOf(other))).includes('<b>From the site</b>'), 'the other tab');
  await other.close();

  await explorer.button('Gallery').click();
  await app.until(() => document.querySelector('.gallery-tile:first-child img')?.naturalWidth > 0);
  cardioid('gallery', 'import', await downloaded(() => app.invoke('gallery_export')), sample('spiral.kfr'));
  const expected = JSON.parse(cardioid('gallery', 'list', '--json')).map(({ name }) => name);
  assert.ok(expected.includes('<b>From the site</b>') && expected.includes('spiral'));
  cardioid('gallery', 'export', join(folder, 'back.json'));
  await explorer.button('Share, import and export').click();
  await choose(() => explorer.button('Import…').click(), join(folder, 'back.json'));
  await page.getByText(/^1 added/).waitFor();

  await page.reload();
  await settled(app);
  assert.deepEqual((await names(app)).sort(), expected.sort());
  assert.equal((await currentLocation(app)).span, '1e-20');
});

test('it can be installed, and then explores, searches and exports with no server', async () => {
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  const { installabilityErrors } = await ui.devtools.send('Page.getInstallabilityErrors');
  // Nothing is installed from a test's private window.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
  ui.server.close();
  await page.reload();
  await settled(app);
  await show(app, { re: '-1.7548', im: '0', span: '0.2', iterations: 200 });
  const { period } = await app.invoke('run_search', { id: await app.invoke('begin_search'), way: 'whole' });
  assert.equal(period, 3);
  const request = { size: { width: 64, height: 48 }, format: { kind: 'exr' }, samples: 1, dpi: null };
  const path = await downloaded(() => app.invoke('export_picture', { request }));
  assert.match(JSON.parse(cardioid('info', path, '--format', 'json')).re, /^-1\.754877666246692/);
});

test('a browser with no storage says so, and its gallery can still be exported', async (context) => {
  const refuse = () => Object.defineProperty(window, 'indexedDB', { value: undefined });
  const locked = await openChromium({ onSite: true, size: SIZE, prepare: (page) => page.addInitScript(refuse) });
  context.after(locked.close);
  const { name } = await locked.app.invoke('gallery_save');
  await locked.page.getByText('storage cannot be written').waitFor();
  const [download] = await Promise.all([locked.page.waitForEvent('download'), locked.app.invoke('gallery_export')]);
  assert.ok(JSON.parse(readFileSync(await download.path(), 'utf8')).entries.some((entry) => entry.name === name));
});
