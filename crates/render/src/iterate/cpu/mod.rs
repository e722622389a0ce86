//! The CPU back end: all cores, and the widest SIMD that this processor has.

mod batch;
mod bilinear;
mod cycle;
mod direct;
mod intake;
mod jump;
mod kernel;
mod place;
mod queue;
mod queues;
mod slope;
mod strays;
mod trail;
pub(super) mod vector;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use batch::{Batch, Worker};
use cardioid_core::channel::Carried;
use cardioid_core::number::Complex64;
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use queue::{CAPACITY, PLAIN, WITH_DERIVATIVE, WITH_STRIPES, WITH_TRAIL};
use queues::Queues;
use rayon::prelude::*;

use super::field::Output;
use super::scene::{JumpScene, Method};
use super::{Field, INSIDE, Points, Scene, measure, typed};

/// Two groups of the widest lanes. Fewer are not worth another thread, however slow they are.
const FEWEST_IN_BATCH: usize = 64;
/// Only the end of a batch leaves lanes idle, and by this size that no longer counts.
const MOST_IN_BATCH: usize = 8 * CAPACITY;

thread_local! {
    static QUEUES: Cell<Queues> = Cell::default();
}

pub struct Cpu {
    pub level: Level,
}

/// `CARDIOID_SIMD=avx2` holds a processor with AVX-512 to AVX2, to compare the two.
impl Default for Cpu {
    fn default() -> Self {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) =
            level.as_avx2().filter(|_| std::env::var_os("CARDIOID_SIMD").is_some_and(|name| name == "avx2"))
        {
            return Self { level: Level::Avx2(avx2) };
        }
        Self { level }
    }
}

impl Cpu {
    pub fn describe(&self) -> String {
        fn lanes<S: Simd>(_: S) -> usize {
            S::f64s::LEN
        }
        format!("CPU ({} threads, {} lanes)", rayon::current_num_threads(), dispatch!(self.level, simd => lanes(simd)))
    }

    /// Fills `field`, and returns the work that took, in direct steps. `limit` must be within the plan's reach.
    pub fn sample(
        &self,
        scene: &Scene,
        limit: u64,
        points: Points,
        field: &mut Field,
        task: &Task,
    ) -> Result<u64, Cancelled> {
        let share = points.count().div_ceil(rayon::current_num_threads());
        let most = match scene.method {
            Method::Typed(_) => typed::MOST_IN_BATCH,
            // With a second batch for each thread, one that finishes early can help.
            _ => share.div_ceil(2).clamp(CAPACITY, MOST_IN_BATCH),
        };
        let size = share.clamp(FEWEST_IN_BATCH, most);
        field.resize(points.count(), scene.channels);
        let mut output = field.output();
        let batches: Vec<Output> = (0..points.count()).step_by(size).map(|_| output.take(size)).collect();
        let work = batches.into_par_iter().with_max_len(1).enumerate().map(|(number, mut output)| {
            task.check()?;
            let range = number * size..number * size + output.smooth.len();
            let task = &task.portion(range.len() as f64 / points.count() as f64);
            let scene = match &scene.method {
                Method::Jumps(plan) => JumpScene { scene, plan },
                Method::Typed(plan) => return plan.sample(self.level, limit, (points, range.start), output, task),
                Method::Bilinear(plan) => {
                    let worker = bilinear::Worker::new(scene, plan, limit, output, QUEUES.take(), task);
                    let (queues, work) = worker.sample(self.level, points, range.start)?;
                    QUEUES.set(queues);
                    return Ok(work);
                }
            };
            if scene.bulbs.is_empty() {
                return self.iterate(Batch { scene, limit, output }, points, range.start, task);
            }
            let (places, positions): (Vec<_>, Vec<_>) =
                self.prove_bulbs(&scene, points, range, &mut output).into_iter().unzip();
            let mut rest = Field::default();
            rest.resize(places.len(), scene.channels);
            let work =
                self.iterate(Batch { scene, limit, output: rest.output() }, Points::List(&positions), 0, task)?;
            output.scatter(&rest, &places);
            Ok(work)
        });
        let work = work.sum();
        task.advance(if points.count() == 0 { 1.0 } else { 0.0 });
        work
    }

    /// For each constant, the size of the multiplier of its attracting cycle, if one of this period was found.
    pub fn multipliers(&self, constants: &[Complex64], period: u32) -> Vec<Option<f64>> {
        dispatch!(self.level, simd => cycle::multipliers(simd, constants, period))
    }

