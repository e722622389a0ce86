// Sends the editor's changes to Rust, no faster than they can be drawn.

import { computed, effect } from '@preact/signals';
import type { RecipeEdit } from '../backend';
import { surface } from '../explorer/actions';
import { formula, status } from '../fractal';
import { change } from '../fractal/view/state';
import { attempt } from '../kit';

/** A slow formula's picture holds up the next edit for no longer than this. */
const PATIENCE_MILLISECONDS = 400;

export const typed = computed(() => formula.value?.typed ?? null);

const waiting: { edit: RecipeEdit; begins: boolean }[] = [];
let isSending = false;
/** What is being edited. A run of edits of one thing is one step of the history. */
let edited: string | null = null;

function nextPicture(): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = setTimeout(finish, PATIENCE_MILLISECONDS);
    const stop = effect(() => void (status.value.covered && queueMicrotask(finish)));
  });
}

async function send() {
  isSending = true;
  for (let next = waiting.shift(); next; next = waiting.shift()) {
    await attempt(change({ kind: next.begins ? 'recipe' : 'continueRecipe', value: next.edit }));
    await nextPicture();
  }
  isSending = false;
}

export function editRecipe(subject: string, edit: RecipeEdit): void {
  surface.peek()?.gestures.stop();
  const last = waiting.at(-1);
  if (subject === edited && last) last.edit = edit;
  else waiting.push({ edit, begins: subject !== edited });
  edited = subject;
  if (!isSending) void send();
}

/** The next edit starts a new entry in the history. */
export function endEdit(): void {
  edited = null;
}
