//! A thread's queues, one for each kind of step that some sample is waiting for.

use fearless_simd::Simd;

use super::queue::Queue;

/// They are kept between batches for their memory.
#[derive(Default)]
pub struct Queues {
    by_kind: Vec<Option<Queue>>,
    /// The kinds that have a queue.
    waiting: Vec<usize>,
    spare: Vec<Queue>,
}

impl Queues {
    pub fn allow_kinds(&mut self, kinds: usize) {
        self.by_kind.resize_with(self.by_kind.len().max(kinds), || None);
    }

    pub fn take_empty(&mut self) -> Queue {
        self.spare.pop().unwrap_or_default()
    }

    #[inline(always)]
    pub fn of_kind(&mut self, kind: usize) -> &mut Queue {
        self.by_kind[kind].get_or_insert_with(|| {
            self.waiting.push(kind);
            self.spare.pop().unwrap_or_default()
        })
    }

    pub fn take_fullest(&mut self) -> Option<(usize, Queue)> {
        let count = |place: &usize| self.by_kind[self.waiting[*place]].as_ref().map(|queue| queue.count);
        let kind = self.waiting.swap_remove((0..self.waiting.len()).max_by_key(count)?);
        Some((kind, self.by_kind[kind].take()?))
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
