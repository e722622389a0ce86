// One life of a WebGL1 context: what it can do, its programs, and drawing with them.

import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import { type Area, Plane, readPixels, type Target } from './plane';

export const PRECISION = 'precision highp float;\nprecision highp int;\nprecision highp sampler2D;';

export type Sources = [vertex: string, fragment: string];
/** Puts together one variant of a program. */
type Assemble<Variant extends unknown[]> = (...variant: Variant) => Sources;

export class Gpu {
  /** The longest side of a target. */
  readonly sizeLimit: number;
  readonly drawBuffers: WEBGL_draw_buffers | null;
  /** Texel types, where the device has such textures. Only rendering tells whether it can draw to them. */
  readonly float: number | undefined;
  readonly half: number | undefined;
  private readonly programs = new Map<unknown, Map<string, ProgramInfo | Error>>();
  private attribLocations: Record<string, number> = {};

  constructor(readonly gl: WebGLRenderingContext) {
    // A lost context answers null.
    const viewport = gl.getParameter(gl.MAX_VIEWPORT_DIMS) ?? [];
    this.sizeLimit = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), ...viewport, 8192);
    this.drawBuffers = gl.getExtension('WEBGL_draw_buffers');
    this.float = gl.getExtension('OES_texture_float') ? gl.FLOAT : undefined;
    this.half = gl.getExtension('OES_texture_half_float')?.HALF_FLOAT_OES;
    for (const name of [
      'WEBGL_color_buffer_float',
      'EXT_color_buffer_half_float',
      'EXT_float_blend',
      'OES_texture_float_linear',
      'OES_texture_half_float_linear',
    ]) {
      gl.getExtension(name);
    }
    // Dithering would damage packed values.
    gl.disable(gl.DITHER);
  }

  /** Gives every program its one attribute, a pair to a vertex. The first three vertices must cover the target. */
  setVertices(attribute: string, pairs: Float32Array | Uint16Array): void {
    const { gl } = this;
    this.attribLocations = { [attribute]: 0 };
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, pairs, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, pairs instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_SHORT, false, 0, 0);
  }

  /** Compiled on first use; an error if this GL refuses it. */
  program<Variant extends unknown[]>(assemble: Assemble<Variant>, ...variant: Variant): ProgramInfo | Error {
    const variants = this.programs.get(assemble) ?? new Map<string, ProgramInfo | Error>();
    const key = JSON.stringify(variant);
    const program = variants.get(key) ?? this.compile(assemble(...variant));
    this.programs.set(assemble, variants.set(key, program));
    return program;
  }

  /** Makes a program current, or throws. */
  use<Variant extends unknown[]>(assemble: Assemble<Variant>, ...variant: Variant): ProgramInfo {
    const program = this.program(assemble, ...variant);
    if (program instanceof Error) throw program;
    this.gl.useProgram(program.program);
    return program;
  }

  /** A framebuffer that writes to several textures at once. */
  createFramebuffer(textures: WebGLTexture[]): WebGLFramebuffer {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const attachments = textures.map((texture, index) => {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + index, gl.TEXTURE_2D, texture, 0);
      return gl.COLOR_ATTACHMENT0 + index;
    });
    if (attachments.length > 1) this.drawBuffers?.drawBuffersWEBGL(attachments);
    return framebuffer;
  }

  /** A plane that is read between its texels. */
  createTarget(width: number, height: number, type?: number): Plane {
    const plane = new Plane(this.gl, width, height, type);
    plane.filtered(true);
    return plane;
  }

  /** Directs drawing at a target: replacing it, or with `mix` as `new * mix[0] + old * mix[1]`. */
  aim({ framebuffer, width, height }: Target, mix?: [source: number, destination: number]): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
    if (mix) {
      gl.enable(gl.BLEND);
      gl.blendFunc(...mix);
    } else {
      gl.disable(gl.BLEND);
    }
  }

  /** Runs the current program over the whole target. */
  cover(program: ProgramInfo, ...uniforms: object[]): void {
    for (const values of uniforms) setUniforms(program, values);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  /** Runs a program over an area of a plane, or of the canvas. One that was refused draws nothing. */
  draw(
    program: ProgramInfo | Error,
    target: Pick<Target, 'framebuffer'> | null,
    area: Area,
    ...uniforms: object[]
  ): void {
    const { gl } = this;
    if (program instanceof Error) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
    gl.viewport(area.x, area.y, area.width, area.height);
    gl.useProgram(program.program);
    this.cover(program, ...uniforms);
  }

  /** The bytes of the target that is aimed at, bottom row first. This waits for the GPU. */
  read(width: number, height: number, x = 0, y = 0): Uint8Array<ArrayBuffer> {
    return readPixels(this.gl, { x, y, width, height });
  }

  /** Empties the error queue, and tells whether anything was in it. */
  failed(): boolean {
    let failed = false;
    while (this.gl.getError() !== this.gl.NO_ERROR && !this.gl.isContextLost()) failed = true;
    return failed;
  }

  private compile(sources: Sources): ProgramInfo | Error {
    if (this.gl.isContextLost()) return new Error('The graphics were reset.');
    let log = '';
    const errorCallback = (message: string) => {
      console.warn(message);
      log += message;
    };
    const program = createProgramInfo(this.gl, sources, { attribLocations: this.attribLocations, errorCallback });
    return program ?? new Error(`A shader did not compile: ${log.match(/^.*error.*$/im)?.[0] ?? log}`);
  }
}
