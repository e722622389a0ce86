// Textures to draw into.

import * as twgl from 'twgl.js';

/** In texels. Row 0 is the top of the picture. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Target {
  /** `null` is the canvas. */
  framebuffer: WebGLFramebuffer | null;
  width: number;
  height: number;
}

/** RGBA, read at its texels. It starts clear. */
export function createTexture(gl: WebGLRenderingContext, width: number, height: number, type: number): WebGLTexture {
  const shape = { width, height, type, format: gl.RGBA, internalFormat: gl.RGBA };
  return twgl.createTexture(gl, { ...shape, minMag: gl.NEAREST, wrap: gl.CLAMP_TO_EDGE, auto: false });
}

/** The bytes of an area of the bound framebuffer. This waits for the GPU. */
export function readPixels(gl: WebGLRenderingContext, { x, y, width, height }: Area): Uint8Array<ArrayBuffer> {
  const texels = new Uint8Array(4 * width * height);
  // Reading should wait by itself, but Mesa 22's llvmpipe waits only for draws to the framebuffer that it drew to last.
  gl.finish();
  gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  return texels;
}

/** A texture that can be drawn into. */
export class Plane implements Target {
  readonly texture: WebGLTexture;
  readonly framebuffer: WebGLFramebuffer;

  constructor(
    private readonly gl: WebGLRenderingContext,
    readonly width: number,
    readonly height: number,
    type: number = gl.UNSIGNED_BYTE,
  ) {
    this.texture = createTexture(gl, width, height, type);
    this.framebuffer = gl.createFramebuffer();
    this.bind();
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
  }

  private bind(): void {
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
    // As in `readPixels`.
    gl.finish();
    source.bind();
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, fromX, fromY, width, height);
  }

  /** Waits for the GPU. */
  read(area: Area): Uint8Array {
    this.bind();
    return readPixels(this.gl, area);
  }

  dispose(): void {
    this.gl.deleteFramebuffer(this.framebuffer);
    this.gl.deleteTexture(this.texture);
  }
}
