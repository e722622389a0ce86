//! Takes a batch of samples to their ends, moving each between queues by the kind of step it needs next.

use std::ops::Range;

use cardioid_core::number::{Complex64, scale};
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;

use super::direct::{Careful, Direct, Hasty};
use super::jump::{Leap, Start};
use super::kernel::{Kernel, each_vector};
use super::queue::{BLOCK, Group, Queue, WITH_DERIVATIVE, row};
use super::vector::Complexes;
use crate::iterate::{Points, Scene, Shade};

const HASTY: usize = 0;
const CAREFUL: usize = 1;
const FIRST_STAGE: usize = 2;
/// New samples are started this many at a time, which fits the first-level cache.
const STARTED_AT_ONCE: usize = 8 * BLOCK;

/// A thread's queues, kept between batches for their memory.
#[derive(Default)]
pub struct Queues {
    all: Vec<Queue>,
    /// The queues that hold samples.
    waiting: Vec<usize>,
    spare: Vec<Queue>,
}

impl Queues {
    #[inline(always)]
    fn push<const ROWS: usize>(&mut self, queue: usize, sample: [f64; ROWS]) {
        if self.all[queue].count == 0 {
            self.open(queue);
        }
        self.all[queue].push(sample);
    }

    fn open(&mut self, queue: usize) {
        self.waiting.push(queue);
        if !self.all[queue].has_memory() {
            self.all[queue] = self.spare.pop().unwrap_or_default();
        }
    }

    fn take_fullest(&mut self) -> Option<(usize, Queue)> {
        let place = (0..self.waiting.len()).max_by_key(|place| self.all[self.waiting[*place]].count)?;
        let queue = self.waiting.swap_remove(place);
        Some((queue, std::mem::take(&mut self.all[queue])))
    }

    /// Returns a queue that was taken, joining it with whatever has arrived since.
    fn put_back<const ROWS: usize>(&mut self, queue: usize, mut samples: Queue) {
        if samples.count > self.all[queue].count {
            std::mem::swap(&mut samples, &mut self.all[queue]);
            if samples.count == 0 {
                self.waiting.push(queue);
            }
        }
        for place in 0..std::mem::take(&mut samples.count) {
            self.all[queue].push(samples.get::<ROWS>(place));
        }
        if samples.has_memory() {
            self.spare.push(samples);
        }
    }
}

pub struct Batch<'a> {
    pub scene: &'a Scene,
    pub limit: u32,
    pub queues: &'a mut Queues,
    pub smooth: &'a mut [f64],
    pub shades: &'a mut [Shade],
}

