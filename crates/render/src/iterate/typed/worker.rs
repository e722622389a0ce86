//! Takes a batch of samples through one row of lanes. A lane whose orbit has ended takes the next sample.
//!
//! That happens only between runs of a fixed number of steps, so what becomes of a sample depends on no other.

use cardioid_core::channel::Channel;
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;

use super::Plan;
use super::assembly::{Instruction, Row};
use super::rows::{Course, Lanes, MOST_LANES, Rows};
use super::watch::Watch;
use crate::iterate::field::Output;
use crate::iterate::{INSIDE, Points, UNFINISHED};

/// The steps of a run, for a step that costs less than `COSTLY` plain ones and for one that costs more.
const RUNS: [u32; 2] = [8, 4];
const COSTLY: f64 = 6.0;
/// New samples are begun, on all lanes' time, once one lane in this many is free.
const FREE_SHARE: usize = 4;
/// The plain steps between two looks at the task.
const REPORT_WORK: f64 = 16384.0;

pub struct Worker<'a, S: Simd> {
    plan: &'a Plan,
    limit: f64,
    output: Output<'a>,
    rows: Rows<S>,
    watch: Watch<'a>,
    course: Course<'a>,
    /// It has the clock at which each lane took its sample.
    born: Row,
    /// By lane: the sample's place in the output, and its position.
    places: [usize; MOST_LANES],
    position: [[f64; MOST_LANES]; 2],
    /// The lanes that have failed their test and are still to be read.
    failed: Lanes,
    /// Of all the samples that are done.
    steps: f64,
}

#[inline(always)]
fn each(mut lanes: Lanes, mut visit: impl FnMut(usize)) {
    while lanes != 0 {
        visit(lanes.trailing_zeros() as usize % MOST_LANES);
        lanes &= lanes - 1;
    }
}

