// What each preset is made of. The settings that it starts from are Rust's.

import curl from '../../../shaders/particles/curl.glsl';
import attractor from '../../../shaders/particles/presets/attractor.glsl';
import collisions from '../../../shaders/particles/presets/collisions.glsl';
import julia from '../../../shaders/particles/presets/julia.glsl';
import smoke from '../../../shaders/particles/presets/smoke.glsl';
import vortex from '../../../shaders/particles/presets/vortex.glsl';
import type { ParticlePreset } from '../../backend';

/** A longer frame counts as this many seconds, so that a window that was hidden carries on where it stopped. */
export const LONGEST_FRAME = 0.1;
export const MAX_STEPS = 12;

interface Preset {
  source: string;
  /** The fewest steps to a second that keep the motion true. */
  stepRate: number;
  /** Seconds from a particle's birth to its next. */
  lifetime: number;
  /** The shares of a lifetime spent fading in and fading out. */
  fades: [number, number];
  exposure: number;
  /** Whether paths curve about the attractor. */
  orbits?: boolean;
  /** Whether there are a sphere and a floor. */
  solids?: boolean;
}

export const PRESETS: Record<ParticlePreset, Preset> = {
  attractor: { source: attractor, stepRate: 120, lifetime: 16, fades: [0.1, 0.3], exposure: 0.32, orbits: true },
  vortex: { source: vortex, stepRate: 120, lifetime: 13, fades: [0.08, 0.2], exposure: 0.3, orbits: true },
  smoke: { source: `${curl}\n${smoke}`, stepRate: 30, lifetime: 11, fades: [0.08, 0.55], exposure: 0.3 },
  collisions: { source: collisions, stepRate: 120, lifetime: 7, fades: [0.12, 0.35], exposure: 0.32, solids: true },
  julia: { source: julia, stepRate: 20, lifetime: 6, fades: [0.6, 0.1], exposure: 0.2 },
};
