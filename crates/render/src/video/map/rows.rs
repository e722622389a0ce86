//! Iterates rows of the map.

use std::ops::Range;

use cardioid_core::number::Complex64;
use cardioid_core::task::{Cancelled, Task};

use super::grid::Grid;
use crate::iterate::{Field, Points, Renderer};
use crate::video::bands::Bands;
use crate::video::fade::IN_PIXELS;

/// An estimate that overflowed stays finite when it is scaled.
const FARTHEST: f32 = 1e30;

#[derive(Clone)]
pub struct Rows<'a> {
    pub grid: Grid,
    /// As [`Grid::directions`] gives them.
    pub directions: &'a [[f64; 2]],
    pub numbers: Range<i64>,
}

impl Rows<'_> {
    /// In runs that share a band, each with that band.
    pub fn by_band(&self) -> Vec<(i32, Self)> {
        let numbers = Vec::from_iter(self.numbers.clone());
        let runs = numbers.chunk_by(|row, next| self.grid.band(*row) == self.grid.band(*next));
        runs.map(|run| (self.grid.band(run[0]), Self { numbers: run[0]..run[0] + run.len() as i64, ..*self })).collect()
    }

    pub fn prepare(&self, bands: &mut Bands, task: &Task) -> Result<(), Cancelled> {
        self.numbers.clone().try_for_each(|row| bands.prepare(self.grid.band(row), &task.silent()).map(drop))
    }

    /// Of their samples, each in the picture of its band.
    pub fn positions(&self, bands: &Bands) -> Vec<[f64; 2]> {
        let middle = [bands.size.width, bands.size.height].map(|side| f64::from(side) / 2.0);
        let mut positions = Vec::with_capacity(self.numbers.clone().count() * self.directions.len());
        for row in self.numbers.clone() {
            let (radius, grid) = (self.grid.radius_of(row), self.grid);
            let residue = bands.slant.residue(grid.height_of(row), grid.band(row));
            let [right, down] = [Complex64::ONE, Complex64::I].map(|axis| residue.apply(axis) * radius);
            let offsets = self.directions.iter().map(|[x, y]| right * x + down * y);
            positions.extend(offsets.map(|offset| [middle[0] + offset.re, middle[1] + offset.im]));
        }
        positions
    }

    /// Their bands must be prepared. Distances are left in units of which a row's radius has `radius`.
    pub fn sample(
        &self,
        bands: &Bands,
        renderer: &Renderer,
        radius: f64,
        field: &mut Field,
        task: &Task,
    ) -> Result<(), Cancelled> {
        let mut part = Field::default();
        field.clear();
        for (band, rows) in self.by_band() {
            renderer.sample(bands.get(band), Points::List(&rows.positions(bands)), &mut part, task)?;
            for channel in IN_PIXELS {
                for (row, distances) in
                    rows.numbers.clone().zip(part.plane_mut(channel).chunks_mut(self.directions.len()))
                {
                    let scale = (radius / self.grid.radius_of(row)) as f32;
                    distances.iter_mut().for_each(|distance| *distance = distance.min(FARTHEST) * scale);
                }
            }
            field.extend(&part);
        }
        Ok(())
    }
}
