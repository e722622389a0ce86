//! Decimals to and from binary numbers, in a time that depends on the digits wanted and not on the exponent.

use std::f64::consts::{LOG2_10, LOG10_2};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::Decimal;
use crate::number::{Wide, scale};

/// Bits computed beyond a result's own. Only a number this near halfway between two results could round the wrong way.
const GUARD_BITS: i32 = 192;

/// `5^exponent` as `power * 2^shift`, where `power` is cut to `bits`.
fn power_of_five(exponent: u32, bits: usize) -> (UBig, i32) {
    let (mut power, mut shift) = (UBig::ONE, 0);
    for place in (0..exponent.bit_width()).rev() {
        power = power.sqr() * if exponent >> place & 1 == 1 { 5u8 } else { 1 };
        let surplus = power.bit_len().saturating_sub(bits);
        (power, shift) = (power >> surplus, 2 * shift + surplus as i32);
    }
    (power, shift)
}

/// `value * 10^tens * 2^twos`, rounded.
fn scaled(value: &IBig, tens: i32, twos: i32) -> IBig {
    let magnitude = value.unsigned_abs();
    let size = magnitude.bit_len() as i32 + (f64::from(tens) * LOG2_10) as i32 + twos;
    if magnitude.is_zero() || size < -4 {
        return IBig::ZERO;
    }
    let (power, shift) = power_of_five(tens.unsigned_abs(), (size + GUARD_BITS) as usize);
    // One bit more than is wanted tells which way to round.
    let left = twos + tens + shift * tens.signum() + 1;
    let shifted = |value: UBig| if left >= 0 { value << left as usize } else { value >> -left as usize };
    let doubled = if tens >= 0 { shifted(magnitude * power) } else { shifted(magnitude) / power };
    IBig::from_parts(value.sign(), (doubled + 1u8) >> 1)
}

impl Decimal {
    pub(super) fn from_significand(significand: IBig, exponent: i32) -> Self {
        let (sign, magnitude) = significand.into_parts();
        Self::new(sign == Sign::Negative, &magnitude.to_string(), exponent)
    }

    pub(super) fn significand(&self) -> IBig {
        let magnitude = if self.is_zero() { UBig::ZERO } else { self.digits.parse().expect("these are digits") };
        IBig::from_parts(if self.is_negative { Sign::Negative } else { Sign::Positive }, magnitude)
    }

    /// `value / 2^bits`, rounded to `places` decimal places.
    pub fn from_fixed(value: &IBig, bits: i32, places: i32) -> Self {
        Self::from_significand(scaled(value, places, -bits), -places)
    }

    /// `self * 2^bits`, rounded.
    pub fn to_fixed(&self, bits: i32) -> IBig {
        let leading = self.truncated((f64::from(bits + GUARD_BITS) * LOG10_2) as i32);
        scaled(&leading.significand(), leading.exponent, bits)
    }

    /// A finite `value`, rounded to at least `digits` significant digits; 17 keep all that it holds.
    pub fn from_wide(value: Wide, digits: i32) -> Self {
        if value.mantissa == 0.0 {
            return Self::default();
        }
        let integer = IBig::from(scale(value.mantissa, 53) as i64);
        let leading = (f64::from(value.exponent - 1) * LOG10_2).floor() as i32;
        Self::from_fixed(&integer, 53 - value.exponent, digits - 1 - leading)
    }

    pub fn to_wide(&self) -> Wide {
        let bits = 100 - (f64::from(self.point()) * LOG2_10) as i32;
        Wide::new(self.to_fixed(bits).to_f64().value(), -bits)
    }

    pub fn to_f64(&self) -> f64 {
        self.to_wide().to_f64()
    }
}
