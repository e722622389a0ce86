//! The distance from the set and the way out from it, as `shaders/compute/iterate.glsl` reads them on a GPU.

use cardioid_core::channel::Channel;
use fearless_simd::prelude::*;

use super::vector::Complexes;
use crate::logarithm::log2_of_lanes;

pub const CHANNELS: [Channel; 3] = [Channel::Distance, Channel::NormalRight, Channel::NormalDown];

/// Of lanes that have escaped to `z`, whose derivatives are by a pixel to the right and by one down. The way out is
/// the gradient of |z|.
#[inline(always)]
pub fn measure<S: Simd>(simd: S, z: Complexes<S>, [right, down]: [Complexes<S>; 2]) -> [S::f64s; 3] {
    let gradient =
        Complexes::<S> { re: z.re.mul_add(right.re, z.im * right.im), im: z.re.mul_add(down.re, z.im * down.im) };
    let (norm, steepness) = (z.norm(), gradient.norm());
    let (zero, one) = (S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 1.0));
    let farthest = S::f64s::splat(simd, f32::MAX.into());
    let inverse = one / steepness.sqrt();
    let distance = (norm * inverse * log2_of_lanes(simd, norm) * (0.5 * std::f64::consts::LN_2)).min(farthest);
    // The derivative overflows on the set's very edge, and vanishes where there is no slope.
    let (is_flat, is_finite) = (steepness.simd_lt(1e-300), steepness.simd_lt(1e300));
    [
        is_flat.select(farthest, is_finite.select(distance, zero)),
        (is_finite & !is_flat).select(gradient.re * inverse, one),
        (is_finite & !is_flat).select(gradient.im * inverse, zero),
    ]
}
