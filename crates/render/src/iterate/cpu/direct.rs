//! The formula itself, a run of steps at a time.

use cardioid_core::channel::Channels;
use cardioid_core::formula::{ESCAPE_NORM, quadratic};
use cardioid_core::number::Complex64;
use cardioid_core::tail::Tail;
use fearless_simd::prelude::*;

use super::kernel::{Kernel, Verdict, count_steps, each_vector};
use super::queue::{Group, VECTORS, WITH_DERIVATIVE, WITH_STRIPES, WITH_TRAIL, row};
use super::trail::Trail;
use super::vector::Complexes;
use crate::iterate::UNFINISHED;
use crate::iterate::scene::JumpScene;
use crate::logarithm::log2_of_lanes;

const RUN: usize = 16;

#[derive(Clone, Copy)]
pub struct Direct {
    channels: Channels,
    constant: Complex64,
    constant_spread: f64,
    /// What a pixel adds to c.
    pixel: f64,
    /// A lane leaves for a jump when |z|² is below this.
    pub guard: f64,
    limit: f64,
}

#[derive(Clone, Copy)]
struct State<S: Simd> {
    z: Complexes<S>,
    derivative: Complexes<S>,
    stripe: S::f64s,
}

impl<S: Simd> State<S> {
    #[inline(always)]
    fn load(group: &Group<S>, vector: usize) -> Self {
        Self {
            z: group.complex(row::Z, vector),
            derivative: group.complex(row::DERIVATIVE, vector),
            stripe: group.real(row::STRIPE, vector),
        }
    }

    #[inline(always)]
    fn store<const ROWS: usize>(self, group: &mut Group<S>, vector: usize) {
        group.set_complex(row::Z, vector, self.z);
        if ROWS >= WITH_DERIVATIVE {
            group.set_complex(row::DERIVATIVE, vector, self.derivative);
        }
        // In a trail it is one tail among the others.
        if ROWS == WITH_STRIPES {
            group.set_real(row::STRIPE, vector, self.stripe);
        }
    }

    #[inline(always)]
    fn or(self, other: Self, mask: S::mask64s) -> Self {
        Self {
            z: self.z.or(other.z, mask),
            derivative: self.derivative.or(other.derivative, mask),
            stripe: mask.select(self.stripe, other.stripe),
        }
    }

    /// Rows that are not stored afterwards are optimised away.
    #[inline(always)]
    fn step(self, c: Complexes<S>, pixel: Complexes<S>) -> Self {
        let z = quadratic::step(&self.z, &c);
        Self {
            z,
            derivative: quadratic::derivative(&self.z, &self.derivative, &pixel),
            stripe: Tail::Stripe.step::<S, _>(self.stripe, [z.re, z.im], [c.re, c.im]),
        }
    }
}

impl Direct {
    pub fn new(scene: &JumpScene, limit: u64) -> Self {
        let plan = scene.plan;
        Self {
            channels: scene.channels,
            constant: plan.placing.constant,
            constant_spread: plan.placing.constant_spread,
            pixel: plan.placing.constant_spread * plan.placing.pixel,
            guard: plan.stages.guard(),
            limit: limit as f64,
        }
    }

    #[inline(always)]
    fn constant<S: Simd>(&self, v: Complexes<S>) -> Complexes<S> {
        Complexes {
            re: v.re.mul_add(self.constant_spread, self.constant.re),
            im: v.im.mul_add(self.constant_spread, self.constant.im),
        }
    }
}

/// Runs without looking at each step. A lane that escaped or passed the guard on the way is put back
/// as it was, and leaves for [`Checked`].
pub struct Unchecked<const GUARDED: bool>(pub Direct);

