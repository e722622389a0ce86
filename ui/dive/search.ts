// The search for a minibrot or a Misiurewicz point, and what it last found. Both last while the panel is closed. Rust does the flying.

import { computed, effect, signal } from '@preact/signals';
import { commands, type Finding, isCancelled, type Progress, type VisibleArea, type Way } from '../backend';
import { surface } from '../explorer/actions';
import { toDevice } from '../fractal/view/canvas';
import { change, inTurn, state } from '../fractal/view/state';
import type { Point } from '../input';
import { freeArea, messageOf, openPanel, toast } from '../kit';
import { windowSize } from '../kit/areas';

const POLL_MILLISECONDS = 150;
const TOO_SMALL = 'This minibrot is smaller than the deepest zoom. Go part of the way.';

export type Sought = 'minibrot' | 'misiurewicz';

export const sought = signal<Sought>('minibrot');
export const way = signal<Way>('whole');
export const found = signal<Finding | null>(null);
export const isSearching = signal(false);
/** Null unless a search has run long enough to be worth showing. */
export const progress = signal<Progress | null>(null);

let latest = 0;

const WHOLE: VisibleArea = { middle: [0.5, 0.5], size: [1, 1] };

// Only these panels frame anything beside themselves. Under the others, a minibrot goes back to the middle.
const visible = computed((): VisibleArea => {
  if (openPanel.value !== 'dive' && openPanel.value !== 'sculpt') return WHOLE;
  const [{ x, y, width, height }, whole] = [freeArea.value, windowSize.value];
  const shares = (across: number, down: number): [number, number] => [
    Math.min(across / whole.width, 1),
    Math.min(down / whole.height, 1),
  ];
  return { middle: shares(x + width / 2, y + height / 2), size: shares(width, height) };
});
// Not as this file loads: the answer would show the saved view before a browser's address has been read.
const hasView = computed(() => state.value !== null);
effect(() => void (hasView.value && change({ kind: 'visible', value: visible.value })));

export async function flyTowards(how: Way) {
  surface.value?.gestures.stop();
  if ((await inTurn(() => commands.approachMinibrot(how))) === 'tooSmall') toast(TOO_SMALL);
}

export const cancelSearch = () => inTurn(commands.cancelSearch);

export const KIND_NAMES = { minibrot: 'minibrot', bulb: 'bulb', misiurewicz: 'Misiurewicz point' };

function announce({ kind, period, preperiod, outcome }: Finding) {
  const before = preperiod === null ? '' : `preperiod ${preperiod.toLocaleString('en')} and `;
  const name = `${KIND_NAMES[kind]} of ${before}period ${period.toLocaleString('en')}`;
  const offer = (how: Way) => ({ action: { label: 'Go there', run: () => flyTowards(how) } });
  if (outcome === 'tooSmall') toast(TOO_SMALL);
  else if (kind === 'bulb') toast(`This is a ${name}. Minibrots lie outside it, on the filaments.`, offer('whole'));
  else if (outcome === 'alreadyThere') toast(`This is the ${name}. Zoom in beside it to find another.`);
  else if (outcome === 'offered') toast(`Found a ${name}.`, offer(way.value));
  else if (openPanel.value !== 'dive') toast(`Found a ${name}.`);
}

/** Searches near a position in CSS pixels, or else in the whole view, and flies to what it finds. */
export async function search(what: Sought, near: Point | null) {
  const number = ++latest;
  let isRunning = true;
  isSearching.value = true;
  const poll = setInterval(async () => {
    const now = await commands.searchProgress();
    if (isRunning) progress.value = now;
  }, POLL_MILLISECONDS);
  try {
    surface.value?.gestures.stop();
    const id = await inTurn(() => commands.beginSearch(near && toDevice(near.x, near.y)));
    found.value = await (what === 'minibrot' ? commands.runSearch(id, way.value) : commands.runMisiurewiczSearch(id));
    announce(found.value);
  } catch (error) {
    if (!isCancelled(error)) toast(messageOf(error));
  } finally {
    isRunning = false;
    clearInterval(poll);
    if (number === latest) [progress.value, isSearching.value] = [null, false];
  }
}
