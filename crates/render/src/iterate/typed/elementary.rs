//! The elementary functions across SIMD lanes, to within a few roundings. The libraries that have them fix the
//! instruction set when they are compiled, and this program chooses it when it starts.
//!
//! Each brings its argument near 0 and sums a Taylor series there. `shaders/typed/double.glsl` does the same on a GPU.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, FRAC_PI_8, LN_2, LOG2_E, PI, SQRT_2};

use fearless_simd::prelude::*;

/// Added to a number below 2⁵¹, it rounds that to a whole one, which is then in the sum's low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// What the nearest floats lack of π/2 and of ln 2.
const HALF_PI_TAIL: f64 = 6.123_233_995_736_766e-17;
const LN_2_TAIL: f64 = 2.319_046_813_846_299_6e-17;
/// Between these, eˣ is a normal number. Below them Fractint too takes it for 0.
const EXPONENTS: [f64; 2] = [-700.0, 709.0];

/// `1 / (first + 2n)!`, or without the factorial.
const fn reciprocals<const COUNT: usize>(first: usize, of_factorials: bool) -> [f64; COUNT] {
    let (mut terms, mut whole, mut factorial) = ([1.0; COUNT], 1, 1.0);
    while whole < first + 2 * COUNT - 1 {
        factorial *= whole as f64;
        if whole >= first && (whole - first).is_multiple_of(2) {
            terms[(whole - first) / 2] = 1.0 / if of_factorials { factorial } else { whole as f64 };
        }
        whole += 1;
    }
    terms
}

/// In r², these are sinh r / r, cosh r and artanh r / r. In -r² they are sin r / r, cos r and arctan r / r.
const ODD: [f64; 8] = reciprocals(1, true);
const EVEN: [f64; 9] = reciprocals(0, true);
const INVERSE: [f64; 11] = reciprocals(1, false);

#[inline(always)]
fn series<S: Simd>(simd: S, terms: &[f64], x: S::f64s) -> S::f64s {
    let mut sum = S::f64s::splat(simd, terms[terms.len() - 1]);
    for index in (0..terms.len() - 1).rev() {
        sum = sum.mul_add(x, terms[index]);
    }
    sum
}

/// `x` less `count` times a unit. The unit's first part is short, so that its multiples are exact even unfused.
#[inline(always)]
fn reduced<S: Simd>(x: S::f64s, count: S::f64s, unit: f64, tail: f64) -> S::f64s {
    let head = f64::from_bits(unit.to_bits() & !((1 << 24) - 1));
    count.mul_add(head - unit - tail, count.mul_add(-head, x))
}

/// For x = k ln 2 + r: k in the low bits, sinh r and cosh r.
#[inline(always)]
fn hyperbolic<S: Simd>(simd: S, x: S::f64s) -> (S::u64s, S::f64s, S::f64s) {
    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let r = reduced::<S>(x, rounded - ROUNDER, LN_2, LN_2_TAIL);
    (rounded.to_bits(), r * series(simd, &ODD[..7], r * r), series(simd, &EVEN[..7], r * r))
}

#[inline(always)]
pub fn exp<S: Simd>(simd: S, x: S::f64s) -> S::f64s {
    let (k, sinh, cosh) = hyperbolic(simd, x);
    let within = (sinh + cosh) * S::f64s::from_bits((k + 1023) << 52);
    let [zero, infinity] = [S::f64s::splat(simd, 0.0), S::f64s::splat(simd, f64::INFINITY)];
    x.simd_lt(EXPONENTS[0]).select(zero, x.simd_gt(EXPONENTS[1]).select(infinity, within))
}

