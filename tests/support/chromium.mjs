// Runs the real UI in Chromium, which has multi-touch and device emulation, against the real Rust commands.
// Either the app runs beside it with a blank page, through which every call, answer and event is relayed, or it is the site.

import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { findProgram } from './desktop.mjs';
import { startRelay } from './relay.mjs';
import { appOf, serveSite } from './site.mjs';
import { openWindow, root, waitFor } from './window.mjs';

export { waitFor };

const ORIGIN = 'http://tauri.localhost';
const ANDROID = 'Mozilla/5.0 (Linux; Android 15; wv) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140 Mobile';
// Without a GPU, the page is composited many times faster in software than through SwiftShader.
const FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing', '--disable-quic'];

export function launchChromium() {
  const executablePath = findProgram('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome');
  return chromium.launch({ executablePath, args: FLAGS });
}

function contentSecurityPolicy() {
  const { csp } = JSON.parse(readFileSync(join(root, 'tauri.conf.json'), 'utf8')).app.security;
  return Object.entries(csp)
    .map((directive) => directive.join(' '))
    .join('; ');
}

/** The app, and a bundle of the UI that is relayed to it. */
async function relayedApp({ home, args, env }, closers) {
  const folder = mkdtempSync(join(tmpdir(), 'cardioid-chromium-'));
  closers.push(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'index.html'), '<!doctype html><title>Cardioid</title>');
  await promisify(execFile)('node', ['ui/build.mjs', join(folder, 'ui')], { cwd: root });
  const app = await openWindow({ home, args, size: [400, 400], env: { ...env, CARDIOID_UI: folder } });
  closers.push(() => app.close());
  return async (page) => {
    await page.route(`${ORIGIN}/**`, (route) =>
      route.fulfill({
        path: join(folder, 'ui', new URL(route.request().url()).pathname),
        headers: { 'Content-Security-Policy': contentSecurityPolicy() },
      }),
    );
    const { stop, pressBack } = await startRelay(page, app);
    closers.push(stop);
    return { app, address: `${ORIGIN}/index.html`, pressBack };
  };
}

async function site(_, closers) {
  const server = await serveSite();
  closers.push(server.close);
  return async (page) => {
    // The studio is on the page's own thread, so a prompt command is answered before a test can ask.
    await page.addInitScript(() => Object.assign(window, { isAnswered: () => true }));
    const pressBack = () => page.evaluate(() => navigation.canGoBack && Boolean(navigation.back()));
    return { app: appOf(page), address: server.address, server, pressBack };
  };
}

/**
 * `phone` emulates an Android touch screen. `prepare(page)` runs before the UI loads.
 * `home`, `args` and `env` are the app's, as in `openWindow`.
 * `onSite` opens the site instead, with `fragment` after its address. CARDIOID_ON_SITE does that for any test.
 */
export async function openChromium(options = {}) {
  const { size = [960, 600], phone = false, pixelRatio = phone ? 3 : 1, prepare, fragment = '' } = options;
  const { onSite = Boolean(process.env.CARDIOID_ON_SITE), serviceWorkers = 'block' } = options;
  const closers = [];
  async function close() {
    while (closers.length > 0) await closers.pop()();
  }

  try {
    const started = await Promise.allSettled([(onSite ? site : relayedApp)(options, closers), launchChromium()]);
    const [attach, browser] = started.map(({ value }) => value);
    closers.push(() => browser?.close());
    for (const { reason } of started) if (reason) throw reason;
    const context = await browser.newContext({
      viewport: { width: size[0], height: size[1] },
      deviceScaleFactor: pixelRatio,
      serviceWorkers,
      ...(phone && { isMobile: true, hasTouch: true, userAgent: ANDROID }),
    });
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack || error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    const shell = await attach(page);
    await prepare?.(page);
    const devtools = await context.newCDPSession(page);
    const touchAt = (time, type, ...fingers) => {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      return devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: time / 1000 });
    };
    await page.goto(shell.address + fragment);
    await page.waitForSelector('.controls', { state: 'attached' });

    return {
      ...shell,
      page,
      devtools,
      /** Uncaught exceptions and console errors, breaches of the content security policy among them. */
      errors,
      close,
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
