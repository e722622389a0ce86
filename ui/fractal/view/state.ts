// The view as Rust last described it, and the queue through which every change reaches Rust.

import { computed, signal } from '@preact/signals';
import {
  commands,
  type Look,
  type ShaderTier,
  type Undecided,
  type ViewChange,
  type ViewSettings,
  type ViewState,
} from '../../backend';

export interface Status {
  /** `deepening`: there is a picture, and a higher iteration limit is being sought for it. */
  phase: 'reference' | 'deepening' | 'rendering' | 'smoothing' | 'done' | 'stopped' | 'failed';
  /** The share of this phase that is done. */
  progress: number;
  /** Of a long wait for a plan. */
  secondsLeft: number | null;
  /** Whether the present view has a whole picture, however coarse. */
  covered: boolean;
  iterations: number;
  source: 'shader' | 'native';
  tier: ShaderTier | null;
  /** What the finished picture leaves undecided, if that matters. */
  undecided: Undecided | null;
}

const UNTIL_STARTED: ViewSettings = {
  deepZoom: false,
  source: 'auto',
  antialias: true,
  juliaPreview: false,
  hintSeen: true,
};

export const state = signal<ViewState | null>(null);
export const location = computed(() => state.value?.location ?? null);
export const formula = computed(() => state.value?.formula ?? null);
export const settings = computed(() => state.value?.settings ?? UNTIL_STARTED);
export const status = signal<Status>({
  phase: 'rendering',
  progress: 0,
  secondsLeft: null,
  covered: false,
  iterations: 0,
  source: 'native',
  tier: null,
  undecided: null,
});
/** Something to tell the user once. Whoever shows it clears it. */
export const notice = signal<string | null>(null);

type Listener = (answer: ViewState, change: ViewChange) => void;
const listeners: Listener[] = [];
let queue: Promise<unknown> = Promise.resolve();

/** Listeners hear of an answer before any signal does. */
export function onAnswer(listener: Listener): void {
  listeners.push(listener);
}

/** The old object while nothing in it differs, so that whatever watches it stays quiet. */
function keep<T>(old: T | undefined, fresh: T): T {
  return old && JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh;
}

/** Gives a command after every change so far, and before every later one. */
export function inTurn<Answer>(command: () => Promise<Answer>): Promise<Answer> {
  const done = queue.then(command);
  queue = done.catch(() => {});
  return done;
}

/** Changes go one at a time, in order. One given as a function is made when its turn comes. */
export function change(wanted: ViewChange | (() => ViewChange | Promise<ViewChange>)): Promise<void> {
  return inTurn(async () => {
    const made = typeof wanted === 'function' ? await wanted() : wanted;
    const answer = await commands.changeView(made);
    const before = state.peek();
    answer.settings = keep(before?.settings, answer.settings);
    answer.formula = keep(before?.formula, answer.formula);
    answer.location.look = keep(before?.location.look, answer.location.look);
    if (before && !answer.moved && answer.location.look === before.location.look) answer.location = before.location;
    for (const listener of listeners) listener(answer, made);
    state.value = answer;
    if (answer.notice) notice.value = answer.notice;
  });
}

/** Resolves once every change so far has been answered. */
export function answered(): Promise<unknown> {
  return queue;
}

export function setLook(look: Look): Promise<void> {
  return change({ kind: 'look', value: look });
}

export function updateSettings(changed: Partial<ViewSettings>): Promise<void> {
  return change(() => ({ kind: 'settings', value: { ...settings.peek(), ...changed } }));
}

/** Counts the times that input tried to zoom in past the limit. */
export const rebuffs = signal(0);

export function report(news: Partial<Status>): void {
  status.value = keep(status.peek(), { ...status.peek(), ...news });
}
