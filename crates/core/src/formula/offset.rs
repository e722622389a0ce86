//! Perturbation: a sample as its offset from a reference orbit. See "Single steps" in docs/bilinear.md.

use super::{Floats, Operand, Pair, Part, Tangent};
use crate::number::{Complex64, Wide, power_of_two};

/// The sample is `reference + share * offset`, in the units of the reference's point.
#[derive(Clone, Copy)]
pub struct Offset<'a, F: Copy, const N: usize> {
    pub reference: Complex64,
    pub share: f64,
    pub offset: Tangent<F, N>,
    /// What the reference's coming folds take the absolute value of. Floats could not tell its sign or size where it
    /// matters, which is where it is all but zero.
    pub folds: &'a [Wide],
    /// The power of two that the offset's unit is among those.
    pub unit: i32,
}

impl<F: Floats, const N: usize> Offset<'_, F, N> {
    #[inline(always)]
    fn plus_offset(&self, reference: Complex64) -> Pair<F> {
        self.offset.value.scaled_plus(self.share, self.offset.value.filled(reference))
    }
}

impl<F: Floats, const N: usize> Operand for Offset<'_, F, N> {
    /// For X ≥ 0, |X + x| - |X| is the greater of x and -2X - x. The other side is its mirror image.
    #[inline(always)]
    fn fold(&mut self, part: Part) {
        let (folded, lanes) = (self.folds[0], self.offset.value.re);
        self.folds = &self.folds[1..];
        let distance = folded.mantissa.abs() * power_of_two(folded.exponent - self.unit);
        let side = lanes.filled(folded.mantissa);
        let outwards = self.offset.value.part(part).signed_by(side);
        *self.offset.value.part(part) = outwards.greater(lanes.filled(-2.0 * distance) - outwards);
        let sample = (outwards + lanes.filled(distance)).signed_by(side);
        for derivative in &mut self.offset.derivatives {
            *derivative.part(part) = derivative.part(part).signed_by(sample);
        }
        self.reference.fold(part);
    }

    #[inline(always)]
    fn negate(&mut self, part: Part) {
        self.offset.negate(part);
        self.reference.negate(part);
    }

    #[inline(always)]
    fn turn(&mut self, factor: Complex64) {
        self.offset.turn(factor);
        self.reference.turn(factor);
    }

    /// (Z + z)² - Z² = (2Z + z) z.
    #[inline(always)]
    fn square(&mut self) {
        let sum = self.plus_offset(2.0 * self.reference);
        let doubled = self.offset.value.scaled_plus(self.share, sum);
        for derivative in &mut self.offset.derivatives {
            *derivative = derivative.times(doubled);
        }
        self.offset.value = self.offset.value.times(sum);
        self.reference.square();
    }

    /// (Z + z)(W + w) - Z W = (Z + z) w + W z.
    #[inline(always)]
    fn multiply(&mut self, other: &Self) {
        let (whole, other_whole) = (self.plus_offset(self.reference), other.plus_offset(other.reference));
        for (derivative, of_other) in self.offset.derivatives.iter_mut().zip(&other.offset.derivatives) {
            *derivative = derivative.product_plus(other_whole, whole.times(*of_other));
        }
        self.offset.value =
            self.offset.value.product_plus(whole.filled(other.reference), whole.times(other.offset.value));
        self.reference.multiply(&other.reference);
    }
}
