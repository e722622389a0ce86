//! What the channels need to know of the points that a reference orbit has left behind. See "Channels" in docs/jumps.md.

use serde::{Deserialize, Serialize};

use crate::channel::BEYOND_NORM;
use crate::formula::quadratic;
use crate::number::{Complex64, Wide, WideComplex};

/// A point's side is the sign of `re + SIDE_WEIGHT * im`. No symmetry of an orbit puts its points on that line.
const SIDE_WEIGHT: f64 = 0.618_033_988_749_895;
/// A size keeps this many bits of its mantissa.
const SIZE_BITS: u32 = 32;

/// |z|² as a whole number in the same order, which is a float's bits with a wider exponent.
#[inline]
fn size(norm: f64, exponent: i32) -> i64 {
    (norm.to_bits() >> (52 - SIZE_BITS)) as i64 + (i64::from(exponent) << SIZE_BITS)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The side of each of the last points, the latest in the lowest bit.
    sides: u64,
    least_size: i64,
    /// The step at which |z| was least.
    pub nearest_step: u64,
    /// The first after the start at which it was beyond 2, or else 0.
    pub beyond_step: u64,
}

impl History {
    pub const EMPTY: Self = Self { sides: 0, least_size: i64::MAX, nearest_step: 0, beyond_step: 0 };

    #[inline]
    fn side(point: Complex64) -> u64 {
        (point.re + SIDE_WEIGHT * point.im).to_bits() >> 63
    }

    /// The orbit steps on from `point`, which it had reached at `step`.
    #[inline]
    pub(super) fn leave(&mut self, point: WideComplex, step: u64) {
        self.sides = self.sides << 1 | Self::side(point.mantissa);
        let point_size = size(point.mantissa.norm_sqr(), 2 * point.exponent);
        if point_size < self.least_size {
            (self.least_size, self.nearest_step) = (point_size, step);
        }
        if self.beyond_step == 0 && point_size > size(BEYOND_NORM, 0) {
            self.beyond_step = step;
        }
    }

    /// The orbit shadows the last `steps` of its own `earlier` history. It has seen such points, so they set no record.
    pub(super) fn repeat(&mut self, earlier: &Self, steps: u64) {
        let steps = steps.min(64) as u32;
        self.sides = self.sides.unbounded_shl(steps) | earlier.sides & !u64::MAX.unbounded_shl(steps);
    }

    /// |z|² at [`Self::nearest_step`].
    pub fn least_norm(&self) -> Option<Wide> {
        let mantissa = 1.0 + f64::from(self.least_size as u32) / (1u64 << SIZE_BITS) as f64;
        (self.least_size < i64::MAX).then(|| Wide::new(mantissa, (self.least_size >> SIZE_BITS) as i32 - 1023))
    }

    /// Up to 65 points of an orbit that has reached `last` in `steps`, in order and without its start.
    ///
    /// What spreads neighbours forwards draws them together backwards, so plain floats retrace it.
    pub fn retrace(&self, c: Complex64, last: Complex64, steps: u64) -> Vec<Complex64> {
        let mut points = Vec::from_iter((steps > 0).then_some(last));
        for age in 0..steps.saturating_sub(1).min(64) as usize {
            let [one, other] = quadratic::preimages(points[age], c);
            points.push(if Self::side(one) == self.sides >> age & 1 { one } else { other });
        }
        points.reverse();
        points
    }
}
