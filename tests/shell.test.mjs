// The shell around the page: the About panel, the log file, and the window's place.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { configure, settled } from './support/fractal.mjs';
import { binaries, openWindow, waitFor } from './support/window.mjs';

let app;

before(async () => {
  app = await openWindow({ size: [700, 520] });
  await configure(app, { antialias: false });
  await settled(app);
});
after(() => app?.close());

function press(name) {
  return app.until((name) => {
    const buttons = [...document.querySelectorAll('button')];
    const button = buttons.find((button) => (button.ariaLabel ?? button.textContent) === name);
    button?.click();
    return Boolean(button);
  }, name);
}

test('--help, --version and a wrong option answer without a display', () => {
  const run = (option) => spawnSync(join(binaries, 'cardioid-app'), [option], { env: {}, encoding: 'utf8' });
  const [help, version, wrong] = ['--help', '--version', '--hlep'].map(run);
  assert.deepEqual([help.status, version.status, wrong.status], [0, 0, 2]);
  assert.match(help.stdout, /Usage: cardioid-app .*FILE_OR_LINK/);
  assert.match(version.stdout, /^cardioid-app \d/);
  assert.match(wrong.stderr, /--hlep/);
});

test('About names the graphics, the tiers and a log file that gets the page’s failures', async () => {
  await press('More');
  await press('About Cardioid');
  const facts = await app.until(() => {
    const rows = [...document.querySelectorAll('.panel dt')].map((term) => [
      term.textContent,
      term.nextSibling.textContent,
    ]);
    return rows.some(([label, value]) => label === 'GPU' && value !== 'Checking…') && Object.fromEntries(rows);
  });
  assert.equal(facts['Precision tiers'], 'float32, double-single, perturbation, typed formulas');
  assert.match(facts.GPU, /\((f64|double-single)\)$/);
  assert.equal(facts['Log file'], join(app.home, 'logs/cardioid.log'));

  await app.execute(() => void dispatchEvent(new ErrorEvent('error', { message: 'first line\nsecond line' })));
  const log = () => readFileSync(facts['Log file'], 'utf8');
  await waitFor(() => log().includes('"first line\\nsecond line"'));
  assert.match(log(), new RegExp(`Cardioid ${facts.Version} started`));
});

test('the window opens where it was closed, at the same size', async () => {
  const { desktop } = app;
  // As it comes, Openbox gives windows frames, lets them choose their place, and closes them on Alt+F4.
  desktop.start('openbox', ['--replace', '--startup', 'echo replaced']);
  await waitFor(() => desktop.log.join('').includes('replaced'));
  desktop.env.CARDIOID_HOME = join(desktop.folder, 'another home');
  const open = async () => {
    const child = desktop.start(join(binaries, 'cardioid-app'), []);
    const id = await app.findWindow('^Cardioid', '--pid', child.pid);
    return { child, id, geometry: async () => (await app.xdotool('getwindowgeometry', id)).replace(id, '') };
  };

  const first = await open();
  await app.xdotool('windowmove', first.id, 210, 130, 'windowsize', first.id, 640, 480);
  await waitFor(async () => /Position: 21\d,.*640x480/s.test(await first.geometry()));
  const moved = await first.geometry();
  await app.xdotool('windowactivate', '--sync', first.id, 'key', 'alt+F4');
  await waitFor(() => first.child.exitCode === 0);

  const second = await open();
  await waitFor(async () => (await second.geometry()) === moved, `the window to be at ${moved}`);
});
