//! Takes a batch of samples of a [`bilinear`](cardioid_core::bilinear) plan to their ends.
//!
//! Samples wait in queues by the kind of step that they need next and by its phase. So the lanes of a group run the same
//! opcodes and read the same reference, and none gathers.

mod direct;
mod finish;
mod lanes;
mod routes;
mod shadow;

use cardioid_core::bilinear::{Plan, Shadow, Start};
use cardioid_core::channel::{Carried, Channels};
use cardioid_core::formula::MOST_STEPS;
use cardioid_core::number::Complex64;
use cardioid_core::task::{Cancelled, Task};
use direct::{BURNING_SHIP, RUN};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use lanes::{load_pair, load_z};
use routes::{Kind, Outcome, Routes};

use super::intake::Intake;
use super::place::place;
use super::queue::{Group, PLAIN, Queue, WITH_TWO_AND_TRAIL, WITH_TWO_DERIVATIVES, row};
use super::queues::Queues;
use crate::iterate::field::Output;
use crate::iterate::{Points, Scene};

/// What every kind of step needs. `ROWS` says what is carried beside z, and `N` how many derivatives that includes.
struct Kernels<'a, const ROWS: usize, const N: usize> {
    routes: Routes<'a>,
    channels: Channels,
    /// The direct steps in a run.
    run: usize,
    is_burning_ship: bool,
    /// What a pixel to the right and one down add to `v`, and to c.
    of_v: [Complex64; N],
    of_constant: [Complex64; N],
    task: &'a Task,
}

pub struct Worker<'a> {
    scene: &'a Scene,
    plan: &'a Plan,
    limit: u64,
    output: Output<'a>,
    queues: Queues,
    task: &'a Task,
    needs_cycles: bool,
    /// By phase: 1 / log₂ of its power.
    inverse_logarithms: [f64; MOST_STEPS],
    /// So far: in direct steps, and in samples.
    work: u64,
    finished: usize,
}

impl<'a> Worker<'a> {
    pub fn new(
        scene: &'a Scene,
        plan: &'a Plan,
        limit: u64,
        output: Output<'a>,
        queues: Queues,
        task: &'a Task,
    ) -> Self {
        let inverse_logarithms = std::array::from_fn(|phase| {
            plan.steps.get(phase).map_or(0.0, |step| f64::from(step.power()).log2().recip())
        });
        let needs_cycles = scene.needs_cycles();
        Self { scene, plan, limit, output, queues, task, needs_cycles, inverse_logarithms, work: 0, finished: 0 }
    }

