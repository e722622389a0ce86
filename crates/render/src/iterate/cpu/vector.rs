//! Complex numbers and logarithms across SIMD lanes.

use cardioid_core::number::Complex64;
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
pub struct Complexes<S: Simd> {
    pub re: S::f64s,
    pub im: S::f64s,
}

impl<S: Simd> Complexes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Complex64) -> Self {
        Self { re: S::f64s::splat(simd, value.re), im: S::f64s::splat(simd, value.im) }
    }

    #[inline(always)]
    pub fn norm(self) -> S::f64s {
        self.re.mul_add(self.re, self.im * self.im)
    }

    #[inline(always)]
    pub fn scaled(self, factor: f64) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self { re: self.re.mul_sub(other.re, self.im * other.im), im: self.re.mul_add(other.im, self.im * other.re) }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }

    #[inline(always)]
    pub fn over(self, other: Self) -> Self {
        let (product, norm) = (self.times(Self { re: other.re, im: -other.im }), other.norm());
        Self { re: product.re / norm, im: product.im / norm }
    }

    /// `self * factor + addend`.
    #[inline(always)]
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        Self {
            re: self.re.mul_add(factor.re, (-self.im).mul_add(factor.im, addend.re)),
            im: self.re.mul_add(factor.im, self.im.mul_add(factor.re, addend.im)),
        }
    }

    /// `self² + addend`.
    #[inline(always)]
    pub fn square_add(self, addend: Self) -> Self {
        Self {
            re: self.re.mul_add(self.re, (-self.im).mul_add(self.im, addend.re)),
            im: (self.re + self.re).mul_add(self.im, addend.im),
        }
    }

    /// `self` where `mask` is set, `other` elsewhere.
    #[inline(always)]
    pub fn or(self, other: Self, mask: S::mask64s) -> Self {
        Self { re: mask.select(self.re, other.re), im: mask.select(self.im, other.im) }
    }
}

/// For positive normal values, to about 1e-9.
#[inline(always)]
pub fn log2<S: Simd>(value: S::f64s) -> S::f64s {
    const TWO_TO_52: f64 = (1u64 << 52) as f64;
    const MANTISSA: u64 = (1 << 52) - 1;
    let root_half = std::f64::consts::FRAC_1_SQRT_2.to_bits();
    // Splits into a power of two and a mantissa between √½ and √2.
    let moved = value.to_bits() + (1f64.to_bits() - root_half);
    let exponent = S::f64s::from_bits((moved >> 52) | TWO_TO_52.to_bits()) - (TWO_TO_52 + 1023.0);
    let mantissa = S::f64s::from_bits((moved & MANTISSA) + root_half);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let inverse_tanh = square.mul_add(1.0 / 9.0, 1.0 / 7.0).mul_add(square, 0.2).mul_add(square, 1.0 / 3.0);
    (inverse_tanh.mul_add(square, 1.0) * ratio).mul_add(2.0 * std::f64::consts::LOG2_E, exponent)
}
