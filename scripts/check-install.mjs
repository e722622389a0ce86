// Uses an installed Cardioid from outside the checkout: opens, zooms, bookmarks and exports, then renders in a shell.
//
//   node scripts/check-install.mjs FOLDER     the folder with both programs: /usr/bin, or ~/.cargo/bin

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { currentLocation, saveAs, settled } from '../tests/support/fractal.mjs';
import { openWindow, waitFor } from '../tests/support/window.mjs';

const folder = resolve(process.argv[2] ?? '/usr/bin');
process.env.CARDIOID_APP = join(folder, 'cardioid-app');
process.chdir(tmpdir());

// An installed app carries its own UI, so it is offered none.
const app = await openWindow({ size: [800, 600], env: { CARDIOID_UI: '/nonexistent' } });
const cardioid = (...args) => String(execFileSync(join(folder, 'cardioid'), args, { env: app.desktop.env }));

function assertIsPicture(path, re) {
  const { width, height, data } = PNG.sync.read(readFileSync(path));
  const colours = new Set(new Uint32Array(new Uint8Array(data).buffer)).size;
  assert.ok(colours > 500, `${path} has only ${colours} colours`);
  assert.equal(JSON.parse(cardioid('info', path)).re, re);
  return `${width}x${height}`;
}

await settled(app);
console.log('opened');

await app.xdotool('mousemove', 385, 140, 'click', '--repeat', 8, '--delay', 30, 4);
await app.until(() => fractal.location.value.span < 2 && document.querySelector('.picture').dataset.moving !== 'true');
await settled(app);
const { re, span } = await currentLocation(app);
console.log(`zoomed to a span of ${span}`);

await app.xdotool('key', 'b');
const findBookmark = () =>
  JSON.parse(cardioid('gallery', 'list', '--json')).find(({ location }) => location?.span === span);
console.log(`bookmarked "${(await waitFor(findBookmark)).name}"`);

await app.xdotool('key', 'e');
await app.until(() => {
  const button = document.querySelector('.panel button[data-variant="primary"]:enabled');
  button?.click();
  return Boolean(button);
});
const [exported, rendered] = ['exported.png', 'rendered.png'].map((name) => join(app.desktop.folder, name));
await saveAs(app, exported);
console.log(`exported ${assertIsPicture(exported, re)}`);

cardioid('render', exported, '--size', '640x360', '-o', rendered);
console.log(`rendered ${assertIsPicture(rendered, re)}`);
app.close();