    /// Samples `points` from index `first` on, until the output is full. Returns the empty queues and the work.
    pub fn sample(mut self, level: Level, points: Points, first: usize) -> Result<(Queues, u64), Cancelled> {
        dispatch!(level, simd => match Carried::by(self.plan.channels).iter().last() {
            None => self.run::<_, PLAIN, 0>(simd, points, first),
            Some(Carried::Derivative) => self.run::<_, WITH_TWO_DERIVATIVES, 2>(simd, points, first),
            Some(_) => self.run::<_, WITH_TWO_AND_TRAIL, 2>(simd, points, first),
        })?;
        Ok((self.queues, self.work))
    }

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        simd: S,
        points: Points,
        first: usize,
    ) -> Result<(), Cancelled> {
        let (plan, task, axes, count) = (self.plan, self.task, self.scene.axes(), self.output.smooth.len());
        let of_v: [_; N] = std::array::from_fn(|index| axes[1 + index]);
        let kernels = &Kernels::<ROWS, N> {
            routes: Routes::new(plan, self.limit),
            channels: plan.channels,
            run: RUN.next_multiple_of(plan.steps.len()),
            is_burning_ship: matches!(&plan.steps[..], [only] if only.opcodes() == BURNING_SHIP),
            of_v,
            of_constant: of_v.map(|of_v| of_v * plan.placing.constant_spread),
            task,
        };
        let routes = &kernels.routes;
        self.queues.allow_kinds(routes.queue(Kind::Stage(plan.stages_in_f64.count), 0));

        let mut intake = Intake::new(task, count);
        loop {
            while let Some(range) = intake.next(self.finished) {
                let mut samples = self.queues.take_empty();
                place(simd, self.scene, &mut samples, points, first, range);
                for first in (0..samples.count).step_by(Group::<S>::LANES) {
                    kernels.start(simd, &mut samples.group(simd, first).0);
                }
                let phase = match &plan.start {
                    Start::Patch(patch) => plan.phase(patch.steps),
                    _ => self.shadow(simd, kernels, &mut samples, None, 0).map(|()| 0)?,
                };
                // Most samples of a wide view escape within this one run.
                self.checked(simd, kernels, samples, phase)?;
            }
            let Some((queue, mut samples, left)) = self.queues.take_next::<S, ROWS>(simd) else { break };
            let (kind, phase) = routes.kind(queue);
            if let Kind::Checked = kind {
                self.checked(simd, kernels, samples, phase)?;
                continue;
            }
            while samples.count > left {
                task.check()?;
                match kind {
                    Kind::Stage(stage) => self.shadow(simd, kernels, &mut samples, Some(stage), phase)?,
                    _ => self.unchecked(simd, kernels, &mut samples, phase)?,
                }
            }
            self.queues.put_back::<S, ROWS>(simd, queue, samples);
        }
        intake.finish(self.finished);
        Ok(())
    }

    /// One run, after which the samples that are left go on unchecked.
    #[inline(never)]
    fn checked<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        simd: S,
        kernels: &Kernels<ROWS, N>,
        mut samples: Queue,
        phase: usize,
    ) -> Result<(), Cancelled> {
        let work = 2 * kernels.run as u64;
        self.pass(
            simd,
            kernels,
            &mut samples,
            None,
            #[inline(always)]
            |group, _| Ok((kernels.checked(simd, group, phase), work)),
        )?;
        self.queues.put_back::<S, ROWS>(simd, kernels.routes.queue(Kind::Unchecked, phase), samples);
        Ok(())
    }

    #[inline(never)]
    fn unchecked<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        simd: S,
        kernels: &Kernels<ROWS, N>,
        samples: &mut Queue,
        phase: usize,
    ) -> Result<(), Cancelled> {
        let work = kernels.run as u64;
        self.pass(
            simd,
            kernels,
            samples,
            None,
            #[inline(always)]
            |group, lanes| Ok((kernels.unchecked(simd, group, lanes, phase), work)),
        )
    }

    /// From a pass near 0 in this stage, or else from the start. Samples that come back to the same queue stay.
    #[inline(never)]
    fn shadow<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        simd: S,
        kernels: &Kernels<ROWS, N>,
        samples: &mut Queue,
        stage: Option<usize>,
        phase: usize,
    ) -> Result<(), Cancelled> {
        let (plan, routes) = (self.plan, &kernels.routes);
        let queue = routes.queue(stage.map_or(Kind::Checked, Kind::Stage), phase);
        self.pass(
            simd,
            kernels,
            samples,
            Some(queue),
            #[inline(always)]
            |group, lanes| {
                let v = load_pair(simd, group, row::V);
                let shadow = match stage {
                    Some(stage) => {
                        let z = load_z::<S, ROWS, N>(simd, group);
                        (Shadow::from_pass(plan, phase, routes.stage(stage, phase), z, v, kernels.of_v), 1)
                    }
                    None => Shadow::from_start(plan, v, kernels.of_v).expect("the plan has a first track"),
                };
                kernels.shadow(simd, group, lanes, shadow)
            },
        )
    }

    /// Runs `kernel` once over every sample, and takes out those that finish or go to another queue than `own`.
    #[inline(always)]
    fn pass<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        simd: S,
        kernels: &Kernels<ROWS, N>,
        samples: &mut Queue,
        own: Option<usize>,
        kernel: impl Fn(&mut Group<S>, u64) -> Result<(Outcome, u64), Cancelled>,
    ) -> Result<(), Cancelled> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (lanes, width) = (Group::<S>::LANES, S::f64s::LEN);
                // Backwards, so that a gap is always filled by a sample that has had its turn.
                for number in (0..samples.count.div_ceil(lanes)).rev() {
                    let (mut group, count) = samples.group(simd, number * lanes);
                    let present = (1u64 << lanes.min(*count - number * lanes)) - 1;
                    let (mut outcome, work) = kernel(&mut group, present)?;
                    self.work += work * u64::from(present.count_ones());
                    outcome.finished &= present;
                    if outcome.finished != 0 {
                        self.finish(simd, kernels, &group, &outcome);
                    }
                    let (mut routed, mut gone) = (outcome.routed & present & !outcome.finished, outcome.finished);
                    while routed != 0 {
                        let lane = routed.trailing_zeros() as usize;
                        let (first, queue) = (lane / width * width, outcome.queues[lane]);
                        let same = |sent: u64, within: usize| {
                            sent | u64::from(outcome.queues[first + within] == queue) << within
                        };
                        let sent = (0..width).fold(0, same) & routed >> first;
                        if own != Some(queue as usize) {
                            self.queues.add::<S, ROWS>(queue as usize, &group, first / width, sent, 1.0);
                            gone |= sent << first;
                        }
                        routed ^= sent << first;
                    }
                    group.remove::<ROWS>(gone, count);
                }
                Ok(())
            },
        )
    }
}
