//! Numbers as floats that each hold one digit, of either sign, and are squared in SIMD vectors.
//!
//! The coefficients of a square come out as exact whole numbers, so neither the SIMD level nor the number of threads
//! changes any bit of an orbit.

mod carry;
mod crew;
mod schoolbook;
mod shape;
#[cfg(test)]
mod tests;
mod transform;
mod vector;

use std::cell::Cell;
use std::sync::Arc;

use crew::{Crew, Pace};
use dashu_int::IBig;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
pub use shape::Shape;
use transform::Roots;
use vector::{Buffer, Vector};

use super::{Fixed, Leading, fixed};
use crate::formula::{Arithmetic, quadratic};
use crate::number::{WideComplex, scale};

/// From this many digits on, a square may be shared among the cores.
const SHARED_LENGTH: usize = 4096;
/// This many digits hold more than a float does, even when the first is 1.
const LEADING_DIGITS: usize = 8;

#[derive(Clone)]
enum Method {
    Schoolbook { scratch: Buffer },
    Transform { roots: Arc<Roots>, pace: Pace },
}

/// A number, with the room and the tables to square it in place.
#[derive(Clone)]
struct Register {
    shape: Shape,
    level: Level,
    /// Those of the level's vectors, by which the digits are laid out.
    lanes: usize,
    digits: Buffer,
    method: Method,
}

/// A point and its constant.
#[derive(Clone)]
pub struct Digits {
    z: Register,
    constant: Arc<Buffer>,
}

/// A square takes the place of its operand, which is then gone, so that a step neither allocates nor copies.
enum Operand<'a> {
    Register(Cell<Option<&'a mut Register>>),
    Constant(&'a Buffer),
}

impl Arithmetic for Operand<'_> {
    #[inline(always)]
    fn square_plus(&self, addend: &Self) -> Self {
        let (Self::Register(register), Self::Constant(addend)) = (self, addend) else {
            unreachable!("z² + c squares its point and adds its constant")
        };
        let register = register.take().expect("z² + c squares its point once");
        register.square_plus(addend);
        Self::Register(Some(register).into())
    }
}

impl Digits {
    pub fn new(shape: Shape, level: Level, z: &Fixed, constant: &Fixed) -> Self {
        fn lanes<S: Simd>(_: S) -> usize {
            S::f64s::LEN
        }
        let (method, rows) = match shape.rows {
            1 => (Method::Schoolbook { scratch: Buffer::zeros(schoolbook::scratch_length(shape)) }, 1),
            rows => (Method::Transform { roots: Roots::new(shape).into(), pace: Pace::default() }, 2 * rows),
        };
        let lanes = dispatch!(level, simd => lanes(simd));
        let mut register = Register { shape, level, lanes, digits: Buffer::zeros(0), method };
        register.digits = register.laid_out(z, rows);
        Self { constant: register.laid_out(constant, shape.rows).into(), z: register }
    }

    pub fn step(&mut self) -> WideComplex {
        quadratic::step(&Operand::Register(Some(&mut self.z).into()), &Operand::Constant(&self.constant));
        super::to_wide([self.z.leading(0), self.z.leading(1)])
    }

    /// With all its bits, or at least so many.
    pub fn to_fixed(&self, bits: i32) -> Fixed {
        let digit_bits = self.z.shape.digit_bits;
        let length = self.z.shape.length().min((bits.max(0) / digit_bits) as usize + 3);
        Fixed { parts: [0, 1].map(|part| self.z.to_integer(part, length)), bits: digit_bits * (length as i32 - 1) }
    }
}

impl Register {
    #[inline(always)]
    fn square_plus(&mut self, addend: &Buffer) {
        #[inline(always)]
        fn with_lanes<S: Simd>(simd: S, register: &mut Register, addend: &Buffer) {
            if const { S::f64s::LEN == 8 } {
                register.square_plus_in::<S, 8>(simd, addend)
            } else if const { S::f64s::LEN == 4 } {
                register.square_plus_in::<S, 4>(simd, addend)
            } else {
                register.square_plus_in::<S, 2>(simd, addend)
            }
        }
        dispatch!(self.level, simd => with_lanes(simd, self, addend))
    }

