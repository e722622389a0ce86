//! Shares the largest squares among the cores, for as long as that saves time.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

/// A transform has no more rows than this to share.
const MOST_THREADS: usize = 14;
/// Time that sharing saved makes up for later delays, up to the time of this many steps.
const MOST_CREDIT: f64 = 16.0;
/// After sharing has lost time, this many times as much passes before it is tried again.
const PENALTY: f64 = 32.0;

/// Apart from the global pool, where a step would wait behind long batches of pixels.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let count = rayon::current_num_threads().min(MOST_THREADS) - 1;
    let builder = ThreadPoolBuilder::new().num_threads(count).thread_name(|index| format!("square {index}"));
    (count > 0).then(|| builder.build().ok()).flatten()
});

/// The calling thread, and those that help it if there are any.
#[derive(Clone, Copy)]
pub struct Crew<'a>(pub Option<&'a ThreadPool>);

impl Crew<'_> {
    pub fn size(self) -> usize {
        1 + self.0.map_or(0, ThreadPool::current_num_threads)
    }

    #[inline(always)]
    pub fn for_each<T>(self, items: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        let Some(pool) = self.0 else { return items.for_each(work) };
        let helpers = self.size().min(items.len()) - 1;
        let (items, working) = (Mutex::new(items), AtomicUsize::new(helpers));
        let next = || items.lock().next();
        let drain = || std::iter::from_fn(next).for_each(&work);
        pool.in_place_scope(|scope| {
            for _ in 0..helpers {
                scope.spawn(|_| {
                    drain();
                    working.fetch_sub(1, Ordering::Relaxed);
                });
            }
            drain();
            // The scope would wait asleep, and waking takes as long as a small item.
            let started = Instant::now();
            while working.load(Ordering::Relaxed) > 0 && started.elapsed().as_micros() < 200 {
                std::hint::spin_loop();
            }
        });
    }
}

/// Times the steps to tell whether a crew is worth having. It changes no result.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// The seconds of the quickest step without help.
    alone: Option<f64>,
    /// Seconds that help has saved lately. Below zero, the steps are taken alone.
    credit: f64,
}

impl Pace {
    pub fn run(&mut self, step: impl FnOnce(Crew)) {
        let Some(pool) = HELPERS.as_ref() else { return step(Crew(None)) };
        let (started, is_shared) = (Instant::now(), self.shares());
        step(Crew(is_shared.then_some(pool)));
        self.record(started.elapsed().as_secs_f64());
    }

    fn shares(&self) -> bool {
        self.alone.is_some() && self.credit >= 0.0
    }

    fn record(&mut self, seconds: f64) {
        match self.alone.filter(|_| self.shares()) {
            Some(alone) => self.credit = (self.credit + alone - seconds).min(MOST_CREDIT * alone),
            None => {
                // The first step finds the caches cold, so a few more are timed.
                self.credit += if self.alone.is_some() { seconds } else { -2.0 * seconds } / PENALTY;
                self.alone = Some(self.alone.map_or(seconds, |alone| alone.min(seconds)));
                // Enough to wake the helpers.
                self.credit = if self.credit >= 0.0 { seconds } else { self.credit };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_is_used_while_it_pays_and_costs_little_when_it_does_not() {
        let mean_seconds = |shared: f64| {
            let mut pace = Pace::default();
            let step = |_| {
                let seconds = if pace.shares() { shared } else { 1.0 };
                pace.record(seconds);
                seconds
            };
            (0..100_000).map(step).sum::<f64>() / 1e5
        };
        assert!(mean_seconds(0.3) < 0.31);
        for shared in [1.1, 2.5, 100.0] {
            assert!(mean_seconds(shared) < 1.11, "{shared}");
        }
    }
}
