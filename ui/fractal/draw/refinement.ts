// Draws one planned view: coarse, then sharp, then smooth, each from the cursor outwards.

import type { FramePlan, ViewState } from '../../backend';
import type { Source } from '../sources/source';
import { focus } from '../view/gestures';
import { carry, invert, type Position, wholeShift } from '../view/motion';
import { isStrained, moving } from '../view/pace';
import { report } from '../view/state';
import { CELL, type Tile } from './cells';
import { JITTER, Layer, type Placement, type View } from './layer';
import type { Screen } from './screen';

/** What a coarse picture may cost, in milliseconds. */
const COARSE_BUDGET = { usual: 30, strained: 12 };
/** At rest, a sharp picture that takes less than this is not worth announcing with a coarse one. */
const PROMPT_MILLISECONDS = 70;
/** An empty window gets a picture at least this coarse, and this long to show it. */
const FIRST_STEP = 4;
const FIRST_MILLISECONDS = 30;
/** Showing a frame can cost as much as a tile, so a picture in progress is shown only this often. */
const SHOW_MILLISECONDS = { usual: 50, strained: 300 };

export class Refinement {
  private readonly view: View;
  private sharp: Layer | null = null;
  private shownAt = performance.now();

  constructor(
    private readonly screen: Screen,
    private readonly source: Source,
    plan: FramePlan,
    { size, channels }: ViewState,
    placement: Placement,
  ) {
    const { iterations, base, unpacking } = plan;
    const recipe = { iterations, base, channels, unpacking, arithmetic: source.tier ?? 'native' };
    // After a pan the cells line up with the finest layer that is still exact, so only the rest needs drawing.
    const finestFirst = [...screen.layers].sort((one, other) => one.step - other.step);
    const corner = finestFirst.map((layer) => layer.reusableAt(recipe)).find(Boolean) ?? [0, 0];
    const shift = wholeShift(placement.motion) ?? [0, 0];
    const along = (axis: 0 | 1) => corner[axis] - shift[axis] - CELL * Math.ceil((corner[axis] - shift[axis]) / CELL);
    this.view = { size, placement, recipe, origin: [along(0), along(1)] };
  }

  /** Covers the view within a time budget. If that is enough for the sharp picture, there is no coarse one. */
  async coarse(abandoned: () => boolean): Promise<void> {
    const covered = this.coveredBySharp();
    const { width, height } = this.view.size;
    let missing = 0;
    for (let y = 0; y < height / CELL; y++) for (let x = 0; x < width / CELL; x++) missing += covered(x, y) ? 0 : 1;
    const isPrompt = !moving.peek() && missing * CELL ** 2 * this.source.sampleMilliseconds <= PROMPT_MILLISECONDS;
    const isFirst = this.screen.layers.length === 0;
    const step = Math.max(isPrompt ? 1 : this.stepFor(missing * CELL ** 2), isFirst ? FIRST_STEP : 1);
    if (step === 1 && !(moving.peek() && isStrained())) return this.sharpen(abandoned);
    const layer = this.screen.add(this.newLayer(Math.max(step, 2)));
    if (await this.fill(layer, 1, abandoned, covered)) this.screen.supersede(layer);
    // Sharpening would take the cores that the window needs to show its first frame.
    if (isFirst) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, FIRST_MILLISECONDS)));
  }

  /** The finest step at which this many pixels fit the budget for a coarse picture. */
  stepFor(pixels: number): number {
    const budget = COARSE_BUDGET[moving.peek() && isStrained() ? 'strained' : 'usual'];
    return [1, 2, 4, 8].find((step) => (pixels / step ** 2) * this.source.sampleMilliseconds <= budget) ?? CELL;
  }

  async sharpen(abandoned: () => boolean): Promise<void> {
    this.sharp ??= this.screen.add(this.newLayer(1));
    if (await this.fill(this.sharp, 1, abandoned)) this.screen.supersede(this.sharp);
  }

  get isSmooth(): boolean {
    return this.sharp?.cells.progress(1, JITTER.length) === 1;
  }

  async smooth(abandoned: () => boolean): Promise<void> {
    if (this.sharp) await this.fill(this.sharp, JITTER.length, abandoned);
  }

  private newLayer(step: number): Layer {
    return new Layer(this.screen.gpu.gl, this.view, step);
  }

  private coveredBySharp(): (x: number, y: number) => boolean {
    for (const layer of this.screen.layers) {
      const shift = layer.step === 1 && layer.cellsIn(this.view);
      if (shift) return (x, y) => layer.cells.passesAt(x - shift[0], y - shift[1]) > 0;
    }
    return () => false;
  }

  private focusCell(): Position {
    const { size, placement, origin } = this.view;
    const [x, y] = focus ? carry(invert(placement.motion), focus) : [size.width / 2, size.height / 2];
    return [(x - origin[0]) / CELL - 0.5, (y - origin[1]) / CELL - 0.5];
  }

  /** Brings a layer up to a number of samples a pixel. Returns whether it got there. */
  private async fill(
    layer: Layer,
    passes: number,
    abandoned: () => boolean,
    covered?: (x: number, y: number) => boolean,
  ): Promise<boolean> {
    const { screen, source } = this;
    const { size } = this.view;
    const extra = passes > 1 ? this.newLayer(1) : null;
    let [drawn, whole] = [false, true];
    const draw = async (tile: Tile) => {
      const write = await source.sample(layer.grid(tile)).catch((error) => {
        layer.cells.finish(tile, false);
        throw error;
      });
      if (!layer.cells.finish(tile, true)) return;
      const area = layer.texels(tile);
      write(extra ?? layer, area);
      if (extra) screen.average(layer, extra, area, 1 / (tile.pass + 1));
      else screen.paint(layer, area);
      drawn = true;
    };
    const lane = async () => {
      while (!abandoned()) {
        const most = source.tileSamples(size.width * size.height) / (CELL / layer.step) ** 2;
        const tile = layer.cells.take(passes, most, this.focusCell(), covered);
        if (!tile) return;
        await draw(tile);
        if (performance.now() - this.shownAt < SHOW_MILLISECONDS[isStrained() ? 'strained' : 'usual']) continue;
        this.show(layer);
        if (layer.step === 1) report({ progress: layer.cells.progress(extra ? 1 : 0, passes) });
      }
      whole = false;
    };
    const lanes = await Promise.allSettled(Array.from({ length: source.lanes }, lane));
    extra?.dispose();
    if (drawn || !layer.isShown) this.show(layer);
    for (const outcome of lanes) if (outcome.status === 'rejected') throw outcome.reason;
    return whole;
  }

  private show(layer: Layer): void {
    layer.isShown = true;
    this.shownAt = performance.now();
    this.screen.show();
  }
}
