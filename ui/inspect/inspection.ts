// The number that is inspected, and what Rust last said of it.

import { signal } from '@preact/signals';
import { type Axes, commands, type DrawnOrbit, isCancelled, type Measures, type Point } from '../backend';
import type { Tool } from '../explorer/tool';
import * as view from '../fractal';
import { toDevice } from '../fractal/view/canvas';
import { freeArea, messageOf } from '../kit';

/** The least between two ticks, in CSS pixels. */
const TICK_SPACING = 72;

export const inspected = signal<Point | null>(null);
/** Whether the number stays where it was clicked, rather than following the mouse. */
export const isPinned = signal(false);
export const showsAxes = signal(false);
export const showsScale = signal(false);

export const orbit = signal<DrawnOrbit | null>(null);
/** With the number that they are of. */
export const measured = signal<{ point: Point; measures: Measures } | null>(null);
export const axes = signal<Axes | null>(null);
export const problem = signal<string | null>(null);

/** Runs one call at a time. Of those that come meanwhile, only the last is run. */
function inLane<Given>(work: (given: Given) => Promise<void>) {
  let [next, isRunning]: [[Given] | null, boolean] = [null, false];
  return async (given: Given) => {
    next = [given];
    if (isRunning) return;
    isRunning = true;
    while (next) {
      const [taken] = next;
      next = null;
      await work(taken).catch((error) => {
        if (!isCancelled(error)) problem.value = messageOf(error);
      });
    }
    isRunning = false;
  };
}

/** With null, each drops what waits. */
export const drawOrbit = inLane(async (point: Point | null) => {
  if (point) [orbit.value, problem.value] = [await commands.inspectOrbit(point), null];
});

export const measure = inLane(async (point: Point | null) => {
  if (point) measured.value = { point, measures: await commands.measurePoint(point) };
});

export const drawAxes = inLane<void>(async () => {
  const { x, y, width, height } = freeArea.peek();
  axes.value = await commands.viewAxes(toDevice(x + width / 2, y + height / 2), toDevice(TICK_SPACING, 0)[0]);
});

export const inspectAt = inLane(async ({ x, y }: { x: number; y: number }) => {
  inspected.value = await view.juliaConstant(x, y);
});

export const probe: Tool = {
  aim(point, by) {
    if (by === 'hold' || !isPinned.peek()) void inspectAt(point);
  },
  tap(point, by) {
    isPinned.value = by === 'mouse' && !isPinned.peek();
    void inspectAt(point);
  },
};
