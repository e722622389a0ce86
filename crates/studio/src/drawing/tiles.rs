//! Native tiles for the live view, packed as `shaders/fractal/field.glsl` reads them.

use cardioid_core::task::{Cancelled, Task};
use cardioid_render::colour::Planes;
use cardioid_render::iterate::{Field, Points, Renderer, Scene};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use specta::Type;

pub const SURVEY_SAMPLES: u64 = 1500;
/// Zero is left for a sample that has not been computed.
const INSIDE_CODE: u32 = 1;
/// No escape time is this far below zero.
pub(super) const BIAS: f64 = 16.0;
const FAR: u32 = 1 << 31;
const BELOW: u32 = 1 << 30;
const MANTISSA_BITS: u32 = 24;
/// Samples that one thread packs at a time.
const SHARE: usize = 1 << 14;
/// A base is a multiple of this many steps.
const STRIDE: f64 = (1 << 20) as f64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Type)]
pub struct SampleGrid {
    pub first: [f64; 2],
    pub step: f64,
    pub columns: u32,
    pub rows: u32,
}

impl SampleGrid {
    /// At most this many grids of whole rows, from the top.
    pub(super) fn bands(self, most: usize) -> impl Iterator<Item = Self> {
        let (Self { first: [left, top], step, .. }, count) = (self, (most as u32).min(self.rows).max(1));
        let start = move |band: u32| (u64::from(self.rows) * u64::from(band) / u64::from(count)) as u32;
        (0..count).map(move |band| Self {
            first: [left, top + step * f64::from(start(band))],
            rows: start(band + 1) - start(band),
            ..self
        })
    }

    /// Makes one tile of those of its bands.
    pub(super) fn join(self, mut bands: Vec<Vec<u8>>) -> Vec<u8> {
        if bands.len() == 1 {
            return bands.remove(0);
        }
        let planes = bands.iter().map(Vec::len).sum::<usize>() / (4 * (self.columns * self.rows) as usize).max(1);
        let parts = |plane| bands.iter().map(move |band| &band[plane * band.len() / planes..][..band.len() / planes]);
        Vec::from_iter((0..planes).flat_map(parts)).concat()
    }
}

/// Packs an escape time into 32 bits: in 256ths of a step for the 8 million steps from a base, and as a float's
/// distance from that base beyond them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Packing {
    pub base: f64,
}

impl Packing {
    /// Centres the finely packed range near the lowest of these escape times, in strides that rarely change in a pan.
    pub fn around(escape_times: &[f64]) -> Self {
        let lowest = escape_times.iter().copied().filter(|time| time.is_finite()).reduce(f64::min).unwrap_or(0.0);
        Self { base: ((lowest / STRIDE).floor() - 1.0).max(0.0) * STRIDE }
    }

    fn pack(self, smooth: f64) -> [u8; 4] {
        let beyond = smooth - self.base;
        // Rounded down, a time stays in its band. The shader adds the half back.
        let fine = (beyond + BIAS) * 256.0;
        let code = match smooth {
            _ if !smooth.is_finite() => INSIDE_CODE,
            _ if (256.0..f64::from(FAR)).contains(&fine) => fine as u32,
            _ => {
                let steps = beyond.abs().round() as u64;
                let power = (steps | 1).ilog2().saturating_sub(MANTISSA_BITS - 1);
                FAR | if beyond < 0.0 { BELOW } else { 0 } | power << MANTISSA_BITS | (steps >> power) as u32
            }
        };
        code.to_be_bytes()
    }
}

/// A sparse grid over the whole view.
pub fn survey(renderer: &Renderer, scene: &Scene, task: &Task) -> Result<Field, Cancelled> {
    let mut field = Field::default();
    renderer.sample(scene, Points::spread_over(scene.frame.size, SURVEY_SAMPLES), &mut field, task)?;
    Ok(field)
}

/// One RGBA8 plane of escape times, then the planes of the scene's channels.
pub fn tile(
    renderer: &Renderer,
    scene: &Scene,
    points: Points,
    packing: Packing,
    task: &Task,
) -> Result<Vec<u8>, Cancelled> {
    let mut field = Field::default();
    renderer.sample(scene, points, &mut field, task)?;
    let (count, planes) = (field.smooth.len(), Planes::new(scene.channels));
    // One spare texel lets the caller append to the tile without moving it.
    let mut texels = Vec::with_capacity((1 + planes.count()) * count + 1);
    texels.par_extend(field.smooth.par_iter().with_min_len(SHARE).map(|smooth| packing.pack(*smooth)));
    for plane in 0..planes.count() {
        texels.resize((plane + 2) * count, [0; 4]);
        texels[(plane + 1) * count..].par_chunks_mut(SHARE).enumerate().for_each(|(share, texels)| {
            planes.pack(plane, field.part(share * SHARE..share * SHARE + texels.len()), texels);
        });
    }
    Ok(texels.into_flattened())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn times_near_the_lowest_keep_their_fraction_and_all_others_seven_digits_of_their_distance(
            lowest in prop_oneof![-1.0..1e3, 0.0..3.9e9, 0.0..1e13],
            above in prop_oneof![0.0..6e6f64, 0.0..1e8, -1e13..1e13],
        ) {
            let (packing, smooth) = (Packing::around(&[lowest]), (lowest + above).max(-1.0));
            let code = u32::from_be_bytes(packing.pack(smooth));
            let far = f64::from(code % (1 << 24)) * f64::from(code >> 24 & 63).exp2();
            let beyond = match code >> 30 {
                3 => -far,
                2 => far,
                _ => (f64::from(code) + 0.5) / 256.0 - BIAS,
            };
            let tolerance = if (0.0..6e6).contains(&above) { 0.002 } else { 0.5 + 1.2e-7 * beyond.abs() };
            prop_assert!((packing.base - smooth + beyond).abs() <= tolerance);
        }
    }
}
