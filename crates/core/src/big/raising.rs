//! Opcodes in big numbers.

use std::cell::RefCell;

use dashu_int::IBig;

use super::Fixed;
use super::fixed::{shifted, to_wide};
use crate::formula::{Operand, Part, Step};
use crate::number::{Complex64, Wide, scale};

/// A turn's factor is a whole number of these, unless a part of it is too small to matter in float32.
const TURN_BITS: i32 = 100;

#[derive(Clone)]
struct Raising<'a> {
    z: Fixed,
    /// Each product is rounded to this many bits.
    bits: i32,
    degree: i32,
    /// The exponent of the point that the step began with.
    unit: i32,
    folds: &'a RefCell<&'a mut Vec<Wide>>,
}

impl Raising<'_> {
    fn round(&mut self, parts: [IBig; 2], bits: i32) {
        self.z = Fixed { parts: parts.map(|part| shifted(part, self.bits - bits)), bits: self.bits };
    }

    fn multiply_by(&mut self, Fixed { parts: [u, v], bits }: &Fixed) {
        let [x, y] = &self.z.parts;
        let shared = u * (x + y);
        self.round([&shared - y * (u + v), shared + x * (v - u)], self.z.bits + bits);
    }
}

impl Operand for Raising<'_> {
    fn fold(&mut self, part: Part) {
        let folded = to_wide(&self.z.parts[part as usize], self.z.bits);
        self.folds.borrow_mut().push(Wide::new(folded.mantissa, folded.exponent - (self.degree - 1) * self.unit));
        if folded.mantissa < 0.0 {
            self.negate(part);
        }
    }

    fn negate(&mut self, part: Part) {
        let part = &mut self.z.parts[part as usize];
        *part = -std::mem::take(part);
    }

    fn turn(&mut self, factor: Complex64) {
        let parts = [factor.re, factor.im].map(|part| IBig::from(scale(part, TURN_BITS) as i128));
        self.multiply_by(&Fixed { parts, bits: TURN_BITS });
    }

    fn square(&mut self) {
        let [x, y] = &self.z.parts;
        self.round([(x + y) * (x - y), (x * y) << 1], 2 * self.z.bits);
        self.degree *= 2;
    }

    fn multiply(&mut self, other: &Self) {
        self.multiply_by(&other.z);
        self.degree += other.degree;
    }
}

impl Fixed {
    /// Takes a step, to the bits of its constant. Adds to `folds` what each fold took the absolute value of, over the
    /// point's size `2^unit` once for each degree above the first: an offset has by then grown by about as much.
    pub fn step(self, step: &Step, constant: &Self, unit: i32, folds: &mut Vec<Wide>) -> Self {
        let folds = RefCell::new(folds);
        let mut raising = Raising { z: self, bits: constant.bits, degree: 1, unit, folds: &folds };
        raising.run(step.opcodes());
        let [re, im] = raising.z.parts;
        Self { parts: [re + &constant.parts[0], im + &constant.parts[1]], bits: constant.bits }
    }
}
