//! Floats whose exponent reaches far past `f64`'s.

use std::ops::{Add, Div, Mul, Neg, Sub};

use num_complex::Complex64;
use serde::{Deserialize, Serialize};

/// The exponent of zero: below every real one, yet safe to add to itself.
const ZERO_EXPONENT: i32 = i32::MIN / 8;

// These two are written out because libm's are opaque calls, which keep the compiler from dropping the parts of a
// formula's evaluation that nobody reads.

/// `value * 2^exponent`.
#[inline]
pub fn scale(value: f64, exponent: i32) -> f64 {
    let power = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    match exponent {
        -1022..=1023 => value * power(exponent),
        ..-2200 => value * 0.0,
        _ => {
            let exponent = exponent.min(2200);
            value * power(exponent / 3) * power(exponent / 3) * power(exponent - 2 * (exponent / 3))
        }
    }
}

/// A factor between units. It is 0 below 2⁻⁴⁰⁰, so that no product is a slow subnormal, and at most 2⁴⁰⁰.
#[inline(always)]
pub fn power_of_two(exponent: i32) -> f64 {
    if exponent < -400 { 0.0 } else { f64::from_bits(((exponent.min(400) + 1023) as u64) << 52) }
}

/// The power of two just above a finite magnitude, as `frexp` gives it.
#[inline]
fn exponent_of(value: f64) -> i32 {
    let bits = value.abs().to_bits();
    match (bits >> 52) as i32 {
        0 => -1010 - bits.leading_zeros() as i32,
        0x7ff => 0,
        biased => biased - 1022,
    }
}

/// For a normal magnitude short of the very largest: [`exponent_of`] it, and the factor that divides by that power.
#[inline(always)]
fn normaliser(size: f64) -> Option<(i32, f64)> {
    let biased = size.to_bits() >> 52;
    (1..2045).contains(&biased).then(|| (biased as i32 - 1022, f64::from_bits((2045 - biased) << 52)))
}

/// `mantissa * 2^exponent`, with the mantissa zero or of magnitude in `[0.5, 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wide {
    pub mantissa: f64,
    pub exponent: i32,
}

impl Wide {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: ZERO_EXPONENT };

    #[inline(always)]
    pub fn new(value: f64, exponent: i32) -> Self {
        let Some((shift, factor)) = normaliser(value.abs()) else { return Self::of_extreme(value, exponent) };
        Self { mantissa: value * factor, exponent: (exponent + shift).max(ZERO_EXPONENT) }
    }

    #[cold]
    #[inline]
    fn of_extreme(value: f64, exponent: i32) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let shift = exponent_of(value);
        Self { mantissa: scale(value, -shift), exponent: (exponent + shift).max(ZERO_EXPONENT) }
    }

    pub fn from_log2(log2: f64) -> Self {
        Self::new((log2 - log2.floor()).exp2(), log2.floor() as i32)
    }

    /// Underflows to zero and overflows to infinity.
    pub fn to_f64(self) -> f64 {
        scale(self.mantissa, self.exponent)
    }

    /// Of the magnitude; minus infinity for zero.
    pub fn log2(self) -> f64 {
        self.mantissa.abs().log2() + f64::from(self.exponent)
    }

    pub fn log10(self) -> f64 {
        self.log2() * std::f64::consts::LOG10_2
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        Self::new(value, 0)
    }
}

impl Add for Wide {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        Self::new(large.mantissa + small.mantissa * power_of_two(small.exponent - large.exponent), large.exponent)
    }
}

impl Mul for Wide {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mul<f64> for Wide {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl Div for Wide {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

/// `mantissa * 2^exponent`, with the mantissa zero or its larger part of magnitude in `[0.5, 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WideComplex {
    pub mantissa: Complex64,
    pub exponent: i32,
}

impl WideComplex {
    pub const ZERO: Self = Self { mantissa: Complex64::ZERO, exponent: ZERO_EXPONENT };
    pub const ONE: Self = Self { mantissa: Complex64::new(0.5, 0.0), exponent: 1 };

    #[inline(always)]
    pub fn new(value: Complex64, exponent: i32) -> Self {
        let size = f64::from_bits(value.re.abs().to_bits().max(value.im.abs().to_bits()));
        let Some((shift, factor)) = normaliser(size) else { return Self::of_extreme(value, exponent) };
        Self { mantissa: value * factor, exponent: (exponent + shift).max(ZERO_EXPONENT) }
    }

    #[cold]
    #[inline]
    fn of_extreme(value: Complex64, exponent: i32) -> Self {
        let size = value.re.abs().max(value.im.abs());
        if size == 0.0 {
            return Self::ZERO;
        }
        let shift = exponent_of(size);
        let mantissa = Complex64::new(scale(value.re, -shift), scale(value.im, -shift));
        Self { mantissa, exponent: (exponent + shift).max(ZERO_EXPONENT) }
    }

    pub fn from_parts(re: Wide, im: Wide) -> Self {
        let exponent = re.exponent.max(im.exponent);
        let aligned = |part: Wide| scale(part.mantissa, part.exponent - exponent);
        Self { mantissa: Complex64::new(aligned(re), aligned(im)), exponent }
    }

    pub fn re(self) -> Wide {
        Wide::new(self.mantissa.re, self.exponent)
    }

    pub fn im(self) -> Wide {
        Wide::new(self.mantissa.im, self.exponent)
    }

    #[inline]
    pub fn abs(self) -> Wide {
        Wide::new(self.mantissa.norm_sqr().sqrt(), self.exponent)
    }

    /// The value in units of `2^unit`. Underflows to zero and overflows to infinity.
    #[inline]
    pub fn in_units(self, unit: i32) -> Complex64 {
        let shift = self.exponent - unit;
        Complex64::new(scale(self.mantissa.re, shift), scale(self.mantissa.im, shift))
    }

    #[inline]
    pub fn to_complex(self) -> Complex64 {
        self.in_units(0)
    }
}

impl From<Complex64> for WideComplex {
    fn from(value: Complex64) -> Self {
        Self::new(value, 0)
    }
}

impl From<Wide> for WideComplex {
    fn from(value: Wide) -> Self {
        Self { mantissa: value.mantissa.into(), exponent: value.exponent }
    }
}

impl Add for WideComplex {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        if large.exponent - small.exponent > 120 {
            return large;
        }
        Self::new(large.mantissa + small.mantissa * power_of_two(small.exponent - large.exponent), large.exponent)
    }
}

impl Neg for WideComplex {
    type Output = Self;
    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl Sub for WideComplex {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for WideComplex {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mul<Complex64> for WideComplex {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Complex64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl Mul<f64> for WideComplex {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl Div for WideComplex {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}
