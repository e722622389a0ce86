//! Complex arithmetic that builds nodes.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::Operation::{Inverse, Product, Square, TwiceProduct};
use super::Value;

/// Whole powers up to this are products.
const MOST_WHOLE_POWER: f64 = 1024.0;

/// How a number depends on the sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Not at all, but for jumps.
    Flat,
    /// One complex derivative says it all.
    Holomorphic,
    Bent,
}

#[derive(Clone, Copy)]
pub struct Number<'g> {
    pub re: Value<'g>,
    pub im: Value<'g>,
    pub kind: Kind,
}

impl<'g> Number<'g> {
    pub fn flat(re: Value<'g>, im: Value<'g>) -> Self {
        Self { re, im, kind: Kind::Flat }
    }

    pub fn real(re: Value<'g>) -> Self {
        Self::flat(re, re.constant(0.0))
    }

    pub fn constant(self, number: f64) -> Self {
        Self::real(self.re.constant(number))
    }

    /// A holomorphic function of this.
    pub fn with(self, re: Value<'g>, im: Value<'g>) -> Self {
        Self { re, im, kind: self.kind }
    }

    /// Any other function of this.
    pub fn bent(self, re: Value<'g>, im: Value<'g>) -> Self {
        Self { re, im, kind: if self.kind == Kind::Flat { Kind::Flat } else { Kind::Bent } }
    }

    /// A holomorphic function of both.
    fn joined(self, other: Self, [re, im]: [Value<'g>; 2]) -> Self {
        Self { re, im, kind: self.kind.max(other.kind) }
    }

    pub fn parts(self) -> [Value<'g>; 2] {
        [self.re, self.im]
    }

    pub fn norm(self) -> Value<'g> {
        self.re.norm(self.im)
    }

    /// Times i.
    pub fn turned(self) -> Self {
        self.with(-self.im, self.re)
    }

    /// This where `condition` is true, and `other` elsewhere.
    pub fn or(self, other: Self, condition: Value<'g>) -> Self {
        self.joined(other, [condition.select(self.re, other.re), condition.select(self.im, other.im)])
    }

    fn is_changing(self) -> bool {
        self.re.is_changing() || self.im.is_changing()
    }

    fn is_finite_constant(self) -> bool {
        self.parts().iter().all(|part| part.known().is_some_and(f64::is_finite))
    }

    fn is_on_an_axis(self) -> bool {
        self.re.is(0.0) || self.im.is(0.0)
    }

    pub fn inverse(self) -> Self {
        match self.im.is(0.0) {
            true => self.with(self.re.constant(1.0) / self.re, -self.im),
            false => self.joined(self, self.re.graph.apply(Inverse, &self.parts())),
        }
    }

    pub fn twice_product(self, other: Self) -> Self {
        let nothing = self.re.constant(-0.0);
        if self.is_on_an_axis() || other.is_on_an_axis() {
            return self * (other + other);
        }
        self.joined(other, self.re.graph.apply(TwiceProduct, &[self.re, self.im, other.re, other.im, nothing, nothing]))
    }

    /// The sum as one operation, if this is a product that changes and has had nothing added yet.
    fn fused(self, addend: Self) -> Option<Self> {
        let node = self.re.node();
        let is_whole = matches!(node.operation, Product | TwiceProduct | Square) && self.im.id == self.re.id + 1;
        let factors = node.operands().len().checked_sub(2).filter(|_| is_whole && self.is_changing())?;
        (self.re.operand(factors).is(0.0) && self.re.operand(factors + 1).is(0.0)).then(|| {
            let operands: Vec<_> = (0..factors).map(|slot| self.re.operand(slot)).chain(addend.parts()).collect();
            self.joined(addend, self.re.graph.apply(node.operation, &operands))
        })
    }

    pub fn root(self) -> Self {
        let larger = ((self.norm().sqrt() + self.re.abs()) * 0.5).sqrt();
        let smaller = larger.select(self.im / (larger * 2.0), self.im.constant(0.0));
        let is_left = self.re.less(self.re.constant(0.0));
        self.with(is_left.select(smaller.abs(), larger), is_left.select(larger.copysign(self.im), smaller))
    }

    pub fn exp(self) -> Self {
        let (size, [sin, cos]) = (self.re.exp(), self.im.sin_cos());
        self.with(size * cos, size * sin)
    }

    fn plain_log(self) -> Self {
        self.with(self.norm().ln() * 0.5, self.im.atan2(self.re))
    }

    /// To Fractint, that of 0 is 0.
    pub fn log(self) -> Self {
        self.plain_log().or(self.constant(0.0), self.norm())
    }

    /// To Fractint, any power of 0 is 0.
    pub fn power(self, exponent: Self) -> Self {
        let is_whole = |power: &f64| exponent.im.is(0.0) && power.fract() == 0.0 && power.abs() <= MOST_WHOLE_POWER;
        let unless_zero = |power: Self| power.or(self.constant(0.0), self.norm());
        match exponent.re.known().filter(is_whole) {
            Some(0.0) => self.constant(1.0),
            Some(power @ 0.0..) => self.whole_power(power as u32),
            Some(power) => unless_zero(self.inverse().whole_power(-power as u32)),
            None => unless_zero((self.plain_log() * exponent).exp()),
        }
    }

    fn whole_power(self, power: u32) -> Self {
        (0..power.ilog2()).rev().fold(self, |z, bit| if power >> bit & 1 == 1 { z * z * self } else { z * z })
    }
}

impl Add for Number<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let plain = || self.joined(other, [self.re + other.re, self.im + other.im]);
        if [self, other].iter().any(|number| number.re.is(0.0) && number.im.is(0.0)) {
            return plain();
        }
        self.fused(other).or_else(|| other.fused(self)).unwrap_or_else(plain)
    }
}

impl Sub for Number<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        match self.is_changing() && !other.is_changing() {
            true => self + -other,
            false => self.joined(other, [self.re - other.re, self.im - other.im]),
        }
    }
}

impl Neg for Number<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.with(-self.re, -self.im)
    }
}

/// A real factor scales each part. Constants are multiplied out in full, as in Fractint: the sign of a zero part then
/// decides the branch of a later power, and people's places depend on it.
impl Mul for Number<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        // Adding a negative zero changes no number, not even a zero.
        let (graph, nothing) = (self.re.graph, self.re.constant(-0.0));
        let in_full = || graph.apply(Product, &[self.re, self.im, other.re, other.im, nothing, nothing]);
        let parts = match [self, other] {
            _ if self.is_finite_constant() && other.is_finite_constant() => in_full(),
            [z, real] | [real, z] if real.im.is(0.0) => [z.re * real.re, z.im * real.re],
            [z, imaginary] | [imaginary, z] if imaginary.re.is(0.0) => [z.im * -imaginary.im, z.re * imaginary.im],
            _ if (self.re.id, self.im.id) == (other.re.id, other.im.id) => {
                graph.apply(Square, &[self.re, self.im, nothing, nothing])
            }
            _ => in_full(),
        };
        self.joined(other, parts)
    }
}

impl Div for Number<'_> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        match other.im.is(0.0) {
            // Its imaginary zero has the sign that the full quotient gives.
            true if self.im.is(0.0) && self.is_finite_constant() && other.is_finite_constant() => {
                self.joined(other, [self.re / other.re, self.im * other.re - self.re * other.im])
            }
            true => self.joined(other, [self.re / other.re, self.im / other.re]),
            false => self * other.inverse(),
        }
    }
}
