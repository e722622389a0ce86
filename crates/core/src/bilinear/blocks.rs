//! Runs of steps as linear maps, in a binary tree. See "Blocks" in docs/bilinear.md.

use crate::channel::{BEYOND_NORM, Carried, Channels};
use crate::number::{Complex64, Wide, WideComplex, WideMatrix};
use crate::skip::{Crossing, MINUS_INFINITY};
use crate::tail::Folded;

pub const SHORTEST_BLOCK: usize = 4;

/// An offset δ becomes `slope δ + by_constant v`.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub slope: WideMatrix,
    pub by_constant: WideMatrix,
    /// It serves the stages up to this size.
    pub largest_size: i32,
}

/// Steps that are being joined.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub steps: usize,
    pub slope: WideMatrix,
    pub by_constant: WideMatrix,
    /// A sample that came to the track at an offset of w bears a load of `loads[0] w + loads[1]`, and may bear 1.
    pub loads: [Wide; 2],
}

impl Run {
    fn then(&self, next: &Self) -> Self {
        Self {
            steps: self.steps + next.steps,
            slope: next.slope * self.slope,
            by_constant: next.slope * self.by_constant + next.by_constant,
            loads: [0, 1].map(|index| self.loads[index] + next.loads[index]),
        }
    }

    fn block(&self) -> Block {
        let largest_size = if self.loads[1].exponent < 0 { -1 - self.loads[0].exponent } else { MINUS_INFINITY };
        Block { slope: self.slope, by_constant: self.by_constant, largest_size }
    }
}

/// Level k has a block for each `SHORTEST_BLOCK << k` steps from the start.
#[derive(Default)]
pub struct Blocks {
    pub levels: Vec<Vec<Block>>,
    /// In the same places, or empty if no channel follows every point. Their landings count among their points.
    pub crossings: Vec<Vec<Crossing>>,
}

impl Blocks {
    /// The level of the longest block from this station for a stage of this size.
    #[inline(always)]
    pub fn longest(&self, index: usize, size: i32) -> Option<usize> {
        let serves = |level: usize| {
            let block = self.levels.get(level).and_then(|blocks| blocks.get((index / SHORTEST_BLOCK) >> level));
            index.is_multiple_of(SHORTEST_BLOCK << level) && block.is_some_and(|block| size <= block.largest_size)
        };
        let mut levels = 0;
        while serves(levels) {
            levels += 1;
        }
        levels.checked_sub(1)
    }
}

pub(super) fn follows_points(channels: Channels) -> bool {
    !(Carried::by(channels) & !Carried::Derivative).is_empty()
}

pub(super) struct Builder {
    pub blocks: Blocks,
    /// Those that wait for a second of their length, the shortest last.
    runs: Vec<(Run, Option<Crossing>)>,
    constant: Complex64,
    channels: Channels,
    has_crossings: bool,
}

impl Builder {
    pub fn new(constant: Complex64, channels: Channels) -> Self {
        let has_crossings = follows_points(channels);
        Self { blocks: Blocks::default(), runs: Vec::new(), constant, channels, has_crossings }
    }

    /// Adds one step, which leads to `point`.
    pub fn add(&mut self, mut run: Run, point: WideComplex) {
        let mut crossing = self.has_crossings.then(|| Crossing {
            tails: Folded::new(1, &[point.to_complex()], self.constant, self.channels),
            nearest: Some((point.abs() * point.abs(), 1)),
            is_landing_a_pass: true,
            steps_beyond: (point.to_complex().norm_sqr() > BEYOND_NORM).into(),
        });
        while let Some((first, before)) = self.runs.pop_if(|(first, _)| first.steps == run.steps) {
            crossing = before.zip(crossing).map(|(before, after)| before.then(&after, run.steps as u64));
            run = first.then(&run);
            if let Some(level) = (run.steps / SHORTEST_BLOCK).checked_ilog2() {
                let Blocks { levels, crossings } = &mut self.blocks;
                if level as usize == levels.len() {
                    levels.push(Vec::new());
                    crossings.push(Vec::new());
                }
                levels[level as usize].push(run.block());
                crossings[level as usize].extend(crossing);
            }
        }
        self.runs.push((run, crossing));
    }
}
