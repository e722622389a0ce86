export { ParticleControls, ParticleReadout } from './controls';
export { ParticlesPanel } from './panel';
export { ParticleScene } from './scene';