impl<'a, S: Simd> Worker<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, plan: &'a Plan, limit: u64, output: Output<'a>) -> Self {
        let (born, ended) = (plan.assembly.rows, plan.assembly.rows + 1);
        let watch = Watch::new(plan, ended + 1, &output);
        let rows = Rows::new(simd, watch.end());
        for (row, number) in &plan.assembly.numbers {
            rows.fill(*row, *number, Rows::<S>::ALL);
        }
        let course = Course { alive: 0, clock: 0.0, kept: &plan.assembly.kept, ended };
        let (places, position) = ([0; MOST_LANES], [[0.0; MOST_LANES]; 2]);
        Self { plan, limit: limit as f64, output, rows, watch, course, born, places, position, failed: 0, steps: 0.0 }
    }

    /// Returns the steps that all the samples took.
    #[inline(always)]
    pub fn sample(mut self, points: Points, first: usize, task: &Task) -> Result<f64, Cancelled> {
        let (count, cost) = (self.output.smooth.len(), self.plan.kernel.cost());
        let run = if self.watch.reads_cycles { 1 } else { RUNS[usize::from(cost >= COSTLY)] };
        let (mut begun, mut reported, mut next_report, mut unnoted) = (0, 0, 0.0, 0);
        while begun < count || self.course.alive != 0 {
            let free = Rows::<S>::ALL & !self.course.alive;
            if begun < count && free.count_ones() as usize * FREE_SHARE >= Rows::<S>::LANES {
                self.finish();
                unnoted = self.begin(points, first, begun..count.min(begun + free.count_ones() as usize));
                begun += unnoted.count_ones() as usize;
            }
            let alive = self.course.alive;
            self.rows.run(&self.plan.assembly.step, run, &mut self.course);
            self.failed |= alive & !self.course.alive;
            if self.course.alive != 0 {
                self.look(std::mem::take(&mut unnoted));
            }
            if self.course.clock >= next_report {
                task.check()?;
                let done = begun - self.course.alive.count_ones() as usize;
                task.advance((done - reported) as f64 / count as f64);
                (reported, next_report) = (done, self.course.clock + REPORT_WORK / cost);
            }
        }
        self.finish();
        task.advance((count - reported) as f64 / count as f64);
        Ok(self.steps)
    }

    #[inline(always)]
    fn run_once(&self, instructions: &[Instruction], lanes: Lanes) {
        self.rows.run(instructions, 1, &mut Course { alive: lanes, ..self.course });
    }

    /// Gives these places of the output to free lanes, and returns those.
    #[inline(always)]
    fn begin(&mut self, points: Points, first: usize, places: std::ops::Range<usize>) -> Lanes {
        let (assembly, middle, mut free) = (&self.plan.assembly, self.plan.middle, !self.course.alive);
        points.for_each(first + places.start..first + places.end, |index, [x, y]| {
            let lane = free.trailing_zeros() as usize % MOST_LANES;
            free &= free - 1;
            (self.places[lane], self.position[0][lane], self.position[1][lane]) =
                (index - first, x - middle[0], y - middle[1]);
        });
        let lanes = !self.course.alive & !free;
        self.rows.write(assembly.position[0], &self.position[0]);
        self.rows.write(assembly.position[1], &self.position[1]);
        self.run_once(&assembly.begin, lanes);
        for transfer in &assembly.started {
            self.rows.transfer(*transfer, lanes);
        }
        self.rows.fill(self.born, self.course.clock, lanes);
        self.watch.start(&self.rows, lanes);
        self.course.alive |= lanes;
        lanes
    }

    /// Ends the orbits that are in a cycle or at the limit. The `unnoted` lanes have had only one run.
    #[inline(always)]
    fn look(&mut self, unnoted: Lanes) {
        let (rows, clock) = (&self.rows, self.course.clock);
        if self.watch.reads_cycles {
            self.watch.follow(rows, clock);
        }
        let repeating = self.watch.repeating(rows, self.course.alive & !unnoted);
        let mut spent = 0;
        for (vector, born) in rows.row(self.born).iter().enumerate() {
            spent |= Rows::<S>::lanes_of(born.get().simd_le(clock - self.limit), vector);
        }
        let ended = (repeating | spent) & self.course.alive;
        if ended != 0 {
            let born = rows.read(self.born);
            each(ended, |lane| {
                let (place, steps, is_inside) = (self.places[lane], clock - born[lane], repeating >> lane & 1 == 1);
                self.output.smooth[place] = if is_inside { INSIDE } else { UNFINISHED };
                self.steps += steps;
                if is_inside {
                    self.output.set(Channel::Settling, place, steps as f32);
                }
            });
            if self.watch.reads_cycles {
                each(repeating, |lane| self.watch.measure(rows, lane, &mut self.output, self.places[lane]));
            }
            self.course.alive &= !ended;
        }
        self.watch.note(rows, clock, self.born);
    }

    /// Reads the lanes that have failed their test.
    #[inline(always)]
    fn finish(&mut self) {
        let (assembly, mut lanes) = (&self.plan.assembly, std::mem::take(&mut self.failed));
        if lanes == 0 {
            return;
        }
        self.run_once(&assembly.finish, lanes);
        let (born, ended) = (self.rows.read(self.born), self.rows.read(self.course.ended));
        let (remainder, mut total) = (self.rows.read(assembly.remainder), 0);
        each(lanes, |lane| {
            let steps = ended[lane] - born[lane];
            total += steps as i64;
            // The last run may have gone past the limit.
            self.output.smooth[self.places[lane]] =
                if steps <= self.limit { steps + remainder[lane] } else { UNFINISHED };
            lanes &= !(Lanes::from(steps > self.limit) << lane);
        });
        self.steps += total as f64;
        for (channel, row) in &assembly.channels {
            let values = self.rows.read(*row);
            each(lanes, |lane| self.output.set(*channel, self.places[lane], values[lane] as f32));
        }
    }
}
