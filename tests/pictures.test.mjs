// Looks and exports in the real window, through the real save dialog.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PNG } from 'pngjs';
import {
  agreement,
  answerDialog,
  configure,
  currentLocation,
  pressNamed,
  readScreen,
  renderedByCommand,
  settled,
  show,
} from './support/fractal.mjs';
import { openWindow, root, waitFor } from './support/window.mjs';

const HOME = { re: '-0.6', im: '0', span: '3.2', iterations: 200 };
const DEEP = { re: '0', im: '1', span: '1e-400', iterations: 3000 };
const DEEP_JULIA = { re: '0', im: '1', span: '1e-30', iterations: 500, julia: ['0', '1'] };

let app;
let folder;

before(async () => {
  app = await openWindow({ size: [660, 510] });
  folder = join(app.desktop.folder, 'saved');
  mkdirSync(folder);
  await configure(app, { antialias: false, hintSeen: true, juliaPreview: false });
});
after(() => app?.close());

const press = (name) => pressNamed(app, name);

async function fill(label, value) {
  for (const type of ['input', 'change', 'blur']) {
    await app.until(
      (label, value, type) => {
        const field = [...document.querySelectorAll('label')].find((other) => other.textContent === label)?.control;
        if (field && type === 'input') field.value = value;
        return field?.dispatchEvent(new Event(type, { bubbles: true }));
      },
      label,
      value,
      type,
    );
  }
}

const says = (text) => app.until((text) => document.body.textContent.includes(text), text);
const lookOnce = (holds) => waitFor(() => currentLocation(app).then(({ look }) => holds(look) && look), String(holds));

async function closeWindow() {
  await app.xdotool('windowactivate', '--sync', await app.findWindow('^Cardioid'), 'key', 'alt+F4');
  await app.until(() => document.querySelector('dialog[open]')?.textContent.includes('An export is still running'));
}

async function save(name) {
  await press('Save picture…');
  await answerDialog(app, '^Save', join(folder, name));
}

/** The screen comes to show what the command line draws for its location. */
async function matchesCommandLine(tolerance) {
  let share = 0;
  const matches = async () => {
    await settled(app);
    share = agreement(await readScreen(app), await renderedByCommand(app, '1'), tolerance);
    return share >= 0.99;
  };
  await waitFor(matches, 'the colours', 40).catch(() => assert.fail(`only ${share} of the pixels agree`));
  return share;
}

const screenshot = (name) => app.screenshot(join(root, 'test-output/screens', `${name}.png`));

test('a palette is chosen, edited, saved and imported, and the screen follows', async () => {
  await show(app, HOME);
  await lookOnce((look) => look.fit);
  await press('Look');
  await press('Palette');
  await press('ember');
  await fill('Hue', 0.5);
  await lookOnce((look) => look.palette === 'ember' && look.hue === 0.5);
  await matchesCommandLine(2);
  await screenshot('look');

  await press('Edit');
  await press('Add colour');
  await fill('Chosen colour', '0F8');
  await fill('Name', '<b>mine</b>');
  await screenshot('gradient-editor');
  await press('Save palette');
  await says('Saved the palette “<b>mine</b>”');
  const [mine] = await app.invoke('saved_palettes');
  assert.deepEqual([mine.stops.length, mine.stops.at(-1).colour], [9, '#00ff88']);
  await matchesCommandLine(2);

  const file = join(app.desktop.folder, 'SEA.MAP');
  writeFileSync(file, '0 0 60\r\n0 200 255\r\n255 255 255\r\n');
  await press('Import…');
  await answerDialog(app, '^Open', file);
  await lookOnce((look) => look.palette.name === 'SEA');
  await press('harbour');
});

test('cycling moves the colours, and stopping keeps them where they are', async () => {
  const { hue } = await lookOnce((look) => look.palette === 'harbour');
  await matchesCommandLine(2);
  const still = { data: (await readScreen(app)).rgba };
  await press('Cycle the colours');
  await waitFor(async () => agreement(await readScreen(app), still, 8) < 0.5, 'the colours to move');
  await press('Cycle the colours');
  await lookOnce((look) => look.hue !== hue);
  await matchesCommandLine(2);
});

test('each shading mode on the screen agrees with the exporter', async (context) => {
  const modes = { Outlines: 'outline', Relief: 'relief', Stripes: 'stripes' };
  for (const place of [HOME, DEEP, DEEP_JULIA]) {
    await show(app, place);
    for (const [label, name] of Object.entries(modes)) {
      await app.execute((name) => {
        const { look } = fractal.location.value;
        return fractal.setLook({ ...look, shading: { ...look.shading, [name]: 0.5 } });
      }, name);
      await fill(label, 1);
      await lookOnce((look) => look.shading[name] === 1);
      context.diagnostic(`${name} at ${place.span}: ${await matchesCommandLine(3)}`);
      await fill(label, 0);
      await lookOnce((look) => look.shading[name] === 0);
    }
  }
});

test('an export is what the frame marks on the screen', async () => {
  await show(app, HOME);
  await matchesCommandLine(2);
  await press('Export');
  await press('Off');
  await fill('Width', '300');
  await says('without a GPU');
  await screenshot('export');
  const [frame, view, panel] = await app.execute(() =>
    ['.export-frame', '.picture', '.panel'].map((selector) => document.querySelector(selector).getBoundingClientRect()),
  );
  const inViewPixels = (length) => Math.abs(Math.round((length * 660) / view.width));
  assert.deepEqual(
    [frame.x - view.x, frame.y - view.y, frame.width, frame.height].map(inViewPixels),
    [180, 0, 300, 510],
  );
  assert.ok(frame.x > 0 && frame.right < panel.x);

  await save('framed');
  await says('Saved framed.png');
  const screen = await readScreen(app);
  const rows = Array.from({ length: 510 }, (_, row) =>
    screen.rgba.subarray(4 * (row * 660 + 180)).subarray(0, 4 * 300),
  );
  const picture = PNG.sync.read(readFileSync(join(folder, 'framed.png')));
  assert.deepEqual([picture.width, picture.height], [300, 510]);
  assert.ok(agreement({ rgba: Buffer.concat(rows) }, picture, 2) >= 0.99);
});

test('exports queue and are cancelled, the view stays live, and quitting asks', async () => {
  await fill('Width', '100000');
  await fill('Height', '100000');
  await press('Adaptive');
  for (const name of ['first.png', 'second.png']) await save(name);
  await says('second.png');
  await says(' left');
  await screenshot('export-queue');
  await show(app, { ...HOME, span: '1' });

  const cancel = (index) =>
    app.execute((index) => document.querySelectorAll('.export-queue button')[index].click(), index);
  const queued = (count) =>
    app.until((count) => document.querySelectorAll('.export-queue button').length === count, count);
  await cancel(0);
  await queued(1);
  await waitFor(() => readdirSync(folder).length === 2, 'the second export to start');

  await closeWindow();
  await screenshot('quit');
  await app.xdotool('key', 'Return', 'Escape');
  await app.until(() => !document.querySelector('dialog[open]'));
  await queued(1);
  await closeWindow();
  await app.execute(() => void setTimeout(() => document.querySelector('dialog [data-variant=danger]').click(), 100));
  await waitFor(() => !existsSync(`/proc/${app.pid}/exe`), 'the app to end');
  assert.deepEqual(readdirSync(folder), ['framed.png']);
});
