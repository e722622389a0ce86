//! Detects periods: a disc of constants holds a nucleus of period n when its image after n steps covers 0.

use super::trace::Trace;
use crate::formula::Quadratic;
use crate::location::Point;
use crate::number::Wide;
use crate::skip::longest_useful;
use crate::task::{Cancelled, Phase, Task};

/// The orbit is right to this many bits below the disc's radius.
const SPARE_BITS: i32 = 64;
/// An orbit that has drawn its neighbours this near, as a power of two, is inside the set.
const ATTRACTED_EXPONENT: i32 = -24;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub period: u32,
    /// A first estimate of the component's size.
    pub size: Wide,
}

#[derive(Clone, Copy)]
pub enum Ending {
    /// No part of the set is nearer than `clear`.
    Outside {
        clear: Wide,
    },
    Inside,
    Undecided,
}

/// The periods of nuclei ever nearer one point, lowest first.
pub struct Periods {
    trace: Trace,
    /// The base-2 logarithm of the disc's radius.
    reach: f64,
    longest: u32,
    /// Where the orbit came nearest 0, unless that has been offered: the period of a component that holds the point.
    nearest: Option<Candidate>,
    nearest_point: f64,
}

impl Periods {
    pub fn new(formula: Quadratic, point: &Point, radius: Wide, longest: u32) -> Self {
        Self {
            trace: Trace::new(formula, point, SPARE_BITS - radius.exponent),
            reach: radius.log2(),
            longest: longest.min(longest_useful(-radius.exponent) as u32),
            nearest: None,
            nearest_point: f64::INFINITY,
        }
    }

    pub fn next(&mut self, task: &Task) -> Result<Option<Candidate>, Cancelled> {
        task.report(Phase::Reference, 0.0);
        while matches!(self.ending(), Ending::Undecided) && self.trace.steps < self.longest {
            task.check()?;
            self.trace.step();
            let (point, miss) = (self.trace.orbit.point().abs().log2(), self.trace.miss().abs().log2());
            let candidate = || Candidate { period: self.trace.steps, size: self.trace.size() };
            if point < self.nearest_point {
                (self.nearest_point, self.nearest) = (point, Some(candidate()));
            }
            if miss < self.reach {
                self.reach = miss - 1.0;
                self.nearest.take_if(|nearest| nearest.period == self.trace.steps);
                return Ok(Some(candidate()));
            }
        }
        Ok(self.nearest.take().filter(|_| matches!(self.ending(), Ending::Inside)))
    }

    /// What is known of the point so far.
    pub fn ending(&self) -> Ending {
        if self.trace.has_escaped() {
            Ending::Outside { clear: self.trace.miss().abs() * 0.25 }
        } else if self.trace.by_start.exponent < ATTRACTED_EXPONENT {
            Ending::Inside
        } else {
            Ending::Undecided
        }
    }
}
