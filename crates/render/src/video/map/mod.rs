//! The exponential map: the plane about the destination, with angles as columns and log radii as rows.
//!
//! Zooming only slides it along. Its cells are a pixel wide in a frame's corners and shrink towards the middle, where
//! coarser levels, each half as fine, stand in for them. Only the rows that the current frame shows are held.

pub mod cell;
mod grid;
mod rings;
mod rows;
mod strip;
mod tier;

use std::ops::RangeInclusive;

use cardioid_core::frame::Size;
use cardioid_core::task::Task;
pub use grid::{BLOCK, Grid, LEVELS, NEAREST_PIXELS, radius};
use rayon::prelude::*;
pub use rings::Level;
use rings::Rings;
pub use rows::Rows;
use strip::{Brush, Strip};
pub use tier::{Room, Tier, Window};

use super::VideoError;
use super::bands::Bands;
use super::course::{Course, Shot, Tint};
use super::tones::Tones;
use crate::colour::Depth;
use crate::iterate::{Field, Renderer};

/// The most of the map that the CPU takes at once, unless a block of rows is more.
pub const STRIP_DOUBLINGS: f64 = 0.25;

/// Where the map's samples come from.
pub trait Supply: Send + Sync {
    /// Makes ready to give these strips, of which `shot` shows some.
    fn prepare(&mut self, tier: &Tier, strips: &[i64], shot: Shot, task: &Task) -> Result<(), VideoError>;

    /// With distances in pixels as the coarsest level is shown.
    fn sample(
        &self,
        tier: &Tier,
        strip: i64,
        renderer: &Renderer,
        field: &mut Field,
        task: &Task,
    ) -> Result<(), VideoError>;

    /// Those that it iterates, if it does.
    fn bands(&mut self) -> Option<&mut Bands>;
}

impl Supply for Bands {
    fn prepare(&mut self, tier: &Tier, strips: &[i64], shot: Shot, task: &Task) -> Result<(), VideoError> {
        self.keep_only(bands_between([shot; 2], self.size));
        Ok(strips.iter().try_for_each(|strip| tier.rows_in(*strip).prepare(self, task))?)
    }

    fn sample(
        &self,
        tier: &Tier,
        strip: i64,
        renderer: &Renderer,
        field: &mut Field,
        task: &Task,
    ) -> Result<(), VideoError> {
        Ok(tier.rows_in(strip).sample(self, renderer, tier.grid.shown_radius(), field, task)?)
    }

    fn bands(&mut self) -> Option<&mut Bands> {
        Some(self)
    }
}

pub struct Map {
    /// How many have been iterated.
    pub samples: u64,
    tones: Tones,
    depth: Depth,
    /// Each has the samples in each place of its rings too, if their colours are to change.
    tiers: Vec<(Tier, Rings, Vec<Held>)>,
    strips: Vec<Strip>,
}

#[derive(Clone, Default)]
struct Held {
    field: Field,
    /// What each level was last coloured with.
    tints: [Option<Tint>; LEVELS],
}

/// The bands of a dive, ready for its look.
pub fn bands_for(course: &Course, task: &Task) -> Result<Bands, VideoError> {
    let (location, size) = (&course.settings.location, course.settings.size);
    let deepest = *bands_between(course.ends(), size).start();
    Ok(Bands::new((location, size, course.home.slant), location.look.channels(), deepest, task)?)
}

/// Roughly how many samples its map has.
pub fn samples_of(course: &Course) -> u64 {
    let (size, doublings) = (course.settings.size, course.ends()[0].height.abs() as u64 + LEVELS as u64 + 2);
    3 * doublings * u64::from(size.width) * u64::from(size.height * course.settings.samples)
}

