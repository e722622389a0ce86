//! An orbit in fixed-point big numbers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use dashu_int::IBig;
use serde::{Deserialize, Serialize};

use super::derivative::Derivative;
use crate::big::{Fixed, LARGEST_CONSTANT_EXPONENT, LARGEST_EXPONENT, Size, Stepper};
use crate::location::Point;
use crate::number::{Complex64, WideComplex};

/// The constant is kept to this many bits more than any step asks for.
const SPARE_BITS: i32 = 64;
/// Changing size costs a few steps, so a smaller one is taken only when it would have served this many in a row.
const PATIENCE: u32 = 64;

/// An orbit that drops the bits which can no longer matter.
///
/// Rounding a step by `e` is the same as moving the start by `e / derivative`, so each doubling of the
/// derivative frees one bit. On the way to a deep view that saves half of the work or more.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Resting", from = "Resting")]
pub struct FixedOrbit {
    stepper: Stepper,
    /// The bits for which the stepper has the fastest size.
    served_bits: RangeInclusive<i32>,
    /// The steps in a row that needed fewer bits than those, and the most that one of them needed.
    lavish: (u32, i32),
    /// The exponent of the largest point that the stepper can square.
    largest_exponent: i32,
    constant: Arc<Fixed>,
    accuracy_bits: i32,
    most_bits: i32,
    /// Whole numbers stay whole, and so are exact in the smallest size.
    is_whole: bool,
    point: WideComplex,
    derivative: Derivative,
}

/// An orbit that has yet to choose a size.
#[derive(Serialize, Deserialize)]
struct Resting {
    z: Fixed,
    constant: Arc<Fixed>,
    accuracy_bits: i32,
    most_bits: i32,
    point: WideComplex,
    derivative: Derivative,
}

impl From<FixedOrbit> for Resting {
    fn from(FixedOrbit { stepper, constant, accuracy_bits, most_bits, point, derivative, .. }: FixedOrbit) -> Self {
        Self { z: stepper.z(i32::MAX), constant, accuracy_bits, most_bits, point, derivative }
    }
}

impl From<Resting> for FixedOrbit {
    fn from(Resting { z, constant, accuracy_bits, most_bits, point, derivative }: Resting) -> Self {
        Self {
            most_bits,
            is_whole: z.is_whole() && constant.is_whole(),
            stepper: Stepper::new(Size::Unbounded(z.bits), &z, &constant),
            served_bits: 0..=0,
            lavish: (0, 0),
            largest_exponent: i32::MIN,
            constant,
            accuracy_bits,
            point,
            derivative,
        }
    }
}

impl FixedOrbit {
    /// The orbit of 0 under a constant that is right to `2^-accuracy_bits`.
    pub fn critical(constant: &Point, accuracy_bits: i32) -> Self {
        let orbit = Self::new(&Point::default(), constant, accuracy_bits, accuracy_bits);
        Self { derivative: Derivative::new(WideComplex::ZERO, WideComplex::ONE), ..orbit }
    }

    /// The orbit of a start that is right to `2^-accuracy_bits`.
    pub fn from_start(start: &Point, constant: &Point, accuracy_bits: i32) -> Self {
        // Passing the critical point squares every offset.
        Self::new(start, constant, accuracy_bits, 2 * accuracy_bits)
    }

    fn new(start: &Point, constant: &Point, accuracy_bits: i32, most_bits: i32) -> Self {
        let bits = most_bits.max(SPARE_BITS) + SPARE_BITS;
        let [z, constant] = [start, constant].map(|point| Fixed::new(point, bits));
        let (point, derivative) = (start.to_wide(), Derivative::new(WideComplex::ONE, WideComplex::ZERO));
        Resting { z, constant: constant.into(), accuracy_bits, most_bits, point, derivative }.into()
    }

    pub fn point(&self) -> WideComplex {
        self.point
    }

    /// Every bit of the point, times `2^bits`.
    pub fn fixed_point(&self, bits: i32) -> [IBig; 2] {
        self.stepper.z(bits).with_bits(bits).parts
    }

    /// Goes on from the point `parts / 2^bits`, which was reached by other means than steps.
    pub fn land(&mut self, parts: [IBig; 2], bits: i32, derivative: WideComplex) {
        let z = Fixed { parts, bits };
        (self.point, self.derivative) = (z.to_wide(), self.derivative.with_value(derivative));
        self.is_whole &= z.is_whole();
        self.stepper = Stepper::new(Size::Unbounded(bits), &z, &self.constant);
        self.largest_exponent = i32::MIN;
    }

    /// What [`Self::point`] rounds away, so that the two together are right to about 100 bits.
    pub fn point_remainder(&self) -> WideComplex {
        let bits = 120 - self.point.exponent.max(-self.constant.bits);
        let ([re, im], leading) = (self.fixed_point(bits), self.point.in_units(-bits));
        let remainder = |part: IBig, leading: f64| (i128::try_from(part).unwrap_or(0) - leading as i128) as f64;
        WideComplex::new(Complex64::new(remainder(re, leading.re), remainder(im, leading.im)), -bits)
    }

    /// Of the point, by the constant for a critical orbit and by the start otherwise.
    #[inline]
    pub fn derivative(&self) -> WideComplex {
        self.derivative.to_wide()
    }

