// The timeline that is being edited. It lasts while the panel is closed.

import { computed, signal } from '@preact/signals';
import { type Timeline, USUAL_TIMELINE } from '../backend';

export type WholeTimeline = Required<Timeline>;

export const USUAL: WholeTimeline = { ...USUAL_TIMELINE, keyframes: [], juliaPath: [] };

export const timeline = signal(USUAL);
const earlier = signal<WholeTimeline[]>([]);
export const canUndo = computed(() => earlier.value.length > 0);

export function edit(part: Timeline) {
  const [before, after] = [timeline.peek(), { ...timeline.peek(), ...part }];
  if (JSON.stringify(before) === JSON.stringify(after)) return;
  earlier.value = [...earlier.peek(), before];
  timeline.value = after;
}

export function undo() {
  timeline.value = earlier.peek().at(-1) ?? timeline.peek();
  earlier.value = earlier.peek().slice(0, -1);
}

export const MOST_SECONDS = 40_000;
export const MOST_DEPTH = 1_000_000;

/** With no more digits than a person would type. */
export const rounded = (value: number, places = 2) => Number(value.toFixed(places));
