// Tiles from the native renderer, which draws any view.

import { bytes, commands, type FramePlan, type PlanId, type SampleGrid } from '../../backend';
import { Cost, planesOf, type Source, type Write } from './source';

/** Few samples leave SIMD lanes idle, and then cost more each. So a slow picture has longer tiles, but enough to watch. */
const TILE_MILLISECONDS = { usual: 50, slow: 800 };
const SLOW_PICTURE_TILES = 32;
const MOST_SAMPLES = 1 << 18;
/** Sending, uploading and colouring a sample. */
const CARRIAGE_MILLISECONDS = 5e-5;
/** How many samples a plan's guess counts for. */
const GUESS_WEIGHT = 4096;

export class NativeSource implements Source {
  readonly tier = null;
  /** One tile is computed while the other is uploaded. */
  readonly lanes = 2;
  private readonly cost: Cost;

  /** A view that follows on from another costs about as much as that did. */
  constructor(
    private readonly id: PlanId,
    plan: FramePlan,
    previous: NativeSource | null,
  ) {
    this.cost = previous?.cost ?? new Cost(plan.sampleMilliseconds * GUESS_WEIGHT, GUESS_WEIGHT);
  }

  get sampleMilliseconds(): number {
    return this.cost.sampleMilliseconds + CARRIAGE_MILLISECONDS;
  }

  tileSamples(pixels: number): number {
    const share = (pixels * this.cost.sampleMilliseconds) / SLOW_PICTURE_TILES;
    const budget = Math.min(Math.max(share, TILE_MILLISECONDS.usual), TILE_MILLISECONDS.slow);
    return Math.min(this.cost.samplesWithin(budget, 16), MOST_SAMPLES);
  }

  async sample(grid: SampleGrid): Promise<Write> {
    const tile = await bytes(commands.nativeTile(this.id, grid));
    const samples = grid.columns * grid.rows;
    this.cost.add(new DataView(tile.buffer).getFloat32(tile.length - 4, true), samples);
    return (target, area) => {
      for (const [index, plane] of planesOf(target).entries())
        plane.upload(area, tile.subarray(4 * samples * index, 4 * samples * (index + 1)));
    };
  }
}
