//! How far the samples of a scene are iterated, and what is said of those that this leaves undecided.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use cardioid_core::frame::Size;
use cardioid_core::location::MAX_ITERATIONS;
use cardioid_core::skip::Length;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::UNFINISHED;

/// Under an automatic limit, this share of undecided samples is worth a word.
pub(super) const NOTICEABLE_SHARE: f64 = 0.0025;
/// A given limit defines what is inside, so only one that blackens this much of a picture is.
const BLACKENED_SHARE: f64 = 0.25;
/// What is offered, over the most that was tried.
const MORE: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    /// Every sample has this many steps.
    pub iterations: u64,
    /// One that is then undecided goes on, up to this many, while a neighbour is slow too.
    pub ceiling: u64,
    pub ending: Ending,
    /// For the reference orbit.
    pub(super) patience: u64,
}

/// Why a limit is no higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It is the location's own.
    Given,
    /// Next to nothing of the probe was left undecided. More of a picture can be, if a row of it lies on the antenna.
    Settled,
    /// So it was of as much of the probe as the budget allowed, which may have been too little to tell.
    Thinned,
    /// Far more steps let nothing more escape, as in a Siegel disc.
    Dry,
    /// The budget ran out. A few samples were followed for `tried` steps.
    Spent { tried: u64, has_decided_any: bool },
}

/// Samples that are drawn as inside although they might escape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Undecided {
    pub share: f64,
    pub pixels: f64,
    pub iterations: u64,
    pub is_automatic: bool,
    /// A limit worth trying, unless the highest has been.
    pub more: Option<u64>,
}

/// Counts undecided samples, from any number of threads.
#[derive(Default)]
pub struct Tally {
    samples: AtomicU64,
    undecided: AtomicU64,
}

impl Tally {
    pub fn of(smooth: &[f64]) -> Self {
        let tally = Self::default();
        tally.add(smooth);
        tally
    }

    pub fn add(&self, smooth: &[f64]) {
        self.count(smooth.len(), smooth.iter().filter(|time| **time == UNFINISHED).count());
    }

    pub fn count(&self, samples: usize, undecided: usize) {
        self.samples.fetch_add(samples as u64, Ordering::Relaxed);
        self.undecided.fetch_add(undecided as u64, Ordering::Relaxed);
    }

    pub fn share(&self) -> f64 {
        self.undecided.load(Ordering::Relaxed) as f64 / self.samples.load(Ordering::Relaxed).max(1) as f64
    }
}

impl Limit {
    pub fn given(iterations: u64) -> Self {
        Self { iterations, ceiling: iterations, ending: Ending::Given, patience: u64::MAX }
    }

    /// What to plan for.
    pub(super) fn length(&self) -> Length {
        let iterations = if self.ending == Ending::Given { self.iterations } else { MAX_ITERATIONS };
        Length { iterations, patience: self.patience }
    }

    /// Whether a greater effort could change it.
    pub fn is_spent(&self) -> bool {
        matches!(self.ending, Ending::Spent { .. })
    }

    /// What to say of a picture that has this share of undecided samples, if they matter.
    pub fn undecided(&self, share: f64, size: Size) -> Option<Undecided> {
        let (least, tried) = match self.ending {
            Ending::Given => (BLACKENED_SHARE, self.ceiling),
            Ending::Thinned => (NOTICEABLE_SHARE, self.ceiling),
            Ending::Spent { tried, .. } => (NOTICEABLE_SHARE, tried),
            Ending::Settled | Ending::Dry => return None,
        };
        (share > least).then(|| Undecided {
            share,
            pixels: (share * f64::from(size.width) * f64::from(size.height)).ceil(),
            iterations: self.iterations,
            is_automatic: self.ending != Ending::Given,
            more: (tried < MAX_ITERATIONS).then(|| rounded_up(tried.saturating_mul(MORE))),
        })
    }

    /// An automatic limit under which there would be no picture at all.
    pub fn failure(&self, size: Size) -> Option<Undecided> {
        let Ending::Spent { has_decided_any: false, .. } = self.ending else { return None };
        self.undecided(1.0, size)
    }
}

/// To one digit, as a person would type it.
fn rounded_up(iterations: u64) -> u64 {
    let unit = 10u64.pow(iterations.ilog10());
    iterations.div_ceil(unit).saturating_mul(unit).min(MAX_ITERATIONS)
}

impl fmt::Display for Undecided {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { share, pixels, iterations, .. } = *self;
        if share == 1.0 {
            write!(out, "all {pixels} pixels are undecided after {iterations} iterations")
        } else {
            let percent = 100.0 * share;
            write!(
                out,
                "{pixels} pixels ({percent:.1}%) are undecided after {iterations} iterations, and drawn as inside"
            )
        }
    }
}
