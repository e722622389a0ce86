import type { Gesture } from './gesture';
import { Motion, type MotionHandlers } from './motion';
import { type PointerHandlers, Pointers } from './pointers';
import { listenToTrackpad } from './trackpad';

export { about, centreOf, type Gesture, type Point, type Rectangle } from './gesture';

export type GestureHandlers = MotionHandlers & PointerHandlers;

export interface Gestures {
  /** Eases through a gesture, for keys and buttons. */
  glide(gesture: Gesture): void;
  /** Ends any glide, as before a jump to another view. */
  stop(): void;
  detach(): void;
}

/** Turns the mouse, trackpad and touches on an element into screen-space gestures. */
export function attachGestures(element: HTMLElement, handlers: GestureHandlers): Gestures {
  const motion = new Motion(handlers);
  const pointers = new Pointers(element, motion, handlers);
  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };

  element.style.touchAction = 'none';
  element.addEventListener('pointerdown', (event) => pointers.onDown(event), options);
  element.addEventListener('pointermove', (event) => pointers.onMove(event), options);
  element.addEventListener('pointerup', (event) => pointers.onUp(event), options);
  element.addEventListener('pointercancel', (event) => pointers.onUp(event), options);
  element.addEventListener('lostpointercapture', (event) => pointers.onUp(event), options);
  element.addEventListener('pointerleave', () => handlers.hover?.(null), options);
  element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  // WebKitGTK ignores touch-action, and magnifies the page with any touches that nothing claims.
  element.addEventListener('touchmove', (event) => event.cancelable && event.preventDefault(), options);
  listenToTrackpad(element, motion, listening.signal);

  return {
    glide: (gesture) => motion.glide(gesture),
    stop: () => motion.stop(),
    detach() {
      listening.abort();
      pointers.dispose();
      motion.stop();
    },
  };
}
