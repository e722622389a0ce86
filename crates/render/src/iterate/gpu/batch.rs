//! Takes a batch of samples to their end, in dispatches that are each far shorter than a watchdog allows.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use cardioid_core::task::Task;

use super::plan::Parameters;
use super::reach::is_within_reach;
use super::shader::{self, Amending, MARKS_IN_WORD, PENDING_MARK, UNFINISHED_MARK, Variant};
use super::undecided::follow_up;
use super::{Gpu, Layout, Shape, Stop, Storage, typed};
use crate::iterate::deepen::portions;
use crate::iterate::scene::Method;
use crate::iterate::{Scene, UNFINISHED};

/// Dispatches are sized to take no longer than about this.
const DISPATCH_TIME: Duration = Duration::from_millis(30);
/// Steps for one thread in one dispatch. Mesa's software driver ends a shader's loops after 65,535 turns.
const BUDGETS: [u64; 2] = [16, 1 << 14];

/// Buffers that serve one batch after another.
pub struct Batch {
    /// Each sample's words, in the [`Shape`] of its scene.
    pub results: Storage,
    /// Those of the last [`Layout::Pixels`].
    pub pixels: Storage,
    parameters: Storage,
    positions: Storage,
    states: Storage,
    marks: Storage,
    chosen: Storage,
}

/// The bits of a word of marks that are this mark.
fn only(mark: u32, word: u32) -> u32 {
    word & (mark * 0x5555_5555)
}

/// The samples of the threads that have this mark.
fn marked(mark: u32, marks: &[u32], chosen: Option<&[u32]>) -> Vec<u32> {
    let mut samples = Vec::new();
    for (place, word) in marks.iter().enumerate() {
        let mut bits = only(mark, *word);
        while bits != 0 {
            let thread = place * MARKS_IN_WORD + bits.trailing_zeros() as usize / 2;
            samples.push(chosen.map_or(thread as u32, |chosen| chosen[thread]));
            bits &= bits - 1;
        }
    }
    samples
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        let [results, pixels, parameters, positions, states, marks, chosen] =
            std::array::from_fn(|_| Storage::new(&gpu.device, 0));
        Self { results, pixels, parameters, positions, states, marks, chosen }
    }

    /// Fills [`Self::results`] as [`Renderer::sample`](crate::iterate::Renderer::sample) fills a field. The layout must
    /// not be empty. Returns the samples that are left undecided, in no order.
    pub fn sample(&mut self, gpu: &Gpu, scene: &Scene, layout: Layout, task: &Task) -> Result<Vec<u32>, Stop> {
        let [first, rest] = portions(scene, task);
        let undecided = self.iterate(gpu, scene, layout, &first)?;
        let Some(field) = follow_up(scene, undecided.iter().map(|index| layout.position(*index as usize)), &rest)?
        else {
            return Ok(undecided);
        };
        let (shape, device) = (Shape::of(scene), &gpu.device);
        let (mut amendments, mut left) = (Vec::new(), Vec::new());
        for (place, index) in undecided.iter().enumerate() {
            if field.smooth[place] == UNFINISHED {
                left.push(*index);
            } else {
                amendments.push(*index);
                shape.write(field.all(), place, &mut amendments);
            }
        }
        let samples = undecided.len() - left.len();
        if samples > 0 {
            self.parameters.write(device, &[Amending { samples: samples as u32, result_words: shape.words() as u32 }]);
            self.chosen.write(device, &amendments);
            let kernel = gpu.kernel(&shader::amending_source());
            kernel.run(device, samples, &[&self.parameters, &self.chosen, &self.results])?;
        }
        Ok(left)
    }

    /// [`Self::sample`], up to the scene's first limit.
    pub(super) fn iterate(&mut self, gpu: &Gpu, scene: &Scene, layout: Layout, task: &Task) -> Result<Vec<u32>, Stop> {
        if !is_within_reach(&gpu.device, scene) {
            return Err(Stop::Declined);
        }
        let (device, variant, samples) = (&gpu.device, Variant::of(scene), layout.count());
        let (source, state_bytes) = match &scene.method {
            Method::Typed(plan) => (typed::source(plan, scene.channels), typed::state_bytes(plan)),
            _ => (variant.source(device.with_f64), variant.state_bytes()),
        };
        let tables = gpu.tables(scene);
        let [kernel, marker] = [source, shader::marking_source()].map(|source| gpu.kernel(&source));
        let mut parameters = Parameters::new(scene);
        self.positions.write(device, &layout.describe(&mut parameters, device.with_f64));
        if let Layout::Pixels { pixels, .. } = layout {
            self.pixels.write(device, pixels);
        }
        self.states.reserve(device, samples * state_bytes);
        self.results.reserve(device, 4 * samples * Shape::of(scene).words());
        self.marks.reserve(device, 4 * samples.div_ceil(MARKS_IN_WORD));

        let (mut chosen, mut undecided, mut pending) = (None::<Vec<u32>>, Vec::new(), samples);
        while pending > 0 {
            task.check()?;
            let threads = chosen.as_ref().map_or(samples, Vec::len);
            let budget = (gpu.steps_in_time.load(Ordering::Relaxed) / threads as u64).clamp(BUDGETS[0], BUDGETS[1]);
            (parameters.threads, parameters.budget) = (threads as u32, budget as u32);
            parameters.is_chosen = chosen.is_some().into();
            self.parameters.write(device, &[parameters]);

            let Self { results, pixels, parameters: sent, positions, states, marks, chosen: list } = &*self;
            let ([stages, numbers, lookup], started) = (&*tables, Instant::now());
            kernel.run(device, threads, &[sent, stages, numbers, lookup, positions, states, results, list, pixels])?;
            let words = threads.div_ceil(MARKS_IN_WORD);
            marker.run(device, words, &[sent, results, list, marks])?;
            let (left, fewer) = self.marks.read(device, words, |marks| {
                let left: usize = marks.iter().map(|word| only(PENDING_MARK, *word).count_ones() as usize).sum();
                // Finished threads would hold up the lanes that they share with the others, so they go when they are many.
                let fewer = (left <= threads / 4).then(|| {
                    undecided.extend(marked(UNFINISHED_MARK, marks, chosen.as_deref()));
                    marked(PENDING_MARK, marks, chosen.as_deref())
                });
                (left, fewer)
            })?;
            // Those that are left have spent their whole budget, so the device is at least this fast.
            let spent = (left as u64 * budget) as f64;
            let in_time = spent * DISPATCH_TIME.div_duration_f64(started.elapsed()).min(16.0);
            gpu.steps_in_time.fetch_max(in_time as u64, Ordering::Relaxed);
            if let Some(fewer) = fewer.filter(|_| left > 0) {
                self.chosen.write(device, chosen.insert(fewer));
            }
            task.advance((pending - left) as f64 / samples as f64);
            (pending, parameters.is_starting) = (left, 0);
        }
        Ok(undecided)
    }
}
