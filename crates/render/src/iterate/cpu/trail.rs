//! The channels that follow every point of an orbit: the tails, the steps beyond |z| = 2 and the pass nearest 0.
//!
//! One kernel serves every choice of them. It notes the points of a run, and each channel that was asked for then
//! goes over those.

use std::f64::consts::TAU;

use cardioid_core::channel::{BEYOND_NORM, Channel, Channels};
use cardioid_core::number::{Complex64, scale};
use cardioid_core::skip::{Crossing, Jump, Plan};
use cardioid_core::tail::{Tail, escape_fraction};
use fearless_simd::prelude::*;

use super::queue::{Group, VECTORS, WITH_TRAIL, row};
use super::vector::Complexes;
use crate::iterate::field::Output;
use crate::logarithm::log2_of_lanes;

/// The points that one vector's lanes stepped to, of which each lane took the first `steps`.
pub struct Trail<'a, S: Simd> {
    pub points: &'a [Complexes<S>],
    pub steps: S::f64s,
    pub c: Complexes<S>,
    /// The steps between the group's count and the first of these.
    pub before: f64,
}

#[inline(always)]
fn tail_row(tail: Tail) -> usize {
    row::TAILS + tail as usize
}

impl<S: Simd> Trail<'_, S> {
    #[inline(never)]
    pub fn follow(&self, simd: S, channels: Channels, group: &mut Group<S>, vector: usize) {
        simd.vectorize(
            #[inline(always)]
            || {
                // Unrolled, so that each loop is compiled for its own tail.
                macro_rules! fold {
                    ($($tail:ident)*) => { $(self.fold(Tail::$tail, channels, group, vector);)* };
                }
                fold!(Stripe Triangle Curvature PointTrap LineTrap CrossTrap RingTrap);
                let [zero, one] = [S::f64s::splat(simd, 0.0), S::f64s::splat(simd, 1.0)];
                if channels.contains(Channel::Overshoot) {
                    let mut beyond = group.real(row::STEPS_BEYOND, vector);
                    for (step, z) in self.points.iter().enumerate() {
                        let is_beyond = beyond.simd_gt(zero) | z.norm().simd_gt(BEYOND_NORM);
                        beyond += (is_beyond & self.steps.simd_gt(step as f64)).select(one, zero);
                    }
                    group.set_real(row::STEPS_BEYOND, vector, beyond);
                }
                if channels.contains(Channel::AtomDomain) {
                    let (mut least, mut at) = (S::f64s::splat(simd, f64::MAX), zero);
                    for (step, z) in self.points.iter().enumerate() {
                        let is_nearer = z.norm().simd_lt(least) & self.steps.simd_gt(step as f64);
                        (least, at) = (is_nearer.select(z.norm(), least), is_nearer.select(one + step as f64, at));
                    }
                    note_pass(group, vector, log2_of_lanes(simd, least), at + self.before);
                }
            },
        );
    }

    #[inline(always)]
    fn fold(&self, tail: Tail, channels: Channels, group: &mut Group<S>, vector: usize) {
        if channels.contains(tail.channel()) {
            let mut value = group.real(tail_row(tail), vector);
            for (step, z) in self.points.iter().enumerate() {
                let next = tail.step::<S, _>(value, [z.re, z.im], [self.c.re, self.c.im]);
                value = self.steps.simd_gt(step as f64).select(next, value);
            }
            group.set_real(tail_row(tail), vector, value);
        }
    }
}

/// Of a point whose |z|² is 2 to the power of `size`, which comes `steps` after the group's count.
#[inline(always)]
pub fn note_pass<S: Simd>(group: &mut Group<S>, vector: usize, size: S::f64s, steps: S::f64s) {
    let (least, step) = (group.real(row::LEAST_SIZE, vector), group.real(row::NEAREST_STEP, vector));
    let is_nearer = size.simd_lt(least);
    group.set_real(row::LEAST_SIZE, vector, is_nearer.select(size, least));
    group.set_real(row::NEAREST_STEP, vector, is_nearer.select(group.real(row::COUNT, vector) + steps, step));
}

/// Before the first step.
#[inline(always)]
pub fn start<S: Simd>(simd: S, group: &mut Group<S>) {
    for vector in 0..VECTORS {
        for tail in Tail::ALL {
            group.set_real(tail_row(tail), vector, S::f64s::splat(simd, tail.start()));
        }
        for row in [row::COUNT, row::STEPS_BEYOND, row::NEAREST_STEP] {
            group.set_real(row, vector, S::f64s::splat(simd, 0.0));
        }
        group.set_real(row::LEAST_SIZE, vector, S::f64s::splat(simd, f64::INFINITY));
    }
}

