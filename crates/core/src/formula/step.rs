//! One step of a built-in formula: opcodes that raise z to a power, with folds and turns on the way. Then c is added.
//!
//! No opcode but a square or a product changes |z|, so a step of power p scales: it takes t z to tᵖ times what it takes
//! z to. That lets small numbers be raised in units of their own.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use super::{FormulaError, Offset, Tangent};
use crate::number::{Complex64, Wide, WideComplex, WideMatrix};

pub const POWERS: RangeInclusive<u32> = 2..=16;
pub(super) const MOST_OPCODES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Re,
    Im,
}

/// Anticlockwise. Its factor is rounded to float32 as in Fraktaler 3, since a deep place depends on every bit of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    degrees: f32,
    factor: [f32; 2],
}

impl Turn {
    pub fn new(degrees: f32) -> Option<Self> {
        let (sine, cosine) = f64::from(degrees * std::f32::consts::PI / 180.0).sin_cos();
        // Adding zero leaves no negative zero, which would hash differently.
        sine.is_finite().then_some(Self { degrees: degrees + 0.0, factor: [cosine as f32, sine as f32] })
    }

    pub fn degrees(self) -> f32 {
        self.degrees
    }

    #[inline(always)]
    pub fn factor(self) -> Complex64 {
        Complex64::new(self.factor[0].into(), self.factor[1].into())
    }
}

impl Eq for Turn {}

impl Hash for Turn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.degrees.to_bits().hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    /// Takes the absolute value of one part.
    Fold(Part),
    Negate(Part),
    Turn(Turn),
    Square,
    /// Keeps z for [`Self::Multiply`].
    Store,
    Multiply,
}

/// A kind of complex number that opcodes can be run in.
pub trait Operand: Clone {
    fn fold(&mut self, part: Part);
    fn negate(&mut self, part: Part);
    fn turn(&mut self, factor: Complex64);
    fn square(&mut self);
    fn multiply(&mut self, other: &Self);

    #[inline(always)]
    fn run(&mut self, opcodes: &[Opcode]) {
        let (before, from_store) = opcodes.split_at(opcodes.iter().take_while(|code| **code != Opcode::Store).count());
        // Most steps store nothing, and then no copy takes up registers.
        for opcode in before {
            self.run_alone(*opcode);
        }
        if let [_, after @ ..] = from_store {
            let mut stored = self.clone();
            for opcode in after {
                match opcode {
                    Opcode::Store => stored = self.clone(),
                    Opcode::Multiply => self.multiply(&stored),
                    other => self.run_alone(*other),
                }
            }
        }
    }

    /// It does nothing for the opcodes that use the store.
    #[inline(always)]
    fn run_alone(&mut self, opcode: Opcode) {
        match opcode {
            Opcode::Square => self.square(),
            Opcode::Fold(Part::Re) => self.fold(Part::Re),
            Opcode::Fold(Part::Im) => self.fold(Part::Im),
            Opcode::Negate(Part::Re) => self.negate(Part::Re),
            Opcode::Negate(Part::Im) => self.negate(Part::Im),
            Opcode::Turn(turn) => self.turn(turn.factor()),
            Opcode::Store | Opcode::Multiply => {}
        }
    }
}

/// The degree in z.
#[derive(Clone)]
struct Degree(u32);

impl Operand for Degree {
    fn fold(&mut self, _: Part) {}
    fn negate(&mut self, _: Part) {}
    fn turn(&mut self, _: Complex64) {}

    fn square(&mut self) {
        self.0 = self.0.saturating_mul(2);
    }

    fn multiply(&mut self, other: &Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}

impl Operand for Complex64 {
    #[inline(always)]
    fn fold(&mut self, part: Part) {
        match part {
            Part::Re => self.re = self.re.abs(),
            Part::Im => self.im = self.im.abs(),
        }
    }

    #[inline(always)]
    fn negate(&mut self, part: Part) {
        *self = if part == Part::Re { -self.conj() } else { self.conj() };
    }

    #[inline(always)]
    fn turn(&mut self, factor: Complex64) {
        *self *= factor;
    }

    #[inline(always)]
    fn square(&mut self) {
        *self *= *self;
    }

    #[inline(always)]
    fn multiply(&mut self, other: &Self) {
        *self *= other;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    opcodes: Vec<Opcode>,
    power: u32,
}

impl Step {
    /// A product with nothing stored is by the z that the step began with.
    pub fn new(mut opcodes: Vec<Opcode>) -> Result<Self, FormulaError> {
        if opcodes.iter().find(|opcode| matches!(opcode, Opcode::Store | Opcode::Multiply)) == Some(&Opcode::Multiply) {
            opcodes.insert(0, Opcode::Store);
        }
        if opcodes.len() > MOST_OPCODES {
            return Err(FormulaError::Opcodes);
        }
        let mut degree = Degree(1);
        degree.run(&opcodes);
        if !POWERS.contains(&degree.0) {
            return Err(FormulaError::Power(degree.0.to_string()));
        }
        Ok(Self { opcodes, power: degree.0 })
    }

    /// `before`, then z to the power, then `after`.
    pub fn around_power(before: &[Opcode], power: u32, after: &[Opcode]) -> Result<Self, FormulaError> {
        if !POWERS.contains(&power) {
            return Err(FormulaError::Power(power.to_string()));
        }
        let mut opcodes = before.to_vec();
        opcodes.extend((!power.is_power_of_two()).then_some(Opcode::Store));
        for bit in (0..power.ilog2()).rev() {
            opcodes.push(Opcode::Square);
            opcodes.extend((power >> bit & 1 == 1).then_some(Opcode::Multiply));
        }
        opcodes.extend(after);
        Self::new(opcodes)
    }

    #[inline(always)]
    pub fn opcodes(&self) -> &[Opcode] {
        &self.opcodes
    }

    #[inline(always)]
    pub fn power(&self) -> u32 {
        self.power
    }

    /// Its derivative at a reference's point, whose `folds` are as an [`Offset`] wants them.
    pub(crate) fn slope(&self, point: WideComplex, folds: &[Wide]) -> WideMatrix {
        if point.mantissa == Complex64::ZERO {
            return WideMatrix::ZERO;
        }
        let offset =
            Tangent { value: Complex64::ZERO.into(), derivatives: [Complex64::ONE.into(), Complex64::I.into()] };
        let mut raised = Offset { reference: point.mantissa, share: 0.0, offset, folds, unit: 0 };
        raised.run(&self.opcodes);
        WideMatrix::new(raised.offset.derivatives.map(Complex64::from), (self.power as i32 - 1) * point.exponent)
    }

    /// In plain floats.
    pub fn next(&self, mut z: Complex64, c: Complex64) -> Complex64 {
        z.run(&self.opcodes);
        z + c
    }
}
