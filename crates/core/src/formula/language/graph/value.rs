//! Real arithmetic that builds nodes, and leaves out those that do nothing.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::Operation::{self, *};
use super::{Graph, Id, Node};

#[derive(Clone, Copy)]
pub struct Value<'g> {
    pub graph: &'g Graph,
    pub id: Id,
}

impl<'g> Value<'g> {
    pub fn constant(self, number: f64) -> Self {
        self.graph.constant(number)
    }

    pub fn node(self) -> Node {
        self.graph.0.borrow().list[self.id]
    }

    pub fn operand(self, slot: usize) -> Self {
        self.graph.value(self.node().slots[slot])
    }

    pub fn known(self) -> Option<f64> {
        let operation = self.node().operation;
        operation.number().filter(|_| matches!(operation, Constant(_)))
    }

    pub fn is(self, number: f64) -> bool {
        self.known() == Some(number)
    }

    /// From one step to the next.
    pub fn is_changing(self) -> bool {
        self.graph.0.borrow().is_changing[self.id]
    }

    /// Of a state.
    pub fn set_next(self, next: Self) {
        // States are all replaced at once, so one that takes another's old value needs a copy of it.
        let is_other_state = matches!(next.node().operation, State(_)) && next.id != self.id;
        let next = if is_other_state { next.unary(Operation::Copy) } else { next };
        if let State(serial) = self.node().operation {
            self.graph.0.borrow_mut().carried[serial].next = next.id;
        }
    }

    fn unary(self, operation: Operation) -> Self {
        self.graph.apply(operation, &[self])[0]
    }

    fn binary(self, operation: Operation, other: Self) -> Self {
        self.graph.apply(operation, &[self, other])[0]
    }

    /// In one order for both, so that a + b and b + a are one node.
    fn commuting(self, operation: Operation, other: Self) -> Self {
        if self.id < other.id { self.binary(operation, other) } else { other.binary(operation, self) }
    }

    fn is_never_negative(self) -> bool {
        matches!(self.node().operation, Norm | Abs | Sqrt | Exp) || self.is_truth()
    }

    fn is_truth(self) -> bool {
        matches!(self.node().operation, Less | LessOrEqual | NotEqual | And)
    }

    pub fn abs(self) -> Self {
        if self.is_never_negative() { self } else { self.unary(Abs) }
    }

    pub fn copysign(self, sign: Self) -> Self {
        self.binary(CopySign, sign)
    }

    pub fn min(self, other: Self) -> Self {
        self.binary(Min, other)
    }

    pub fn max(self, other: Self) -> Self {
        self.binary(Max, other)
    }

    pub fn clamp(self, least: f64, most: f64) -> Self {
        self.max(self.constant(least)).min(self.constant(most))
    }

    pub fn sqrt(self) -> Self {
        self.unary(Sqrt)
    }

    pub fn floor(self) -> Self {
        self.unary(Floor)
    }

    pub fn fract(self) -> Self {
        self - self.floor()
    }

    pub fn exp(self) -> Self {
        self.unary(Exp)
    }

    pub fn ln(self) -> Self {
        self.unary(Ln)
    }

    pub fn atan2(self, x: Self) -> Self {
        if self.is(0.0) && x.is_never_negative() { self } else { self.binary(Atan2, x) }
    }

    pub fn sin_cos(self) -> [Self; 2] {
        self.graph.apply(SinCos, &[self])
    }

    pub fn sinh_cosh(self) -> [Self; 2] {
        self.graph.apply(SinhCosh, &[self])
    }

    /// self² + other².
    pub fn norm(self, other: Self) -> Self {
        self.binary(Norm, other)
    }

    pub fn less(self, other: Self) -> Self {
        self.binary(Less, other)
    }

    pub fn less_or_equal(self, other: Self) -> Self {
        self.binary(LessOrEqual, other)
    }

    pub fn not_equal(self, other: Self) -> Self {
        self.commuting(NotEqual, other)
    }

    pub fn truth(self) -> Self {
        if self.is_truth() { self } else { self.not_equal(self.constant(0.0)) }
    }

    pub fn and(self, other: Self) -> Self {
        match [self, other].map(Self::truth) {
            [known, other] | [other, known] if known.known().is_some() => known * other,
            [first, second] => first.binary(And, second),
        }
    }

    /// `then` where this is true, and `otherwise` elsewhere.
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        match self.known() {
            Some(0.0) => otherwise,
            None if then.id != otherwise.id && !(then.is(0.0) && otherwise.is(0.0)) => {
                self.graph.node(Select, &[self, then, otherwise])
            }
            _ => then,
        }
    }

    /// This, or `fallback` if it is no number or its size is not below `bound`.
    pub fn within_or(self, bound: f64, fallback: f64) -> Self {
        self.abs().less(self.constant(bound)).select(self, self.constant(fallback))
    }
}

impl Add for Value<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match [self, other] {
            [zero, other] | [other, zero] if zero.is(0.0) && other.known().is_none() => other,
            // A product that never changes is better left outside the loop.
            [product, other] | [other, product] if product.node().operation == Multiply && product.is_changing() => {
                self.graph.node(MultiplyAdd, &[product.operand(0), product.operand(1), other])
            }
            _ => self.commuting(Operation::Add, other),
        }
    }
}

impl Sub for Value<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        match (self.known(), other.known()) {
            (Some(0.0), None) => -other,
            (None, Some(number)) => self + -number,
            _ => self.binary(Subtract, other),
        }
    }
}

impl Mul for Value<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (factor, other) = if self.known().is_some() { (self, other) } else { (other, self) };
        match factor.known().filter(|_| other.known().is_none()) {
            Some(0.0) => factor,
            Some(1.0) => other,
            Some(-1.0) => -other,
            _ => factor.commuting(Multiply, other),
        }
    }
}

fn is_power_of_two(number: f64) -> bool {
    number.is_normal() && number.to_bits() << 12 == 0
}

impl Div for Value<'_> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        match (self.known(), other.known()) {
            (Some(0.0), None) => self,
            (None, Some(number)) if is_power_of_two(number) => self.mul(number.recip()),
            _ => self.binary(Divide, other),
        }
    }
}

impl Neg for Value<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        if self.node().operation == Negate { self.operand(0) } else { self.unary(Negate) }
    }
}

impl Add<f64> for Value<'_> {
    type Output = Self;

    fn add(self, number: f64) -> Self {
        self + self.constant(number)
    }
}

impl Mul<f64> for Value<'_> {
    type Output = Self;

    fn mul(self, number: f64) -> Self {
        self * self.constant(number)
    }
}
