//! Starts a batch's samples as others finish, so that its slowest ones seldom have the SIMD lanes to themselves.

use std::ops::Range;

use cardioid_core::task::Task;

use super::place::STARTED_AT_ONCE;
use super::queue::CAPACITY;

/// About how often a batch reports its progress, since a small picture may be only one batch.
const REPORTS: usize = 8;

pub struct Intake<'a> {
    task: &'a Task,
    /// All in samples.
    count: usize,
    started: usize,
    reported: usize,
}

impl<'a> Intake<'a> {
    pub fn new(task: &'a Task, count: usize) -> Self {
        Self { task, count, started: 0, reported: 0 }
    }

    /// The next samples to start, if the queues have room now that this many are finished.
    #[inline(always)]
    pub fn next(&mut self, finished: usize) -> Option<Range<usize>> {
        if finished > self.reported + self.count / REPORTS {
            self.report(finished);
        }
        let next = self.started..self.count.min(self.started + STARTED_AT_ONCE);
        if next.is_empty() || next.end - finished > CAPACITY {
            return None;
        }
        self.started = next.end;
        Some(next)
    }

    pub fn finish(mut self, finished: usize) {
        assert_eq!(finished, self.count, "every sample ends once");
        self.report(finished);
    }

    fn report(&mut self, finished: usize) {
        self.task.advance((finished - self.reported) as f64 / self.count.max(1) as f64);
        self.reported = finished;
    }
}