    /// Finishes the points in `range` that can be proved to lie in a bulb. Returns the others, with their places.
    fn prove_bulbs(
        &self,
        scene: &JumpScene,
        points: Points,
        range: Range<usize>,
        output: &mut Output,
    ) -> Vec<(usize, [f64; 2])> {
        let (mut others, mut by_period) = (Vec::with_capacity(range.len()), BTreeMap::<u32, Vec<_>>::new());
        points.for_each(range.clone(), |index, position| match scene.bulbs.period_at(position) {
            0 => others.push((index - range.start, position)),
            period => by_period.entry(period).or_default().push((index - range.start, position)),
        });
        for (period, samples) in by_period {
            let plane = scene.plan.inner.expect("bulbs are sought in an inner plane");
            let constants: Vec<_> = samples.iter().map(|(_, position)| plane.at(scene.offset(*position))).collect();
            let steps = f64::from(period) * plane.period as f64;
            for (sample, multiplier) in samples.into_iter().zip(self.multipliers(&constants, period)) {
                let Some(multiplier) = multiplier else {
                    others.push(sample);
                    continue;
                };
                output.smooth[sample.0] = INSIDE;
                output.measure_inside(sample.0, measure::settling(steps, multiplier));
            }
        }
        others
    }

    fn iterate(&self, batch: Batch, points: Points, first: usize, task: &Task) -> Result<u64, Cancelled> {
        // A cancelled batch drops its queues, with the samples still in them.
        let mut worker = Worker { batch, queues: QUEUES.take(), work: 0, finished: 0 };
        // Each kernel carries the rows of those before it, since one for every combination would bloat the binary.
        let carried = Carried::by(worker.batch.scene.channels);
        dispatch!(self.level, simd => match carried.iter().last() {
            None => worker.run::<_, PLAIN>(simd, points, first, task),
            Some(Carried::Derivative) => worker.run::<_, WITH_DERIVATIVE>(simd, points, first, task),
            Some(Carried::StripeAverage) => worker.run::<_, WITH_STRIPES>(simd, points, first, task),
            Some(_) => worker.run::<_, WITH_TRAIL>(simd, points, first, task),
        })?;
        QUEUES.set(worker.queues);
        Ok(worker.work)
    }
}

#[cfg(test)]
mod tests {
    use cardioid_core::channel::Channels;
    use cardioid_core::frame::Size;
    use cardioid_core::location::Location;
    use cardioid_core::number::Decimal;
    use cardioid_core::orbit::References;

    use super::*;

    #[test]
    fn a_batch_larger_than_the_queues_gives_what_its_rows_give() {
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        for (formula, place) in [
            ("mandelbrot", ["-0.743643887037158704752", "0.131825904205311970493", "1e-13"]),
            ("burning-ship", ["-1.7623", "-0.028", "0.06"]),
        ] {
            let ([re, im, span], formula) = (place.map(Decimal::literal), formula.parse().unwrap());
            let location = Location { re, im, span, formula, iterations: Some(4000), ..Location::default() };
            let (size, task) = (Size { width: 201, height: 4 * CAPACITY as u32 / 201 }, Task::default());
            let scene = Scene::prepare(&location, size, Channels::EMPTY, &mut References::default(), &task).unwrap();
            let sample = |top, rows| {
                let (points, mut field) = (Points::pixels(0, top, size.width, rows), Field::default());
                one_thread.install(|| Cpu::default().sample(&scene, 4000, points, &mut field, &task)).unwrap();
                field.smooth
            };
            let whole = sample(0, size.height);
            assert!(whole.iter().filter(|time| time.is_finite()).count() > CAPACITY);
            assert!(whole.into_iter().eq((0..size.height).flat_map(|top| sample(top, 1))));
        }
    }

    #[test]
    fn every_simd_level_of_this_processor_agrees() {
        let [re, im, span] = ["-1.7548776662466927", "0.00000000000000001", "1e-1"].map(Decimal::literal);
        let shallow = Location { re, im, span, iterations: Some(500), ..Location::default() };
        let [re, im, span] = ["0", "1", "1e-400"].map(Decimal::literal);
        let deep = Location { re, im, span, iterations: Some(5000), ..Location::default() };
        let mut levels = vec![Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
                .into_iter()
                .flatten(),
        );
        levels.push(Level::new());

        for location in [shallow, deep] {
            let (size, task) = (Size { width: 97, height: 60 }, Task::default());
            let scene = Scene::prepare(&location, size, Channels::EMPTY, &mut References::default(), &task).unwrap();
            let fields = levels.iter().map(|level| {
                let mut field = Field::default();
                Cpu { level: *level }
                    .sample(&scene, scene.limit.iterations, Points::pixels(0, 0, 97, 60), &mut field, &task)
                    .unwrap();
                field.smooth
            });
            let fields: Vec<_> = fields.collect();
            for field in &fields[1..] {
                // Levels without fused multiply-add round differently, which shows in chaotic samples.
                let same = field.iter().zip(&fields[0]).filter(|(a, b)| a == b || (*a - *b).abs() < 1e-4).count();
                assert!(same * 100 >= field.len() * 99, "{same} of {}", field.len());
            }
        }
    }
}
