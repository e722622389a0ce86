// A WebGL1 context with what every pass needs: programs, targets and the buffer of ids.

import { createProgramInfo, type ProgramInfo, setUniforms } from 'twgl.js';
import { type Sources, shaders } from './shaders';

type Shaders = typeof shaders;

export interface Target {
  /** `null` is the canvas. */
  framebuffer: WebGLFramebuffer | null;
  width: number;
  height: number;
}

export interface TextureTarget extends Target {
  texture: WebGLTexture;
}

/** The most particles in one draw, which bounds both the work of a draw and the buffer of ids. */
const BATCH = 1 << 18;

export class Gpu {
  /** The longest side of a target. */
  readonly sizeLimit: number;
  /** Particles to a row of the state textures. */
  readonly rowLength: number;
  readonly batchRows: number;
  readonly drawBuffers: WEBGL_draw_buffers | null;
  /** Texel types, where the device has such textures. Only rendering tells whether it can draw to them. */
  readonly float: number | undefined;
  readonly half: number | undefined;
  private readonly programs = new Map<string, ProgramInfo>();

  constructor(readonly gl: WebGLRenderingContext) {
    this.sizeLimit = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), ...gl.getParameter(gl.MAX_VIEWPORT_DIMS), 8192);
    this.rowLength = Math.min(1024, this.sizeLimit);
    this.batchRows = Math.floor(BATCH / this.rowLength);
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

    const ids = new Uint16Array(2 * BATCH);
    for (let index = 0; index < BATCH; index++) {
      ids[2 * index] = index % this.rowLength;
      ids[2 * index + 1] = index / this.rowLength;
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, ids, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.UNSIGNED_SHORT, false, 0, 0);
    gl.disable(gl.DITHER);
  }

  /** Makes a program current, compiling it on its first use. */
  use<Name extends keyof Shaders>(name: Name, ...variant: Parameters<Shaders[Name]>): ProgramInfo {
    const key = name + JSON.stringify(variant);
    const program =
      this.programs.get(key) ?? this.compile((shaders[name] as (...variant: unknown[]) => Sources)(...variant));
    this.programs.set(key, program);
    this.gl.useProgram(program.program);
    return program;
  }

  compile(sources: Sources): ProgramInfo {
    let log = '';
    const errorCallback = (message: string) => {
      log += message;
    };
    const program = createProgramInfo(this.gl, sources, { attribLocations: { id: 0 }, errorCallback });
    if (!program) throw new Error(`A particle shader did not compile: ${log.match(/^.*error.*$/im)?.[0] ?? log}`);
    return program;
  }

  createTexture(width: number, height: number, type: number, filter: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, type, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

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

  createTarget(width: number, height: number, type: number = this.gl.UNSIGNED_BYTE): TextureTarget {
    const texture = this.createTexture(width, height, type, this.gl.LINEAR);
    return { texture, framebuffer: this.createFramebuffer([texture]), width, height };
  }

  deleteTargets(...targets: TextureTarget[]): void {
    for (const { framebuffer, texture } of targets) {
      this.gl.deleteFramebuffer(framebuffer);
      this.gl.deleteTexture(texture);
    }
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
  cover(program: ProgramInfo, uniforms: object): void {
    setUniforms(program, uniforms);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  /** The bytes of the target that is aimed at, bottom row first. This waits for the GPU. */
  read(width: number, height: number, x = 0, y = 0): Uint8Array<ArrayBuffer> {
    const pixels = new Uint8Array(4 * width * height);
    this.gl.readPixels(x, y, width, height, this.gl.RGBA, this.gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  /** Empties the error queue, and tells whether anything was in it. */
  failed(): boolean {
    let failed = false;
    while (this.gl.getError() !== this.gl.NO_ERROR && !this.gl.isContextLost()) failed = true;
    return failed;
  }
}
