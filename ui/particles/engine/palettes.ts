import type { ParticlePalette } from '../../backend';

/** Five sRGB stops, from the coolest particles to the hottest. */
export const PALETTES: Record<ParticlePalette, string[]> = {
  nebula: ['#18b4ff', '#3a55ff', '#c23cf0', '#ff6448', '#ffd890'],
  ember: ['#4a78ff', '#b02a70', '#ff4a1c', '#ffa030', '#fff0c0'],
  aurora: ['#5a2cc8', '#2070ff', '#10e0b8', '#90f040', '#ffc030'],
  glacier: ['#2848f0', '#1890ff', '#30d0f0', '#f070b0', '#ffa030'],
  orchid: ['#10c8e8', '#4850ff', '#b838f0', '#ff4890', '#ffb868'],
  gold: ['#903818', '#d06820', '#ffa838', '#ffd880', '#fff8e8'],
};

/** The stops as linear light, in the gamma of 2 that the picture is written with. */
export function paletteLight(palette: ParticlePalette): number[] {
  return PALETTES[palette].flatMap((stop) =>
    [1, 3, 5].map((start) => (Number.parseInt(stop.slice(start, start + 2), 16) / 255) ** 2),
  );
}