impl Batch<'_> {
    /// Samples `points` from index `first` on, until the output is full.
    #[inline(always)]
    pub fn run<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        points: Points,
        first: usize,
        task: &Task,
    ) -> Result<(), Cancelled> {
        let (plan, limit) = (&self.scene.plan, self.limit);
        let direct = Direct::new(self.scene, limit);
        let queues = self.queues.all.len().max(FIRST_STAGE + plan.stages.list.len());
        self.queues.all.resize_with(queues, Queue::default);

        for done in (0..self.smooth.len()).step_by(STARTED_AT_ONCE) {
            let mut samples = self.queues.spare.pop().unwrap_or_default();
            self.place(simd, &mut samples, points, first, done..self.smooth.len().min(done + STARTED_AT_ONCE));
            self.pass::<S, ROWS>(simd, &mut samples, &Start { plan, direct, limit });
            // Most samples of a wide view escape within this one run.
            self.pass::<S, ROWS>(simd, &mut samples, &Careful(direct));
            self.queues.put_back::<ROWS>(HASTY, samples);
        }
        while let Some((queue, mut samples)) = self.queues.take_fullest() {
            let half = samples.count / 2;
            while samples.count > half {
                task.check()?;
                match queue {
                    HASTY if direct.guard == 0.0 => self.pass::<S, ROWS>(simd, &mut samples, &Hasty::<false>(direct)),
                    HASTY => self.pass::<S, ROWS>(simd, &mut samples, &Hasty::<true>(direct)),
                    CAREFUL => self.pass::<S, ROWS>(simd, &mut samples, &Careful(direct)),
                    _ => {
                        let stage = &plan.stages.list[queue - FIRST_STAGE];
                        self.pass::<S, ROWS>(simd, &mut samples, &Leap { stage, pixel: plan.pixel, limit });
                    }
                }
            }
            self.queues.put_back::<ROWS>(queue, samples);
        }
        Ok(())
    }

    /// Fills an empty queue with the `v` and the index of the samples in `range` of the output.
    #[inline(always)]
    fn place<S: Simd>(&self, simd: S, samples: &mut Queue, points: Points, first: usize, range: Range<usize>) {
        let mut positions = [[0.0; STARTED_AT_ONCE]; 2];
        points.for_each(first + range.start..first + range.end, |index, [x, y]| {
            let place = (index - first) % STARTED_AT_ONCE;
            (positions[0][place], positions[1][place]) = (x, y);
        });
        let [middle, right, down] = self.scene.axes();
        let lanes = S::f64s::from_fn(simd, |lane| lane as f64);
        samples.grow(range.len());
        for start in (0..range.len()).step_by(Group::<S>::LANES) {
            let mut group = samples.group(simd, start);
            each_vector!(|vector| {
                let place = start + vector * S::f64s::LEN;
                let x = S::f64s::from_slice(simd, &positions[0][place..][..S::f64s::LEN]);
                let y = S::f64s::from_slice(simd, &positions[1][place..][..S::f64s::LEN]);
                let (x, y) = (x - middle.re, y - middle.im);
                let centre = self.scene.plan.centre;
                let re = x.mul_add(right.re, y.mul_add(down.re, centre.re));
                let im = x.mul_add(right.im, y.mul_add(down.im, centre.im));
                group.set_complex(row::V, vector, Complexes { re, im });
                group.set_real(row::INDEX, vector, lanes + (range.start + place) as f64);
            });
        }
    }

    /// Runs `kernel` once over every sample, and takes out those that finish or leave.
    #[inline(always)]
    fn pass<S: Simd, const ROWS: usize>(&mut self, simd: S, samples: &mut Queue, kernel: &impl Kernel) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (lanes, unit) = (Group::<S>::LANES, kernel.leaving_unit());
                // Backwards, so that a gap is always filled by a sample that has had its turn.
                for group in (0..samples.count.div_ceil(lanes)).rev() {
                    let first = group * lanes;
                    let verdict = kernel.run::<S, ROWS>(simd, &mut samples.group(simd, first));
                    let present = (1 << lanes.min(samples.count - first)) - 1;
                    let mut going = (verdict.finished | verdict.leaving) & present;
                    while let Some(lane) = going.checked_ilog2() {
                        going ^= 1 << lane;
                        let place = first + lane as usize;
                        match unit {
                            _ if verdict.finished >> lane & 1 == 1 => self.finish::<ROWS>(samples.get(place)),
                            Some(unit) => self.route::<ROWS>(samples.get(place), unit),
                            None => self.queues.push::<ROWS>(CAREFUL, samples.get(place)),
                        }
                        samples.remove::<ROWS>(place);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn finish<const ROWS: usize>(&mut self, sample: [f64; ROWS]) {
        let index = sample[row::INDEX] as u32 as usize;
        self.smooth[index] = sample[row::COUNT];
        if ROWS >= WITH_DERIVATIVE && sample[row::COUNT].is_finite() {
            let complex = |row: usize| Complex64::new(sample[row], sample[row + 1]);
            let stripe = sample.get(row::STRIPE).copied();
            self.shades[index] = Shade::at_escape(&self.scene.frame, complex(row::Z), complex(row::DERIVATIVE), stripe);
        }
    }

    /// Queues a sample whose z is in units of `2^unit` for the step that suits its size.
    #[inline(always)]
    fn route<const ROWS: usize>(&mut self, mut sample: [f64; ROWS], unit: i32) {
        let stages = &self.scene.plan.stages;
        let norm = sample[row::Z] * sample[row::Z] + sample[row::Z + 1] * sample[row::Z + 1];
        // A hair less, so that rounding cannot send a sample back to the guard that it just failed.
        let exponent = ((norm * (1.0 - 1e-12)).to_bits() >> 52) as i32 - 1022 + 2 * unit;
        let (queue, next_unit) =
            stages.find(exponent).map_or((HASTY, 0), |at| (FIRST_STAGE + at, stages.list[at].unit));
        let factor = scale(1.0, unit - next_unit);
        for row in [row::Z, row::Z + 1, row::DERIVATIVE, row::DERIVATIVE + 1] {
            if let Some(value) = sample.get_mut(row) {
                *value *= factor;
            }
        }
        self.queues.push(queue, sample);
    }
}
