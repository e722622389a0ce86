//! Skipping: the jump from the start, and the jumps from near 0.

use cardioid_core::formula::quadratic;
use cardioid_core::number::Complex64;
use cardioid_core::skip::{Jump, Plan, Stage};
use cardioid_core::tail::Tail;
use fearless_simd::prelude::*;

use super::kernel::{Kernel, Verdict, count_steps, each_vector};
use super::queue::{Group, VECTORS, WITH_DERIVATIVE, WITH_STRIPES, WITH_TRAIL, row};
use super::trail;
use super::vector::Complexes;
use crate::iterate::measure::MAIN_SETTLING;
use crate::iterate::scene::JUMP_WORK;
use crate::iterate::{INSIDE, UNFINISHED};

type Vectors<S> = [Complexes<S>; VECTORS];

/// `Σ term(k) u^k` over `count` terms, by Horner's rule.
#[inline(always)]
fn polynomial<S: Simd>(simd: S, count: usize, term: impl Fn(usize) -> Complex64, u: &Vectors<S>) -> Vectors<S> {
    let mut sum = [Complexes::splat(simd, term(count - 1)); VECTORS];
    for index in (0..count - 1).rev() {
        let term = Complexes::splat(simd, term(index));
        sum = each_vector!(|vector| sum[vector].mul_add(u[vector], term));
    }
    sum
}

/// Takes `jump` from `u`. The group's derivative must be that of `u`.
#[inline(always)]
fn land<S: Simd, const ROWS: usize>(simd: S, jump: &Jump, u: &Vectors<S>, group: &mut Group<S>) {
    let Jump { terms, cross_terms, .. } = jump;
    let mut sum = polynomial(simd, terms.len(), |index| terms[index], u);
    if !cross_terms.is_empty() {
        let cross = polynomial(simd, cross_terms.len(), |index| cross_terms[index], u);
        sum = each_vector!(|vector| cross[vector].mul_add(group.complex(row::V, vector), sum[vector]));
    }
    let mut landing = [Complexes::splat(simd, jump.landing); VECTORS];
    if jump.curve != Complex64::ZERO {
        landing = each_vector!(|vector| {
            let v = group.complex(row::V, vector);
            v.times(v).mul_add(Complexes::splat(simd, jump.curve), landing[vector])
        });
    }
    each_vector!(|vector| group.set_complex(row::Z, vector, sum[vector].mul_add(u[vector], landing[vector])));
    if ROWS >= WITH_DERIVATIVE {
        let slope = polynomial(simd, terms.len(), |index| terms[index] * (index + 1) as f64, u);
        each_vector!(|vector| {
            group.set_complex(row::DERIVATIVE, vector, slope[vector].times(group.complex(row::DERIVATIVE, vector)));
        });
    }
    if ROWS >= WITH_TRAIL {
        trail::cross(simd, jump, group);
    } else if ROWS >= WITH_STRIPES {
        let all = S::mask64s::splat(simd, true);
        each_vector!(|vector| trail::cross_tail(simd, Tail::Stripe, &jump.crossing, group, vector, all));
    }
}

/// Fills in everything from a sample's `v`. Lanes that can go on directly stay.
pub struct StartJump<'a> {
    pub plan: &'a Plan,
    pub guard: f64,
    pub wants_settling: bool,
    pub limit: u64,
}

impl Kernel for StartJump<'_> {
    const WORK: u64 = JUMP_WORK;

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(&self, simd: S, group: &mut Group<S>) -> Verdict {
        let jump = &self.plan.start;
        let v = each_vector!(|vector| group.complex(row::V, vector));
        if ROWS >= WITH_DERIVATIVE {
            each_vector!(|vector| {
                group.set_complex(row::DERIVATIVE, vector, Complexes::splat(simd, self.plan.placing.pixel.into()));
                group.set_real(row::STRIPE, vector, S::f64s::splat(simd, 0.0));
            });
        }
        if ROWS >= WITH_TRAIL {
            trail::start(simd, group);
        }
        land::<S, ROWS>(simd, jump, &v, group);

        let is_spent = jump.length >= self.limit;
        let count = S::f64s::splat(simd, if is_spent { UNFINISHED } else { jump.length as f64 });
        let guard = if jump.unit == 0 { self.guard } else { f64::INFINITY };
        let mut verdict = Verdict::default();
        each_vector!(|vector| {
            let (mut inside, mut remembered) = (S::mask64s::splat(simd, false), S::f64s::splat(simd, f64::NAN));
            if let Some(plane) = self.plan.inner {
                let c = v[vector].mul_add(Complexes::splat(simd, plane.spread), Complexes::splat(simd, plane.constant));
                let [cardioid, disc] = quadratic::main_components(
                    c.re,
                    c.im,
                    #[inline(always)]
                    |square| square.sqrt(),
                );
                inside = cardioid.max(disc).simd_gt(plane.margin());
                if self.wants_settling {
                    let settling = S::f64s::splat(simd, MAIN_SETTLING * plane.period as f64) / cardioid.max(disc);
                    remembered = inside.select(settling, remembered);
                }
            }
            group.set_real(row::COUNT, vector, inside.select(S::f64s::splat(simd, INSIDE), count));
            group.set_real(row::REMEMBERED, vector, remembered);
            let leaving = group.complex(row::Z, vector).norm().simd_lt(guard);
            verdict.add::<S>(vector, inside | S::mask64s::splat(simd, is_spent), leaving);
        });
        verdict
    }

    fn leaving_unit(&self) -> Option<i32> {
        Some(self.plan.start.unit)
    }
}

/// One jump of a stage. Lanes that may take it again stay.
pub struct StageJump<'a> {
    pub stage: &'a Stage,
    /// What a pixel adds to `v`.
    pub pixel: f64,
    pub limit: u64,
}

impl Kernel for StageJump<'_> {
    const WORK: u64 = JUMP_WORK;

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(&self, simd: S, group: &mut Group<S>) -> Verdict {
        let Stage { square_scale, shift, repeat: [floor, top], ref jump, .. } = *self.stage;
        let u = each_vector!(|vector| {
            let z = group.complex(row::Z, vector);
            if ROWS >= WITH_DERIVATIVE {
                let by_constant = Complexes::splat(simd, shift * self.pixel);
                let derivative = group.complex(row::DERIVATIVE, vector);
                group.set_complex(
                    row::DERIVATIVE,
                    vector,
                    derivative.mul_add(z.scaled(2.0 * square_scale), by_constant),
                );
            }
            z.mul_add(z.scaled(square_scale), group.complex(row::V, vector).times(Complexes::splat(simd, shift)))
        });
        land::<S, ROWS>(simd, jump, &u, group);

        let (steps, all) = (S::f64s::splat(simd, jump.length as f64), S::mask64s::splat(simd, true));
        let mut verdict = Verdict::default();
        each_vector!(|vector| {
            let finished = count_steps(simd, group, vector, steps, all, self.limit as f64);
            let norm = group.complex(row::Z, vector).norm();
            verdict.add::<S>(vector, finished, !(norm.simd_ge(floor) & norm.simd_lt(top)));
        });
        verdict
    }

    fn leaving_unit(&self) -> Option<i32> {
        Some(self.stage.jump.unit)
    }
}
