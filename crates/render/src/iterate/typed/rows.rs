//! Rows of SIMD vectors, and the interpreter that runs instructions on them.

use std::cell::Cell;

use cardioid_core::typed::Operation;
use fearless_simd::prelude::*;

use super::assembly::{Instruction, Row, Transfer};
use super::elementary;

/// In a row. So many hide an instruction's decoding and its latency, and have at most 64 lanes.
pub const VECTORS: usize = 8;
pub const MOST_LANES: usize = 64;

/// A bit for each lane of a row.
pub type Lanes = u64;

/// In cells, since an instruction may write a row that it reads.
pub struct Rows<S: Simd> {
    pub simd: S,
    rows: Vec<[Cell<S::f64s>; VECTORS]>,
}

/// Where a run of steps stands.
pub struct Course<'a> {
    pub alive: Lanes,
    /// The steps taken since the batch began.
    pub clock: f64,
    pub kept: &'a [Transfer],
    /// It gets the clock at which each lane fails its test.
    pub ended: Row,
}

impl<S: Simd> Rows<S> {
    pub const LANES: usize = VECTORS * S::f64s::LEN;
    pub const ALL: Lanes = Lanes::MAX >> (MOST_LANES - Self::LANES);

    #[inline(always)]
    pub fn new(simd: S, count: Row) -> Self {
        let zero = Cell::new(S::f64s::splat(simd, 0.0));
        Self { simd, rows: vec![std::array::from_fn(|_| zero.clone()); count as usize] }
    }

    #[inline(always)]
    pub fn row(&self, row: Row) -> &[Cell<S::f64s>; VECTORS] {
        &self.rows[row as usize]
    }

    #[inline(always)]
    fn bits(lanes: Lanes, vector: usize) -> u64 {
        lanes >> (vector * S::f64s::LEN) & ((1 << S::f64s::LEN) - 1)
    }

    #[inline(always)]
    pub fn mask(&self, lanes: Lanes, vector: usize) -> S::mask64s {
        S::mask64s::from_bitmask(self.simd, Self::bits(lanes, vector))
    }

    #[inline(always)]
    pub fn lane(&self, row: Row, lane: usize) -> f64 {
        self.row(row)[lane / S::f64s::LEN].get()[lane % S::f64s::LEN]
    }

    #[inline(always)]
    pub fn lanes_of(mask: S::mask64s, vector: usize) -> Lanes {
        mask.to_bitmask() << (vector * S::f64s::LEN)
    }

    #[inline(always)]
    pub fn read(&self, row: Row) -> [f64; MOST_LANES] {
        let mut numbers = [0.0; MOST_LANES];
        for (cell, part) in self.row(row).iter().zip(numbers.chunks_exact_mut(S::f64s::LEN)) {
            cell.get().store_slice(part);
        }
        numbers
    }

    #[inline(always)]
    pub fn write(&self, row: Row, numbers: &[f64; MOST_LANES]) {
        for (cell, part) in self.row(row).iter().zip(numbers.chunks_exact(S::f64s::LEN)) {
            cell.set(S::f64s::from_slice(self.simd, part));
        }
    }

    #[inline(always)]
    pub fn fill(&self, row: Row, number: f64, lanes: Lanes) {
        for (vector, cell) in self.row(row).iter().enumerate() {
            cell.set(self.mask(lanes, vector).select(S::f64s::splat(self.simd, number), cell.get()));
        }
    }

    #[inline(always)]
    pub fn transfer(&self, [from, to]: Transfer, lanes: Lanes) {
        for (vector, (from, to)) in self.row(from).iter().zip(self.row(to)).enumerate() {
            to.set(self.mask(lanes, vector).select(from.get(), to.get()));
        }
    }

