//! Numbers of a few machine words, whose products unroll into straight code.

use dashu_int::IBig;

use super::{Fixed, Leading, fixed};
use crate::formula::{Arithmetic, quadratic};
use crate::number::{WideComplex, scale};

/// Bits before the point, the sign among them. A factor needs half as many, so the top words of a product of two that
/// were shifted up by the other half are already in place.
const WHOLE_BITS: i32 = 14;
/// A short product of up to 8 words and the constant together fall short by less than 16 units.
const LOST_BITS: i32 = 4;

pub fn right_bits(count: usize) -> i32 {
    64 * count as i32 - WHOLE_BITS - LOST_BITS
}

/// Both parts in two's complement, lowest word first.
#[derive(Clone, Copy)]
pub struct Words<const N: usize>([[u64; N]; 2]);

impl<const N: usize> Words<N> {
    const BITS: i32 = 64 * N as i32 - WHOLE_BITS;

    pub fn new(number: &Fixed) -> Self {
        Self(number.with_bits(Self::BITS).parts.map(|part| {
            let mut words = [[0; 8]; N];
            words.as_flattened_mut().iter_mut().zip(fixed::bytes(&part)).for_each(|(place, byte)| *place = byte);
            words.map(u64::from_le_bytes)
        }))
    }

    pub fn to_fixed(self) -> Fixed {
        Fixed {
            parts: self.0.map(|part| IBig::from_le_bytes(part.map(u64::to_le_bytes).as_flattened())),
            bits: Self::BITS,
        }
    }

    #[inline(never)]
    pub fn step(&mut self, constant: &Self) -> WideComplex {
        *self = quadratic::step(self, constant);
        super::to_wide([leading(&self.0[0]), leading(&self.0[1])])
    }
}

impl<const N: usize> Arithmetic for Words<N> {
    #[inline(always)]
    fn square_plus(&self, addend: &Self) -> Self {
        let (x, y) = (raised(self.0[0]), raised(self.0[1]));
        let (real, imaginary) = (short_product(sum(x, y), difference(x, y)), short_product(sum(x, x), y));
        Self([sum(real, addend.0[0]), sum(imaginary, addend.0[1])])
    }
}

#[inline(always)]
fn raised<const N: usize>(mut words: [u64; N]) -> [u64; N] {
    const SHIFT: i32 = WHOLE_BITS / 2;
    for index in (1..N).rev() {
        words[index] = words[index] << SHIFT | words[index - 1] >> (64 - SHIFT);
    }
    words[0] <<= SHIFT;
    words
}

#[inline(always)]
fn sum<const N: usize>(mut left: [u64; N], right: [u64; N]) -> [u64; N] {
    let mut carry = false;
    for index in 0..N {
        (left[index], carry) = left[index].carrying_add(right[index], carry);
    }
    left
}

#[inline(always)]
fn difference<const N: usize>(mut left: [u64; N], right: [u64; N]) -> [u64; N] {
    let mut borrow = false;
    for index in 0..N {
        (left[index], borrow) = left[index].borrowing_sub(right[index], borrow);
    }
    left
}

/// The top half of a signed product, without the carries from its bottom half.
#[inline(always)]
fn short_product<const N: usize>(left: [u64; N], right: [u64; N]) -> [u64; N] {
    let mut top = [0; N];
    unrolled!(row < N, {
        let mut carry = left[row].carrying_mul(right[N - 1 - row], 0).1;
        for column in 0..row {
            (top[column], carry) = left[row].carrying_mul_add(right[N - row + column], top[column], carry);
        }
        top[row] = carry;
    });
    // Read without its sign, a negative factor is too large by 2^(64 N).
    let excess = |factor: [u64; N], other: [u64; N]| other.map(|word| word & (factor[N - 1] as i64 >> 63) as u64);
    difference(difference(top, excess(left, right)), excess(right, left))
}

#[inline(always)]
fn leading<const N: usize>(words: &[u64; N]) -> Leading {
    let value = |high: i64, low: u64| high as f64 + scale((low >> 1) as i64 as f64, -63);
    let top = words[N - 1] as i64;
    if top.unsigned_abs() >= 4 {
        return (scale(value(top, words[N - 2]), WHOLE_BITS - 64), 0);
    }
    let (mut head, mut rest) = (i128::from(top), N - 1);
    while rest > 0 && head.unsigned_abs() < 1 << 62 {
        rest -= 1;
        head = head << 64 | i128::from(words[rest]);
    }
    (head as f64, 64 * rest as i32 - Words::<N>::BITS)
}
