// Chooses between the shader and native tiles, by racing them on this device.

import {
  bytes,
  commands,
  type FieldSource,
  type FramePlan,
  type PlanId,
  type ShaderPlan,
  type Size,
} from '../../backend';
import type { Gpu } from '../../gl';
import { Kernels } from './kernels';
import { NativeSource } from './native';
import { ShaderSource } from './shader';
import { createTarget, planesOf, type Source } from './source';

/** A race is run again once the iteration limit has changed, or a winning shader has slowed, by this factor. */
const RERUN_FACTOR = 4;
/**
 * A runner's grid of samples grows until it takes this long, or has this side. A shader's lap holds up the page.
 * A native one does not, and must be long enough to dwarf the delay of a command on a busy machine.
 */
const LAP_MILLISECONDS = { shader: 12, native: 200 };
const RACE_SIDE = 512;

const nameOf = ({ tier, hasSlope, formula }: ShaderPlan) => `${tier} ${hasSlope} ${formula}`;

export class Sources {
  readonly kernels: Kernels;
  private readonly races = new Map<string, { limit: number; shaderWon: boolean; shaderCost: number }>();
  private native: NativeSource | null = null;
  private shader: ShaderSource | null = null;

  constructor(private readonly gpu: Gpu) {
    this.kernels = new Kernels(gpu);
  }

  /** The source for a planned view. Native tiles stand in until a race has been run. */
  async open(id: PlanId, plan: FramePlan, setting: FieldSource, continues: boolean): Promise<Source> {
    this.native = new NativeSource(id, plan, continues ? this.native : null);
    const { shader } = plan;
    const wanted = shader && (setting === 'auto' ? this.races.get(nameOf(shader))?.shaderWon : setting === 'shader');
    return (wanted && (await this.openShader(id, shader, continues))) || this.native;
  }

  isRaceDue({ shader }: FramePlan): boolean {
    if (!shader) return false;
    const race = this.races.get(nameOf(shader));
    if (!race) return true;
    const slowing = race.shaderWon && this.shader ? this.shader.sampleMilliseconds / race.shaderCost : 1;
    return Math.max(race.limit / shader.limit, shader.limit / race.limit, slowing) >= RERUN_FACTOR;
  }

  /** Times both sources on a planned view. The winner draws the views after it. */
  async race(
    id: PlanId,
    { shader: plan }: FramePlan,
    size: Size,
    current: Source,
    abandoned: () => boolean,
  ): Promise<void> {
    if (!plan || !this.native) return;
    const shader = current.tier ? current : await this.openShader(id, plan, false);
    const shaderWon =
      !!shader &&
      (await this.time(shader, plan, size, abandoned)) < (await this.time(this.native, plan, size, abandoned));
    const shaderCost = shader?.sampleMilliseconds ?? 0;
    if (!abandoned()) this.races.set(nameOf(plan), { limit: plan.limit, shaderWon, shaderCost });
  }

  private async openShader(id: PlanId, plan: ShaderPlan, continues: boolean): Promise<Source | null> {
    if (!(await this.kernels.works(plan)) || !this.kernels.compiles(plan)) return null;
    const orbit = plan.tier === 'perturbation' ? await bytes(commands.referenceOrbit(id)) : new Uint8Array();
    this.shader?.dispose();
    const texture = this.kernels.orbitTexture(new Float32Array(orbit.buffer));
    this.shader = new ShaderSource(this.kernels, plan, texture, continues ? this.shader : null);
    return this.shader;
  }

  /** Milliseconds a sample, from asking for a tile to having it in a texture. */
  private async time(
    source: Source,
    plan: ShaderPlan,
    { width, height }: Size,
    abandoned: () => boolean,
  ): Promise<number> {
    const target = createTarget(this.gpu.gl, { width: RACE_SIDE, height: RACE_SIDE }, Number(plan.hasSlope));
    const enough = LAP_MILLISECONDS[source.tier ? 'shader' : 'native'];
    const lap = async (side: number) => {
      const step = Math.max(width, height) / side;
      const [columns, rows] = [Math.ceil(width / step - 0.5) || 1, Math.ceil(height / step - 0.5) || 1];
      const started = performance.now();
      const write = await source.sample({ first: [step / 2, step / 2], step, columns, rows });
      write(target, { x: 0, y: 0, width: columns, height: rows });
      return performance.now() - started;
    };
    try {
      for (let side = 16; ; side *= 2) {
        let milliseconds = await lap(side);
        if (milliseconds < enough && side < RACE_SIDE && !abandoned()) continue;
        // One slow lap may be the fault of something else on the machine.
        if (!abandoned()) milliseconds = Math.min(milliseconds, await lap(side));
        if (milliseconds >= enough || side === RACE_SIDE || abandoned()) return milliseconds / side ** 2;
      }
    } finally {
      for (const plane of planesOf(target)) plane.dispose();
    }
  }
}
