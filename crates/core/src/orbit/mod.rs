//! Reference orbits: one point iterated in big numbers, kept as floats.

mod course;
mod derivative;
mod fixed;
mod history;
mod ladder;
mod leap;
mod references;
mod run;
mod stride;
#[cfg(test)]
mod tests;
mod trace;
mod tracer;

use std::ops::ControlFlow;
use std::time::Duration;

use course::Course;
use serde::{Deserialize, Serialize};
use web_time::Instant;

pub use fixed::FixedOrbit;
pub use history::History;
pub use references::{Anchor, References, Suitability};
pub use stride::{Landing, Passage, Stride};
pub use trace::{Station, Stations, Trace};
pub use tracer::Tracer;

use crate::formula::ESCAPE_NORM;
use crate::location::Point;
use crate::number::WideComplex;
use crate::task::{Cancelled, Task};

/// Strides past this many (42 MB if they are single steps, 105 MB at the most) are computed again when needed.
const MOST_KEPT: usize = 1 << 19;

/// An orbit that is computed only as far as someone has walked it.
#[derive(Serialize, Deserialize)]
pub struct Orbit {
    strides: Vec<Stride>,
    /// At the end of `strides`.
    course: Course,
    /// Every one of the first points, and the last of those in big numbers.
    points: Vec<WideComplex>,
    stepper: FixedOrbit,
    /// In walks that added to `strides`.
    spent: Duration,
}

pub(crate) fn has_escaped(point: WideComplex) -> bool {
    point.exponent > 3 && point.to_complex().norm_sqr() > ESCAPE_NORM
}

impl Orbit {
    /// The orbit of 0 under a constant that is right to `2^-accuracy_bits`.
    pub fn critical(constant: &Point, accuracy_bits: i32) -> Self {
        Self::new(FixedOrbit::critical(constant, accuracy_bits), accuracy_bits, true)
    }

    /// The orbit of a start that is right to `2^-accuracy_bits`.
    pub fn from_start(start: &Point, constant: &Point, accuracy_bits: i32) -> Self {
        Self::new(FixedOrbit::from_start(start, constant, accuracy_bits), accuracy_bits, false)
    }

    fn new(state: FixedOrbit, accuracy_bits: i32, is_critical: bool) -> Self {
        let course = Course::new(state.clone(), accuracy_bits, is_critical);
        Self { strides: Vec::new(), course, points: vec![state.point()], stepper: state, spent: Duration::ZERO }
    }

    pub fn start(&self) -> Landing {
        Landing::first(self.points[0])
    }

    /// Shows `visit` each stride from the start, until it breaks or has seen the point that escapes.
    ///
    /// The strides depend on nothing but the orbit: not on earlier walks, nor on the number of threads.
    pub fn walk(&mut self, task: &Task, mut visit: impl FnMut(&Stride) -> ControlFlow<()>) -> Result<(), Cancelled> {
        let mut is_last = |stride: &Stride| visit(stride).is_break() || has_escaped(stride.landing.point);
        for stride in &self.strides {
            task.check()?;
            if is_last(stride) {
                return Ok(());
            }
        }
        let started = Instant::now();
        let has_ended = self.extend(task, &mut is_last);
        self.spent += started.elapsed();
        if has_ended? {
            return Ok(());
        }
        let mut beyond = self.course.clone();
        while !is_last(&beyond.next(task)?) {}
        Ok(())
    }

    /// Keeps new strides until one is the last, which it says, or there is no room for more.
    fn extend(&mut self, task: &Task, mut is_last: impl FnMut(&Stride) -> bool) -> Result<bool, Cancelled> {
        while self.strides.len() < MOST_KEPT {
            let stride = self.course.next(task)?;
            let has_ended = is_last(&stride);
            self.strides.push(stride);
            if has_ended {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Every point from the start up to step `last`, or to the one that escapes.
    pub fn points(&mut self, last: usize, task: &Task) -> Result<&[WideComplex], Cancelled> {
        while self.points.len() <= last && !has_escaped(self.stepper.point()) {
            task.check()?;
            self.points.push(self.stepper.step());
        }
        Ok(&self.points[..self.points.len().min(last + 1)])
    }
}
