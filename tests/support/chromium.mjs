// Runs the real UI in Chromium, which has multi-touch and device emulation, against the real Rust commands.
// The app runs beside it with a blank page, and every call, answer and event is relayed through that page.

import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { startRelay } from './relay.mjs';
import { openWindow, root, waitFor } from './window.mjs';

export { waitFor };

const ORIGIN = 'http://tauri.localhost';
const ANDROID = 'Mozilla/5.0 (Linux; Android 15; wv) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140 Mobile';
// Without a GPU, the page is composited many times faster in software than through SwiftShader.
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing', '--disable-quic'];

export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    ['chromium', 'chromium-browser', 'google-chrome']
      .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
      .find((path) => existsSync(path));
  if (!executablePath) throw new Error('Chromium is not on the PATH; install it, or name it in CHROMIUM');
  return chromium.launch({ executablePath, args: FLAGS });
}

function contentSecurityPolicy() {
  const { csp } = JSON.parse(readFileSync(join(root, 'tauri.conf.json'), 'utf8')).app.security;
  return Object.entries(csp)
    .map((directive) => directive.join(' '))
    .join('; ');
}

/**
 * `phone` emulates an Android touch screen. `prepare(page)` runs before the UI loads.
 * `home`, `args` and `env` are the app's, as in `openWindow`.
 */
export async function openChromium(options = {}) {
  const { size = [960, 600], phone = false, pixelRatio = phone ? 3 : 1, prepare, home, args, env } = options;
  const folder = mkdtempSync(join(tmpdir(), 'cardioid-chromium-'));
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Cardioid</title>');
  const started = await Promise.allSettled([
    openWindow({ home, args, size: [400, 400], env: { ...env, CARDIOID_UI: folder } }),
    launchChromium(),
    promisify(execFile)('node', ['ui/build.mjs', join(folder, 'ui')], { cwd: root }),
  ]);
  const [app, browser] = started.map(({ value }) => value);
  let relay;

  async function close() {
    await relay?.stop();
    await browser?.close();
    app?.close();
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    for (const { reason } of started) if (reason) throw reason;
    const page = await browser.newPage({
      viewport: { width: size[0], height: size[1] },
      deviceScaleFactor: pixelRatio,
      ...(phone && { isMobile: true, hasTouch: true, userAgent: ANDROID }),
    });
    page.setDefaultTimeout(90_000);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack || error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.route(`${ORIGIN}/**`, (route) =>
      route.fulfill({
        path: join(folder, 'ui', new URL(route.request().url()).pathname),
        headers: { 'Content-Security-Policy': contentSecurityPolicy() },
      }),
    );
    relay = await startRelay(page, app);
    await prepare?.(page);
    const devtools = await page.context().newCDPSession(page);
    const touchAt = (time, type, ...fingers) => {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      return devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: time / 1000 });
    };
    await page.goto(`${ORIGIN}/index.html`);
    await page.waitForSelector('.controls', { state: 'attached' });

    return {
      page,
      app,
      devtools,
      /** Uncaught exceptions and console errors, breaches of the content security policy among them. */
      errors,
      close,
      pressBack: relay.pressBack,
      /** Runs a function in the page until it gives something truthy. */
      until: (pageFunction, argument) => waitFor(() => page.evaluate(pageFunction, argument), String(pageFunction)),
      /** One real touch event: `touchStart`, `touchMove` or `touchEnd`, with the [x, y] of each finger still down. */
      touch: (type, ...fingers) => touchAt(Date.now(), type, ...fingers),
      /** The same, with the time that the page is told, in milliseconds since 1970. */
      touchAt,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
