//! A batch's progress, since a small picture may be only one batch.

use cardioid_core::task::Task;

/// About how many a batch makes.
const REPORTS: usize = 8;

pub struct Reports<'a> {
    task: &'a Task,
    /// In samples.
    count: usize,
    reported: usize,
}

impl<'a> Reports<'a> {
    pub fn new(task: &'a Task, count: usize) -> Self {
        Self { task, count: count.max(1), reported: 0 }
    }

    /// This many samples are finished by now.
    #[inline(always)]
    pub fn reach(&mut self, finished: usize) {
        if finished > self.reported + self.count / REPORTS {
            self.report(finished);
        }
    }

    pub fn finish(mut self) {
        self.report(self.count);
    }

    fn report(&mut self, finished: usize) {
        self.task.advance((finished - self.reported) as f64 / self.count as f64);
        self.reported = finished;
    }
}
