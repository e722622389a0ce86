// The minibrot finder and the video export in the real window.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { configure, currentLocation, jumpTo, saveAs } from './support/fractal.mjs';
import { openWindow, root } from './support/window.mjs';

const [WIDTH, HEIGHT] = [900, 640];
let app;

function click(label) {
  return app.until((label) => {
    const names = (control) => [control.getAttribute('aria-label'), control.textContent.trim()];
    const control = [...document.querySelectorAll('button, label')].find((other) => names(other).includes(label));
    if (control?.disabled) return false;
    control?.click();
    return Boolean(control);
  }, label);
}

function enter(label, value) {
  return app.until(
    (label, value) => {
      const control = [...document.querySelectorAll('label')].find((other) => other.textContent === label)?.control;
      if (!control) return false;
      control.focus();
      if (control.matches('select')) control.selectedIndex = value;
      else control.value = value;
      return control.dispatchEvent(new Event(control.matches('select') ? 'change' : 'input', { bubbles: true }));
    },
    label,
    value,
  );
}

const showsText = (text) => app.until((text) => [...window.shown].some((page) => page.includes(text)), text);
const screenshot = (name) => app.screenshot(join(root, 'test-output/screens', `dive-${name}.png`));

async function arrivesAt(re) {
  await app.until((re) => fractal.location.value.re.startsWith(re) && !fractal.state.value.flying, re);
  return currentLocation(app);
}

/** Puts the real pointer over a place in the page. */
async function pointAt(x, y) {
  const id = await app.findWindow('^Cardioid');
  await app.execute(() => {
    window.pointerAt = null;
    addEventListener('pointermove', (event) => (window.pointerAt = event.clientX));
  });
  await app.xdotool('mousemove', '--window', id, x, y);
  await app.until((x) => window.pointerAt === x, x);
}

before(async () => {
  app = await openWindow({ size: [WIDTH, HEIGHT] });
  await configure(app, { antialias: false, source: 'native', juliaPreview: false, hintSeen: true });
  // A toast may be gone before a slow machine looks for it.
  await app.execute(() => {
    window.shown = new Set();
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(() => window.shown.add(document.body.textContent)).observe(document.body, changes);
  });
});
after(() => app?.close());

test('M flies to the minibrot under the cursor', async () => {
  await jumpTo(app, { re: '-1.5', im: '0', span: '1' });
  await pointAt(Math.round(WIDTH * 0.24), HEIGHT / 2 - 5);
  await app.xdotool('key', 'm');
  await arrivesAt('-1.7548776662');
  await showsText('period 3');
});

test('the panel goes half way to a picked spot, and then the rest', async () => {
  await jumpTo(app, { re: `-1.${'9'.repeat(20)}`, im: '0', span: '1e-20' });
  await click('Dive');
  await click('Half');
  await click('Pick a spot');
  await showsText('where you want to dive');
  await pointAt(WIDTH / 4, HEIGHT / 2 + 2);
  await app.xdotool('click', 1);
  await showsText('Last found');
  await app.until(() => Number(fractal.location.value.span) < 1e-25 && !fractal.state.value.flying);
  const half = await currentLocation(app);
  assert.match(half.re, /^-1\.9{20}2[2-7]/, 'a quarter of the span left of the centre');
  await screenshot('panel');
  await click('Go there');
  await app.until((span) => Number(fractal.location.value.span) < span, Number(half.span) / 1e3);
});

test('with nothing to find, it says so', async () => {
  await jumpTo(app, { re: '2', im: '2', span: '0.5' });
  await click('Find minibrot');
  await showsText('no minibrot in this view');
});

test('a long search shows its progress and can be cancelled', async () => {
  await jumpTo(app, { re: '0', im: '1', span: '1e-9000' });
  await app.execute(() => fractal.setPaused(true));
  await click('Find minibrot');
  await app.until(() => {
    const cancel = document.querySelector('.panel-footer [aria-label=Cancel]');
    cancel?.click();
    return Boolean(cancel);
  });
  await app.until(() => !document.querySelector('.panel-footer [role=progressbar]'));
  assert.equal((await currentLocation(app)).span, '1e-9000');
  await jumpTo(app, { re: '-2', im: '0', span: '1' });
  await app.execute(() => fractal.setPaused(false));
});

test('the export panel saves the dive as an MP4', async () => {
  await click('Export');
  await click('Video');
  await enter('Size', 0);
  await enter('Duration', '1');
  await click('24 fps');
  await app.execute(() => document.activeElement.blur());
  await app.until(() => document.querySelector('.panel-footer dd')?.textContent === '24');
  await screenshot('video');
  await click('Save video…');
  const file = join(app.desktop.folder, 'my dive.mp4');
  await saveAs(app, file);
  await showsText('Saved my dive.mp4');
});
