//! The rows of one grid that are held, in ring buffers.

use std::f64::consts::TAU;
use std::ops::Range;

use cardioid_core::number::Complex64;

use super::grid::{BLOCK, Grid, LEVELS};
use crate::export::lattice;
use crate::video::path::Shot;

/// The samples in a cell of every grid but the finest.
const COARSE_SAMPLES: u32 = 16;

pub struct Tier {
    pub grid: Grid,
    /// A strip is the rows that are computed together. They end on a whole cell of every level.
    pub strip_rows: usize,
    /// For each sample of each cell in a row, its offset from the destination over the row's radius.
    pub directions: Vec<Complex64>,
    /// The strip in each place of the rings.
    held: Vec<Option<i64>>,
    rings: [Vec<u32>; LEVELS],
}

/// One level as one shot sees it. Cells are 8-bit RGB, red lowest.
pub struct Level<'a> {
    /// Each row ends with its first cell again.
    pub cells: &'a [u32],
    pub columns: u32,
    pub ring_rows: u32,
    /// Where in the ring the lowest row in sight is.
    pub first_row: u32,
    /// A point that is `height` above the frame's corners lies `corner_row + height * rows_in_doubling` above that.
    pub corner_row: f32,
    pub rows_in_doubling: f32,
}

impl Tier {
    /// No shot has the destination further from its middle than `first`.
    pub fn new(grid: Grid, first: Shot, samples: u32, batch_size: usize) -> Self {
        let offsets = lattice(if grid.first_level == 0 { samples } else { COARSE_SAMPLES });
        let direction = |column: usize, [along, out]: [f64; 2]| {
            Complex64::from_polar((out * grid.step).exp2(), TAU * (column as f64 + 0.5 + along) / grid.columns as f64)
        };
        let directions: Vec<Complex64> =
            (0..grid.columns).flat_map(|column| offsets.iter().map(move |offset| direction(column, *offset))).collect();
        let quarter_doubling = (0.25 / grid.step) as usize;
        let strip_rows = (batch_size / directions.len()).clamp(1, quarter_doubling.max(1)).next_multiple_of(BLOCK);
        let [lowest, highest] = grid.rows_of(first);
        let strips = (highest - lowest + 2) as usize / strip_rows + 2;
        let rings =
            std::array::from_fn(|level| vec![0; ((strips * strip_rows) >> level) * ((grid.columns >> level) + 1)]);
        Self { grid, strip_rows, directions, held: vec![None; strips], rings }
    }

    fn place(&self, strip: i64) -> usize {
        strip.rem_euclid(self.held.len() as i64) as usize
    }

    pub fn missing(&self, shot: Shot) -> Vec<i64> {
        let [lowest, highest] = self.grid.rows_of(shot).map(|row| row.div_euclid(self.strip_rows as i64));
        (lowest..=highest).filter(|strip| self.held[self.place(*strip)] != Some(*strip)).collect()
    }

    pub fn rows_in(&self, strip: i64) -> Range<i64> {
        strip * self.strip_rows as i64..(strip + 1) * self.strip_rows as i64
    }

    pub fn store(&mut self, strip: i64, levels: &[Vec<u32>; LEVELS]) {
        let place = self.place(strip);
        self.held[place] = Some(strip);
        for (level, (ring, cells)) in self.rings.iter_mut().zip(levels).enumerate() {
            let columns = self.grid.columns >> level;
            let rows = ring.chunks_exact_mut(columns + 1).skip(place * (self.strip_rows >> level));
            for (row, cells) in rows.zip(cells.chunks_exact(columns)) {
                row[..columns].copy_from_slice(cells);
                row[columns] = cells[0];
            }
        }
    }

    pub fn level(&self, level: usize, shot: Shot) -> Level<'_> {
        let (lowest, step) = (self.grid.rows_of(shot)[0] >> level, self.grid.step * f64::from(1 << level));
        let ring_rows = (self.held.len() * self.strip_rows) >> level;
        Level {
            cells: &self.rings[level],
            columns: (self.grid.columns >> level) as u32,
            ring_rows: ring_rows as u32,
            first_row: lowest.rem_euclid(ring_rows as i64) as u32,
            corner_row: (shot.height / step - 0.5 - lowest as f64) as f32,
            rows_in_doubling: step.recip() as f32,
        }
    }
}
