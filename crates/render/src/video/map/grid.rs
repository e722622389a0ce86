//! Where the map's cells lie.
//!
//! A point's height is the base-2 logarithm of its distance from the destination, in radii of the last frame.

use std::f64::consts::{LN_2, TAU};

use cardioid_core::frame::Size;
use cardioid_core::number::Complex64;

use crate::video::course::Shot;
use crate::video::fade::Fade;

/// Levels that are averaged from the same samples. Were all of them, the whole of a frame's depth would have to be
/// held at the finest; a coarser grid of its own for the middle of the picture costs a sixteenth more samples.
pub const LEVELS: usize = 4;
/// The rows and columns of the finest level that make one cell of the coarsest.
pub const BLOCK: usize = 1 << (LEVELS - 1);
/// A pixel is taken to be at least this far from the destination.
pub const NEAREST_PIXELS: f64 = 0.5;
/// A level is shown while its cells are from 1 to 0.5 pixels wide.
const CELL_PIXELS: f64 = 0.8;
const FEWEST_COLUMNS: usize = 32;

/// From a frame's middle to its corners, in pixels.
pub fn radius(size: Size) -> f64 {
    f64::from(size.width).hypot(f64::from(size.height)) / 2.0
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// The finest of its levels, counted over all grids.
    pub first_level: usize,
    pub columns: usize,
    /// The height of a row, which makes cells square.
    pub step: f64,
    pub radius: f64,
}

impl Grid {
    pub fn new(size: Size, first_level: usize) -> Self {
        let radius = radius(size);
        let columns = ((TAU * radius) as usize >> first_level).next_multiple_of(BLOCK).max(FEWEST_COLUMNS);
        Self { first_level, columns, step: TAU / LN_2 / columns as f64, radius }
    }

    pub fn all(size: Size, fade: Fade) -> impl Iterator<Item = Self> {
        let coarsest = ((radius(size) / NEAREST_PIXELS).log2() + fade.outside) as usize;
        (0..=coarsest).step_by(LEVELS).map(move |first_level| Self::new(size, first_level))
    }

    /// With this many cells along each side of one of these.
    pub fn finer(self, times: usize) -> Self {
        Self { columns: self.columns * times, step: self.step / times as f64, ..self }
    }

    /// For each of these offsets within each cell of a row, that from the destination over the row's radius.
    pub fn directions(&self, offsets: &[[f64; 2]]) -> Vec<[f64; 2]> {
        let direction = |column: usize, [along, out]: [f64; 2]| {
            let angle = TAU * (column as f64 + 0.5 + along) / self.columns as f64;
            let Complex64 { re, im } = Complex64::from_polar((out * self.step).exp2(), angle);
            [re, im]
        };
        (0..self.columns).flat_map(|column| offsets.iter().map(move |offset| direction(column, *offset))).collect()
    }

    /// The lowest and the highest row that `shot` reads, with the neighbours that it interpolates from.
    pub fn rows_of(&self, shot: Shot) -> [i64; 2] {
        let deepest = (self.radius / NEAREST_PIXELS).log2().min((self.first_level + LEVELS) as f64 + shot.fade.inside);
        let highest = match self.first_level {
            0 => (1.0 + shot.target.norm() / self.radius).log2() * shot.slant.overreach(),
            level => shot.fade.outside - level as f64,
        };
        let row = |height: f64| ((shot.height + height) / self.step).floor() as i64;
        [row(-deepest) - BLOCK as i64, row(highest) + BLOCK as i64]
    }

    pub fn height_of(&self, row: i64) -> f64 {
        (row as f64 + 0.5) * self.step
    }

    /// In pixels of its band.
    pub fn radius_of(&self, row: i64) -> f64 {
        self.radius * (self.height_of(row) - f64::from(self.band(row))).exp2()
    }

    /// In pixels, at which the coarsest level is shown.
    pub fn shown_radius(&self) -> f64 {
        CELL_PIXELS * self.radius / (1u64 << (self.first_level + LEVELS - 1)) as f64
    }

    /// The band whose circle holds a row.
    pub fn band(&self, row: i64) -> i32 {
        ((row + 1) as f64 * self.step).ceil() as i32
    }
}
