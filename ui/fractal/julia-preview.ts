// Draws the Julia set of a constant, small and quickly.

import { bytes, commands, type Point, type Size } from '../backend';

let latest = 0;
let drawing: Promise<unknown> = Promise.resolve();

export function imageOf(rgb: Uint8Array, { width, height }: Size): ImageData {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let index = 0; index < rgb.length; index++) image.data[index + Math.floor(index / 3)] = rgb[index] ?? 0;
  return image;
}

/** Fills a 2D canvas and gives the constant, or gives `null` if a later call came before this one's turn. */
export function drawJuliaPreview(canvas: HTMLCanvasElement, ask: () => Promise<Point>): Promise<Point | null> {
  const call = ++latest;
  const drawn = drawing.then(async () => {
    if (call !== latest) return null;
    const { width, height } = canvas;
    const constant = await ask();
    const rgb = await bytes(commands.juliaPreview(constant, { width, height }));
    canvas.getContext('2d')?.putImageData(imageOf(rgb, { width, height }), 0, 0);
    return constant;
  });
  drawing = drawn.catch(() => {});
  return drawn;
}
