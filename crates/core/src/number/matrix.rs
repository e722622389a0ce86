//! Linear maps of the plane, which are the derivatives of maps that are not holomorphic.

#![allow(clippy::suspicious_arithmetic_impl, reason = "a product adds the exponents")]

use std::ops::{Add, Mul};

use serde::{Deserialize, Serialize};

use super::{Complex64, Wide, WideComplex, scale};

/// It takes 1 and i to its `columns`, times `2^exponent`. Their largest part is zero or of magnitude in `[0.5, 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WideMatrix {
    pub columns: [Complex64; 2],
    pub exponent: i32,
}

impl WideMatrix {
    pub const ZERO: Self = Self { columns: [Complex64::ZERO; 2], exponent: Wide::ZERO.exponent };
    pub const IDENTITY: Self = Self { columns: [Complex64::new(0.5, 0.0), Complex64::new(0.0, 0.5)], exponent: 1 };

    #[inline]
    pub fn new(columns: [Complex64; 2], exponent: i32) -> Self {
        let [first, second] = columns.map(|column| column.re.abs().max(column.im.abs()));
        let size = Wide::new(first.max(second), exponent);
        if size.exponent == Wide::ZERO.exponent {
            return Self::ZERO;
        }
        Self { columns: Self { columns, exponent }.in_units(size.exponent), exponent: size.exponent }
    }

    #[inline]
    pub fn in_units(&self, unit: i32) -> [Complex64; 2] {
        let shift = self.exponent - unit;
        self.columns.map(|column| Complex64::new(scale(column.re, shift), scale(column.im, shift)))
    }

    #[inline]
    fn of_mantissa(&self, vector: Complex64) -> Complex64 {
        self.columns[0] * vector.re + self.columns[1] * vector.im
    }

    /// The most that it stretches anything. As `a w + b w̄` that is |a| + |b|.
    pub fn norm(&self) -> Wide {
        let [first, second] = [self.columns[0], Complex64::I * self.columns[1]];
        Wide::new(((first - second).norm_sqr().sqrt() + (first + second).norm_sqr().sqrt()) / 2.0, self.exponent)
    }

    pub fn determinant(&self) -> Wide {
        Wide::new((self.columns[0].conj() * self.columns[1]).im, 2 * self.exponent)
    }

    pub fn inverse(&self) -> Option<Self> {
        let ([first, second], determinant) = (self.columns, self.determinant());
        let adjugate = [Complex64::new(second.im, -first.im), Complex64::new(-second.re, first.re)];
        (determinant.mantissa != 0.0).then(|| {
            Self::new(adjugate.map(|column| column / determinant.mantissa), self.exponent - determinant.exponent)
        })
    }
}

impl Add for WideMatrix {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        if large.exponent - small.exponent > 120 {
            return large;
        }
        let small = small.in_units(large.exponent);
        Self::new([large.columns[0] + small[0], large.columns[1] + small[1]], large.exponent)
    }
}

/// `self` after `other`.
impl Mul for WideMatrix {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(other.columns.map(|column| self.of_mantissa(column)), self.exponent + other.exponent)
    }
}

impl Mul<Wide> for WideMatrix {
    type Output = Self;
    fn mul(self, factor: Wide) -> Self {
        Self::new(self.columns.map(|column| column * factor.mantissa), self.exponent + factor.exponent)
    }
}

impl Mul<WideComplex> for WideMatrix {
    type Output = WideComplex;
    fn mul(self, vector: WideComplex) -> WideComplex {
        WideComplex::new(self.of_mantissa(vector.mantissa), self.exponent + vector.exponent)
    }
}
