//! Progress and cancellation, shared between long work and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use specta::Type;
use web_time::Instant;

/// The time left is guessed once a phase has run for this many seconds.
const SETTLING_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    #[default]
    Waiting,
    /// Iterating a reference orbit in big numbers.
    Reference,
    /// Probing a view for its automatic limit.
    Iterations,
    /// Refining a minibrot's nucleus.
    Search,
    Pixels,
    Frames,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub phase: Phase,
    /// The share of this phase that is done, from 0 to 1.
    pub share: f64,
    pub seconds_left: Option<f64>,
}

#[derive(Debug, Default)]
struct Report {
    phase: Phase,
    share: f64,
    /// When the phase began.
    since: Option<Instant>,
}

/// A handle on one piece of work. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Task {
    cancelled: Arc<AtomicBool>,
    progress: Arc<Mutex<Report>>,
    /// The share of the phase that the work behind this handle is.
    weight: f64,
    watch: Option<fn()>,
}

impl Task {
    /// Every check calls `watch` first. Where there is no other thread, only that can cancel the task.
    pub fn watched(watch: fn()) -> Self {
        Self { watch: Some(watch), ..Self::default() }
    }

    /// A task that is cancelled with this one and keeps its progress to itself.
    pub fn silent(&self) -> Self {
        Self { progress: Arc::default(), weight: 0.0, ..self.clone() }
    }

    /// Starts a phase whose parts, on any thread, report by [`Self::advance`] on what is returned.
    pub fn begin(&self, phase: Phase) -> Self {
        self.report(phase, 0.0);
        Self { weight: 1.0, ..self.clone() }
    }

    /// For a part that is this share of the work.
    pub fn portion(&self, share: f64) -> Self {
        Self { weight: self.weight * share, ..self.clone() }
    }

    /// This share of the work has just been done. It counts only within a phase that was begun.
    pub fn advance(&self, share: f64) {
        if self.weight > 0.0 {
            let done = &mut self.progress.lock().share;
            *done = (*done + self.weight * share).min(1.0);
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if let Some(watch) = self.watch {
            watch();
        }
        if self.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn report(&self, phase: Phase, share: f64) {
        let mut report = self.progress.lock();
        let since = report.since.filter(|_| report.phase == phase && share > 0.0).unwrap_or_else(Instant::now);
        *report = Report { phase, share, since: Some(since) };
    }

    pub fn progress(&self) -> Progress {
        let Report { phase, share, since } = *self.progress.lock();
        let seconds = since.map(|since| since.elapsed().as_secs_f64()).filter(|seconds| *seconds >= SETTLING_SECONDS);
        let seconds_left = seconds.filter(|_| share > 0.0).map(|seconds| seconds * (1.0 - share) / share);
        Progress { phase, share, seconds_left }
    }
}