impl<const GUARDED: bool> Kernel for Unchecked<GUARDED> {
    const WORK: u64 = RUN as u64;

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(&self, simd: S, group: &mut Group<S>) -> Verdict {
        let pixel = Complexes::splat(simd, self.0.pixel.into());
        let c = each_vector!(|vector| self.0.constant(group.complex(row::V, vector)));
        let mut state = each_vector!(|vector| State::load(group, vector));
        let mut nearest = [S::f64s::splat(simd, ESCAPE_NORM); VECTORS];
        let mut points = [[pixel; RUN]; VECTORS];
        #[allow(clippy::needless_range_loop, reason = "the step is the inner index")]
        for step in 0..RUN {
            nearest = each_vector!(|vector| nearest[vector].min(state[vector].z.norm()));
            state = each_vector!(|vector| state[vector].step(c[vector], pixel));
            if ROWS >= WITH_TRAIL {
                each_vector!(|vector| points[vector][step] = state[vector].z);
            }
        }
        let mut verdict = Verdict::default();
        each_vector!(|vector| {
            let mut moved = state[vector].z.norm().simd_le(ESCAPE_NORM);
            if GUARDED {
                moved &= nearest[vector].simd_ge(self.0.guard);
            }
            state[vector].or(State::load(group, vector), moved).store::<ROWS>(group, vector);
            if ROWS >= WITH_TRAIL {
                let steps = moved.select(S::f64s::splat(simd, RUN as f64), S::f64s::splat(simd, 0.0));
                Trail { points: &points[vector], steps, c: c[vector], before: 0.0 }.follow(
                    simd,
                    self.0.channels,
                    group,
                    vector,
                );
            }
            let finished = count_steps(simd, group, vector, S::f64s::splat(simd, RUN as f64), moved, self.0.limit);
            verdict.add::<S>(vector, finished, !moved);
        });
        verdict
    }

    fn leaving_unit(&self) -> Option<i32> {
        None
    }
}

/// Stops each lane at the very step where it escapes or passes the guard.
pub struct Checked(pub Direct);

impl Kernel for Checked {
    const WORK: u64 = 2 * RUN as u64;

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize>(&self, simd: S, group: &mut Group<S>) -> Verdict {
        let Direct { guard, limit, .. } = self.0;
        let (zero, one) = (S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 1.0));
        let pixel = Complexes::splat(simd, self.0.pixel.into());
        let c = each_vector!(|vector| self.0.constant(group.complex(row::V, vector)));
        let mut state = each_vector!(|vector| State::load(group, vector));
        // A Julia start may lie beyond the escape radius, and still takes its first step.
        let mut active = each_vector!(|vector| state[vector].z.norm().simd_ge(guard));
        let mut steps = [zero; VECTORS];
        let (mut points, mut taken) = ([[pixel; RUN]; VECTORS], 0);
        for _ in 0..RUN / 2 {
            for _ in 0..2 {
                each_vector!(|vector| {
                    state[vector] = state[vector].step(c[vector], pixel).or(state[vector], active[vector]);
                    steps[vector] += active[vector].select(one, zero);
                    let norm = state[vector].z.norm();
                    active[vector] = norm.simd_le(ESCAPE_NORM) & norm.simd_ge(guard);
                    if ROWS >= WITH_TRAIL {
                        points[vector][taken] = state[vector].z;
                    }
                });
                taken += 1;
            }
            if (active[0] | active[1] | active[2] | active[3]).all_false() {
                break;
            }
        }
        let mut verdict = Verdict::default();
        each_vector!(|vector| {
            state[vector].store::<ROWS>(group, vector);
            if ROWS >= WITH_TRAIL {
                let trail = Trail { points: &points[vector][..taken], steps: steps[vector], c: c[vector], before: 0.0 };
                trail.follow(simd, self.0.channels, group, vector);
            }
            let norm = state[vector].z.norm();
            let escaped = norm.simd_gt(ESCAPE_NORM);
            let count = group.real(row::COUNT, vector) + steps[vector];
            let moved = steps[vector].simd_gt(zero) & !escaped;
            let finished = count_steps(simd, group, vector, steps[vector], moved, limit);
            // The count includes the step that escaped, and the logarithm is of |z|², hence 4 - 1 + 1.
            let smooth = count + 4.0 - log2_of_lanes(simd, log2_of_lanes(simd, norm));
            let result = count.simd_le(limit).select(smooth, S::f64s::splat(simd, UNFINISHED));
            group.set_real(row::COUNT, vector, escaped.select(result, group.real(row::COUNT, vector)));
            verdict.add::<S>(vector, finished | escaped, !active[vector]);
        });
        verdict
    }

    fn leaving_unit(&self) -> Option<i32> {
        Some(0)
    }
}
