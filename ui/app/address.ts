// Keeps the place in a browser's address, and the places that the user rested at in its history.
// Rust reads and writes the text. On a phone each open sheet has an entry too, a guard, which Back uses up to close it.

import { computed } from '@preact/signals';
import { commands, type NextAddress } from '../backend';
import { isMobile } from '../backend/platform';
import { jump, moving } from '../explorer/actions';
import * as view from '../fractal';
import { inTurn, onAnswer } from '../fractal/view/state';
import { attempt, isPhone, scene } from '../kit';
import { retreats } from './back';

/** The address follows after a pause this long. Safari refuses over 100 changes in 10 seconds. */
const PAUSE_MILLISECONDS = 250;
/** After this, the next movement gets an entry of its own. */
const REST_MILLISECONDS = 700;

/** Entries are numbered in their state, which tells how far Back or Forward went. One that was typed has none yet. */
const numberOfEntry = (): number | undefined => history.state?.entry;

let entry = numberOfEntry() ?? 0;
/** How many of the entries up to this one are guards. */
let guards = 0;
/** Whether the user has brought an address that Rust has yet to see. */
let isUnread = true;
/** Whether the history is on its way to another entry, on this file's orders. */
let isTravelling = false;
/** Whether the movement in progress has its entry. */
let hasEntry = false;
/** Whether Back has just left a guard, which can serve as the next entry. */
let isGuardAhead = false;
let pausing: ReturnType<typeof setTimeout> | undefined;
/** Set from the start of a movement until its rest. */
let resting: typeof pausing;

const wantedGuards = computed(() => (isMobile || isPhone.value ? retreats.value.length : 0));
const isMoving = computed(() => moving.value || !!view.state.value?.flying);

function push(address: string) {
  history.pushState({ entry: entry + 1 }, '', address);
  entry++;
}

function travel(steps: number) {
  isTravelling = true;
  history.go(steps);
}

function write({ fragment, isElsewhere }: NextAddress) {
  const address = location.href.replace(/#.*|$/, fragment);
  if (!isElsewhere || hasEntry || guards > 0) return history.replaceState({ entry }, '', address);
  // Once a page adds an entry in answer to Back, Chrome's next Back skips all of the page's entries.
  if (isGuardAhead) travel(1);
  else push(address);
  hasEntry = true;
}

const isOvertaken = () => isUnread || isTravelling;

/** Makes the view and the history agree. Whatever overtakes it calls it again. */
const synchronise = () =>
  inTurn(async () => {
    if (isUnread) {
      isUnread = false;
      if (numberOfEntry() === undefined) history.replaceState({ entry }, '');
      if (location.hash) await attempt(commands.openAddress(location.href));
    }
    const next = await commands.nextAddress(location.hash);
    if (isOvertaken()) return;
    const spare = guards - wantedGuards.peek();
    if (spare > 0) {
      [guards, hasEntry] = [guards - spare, false];
      return travel(-spare);
    }
    if (next) write(next);
    isGuardAhead = false;
    for (; !isOvertaken() && guards < wantedGuards.peek(); guards++) push(location.href);
  }).catch((error) => {
    // The browser has had too many changes for now.
    if (!(error instanceof DOMException)) throw error;
    synchroniseSoon();
  });

function synchroniseSoon() {
  clearTimeout(pausing);
  pausing = setTimeout(synchronise, PAUSE_MILLISECONDS);
}

function rest() {
  if (isMoving.peek()) return;
  resting = undefined;
  void synchronise();
  void inTurn(async () => (hasEntry = false));
}

/** A movement takes its entry as it starts, so that Back in the middle of it returns to where it began. */
function followMovement() {
  if (resting === undefined) void synchronise();
  clearTimeout(resting);
  resting = setTimeout(rest, REST_MILLISECONDS);
}

function followTraversal() {
  const stepsBack = entry - (numberOfEntry() ?? entry + 1);
  entry -= stepsBack;
  if (isTravelling) {
    isTravelling = false;
    return synchronise();
  }
  hasEntry = false;
  if (stepsBack > 0 && stepsBack <= guards) {
    [guards, isGuardAhead] = [guards - stepsBack, true];
    for (const retreat of retreats.peek().slice(0, stepsBack)) retreat();
    // Not yet, as a dialog takes a moment to go.
    return synchroniseSoon();
  }
  [guards, isGuardAhead, isUnread] = [0, false, true];
  scene.value = 'fractal';
  return jump(synchronise)();
}

/** Call it before anything asks for the view, so that the first picture is of the address's place. */
export function followAddress() {
  addEventListener('popstate', followTraversal);
  wantedGuards.subscribe(() => void synchronise());
  view.location.subscribe(synchroniseSoon);
  isMoving.subscribe(followMovement);
  onAnswer(({ moved }) => moved && followMovement());
}