    /// Takes one step and returns the new point.
    pub fn step(&mut self) -> WideComplex {
        let most_bits = if self.is_whole { 0 } else { self.most_bits };
        let bits = (self.accuracy_bits - self.derivative.step(self.point)).min(most_bits);
        if bits > *self.served_bits.end() || self.point.exponent > self.largest_exponent {
            self.resize(bits);
        } else if bits >= *self.served_bits.start() {
            self.lavish = (0, 0);
        } else {
            self.lavish = (self.lavish.0 + 1, self.lavish.1.max(bits));
            if self.lavish.0 == PATIENCE {
                self.resize(self.lavish.1);
            }
        }
        self.point = self.stepper.step();
        self.point
    }

    #[cold]
    fn resize(&mut self, bits: i32) {
        let fastest = Size::with_bits(bits);
        let is_small =
            self.point.exponent <= LARGEST_EXPONENT && self.constant.to_wide().exponent <= LARGEST_CONSTANT_EXPONENT;
        let size = if is_small { fastest } else { Size::Unbounded(fastest.bits() + SPARE_BITS) };
        self.stepper = Stepper::new(size, &self.stepper.z(i32::MAX), &self.constant);
        self.served_bits = fastest.bits_below() + 1..=fastest.bits();
        self.largest_exponent = if is_small { LARGEST_EXPONENT } else { i32::MAX };
        self.lavish = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formula::quadratic;
    use crate::number::Decimal;

    fn point(re: &'static str, im: &'static str) -> Point {
        Point { re: Decimal::literal(re), im: Decimal::literal(im) }
    }

    /// Follows `orbit` in plain numbers of `bits` until it escapes, and returns its bits at each step.
    fn follow(mut orbit: FixedOrbit, start: &Point, constant: &Point, bits: i32) -> Vec<i32> {
        let (mut z, constant) = (Fixed::new(start, bits), Fixed::new(constant, bits));
        let mut derivative = orbit.derivative();
        let (of_constant, mut used) = (WideComplex::ONE - derivative, Vec::new());
        while z.to_wide().exponent < 3 {
            derivative = quadratic::derivative(&orbit.point(), &derivative, &of_constant);
            z = quadratic::step(&z, &constant);
            orbit.step();
            let ours = orbit.fixed_point(bits);
            let error = Fixed { parts: [0, 1].map(|part| &ours[part] - &z.parts[part]), bits }.to_wide();
            assert!((error / derivative).exponent < -orbit.accuracy_bits + 8, "step {}", used.len());
            assert!((orbit.derivative() - derivative).exponent < derivative.exponent - 40, "step {}", used.len());
            used.push(*orbit.served_bits.end());
        }
        used
    }

    #[test]
    fn dropping_bits_moves_the_constant_by_less_than_its_accuracy() {
        // Beside the Misiurewicz point i, whose orbit is shadowed for thousands of steps, through every kind of size.
        let constant = point("3e-1800", "1");
        let used = follow(FixedOrbit::critical(&constant, 6050), &Point::default(), &constant, 9000);
        assert!(used.len() > 4000);
        assert!(used[used.len() - 1] < 200, "{} bits are left", used[used.len() - 1]);
    }

    #[test]
    fn bits_come_back_when_the_orbit_passes_near_zero() {
        // The first step squares the offset from the orbit of 0.
        let (start, constant) = (point("1e-200", "0"), point("0", "1"));
        let used = follow(FixedOrbit::from_start(&start, &constant, 800), &start, &constant, 4000);
        assert!(used[0] > 1400 && used[used.len() - 1] < 400);
    }

    #[test]
    fn an_orbit_goes_on_from_where_it_is_landed_and_tells_what_a_float_leaves_out() {
        for bits in [200, 500, 5000] {
            let mut stepped = FixedOrbit::critical(&point("-0.1", "0.7"), bits);
            let mut landed = stepped.clone();
            stepped.step();
            // The floats nearest -0.1 and 0.7 are off by these.
            let total = (stepped.point() - Complex64::new(-0.1, 0.7).into()) + stepped.point_remainder();
            assert!((total.to_complex().re - 5.551115123125783e-18).abs() < 1e-30);
            assert!((total.to_complex().im - 4.440892098500626e-17).abs() < 1e-30);
            stepped.step();
            landed.land(stepped.fixed_point(7777), 7777, stepped.derivative());
            assert_eq!(landed.step(), stepped.step());
            assert!((landed.derivative() - stepped.derivative()).exponent < -48);
        }
    }

    #[test]
    fn an_orbit_goes_on_after_it_has_escaped() {
        for constant in [point("1000", "-1000"), point("5000.5", "0"), point("0.5", "3")] {
            let (mut orbit, mut z) = (FixedOrbit::critical(&constant, 2000), WideComplex::ZERO);
            for _ in 0..8 {
                z = quadratic::step(&z, &constant.to_wide());
                assert!((orbit.step() - z).exponent < z.exponent - 40);
            }
        }
    }

    #[test]
    fn an_orbit_of_whole_numbers_is_exact_at_any_depth() {
        let mut orbit = FixedOrbit::critical(&point("0", "1"), 3_000_000);
        for _ in 0..1001 {
            orbit.step();
        }
        assert_eq!(orbit.fixed_point(3_000_000), [IBig::ZERO, IBig::NEG_ONE << 3_000_000]);
    }
}
