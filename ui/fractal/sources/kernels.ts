// The iteration shader in its tiers, each tested by drawing before it is trusted.

import complexSource from '../../../shaders/complex.glsl';
import doubleSingleSource from '../../../shaders/double_single.glsl';
import fieldSource from '../../../shaders/fractal/field.glsl';
import iterateSource from '../../../shaders/fractal/iterate.frag';
import operandsSource from '../../../shaders/fractal/operands.glsl';
import planesSource from '../../../shaders/fractal/planes.glsl';
import typedSource from '../../../shaders/fractal/typed.frag';
import { commands, type SampleGrid, SHADER_CONSTANTS, type ShaderPlan, type ShaderTier } from '../../backend';
import { type Area, createTexture, type Gpu, type Plane, type Sources } from '../../gl';
import { createTarget, planesOf, type Target } from './source';
import { pass } from './triangle';

export const TIERS: ShaderTier[] = ['float32', 'doubleSingle', 'perturbation', 'typed'];
const DEFINES = { float32: 'FLOAT32', doubleSingle: 'DOUBLE_SINGLE', perturbation: 'PERTURBATION', typed: 'TYPED' };
const ARITHMETICS = ['uniform float ONE;', complexSource, doubleSingleSource, operandsSource];
const { ORBIT_SIDE } = SHADER_CONSTANTS;
/** A probe's sample is right within this many 256ths of a step; a few lie too near the set to be. */
const PROBE_TOLERANCE = 16;
/** Its distance and its normal are right within this many of their codes: a few percent, and two degrees. */
const SLOPE_TOLERANCE = 400;
const PROBE_SHARE = 0.9;
const OUTPUTS = { times: ['TIMES'], slopes: ['SLOPES 0'], both: ['TIMES', 'SLOPES 1'] };

type Output = keyof typeof OUTPUTS;

export type Kernel = Pick<ShaderPlan, 'tier' | 'hasSlope'>;
const nameOf = ({ tier, hasSlope }: Kernel) => `${tier} ${hasSlope}`;

function iteration(formula: string, tier: ShaderTier, output: Output): Sources {
  const loop = tier === 'typed' ? [formula, typedSource] : [...ARITHMETICS, formula, iterateSource];
  const [vertex, fragment] = pass([fieldSource, planesSource, ...loop].join('\n'))(DEFINES[tier], ...OUTPUTS[output]);
  return [vertex, output === 'both' ? `#extension GL_EXT_draw_buffers : require\n${fragment}` : fragment];
}

export class Kernels {
  private readonly verdicts = new Map<string, Promise<boolean>>();

  constructor(private readonly gpu: Gpu) {}

  /** Whether a tier gives right answers here. Some compilers fold double-single, and some GLs lack float textures. */
  works(kernel: Kernel): Promise<boolean> {
    const verdict = this.verdicts.get(nameOf(kernel)) ?? this.probe(kernel);
    this.verdicts.set(nameOf(kernel), verdict);
    return verdict;
  }

  /** Whether this GL takes a plan's formula. A long one may be too much for it. */
  compiles({ formula, tier, hasSlope }: ShaderPlan): boolean {
    const outputs: Output[] = !hasSlope ? ['times'] : this.gpu.drawBuffers ? ['both'] : ['slopes', 'times'];
    return outputs.every((output) => !(this.gpu.program(iteration, formula, tier, output) instanceof Error));
  }

  /** A texture of whole rows of orbit points, if there are any and this GL can hold them. */
  orbitTexture(points: Float32Array): WebGLTexture | null {
    const { gl, float } = this.gpu;
    if (points.length === 0 || !float) return null;
    const texture = createTexture(gl, ORBIT_SIDE, ORBIT_SIDE, float);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ORBIT_SIDE, points.length / 4 / ORBIT_SIDE, gl.RGBA, gl.FLOAT, points);
    return texture;
  }

  release(orbit: WebGLTexture | null): void {
    this.gpu.gl.deleteTexture(orbit);
  }

  iterate(plan: ShaderPlan, orbit: WebGLTexture | null, { first, step }: SampleGrid, target: Target, area: Area): void {
    const { gpu } = this;
    const gridOrigin = [first[0] - (area.x + 0.5) * step, first[1] - (area.y + 0.5) * step];
    const draw = (output: Output, into: Pick<Plane, 'framebuffer'>) => {
      const program = gpu.program(iteration, plan.formula, plan.tier, output);
      gpu.draw(program, into, area, plan, { orbit, gridOrigin, gridStep: step, ONE: 1 });
    };
    const [field, slopes] = [target.field, target.planes[0]];
    if (slopes && gpu.drawBuffers) {
      const framebuffer = gpu.createFramebuffer([field.texture, slopes.texture]);
      draw('both', { framebuffer });
      gpu.gl.deleteFramebuffer(framebuffer);
      return;
    }
    // Without draw buffers, each plane costs an orbit of its own.
    if (slopes) draw('slopes', slopes);
    draw('times', field);
  }

  private async probe({ tier, hasSlope }: Kernel): Promise<boolean> {
    const { side, shader, orbit, expected } = await commands.tierProbe(tier, hasSlope);
    const [area, count] = [{ x: 0, y: 0, width: side, height: side }, side * side];
    const target = createTarget(this.gpu.gl, area, Number(hasSlope));
    const texture = this.orbitTexture(new Float32Array(orbit));
    this.iterate(shader, texture, { first: [0.5, 0.5], step: 1, columns: side, rows: side }, target, area);
    const texels = planesOf(target).flatMap((plane) => [...plane.read(area)]);
    const [got, wanted] = [new DataView(new Uint8Array(texels).buffer), new DataView(new Uint8Array(expected).buffer)];
    for (const plane of planesOf(target)) plane.dispose();
    this.release(texture);
    // The code of a normal goes round.
    const isClose = (at: number) =>
      Math.abs(((got.getUint16(at) - wanted.getUint16(at)) << 16) >> 16) <= SLOPE_TOLERANCE;
    let right = 0;
    for (let at = 0; at < 4 * count; at += 4) {
      const isSlopeRight = !hasSlope || (isClose(4 * count + at) && isClose(4 * count + at + 2));
      if (isSlopeRight && Math.abs(got.getUint32(at) - wanted.getUint32(at)) <= PROBE_TOLERANCE) right++;
    }
    return right >= PROBE_SHARE * count;
  }
}
