//! The queues of a plan, and which one a sample goes to next.

use cardioid_core::bilinear::{Plan, Stage};
use cardioid_core::formula::{ESCAPE_NORM, MOST_STEPS};
use cardioid_core::number::{Wide, power_of_two};
use fearless_simd::prelude::*;

use super::lanes::{Lanes, Masks, bits, derivative_rows};
use crate::iterate::UNFINISHED;
use crate::iterate::cpu::kernel::{count_steps, each_vector};
use crate::iterate::cpu::queue::{Group, row};

/// The most lanes that a group has.
pub const MOST_LANES: usize = 32;

/// There is a queue of each kind for each phase.
#[derive(Clone, Copy)]
pub enum Kind {
    Checked,
    Unchecked,
    Stage(usize),
}

/// One bit for each lane of a group.
pub struct Outcome {
    /// The lane's count holds the steps to its escape, or says why there is none.
    pub finished: u64,
    /// The lane goes to its queue, and its z is in the units of that.
    pub routed: u64,
    pub queues: [u32; MOST_LANES],
}

pub struct Routes<'a> {
    pub plan: &'a Plan,
    pub limit: f64,
    /// By phase: a lane leaves for a track when |z|² is below this.
    pub guards: [f64; MOST_STEPS],
    pub highest_guard: f64,
}

impl<'a> Routes<'a> {
    pub fn new(plan: &'a Plan, limit: u64) -> Self {
        let guard = |phase: usize| plan.steps.get(phase).map_or(0.0, |step| plan.stages_in_f64.guard(step.power()));
        let highest_guard = plan.stages_in_f64.guard(plan.hybrid.highest_power());
        Self { plan, limit: limit as f64, guards: std::array::from_fn(guard), highest_guard }
    }

    #[inline(always)]
    pub fn queue(&self, kind: Kind, phase: usize) -> usize {
        let place = match kind {
            Kind::Checked => 0,
            Kind::Unchecked => 1,
            Kind::Stage(index) => 2 + index,
        };
        place * self.plan.steps.len() + phase
    }

    /// With its phase.
    pub fn kind(&self, queue: usize) -> (Kind, usize) {
        let kind = match queue / self.plan.steps.len() {
            0 => Kind::Checked,
            1 => Kind::Unchecked,
            place => Kind::Stage(place - 2),
        };
        (kind, queue % self.plan.steps.len())
    }

    #[inline(always)]
    pub fn stage(&self, index: usize, phase: usize) -> Stage {
        self.plan.stages_in_f64.get(index, self.plan.steps[phase].power())
    }

    /// Counts the `steps` that each lane has taken, to a z that is stored in units of 2 to the power of its `units`.
    /// Those that are `stopped` need a new queue, unless they have finished.
    #[inline(always)]
    pub fn settle<S: Simd, const ROWS: usize, const N: usize>(
        &self,
        simd: S,
        group: &mut Group<S>,
        steps: Lanes<S>,
        units: Lanes<S>,
        stopped: &Masks<S>,
    ) -> Outcome {
        let mut outcome = Outcome { finished: 0, routed: bits::<S>(stopped), queues: [0; MOST_LANES] };
        each_vector!(|vector| {
            let (steps, units) = (steps.vectors[vector], units.vectors[vector]);
            let count = group.real(row::COUNT, vector) + steps;
            let norm = group.complex(row::Z, vector).norm();
            let mut factors = S::f64s::splat(simd, 1.0);
            // The others go to the first queue as they are.
            let is_special = !units.simd_eq(0.0)
                | norm.simd_lt(self.highest_guard)
                | S::mask64s::splat(simd, self.plan.steps.len() > 1);
            let mut special = (is_special & stopped[vector]).to_bitmask();
            if special != 0 {
                while special != 0 {
                    let lane = special.trailing_zeros() as usize;
                    special &= special - 1;
                    let (phase, unit) = (self.plan.phase(count[lane] as u64), units[lane] as i32);
                    let exponent = Wide::new(norm[lane], 2 * unit).exponent;
                    let stage = self.plan.stages_in_f64.find(self.plan.steps[phase].power(), exponent);
                    factors[lane] = power_of_two(unit - stage.map_or(0, |index| self.stage(index, phase).unit));
                    let queue = self.queue(stage.map_or(Kind::Checked, Kind::Stage), phase);
                    outcome.queues[vector * S::f64s::LEN + lane] = queue as u32;
                }
                for first in [row::Z].into_iter().chain(derivative_rows(ROWS).into_iter().take(N)) {
                    for row in [first, first + 1] {
                        group.set_real(row, vector, group.real(row, vector) * factors);
                    }
                }
            }
            // A Julia start may lie beyond the escape radius, and still takes its first step.
            let escaped = group.complex(row::Z, vector).norm().simd_gt(ESCAPE_NORM) & count.simd_gt(0.0);
            let finished = count_steps(simd, group, vector, steps, steps.simd_gt(0.0) & !escaped, self.limit);
            let result = count.simd_le(self.limit).select(count, S::f64s::splat(simd, UNFINISHED));
            group.set_real(row::COUNT, vector, escaped.select(result, group.real(row::COUNT, vector)));
            outcome.finished |= (finished | escaped).to_bitmask() << (vector * S::f64s::LEN);
        });
        outcome
    }
}
