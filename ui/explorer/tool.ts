// A panel that is open can take the picture's clicks, taps and long presses. Drags and pinches still move the view.

import { computed, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import * as view from '../fractal';
import type { Point } from '../input';

export interface Tool {
  /** The mouse, or a finger that was held down, is at this position. */
  aim(point: Point, by: 'mouse' | 'hold'): void;
  tap(point: Point, by: 'mouse' | 'finger'): void;
}

export const tool = signal<Tool | null>(null);

export function useTool(given: Tool) {
  useLayoutEffect(() => {
    tool.value = given;
    return () => {
      if (tool.peek() === given) tool.value = null;
    };
  }, [given]);
}

/** Changes whenever another number comes to lie under some pixel. */
export const framing = computed(() =>
  JSON.stringify([{ ...view.location.value, look: null, iterations: null }, view.state.value?.size]),
);

export const isFlying = computed(() => view.state.value?.flying ?? false);
