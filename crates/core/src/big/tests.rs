use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;

pub struct Random(TestRng);

impl Random {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::XorShift, &[seed; 16]))
    }

    /// With each part smaller than `2^exponent`.
    pub fn number(&mut self, bits: i32, exponent: i32) -> Fixed {
        let length = (bits + exponent + 1) as usize;
        let part = |_| {
            let mut bytes = vec![0; length.div_ceil(8)];
            self.0.fill_bytes(&mut bytes);
            IBig::from_le_bytes(&bytes) >> (8 * bytes.len() - length)
        };
        Fixed { parts: [0, 1].map(part), bits }
    }
}

/// `result` is `z² + constant` to `2^-bits`, and each part of `point` is that of `result` to a float's precision.
pub fn assert_is_step(z: &Fixed, constant: &Fixed, result: &Fixed, point: WideComplex, bits: i32) {
    let all = 2 * z.bits.max(constant.bits);
    let exact = quadratic::step(z, &constant.with_bits(all));
    for (ours, exact) in result.with_bits(all).parts.iter().zip(&exact.parts) {
        let right = all - (ours - exact).unsigned_abs().bit_len() as i32;
        assert!(right >= bits, "{right} bits of {bits} are right");
    }
    let expected = result.to_wide();
    let (ours, expected) = (point.in_units(expected.exponent), expected.mantissa);
    for (ours, expected) in [(ours.re, expected.re), (ours.im, expected.im)] {
        assert!((ours - expected).abs() <= 3.0 * f64::EPSILON * expected.abs(), "{ours} for {expected} at {bits} bits");
    }
}

fn check(size: Size, z: &Fixed, constant: &Fixed) {
    let mut stepper = Stepper::new(size, z, constant);
    let held = stepper.z(i32::MAX);
    assert!(held == z.with_bits(held.bits), "{size:?} holds another number");
    let point = stepper.step();
    assert_is_step(&held, constant, &stepper.z(i32::MAX), point, size.bits());
}

#[test]
fn every_size_takes_a_step_to_its_bits() {
    let mut random = Random::new(1);
    for size in SIZES.iter().copied().chain([Size::Unbounded(500)]) {
        let bits = size.bits() + 64;
        for _ in 0..(100_000 / bits).max(1) {
            check(size, &random.number(bits, LARGEST_EXPONENT), &random.number(bits, LARGEST_CONSTANT_EXPONENT));
        }
    }
}

#[test]
fn a_point_near_zero_or_near_an_axis_keeps_a_floats_precision() {
    let mut random = Random::new(4);
    for size in SIZES.iter().copied().filter(|size| size.bits() < 30_000) {
        let bits = size.bits() + 64;
        for smallness in (0..size.bits().min(200)).step_by(3).chain([size.bits() / 2, size.bits()]) {
            let mut constant = random.number(bits, -smallness);
            check(size, &random.number(bits, -smallness / 2), &constant);
            constant.parts[0] = random.number(bits, 1).parts[0].clone();
            check(size, &random.number(bits, -smallness / 2), &constant);
        }
    }
}

#[test]
fn the_ends_of_the_range_and_long_runs_of_ones_are_stepped_right() {
    for size in SIZES.iter().copied().filter(|size| size.bits() < 10_000) {
        let bits = size.bits() + 64;
        let edges = |exponent: i32| {
            let end = (IBig::ONE << (bits + exponent) as usize) - (IBig::ONE << 64);
            let values = [end.clone(), -end, IBig::ZERO, IBig::NEG_ONE];
            (0..16).map(move |pair| Fixed { parts: [values[pair / 4].clone(), values[pair % 4].clone()], bits })
        };
        for z in edges(LARGEST_EXPONENT) {
            edges(LARGEST_CONSTANT_EXPONENT).for_each(|constant| check(size, &z, &constant));
        }
    }
}

#[test]
fn the_sizes_reach_a_julia_set_at_the_smallest_span() {
    assert!(SIZES.is_sorted_by_key(|size| size.bits()));
    std::assert_matches!(Size::with_bits(2 * 3_322_200), Size::Digits(_));
    for bits in [111, 1000, 21_000, 3_000_000] {
        let size = Size::with_bits(bits);
        assert!((size.bits_below() + 1..=size.bits()).contains(&bits));
    }
}
