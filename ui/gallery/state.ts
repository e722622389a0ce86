// What the gallery shows. Rust searches and sorts; the UI holds the ids, and the cards that it has come near.

import { batch, computed, effect, signal } from '@preact/signals';
import { type Card, commands, type GalleryListing, type GalleryQuery, type Shelf } from '../backend';
import * as view from '../fractal';
import { coalesced, openPanel } from '../kit';

/** More than the tallest panel shows at once. */
const FIRST_CARDS = 24;

export const query = signal<GalleryQuery>({ search: '', order: 'newest', favourites: false });
export const shelf = signal<Shelf>('gallery');
export const listing = signal<GalleryListing | null>(null);
export const cards = signal<ReadonlyMap<string, Card>>(new Map());
/** The bookmark whose details are open. */
export const editing = signal<Card | null>(null);
/** Counts the times that the thumbnails were thrown away. */
export const thumbnailEdition = signal(0);

let inView: string[] = [];
const requested = new Set<string>();

const byId = (some: Card[]) => some.map((card) => [card.id, card] as const);

async function read() {
  const from = shelf.peek();
  const next = await commands.galleryList(query.peek(), from);
  const ids = [...new Set([...next.ids.slice(0, FIRST_CARDS), ...inView])];
  const fresh = await commands.galleryCards(ids, from);
  // It may be the other shelf's, whose cards must never show with this one's buttons.
  if (from !== shelf.peek()) return;
  requested.clear();
  batch(() => {
    cards.value = new Map(byId(fresh));
    listing.value = next;
  });
}

const readUntilCurrent = coalesced(read);

/** Reads the gallery again if it is open. */
export async function refresh() {
  if (openPanel.peek() === 'gallery') await readUntilCurrent();
}

/** Shows the whole of the gallery, or of the trash. */
export function turnTo(next: Shelf) {
  if (next === shelf.peek()) return;
  batch(() => {
    shelf.value = next;
    listing.value = null;
    query.value = { ...query.peek(), search: '', favourites: false };
  });
}

// A card's zoom is the one that it would have on this screen.
const screenSize = computed(() => JSON.stringify(view.state.value?.size));
effect(() => void (screenSize.value && refresh()));

/** Fetches whichever of these cards are missing. */
export async function bringIntoView(ids: string[]) {
  inView = ids;
  const missing = ids.filter((id) => !cards.peek().has(id) && !requested.has(id));
  if (missing.length === 0) return;
  for (const id of missing) requested.add(id);
  const fetched = await commands.galleryCards(missing, shelf.peek());
  const near = new Set(inView);
  for (const id of missing) requested.delete(id);
  cards.value = new Map([...byId(fetched), ...cards.peek()].filter(([id]) => near.has(id)));
}
