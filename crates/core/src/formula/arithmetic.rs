//! The kinds of complex number that a formula can be evaluated in.

use std::ops::{Add, Mul, Sub};

use crate::number::{Complex64, WideComplex};

/// Real numbers of any kind, for what is computed from the parts of a complex one.
pub trait Real:
    Clone + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Add<f64, Output = Self> + Mul<f64, Output = Self>
{
}

impl<R> Real for R where
    R: Clone + Add<Output = R> + Sub<Output = R> + Mul<Output = R> + Add<f64, Output = R> + Mul<f64, Output = R>
{
}

/// What a step is made of. The addition is part of it, so that each kind of number can fuse or round the two as one.
pub trait Arithmetic {
    /// `self² + addend`.
    fn square_plus(&self, addend: &Self) -> Self;
}

/// An arithmetic that can carry derivatives and offsets too.
pub trait Ring: Arithmetic + Clone {
    fn plus(&self, addend: &Self) -> Self;

    /// `self * factor + addend`.
    fn product_plus(&self, factor: &Self, addend: &Self) -> Self;

    #[inline(always)]
    fn doubled(&self) -> Self {
        self.plus(self)
    }
}

macro_rules! by_operators {
    ($($number:ty),*) => {$(
        impl Arithmetic for $number {
            #[inline(always)]
            fn square_plus(&self, addend: &Self) -> Self {
                self.product_plus(self, addend)
            }
        }

        impl Ring for $number {
            #[inline(always)]
            fn plus(&self, addend: &Self) -> Self {
                *self + *addend
            }

            #[inline(always)]
            fn product_plus(&self, factor: &Self, addend: &Self) -> Self {
                *self * *factor + *addend
            }
        }
    )*};
}
by_operators!(Complex64, WideComplex);

/// A number and its derivative, for automatic differentiation.
#[derive(Clone)]
pub(super) struct Dual<A> {
    pub value: A,
    pub derivative: A,
}

impl<A: Ring> Dual<A> {
    #[inline(always)]
    pub fn new(value: &A, derivative: &A) -> Self {
        Self { value: value.clone(), derivative: derivative.clone() }
    }
}

impl<A: Ring> Arithmetic for Dual<A> {
    #[inline(always)]
    fn square_plus(&self, addend: &Self) -> Self {
        Self {
            value: self.value.square_plus(&addend.value),
            derivative: self.derivative.product_plus(&self.value.doubled(), &addend.derivative),
        }
    }
}

impl<A: Ring> Ring for Dual<A> {
    #[inline(always)]
    fn plus(&self, addend: &Self) -> Self {
        Self { value: self.value.plus(&addend.value), derivative: self.derivative.plus(&addend.derivative) }
    }

    #[inline(always)]
    fn product_plus(&self, factor: &Self, addend: &Self) -> Self {
        let by_factor = self.value.product_plus(&factor.derivative, &addend.derivative);
        Self {
            value: self.value.product_plus(&factor.value, &addend.value),
            derivative: self.derivative.product_plus(&factor.value, &by_factor),
        }
    }
}

/// `reference + offset`, where the offset may be far too small to survive that sum.
pub(super) struct Perturbed<A> {
    pub reference: A,
    pub offset: A,
}

impl<A: Ring> Perturbed<A> {
    pub fn new(reference: &A, offset: &A) -> Self {
        Self { reference: reference.clone(), offset: offset.clone() }
    }
}

impl<A: Ring> Arithmetic for Perturbed<A> {
    /// (Z + z)² - Z² = (2Z + z) z.
    fn square_plus(&self, addend: &Self) -> Self {
        Self {
            reference: self.reference.square_plus(&addend.reference),
            offset: self.reference.doubled().plus(&self.offset).product_plus(&self.offset, &addend.offset),
        }
    }
}
