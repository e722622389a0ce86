//! Takes a batch of samples to their ends, moving each between queues by the kind of step it needs next.

use std::ops::Range;

use cardioid_core::channel::Channel;
use cardioid_core::number::scale;
use cardioid_core::skip::Stages;
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;

use super::direct::{Checked, Direct, Unchecked};
use super::intake::Intake;
use super::jump::{StageJump, StartJump};
use super::kernel::{Kernel, Verdict};
use super::place::place;
use super::queue::{Group, Queue, VECTORS, WITH_DERIVATIVE, WITH_STRIPES, WITH_TRAIL, row};
use super::queues::Queues;
use super::slope;
use super::trail;
use super::vector::Complexes;
use crate::iterate::field::Output;
use crate::iterate::scene::JumpScene;
use crate::iterate::{INSIDE, Points};

const UNCHECKED: usize = 0;
const CHECKED: usize = 1;
const FIRST_STAGE: usize = 2;

/// Where leaving samples go when their |z|² is in `norms`.
#[derive(Default)]
struct Route {
    norms: Range<f64>,
    kind: usize,
    /// Brings z into the units of its next step.
    factor: f64,
}

impl Route {
    /// For a sample whose z is in units of `2^unit`.
    #[inline(always)]
    fn find(stages: &Stages, norm: f64, unit: i32) -> Self {
        let exponent = (norm.to_bits() >> 52) as i32 - 1022 + 2 * unit;
        let (kind, next_unit, serves) = match stages.find(exponent) {
            Some(index) => (FIRST_STAGE + index, stages.list[index].unit, stages.list[index].serves),
            None if stages.list.is_empty() => (UNCHECKED, 0, [i32::MIN / 2, i32::MAX / 2]),
            None => (UNCHECKED, 0, [stages.guard_exponent, i32::MAX / 2]),
        };
        let [bottom, top] = serves.map(|exponent| scale(1.0, (exponent - 2 * unit).clamp(-1022, 1023)));
        Self { norms: bottom..top, kind, factor: scale(1.0, unit - next_unit) }
    }
}

pub struct Batch<'a> {
    pub scene: JumpScene<'a>,
    pub limit: u64,
    pub output: Output<'a>,
}

pub struct Worker<'a> {
    pub batch: Batch<'a>,
    pub queues: Queues,
    /// So far: in direct steps, and in samples.
    pub work: u64,
    pub finished: usize,
}

