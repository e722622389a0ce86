//! One step of a plane, in SIMD lanes.
//!
//! A copy that is only nearly exact is made so by the terms that its [`InnerPlane`] leaves out. With Λ the slope of its
//! jump by z², and w = Λz, the jump's u is g (w² + spread v) for one number g. So the jump is a polynomial in
//! x = w² + spread v, which begins with the constant and x itself.

use cardioid_core::formula::quadratic;
use cardioid_core::number::{Complex64, WideComplex};
use cardioid_core::skip::{InnerPlane, MOST_TERMS, Plan, Stage};
use fearless_simd::prelude::*;

use super::jet::Jet;
use crate::iterate::cpu::vector::Complexes;

/// Every cycle lies within this |x|.
const REACH: f64 = 4.0;
/// A jump's error there, and in pixels.
const JUMP_ERROR: [f64; 2] = [1.0 / (1u64 << 42) as f64, 1.0 / 1024.0];

/// `w' = constant + curve v² + Σ (terms[k][0] + terms[k][1] v) x^(k+1)`.
pub struct Bends {
    terms: Vec<[Complex64; 2]>,
    curve: Complex64,
}

impl Bends {
    /// With the plane as they leave it, if that is much more exact.
    pub fn of(plan: &Plan, plane: &InnerPlane) -> Option<(InnerPlane, Self)> {
        let slip = JUMP_ERROR[1] * plan.placing.pixel * plane.spread.norm();
        let error = JUMP_ERROR[0] + slip + f64::EPSILON * plane.period as f64;
        let factor = |Stage { jump, square_scale, unit, .. }: &Stage| {
            let first = WideComplex::new(jump.terms[0], jump.unit - unit);
            (WideComplex::ONE / (first * first * *square_scale)).to_complex()
        };
        // The narrowest band that holds every cycle.
        let mut bands = plan.stages.list.iter().rev().filter(|stage| stage.jump.length == plane.period);
        let stage = bands.find(|stage| REACH * factor(stage).norm() + stage.shift.norm() <= 1.0)?;
        let (jump, factor) = (&stage.jump, factor(stage));
        let term = |index: usize| {
            let scale = factor.powu(index as u32) / jump.terms[0];
            [&jump.terms, &jump.cross_terms].map(|terms| terms.get(index).map_or(Complex64::ZERO, |term| term * scale))
        };
        let matters =
            |index: &usize| term(*index).iter().any(|term| term.norm() * REACH.powi(*index as i32 + 1) > f64::EPSILON);
        let terms = (0..=(0..MOST_TERMS).rfind(matters)?).map(term).collect();
        let bends = Self { terms, curve: jump.curve / (factor * jump.terms[0]) };
        (plane.error > 4.0 * error && plane.spread.norm() > error).then_some((InnerPlane { error, ..*plane }, bends))
    }
}

pub struct Step<S: Simd> {
    zero: Complexes<S>,
    /// What is added to the square. That is the whole constant where there are no bends.
    added: Jet<Complexes<S>>,
    /// The first `count` coefficients of x, from the constant one up.
    terms: [Complexes<S>; MOST_TERMS + 1],
    count: usize,
    /// Of the first two of those. The others' derivatives are as small as the bends squared.
    by_constant: [Complexes<S>; 2],
}

impl<S: Simd> Step<S> {
    #[inline(always)]
    pub fn new(simd: S, plane: &InnerPlane, bends: Option<&Bends>, v: Complexes<S>) -> Self {
        let splat = |value: Complex64| Complexes::splat(simd, value);
        let (zero, one, constant) = (splat(Complex64::ZERO), splat(Complex64::ONE), splat(plane.constant));
        let added = v.mul_add(splat(plane.spread), if bends.is_some() { zero } else { constant });
        let added = Jet::linear(added, zero, one, zero);
        let mut step = Self { zero, added, terms: [zero; MOST_TERMS + 1], count: 0, by_constant: [zero; 2] };
        if let Some(Bends { terms, curve }) = bends {
            (step.terms[0], step.count) = (v.times(v).mul_add(splat(*curve), constant), terms.len() + 1);
            for (slot, [term, cross_term]) in step.terms[1..].iter_mut().zip(terms) {
                *slot = v.mul_add(splat(*cross_term), splat(*term));
            }
            step.by_constant = [v.times(splat(2.0 * curve / plane.spread)), splat(terms[0][1] / plane.spread)];
        }
        step
    }

    /// The point after the one by whose square the derivatives are taken.
    #[inline(always)]
    pub fn first(&self, z: Complexes<S>) -> Jet<Complexes<S>> {
        let one = self.added.by_constant;
        self.bent(Jet::linear(quadratic::step(&z, &self.added.z), one, one, self.zero))
    }

    /// The parts that nobody reads are optimised away.
    #[inline(always)]
    pub fn next(&self, jet: &Jet<Complexes<S>>) -> Jet<Complexes<S>> {
        self.bent(quadratic::step(jet, &self.added))
    }

    #[inline(always)]
    fn bent(&self, x: Jet<Complexes<S>>) -> Jet<Complexes<S>> {
        let Some((last, terms)) = self.terms[..self.count].split_last() else { return x };
        let (mut value, mut slope, mut half_bend) = (*last, self.zero, self.zero);
        for term in terms.iter().rev() {
            (value, slope, half_bend) =
                (value.mul_add(x.z, *term), slope.mul_add(x.z, value), half_bend.mul_add(x.z, slope));
        }
        let by_constant = x.z.mul_add(self.by_constant[1], self.by_constant[0]);
        let bend = half_bend.scaled(2.0);
        x.through(
            value,
            &slope,
            #[inline(always)]
            |first| first.times(bend),
            &Jet::linear(self.zero, self.zero, by_constant, self.zero),
        )
    }
}
