//! Takes a group along a track until each of its lanes has left.

use cardioid_core::bilinear::{PLAIN_NORMS, SHORTEST_BLOCK, Shadow};
use cardioid_core::channel::Channels;
use cardioid_core::formula::{Floats, Pair};
use cardioid_core::number::power_of_two;
use cardioid_core::task::Cancelled;
use fearless_simd::prelude::*;

use super::Kernels;
use super::direct::RUN;
use super::lanes::{Lanes, Masks, bits, load_z, pair_or, store_z, vector_of, z_or};
use super::routes::Outcome;
use crate::iterate::cpu::kernel::each_vector;
use crate::iterate::cpu::queue::{Group, VECTORS, WITH_TRAIL};
use crate::iterate::cpu::trail::{self, Trail};
use crate::iterate::cpu::vector::Complexes;
use crate::logarithm::log2_of_lanes;

/// What a block or a single step costs, in direct steps.
const MOVE_WORK: u64 = 3;
/// Between two looks at whether the job was cancelled.
const MOVES_UNWATCHED: u64 = 1 << 12;
/// A point in smaller units is noted as if it were in these, so that its norm does not vanish.
const SMALLEST_UNIT: i32 = -150;

/// The points of single steps that the channels have yet to go over.
struct Points<S: Simd> {
    points: [[Complexes<S>; RUN]; VECTORS],
    count: usize,
    /// How many of them each lane has taken, and the steps before the first.
    steps: Lanes<S>,
    before: u64,
    c: Pair<Lanes<S>>,
    channels: Channels,
}

impl<S: Simd> Points<S> {
    /// Notes where the `active` lanes are after `steps`. A Julia orbit's start is a pass near 0, but no step's point.
    #[inline(always)]
    fn add<const N: usize>(
        &mut self,
        simd: S,
        group: &mut Group<S>,
        shadow: &Shadow<Lanes<S>, N>,
        steps: u64,
        active: &Masks<S>,
    ) {
        let (z, unit) = shadow.z();
        if unit < SMALLEST_UNIT || steps == 0 {
            let (norm, never) = (z.value.norm(), S::f64s::splat(simd, f64::INFINITY));
            each_vector!(|vector| {
                let size =
                    active[vector].select(log2_of_lanes(simd, norm.vectors[vector]) + f64::from(2 * unit), never);
                trail::note_pass(group, vector, size, S::f64s::splat(simd, steps as f64));
            });
        }
        if steps > 0 {
            let point = z.value.scaled(power_of_two(unit.max(SMALLEST_UNIT)));
            each_vector!(|vector| self.points[vector][self.count] = vector_of(&point, vector));
            self.before = steps - 1 - self.count as u64;
            (self.count, self.steps) = (self.count + 1, (self.steps + self.steps.filled(1.0)).or(self.steps, active));
            if self.count == RUN {
                self.flush(simd, group);
            }
        }
    }

    #[inline(always)]
    fn flush(&mut self, simd: S, group: &mut Group<S>) {
        for vector in 0..if self.count == 0 { 0 } else { VECTORS } {
            let (points, steps) = (&self.points[vector][..self.count], self.steps.vectors[vector]);
            Trail { points, steps, c: vector_of(&self.c, vector), before: self.before as f64 }.follow(
                simd,
                self.channels,
                group,
                vector,
            );
        }
        (self.count, self.steps) = (0, self.steps.filled(0.0));
    }
}

impl<const ROWS: usize, const N: usize> Kernels<'_, ROWS, N> {
    /// `shadow` is `first_steps` on from the count of the group's first `lanes`. Returns the work for each too.
    #[inline(always)]
    pub fn shadow<S: Simd>(
        &self,
        simd: S,
        group: &mut Group<S>,
        lanes: u64,
        (mut shadow, first_steps): (Shadow<Lanes<S>, N>, u64),
    ) -> Result<(Outcome, u64), Cancelled> {
        let present = each_vector!(|vector| S::mask64s::from_bitmask(
            simd,
            lanes >> (vector * S::f64s::LEN) & ((1 << S::f64s::LEN) - 1)
        ));
        let (zero, c) = (Lanes::splat(simd, 0.0), self.constant(simd, group));
        let (mut active, mut counts, mut units, mut moves) = (present, zero, zero, 0);
        let nothing = Pair { re: zero, im: zero };
        shadow.clear(
            #[inline(always)]
            |pair| pair_or(pair, nothing, &active),
        );
        let points = [[vector_of(&c, 0); RUN]; VECTORS];
        let mut trail = Points { points, count: 0, steps: zero, before: 0, c, channels: self.channels };
        if ROWS >= WITH_TRAIL {
            trail.add(simd, group, &shadow, first_steps, &active);
        }
        loop {
            let (norm, bound) = (shadow.offset.value.norm(), shadow.leaving_norm());
            let greatest = norm.greatest();
            if greatest.simd_gt(bound.min(PLAIN_NORMS.end)).any_true() || greatest.simd_lt(PLAIN_NORMS.start).all_true()
            {
                let leaving = each_vector!(|vector| norm.vectors[vector].simd_gt(bound) & active[vector]);
                let (z, unit) = shadow.z();
                store_z::<S, ROWS, N>(&z_or(z, &load_z::<S, ROWS, N>(simd, group), &leaving), group);
                counts = zero.filled((first_steps + shadow.index as u64) as f64).or(counts, &leaving);
                units = zero.filled(unit.into()).or(units, &leaving);
                active = each_vector!(|vector| active[vector] & !leaving[vector]);
                if bits::<S>(&active) == 0 {
                    break;
                }
                shadow.clear(
                    #[inline(always)]
                    |pair| pair_or(pair, nothing, &active),
                );
                let greatest = norm.or(zero, &active).greatest();
                if greatest.simd_gt(PLAIN_NORMS.end).any_true() || greatest.simd_lt(PLAIN_NORMS.start).all_true() {
                    shadow.normalise(greatest.as_slice().iter().fold(0.0, |most, norm| norm.max(most)));
                }
            }
            let steps = first_steps + shadow.index as u64;
            if let Some(level) = shadow.next_block() {
                if ROWS >= WITH_TRAIL {
                    trail.flush(simd, group);
                    for (vector, active) in active.into_iter().enumerate() {
                        trail::pass_over(
                            simd,
                            shadow.crossing(level),
                            [steps, (SHORTEST_BLOCK as u64) << level],
                            group,
                            vector,
                            active,
                        );
                    }
                }
                shadow.take_block(level);
            } else {
                shadow.take_step();
                if ROWS >= WITH_TRAIL {
                    trail.add(simd, group, &shadow, steps + 1, &active);
                }
            }
            moves += 1;
            if moves % MOVES_UNWATCHED == 0 {
                self.task.check()?;
            }
        }
        if ROWS >= WITH_TRAIL {
            trail.flush(simd, group);
        }
        Ok((self.routes.settle::<S, ROWS, N>(simd, group, counts, units, &present), MOVE_WORK * (moves + 4)))
    }
}
