//! The orbit of 0, with the derivatives that describe a component of the set whose period is the orbit's length.

use crate::formula::{ESCAPE_NORM, Quadratic};
use crate::location::Point;
use crate::number::{Wide, WideComplex};
use crate::orbit::FixedOrbit;

pub struct Trace {
    pub orbit: FixedOrbit,
    pub steps: u32,
    /// The derivative of the point by the first point after 0.
    pub by_start: WideComplex,
}

impl Trace {
    /// After its first step.
    pub fn new(formula: Quadratic, constant: &Point, accuracy_bits: i32) -> Self {
        let mut orbit = FixedOrbit::critical(formula, constant, accuracy_bits);
        orbit.step();
        Self { orbit, steps: 1, by_start: WideComplex::ONE }
    }

    pub fn step(&mut self) {
        self.by_start = self.orbit.formula.derivative(&self.orbit.point(), &self.by_start, &WideComplex::ZERO);
        self.orbit.step();
        self.steps += 1;
    }

    pub fn has_escaped(&self) -> bool {
        self.orbit.point().to_complex().norm_sqr() > ESCAPE_NORM
    }

    /// Newton's estimate of the constant minus the nucleus.
    pub fn miss(&self) -> WideComplex {
        self.orbit.point() / self.orbit.derivative()
    }

    /// The component's scale, where the main cardioid has 1.
    pub fn size(&self) -> Wide {
        Wide::from(1.0) / (self.by_start * self.orbit.derivative()).abs()
    }
}

/// The second derivatives along a [`Trace`], which tell a cardioid from a disc.
pub struct Shape {
    by_constant_twice: WideComplex,
    by_both: WideComplex,
}

impl Shape {
    pub const NEW: Self = Self { by_constant_twice: WideComplex::ZERO, by_both: WideComplex::ZERO };

    /// Call it before each of the trace's steps.
    pub fn step(&mut self, trace: &Trace) {
        let (formula, point, by_constant) = (trace.orbit.formula, trace.orbit.point(), trace.orbit.derivative());
        self.by_constant_twice = formula.second_derivative(point, [by_constant; 2], self.by_constant_twice);
        self.by_both = formula.second_derivative(point, [by_constant, trace.by_start], self.by_both);
    }

    /// The multiplier's second-order term at the nucleus is near 0 in a cardioid and near 1 in a disc.
    pub fn is_cardioid(&self, trace: &Trace) -> bool {
        let by_constant = trace.orbit.derivative();
        let second_order = self.by_constant_twice / by_constant * 0.5 + self.by_both / trace.by_start;
        (-second_order / (by_constant * trace.by_start)).to_complex().re < 0.5
    }
}
