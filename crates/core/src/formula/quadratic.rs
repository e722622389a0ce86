//! z² + c, which has an engine of its own. [`step`] is its only definition there: big numbers, SIMD lanes,
//! derivatives, the coefficients of the jumps and the shaders' text all come from evaluating it in some [`Arithmetic`].

use super::arithmetic::{Arithmetic, Dual, Perturbed, Real, Ring};
use crate::number::{Complex64, WideComplex};

#[inline(always)]
pub fn step<A: Arithmetic>(z: &A, c: &A) -> A {
    z.square_plus(c)
}

/// Two measures of `c`, each positive just inside one of the set's largest components, and there at most the
/// distance from its edge: the main cardioid, and the disc of period 2.
#[inline(always)]
pub fn main_components<R: Real>(re: R, im: R, square_root: impl FnOnce(R) -> R) -> [R; 2] {
    let (from_cusp, from_disc, height) = (re.clone() + -0.25, re + 1.0, im.clone() * im);
    // About its cusp the cardioid is r = (1 - cos θ) / 2. Without the root, the measure would vanish
    // beside the cusp long before the distance does.
    let norm = from_cusp.clone() * from_cusp.clone() + height.clone();
    let cardioid = (square_root(norm.clone()) - from_cusp) * 0.5 - norm;
    [cardioid, (from_disc.clone() * from_disc + height) * -1.0 + 0.0625]
}

/// Points on the outline of the whole set, among them its farthest in about every direction.
pub fn tips() -> Vec<Complex64> {
    let upper: &[(f64, f64)] = &[(-2.0, 0.0), (-0.21, 1.123), (0.39, 0.69), (0.472, 0.355)];
    upper.iter().flat_map(|&(re, im)| [Complex64::new(re, im), Complex64::new(re, -im)]).collect()
}

/// The same for the Julia set of `c`: its outer fixed point and the first preimages of that.
pub fn julia_tips(c: Complex64) -> Vec<Complex64> {
    let mut points = vec![0.5 + (0.25 - c).sqrt()];
    while points.len() < 1000 {
        points = points.into_iter().flat_map(|z| preimages(z, c)).collect();
    }
    points
}

/// The points from which a step leads to `z`.
pub fn preimages(z: Complex64, c: Complex64) -> [Complex64; 2] {
    let root = (z - c).sqrt();
    [root, -root]
}

/// The derivative of the next point, given those of `z` and of the constant.
#[inline(always)]
pub fn derivative<A: Ring>(z: &A, of_z: &A, of_constant: &A) -> A {
    // The constant is only added, so its value reaches no derivative and any will do.
    step(&Dual::new(z, of_z), &Dual::new(z, of_constant)).derivative
}

/// The second derivative of the next point, given the first ones of `z` along two directions and its second
/// along both. The constant's second derivative is zero.
#[inline(always)]
pub fn second_derivative(z: WideComplex, first: [WideComplex; 2], second: WideComplex) -> WideComplex {
    let zero = Dual::new(&WideComplex::ZERO, &WideComplex::ZERO);
    derivative(&Dual::new(&z, &first[0]), &Dual::new(&first[1], &second), &zero).derivative
}

/// The step's Taylor coefficients at `z`, of the first and of the second order.
#[inline(always)]
pub fn taylor(z: WideComplex) -> [WideComplex; 2] {
    let (zero, one) = (WideComplex::ZERO, WideComplex::ONE);
    [derivative(&z, &one, &zero), second_derivative(z, [one; 2], zero) * 0.5]
}

/// The next offset from a reference orbit that is at `reference`, given those of z and of the constant.
pub fn perturbation<A: Ring>(reference: &A, of_z: &A, of_constant: &A) -> A {
    step(&Perturbed::new(reference, of_z), &Perturbed::new(reference, of_constant)).offset
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn number() -> impl Strategy<Value = Complex64> {
        (-2.0..2.0, -2.0..2.0).prop_map(|(re, im)| Complex64::new(re, im))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_is_derived_from_the_step_agrees_with_its_differences(
            z in number(), c in number(), of_z in number(), of_c in number(),
        ) {
            let at = |along: f64| step(&(z + of_z * along), &(c + of_c * along));
            prop_assert!((at(0.0) - (z * z + c)).norm() < 1e-14);
            prop_assert!((perturbation(&z, &of_z, &of_c) - (at(1.0) - at(0.0))).norm() < 1e-13);
            prop_assert!((derivative(&z, &of_z, &of_c) - (at(1e-4) - at(-1e-4)) / 2e-4).norm() < 1e-9);

            let [linear, quadratic] = taylor(z.into()).map(WideComplex::to_complex);
            prop_assert!((at(0.0) + of_c + (linear + quadratic * of_z) * of_z - at(1.0)).norm() < 1e-13);
        }

        #[test]
        fn the_main_components_are_where_a_cycle_of_period_one_or_two_attracts(c in number()) {
            let c = c * 0.7;
            let multipliers = [1.0 - (1.0 - 4.0 * c).sqrt(), 4.0 * (c + 1.0)];
            let is_inside = main_components(c.re, c.im, f64::sqrt).map(|measure| measure > 0.0);
            prop_assert_eq!(is_inside, multipliers.map(|multiplier| multiplier.norm() < 1.0));
        }
    }
}
