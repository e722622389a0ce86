//! The formula itself, a run of steps at a time.

use cardioid_core::bilinear::Start;
use cardioid_core::formula::{ESCAPE_NORM, Floats, Opcode, Pair, Part};
use fearless_simd::prelude::*;

use super::Kernels;
use super::lanes::{Lanes, bits, load_pair, load_z, store_z, vector_of, z_or};
use super::routes::{Kind, MOST_LANES, Outcome};
use crate::iterate::cpu::kernel::{count_steps, each_vector};
use crate::iterate::cpu::queue::{Group, VECTORS, WITH_TRAIL, row};
use crate::iterate::cpu::trail::{self, Trail};
use crate::logarithm::log2_of_lanes;

/// A run has at least this many steps, and ends in the phase that it began in.
pub const RUN: usize = 16;
/// Its orbits are often long and chaotic, so it has a loop of its own.
pub const BURNING_SHIP: &[Opcode] = &[Opcode::Fold(Part::Re), Opcode::Fold(Part::Im), Opcode::Square];

impl<const ROWS: usize, const N: usize> Kernels<'_, ROWS, N> {
    #[inline(always)]
    pub fn constant<S: Simd>(&self, simd: S, group: &Group<S>) -> Pair<Lanes<S>> {
        let (v, plan) = (load_pair(simd, group, row::V), self.routes.plan);
        v.scaled_plus(plan.placing.constant_spread, v.filled(plan.placing.constant))
    }

    /// Fills in everything from a sample's `v`. Only after a patch is z then known.
    #[inline(always)]
    pub fn start<S: Simd>(&self, simd: S, group: &mut Group<S>) {
        Lanes::splat(simd, 0.0).store(group, row::COUNT);
        Lanes::splat(simd, f64::NAN).store(group, row::REMEMBERED);
        if ROWS >= WITH_TRAIL {
            trail::start(simd, group);
        }
        if let Start::Patch(patch) = &self.routes.plan.start {
            let z = patch.at(load_pair(simd, group, row::V), &self.of_v);
            store_z::<S, ROWS, N>(&z, group);
            Lanes::splat(simd, patch.steps as f64).store(group, row::COUNT);
            // A Julia orbit's start is a pass near 0.
            if ROWS >= WITH_TRAIL && self.routes.plan.placing.constant_spread == 0.0 {
                let (norm, zero) = (z.value.norm(), S::f64s::splat(simd, 0.0));
                each_vector!(|vector| trail::note_pass(group, vector, log2_of_lanes(simd, norm.vectors[vector]), zero));
            }
        }
    }

    /// Runs without looking at each step. A lane that escaped or came near 0 on the way is put back as it was, and
    /// leaves for [`Self::checked`].
    #[inline(always)]
    pub fn unchecked<S: Simd>(&self, simd: S, group: &mut Group<S>, lanes: u64, phase: usize) -> Outcome {
        let steps = &self.routes.plan.steps[..];
        // A chaotic orbit soon overflows its derivative, and then may take thousands of times as many steps without it.
        let slope = load_pair(simd, group, row::DERIVATIVE).re.magnitude();
        if N > 0 && bits::<S>(&each_vector!(|vector| slope.vectors[vector].simd_lt(f64::INFINITY))) & lanes != 0 {
            self.run_of::<S, N>(
                simd,
                group,
                phase,
                #[inline(always)]
                |phase| steps[phase].opcodes(),
            )
        } else if self.is_burning_ship {
            self.run_of::<S, 0>(
                simd,
                group,
                0,
                #[inline(always)]
                |_| BURNING_SHIP,
            )
        } else {
            self.run_of::<S, 0>(
                simd,
                group,
                phase,
                #[inline(always)]
                |phase| steps[phase].opcodes(),
            )
        }
    }

    /// `CARRIED` of the derivatives are taken along.
    #[inline(always)]
    fn run_of<'s, S: Simd, const CARRIED: usize>(
        &self,
        simd: S,
        group: &mut Group<S>,
        first: usize,
        opcodes: impl Fn(usize) -> &'s [Opcode],
    ) -> Outcome {
        let (c, phases) = (self.constant(simd, group), self.routes.plan.steps.len());
        let of_constant = std::array::from_fn(|index| self.of_constant[index]);
        let mut z = load_z::<S, ROWS, CARRIED>(simd, group);
        let (mut minus_nearest, mut phase) = (c.re.filled(-ESCAPE_NORM), first);
        let mut points = [[vector_of(&c, 0); 2 * RUN]; VECTORS];
        #[allow(clippy::needless_range_loop, reason = "the step is the inner index")]
        for step in 0..self.run {
            if self.routes.highest_guard > 0.0 {
                minus_nearest = minus_nearest.greater(-z.value.norm());
            }
            z.step(opcodes(phase), c, &of_constant);
            phase = if phase + 1 == phases { 0 } else { phase + 1 };
            if ROWS >= WITH_TRAIL {
                each_vector!(|vector| points[vector][step] = vector_of(&z.value, vector));
            }
        }
        let (norm, steps) = (z.value.norm(), S::f64s::splat(simd, self.run as f64));
        let moved = each_vector!(|vector| {
            norm.vectors[vector].simd_le(ESCAPE_NORM)
                & minus_nearest.vectors[vector].simd_le(-self.routes.highest_guard)
        });
        store_z::<S, ROWS, CARRIED>(&z_or(z, &load_z::<S, ROWS, CARRIED>(simd, group), &moved), group);
        let finished = each_vector!(|vector| {
            if ROWS >= WITH_TRAIL {
                let steps = moved[vector].select(steps, S::f64s::splat(simd, 0.0));
                let trail = Trail { points: &points[vector][..self.run], steps, c: vector_of(&c, vector), before: 0.0 };
                trail.follow(simd, self.channels, group, vector);
            }
            count_steps(simd, group, vector, steps, moved[vector], self.routes.limit)
        });
        let queues = [self.routes.queue(Kind::Checked, first) as u32; MOST_LANES];
        Outcome { finished: bits::<S>(&finished), routed: !bits::<S>(&moved), queues }
    }

    /// Stops each lane at the very step where it escapes or comes near 0.
    #[inline(always)]
    pub fn checked<S: Simd>(&self, simd: S, group: &mut Group<S>, mut phase: usize) -> Outcome {
        let (c, steps, guards) = (self.constant(simd, group), &self.routes.plan.steps[..], &self.routes.guards);
        let mut z = load_z::<S, ROWS, N>(simd, group);
        let (norm, zero, one) = (z.value.norm(), c.re.filled(0.0), c.re.filled(1.0));
        let mut active = each_vector!(|vector| norm.vectors[vector].simd_ge(guards[phase]));
        let (mut points, mut taken, mut counts) = ([[vector_of(&c, 0); 2 * RUN]; VECTORS], 0, zero);
        while taken < self.run && (active[0] | active[1] | active[2] | active[3]).any_true() {
            let mut next = z;
            next.step(steps[phase].opcodes(), c, &self.of_constant);
            phase = if phase + 1 == steps.len() { 0 } else { phase + 1 };
            (z, counts) = (z_or(next, &z, &active), (counts + one).or(counts, &active));
            let norm = z.value.norm();
            each_vector!(|vector| {
                active[vector] &=
                    norm.vectors[vector].simd_le(ESCAPE_NORM) & norm.vectors[vector].simd_ge(guards[phase]);
                if ROWS >= WITH_TRAIL {
                    points[vector][taken] = vector_of(&z.value, vector);
                }
            });
            taken += 1;
        }
        store_z::<S, ROWS, N>(&z, group);
        if ROWS >= WITH_TRAIL {
            each_vector!(|vector| {
                let (points, steps) = (&points[vector][..taken], counts.vectors[vector]);
                Trail { points, steps, c: vector_of(&c, vector), before: 0.0 }.follow(
                    simd,
                    self.channels,
                    group,
                    vector,
                );
            });
        }
        self.routes.settle::<S, ROWS, N>(simd, group, counts, zero, &each_vector!(|vector| !active[vector]))
    }
}
