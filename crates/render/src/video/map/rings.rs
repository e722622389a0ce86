//! A tier's cells in the host's memory.

use std::ops::Range;

use super::cell::words_in_cell;
use super::grid::LEVELS;
use super::tier::{Tier, Window};
use crate::colour::Depth;
use crate::video::course::Shot;

/// Each row ends with its first cell again.
pub struct Rings {
    levels: [Vec<u32>; LEVELS],
    words: usize,
}

/// One level as one shot sees it.
pub struct Level<'a> {
    pub cells: &'a [u32],
    pub window: Window,
}

impl Rings {
    pub fn new(tier: &Tier, depth: Depth) -> Self {
        let words = words_in_cell(depth);
        let ring = |level: usize| vec![0; (tier.ring_rows() >> level) * ((tier.grid.columns >> level) + 1) * words];
        Self { levels: std::array::from_fn(ring), words }
    }

    pub fn store(&mut self, tier: &Tier, strip: i64, levels: Range<usize>, cells: &[Vec<u32>; LEVELS]) {
        for level in levels {
            let length = (tier.grid.columns >> level) * self.words;
            let rows = self.levels[level].chunks_exact_mut(length + self.words);
            let rows = rows.skip(tier.place(strip) * (tier.strip_rows >> level));
            for (row, cells) in rows.zip(cells[level].chunks_exact(length)) {
                row[..length].copy_from_slice(cells);
                row[length..].copy_from_slice(&cells[..self.words]);
            }
        }
    }

    pub fn levels<'a>(&'a self, tier: &'a Tier, shot: Shot) -> impl Iterator<Item = Level<'a>> {
        self.levels.iter().enumerate().map(move |(level, cells)| Level { cells, window: tier.window(level, shot) })
    }
}
