//! Takes a video's samples from a kept map: each is the nearest that the map has.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use cardioid_core::channel::Channels;
use cardioid_core::task::Task;
use rayon::prelude::*;

use super::{Kept, Sheet};
use crate::iterate::{Field, Renderer};
use crate::video::VideoError;
use crate::video::bands::Bands;
use crate::video::course::Shot;
use crate::video::fade::IN_PIXELS;
use crate::video::map::{Supply, Tier};

pub struct Reader {
    kept: Kept,
    channels: Channels,
    /// By their sheet's first level and their number.
    files: HashMap<(usize, i64), Field>,
}

impl Reader {
    pub fn new(kept: Kept, channels: Channels) -> Self {
        Self { kept, channels, files: HashMap::new() }
    }

    fn files_of(&self, tier: &Tier, strip: i64) -> RangeInclusive<i64> {
        let rows = tier.rows_in(strip).numbers;
        let heights = [rows.start, rows.end].map(|row| row as f64 * tier.grid.step + self.kept.shift);
        self.kept.sheet(tier.grid.first_level).files_between(heights)
    }
}

impl Supply for Reader {
    fn prepare(&mut self, tier: &Tier, strips: &[i64], _: Shot, task: &Task) -> Result<(), VideoError> {
        task.check()?;
        let level = tier.grid.first_level;
        let mut wanted = Vec::from_iter(strips.iter().flat_map(|strip| self.files_of(tier, *strip)));
        wanted.sort_unstable();
        wanted.dedup();
        self.files.retain(|(other, number), _| *other != level || wanted.contains(number));
        wanted.retain(|number| !self.files.contains_key(&(level, *number)));
        let sheet = self.kept.sheet(level);
        let read = |number: i64| {
            let is_whole = |field: &Field| field.smooth.len() == sheet.file_rows as usize * sheet.grid.columns;
            Ok(((level, number), self.kept.read(&sheet.name(number), self.channels, is_whole)?))
        };
        let read: Result<Vec<_>, VideoError> = wanted.into_par_iter().map(read).collect();
        self.files.extend(read?);
        Ok(())
    }

    fn sample(&self, tier: &Tier, strip: i64, _: &Renderer, field: &mut Field, _: &Task) -> Result<(), VideoError> {
        let (grid, count, length) = (tier.grid, tier.offsets.len(), tier.directions.len());
        let Sheet { grid: kept, file_rows } = self.kept.sheet(grid.first_level);
        field.resize(tier.strip_rows * length, self.channels);
        for (sample, [along, out]) in tier.offsets.iter().enumerate() {
            let column = |column: usize| (column as f64 + 0.5 + along) * kept.columns as f64 / grid.columns as f64;
            let columns = Vec::from_iter((0..grid.columns).map(|number| column(number) as usize));
            for (first, row) in (sample..).step_by(length).zip(tier.rows_in(strip).numbers) {
                let row = ((grid.height_of(row) + out * grid.step + self.kept.shift) / kept.step).floor() as i64;
                let file = &self.files[&(grid.first_level, row.div_euclid(file_rows))];
                let start = row.rem_euclid(file_rows) as usize * kept.columns;
                let source = file.part(start..start + kept.columns);
                let (places, scale) = (first..first - sample + length, grid.shown_radius() as f32);
                pick(source.smooth, &columns, &mut field.smooth[places.clone()], count, |time| time);
                for channel in self.channels {
                    let scale = if IN_PIXELS.contains(&channel) { scale } else { 1.0 };
                    let values = &mut field.plane_mut(channel)[places.clone()];
                    pick(source.plane(channel), &columns, values, count, |value| value * scale);
                }
            }
        }
        Ok(())
    }

    fn bands(&mut self) -> Option<&mut Bands> {
        None
    }
}

/// Puts these columns of a row in every `stride`th place.
fn pick<T: Copy>(row: &[T], columns: &[usize], places: &mut [T], stride: usize, change: impl Fn(T) -> T) {
    if stride == 1 && columns.len() == row.len() {
        // At the map's own size they are all its columns.
        places.iter_mut().zip(row).for_each(|(place, value)| *place = change(*value));
    } else {
        places.iter_mut().step_by(stride).zip(columns).for_each(|(place, column)| *place = change(row[*column]));
    }
}
