//! Power series without a constant term, `Σ terms[k] u^(k+1)`, and what a stride does to one.

use crate::formula::quadratic;
use crate::number::{Complex64, WideComplex};
use crate::orbit::Passage;

/// A term below this power of two, beside the linear one, is left out.
pub(super) const LINEAR_EXPONENT: i32 = -70;

/// The coefficient of `u^(index+1)` in the square of a series.
#[inline]
pub(super) fn square_term(terms: &[Complex64], index: usize) -> Complex64 {
    let pairs: Complex64 = (0..index / 2).map(|low| terms[low] * terms[index - 1 - low]).sum();
    if index % 2 == 1 { pairs * 2.0 + terms[index / 2] * terms[index / 2] } else { pairs * 2.0 }
}

/// The same in the product of two.
#[inline]
pub(super) fn product_term(one: &[Complex64], other: &[Complex64], index: usize) -> Complex64 {
    (0..index).map(|low| one[low] * other[index - 1 - low]).sum()
}

/// The factors of P², P³ and P⁴ that a stride adds to P, where the offset is `spread * P`.
#[derive(Clone, Copy)]
pub(super) struct Bends(pub [Complex64; 3]);

impl Bends {
    /// For the step from `point`, unless it is linear.
    pub fn of_step(point: WideComplex, spread: WideComplex) -> Option<Self> {
        (spread.exponent - point.exponent >= LINEAR_EXPONENT).then(|| {
            let [linear, quadratic] = quadratic::taylor(point);
            Self([(spread * quadratic / linear).to_complex(), Complex64::ZERO, Complex64::ZERO])
        })
    }

    pub fn of_passage(passage: &Passage, spread: WideComplex) -> Option<Self> {
        let mut power = WideComplex::ONE;
        let factors = passage.bends.map(|bend| {
            power = power * spread;
            Some(bend * power).filter(|factor| factor.exponent >= LINEAR_EXPONENT).map(WideComplex::to_complex)
        });
        factors.iter().any(Option::is_some).then(|| Self(factors.map(Option::unwrap_or_default)))
    }

    pub fn apply<const TERMS: usize>(self, terms: &[Complex64; TERMS]) -> [Complex64; TERMS] {
        let Self([second, third, fourth]) = self;
        let square: [_; TERMS] = std::array::from_fn(|index| square_term(terms, index));
        let mut bent = std::array::from_fn(|index| terms[index] + second * square[index]);
        if [third, fourth] != [Complex64::ZERO; 2] {
            for (index, term) in bent.iter_mut().enumerate() {
                *term += third * product_term(&square, terms, index) + fourth * square_term(&square, index);
            }
        }
        bent
    }
}
