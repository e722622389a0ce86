//! Which rows of one grid are held, and where in ring buffers.

use std::ops::{Range, RangeInclusive};

use super::grid::{BLOCK, Grid, LEVELS};
use super::rows::Rows;
use crate::export::lattice;
use crate::iterate::gpu::shared_struct;
use crate::video::course::Shot;

/// The samples in a cell of every grid but the finest.
const COARSE_SAMPLES: u32 = 16;

pub struct Tier {
    pub grid: Grid,
    /// A strip is the rows that are computed together. They end on a whole cell of every level.
    pub strip_rows: usize,
    /// Of the samples within a cell, and as [`Grid::directions`] gives them.
    pub offsets: Vec<[f64; 2]>,
    pub directions: Vec<[f64; 2]>,
    /// The strip in each place of the rings.
    held: Vec<Option<i64>>,
}

/// About the most in a strip, and what the rings hold beyond the sight of one shot.
#[derive(Clone, Copy)]
pub struct Room {
    pub strip_samples: usize,
    pub strip_doublings: f64,
    pub spare_doublings: f64,
}

// The part of one level's ring that one shot sees.
shared_struct!(Window {
    pub columns: u32,
    pub ring_rows: u32,
    /// Where in the ring the lowest row in sight is.
    pub first_row: u32,
    /// A point that is `height` above the frame's corners lies `corner_row + height * rows_in_doubling` above that.
    pub corner_row: f32,
    pub rows_in_doubling: f32,
});

impl Tier {
    /// No shot has the destination further from its middle than `first`.
    pub fn new(grid: Grid, first: Shot, samples: u32, room: Room) -> Self {
        let offsets = lattice(if grid.first_level == 0 { samples } else { COARSE_SAMPLES });
        let directions = grid.directions(&offsets);
        let rows = (room.strip_samples / directions.len()).min((room.strip_doublings / grid.step) as usize);
        let strip_rows = (rows / BLOCK).max(1) * BLOCK;
        let [lowest, highest] = grid.rows_of(first);
        let strips = ((highest - lowest + 2) as usize + (room.spare_doublings / grid.step) as usize) / strip_rows + 2;
        Self { grid, strip_rows, offsets, directions, held: vec![None; strips] }
    }

    /// Of the finest level.
    pub fn ring_rows(&self) -> usize {
        self.held.len() * self.strip_rows
    }

    pub fn place(&self, strip: i64) -> usize {
        strip.rem_euclid(self.held.len() as i64) as usize
    }

    pub fn strips_in_sight(&self, shot: Shot) -> RangeInclusive<i64> {
        let [lowest, highest] = self.grid.rows_of(shot).map(|row| row.div_euclid(self.strip_rows as i64));
        lowest..=highest
    }

    /// Those in which `shot` reads a strip, with the neighbours that it interpolates from.
    pub fn levels_in_sight(&self, strip: i64, shot: Shot) -> Range<usize> {
        let (rows, block) = (self.rows_in(strip).numbers, BLOCK as i64);
        let below = |row: i64| shot.height - row as f64 * self.grid.step - self.grid.first_level as f64;
        let finest = ((below(rows.end + block) - shot.fade.inside) as usize).min(LEVELS - 1);
        finest..((below(rows.start - block) + shot.fade.outside) as usize).min(LEVELS - 1) + 1
    }

    /// Whether all that these shots show fits in the rings at once.
    pub fn can_hold(&self, shots: &[Shot]) -> bool {
        let strips = || shots.iter().flat_map(|shot| self.strips_in_sight(*shot));
        strips().max().zip(strips().min()).is_none_or(|(highest, lowest)| highest - lowest < self.held.len() as i64)
    }

    /// From the top down, as a dive meets them.
    pub fn missing(&self, shot: Shot) -> Vec<i64> {
        self.strips_in_sight(shot).rev().filter(|strip| self.held[self.place(*strip)] != Some(*strip)).collect()
    }

    pub fn rows_in(&self, strip: i64) -> Rows<'_> {
        let numbers = strip * self.strip_rows as i64..(strip + 1) * self.strip_rows as i64;
        Rows { grid: self.grid, directions: &self.directions, numbers }
    }

    /// Gives a strip its place, and returns how many samples it has.
    pub fn hold(&mut self, strip: i64) -> u64 {
        let place = self.place(strip);
        self.held[place] = Some(strip);
        (self.strip_rows * self.directions.len()) as u64
    }

    pub fn window(&self, level: usize, shot: Shot) -> Window {
        let (lowest, step) = (self.grid.rows_of(shot)[0] >> level, self.grid.step * f64::from(1 << level));
        let ring_rows = self.ring_rows() >> level;
        Window {
            columns: (self.grid.columns >> level) as u32,
            ring_rows: ring_rows as u32,
            first_row: lowest.rem_euclid(ring_rows as i64) as u32,
            corner_row: (shot.height / step - 0.5 - lowest as f64) as f32,
            rows_in_doubling: step.recip() as f32,
        }
    }
}
