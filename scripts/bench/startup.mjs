// Times from launch to the first picture on the screen, for the app and for an empty Tauri window, in turn.
//
//   node scripts/bench/startup.mjs [--runs N] [--empty BINARY] [FILE|LINK]
//
// It needs `cargo build --release`. CARDIOID_APP names another binary. Each run of the app has a new data folder.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { openDesktop, waitFor } from '../../tests/support/desktop.mjs';
import { binaries, root } from '../../tests/support/window.mjs';

/** The size of the window, which therefore fills it. */
const [WIDTH, HEIGHT] = [1280, 800];
const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '9' }, empty: { type: 'string' } },
  allowPositionals: true,
});

function buildEmptyWindow() {
  const command = ['build', '--release', '--bench', 'empty-window', '--message-format=json-render-diagnostics'];
  const output = execFileSync('cargo', command, {
    cwd: root,
    maxBuffer: 1 << 28,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return String(output)
    .trim()
    .split('\n')
    .map(JSON.parse)
    .find(({ target }) => target?.name === 'empty-window').executable;
}

/** Starts a screen that Xvfb keeps in a file, and returns a function that reads its middle row. */
async function watchedScreen(desktop) {
  const shape = `${WIDTH}x${HEIGHT}x24`;
  const server = desktop.start('Xvfb', [
    '-displayfd',
    '1',
    '-screen',
    '0',
    shape,
    '-noreset',
    '-fbdir',
    desktop.folder,
  ]);
  desktop.env.DISPLAY = `:${String(await once(server.stdout, 'data')).trim()}`;
  await once(
    desktop.start('openbox', ['--config-file', join(desktop.folder, 'openbox.xml'), '--startup', 'echo']).stdout,
    'data',
  );

  // The file is in XWD format: a header, a table of colours, then the rows.
  const [file, header, row] = [
    openSync(join(desktop.folder, 'Xvfb_screen0')),
    Buffer.alloc(100),
    Buffer.alloc(4 * WIDTH),
  ];
  readSync(file, header, { position: 0 });
  const position = header.readUInt32BE(0) + 12 * header.readUInt32BE(76) + (HEIGHT / 2) * row.length;
  return () => {
    readSync(file, row, { position });
    return row;
  };
}

/** Windows start grey, white or nearly black. Both pages fill a good part of the row with colour. */
function isColourful(row) {
  let colourful = 0;
  for (let at = 0; at < row.length; at += 32) {
    const channels = row.subarray(at, at + 3);
    if (Math.max(...channels) - Math.min(...channels) > 24) colourful++;
  }
  return colourful > row.length / 32 / 5;
}

const programs = {
  empty: [values.empty ?? buildEmptyWindow(), []],
  app: [process.env.CARDIOID_APP ?? join(binaries, '../release/cardioid-app'), positionals],
};
const desktop = await openDesktop();
const middleRow = await watchedScreen(desktop);
const times = { empty: [], app: [] };

// The first round fills the system's font and shader caches, and is not counted.
for (let round = 0; round <= Number(values.runs); round++) {
  for (const [name, command] of Object.entries(programs)) {
    desktop.env.CARDIOID_HOME = join(desktop.folder, `home-${round}`);
    const started = performance.now();
    const child = desktop.start(...command);
    while (!isColourful(middleRow())) {
      if (performance.now() - started > 60_000) throw new Error(`${name} showed nothing:\n${desktop.log.join('')}`);
      await sleep(5);
    }
    if (round > 0) times[name].push(Math.round(performance.now() - started));
    await sleep(round > 0 ? 0 : 3000);
    desktop.stop(child);
    await waitFor(() => !isColourful(middleRow()), 'the window to go');
    await sleep(300);
  }
}
desktop.close();

const median = (name) => times[name].toSorted((a, b) => a - b)[times[name].length >> 1];
for (const name of Object.keys(times)) console.log(`${name}: median ${median(name)} ms of ${times[name].join(' ')}`);
console.log(`ratio: ${(median('app') / median('empty')).toFixed(2)}`);
