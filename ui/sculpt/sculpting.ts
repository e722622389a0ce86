// The doubling that is pointed at, and the steps that were taken. Rust finds, draws and flies.

import { signal } from '@preact/signals';
import { commands, isCancelled, type SculptedStep, type SculptedSteps } from '../backend';
import { surface } from '../explorer/actions';
import { isFlying, type Tool } from '../explorer/tool';
import { fromDevice, toDevice } from '../fractal/view/canvas';
import { inTurn } from '../fractal/view/state';
import type { Point } from '../input';
import { attempt, messageOf } from '../kit';

/** A pointer that keeps moving starts no more searches than one in this long. */
const PAUSE_MILLISECONDS = 60;
/** A click this near where the mouse last was, in CSS pixels, means what the inset shows. */
const SAME_SPOT = 4;

/** With its minibrot's position in CSS pixels. */
export const proposal = signal<{ step: SculptedStep; mark: Point } | null>(null);
export const problem = signal<string | null>(null);
export const isSeeking = signal(false);
export const sculpture = signal<SculptedSteps>({ steps: [], current: null, canRestore: false });

let asked: { point: Point; answer: Promise<SculptedStep | null> } | null = null;
let waiting: Point | null = null;
let isTaking = false;

function ask(point: Point) {
  const question = { point, answer: find() };
  [asked, waiting, isSeeking.value] = [question, null, true];
  return question.answer;

  async function find(): Promise<SculptedStep | null> {
    try {
      const id = await inTurn(() => commands.pointAtShape(toDevice(point.x, point.y)));
      const { step, position } = await commands.proposeDoubling(id);
      if (asked !== question) return null;
      [proposal.value, problem.value] = [{ step, mark: fromDevice(position) }, null];
      return step;
    } catch (error) {
      if (asked === question && !isCancelled(error)) [proposal.value, problem.value] = [null, messageOf(error)];
      return null;
    } finally {
      if (asked === question) isSeeking.value = waiting !== null;
    }
  }
}

/** Forgets what was pointed at, as when the view moves. */
export function withdraw() {
  if (asked) void inTurn(commands.withdrawDoubling);
  [asked, waiting, proposal.value, problem.value, isSeeking.value] = [null, null, null, null, false];
}

export async function listSteps() {
  sculpture.value = await inTurn(commands.sculptedSteps);
}

async function go(command: () => Promise<unknown>) {
  surface.value?.gestures.stop();
  await attempt(inTurn(command).catch((error) => isCancelled(error) || Promise.reject(error)));
  withdraw();
  await listSteps();
}

export const revisit = (id: number) => go(() => commands.revisitStep(id));
export const setRounds = (id: number, rounds: number) => go(() => commands.setStepRounds(id, rounds));
export const restore = () => go(commands.restoreSteps);

/** Goes to what was last pointed at, once that has been found. */
export async function take() {
  isTaking = true;
  const step = await asked?.answer;
  if (step) await go(() => commands.takeDoubling(step.id));
  isTaking = false;
}

export const chisel: Tool = {
  aim(point) {
    if (isTaking || isFlying.peek()) return;
    if (!waiting) setTimeout(() => waiting && ask(waiting), PAUSE_MILLISECONDS);
    [waiting, isSeeking.value] = [point, true];
  },
  // A finger cannot hover, so its tap only shows the doubling.
  tap(point, by) {
    if (isTaking || isFlying.peek()) return;
    const isKnown = asked && Math.hypot(asked.point.x - point.x, asked.point.y - point.y) < SAME_SPOT;
    if (!isKnown || waiting) void ask(point);
    if (by === 'mouse') void take();
  },
};