pub fn bands_between(shots: [Shot; 2], size: Size) -> RangeInclusive<i32> {
    let ends =
        |shot: Shot| Grid::all(size, shot.fade).flat_map(move |grid| grid.rows_of(shot).map(|row| grid.band(row)));
    let ends = || shots.into_iter().flat_map(ends);
    // Strips reach a little past the rows that are shown.
    ends().min().unwrap_or(0) - 4..=ends().max().unwrap_or(0) + 1
}

impl Map {
    /// `samples` are those in a cell of the finest level.
    pub fn new(course: &Course, samples: u32, tones: Tones, renderer: &Renderer) -> Self {
        let (settings, depth) = (&course.settings, course.settings.encoding.depth());
        let room =
            Room { strip_samples: renderer.batch_size(), strip_doublings: STRIP_DOUBLINGS, spare_doublings: 0.0 };
        let tier = |grid| {
            let tier = Tier::new(grid, course.home, samples, room);
            let places = if settings.timeline.is_tinted() { tier.ring_rows() / tier.strip_rows } else { 0 };
            let rings = Rings::new(&tier, depth);
            (tier, rings, vec![Held::default(); places])
        };
        let strips = std::iter::repeat_with(Strip::default).take(rayon::current_num_threads()).collect();
        Self { samples: 0, tones, depth, tiers: Grid::all(settings.size, course.home.fade).map(tier).collect(), strips }
    }

    /// Computes what `shot` shows and is not held, and colours again what it shows in other colours.
    pub fn cover(
        &mut self,
        shot: Shot,
        supply: &mut dyn Supply,
        renderer: &Renderer,
        task: &Task,
    ) -> Result<(), VideoError> {
        let brush = Brush { tones: &self.tones, tint: shot.tint, depth: self.depth };
        for (tier, rings, held) in &mut self.tiers {
            for numbers in tier.missing(shot).chunks(self.strips.len()) {
                supply.prepare(tier, numbers, shot, task)?;
                self.strips.par_iter_mut().zip(numbers).try_for_each(|(strip, number)| {
                    supply.sample(tier, *number, renderer, &mut strip.field, task)?;
                    strip.draw(tier, *number, 0..if held.is_empty() { LEVELS } else { 0 }, brush);
                    Ok::<_, VideoError>(())
                })?;
                for (strip, number) in self.strips.iter_mut().zip(numbers) {
                    match held.get_mut(tier.place(*number)) {
                        Some(held) => *held = Held { field: std::mem::take(&mut strip.field), tints: [None; LEVELS] },
                        None => rings.store(tier, *number, 0..LEVELS, &strip.levels),
                    }
                    self.samples += tier.hold(*number) * u64::from(supply.bands().is_some());
                }
            }

            let stale = tier.strips_in_sight(shot).filter_map(|number| {
                let levels = tier.levels_in_sight(number, shot);
                let tints = &held.get(tier.place(number))?.tints[levels.clone()];
                tints.iter().any(|tint| *tint != Some(shot.tint)).then_some((number, levels))
            });
            for stale in Vec::from_iter(stale).chunks(self.strips.len()) {
                task.check()?;
                for (strip, (number, _)) in self.strips.iter_mut().zip(stale) {
                    std::mem::swap(&mut strip.field, &mut held[tier.place(*number)].field);
                }
                let jobs = self.strips.par_iter_mut().zip(stale);
                jobs.for_each(|(strip, (number, levels))| strip.draw(tier, *number, levels.clone(), brush));
                for (strip, (number, levels)) in self.strips.iter_mut().zip(stale) {
                    let held = &mut held[tier.place(*number)];
                    std::mem::swap(&mut strip.field, &mut held.field);
                    held.tints[levels.clone()].fill(Some(shot.tint));
                    rings.store(tier, *number, levels.clone(), &strip.levels);
                }
            }
        }
        Ok(())
    }

    /// From the finest to the coarsest, as a shot that has been covered sees them.
    pub fn levels(&self, shot: Shot) -> Vec<Level<'_>> {
        self.tiers.iter().flat_map(|(tier, rings, _)| rings.levels(tier, shot)).collect()
    }
}
