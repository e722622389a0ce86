//! A number with its derivatives along some directions, in one float or in SIMD lanes.

use std::ops::{Add, Mul, Neg, Sub};

use super::{Opcode, Operand, Part};
use crate::number::Complex64;

/// One float, or lanes of them.
pub trait Floats: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self> {
    /// Another of this kind, with `value` in every lane.
    fn filled(self, value: f64) -> Self;
    /// `self * factor + addend`.
    fn product_plus(self, factor: Self, addend: Self) -> Self;
    fn magnitude(self) -> Self;
    fn greater(self, other: Self) -> Self;
    /// Negated where `sign` is negative.
    fn signed_by(self, sign: Self) -> Self;
}

impl Floats for f64 {
    #[inline(always)]
    fn filled(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn product_plus(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn signed_by(self, sign: Self) -> Self {
        if sign.is_sign_negative() { -self } else { self }
    }
}

/// A complex number.
#[derive(Clone, Copy, Debug)]
pub struct Pair<F> {
    pub re: F,
    pub im: F,
}

impl From<Complex64> for Pair<f64> {
    fn from(Complex64 { re, im }: Complex64) -> Self {
        Self { re, im }
    }
}

impl From<Pair<f64>> for Complex64 {
    fn from(Pair { re, im }: Pair<f64>) -> Self {
        Self { re, im }
    }
}

impl<F: Floats> Pair<F> {
    #[inline(always)]
    pub fn filled(self, value: Complex64) -> Self {
        Self { re: self.re.filled(value.re), im: self.re.filled(value.im) }
    }

    #[inline(always)]
    pub fn part(&mut self, part: Part) -> &mut F {
        if matches!(part, Part::Re) { &mut self.re } else { &mut self.im }
    }

    #[inline(always)]
    pub fn norm(self) -> F {
        self.re.product_plus(self.re, self.im * self.im)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }

    #[inline(always)]
    pub fn scaled(self, factor: f64) -> Self {
        let factor = self.re.filled(factor);
        Self { re: self.re * factor, im: self.im * factor }
    }

    #[inline(always)]
    pub fn scaled_plus(self, factor: f64, addend: Self) -> Self {
        self.stretched_plus(self.re.filled(factor), addend)
    }

    /// By a factor for each lane.
    #[inline(always)]
    pub fn stretched_plus(self, factor: F, addend: Self) -> Self {
        Self { re: self.re.product_plus(factor, addend.re), im: self.im.product_plus(factor, addend.im) }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self {
            re: (-self.im).product_plus(other.im, self.re * other.re),
            im: self.im.product_plus(other.re, self.re * other.im),
        }
    }

    #[inline(always)]
    pub fn product_plus(self, factor: Self, addend: Self) -> Self {
        Self {
            re: self.re.product_plus(factor.re, (-self.im).product_plus(factor.im, addend.re)),
            im: self.re.product_plus(factor.im, self.im.product_plus(factor.re, addend.im)),
        }
    }

    /// Under the linear map that takes 1 and i to these.
    #[inline(always)]
    pub fn mapped_plus(self, [first, second]: [Complex64; 2], addend: Self) -> Self {
        let [first, second] = [self.filled(first), self.filled(second)];
        Self {
            re: self.re.product_plus(first.re, self.im.product_plus(second.re, addend.re)),
            im: self.re.product_plus(first.im, self.im.product_plus(second.im, addend.im)),
        }
    }
}

/// A fold has no complex derivative, so each of the `N` directions has its own.
#[derive(Copy, Debug)]
pub struct Tangent<F: Copy, const N: usize> {
    pub value: Pair<F>,
    pub derivatives: [Pair<F>; N],
}

/// A derived one calls the array's, which is not inlined, and so takes SIMD lanes out of their registers.
impl<F: Copy, const N: usize> Clone for Tangent<F, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Floats, const N: usize> Tangent<F, N> {
    /// Of a constant whose derivatives are the same in every lane.
    #[inline(always)]
    pub fn step(&mut self, opcodes: &[Opcode], c: Pair<F>, of_constant: &[Complex64; N]) {
        let [before @ .., Opcode::Square] = opcodes else {
            self.run(opcodes);
            return self.add(1.0, c, of_constant);
        };
        self.run(before);
        let Pair { re, im } = self.value;
        let doubled = self.value.plus(self.value);
        for (derivative, added) in self.derivatives.iter_mut().zip(of_constant) {
            *derivative = derivative.product_plus(doubled, c.filled(*added));
        }
        self.value =
            Pair { re: re.product_plus(re, (-im).product_plus(im, c.re)), im: doubled.re.product_plus(im, c.im) };
    }

    /// Adds `factor` times a number whose derivatives are the same in every lane.
    #[inline(always)]
    pub fn add(&mut self, factor: f64, value: Pair<F>, derivatives: &[Complex64; N]) {
        self.value = value.scaled_plus(factor, self.value);
        for (derivative, added) in self.derivatives.iter_mut().zip(derivatives) {
            *derivative = derivative.plus(value.filled(added * factor));
        }
    }

    #[inline(always)]
    pub fn scale(&mut self, factor: f64) {
        self.value = self.value.scaled(factor);
        for derivative in &mut self.derivatives {
            *derivative = derivative.scaled(factor);
        }
    }
}

impl<F: Floats, const N: usize> Operand for Tangent<F, N> {
    #[inline(always)]
    fn fold(&mut self, part: Part) {
        let folded = *self.value.part(part);
        *self.value.part(part) = folded.magnitude();
        for derivative in &mut self.derivatives {
            *derivative.part(part) = derivative.part(part).signed_by(folded);
        }
    }

    #[inline(always)]
    fn negate(&mut self, part: Part) {
        *self.value.part(part) = -*self.value.part(part);
        for derivative in &mut self.derivatives {
            *derivative.part(part) = -*derivative.part(part);
        }
    }

    #[inline(always)]
    fn turn(&mut self, factor: Complex64) {
        let factor = self.value.filled(factor);
        self.value = self.value.times(factor);
        for derivative in &mut self.derivatives {
            *derivative = derivative.times(factor);
        }
    }

    #[inline(always)]
    fn square(&mut self) {
        let (Pair { re, im }, doubled) = (self.value, self.value.plus(self.value));
        for derivative in &mut self.derivatives {
            *derivative = derivative.times(doubled);
        }
        self.value = Pair { re: (-im).product_plus(im, re * re), im: doubled.re * im };
    }

    #[inline(always)]
    fn multiply(&mut self, other: &Self) {
        for (derivative, of_other) in self.derivatives.iter_mut().zip(&other.derivatives) {
            *derivative = derivative.product_plus(other.value, self.value.times(*of_other));
        }
        self.value = self.value.times(other.value);
    }
}
