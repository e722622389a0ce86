//! A thread's queues, one for each kind of step that some sample is waiting for.

use fearless_simd::Simd;

use super::queue::{Group, Queue};
use super::strays::Strays;

/// A very deep view has thousands of stages, and can scatter a batch over all of them.
const MOST_OPEN: usize = 64;

/// They are kept between batches for their memory.
#[derive(Default)]
pub struct Queues {
    by_kind: Vec<Option<Queue>>,
    /// The kinds that have a queue.
    open: Vec<usize>,
    spare: Vec<Queue>,
    /// Samples for whose kind no queue could be opened.
    strays: Strays,
    /// Strays that are being worked off, kind by kind.
    sorted: Strays,
}

impl Queues {
    pub fn allow_kinds(&mut self, kinds: usize) {
        self.by_kind.resize_with(self.by_kind.len().max(kinds), || None);
        self.strays.allow_kinds(kinds);
        self.sorted.allow_kinds(kinds);
    }

    pub fn take_empty(&mut self) -> Queue {
        self.spare.pop().unwrap_or_default()
    }

    #[inline(always)]
    fn of_kind(&mut self, kind: usize) -> &mut Queue {
        self.by_kind[kind].get_or_insert_with(|| {
            self.open.push(kind);
            self.spare.pop().unwrap_or_default()
        })
    }

    /// Adds the `lanes` of one vector of `source`, with z and its derivative multiplied by `factor`.
    #[inline(always)]
    pub fn add<S: Simd, const ROWS: usize>(
        &mut self,
        kind: usize,
        source: &Group<S>,
        vector: usize,
        lanes: u64,
        factor: f64,
    ) {
        if self.by_kind[kind].is_some() || self.open.len() < MOST_OPEN {
            self.of_kind(kind).append::<S, ROWS>(source, vector, lanes, factor);
        } else {
            for sample in source.samples::<ROWS>(vector, lanes, factor) {
                self.strays.add(kind, sample);
            }
        }
    }

    /// The next kind to work on, its samples, and how few of them may be left when it is put back.
    pub fn take_next<S: Simd, const ROWS: usize>(&mut self, simd: S) -> Option<(usize, Queue, usize)> {
        if self.sorted.count() == 0 {
            let count = |place: usize| self.by_kind[self.open[place]].as_ref().map_or(0, |queue| queue.count);
            let fullest = (0..self.open.len()).max_by_key(|place| count(*place));
            if let Some(place) = fullest.filter(|place| count(*place) >= self.strays.count()) {
                let (half, kind) = (count(place) / 2, self.open.swap_remove(place));
                return Some((kind, self.by_kind[kind].take()?, half));
            }
            std::mem::swap(&mut self.strays, &mut self.sorted);
            self.sorted.sort();
        }
        let mut samples = self.take_empty();
        let Some(kind) = self.sorted.take_kind::<ROWS>(|rows| samples.push(simd, rows)) else {
            self.spare.push(samples);
            return None;
        };
        // A crowd earns a queue of its own, and a few are seen through at once.
        let left = if samples.count >= 4 * Group::<S>::LANES { samples.count } else { 0 };
        Some((kind, samples, left))
    }

    /// Returns a queue that was taken, joining it with whatever has arrived since.
    pub fn put_back<S: Simd, const ROWS: usize>(&mut self, simd: S, kind: usize, mut samples: Queue) {
        if samples.count > 0 {
            let queue = self.of_kind(kind);
            if samples.count > queue.count {
                std::mem::swap(&mut samples, queue);
            }
            queue.absorb::<S, ROWS>(simd, &mut samples);
        }
        self.spare.push(samples);
    }
}
