import { onNativePinch, type Pinch } from '../backend/platform';
import { about, pointIn } from './gesture';
import type { Motion } from './motion';

/** Wheel pixels that double the size; a notch is about 100. */
const WHEEL_PER_DOUBLING = 200;
const PINCH_PER_DOUBLING = 70;
const PIXELS_PER_DELTA_MODE = [1, 33, 400];
/** Smaller steps come from a trackpad, which is smooth already. */
const SMALLEST_NOTCH = 40;
/** A trackpad pinch starts to rotate only past this twist, in radians. */
const DELIBERATE_TWIST = 0.2;

/** Safari's trackpad pinch. The scale and the degrees count from its start. */
interface GestureEvent extends MouseEvent {
  scale: number;
  rotation: number;
}

/** Zooms by the wheel, and by a trackpad pinch in each of the three ways that webviews report one. */
export function listenToTrackpad(element: HTMLElement, motion: Motion, signal: AbortSignal) {
  const options = { signal, passive: false };

  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (PIXELS_PER_DELTA_MODE[event.deltaMode] ?? 1);
      if (pixels === 0) return;
      const isNotch = Math.abs(pixels) >= SMALLEST_NOTCH;
      // Chromium reports a pinch as the wheel with Ctrl held.
      const doublings = -pixels / (event.ctrlKey && !isNotch ? PINCH_PER_DOUBLING : WHEEL_PER_DOUBLING);
      const gesture = about(pointIn(element, event), { scale: 2 ** doublings });
      if (isNotch) motion.glide(gesture);
      else motion.move(gesture);
    },
    options,
  );

  let last = { scale: 1, twist: 0, turning: false };
  function pinch({ begins, x, y, scale, twist }: Pinch) {
    if (begins) last = { scale: 1, twist: 0, turning: false };
    if (!(scale > 0) || !element.contains(document.elementFromPoint(x, y))) return;
    const change = { scale: scale / last.scale, rotation: last.turning ? twist - last.twist : 0 };
    last = { scale, twist, turning: last.turning || Math.abs(twist) > DELIBERATE_TWIST };
    motion.move(about(pointIn(element, { clientX: x, clientY: y }), change));
  }
  onNativePinch(pinch, signal);

  for (const type of ['gesturestart', 'gesturechange']) {
    element.addEventListener(
      type,
      (event) => {
        event.preventDefault();
        // On iOS the same fingers also arrive as pointers.
        if (navigator.maxTouchPoints > 0) return;
        const { clientX: x, clientY: y, scale, rotation } = event as GestureEvent;
        pinch({ begins: type === 'gesturestart', x, y, scale, twist: (rotation * Math.PI) / 180 });
      },
      options,
    );
  }
}
