//! The settings that each preset starts from.

use super::{ParticlePalette, ParticlePreset, ParticleSettings, VERSION};

impl Default for ParticleSettings {
    fn default() -> Self {
        Self {
            version: VERSION,
            preset: ParticlePreset::Attractor,
            palette: ParticlePalette::Nebula,
            count: 1024 * 128,
            strength: 6000.0,
            damping: 0.03,
            size: 2.0,
            glow: 0.5,
            trails: 0.08,
            attractor: [0.0; 3],
            yaw: 0.0,
            pitch: 20.0,
            distance: 130.0,
            julia: [-0.8, 0.156],
        }
    }
}

impl ParticleSettings {
    pub fn presets() -> [Self; 5] {
        use ParticlePalette::{Aurora, Ember, Glacier, Orchid};
        use ParticlePreset::{Collisions, Julia, Smoke, Vortex};
        let plain = Self::default;
        [
            plain(),
            Self { preset: Vortex, palette: Ember, damping: 0.08, ..plain() },
            Self { preset: Smoke, palette: Orchid, damping: 3.0, attractor: [0.0, -40.0, 0.0], ..plain() },
            Self { preset: Collisions, palette: Glacier, damping: 0.1, distance: 170.0, ..plain() },
            Self { preset: Julia, palette: Aurora, damping: 4.0, pitch: 55.0, ..plain() },
        ]
    }
}
