//! Shows that a point of the Mandelbrot plane is inside, by finding its attracting cycle with Newton's method.

use cardioid_core::formula::quadratic;
use cardioid_core::number::Complex64;
use fearless_simd::prelude::*;

use super::kernel::each_vector;
use super::queue::VECTORS;
use super::vector::Complexes;

const MOST_ROUNDS: usize = 12;

/// For up to a group of `constants`.
#[inline(always)]
fn solve_group<S: Simd>(simd: S, constants: &[Complex64], period: u32, found: &mut [Option<f64>]) {
    let c = each_vector!(|vector| {
        let constant = |lane: usize| constants[(vector * S::f64s::LEN + lane).min(constants.len() - 1)];
        Complexes::<S> {
            re: S::f64s::from_fn(simd, |lane| constant(lane).re),
            im: S::f64s::from_fn(simd, |lane| constant(lane).im),
        }
    });
    let (zero, one) = (Complexes::splat(simd, Complex64::ZERO), Complexes::splat(simd, Complex64::ONE));
    let (mut guess, mut last_multiplier) = ([zero; VECTORS], [one; VECTORS]);
    let mut open = (1u64 << constants.len()) - 1;
    for _ in 0..MOST_ROUNDS {
        let (mut z, mut multiplier) = (guess, [one; VECTORS]);
        for _ in 0..period {
            multiplier = each_vector!(|vector| quadratic::derivative(&z[vector], &multiplier[vector], &zero));
            z = each_vector!(|vector| quadratic::step(&z[vector], &c[vector]));
        }
        each_vector!(|vector| {
            let step = z[vector].minus(guess[vector]).over(one.minus(multiplier[vector]));
            // Once the guess and its multiplier move far less than the multiplier's distance from the unit
            // circle, Newton's method converges to a cycle on the same side of that circle.
            let size = multiplier[vector].norm();
            let room = (size.sqrt() - 1.0) * (size.sqrt() - 1.0) * (1.0 / 256.0);
            let has_settled = multiplier[vector].minus(last_multiplier[vector]).norm().simd_lt(room)
                & step.norm().simd_le(guess[vector].norm() * room);
            guess[vector] = step.mul_add(one, guess[vector]);
            let is_lost = !guess[vector].norm().simd_le(4.0);
            let inside = (has_settled & size.simd_lt(1.0)).to_bitmask() & open >> (vector * S::f64s::LEN);
            for lane in (0..S::f64s::LEN).filter(|lane| inside >> lane & 1 == 1) {
                found[vector * S::f64s::LEN + lane] = Some(size[lane].sqrt());
            }
            open &= !((has_settled | is_lost).to_bitmask() << (vector * S::f64s::LEN));
        });
        last_multiplier = multiplier;
        if open == 0 {
            break;
        }
    }
}

/// For each constant, the size of the multiplier of its attracting cycle, if one of this period was found.
#[inline(always)]
pub fn multipliers<S: Simd>(simd: S, constants: &[Complex64], period: u32) -> Vec<Option<f64>> {
    let (mut found, lanes) = (vec![None; constants.len()], VECTORS * S::f64s::LEN);
    for (constants, found) in constants.chunks(lanes).zip(found.chunks_mut(lanes)) {
        solve_group(simd, constants, period, found);
    }
    found
}