    #[inline(always)]
    fn square_plus_in<S: Simd, const L: usize>(&mut self, simd: S, addend: &Buffer) {
        let (shape, digits, addend) = (self.shape, self.digits.vectors_mut::<L>(), addend.vectors());
        match &mut self.method {
            Method::Schoolbook { scratch } => {
                schoolbook::square(simd, digits, scratch.floats_mut());
                carry::add_and_carry(simd, shape, digits, addend, true, &mut [Vector::zero(simd); 3]);
            }
            Method::Transform { roots, pace } => {
                let mut step = |crew: Crew| transform::square_plus(simd, shape, roots, crew, digits, addend);
                if shape.length() < SHARED_LENGTH { step(Crew(None)) } else { pace.run(step) }
            }
        }
    }

    /// Where one part of a digit is among the floats.
    #[inline(always)]
    fn place(&self, part: usize, index: usize) -> usize {
        let Shape { row_length, .. } = self.shape;
        let padding =
            if index < row_length { 0 } else { (index >> row_length.ilog2()) * (self.shape.stride() - row_length) };
        let (index, lane) = (index + padding, index & (self.lanes - 1));
        2 * (index - lane) + part * self.lanes + lane
    }

    fn laid_out(&self, number: &Fixed, rows: usize) -> Buffer {
        let (mut buffer, bits) = (Buffer::zeros(2 * rows * self.shape.stride()), self.shape.digit_bits);
        let floats = buffer.floats_mut();
        for (part, integer) in number.with_bits(self.shape.bits()).parts.iter().enumerate() {
            let (mut bytes, mut window, mut filled) = (fixed::bytes(integer), 0i64, 0);
            for index in (0..self.shape.length()).rev() {
                // The whole part may be wider than a digit.
                let width = if index == 0 { 32 } else { bits };
                while filled < width {
                    window += i64::from(bytes.next().unwrap_or_default()) << filled;
                    filled += 8;
                }
                let digit = window << (64 - width) >> (64 - width);
                floats[self.place(part, index)] = digit as f64;
                (window, filled) = ((window - digit) >> width, filled - width);
            }
        }
        buffer
    }

    /// The first `length` digits.
    fn to_integer(&self, part: usize, length: usize) -> IBig {
        let (mut bytes, mut window, mut filled) = (Vec::with_capacity(3 * length + 8), 0i64, 0);
        for index in (0..length).rev() {
            if filled >= 32 {
                bytes.extend((window as u32).to_le_bytes());
                (window, filled) = (window >> 32, filled - 32);
            }
            window += (self.digits.floats()[self.place(part, index)] as i64) << filled;
            filled += self.shape.digit_bits;
        }
        bytes.extend(window.to_le_bytes());
        IBig::from_le_bytes(&bytes)
    }

    /// No digit is much over half the base, so the first that is not zero outweighs all the others.
    #[inline(always)]
    fn leading(&self, part: usize) -> Leading {
        let (floats, length, bits) = (self.digits.floats(), self.shape.length(), self.shape.digit_bits);
        let inverse = scale(1.0, -bits);
        let from = |first: usize, end: usize| {
            (first..end).rfold(0.0, |sum, index| sum * inverse + floats[self.place(part, index)])
        };
        // Most often a few digits will do.
        let few = if bits >= 20 { 5 } else { LEADING_DIGITS };
        let value = if bits >= 20 { from(0, 5) } else { from(0, LEADING_DIGITS) };
        if value.abs() >= scale(1.0, 56 - (few as i32 - 1) * bits) {
            return (value, 0);
        }
        let first = (0..length).find(|index| floats[self.place(part, *index)] != 0.0).unwrap_or(0);
        (from(first, length.min(first + LEADING_DIGITS)), -bits * first as i32)
    }
}
