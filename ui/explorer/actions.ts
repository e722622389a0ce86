// What the explorer's buttons, keys and gestures share.

import { computed, effect, signal } from '@preact/signals';
import type { Point as Constant, TypedCoordinates } from '../backend';
import * as view from '../fractal';
import { about, centreOf, type Gesture, type Gestures, type Point } from '../input';
import { copyImage, showNotes } from '../kit';
import { tool } from './tool';

/** The canvas and its gestures, once it is mounted. */
export const surface = signal<{ canvas: HTMLCanvasElement; gestures: Gestures } | null>(null);

/** The point under the mouse or a long press. With neither, the keys aim at the middle of the view. */
export const pointed = signal<(Point & { by: 'mouse' | 'hold' | 'keys' }) | null>(null);
/** The constant whose Julia set stays in the preview until the view moves, and where it lies. */
export const pinned = signal<(Point & { constant: Promise<Constant> }) | null>(null);

export function pin(point: Point | null) {
  pinned.value = point && { x: point.x, y: point.y, constant: view.juliaConstant(point.x, point.y) };
}

/** Returns whether that is news. */
export function aimWithKeys(): boolean {
  if (pointed.value || !surface.value) return false;
  pointed.value = { ...centreOf(surface.value.canvas), by: 'keys' };
  return true;
}

/** Whether drawing has ended with no picture of this place, so that the canvas holds one of another. */
export const isBlank = signal(false);
effect(() => {
  if (view.pictured.value) isBlank.value = false;
  else if (['stopped', 'failed'].includes(view.status.value.phase)) isBlank.value = true;
});

export const shownSet = computed(() => view.location.value?.set ?? 'mandelbrot');

/** Whether each point of the picture has a Julia set. Newton's method, for one, has no constant. */
export const canPreview = computed(() => shownSet.value === 'mandelbrot' && view.formula.value?.hasJuliaSets !== false);

/** The point whose Julia set the preview shows. */
export const previewed = computed(() => {
  if (!canPreview.value || tool.value) return null;
  return pinned.value ?? (pointed.value?.by === 'hold' || view.settings.value.juliaPreview ? pointed.value : null);
});

/** Whether a run of input is moving the view. */
export const moving = signal(false);

/** Eases the view through a change about its centre. */
export function glide(change: Partial<Gesture>) {
  if (surface.value) surface.value.gestures.glide(about(centreOf(surface.value.canvas), change));
}

/** Wraps a jump to another view, which a glide must not carry on into. */
export function jump<Arguments extends unknown[]>(action: (...given: Arguments) => Promise<unknown>) {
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
export const turnUpright = jump(() => view.turnUpright());
export const setCoordinates = jump(async (typed: TypedCoordinates) => {
  await view.setCoordinates(typed);
  showNotes(view.state.peek()?.notes ?? []);
});
export const chooseFormula = jump(view.chooseFormula);
export const editSteps = jump(view.editSteps);
export const flyTo = jump(view.flyTo);
export const leaveJulia = jump(() => view.leaveJulia());
export const enterJuliaOf = jump(view.enterJuliaOf);
const enterJuliaAt = jump((point?: Point | null) => view.enterJulia(point?.x, point?.y));

/** Enters the pinned Julia set, or else that of a point, or else the last one. */
export const enterJulia = (point?: Point | null) => pinned.value?.constant.then(enterJuliaOf) ?? enterJuliaAt(point);

export const toggleJulia = () => (shownSet.value === 'julia' ? leaveJulia() : enterJulia(pointed.value));

async function pictureAsPng(): Promise<Blob> {
  if (isBlank.value) throw new Error('this view has no picture yet');
  const { width, height, rgba } = await view.snapshot();
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error('the picture could not be copied')))),
  );
}

export const copyPicture = () => copyImage(pictureAsPng());
