// The service worker. It keeps one build of the site whole, so that the site opens with no network.
// A newer build takes over once every tab of the old one has closed.

/** The build's files, and a hash of them all. */
declare const SITE: { files: string[]; version: string };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const on = (type: string, handle: (event: WorkerEvent) => void) => addEventListener(type, handle as EventListener);
const folder = new URL('.', location.href).href;
/** Other sites may share the origin. */
const prefix = `cardioid ${folder} `;
const cacheName = prefix + SITE.version;

on('install', (event) => {
  const requests = SITE.files.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

on('activate', (event) => {
  const isOld = (name: string) => name.startsWith(prefix) && name !== cacheName;
  const { clients } = self as unknown as { clients: { claim(): Promise<void> } };
  const clearing = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(clearing.then(() => clients.claim()));
});

on('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = (origin + pathname).replace(/\/index\.html$/, '/');
  event.respondWith(
    caches.match(address, { cacheName, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
  );
});

export {};
