// What the rest of the UI can do to the view. Each rejects with a `CommandError` if Rust refuses.

import { commands, type Formula, type Location, type Point, type StepEdit, type TypedCoordinates } from '../backend';
import { painter } from './context';
import { paused } from './draw/painter';
import { fromDevice, toDevice } from './view/canvas';
import { answered, change, updateSettings } from './view/state';

export const back = () => change({ kind: 'back' });
export const forward = () => change({ kind: 'forward' });
export const reset = () => change({ kind: 'reset' });
export const goDeeper = () => updateSettings({ deepZoom: true });
export const flyTo = (location: Location) => change({ kind: 'open', value: location });
export const dismissOffer = () => change({ kind: 'dismissOffer' });
export const setCoordinates = (typed: TypedCoordinates) =>
  change(async () => ({
    kind: 'coordinates',
    value: await commands.readCoordinates(typed, await commands.destination()),
  }));
/** `null` is automatic. */
export const setIterations = (limit: number | null) => change({ kind: 'iterations', value: limit });
export const setRotation = (degrees: number) => change({ kind: 'rotation', value: degrees });
export const setMirror = (mirror: boolean) => change({ kind: 'mirror', value: mirror });
export const turnUpright = () => change({ kind: 'upright' });
export const removeSkew = () => change({ kind: 'skew', value: { angle: 0, stretch: 1 } });
export const chooseFormula = (formula: Formula) => change({ kind: 'formula', value: formula });
export const editSteps = (edit: StepEdit) => change({ kind: 'steps', value: edit });
export const enterJuliaOf = (constant: Point) => change({ kind: 'enterJuliaOf', value: constant });
export const leaveJulia = () => change({ kind: 'leaveJulia' });

/** Without a position, it returns to the last Julia view. */
export function enterJulia(x?: number, y?: number): Promise<void> {
  return change({ kind: 'enterJulia', value: x === undefined || y === undefined ? null : toDevice(x, y) });
}

/** The number under a position in CSS pixels. */
export async function locate(x: number, y: number): Promise<Point> {
  await answered();
  return commands.locate(toDevice(x, y));
}

/** The constant that entering the Julia set at a position in CSS pixels would take. */
export async function juliaConstant(x: number, y: number): Promise<Point> {
  await answered();
  return commands.juliaConstant(toDevice(x, y));
}

/** Where a number lies, in CSS pixels. */
export const positionOf = (point: Point) => commands.positionOf(point).then(fromDevice);

/** Stops drawing this view. What there is of its reference orbit is kept. */
export const cancel = () => painter?.stop();
export const resume = () => painter?.redraw();

let isHidden: boolean | undefined;

/** For when something else covers the canvas. */
export async function setPaused(isPaused: boolean): Promise<void> {
  if (isPaused === isHidden) return;
  isHidden = isPaused;
  if (isPaused) paused.value = true;
  // Rust must know before anything is drawn, in case that is fatal.
  await change({ kind: 'hidden', value: isPaused });
  paused.value = isHidden;
}
