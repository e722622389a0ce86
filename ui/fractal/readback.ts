// Reads pixels, escape times and facts back from WebGL.

import type { ShaderTier } from '../backend';
import { painter } from './context';
import type { Painter } from './draw/painter';
import { TIERS } from './sources/kernels';

function current(): Painter {
  if (!painter) throw new Error('there is no picture at the moment');
  return painter;
}

/** The screen's pixels, top row first. */
export async function snapshot(): Promise<{ width: number; height: number; rgba: Uint8Array<ArrayBuffer> }> {
  const { screen } = current();
  const { gl } = screen.gpu;
  screen.present();
  const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  const [upwards, rgba] = [screen.gpu.read(width, height), new Uint8Array(4 * width * height)];
  for (let y = 0; y < height; y++)
    rgba.set(upwards.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  return { width, height, rgba };
}

/** The sharp field, packed as shaders/fractal/field.glsl says. */
export function field(): { width: number; height: number; base: number; rgba: Uint8Array } {
  const layer = current().screen.layers.find((layer) => layer.step === 1);
  if (!layer) throw new Error('the picture is not sharp yet');
  const { size, origin, recipe } = layer.view;
  return { ...size, base: recipe.base, rgba: layer.field.read({ x: -origin[0], y: -origin[1], ...size }) };
}

/** What WebGL says it runs on, which may be false, and the tiers that pass their probes. */
export async function graphics(): Promise<{ renderer: string; tiers: ShaderTier[] }> {
  const { screen, sources } = current();
  const { gl } = screen.gpu;
  const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  const works = (tier: ShaderTier) => [false, true].map((hasSlope) => sources.kernels.works({ tier, hasSlope }));
  const verdicts = await Promise.all(TIERS.map((tier) => Promise.all(works(tier))));
  return { renderer: gl.getParameter(name), tiers: TIERS.filter((_, index) => verdicts[index]?.every(Boolean)) };
}
