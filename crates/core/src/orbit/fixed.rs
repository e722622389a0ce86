//! z² + c in fixed-point big numbers.

use dashu_int::IBig;

use crate::location::Point;
use crate::number::{Complex64, Wide, WideComplex};

const WORD_BITS: i32 = 64;
/// Enough for every bit of an `f64` near 1, with room to spare.
const FEWEST_BITS: i32 = 128;

/// An orbit that drops the bits which can no longer matter.
///
/// Rounding a step by `e` is the same as moving the start by `e / derivative`, so each doubling of the
/// derivative frees one bit. On the way to a deep view that saves about two thirds of the work.
#[derive(Clone)]
pub struct FixedOrbit {
    z: [IBig; 2],
    /// The fraction bits of `z` and of `rounded_constant`.
    bits: i32,
    rounded_constant: [IBig; 2],
    constant: [IBig; 2],
    most_bits: i32,
    accuracy_bits: i32,
    point: WideComplex,
    derivative: WideComplex,
    /// What each step adds to the derivative: one if it is taken by the constant, zero if by the start.
    derivative_of_constant: WideComplex,
}

fn to_wide(value: &IBig, bits: i32) -> Wide {
    let (sign, words) = value.as_sign_words();
    let word_bits = dashu_int::Word::BITS as i32;
    let skipped = words.len().saturating_sub((128 / word_bits) as usize);
    let leading = words[skipped..].iter().rfold(0.0, |sum, word| crate::number::scale(sum, word_bits) + *word as f64);
    Wide::new(sign * leading, skipped as i32 * word_bits - bits)
}

fn shifted(value: &IBig, left: i32) -> IBig {
    if left >= 0 { value << left as usize } else { value >> -left as usize }
}

impl FixedOrbit {
    /// The orbit of 0 under a constant that is right to `2^-accuracy_bits`.
    pub fn critical(constant: &Point, accuracy_bits: i32) -> Self {
        let orbit = Self::new(&Point::default(), constant, accuracy_bits, accuracy_bits);
        Self { derivative: WideComplex::ZERO, derivative_of_constant: WideComplex::ONE, ..orbit }
    }

    /// The orbit of a start that is right to `2^-accuracy_bits`.
    pub fn from_start(start: &Point, constant: &Point, accuracy_bits: i32) -> Self {
        // Passing the critical point squares every offset.
        Self::new(start, constant, accuracy_bits, 2 * accuracy_bits)
    }

    fn new(start: &Point, constant: &Point, accuracy_bits: i32, most_bits: i32) -> Self {
        let bits = Self::whole_words(most_bits);
        let fixed = |point: &Point| [point.re.to_fixed(bits), point.im.to_fixed(bits)];
        let constant = fixed(constant);
        Self {
            z: fixed(start),
            bits,
            rounded_constant: constant.clone(),
            constant,
            most_bits: bits,
            accuracy_bits,
            point: start.to_wide(),
            derivative: WideComplex::ONE,
            derivative_of_constant: WideComplex::ZERO,
        }
    }

    /// Rounds up so that values below 16 just fill their words.
    fn whole_words(bits: i32) -> i32 {
        (bits.max(FEWEST_BITS - 8) + 4 + WORD_BITS - 1) / WORD_BITS * WORD_BITS - 4
    }

    pub fn point(&self) -> WideComplex {
        self.point
    }

    /// Every bit of the point, times `2^bits`.
    pub fn fixed_point(&self, bits: i32) -> [IBig; 2] {
        self.z.each_ref().map(|part| shifted(part, bits - self.bits))
    }

    /// Of the point, by the constant for a critical orbit and by the start otherwise.
    pub fn derivative(&self) -> WideComplex {
        self.derivative
    }

    /// Takes one step and returns the new point.
    pub fn step(&mut self) -> WideComplex {
        self.derivative = self.derivative * self.point * Complex64::from(2.0) + self.derivative_of_constant;
        let bits = Self::whole_words((self.accuracy_bits - self.derivative.exponent).min(self.most_bits));
        if bits != self.bits {
            self.rounded_constant = self.constant.each_ref().map(|part| shifted(part, bits - self.most_bits));
        }
        let [x, y] = &self.z;
        let surplus = 2 * self.bits - bits;
        let real = shifted(&((x + y) * (x - y)), -surplus) + &self.rounded_constant[0];
        let imaginary = shifted(&(x * y), 1 - surplus) + &self.rounded_constant[1];
        self.point = WideComplex::from_parts(to_wide(&real, bits), to_wide(&imaginary, bits));
        (self.z, self.bits) = ([real, imaginary], bits);
        self.point
    }
}
