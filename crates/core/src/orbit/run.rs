//! Joins the steps that are all but linear for every orbit that can still be near. See "Runs" in docs/jumps.md.

use serde::{Deserialize, Serialize};

use super::stride::Passage;
use crate::formula::quadratic;
use crate::number::{Wide, WideComplex};

/// The offsets in a run stay below this power of two beside the orbit, in the sum over its steps.
const BEND_EXPONENT: i32 = -27;
/// A part this many bits below what it is added to is lost.
const LOST_BITS: i32 = 64;
/// Below this power of two an orbit may be attracted to a cycle, which a walk must see step by step.
const FLATTEST_EXPONENT: i32 = -64;

/// How a reference orbit has spread its neighbours so far.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Growth {
    /// The derivative by the start, or in a critical orbit by the first point after 0.
    pub slope: WideComplex,
    /// The most that a derivative has been beside the orbit, as a power of two. An offset that began above its
    /// inverse has been as large as the orbit, and is followed no more.
    pub steepest: i32,
    /// The sum of each step's nonlinearity. Offsets well below its inverse have a convergent series.
    pub bend: Wide,
}

impl Growth {
    pub const START: Self = Self { slope: WideComplex::ONE, steepest: 0, bend: Wide::ZERO };

    /// Follows the step from `point`, where the derivative by the constant or the start is `derivative`.
    pub fn step(&mut self, point: WideComplex, derivative: WideComplex) {
        self.steepest = self.steepest.max(self.slope.exponent.min(derivative.exponent) - point.exponent);
        let [linear, quadratic] = quadratic::taylor(point);
        // At 0 itself the orbit has closed, and no series reaches past it.
        let bend = if linear == WideComplex::ZERO { Wide::new(1.0, 1 << 28) } else { (quadratic / linear).abs() };
        self.pass(linear, bend);
    }

    /// Follows steps with this slope and sum of nonlinearities.
    pub fn pass(&mut self, slope: WideComplex, bend: Wide) {
        self.bend = self.bend + self.slope.abs() * bend;
        self.slope = self.slope * slope;
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Run {
    pub steps: u64,
    pub slope: WideComplex,
    /// The sum of the steps' nonlinearities, and that of their sizes.
    square: WideComplex,
    pub bend: Wide,
    by_constant: WideComplex,
    /// As powers of two: the most that the bend may be, and the least that the slope may.
    most_bend: i32,
    least_slope: i32,
    /// The same for the largest offset of the constant.
    constant_exponent: i32,
}

impl Run {
    pub fn new(growth: &Growth, derivative: WideComplex) -> Self {
        Self {
            steps: 0,
            slope: WideComplex::ONE,
            square: WideComplex::ZERO,
            bend: Wide::ZERO,
            by_constant: WideComplex::ZERO,
            most_bend: BEND_EXPONENT + growth.steepest - growth.slope.exponent.max(derivative.exponent),
            least_slope: FLATTEST_EXPONENT - growth.slope.exponent,
            constant_exponent: -growth.steepest,
        }
    }

    /// Takes in the step from `point`, unless it is too far from linear.
    #[inline]
    pub fn extend(&mut self, point: WideComplex) -> bool {
        let slope = quadratic::derivative(&point, &self.slope, &WideComplex::ZERO);
        // The constant's share of the offset grows as the slope falls.
        let by_constant = self.by_constant.exponent.max(-slope.exponent);
        let most_bend = self.most_bend.min(BEND_EXPONENT - self.constant_exponent - by_constant);
        if (self.slope.exponent - point.exponent).max(self.bend.exponent) >= most_bend
            || slope.exponent < self.least_slope
        {
            return false;
        }
        if self.slope.exponent - point.exponent > self.bend.exponent - LOST_BITS {
            let [linear, quadratic] = quadratic::taylor(point);
            let nonlinearity = self.slope * quadratic / linear;
            (self.square, self.bend) = (self.square + nonlinearity, self.bend + nonlinearity.abs());
        }
        if -slope.exponent > self.by_constant.exponent - LOST_BITS {
            self.by_constant = self.by_constant + WideComplex::ONE / slope;
        }
        (self.slope, self.steps) = (slope, self.steps + 1);
        true
    }

    pub fn passage(&self) -> Passage {
        let bends = [self.square, WideComplex::ZERO, WideComplex::ZERO];
        Passage { slope: self.slope, bends, by_constant: self.by_constant }
    }
}
