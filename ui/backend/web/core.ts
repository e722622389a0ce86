// Stands in for `@tauri-apps/api/core`: it starts the studio, and carries commands to it.

import * as explorer from 'cardioid-web/explorer';
import * as extras from 'cardioid-web/extras';
import { listen } from './event';
import { moduleOf } from './modules';
import { Page } from './page';
import type { Part } from './protocol';
import { loadVolume, volume } from './storage';

const page = new Page();
const loading = loadVolume();
const isStarted = { explorer: false, extras: false };
let fault: Error | undefined;

async function start(part: Part): Promise<typeof explorer> {
  const studio = { explorer, extras }[part];
  const [module] = await Promise.all([moduleOf(part), loading]);
  await studio.default({ module_or_path: module });
  studio.start(page, volume);
  isStarted[part] = true;
  return studio;
}

const exploring = start('explorer');
let reading: Promise<typeof extras> | undefined;

function startExtras(): Promise<typeof extras> {
  reading ??= start('extras');
  reading.catch(() => (reading = undefined));
  return reading;
}

/** Fetches the rest of the site, and has the browser keep it. It waits so as not to hold up the first picture. */
function fetchTheRest(): void {
  startExtras().catch(console.warn);
  // Only over HTTPS, or from the same machine.
  navigator.serviceWorker?.register('offline.js').catch(console.warn);
}

const suspend = () => void (isStarted.explorer && explorer.command('suspend', '{}'));
addEventListener('pagehide', suspend);
document.addEventListener('visibilitychange', () => document.hidden && suspend());

addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
addEventListener('drop', (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void page.receive([...event.dataTransfer.files]);
});

const askFirst = (event: Event) => event.preventDefault();
void listen('exports-changed', ({ payload }) =>
  ((payload as unknown[]).length > 0 ? addEventListener : removeEventListener)('beforeunload', askFirst),
);

// A panic leaves the studio's locks held.
addEventListener('error', ({ error }) => {
  if (!(error instanceof WebAssembly.RuntimeError) || fault) return;
  fault = new Error('Cardioid has had a fault; load the page again');
  void Promise.reject(fault);
});

const OWN: Record<string, (parameters: Record<string, unknown>) => unknown> = {
  is_fullscreen: () => Boolean(document.fullscreenElement),
  set_fullscreen: ({ fullscreen }) =>
    fullscreen ? document.documentElement.requestFullscreen() : document.fullscreenElement && document.exitFullscreen(),
  log_failure: ({ message }) => console.warn(message),
};

let isRestFetched = false;

export async function invoke(name: string, parameters: Record<string, unknown> = {}): Promise<unknown> {
  const own = OWN[name];
  if (own) return own(parameters);
  if (name === 'open_arrivals' && !page.hasArrivals) return null;
  // A view is reviewed once it is sharp.
  if (name === 'review_plan' && !isRestFetched) fetchTheRest();
  isRestFetched ||= name === 'review_plan';
  // Otherwise a browser that is short of room may clear the gallery.
  if (name === 'gallery_save') void navigator.storage?.persist?.();

  const json = JSON.stringify(parameters);
  await exploring;
  if (fault) throw fault;
  const answering = explorer.command(name, json) ?? (await startExtras()).command(name, json);
  if (!answering) throw new Error(`${name} needs the installed app`);
  const answer = await answering.catch((error) => Promise.reject(JSON.parse(error)));
  await page.takeCopying();
  return typeof answer === 'string' ? JSON.parse(answer) : answer;
}

// Tests give commands through this. It exists only under WebDriver.
if (navigator.webdriver) Object.assign(window, { invoke });
