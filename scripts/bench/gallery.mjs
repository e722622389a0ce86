// Times the gallery with ten and with ten thousand bookmarks, in the real window and from a shell.
// Usage: node scripts/bench/gallery.mjs    (CARDIOID_APP and CARDIOID name other builds than the debug ones)

import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configure, settled } from '../../tests/support/fractal.mjs';
import { binaries, openWindow, root } from '../../tests/support/window.mjs';

const starters = JSON.parse(readFileSync(join(root, 'crates/library/src/gallery/starters.json'), 'utf8'));
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))];

function timeCommand(home, ...args) {
  const start = performance.now();
  const env = { ...process.env, CARDIOID_HOME: home };
  execFileSync(process.env.CARDIOID ?? join(binaries, 'cardioid'), ['gallery', ...args], { env, stdio: 'ignore' });
  return performance.now() - start;
}

async function timeWindow() {
  const frame = () => new Promise(requestAnimationFrame);
  const time = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const shown = async (condition) => {
    while (!condition()) await frame();
    await frame();
  };
  const firstName = () => document.querySelector('.gallery-name')?.textContent;
  const [saves, floor] = [[], []];
  // What the window takes to redraw one button, which no panel can beat.
  for (let step = 0; step < 30; step++) {
    document.querySelector('.dock button').style.color = step % 2 ? '' : 'red';
    floor.push(await time(frame));
  }
  await new Promise((resolve) => setTimeout(resolve, 500));
  const open = await time(() => {
    dispatchEvent(new KeyboardEvent('keydown', { key: 'g' }));
    return shown(firstName);
  });

  const scroller = document.querySelector('.gallery-grid').parentElement;
  const frames = [];
  for (let step = 0; step < 120; step++) {
    scroller.scrollTop = (step * 20) % (scroller.scrollHeight - scroller.clientHeight);
    frames.push(await time(frame));
  }

  const search = await time(() => {
    Object.assign(document.querySelector('[type=search]'), { value: 'copy 7' }).dispatchEvent(new Event('input'));
    return shown(() => /copy .*7/.test(firstName()));
  });
  dispatchEvent(new KeyboardEvent('keydown', { key: 'g' }));
  for (let count = 0; count < 21; count++) {
    // The same view is saved only once.
    await window.__TAURI_INTERNALS__.invoke('change_view', { change: { kind: 'rotation', value: count + 1 } });
    saves.push(await time(() => window.__TAURI_INTERNALS__.invoke('gallery_save', { particles: null })));
  }
  return { open, search, saves, frames, floor };
}

const rows = {};
for (const count of [10, 10_000]) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'cardioid-bench-'));
  const home = folder.path;
  const entries = Array.from({ length: count }, (_, index) => {
    const entry = starters.entries[index % starters.entries.length];
    return { ...entry, id: null, name: `${entry.name} copy ${index}` };
  });
  writeFileSync(join(home, 'all.json'), JSON.stringify({ ...starters, entries }));
  const row = { import: timeCommand(home, 'import', join(home, 'all.json')), list: timeCommand(home, 'list') };
  const app = await openWindow({ home, size: [1280, 800] });
  try {
    await configure(app, { antialias: false, hintSeen: true });
    // A first run compiles the webview's own shaders, whatever the gallery holds.
    await settled(app);
    await app.xdotool('key', 'g');
    await app.until(() => document.querySelectorAll('.gallery-picture img').length >= 10);
    await app.restart();
    await settled(app);
    const { open, search, saves, frames, floor } = await app.execute(timeWindow);
    const adds = saves.map(() => timeCommand(home, 'add', '--name', 'timed'));
    Object.assign(row, { add: percentile(adds, 0.5), open, search, save: percentile(saves, 0.5) });
    Object.assign(row, { 'frame median': percentile(frames, 0.5), 'frame 95%': percentile(frames, 0.95) });
    row['frame floor'] = percentile(floor, 0.5);
  } finally {
    app.close();
  }
  rows[`${count} bookmarks, ms`] = Object.fromEntries(Object.entries(row).map(([key, ms]) => [key, +ms.toFixed(1)]));
}
console.table(rows);