    /// Runs the instructions `times` times, or until no lane is alive. Other lanes are left with anything.
    #[inline(never)]
    pub fn run(&self, instructions: &[Instruction], times: u32, course: &mut Course) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for _ in 0..times {
                    for instruction in instructions {
                        match instruction.is_test {
                            false => self.compute(instruction, course.alive),
                            true => self.test(instruction, course),
                        }
                    }
                    if course.alive == 0 {
                        break;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn test(&self, instruction: &Instruction, course: &mut Course) {
        let (left, right) = (self.row(instruction.operands[0]), self.row(instruction.operands[1]));
        let mut passed = 0;
        macro_rules! compare {
            ($comparison:ident) => {
                for vector in 0..VECTORS {
                    passed |= Self::lanes_of(left[vector].get().$comparison(right[vector].get()), vector);
                }
            };
        }
        match instruction.operation {
            Operation::Less => compare!(simd_lt),
            Operation::LessOrEqual => compare!(simd_le),
            _ => compare!(simd_ne),
        }
        course.clock += 1.0;
        let failed = course.alive & !passed;
        if failed != 0 {
            course.alive &= passed;
            self.fill(course.ended, course.clock, failed);
            for transfer in course.kept {
                self.transfer(*transfer, failed);
            }
        }
    }

    #[inline(always)]
    fn compute(&self, Instruction { operation, results, operands, .. }: &Instruction, alive: Lanes) {
        let simd = self.simd;
        let (zero, one) = (S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 1.0));
        // A costly one skips the vectors in which no lane is alive.
        macro_rules! each {
            ($is_costly:literal, $($name:ident $slot:literal)* => $values:expr) => {{
                $(let $name = self.row(operands[$slot]);)*
                let (first, second) = (self.row(results[0]), self.row(results[1]));
                for vector in 0..VECTORS {
                    if !$is_costly || Self::bits(alive, vector) != 0 {
                        $(let $name = $name[vector].get();)*
                        let values = $values;
                        first[vector].set(values[0]);
                        if values.len() > 1 {
                            second[vector].set(values[values.len() - 1]);
                        }
                    }
                }
            }};
        }
        use Operation::*;
        match operation {
            Constant(_) | Uniform(..) | Position(_) | State(_) | Second | Copy => each!(false, a 0 => [a]),
            Add => each!(false, a 0 b 1 => [a + b]),
            Subtract => each!(false, a 0 b 1 => [a - b]),
            Multiply | And => each!(false, a 0 b 1 => [a * b]),
            MultiplyAdd => each!(false, a 0 b 1 c 2 => [a.mul_add(b, c)]),
            Divide => each!(false, a 0 b 1 => [a / b]),
            Negate => each!(false, a 0 => [-a]),
            Abs => each!(false, a 0 => [a.abs()]),
            CopySign => each!(false, a 0 b 1 => [a.copysign(b)]),
            Min => each!(false, a 0 b 1 => [a.min_precise(b)]),
            Max => each!(false, a 0 b 1 => [a.max_precise(b)]),
            Sqrt => each!(false, a 0 => [a.sqrt()]),
            Floor => each!(false, a 0 => [a.floor()]),
            Norm => each!(false, a 0 b 1 => [a.mul_add(a, b * b)]),
            Less => each!(false, a 0 b 1 => [a.simd_lt(b).select(one, zero)]),
            LessOrEqual => each!(false, a 0 b 1 => [a.simd_le(b).select(one, zero)]),
            NotEqual => each!(false, a 0 b 1 => [a.simd_eq(b).select(zero, one)]),
            Select => each!(false, a 0 b 1 c 2 => [a.simd_eq(zero).select(c, b)]),
            Exp => each!(true, a 0 => [elementary::exp(simd, a)]),
            Ln => each!(true, a 0 => [elementary::ln(simd, a)]),
            Atan2 => each!(true, a 0 b 1 => [elementary::atan2(simd, a, b)]),
            SinCos => each!(true, a 0 => elementary::sin_cos(simd, a)),
            SinhCosh => each!(true, a 0 => elementary::sinh_cosh(simd, a)),
            Product => each!(false, a 0 b 1 c 2 d 3 e 4 f 5 => {
                [a.mul_add(c, (-b).mul_add(d, e)), a.mul_add(d, b.mul_add(c, f))]
            }),
            TwiceProduct => each!(false, a 0 b 1 c 2 d 3 e 4 f 5 => {
                let (a, b) = (a + a, b + b);
                [a.mul_add(c, (-b).mul_add(d, e)), a.mul_add(d, b.mul_add(c, f))]
            }),
            Square => each!(false, a 0 b 1 c 2 d 3 => [a.mul_add(a, (-b).mul_add(b, c)), (a + a).mul_add(b, d)]),
            Inverse => each!(false, a 0 b 1 => {
                let scale = one / a.mul_add(a, b * b);
                [a * scale, -b * scale]
            }),
        }
    }
}
