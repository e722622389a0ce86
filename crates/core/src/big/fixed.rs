//! The plain kind of big number, through which the fast kinds are read and written.

use std::ops::{Shl, Shr};

use dashu_int::IBig;
use serde::{Deserialize, Serialize};

use crate::formula::Arithmetic;
use crate::location::Point;
use crate::number::{Wide, WideComplex, scale};

/// `(re + i im) / 2^bits`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fixed {
    pub parts: [IBig; 2],
    pub bits: i32,
}

impl Fixed {
    pub fn new(point: &Point, bits: i32) -> Self {
        Self { parts: [point.re.to_fixed(bits), point.im.to_fixed(bits)], bits }
    }

    /// Rounded down.
    pub fn with_bits(&self, bits: i32) -> Self {
        Self { parts: self.parts.each_ref().map(|part| shifted(part, bits - self.bits)), bits }
    }

    /// Both must have the same bits.
    pub fn minus(&self, other: &Self) -> Self {
        Self { parts: [0, 1].map(|part| &self.parts[part] - &other.parts[part]), bits: self.bits }
    }

    pub fn is_whole(&self) -> bool {
        self.parts.iter().all(|part| part.trailing_zeros().is_none_or(|zeros| zeros as i32 >= self.bits))
    }

    pub fn to_wide(&self) -> WideComplex {
        WideComplex::from_parts(to_wide(&self.parts[0], self.bits), to_wide(&self.parts[1], self.bits))
    }
}

impl Arithmetic for Fixed {
    /// To the addend's bits, in two products.
    fn square_plus(&self, addend: &Self) -> Self {
        let ([x, y], surplus) = (&self.parts, 2 * self.bits - addend.bits);
        let real = shifted((x + y) * (x - y), -surplus) + &addend.parts[0];
        let imaginary = shifted(x * y, 1 - surplus) + &addend.parts[1];
        Self { parts: [real, imaginary], bits: addend.bits }
    }
}

pub(super) fn to_wide(value: &IBig, bits: i32) -> Wide {
    let (sign, words) = value.as_sign_words();
    let word_bits = dashu_int::Word::BITS as i32;
    let skipped = words.len().saturating_sub((128 / word_bits) as usize);
    let leading = words[skipped..].iter().rfold(0.0, |sum, word| scale(sum, word_bits) + *word as f64);
    Wide::new(sign * leading, skipped as i32 * word_bits - bits)
}

pub(super) fn shifted<I: Shl<usize, Output = IBig> + Shr<usize, Output = IBig>>(value: I, left: i32) -> IBig {
    if left >= 0 { value << left as usize } else { value >> -left as usize }
}

/// The bytes of a number in two's complement, lowest first and without end.
pub(super) fn bytes(value: &IBig) -> impl Iterator<Item = u8> + use<> {
    let sign = if *value < IBig::ZERO { u8::MAX } else { 0 };
    value.to_le_bytes().into_iter().chain(std::iter::repeat(sign))
}
