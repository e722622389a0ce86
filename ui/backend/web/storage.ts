// Keeps the page's volume in IndexedDB, and in step with the site's other tabs.

import { type IDBPDatabase, openDB } from 'idb';
import { CACHE, type Change, type Stored, Volume } from './volume';

const NAME = 'cardioid';
const FILES = 'files';
/** What the user has opened. It is not kept. */
export const PICKED = '/picked/';

const otherTabs = new BroadcastChannel(NAME);
/** The files that the database is behind with. */
const unstored = new Set<string>();
let database: IDBPDatabase | undefined;
let isDue = false;
/** The user has been told, and is not told again until storing has worked. */
let isFailing = false;

export const volume = new Volume(([name]) => {
  if (name.startsWith(PICKED)) return;
  unstored.add(name);
  if (!isDue) queueMicrotask(storeChanges);
  isDue = true;
});

async function store(changes: Change[]): Promise<void> {
  if (changes.length === 0) return;
  if (!database) throw new Error('it is turned off');
  const transaction = database.transaction(FILES, 'readwrite', { durability: 'strict' });
  const requests = changes.map(([name, file]) =>
    file ? transaction.store.put(file, name) : transaction.store.delete(name),
  );
  // Otherwise it would wait for the page, which may be closing.
  transaction.commit();
  await Promise.all([transaction.done, ...requests]);
}

async function storeChanges(): Promise<void> {
  const changes = [...unstored].map((name): Change => [name, volume.files.get(name)]);
  const precious = changes.filter(([name]) => !name.startsWith(CACHE));
  unstored.clear();
  isDue = false;
  // A cache that does not fit costs only time.
  store(changes.filter(([name]) => name.startsWith(CACHE))).catch(console.warn);
  if (precious.length === 0) return;
  otherTabs.postMessage(precious);
  try {
    await store(precious);
    isFailing = false;
  } catch (cause) {
    for (const [name] of precious) unstored.add(name);
    if (isFailing) return;
    isFailing = true;
    const { name, message } = cause as Error;
    const reason = name === 'QuotaExceededError' ? 'it is full' : message;
    throw new Error(`this browser's storage cannot be written: ${reason}. Export the gallery to keep it`);
  }
}

/** Without a database the app still runs, and says so when it first has something to keep. */
export async function loadVolume(): Promise<void> {
  otherTabs.onmessage = ({ data }: MessageEvent<Change[]>) => {
    volume.apply(data);
    for (const [name] of data) unstored.delete(name);
  };
  try {
    const opened = await openDB(NAME, 1, { upgrade: (fresh) => fresh.createObjectStore(FILES) });
    const { store } = opened.transaction(FILES);
    const [names, files] = await Promise.all([store.getAllKeys(), store.getAll() as Promise<Stored[]>]);
    volume.apply(names.map((name, index) => [String(name), files[index]]));
    // Only now, so that what could not be read is never written over.
    database = opened;
  } catch (error) {
    console.warn(error);
  }
}