impl Worker<'_> {
    /// Samples `points` from index `first` on, until the output is full.
    #[inline(always)]
    pub fn run<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        points: Points,
        first: usize,
        task: &Task,
    ) -> Result<(), Cancelled> {
        let (plan, limit) = (self.batch.scene.plan, self.batch.limit);
        let direct = Direct::new(&self.batch.scene, limit);
        let start =
            StartJump { plan, guard: direct.guard, wants_settling: self.batch.output.has(Channel::Settling), limit };
        self.queues.allow_kinds(FIRST_STAGE + plan.stages.list.len());

        let mut intake = Intake::new(task, self.batch.output.smooth.len());
        loop {
            while let Some(range) = intake.next(self.finished) {
                let mut samples = self.queues.take_empty();
                place(simd, &self.batch.scene, &mut samples, points, first, range);
                self.pass::<S, ROWS, _>(simd, &mut samples, &start);
                // Most samples of a wide view escape within this one run.
                self.pass::<S, ROWS, _>(simd, &mut samples, &Checked(direct));
                self.queues.put_back::<S, ROWS>(simd, UNCHECKED, samples);
            }
            let Some((kind, mut samples, left)) = self.queues.take_next::<S, ROWS>(simd) else { break };
            while samples.count > left {
                task.check()?;
                match kind {
                    UNCHECKED if direct.guard == 0.0 => {
                        self.pass::<S, ROWS, _>(simd, &mut samples, &Unchecked::<false>(direct))
                    }
                    UNCHECKED => self.pass::<S, ROWS, _>(simd, &mut samples, &Unchecked::<true>(direct)),
                    CHECKED => self.pass::<S, ROWS, _>(simd, &mut samples, &Checked(direct)),
                    _ => {
                        let stage = &plan.stages.list[kind - FIRST_STAGE];
                        self.pass::<S, ROWS, _>(
                            simd,
                            &mut samples,
                            &StageJump { stage, pixel: plan.placing.pixel, limit },
                        );
                    }
                }
            }
            self.queues.put_back::<S, ROWS>(simd, kind, samples);
        }
        intake.finish(self.finished);
        Ok(())
    }

    /// Runs `kernel` once over every sample, and takes out those that finish or leave.
    #[inline(always)]
    fn pass<S: Simd, const ROWS: usize, K: Kernel>(&mut self, simd: S, samples: &mut Queue, kernel: &K) {
        self.work += K::WORK * samples.count as u64;
        simd.vectorize(
            #[inline(always)]
            || {
                let lanes = Group::<S>::LANES;
                // Neighbours mostly go the same way, so the last route is tried first.
                let mut route = Route::default();
                // Backwards, so that a gap is always filled by a sample that has had its turn.
                for number in (0..samples.count.div_ceil(lanes)).rev() {
                    let (mut group, count) = samples.group(simd, number * lanes);
                    let Verdict { finished, leaving } = kernel.run::<S, ROWS>(simd, &mut group);
                    let present = (1 << lanes.min(*count - number * lanes)) - 1;
                    self.finish::<S, ROWS>(simd, &group, finished & present);
                    if ROWS >= WITH_TRAIL || self.batch.output.has(Channel::Angle) {
                        let Batch { scene, output, .. } = &mut self.batch;
                        trail::measure::<S, ROWS>(scene.plan, &group, finished & present, output);
                    }
                    self.send::<S, ROWS>(&group, leaving & !finished & present, kernel.leaving_unit(), &mut route);
                    group.remove::<ROWS>((finished | leaving) & present, count);
                }
            },
        );
    }

    #[inline(always)]
    fn finish<S: Simd, const ROWS: usize>(&mut self, simd: S, group: &Group<S>, mut lanes: u64) {
        self.finished += lanes.count_ones() as usize;
        let Batch { scene, output, .. } = &mut self.batch;
        let (wants_settling, wants_stripe) = (output.has(Channel::Settling), output.has(Channel::Stripe));
        let (mut measured, mut slopes) = (VECTORS, [S::f64s::splat(simd, 0.0); 3]);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let value = |row: usize| group.lane(row, lane);
            let (index, smooth) = (value(row::INDEX).to_bits() as usize, value(row::COUNT));
            output.smooth[index] = smooth;
            if ROWS >= WITH_DERIVATIVE && smooth.is_finite() {
                let vector = lane / S::f64s::LEN % VECTORS;
                if std::mem::replace(&mut measured, vector) != vector {
                    let (z, derivative) = (group.complex(row::Z, vector), group.complex(row::DERIVATIVE, vector));
                    let [right, down] =
                        [Complexes::splat(simd, scene.frame.right), Complexes::splat(simd, scene.frame.down)];
                    slopes = slope::measure(simd, z, [derivative.times(right), derivative.times(down)]);
                }
                for (channel, values) in slope::CHANNELS.into_iter().zip(&slopes) {
                    output.set(channel, index, values[lane % S::f64s::LEN] as f32);
                }
                if ROWS == WITH_STRIPES && wants_stripe {
                    output.measure_stripe(index, group.point(row::Z, lane), value(row::STRIPE));
                }
            } else if wants_settling && smooth == INSIDE {
                output.measure_inside(index, value(row::REMEMBERED));
            }
            lanes &= lanes - 1;
        }
    }

    /// Copies each of `lanes` to the queue for the step that suits it.
    #[inline(always)]
    fn send<S: Simd, const ROWS: usize>(
        &mut self,
        group: &Group<S>,
        mut lanes: u64,
        unit: Option<i32>,
        route: &mut Route,
    ) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let (vector, within) = (lane / S::f64s::LEN % VECTORS, lane % S::f64s::LEN);
            let mut sent = lanes >> (lane - within) & ((1 << S::f64s::LEN) - 1);
            let (mut kind, mut factor) = (CHECKED, 1.0);
            if let Some(unit) = unit {
                let norm = group.complex(row::Z, vector).norm();
                if !route.norms.contains(&norm[within]) {
                    *route = Route::find(&self.batch.scene.plan.stages, norm[within], unit);
                }
                sent &= (norm.simd_ge(route.norms.start) & norm.simd_lt(route.norms.end)).to_bitmask() | 1 << within;
                (kind, factor) = (route.kind, route.factor);
            }
            self.queues.add::<S, ROWS>(kind, group, vector, sent, factor);
            lanes ^= sent << (lane - within);
        }
    }
}