/// By the addition theorems, which lose nothing near 0 and need no division.
#[inline(always)]
pub fn sinh_cosh<S: Simd>(simd: S, x: S::f64s) -> [S::f64s; 2] {
    let (k, sinh, cosh) = hyperbolic(simd, x.abs());
    let up = S::f64s::from_bits((k + 1022) << 52);
    let down = S::f64s::from_bits((S::u64s::splat(simd, 1022) - k) << 52);
    let (is_beyond, infinity) = (x.abs().simd_gt(-EXPONENTS[0]), S::f64s::splat(simd, f64::INFINITY));
    let odd = is_beyond.select(infinity, (up - down).mul_add(cosh, (up + down) * sinh));
    [odd.copysign(x), is_beyond.select(infinity, (up + down).mul_add(cosh, (up - down) * sinh))]
}

/// Of a huge angle, which is a guess anyway, they are some point of the circle.
#[inline(always)]
pub fn sin_cos<S: Simd>(simd: S, x: S::f64s) -> [S::f64s; 2] {
    let rounded = x.mul_add(FRAC_2_PI, ROUNDER);
    let r = reduced::<S>(x, rounded - ROUNDER, FRAC_PI_2, HALF_PI_TAIL);
    let r = r.abs().simd_gt(1.0).select(S::f64s::splat(simd, 0.5), r);
    let (sin, cos, quarters) = (r * series(simd, &ODD, -(r * r)), series(simd, &EVEN, -(r * r)), rounded.to_bits());
    let is_even = (quarters & 1).simd_eq(0);
    [
        S::f64s::from_bits(is_even.select(sin, cos).to_bits() ^ ((quarters & 2) << 62)),
        S::f64s::from_bits(is_even.select(cos, sin).to_bits() ^ (((quarters + 1) & 2) << 62)),
    ]
}

/// With x = 2ᵏ m and m between √½ and √2, ln m = 2 artanh((m - 1) / (m + 1)). A subnormal number counts as 2⁻¹⁰²³.
#[inline(always)]
pub fn ln<S: Simd>(simd: S, x: S::f64s) -> S::f64s {
    let moved = x.to_bits() + (1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let k = S::f64s::from_bits((moved >> 52) | ROUNDER.to_bits()) - (ROUNDER + 1023.0);
    let mantissa = S::f64s::from_bits((moved & ((1 << 52) - 1)) + FRAC_1_SQRT_2.to_bits());
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let within = (ratio + ratio).mul_add(series(simd, &INVERSE[..10], ratio * ratio), k * LN_2);
    let below = x.simd_eq(0.0).select(S::f64s::splat(simd, f64::NEG_INFINITY), S::f64s::splat(simd, f64::NAN));
    x.simd_gt(0.0).select(x.simd_lt(f64::INFINITY).select(within, x), below)
}

/// The point is folded into the first eighth of the plane, and turned back by the nearest multiple of π/8.
#[inline(always)]
pub fn atan2<S: Simd>(simd: S, y: S::f64s, x: S::f64s) -> S::f64s {
    /// The slopes of π/16 and 3π/16.
    const BORDERS: [f64; 2] = [0.199, 0.668];
    let is_steep = y.abs().simd_gt(x.abs());
    let (smaller, larger) = (is_steep.select(x, y).abs(), is_steep.select(y, x).abs());
    let (is_past_one, is_past_two) = (smaller.simd_gt(larger * BORDERS[0]), smaller.simd_gt(larger * BORDERS[1]));
    let (zero, one) = (S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 1.0));
    let slope = is_past_two.select(one, is_past_one.select(S::f64s::splat(simd, SQRT_2 - 1.0), zero));
    let eighths = is_past_two.select(one + one, is_past_one.select(one, zero));
    let rest = larger.simd_eq(0.0).select(smaller, (-slope).mul_add(larger, smaller) / slope.mul_add(smaller, larger));
    let angle = rest.mul_add(series(simd, &INVERSE, -(rest * rest)), eighths * FRAC_PI_8);
    let angle = is_steep.select(-angle + FRAC_PI_2, angle);
    x.is_sign_negative().select(-angle + PI, angle).copysign(y)
}
