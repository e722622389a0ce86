//! Detects periods: a disc of constants holds a nucleus of period n when its image after n steps covers 0.

use super::scope::{Scope, Seed};
use super::trace::Trace;
use crate::location::Point;
use crate::number::Wide;
use crate::skip::longest_useful;
use crate::task::{Cancelled, Phase, Task};

/// The orbit is right to this many bits below the view's radius.
const SPARE_BITS: i32 = 72;
/// With folds, whole regions of orbits neither settle nor escape, so each is given up this much sooner.
const HASTE: u64 = 8;
/// An orbit that has settled returns to its point nearest 0 to this many bits.
const RETURNING_BITS: i32 = 12;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub period: u32,
    /// A first estimate of the component's size.
    pub size: Wide,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It escapes so soon that no part of the set is in view.
    Clear,
    Outside,
    Inside,
    /// The orbit has used up its bits, as a chaotic one does.
    Spent,
    Undecided,
}

/// The orbit of a seed, for as long as it can tell anything.
pub struct Walk<'a> {
    pub trace: Trace,
    scope: &'a Scope<'a>,
    longest: u32,
}

impl<'a> Walk<'a> {
    pub fn new(scope: &'a Scope, point: &Point, longest: u32) -> Self {
        let trace = Trace::new(scope.hybrid, point, SPARE_BITS - scope.exponent());
        let patience = longest_useful(-scope.exponent()) / if scope.hybrid.is_holomorphic() { 1 } else { HASTE };
        Self { trace, scope, longest: longest.min(patience as u32) }
    }

    /// Takes a step unless it has ended, and says whether it did.
    pub fn advance(&mut self, task: &Task) -> Result<bool, Cancelled> {
        task.check()?;
        let goes_on = self.ending() == Ending::Undecided && self.trace.steps < self.longest;
        if goes_on {
            self.trace.step();
        }
        Ok(goes_on)
    }

    /// What is known of the point so far.
    pub fn ending(&self) -> Ending {
        let Self { trace, scope, .. } = self;
        if trace.has_escaped() {
            // A quarter of the miss is clear of the set. A fold can hide some of it from the derivative.
            let margin = if scope.hybrid.is_holomorphic() { 4.0 } else { 8.0 };
            if scope.level(trace.miss()) > scope.radius.log2() + margin { Ending::Clear } else { Ending::Outside }
        } else if trace.is_attracted() {
            Ending::Inside
        } else if trace.by_constant().exponent + scope.exponent() > SPARE_BITS {
            Ending::Spent
        } else {
            Ending::Undecided
        }
    }

    fn candidate(&self) -> Candidate {
        Candidate { period: self.trace.steps, size: self.trace.size() }
    }
}

/// The periods of nuclei ever nearer one point, lowest first.
pub struct Periods<'a> {
    pub walk: Walk<'a>,
    /// The base-2 logarithm of the disc's radius.
    reach: f64,
    /// Where the orbit came nearest 0, unless that has been offered: the period of a component that holds the point.
    nearest: Option<Candidate>,
    nearest_point: f64,
}

impl<'a> Periods<'a> {
    pub fn new(scope: &'a Scope, seed: &Seed, longest: u32) -> Self {
        let walk = Walk::new(scope, &seed.point, longest);
        Self { walk, reach: seed.reach.log2(), nearest: None, nearest_point: f64::INFINITY }
    }

    pub fn next(&mut self, task: &Task) -> Result<Option<Candidate>, Cancelled> {
        task.report(Phase::Reference, 0.0);
        let scope = self.walk.scope;
        // A hybrid's period is a whole number of rounds of its steps. But on the real axis different steps often
        // agree, and then the orbit is back at 0 before that.
        let (phases, may_return_early) = (scope.phases(), scope.meets_real_axis());
        while self.walk.advance(task)? {
            let trace = &self.walk.trace;
            let is_round = trace.steps.is_multiple_of(phases);
            if !is_round && !may_return_early {
                continue;
            }
            let (point, miss) = (trace.point().abs().log2(), scope.level(trace.miss()));
            if point < self.nearest_point {
                (self.nearest_point, self.nearest) = (point, Some(self.walk.candidate()));
            }
            if miss < self.reach {
                self.reach = if is_round { miss - 1.0 } else { self.reach };
                self.nearest.take_if(|nearest| nearest.period == trace.steps);
                return Ok(Some(self.walk.candidate()));
            }
        }
        Ok(self.nearest.take().filter(|_| self.walk.ending() == Ending::Inside))
    }
}

/// The period of the cycle that attracts the orbit of a point, if one does.
///
/// Once it has settled, its point nearest 0 is the one that floats tell from all others, at any depth.
pub fn attracting(scope: &Scope, point: &Point, task: &Task) -> Result<Option<Candidate>, Cancelled> {
    task.report(Phase::Reference, 0.0);
    let mut walk = Walk::new(scope, point, u32::MAX);
    while walk.advance(task)? {}
    if walk.ending() != Ending::Inside {
        return Ok(None);
    }
    let mut trace = walk.trace;
    // Settling took a whole period at least.
    let settling = trace.steps;
    let (mut nearest, mut returned) = (trace.point(), None);
    while trace.steps < settling.saturating_mul(4) && !trace.has_escaped() {
        task.check()?;
        trace.step();
        let reached = trace.point();
        if trace.steps <= 2 * settling {
            nearest = if reached.abs().log2() < nearest.abs().log2() { reached } else { nearest };
            continue;
        }
        let rounding = trace.by_constant().exponent + scope.exponent() - SPARE_BITS + 8;
        if (reached - nearest).exponent > rounding.max(nearest.exponent - RETURNING_BITS) {
            continue;
        }
        if let Some(earlier) = returned.replace(trace.steps) {
            let mut first = Walk::new(scope, point, u32::MAX);
            return Ok(first.trace.go_to(trace.steps - earlier, task)?.then(|| first.candidate()));
        }
    }
    Ok(None)
}
