// One life of the WebGL context: its programs, its triangle, and textures to draw into.

import * as twgl from 'twgl.js';
import triangleSource from '../../../shaders/fractal/triangle.vert';

const PRECISION = 'precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n';

/** In texels. Row 0 is the top of the picture. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** An RGBA8 texture that can be drawn into. It starts clear. */
export class Plane {
  readonly texture: WebGLTexture;
  private readonly framebuffer: WebGLFramebuffer;

  constructor(
    private readonly gl: WebGLRenderingContext,
    readonly width: number,
    readonly height: number,
  ) {
    this.texture = twgl.createTexture(gl, { width, height, minMag: gl.NEAREST, wrap: gl.CLAMP_TO_EDGE, auto: false });
    this.framebuffer = gl.createFramebuffer();
    this.bind();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
  }

  bind(): void {
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, this.framebuffer);
  }

  /** The texture, set to be read between its texels or only at them, which costs a software GL half as much. */
  filtered(isBetween: boolean): WebGLTexture {
    twgl.setTextureParameters(this.gl, this.texture, { minMag: isBetween ? this.gl.LINEAR : this.gl.NEAREST });
    return this.texture;
  }

  upload({ x, y, width, height }: Area, texels: Uint8Array): void {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  }

  /** Copies into `area` from the area of the same size at (fromX, fromY) in `source`. */
  copy({ x, y, width, height }: Area, source: Plane, fromX = x, fromY = y): void {
    const { gl } = this;
    source.bind();
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, fromX, fromY, width, height);
  }

  /** Waits for the GPU. */
  read({ x, y, width, height }: Area): Uint8Array {
    const texels = new Uint8Array(4 * width * height);
    this.bind();
    this.gl.readPixels(x, y, width, height, this.gl.RGBA, this.gl.UNSIGNED_BYTE, texels);
    return texels;
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}

export class Gpu {
  private readonly programs = new Map<string, twgl.ProgramInfo | null>();

  constructor(readonly gl: WebGLRenderingContext) {
    // Dithering would damage packed fields.
    gl.disable(gl.DITHER);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  /** Compiled on first use; `null` if this GL refuses it. */
  program(defines: string[], fragment: string, vertex: string = triangleSource): twgl.ProgramInfo | null {
    const prelude = defines.map((define) => `#define ${define}\n`).join('') + PRECISION;
    const key = prelude + fragment;
    if (!this.programs.has(key) && !this.gl.isContextLost()) {
      const options = { attribLocations: { corner: 0 }, errorCallback: console.warn };
      this.programs.set(key, twgl.createProgramInfo(this.gl, [prelude + vertex, key], options));
    }
    return this.programs.get(key) ?? null;
  }

  /** Draws the triangle over an area of a plane, or of the canvas. */
  draw(program: twgl.ProgramInfo | null, target: Plane | null, area: Area, ...uniforms: object[]): void {
    const { gl } = this;
    if (!program) return;
    if (target) target.bind();
    else gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(area.x, area.y, area.width, area.height);
    gl.useProgram(program.program);
    for (const values of uniforms) twgl.setUniforms(program, values);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
