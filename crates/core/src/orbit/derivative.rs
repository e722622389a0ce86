//! The derivative along an orbit, in plain floats for as long as it stays near one power of two.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::formula::quadratic;
use crate::number::{Complex64, WideComplex};

/// Far enough from the ends of a float's range that nothing which underflowed could have mattered.
const PLAIN: RangeInclusive<f64> = 1e-100..=1e100;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Derivative {
    /// In units of `2^unit`.
    value: Complex64,
    unit: i32,
    /// What each step adds: one if the derivative is taken by the constant, zero if by the start.
    of_constant: WideComplex,
    of_constant_in_units: Complex64,
}

impl Derivative {
    pub fn new(value: WideComplex, of_constant: WideComplex) -> Self {
        let unit = value.exponent;
        Self { value: value.mantissa, unit, of_constant, of_constant_in_units: of_constant.in_units(unit) }
    }

    pub fn with_value(self, value: WideComplex) -> Self {
        Self::new(value, self.of_constant)
    }

    #[inline]
    pub fn to_wide(self) -> WideComplex {
        WideComplex::new(self.value, self.unit)
    }

    /// Follows the step from `point`. Returns an exponent that is the new derivative's, or one less.
    #[inline(always)]
    pub fn step(&mut self, point: WideComplex) -> i32 {
        let next = quadratic::derivative(&point.to_complex(), &self.value, &self.of_constant_in_units);
        let size = next.l1_norm();
        if PLAIN.contains(&size) {
            self.value = next;
            return self.unit + (size.to_bits() >> 52) as i32 - 1023;
        }
        *self = self.with_value(quadratic::derivative(&point, &self.to_wide(), &self.of_constant));
        self.unit
    }
}