#[inline(always)]
pub fn cross_tail<S: Simd>(
    simd: S,
    tail: Tail,
    crossing: &Crossing,
    group: &mut Group<S>,
    vector: usize,
    moved: S::mask64s,
) {
    let before = group.real(tail_row(tail), vector);
    let value = tail.cross::<S, _>(
        before,
        &crossing.tails,
        #[inline(always)]
        |added| S::f64s::splat(simd, added),
    );
    group.set_real(tail_row(tail), vector, moved.select(value, before));
}

/// For a group whose z has landed, and whose count is still that before the jump.
#[inline(always)]
pub fn cross<S: Simd>(simd: S, jump: &Jump, group: &mut Group<S>) {
    if !jump.crossing.is_landing_a_pass {
        return;
    }
    let bound = if jump.length == 0 { f64::INFINITY } else { scale(BEYOND_NORM, -2 * jump.unit) };
    let length = S::f64s::splat(simd, jump.length as f64);
    for vector in 0..VECTORS {
        let (norm, before) = (group.complex(row::Z, vector).norm(), group.real(row::STEPS_BEYOND, vector));
        pass_over(simd, &jump.crossing, [0, jump.length], group, vector, S::mask64s::splat(simd, true));
        let beyond = group.real(row::STEPS_BEYOND, vector);
        let is_first = norm.simd_gt(bound) & before.simd_le(0.0);
        group.set_real(row::STEPS_BEYOND, vector, is_first.select(beyond.max(1.0), beyond));
        note_pass(group, vector, log2_of_lanes(simd, norm) + f64::from(2 * jump.unit), length);
    }
}

/// Takes the lanes in `moved` over `steps` of a reference, which begin `before` steps after the group's count.
#[inline(always)]
pub fn pass_over<S: Simd>(
    simd: S,
    crossing: &Crossing,
    [before, steps]: [u64; 2],
    group: &mut Group<S>,
    vector: usize,
    moved: S::mask64s,
) {
    for tail in Tail::ALL {
        cross_tail(simd, tail, crossing, group, vector, moved);
    }
    let (beyond, within) = (group.real(row::STEPS_BEYOND, vector), S::f64s::splat(simd, crossing.steps_beyond as f64));
    group.set_real(
        row::STEPS_BEYOND,
        vector,
        moved.select(beyond.simd_gt(0.0).select(beyond + steps as f64, within), beyond),
    );
    if let Some((norm, step)) = crossing.nearest {
        let size = moved.select(S::f64s::splat(simd, norm.log2()), S::f64s::splat(simd, f64::INFINITY));
        note_pass(group, vector, size, S::f64s::splat(simd, (before + step) as f64));
    }
}

/// Reads the angle, and the channels of the trail, from those of `lanes` that have escaped.
#[inline(always)]
pub fn measure<S: Simd, const ROWS: usize>(plan: &Plan, group: &Group<S>, mut lanes: u64, output: &mut Output) {
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        lanes &= lanes - 1;
        if group.lane(row::COUNT, lane).is_finite() {
            let fraction = if ROWS >= WITH_TRAIL { escape_fraction(group.point(row::Z, lane)) } else { 0.0 };
            let c = plan.placing.constant + group.point(row::V, lane) * plan.placing.constant_spread;
            measure_lane::<S, ROWS>(group, lane, c, [fraction; 2], output);
        }
    }
}

/// `fraction` is how much of the last step counts, and `surplus` the escape time minus the steps taken.
#[inline(always)]
pub fn measure_lane<S: Simd, const ROWS: usize>(
    group: &Group<S>,
    lane: usize,
    c: Complex64,
    [fraction, surplus]: [f64; 2],
    output: &mut Output,
) {
    let value = |row: usize| group.lane(row, lane);
    let (index, z) = (value(row::INDEX).to_bits() as usize, group.point(row::Z, lane));
    if output.has(Channel::Angle) {
        let turns = z.arg() / TAU;
        output.set(Channel::Angle, index, (if turns < 0.0 { turns + 1.0 } else { turns }) as f32);
    }
    if ROWS >= WITH_TRAIL {
        for tail in Tail::ALL {
            if output.has(tail.channel()) {
                output.set(tail.channel(), index, tail.at_escape(value(tail_row(tail)), z, c, fraction) as f32);
            }
        }
        output.set(Channel::Overshoot, index, (surplus + value(row::STEPS_BEYOND) - 1.0) as f32);
        output.set(Channel::AtomDomain, index, value(row::NEAREST_STEP) as f32);
    }
}
