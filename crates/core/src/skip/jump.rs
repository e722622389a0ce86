//! Many iterations as one polynomial.

use super::crossing::{Crossing, Crossings};
use crate::number::{Complex64, WideComplex};
use crate::orbit::Landing;

pub const MOST_TERMS: usize = 16;
pub const MOST_CROSS_TERMS: usize = 6;
/// Beside 1 a part of this size cannot matter, and a few products would take it to a subnormal, which is slow.
const NEGLIGIBLE: f64 = 1e-60;
/// That size as a power of two.
const NEGLIGIBLE_EXPONENT: i32 = -200;

/// `z = 2^unit * (landing + Σ terms[k] u^(k+1) + v Σ cross_terms[k] u^(k+1) + curve v²)` for |u| ≤ 1.
#[derive(Clone, Debug)]
pub struct Jump {
    pub length: u64,
    pub unit: i32,
    pub landing: Complex64,
    /// Never empty.
    pub terms: Vec<Complex64>,
    pub cross_terms: Vec<Complex64>,
    pub curve: Complex64,
    pub crossing: Crossing,
}

/// Drops negligible parts.
pub(super) fn flushed(value: Complex64) -> Complex64 {
    let flush = |part: f64| if part.abs() < NEGLIGIBLE { 0.0 } else { part };
    Complex64::new(flush(value.re), flush(value.im))
}

impl Jump {
    /// The offset is `spread` times the two polynomials, whose ends are dropped while they sum to under `tolerance`.
    pub(super) fn new(
        landing: Landing,
        spread: WideComplex,
        [terms, cross_terms]: [&[Complex64]; 2],
        tolerance: f64,
        unit: i32,
        crossings: Crossings,
    ) -> Self {
        let factor = spread.in_units(unit);
        let needed = |terms: &[Complex64]| {
            let mut dropped = 0.0;
            let last = terms.iter().rposition(|term| {
                dropped += term.l1_norm();
                dropped > tolerance
            });
            terms[..last.map_or(0, |last| last + 1)].iter().map(|term| flushed(term * factor)).collect()
        };
        Self {
            length: landing.length,
            unit,
            landing: flushed(landing.point.in_units(unit)),
            terms: needed(terms),
            cross_terms: needed(cross_terms),
            curve: Complex64::ZERO,
            crossing: crossings.to(landing),
        }
    }

    /// About how far from `landing` the samples arrive, as a power of two.
    pub(super) fn spread_exponent(&self) -> i32 {
        WideComplex::new(self.terms[0], self.unit).exponent.max(self.unit + NEGLIGIBLE_EXPONENT)
    }
}
