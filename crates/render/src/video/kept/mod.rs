//! The exponential map on disk, as raw samples, so that another look, pace or size of a dive iterates nothing.
//!
//! It has a *sheet* for each grid of a video: a plain lattice over angle and height, cut into files of whole rows.
//! Distances are in radii of their row. A file depends on the index alone, so any run may make those that it lacks.

mod file;
mod index;
mod reader;

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;
use std::{fs, io};

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::task::{Phase, Task};
use index::{Index, unfit};
use rayon::prelude::*;
pub use reader::Reader;

use super::bands::Bands;
use super::course::{self, Course, Slant};
use super::fade::IN_PIXELS;
use super::map::{self, BLOCK, Grid, Rows, STRIP_DOUBLINGS};
use super::probes::{Probes, RING_SAMPLES};
use super::{Keeping, MAX_FRAMES, VideoError, Writer, require};
use crate::iterate::{Field, Renderer};

const PROBES: &str = "probes.exr";
const FILE_SAMPLES: usize = 1 << 18;
/// Doublings kept beyond what a video shows, for one of another shape or spin. A coarse sheet's rows are tall and cheap,
/// so it has more.
const MARGIN: f64 = 1.5;
const COARSE_MARGIN: f64 = 6.0;
/// No sheet goes further than this many doublings below the middle pixel of the last frame.
const BELOW_A_PIXEL: i32 = 16;
/// In a cell of a video that is smaller than the map, where single samples would waste it.
const REDUCING_SAMPLES: u32 = 4;

pub struct Kept {
    /// How many this run has iterated.
    pub samples: u64,
    folder: PathBuf,
    writer: Writer,
    index: Index,
    shift: f64,
}

#[derive(Clone, Copy)]
struct Sheet {
    grid: Grid,
    file_rows: i64,
}

impl Sheet {
    fn name(&self, number: i64) -> String {
        format!("level{}_{number}.exr", self.grid.first_level)
    }

    fn files_between(&self, heights: [f64; 2]) -> RangeInclusive<i64> {
        let [lowest, highest] =
            heights.map(|height| ((height / self.grid.step).floor() as i64).div_euclid(self.file_rows));
        lowest..=highest
    }
}

fn bands_of(last: (&Location, Size, Slant), channels: Channels, task: &Task) -> Result<Bands, VideoError> {
    let deepest = -(map::radius(last.1).log2() as i32) - BELOW_A_PIXEL;
    Ok(Bands::new(last, channels, deepest, task)?)
}

impl Kept {
    /// Starts a map for this dive, unless the folder has one. Of runs that start together, the first to finish counts.
    pub fn open(keeping: &Keeping, course: &Course, writer: Writer, task: &Task) -> Result<Self, VideoError> {
        require(course.is_mapped(), || {
            "a Julia path has no map to keep, and nor has a dive whose skew grows half as fast as its zoom".into()
        })?;
        let (folder, mut samples) = (keeping.folder.clone(), 0);
        if Index::read(&folder)?.is_none() {
            samples = Self::start(keeping, course, writer, task)?;
        }
        let index = Index::read(&folder)?.ok_or_else(|| unfit(&folder, "was deleted"))?;
        if let Some(objection) = index.objection(course) {
            return Err(unfit(&folder, objection));
        }
        Ok(Self { samples, shift: index.shift(course), folder, writer, index })
    }

    fn start(keeping: &Keeping, course: &Course, writer: Writer, task: &Task) -> Result<u64, VideoError> {
        let (folder, location, slant) = (&keeping.folder, course.settings.location.clone(), course.home.slant);
        let (size, samples) = (course.settings.size, course.settings.samples);
        let failure = |cause| VideoError::writing(folder, cause);
        fs::create_dir_all(folder).map_err(failure)?;
        let slope = Channel::Distance | Channel::NormalRight | Channel::NormalDown;
        let channels = if keeping.all_channels { !Channel::Settling } else { location.look.channels() | slope };
        let landmarks = course::landmarks(&location, task)?;
        let mut bands = bands_of((&location, size, slant), channels, task)?;
        let probes = Probes::take(&mut bands, course.home.height, MAX_FRAMES, task)?;
        let (channels, count) = (channels.iter().collect(), probes.field.smooth.len());
        let index = Index { version: index::VERSION, location, size, samples, slant, channels, landmarks, probes };
        if Index::read(folder)?.is_none() {
            let mut fill = |file: &mut fs::File, _: &_| file::write(&index.probes.field, count, file);
            (writer.replace)(&folder.join(PROBES), &mut fill).map_err(failure)?;
            let mut fill = |file: &mut fs::File, _: &_| io::Write::write_all(file, &serde_json::to_vec(&index)?);
            (writer.create)(&folder.join(index::NAME), &mut fill)
                .or_else(|cause| Index::read(folder)?.map(drop).ok_or_else(|| failure(cause)))?;
        }
        Ok(count as u64)
    }

    pub fn landmarks(&self) -> &[f64] {
        &self.index.landmarks
    }

