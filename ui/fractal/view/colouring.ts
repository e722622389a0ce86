// Keeps the colour shader's inputs in step with the look: edits, an easing fit, and colour cycling.

import { effect, signal } from '@preact/signals';
import { createTexture } from 'twgl.js';
import { bytes, type ColourProgram, commands, type Look, SHADER_CONSTANTS } from '../../backend';
import { coalesced } from '../../kit/coalesced';
import { reducedMotion } from '../../kit/media';
import { change, location } from './state';

const { TABLE_SIDE } = SHADER_CONSTANTS;
const EASING_MILLISECONDS = 260;
const USUAL_CYCLE_SPEED = 0.1;

/** Turns a second; zero while the colours stand still. */
export const cycleSpeed = signal(0);

/** The look that is on screen, as JSON. */
let shownLook = '';
let shownPalettes = '';
/** About the lowest escape time: of the view, and that the colours on screen were made for. */
let [near, shownNear] = [0, 0];
let values: ColourProgram | null = null;
let texels = new Uint8Array();
let cycled = 0;
const listeners = new Set<() => void>();

const currentLook = () => JSON.stringify(location.peek()?.look) ?? '';
const nextFrame = () => new Promise(requestAnimationFrame);

/** Whether Rust has answered with the colours of the present look. */
export const isColoured = () => shownLook === currentLook() && shownNear === near;

/** Calls `listener` whenever the colours change, until the returned function is called. */
export function onRecolour(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function show(next: ColourProgram | null) {
  values = next;
  for (const listener of listeners) listener();
}

const catchUp = coalesced(async () => {
  const [look, wanted, wantedNear] = [location.peek()?.look, currentLook(), near];
  if (!look || (wanted === shownLook && near === shownNear)) return;
  const palettes = JSON.stringify([look.palette, look.layers?.map(({ palette, repeats }) => [palette, repeats])]);
  const [program, tables] = await Promise.all([
    commands.colourProgram(look, wantedNear),
    palettes === shownPalettes ? texels : bytes(commands.palettesTexture(look)),
  ]);
  // Most looks are the same about any escape time.
  const isShown = wanted === shownLook && JSON.stringify(program) === JSON.stringify(values);
  [shownLook, shownNear, shownPalettes, texels] = [wanted, wantedNear, palettes, tables];
  if (!isShown) show(program);
});

effect(() => void (location.value && catchUp()));

/** Keeps the colours smooth about this escape time, however high it is. */
export function colourNear(escapeTime: number): void {
  near = escapeTime;
  void catchUp();
}

let isEditBegun = false;
// Whatever one press does to the look, a whole drag of a slider too, is undone in one step.
for (const type of ['pointerdown', 'click', 'keydown']) {
  addEventListener(type, (event) => (isEditBegun &&= event instanceof KeyboardEvent && event.repeat), true);
}

/** Changes part of the look, as it is once earlier changes have been made. */
export async function editLook(part: Partial<Look> | ((look: Look) => Partial<Look>)) {
  const before = location.peek()?.look;
  if (!before) return;
  const kind = isEditBegun ? 'continueLook' : 'look';
  isEditBegun = true;
  await change(() => {
    const look = location.peek()?.look ?? before;
    return { kind, value: { ...look, ...(typeof part === 'function' ? part(look) : part) } };
  });
  if (lacksKnots(location.peek()?.look ?? before)) void refit();
}

export const lacksKnots = ({ layers }: Look) => !!layers?.some(({ curve, knots }) => curve === 'equalised' && !knots);

/** Fits the colours to the view last seen, if the fit is automatic. Missing knots are made in any case. */
export const refit = coalesced(async () => {
  const [look, asked] = [location.peek()?.look, currentLook()];
  const answer = look && (look.autoFit || lacksKnots(look)) && (await commands.followFit(look, near));
  if (!answer) return;
  let eased = '';
  await editLook(() => {
    // The look may have been edited, or replaced by a bookmark's, since the question.
    if (asked !== currentLook()) return {};
    if (asked === shownLook && !reducedMotion.peek()) eased = JSON.stringify(answer.look);
    shownLook = eased || shownLook;
    return answer.look;
  });
  if (eased) await ease(answer.steps, eased);
});

export const undoLook = () => change({ kind: 'undoLook' }).then(refit);
export const redoLook = () => change({ kind: 'redoLook' }).then(refit);

async function ease(steps: ColourProgram[], target: string) {
  const started = performance.now();
  for (; shownLook === target; await nextFrame()) {
    const step = Math.floor(((performance.now() - started) / EASING_MILLISECONDS) * steps.length);
    show(steps[Math.min(step, steps.length - 1)] ?? values);
    if (step >= steps.length - 1) return;
  }
}

function turned(program: ColourProgram, turns: number): ColourProgram {
  const offsets = program.cycling.map(([, offset]) => offset);
  const numbers = program.numbers.map((number, at) => (offsets.includes(at) ? number + turns : number));
  return { ...program, paletteOffset: program.paletteOffset + turns, numbers };
}

const cycle = coalesced(async () => {
  for (let last = await nextFrame(), now = last; cycleSpeed.peek() !== 0; last = now, now = await nextFrame()) {
    cycled = (cycled + ((now - last) / 1000) * cycleSpeed.peek()) % 1;
    show(values);
  }
});

export function startCycling() {
  cycleSpeed.value = USUAL_CYCLE_SPEED;
  return cycle();
}

/** Stops cycling, and keeps the colours where they are. */
export function stopCycling() {
  cycleSpeed.value = 0;
  return keepCycledColours();
}

/** Moves how far the colours have cycled into the look, so that Rust has those of the screen. They cycle on. */
export async function keepCycledColours() {
  const turns = cycled;
  cycled = 0;
  if (!turns || !values) return;
  values = turned(values, turns);
  const places = values.cycling.map(([place]) => place);
  await editLook(({ hue, layers }) => ({
    hue: (hue + turns) % 1,
    layers: (layers ?? []).map((own, at) => (places.includes(at) ? { ...own, offset: (own.offset + turns) % 1 } : own)),
  }));
}

/** The texture of palettes of one WebGL context. */
export class Colouring {
  readonly #gl: WebGLRenderingContext;
  #palettes: WebGLTexture | null = null;
  #uploaded: Uint8Array | null = null;

  constructor(gl: WebGLRenderingContext) {
    this.#gl = gl;
  }

  /** For `twgl.setUniforms`, or null until Rust has first answered. */
  uniforms() {
    const gl = this.#gl;
    if (!values) return null;
    if (this.#uploaded !== texels) {
      gl.deleteTexture(this.#palettes);
      const size = { width: TABLE_SIDE + 1, height: texels.length / 4 / (TABLE_SIDE + 1) };
      this.#palettes = createTexture(gl, {
        src: texels,
        ...size,
        minMag: gl.LINEAR,
        wrap: gl.CLAMP_TO_EDGE,
        auto: false,
      });
      this.#uploaded = texels;
    }
    return { ...turned(values, cycled), palettes: this.#palettes };
  }
}
