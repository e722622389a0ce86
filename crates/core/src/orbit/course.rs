//! Computes a reference orbit a stride at a time: by single steps, by runs of them, and by leaps.

use serde::{Deserialize, Serialize};

use super::FixedOrbit;
use super::history::History;
use super::ladder::Ladder;
use super::run::{Growth, Run};
use super::stride::{Landing, Passage, Stride};
use crate::number::WideComplex;
use crate::task::{Cancelled, Task};

/// A run is at most this share of the steps before it, so that a walk overshoots its end by little.
const RUN_SHARE: u64 = 64;
/// And at most this many steps times bits, so that progress is seen.
const RUN_WORK: u64 = 1 << 24;
/// A point with a part of this power of two, or more, is on its way out.
const OUTER_EXPONENT: i32 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Course {
    pub state: FixedOrbit,
    length: u64,
    work: u64,
    history: History,
    growth: Growth,
    longest_run: u64,
    /// Kept here, so that a cancelled stride can be resumed.
    run: Option<Run>,
    /// Only a critical orbit has one.
    ladder: Option<Ladder>,
    /// How near 0 the orbit has come, as a power of two.
    nearest_exponent: i32,
    /// The rung to leap by next, and the point near 0 that the last step was from.
    chosen: Option<(usize, WideComplex)>,
}

impl Course {
    pub fn new(state: FixedOrbit, accuracy_bits: i32, is_critical: bool) -> Self {
        Self {
            ladder: is_critical.then(|| Ladder::new(&state, accuracy_bits)),
            state,
            length: 0,
            work: 0,
            history: History::EMPTY,
            growth: Growth::START,
            longest_run: RUN_WORK / accuracy_bits.max(1) as u64,
            run: None,
            nearest_exponent: i32::MAX,
            chosen: None,
        }
    }

    pub fn next(&mut self, task: &Task) -> Result<Stride, Cancelled> {
        task.check()?;
        if let (Some((rung, point)), Some(ladder)) = (self.chosen.take(), &self.ladder) {
            let leapt = ladder.leap(rung, &mut self.state, point);
            self.growth.pass(leapt.passage.slope, leapt.bend);
            (self.length, self.work) = (self.length + leapt.like.length - 1, self.work + leapt.work);
            self.history.repeat(&leapt.like.history, leapt.like.length - 1);
            return Ok(self.stride(Some(leapt.passage)));
        }
        if self.length == 0 && self.ladder.is_some() {
            self.step();
            // Starting from 0 is no pass near it.
            self.history = History::EMPTY;
            return Ok(self.stride(None));
        }

        let mut run = self.run.take().unwrap_or_else(|| Run::new(&self.growth, self.state.derivative()));
        let longest = ((self.length - run.steps) / RUN_SHARE).min(self.longest_run);
        while run.steps < longest && self.is_plain(self.state.point()) && run.extend(self.state.point()) {
            self.step();
            if let Err(cancelled) = task.check() {
                self.run = Some(run);
                return Err(cancelled);
            }
        }
        if run.steps > 0 {
            self.growth.pass(run.slope, run.bend);
            return Ok(self.stride(Some(run.passage())));
        }

        let at = self.landing();
        if let Some(ladder) = self.ladder.as_mut().filter(|ladder| ladder.might_serve(at.point)) {
            self.chosen = ladder.choose(at, &self.growth, &mut self.work, task)?.map(|rung| (rung, at.point));
        }
        if at.point.exponent < self.nearest_exponent {
            self.nearest_exponent = at.point.exponent;
            self.ladder.iter_mut().for_each(|ladder| ladder.add(at, &self.growth));
        }
        self.growth.step(at.point, self.state.derivative());
        self.step();
        Ok(self.stride(None))
    }

    /// Whether nothing but a step needs doing at this point.
    #[inline]
    fn is_plain(&self, point: WideComplex) -> bool {
        (self.nearest_exponent..OUTER_EXPONENT).contains(&point.exponent)
            && !self.ladder.as_ref().is_some_and(|ladder| ladder.might_serve(point))
    }

    #[inline]
    fn step(&mut self) {
        self.history.leave(self.state.point(), self.length);
        self.state.step();
        (self.length, self.work) = (self.length + 1, self.work + 1);
    }

    fn landing(&self) -> Landing {
        Landing { length: self.length, point: self.state.point(), history: self.history }
    }

    fn stride(&self, passage: Option<Passage>) -> Stride {
        Stride { landing: self.landing(), work: self.work, passage: passage.map(Box::new) }
    }
}