    /// As if they had been taken for this video.
    pub fn probes(&mut self, course: &Course) -> Result<&Probes, VideoError> {
        let rings = self.index.probes.limits.len() * RING_SAMPLES as usize;
        let mut field =
            self.read(PROBES, course.settings.location.look.channels(), |field| field.smooth.len() > rings)?;
        let scale = (map::radius(course.settings.size) / map::radius(self.index.size) / self.shift.exp2()) as f32;
        IN_PIXELS.into_iter().for_each(|channel| field.plane_mut(channel).iter_mut().for_each(|way| *way *= scale));
        self.index.probes.field = field;
        Ok(&self.index.probes)
    }

    /// For a cell of this video.
    pub fn samples_in_cell(&self, course: &Course) -> u32 {
        let is_reduced = Grid::new(course.settings.size, 0).columns < self.sheet(0).grid.columns;
        course.settings.samples.max(if is_reduced { REDUCING_SAMPLES } else { 1 })
    }

    fn sheet(&self, first_level: usize) -> Sheet {
        let grid = self.index.sheet(first_level);
        Sheet { grid, file_rows: (FILE_SAMPLES / grid.columns).min(grid.step.recip() as usize).max(1) as i64 }
    }

    /// A file of samples that is damaged is deleted, so that the next run makes it again.
    fn read(&self, name: &str, channels: Channels, is_whole: impl Fn(&Field) -> bool) -> Result<Field, VideoError> {
        let path = self.folder.join(name);
        let cause = match file::read(&path, channels) {
            Ok(field) if is_whole(&field) => return Ok(field),
            Ok(_) => "it has another size".into(),
            Err(cause) => cause.to_string(),
        };
        if name != PROBES && fs::remove_file(&path).is_ok() {
            return Err(VideoError::DamagedMap { path, cause });
        }
        Err(unfit(&self.folder, format!("has a damaged {name} ({cause})")))
    }

    /// The files that these frames read, with more about them if `is_generous`, that are not there.
    fn missing(&self, course: &Course, frames: Range<u32>, is_generous: bool) -> Vec<(Sheet, i64)> {
        let mut missing = Vec::new();
        for grid in Grid::all(course.settings.size, course.home.fade) {
            let rows = frames.clone().flat_map(|frame| grid.rows_of(course.shot(frame)));
            let [lowest, highest] = rows.fold([i64::MAX, i64::MIN], |[low, high], row| [low.min(row), high.max(row)]);
            let margin = if grid.first_level == 0 { MARGIN } else { COARSE_MARGIN } * f64::from(is_generous);
            let beyond = STRIP_DOUBLINGS.max(BLOCK as f64 * grid.step) + grid.step + margin;
            let heights = [grid.height_of(lowest) - beyond, grid.height_of(highest) + beyond];
            let sheet = self.sheet(grid.first_level);
            let numbers = sheet.files_between(heights.map(|height| height + self.shift));
            missing
                .extend(numbers.filter(|number| !self.folder.join(sheet.name(*number)).exists()).map(|n| (sheet, n)));
        }
        missing
    }

    /// Iterates what these frames read and the map lacks.
    pub fn fill(
        &mut self,
        course: &Course,
        frames: Range<u32>,
        renderer: &Renderer,
        task: &Task,
    ) -> Result<(), VideoError> {
        if frames.is_empty() || self.missing(course, frames.clone(), false).is_empty() {
            return Ok(());
        }
        let Index { location, size, slant, channels, probes, .. } = &self.index;
        let mut bands = bands_of((location, *size, *slant), channels.iter().copied().collect(), task)?;
        bands.settle(probes.limits.clone());
        let mut missing = self.missing(course, frames, true);
        let lowest = |(sheet, number): &(Sheet, i64)| sheet.grid.band(number * sheet.file_rows);
        missing.sort_by_key(lowest);
        let samples = |(sheet, _): &(Sheet, i64)| sheet.file_rows as u64 * sheet.grid.columns as u64;
        let (whole, silent) = (missing.iter().map(samples).sum::<u64>(), task.silent());
        let midway = missing.get(missing.len() / 2).map_or(0, lowest);
        renderer.expect(bands.prepare(midway, &silent)?, whole.min(1 << 29), &[], &silent)?;
        let task = task.begin(Phase::Pixels);
        for files in missing.chunks(rayon::current_num_threads()) {
            bands.keep_only(lowest(&files[0])..=i32::MAX);
            let directions = Vec::from_iter(files.iter().map(|(sheet, _)| sheet.grid.directions(&[[0.0; 2]])));
            let rows = Vec::from_iter(files.iter().zip(&directions).map(|((sheet, number), directions)| Rows {
                grid: sheet.grid,
                directions,
                numbers: number * sheet.file_rows..(number + 1) * sheet.file_rows,
            }));
            rows.iter().try_for_each(|rows| rows.prepare(&mut bands, &task))?;
            files.par_iter().zip(&rows).try_for_each(|(job @ (sheet, number), rows)| {
                let (mut field, path) = (Field::default(), self.folder.join(sheet.name(*number)));
                rows.sample(&bands, renderer, 1.0, &mut field, &silent)?;
                task.advance(samples(job) as f64 / whole as f64);
                (self.writer.replace)(&path, &mut |file, _| file::write(&field, sheet.grid.columns, file))
                    .map_err(|cause| VideoError::writing(&path, cause))
            })?;
        }
        self.samples += whole;
        Ok(())
    }
}
