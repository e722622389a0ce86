// Drives the real app in WebKitGTK. Build it first with `cargo build`, or name another build in CARDIOID_APP.

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onWayland, openDesktop, waitFor } from './desktop.mjs';

export { waitFor };
export const root = resolve(import.meta.dirname, '../..');
export const binaries = resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', 'debug');
const run = promisify(execFile);

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

class AppWindow {
  #driver;
  #address;
  #session = '';

  constructor(desktop, size, args) {
    Object.assign(this, { desktop, size, args, home: desktop.env.CARDIOID_HOME, ui: desktop.env.CARDIOID_UI });
  }

  /** A raw WebDriver request within the session. */
  async request(method, path, body) {
    const response = await fetch(`${this.#address}/session${this.#session}${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}\n${this.desktop.log.slice(-20).join('')}`);
    return value;
  }

  async start() {
    const port = await freePort();
    this.#driver = this.desktop.start('WebKitWebDriver', [`--port=${port}`]);
    this.#address = `http://127.0.0.1:${port}`;
    await waitFor(() => fetch(`${this.#address}/status`).catch(() => false), 'WebKitWebDriver');
    const binary = process.env.CARDIOID_APP ?? join(binaries, 'cardioid-app');
    const alwaysMatch = { 'webkitgtk:browserOptions': { binary, args: this.args }, timeouts: { script: 240_000 } };
    this.#session = '';
    this.#session = `/${(await this.request('POST', '', { capabilities: { alwaysMatch } })).sessionId}`;
    this.pid = Number((await run('pgrep', ['-P', this.#driver.pid])).stdout.split('\n')[0]);
    // A script that is running when the first page replaces the blank one fails.
    const loaded = () => location.protocol === 'tauri:' && document.readyState === 'complete';
    await waitFor(() => this.execute(loaded).catch(() => false), 'the page');
    // The controls follow the first picture. A relay's page is blank.
    await this.until(() => !document.querySelector('main') || !!document.querySelector('.controls'));
    await this.resize(...this.size);
  }

  async resize(width, height) {
    this.size = [width, height];
    const scale = Number(this.desktop.env.GDK_SCALE ?? 1);
    if (onWayland) {
      // No one can place another's window there, so it fills an output that was made in its first size.
      await this.invoke('set_fullscreen', { fullscreen: true });
    } else {
      const id = await this.findWindow('^Cardioid');
      await this.xdotool('windowsize', id, width * scale, height * scale, 'windowfocus', id);
    }
    await this.until((width, height) => innerWidth === width && innerHeight === height, width, height);
    // The page hears of its size in the next frame, and a first frame can take seconds on a busy machine.
    await this.execute(async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** Runs a function, which may be async, in the page. Its arguments and result travel as JSON. */
  async execute(pageFunction, ...args) {
    const script = `const [args, done] = arguments;
      (async () => (${pageFunction})(...JSON.parse(args)))().then(
        (value) => done(JSON.stringify({ value })),
        (error) => done(JSON.stringify({ error: { code: error?.code, message: error?.message ?? String(error) } })));`;
    const answer = await this.request('POST', '/execute/async', { script, args: [JSON.stringify(args)] });
    const { value, error } = JSON.parse(answer);
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    return value;
  }

  /** Runs a function in the page until it gives something truthy. */
  until(pageFunction, ...args) {
    return waitFor(() => this.execute(pageFunction, ...args), String(pageFunction));
  }

  /** Calls a Rust command by its snake_case name. */
  invoke(command, args = {}) {
    return this.execute((command, args) => window.__TAURI_INTERNALS__.invoke(command, args), command, args);
  }

  /** Real X input. */
  async xdotool(...args) {
    return (await run('xdotool', args.map(String), { env: this.desktop.env, timeout: 90_000 })).stdout.trim();
  }

  /** The ids of the visible windows whose titles match. `filters` are more options of `xdotool search`. */
  windowsNamed(title, ...filters) {
    // The search ends in an X error if any window closes while it walks them, which says nothing about this one.
    const search = () =>
      this.xdotool('search', '--all', '--onlyvisible', ...filters, '--name', title).then(
        (ids) => ids.split('\n'),
        ({ stderr }) => !stderr?.includes('X Error') && [],
      );
    return waitFor(search, `a search for ${title}`);
  }

  /** Waits for such a window. */
  findWindow(title, ...filters) {
    return waitFor(async () => (await this.windowsNamed(title, ...filters))[0], `the window ${title}`);
  }

  /** The page as a PNG, also written to `path` if there is one. */
  async screenshot(path) {
    const png = Buffer.from(await this.request('GET', '/screenshot'), 'base64');
    if (path) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, png);
    }
    return png;
  }

  /** Kills the app without warning, calls `meanwhile`, and starts the app again on the same data folder. */
  async restart(meanwhile) {
    this.desktop.stop(this.#driver);
    await waitFor(() => !isRunning(this.pid), 'the app to end');
    await meanwhile?.();
    await this.start();
  }

  close() {
    this.desktop.close();
  }
}

export function isRunning(pid) {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

export async function openWindow({ home, size = [960, 600], args = [], env = {} } = {}) {
  const desktop = await openDesktop({ TAURI_WEBVIEW_AUTOMATION: 'true', ...env }, size);
  try {
    desktop.env.CARDIOID_HOME = home ?? join(desktop.folder, 'home');
    if (!desktop.env.CARDIOID_UI) {
      desktop.env.CARDIOID_UI = join(desktop.folder, 'ui');
      await run('node', ['ui/build.mjs', desktop.env.CARDIOID_UI], { cwd: root });
    }
    const app = new AppWindow(desktop, size, args);
    await app.start();
    return app;
  } catch (error) {
    desktop.close();
    throw error;
  }
}
