import type { SampleGrid, ShaderTier, Size } from '../../backend';
import { type Area, Plane } from '../../gl';

/** Escape times, and the channels that go with them. */
export interface Target {
  field: Plane;
  planes: Plane[];
}

export function createTarget(gl: WebGLRenderingContext, { width, height }: Size, planes: number): Target {
  const plane = () => new Plane(gl, width, height);
  return { field: plane(), planes: Array.from({ length: planes }, plane) };
}

/** In the order of a tile's. */
export const planesOf = ({ field, planes }: Target) => [field, ...planes];

/** Puts a tile's samples into an area of a target. */
export type Write = (target: Target, area: Area) => void;

/** Where the escape times of one planned view come from. */
export interface Source {
  /** The shader's arithmetic, or `null` for native tiles. */
  readonly tier: ShaderTier | null;
  /** How many tiles may be asked for at once. */
  readonly lanes: number;
  /** The expected cost of a sample. */
  readonly sampleMilliseconds: number;
  /** How many samples the next tile of a picture of this many pixels may have, within its time budget. */
  tileSamples(pixels: number): number;
  sample(grid: SampleGrid): Promise<Write>;
}

/** A running estimate of what a sample costs, in which each tile counts by its size. */
export class Cost {
  constructor(
    private milliseconds: number,
    private samples: number,
  ) {}

  get sampleMilliseconds(): number {
    return this.milliseconds / this.samples;
  }

  /** What fits in a budget. Tiles grow step by step, since the next stretch may be far slower than the last. */
  samplesWithin(budget: number, growth: number): number {
    return Math.min(budget / this.sampleMilliseconds, growth * this.samples);
  }

  add(milliseconds: number, samples: number): void {
    this.milliseconds = this.milliseconds / 2 + milliseconds;
    this.samples = this.samples / 2 + samples;
  }
}
