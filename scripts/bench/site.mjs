// Times the site in Chromium beside the app's own window, from opening a view to its sharp picture.
//
//   node scripts/bench/site.mjs [--runs N] [--fields FOLDER] VIEW.json...
//
// A view has "re", "im" and "span", and may have "width", "height", "iterations", "formula" and "julia": [re, im].
// With --fields nothing is timed: the site's escape times are written there, as NAME.npy.
// It needs `scripts/web build`. CARDIOID_APP names the app's binary.

import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { openChromium } from '../../tests/support/chromium.mjs';
import { configure, jumpTo, readField, settled, show } from '../../tests/support/fractal.mjs';
import { openWindow } from '../../tests/support/window.mjs';

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '5' }, fields: { type: 'string' } },
  allowPositionals: true,
});
const SETTINGS = { antialias: false, hintSeen: true, juliaPreview: false, source: 'native' };
const ELSEWHERE = { re: '5', im: '5', span: '1', iterations: 10 };

function npy({ width, height, smooth }) {
  const header = `${`{'descr': '<f8', 'fortran_order': False, 'shape': (${height}, ${width}), }`.padEnd(117)}\n`;
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length, 0)}${header}`, 'latin1');
  return Buffer.concat([start, Buffer.from(smooth.buffer)]);
}

/** From the answer that moves the view, until the frame that shows it sharp. */
async function sharpMilliseconds(app, view) {
  await show(app, ELSEWHERE);
  await app.execute(() => {
    const once = (signal, holds) =>
      new Promise((resolve) => {
        const stop = signal.subscribe((value) => holds(value) && queueMicrotask(() => resolve(stop())));
      });
    const { location } = fractal.state.value;
    window.timing = (async () => {
      await once(fractal.state, (state) => state.location !== location && !state.flying);
      const started = performance.now();
      await once(fractal.status, ({ phase }) => phase === 'rendering');
      await once(fractal.status, ({ phase }) => phase === 'smoothing' || phase === 'done');
      await new Promise(requestAnimationFrame);
      return performance.now() - started;
    })();
  });
  await jumpTo(app, view);
  return app.execute(() => window.timing);
}

const site = await openChromium({ onSite: true });
const own = values.fields ? null : await openWindow();
const apps = [site.app, own].filter(Boolean);
for (const app of apps) await configure(app, SETTINGS);
const rows = [];
for (const path of positionals) {
  const [name, view] = [basename(path, '.json'), JSON.parse(readFileSync(path, 'utf8'))];
  const { width = 1280, height = 720 } = view;
  for (const app of apps) await show(app, ELSEWHERE);
  await site.page.setViewportSize({ width, height });
  await site.app.until((...size) => String(Object.values(fractal.state.value.size)) === String(size), width, height);
  if (values.fields) {
    await show(site.app, view);
    writeFileSync(join(values.fields, `${name}.npy`), npy(await readField(site.app)));
    continue;
  }
  await own.resize(width, height);
  const times = [[], []];
  for (let run = 0; run < Number(values.runs); run++) {
    for (const [index, app] of apps.entries()) {
      times[index].push(await sharpMilliseconds(app, view));
      await settled(app);
    }
  }
  const [inSite, inApp] = times.map((all) => Math.round(all.toSorted((a, b) => a - b)[all.length >> 1]));
  rows.push({ view: name, site: inSite, app: inApp, ratio: Number((inSite / inApp).toFixed(2)) });
}
if (rows.length > 0) console.table(rows);
if (site.errors.length > 0) console.error(site.errors);
await site.close();
own?.close();
