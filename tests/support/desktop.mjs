// A private desktop for one test: an X server, a window manager and a session bus, so that several can run at once.
// With CARDIOID_WAYLAND set, the app is a client of Weston, which fills a window of that X server and takes its input.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const onWayland = Boolean(process.env.CARDIOID_WAYLAND);

const WESTON_SETTINGS = '[core]\nidle-time=0\n[shell]\npanel-position=none\nstartup-animation=none\n';

// Undecorated and at the origin, so that the page's coordinates are the screen's.
const WINDOW_RULES = `<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder></theme><applications>
  <application type="normal"><decor>no</decor><position force="yes"><x>0</x><y>0</y></position></application>
</applications>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard></openbox_config>`;

/** Asks `condition` until it gives something truthy, and returns that. */
export async function waitFor(condition, what = String(condition), seconds = 90) {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 10; ; pause = Math.min(pause * 1.5, 150)) {
    const result = await condition();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(pause);
  }
}

/** The program that an environment variable names, or else the first of these on the PATH. */
export function findProgram(variable, ...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on the PATH; install it, or name it in ${variable}`);
  return found;
}

async function firstLine(child) {
  const [data] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  if (!Buffer.isBuffer(data)) throw new Error(`${child.spawnfile} did not start`);
  return String(data).trim();
}

/** Gives the environment of its clients, who have no X display to fall back on. */
async function startWeston({ folder, env, start }, [width, height]) {
  writeFileSync(join(folder, 'weston.ini'), WESTON_SETTINGS);
  const output = ['--backend=x11-backend.so', '--use-pixman', `--width=${width}`, `--height=${height}`];
  start('weston', [...output, '--socket=weston', `--config=${folder}/weston.ini`]);
  await waitFor(() => existsSync(join(env.XDG_RUNTIME_DIR, 'weston')), 'Weston');
  return { GDK_BACKEND: 'wayland', WAYLAND_DISPLAY: 'weston', DISPLAY: undefined };
}

export async function openDesktop(extraEnvironment, size) {
  const folder = mkdtempSync(join(tmpdir(), 'cardioid-test-'));
  const env = { ...process.env, GDK_BACKEND: 'x11', NO_AT_BRIDGE: '1', GTK_USE_PORTAL: '0', GIO_USE_VFS: 'local' };
  for (const kind of ['CONFIG_HOME', 'DATA_HOME', 'CACHE_HOME', 'RUNTIME_DIR']) {
    env[`XDG_${kind}`] = join(folder, kind.toLowerCase());
    mkdirSync(env[`XDG_${kind}`], { mode: 0o700 });
  }
  Object.assign(env, extraEnvironment);

  const children = [];
  let forClients = {};
  const start = (program, args) => {
    const child = spawn(program, args, {
      env: { ...env, ...forClients },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => desktop.log.push(String(text)));
    children.push(child);
    return child;
  };
  const stop = (child) => {
    children.splice(children.indexOf(child), 1);
    try {
      // Xvfb must get to remove its socket.
      process.kill(-child.pid, child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
    } catch {
      // It had already ended.
    }
  };
  const interrupted = () => process.exit(1);
  const close = () => {
    process.off('exit', close).off('SIGTERM', interrupted).off('SIGINT', interrupted);
    for (const child of children.toReversed()) stop(child);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  process.on('exit', close).on('SIGTERM', interrupted).on('SIGINT', interrupted);
  const desktop = { folder, env, log: [], start, stop, close };

  const server = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset']);
  env.DISPLAY = `:${await firstLine(server)}`;
  const bus = start('dbus-daemon', ['--session', '--nofork', '--print-address', `--address=unix:path=${folder}/bus`]);
  env.DBUS_SESSION_BUS_ADDRESS = await firstLine(bus);
  writeFileSync(join(folder, 'openbox.xml'), WINDOW_RULES);
  start('openbox', ['--config-file', join(folder, 'openbox.xml'), '--startup', 'echo managing']);
  await waitFor(() => desktop.log.join('').includes('managing'), 'the window manager');
  if (onWayland) forClients = await startWeston(desktop, size);
  return desktop;
}
