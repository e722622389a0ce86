// What the explorer's buttons, keys and gestures share.

import { computed, signal } from '@preact/signals';
import * as view from '../fractal';
import { about, centreOf, type Gesture, type Gestures, type Point } from '../input';
import { copyImage } from '../kit';

/** The canvas and its gestures, once it is mounted. */
export const surface = signal<{ canvas: HTMLCanvasElement; gestures: Gestures } | null>(null);

/** The point under the mouse, or under a long press. */
export const pointed = signal<(Point & { held: boolean }) | null>(null);
/** The point whose Julia set stays in the preview until the view moves. */
export const pinned = signal<Point | null>(null);

export const shownSet = computed(() => view.location.value?.set ?? 'mandelbrot');

/** Eases the view through a change about its centre. */
export function glide(change: Partial<Gesture>) {
  if (surface.value) surface.value.gestures.glide(about(centreOf(surface.value.canvas), change));
}

/** Wraps a jump to another view, which a glide must not carry on into. */
function jump<Arguments extends unknown[]>(action: (...given: Arguments) => Promise<unknown>) {
  return (...given: Arguments) => {
    surface.value?.gestures.stop();
    pinned.value = null;
    return action(...given);
  };
}

export const goBack = jump(() => view.back());
export const goForward = jump(() => view.forward());
export const goHome = jump(() => view.reset());
export const setRotation = jump((degrees: number) => view.setRotation(degrees));
export const setCoordinates = jump(view.setCoordinates);
export const leaveJulia = jump(() => view.leaveJulia());
/** Enters the Julia set of a point, or without one, that of the last constant. */
export const enterJulia = jump((point?: Point | null) =>
  point ? view.enterJulia(point.x, point.y) : view.enterJulia(),
);

export const toggleJulia = () =>
  shownSet.value === 'julia' ? leaveJulia() : enterJulia(pinned.value ?? pointed.value);

async function pictureAsPng(): Promise<Blob> {
  const { width, height, rgba } = await view.snapshot();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error('the picture could not be copied')))),
  );
}

export const copyPicture = () => copyImage(pictureAsPng());
