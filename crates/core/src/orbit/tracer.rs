//! An orbit of any built-in formula in big numbers, with its derivative as a matrix.

use serde::{Deserialize, Serialize};

use crate::big::Fixed;
use crate::formula::{Hybrid, Step};
use crate::location::Point;
use crate::number::{Wide, WideComplex, WideMatrix};

/// A step's bits are a multiple of this, and at least this many more than it needs.
const GRAIN_BITS: i32 = 32;

/// Like a [`FixedOrbit`](super::FixedOrbit), it drops a bit each time that its derivative doubles.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tracer {
    hybrid: Hybrid,
    phases: usize,
    phase: usize,
    z: Fixed,
    point: WideComplex,
    /// With all its bits, and with those of the last step.
    constant: [Fixed; 2],
    accuracy_bits: i32,
    most_bits: i32,
    derivative: WideMatrix,
    of_constant: WideMatrix,
    folds: Vec<Wide>,
}

impl Tracer {
    /// The orbit of 0 from the step of this phase on, under a constant that is right to `2^-accuracy_bits`.
    pub fn critical(hybrid: &Hybrid, phase: usize, constant: &Point, accuracy_bits: i32) -> Self {
        let tracer = Self::new(hybrid, &Point::default(), constant, accuracy_bits, accuracy_bits);
        Self { phase, derivative: WideMatrix::ZERO, of_constant: WideMatrix::IDENTITY, ..tracer }
    }

    /// The orbit of a start that is right to `2^-accuracy_bits`.
    pub fn from_start(hybrid: &Hybrid, start: &Point, constant: &Point, accuracy_bits: i32) -> Self {
        // Passing the critical point raises every offset to the power.
        Self::new(hybrid, start, constant, accuracy_bits, hybrid.highest_power() as i32 * accuracy_bits)
    }

    fn new(hybrid: &Hybrid, start: &Point, constant: &Point, accuracy_bits: i32, most_bits: i32) -> Self {
        let most_bits = most_bits.max(2 * GRAIN_BITS);
        let [z, constant] = [start, constant].map(|point| Fixed::new(point, most_bits + 2 * GRAIN_BITS));
        Self {
            hybrid: hybrid.clone(),
            phases: hybrid.cycle().len(),
            phase: 0,
            point: z.to_wide(),
            z,
            constant: [constant.clone(), constant],
            accuracy_bits,
            most_bits,
            derivative: WideMatrix::IDENTITY,
            of_constant: WideMatrix::ZERO,
            folds: Vec::new(),
        }
    }

    pub fn point(&self) -> WideComplex {
        self.point
    }

    /// The point, with this many bits.
    pub(crate) fn fixed_point(&self, bits: i32) -> Fixed {
        self.z.with_bits(bits)
    }

    /// Of the point, by the constant for a critical orbit and by the start otherwise.
    pub fn derivative(&self) -> WideMatrix {
        self.derivative
    }

    /// That of the next step.
    pub fn phase(&self) -> usize {
        self.phase
    }

    pub fn next_step(&self) -> &Step {
        &self.hybrid.steps()[self.phase]
    }

    /// What the last step folded, as an `Offset` wants it.
    pub(super) fn folds(&self) -> &[Wide] {
        &self.folds
    }

    /// Takes one step, and returns that step's own derivative. An orbit that has escaped must not go on.
    pub fn step(&mut self) -> WideMatrix {
        let step = &self.hybrid.steps()[self.phase];
        let unit = if self.point == WideComplex::ZERO { 0 } else { self.point.exponent };
        let least_gain = self.derivative.exponent + (step.power() as i32 - 1) * (unit - 1).min(0);
        let needed = (self.accuracy_bits - least_gain).clamp(2 * GRAIN_BITS, self.most_bits);
        let [whole, constant] = &mut self.constant;
        if !(needed + GRAIN_BITS..needed + 4 * GRAIN_BITS).contains(&constant.bits) {
            *constant = whole.with_bits((needed / GRAIN_BITS + 2) * GRAIN_BITS);
        }
        self.folds.clear();
        self.z = std::mem::take(&mut self.z).step(step, constant, unit, &mut self.folds);
        let slope = step.slope(self.point, &self.folds);
        (self.point, self.derivative) = (self.z.to_wide(), slope * self.derivative + self.of_constant);
        self.phase = (self.phase + 1) % self.phases;
        slope
    }
}
