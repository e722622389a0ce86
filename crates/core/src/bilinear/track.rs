//! A reference orbit as far as a view has a use for it, with its blocks. See "Tracks" in docs/bilinear.md.

use std::sync::Arc;

use web_time::Instant;

use super::attraction::Attraction;
use super::blocks::{Blocks, Builder, Run};
use crate::channel::Channels;
use crate::formula::Step;
use crate::number::{Complex64, Wide, WideMatrix};
use crate::orbit::{Stations, Trace, has_escaped};
use crate::skip::{Length, Pace};
use crate::task::{Cancelled, Phase, Task};

/// In all the tracks of a formula's phases together. Each takes about 110 bytes.
pub const MOST_STATIONS: usize = 1 << 23;
/// An offset in a block stays this many times below its distance from a fold, which leaves room for single steps to
/// have bent it.
const FOLD_MARGIN: f64 = 8.0;
/// The load of a step on a fold, as a power of two. No offset is small enough for it.
const UNBEARABLE_EXPONENT: i32 = 1 << 27;

pub struct Track {
    pub stations: Arc<Stations>,
    /// The station at which every sample leaves, and the first at which any may.
    pub length: usize,
    pub(super) shared: usize,
    pub blocks: Blocks,
    /// The least power of two that the view's offsets have where a sample may leave.
    pub(super) least_leaving_spread: i32,
    pub(super) was_cut: bool,
}

/// All that decides a track beside its orbit.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    pub steps: &'a [Step],
    pub constant: Complex64,
    pub constant_radius: Wide,
    /// The least offsets that must be told apart at the first station, and what each step adds to them.
    pub first_spread: WideMatrix,
    pub added_spread: WideMatrix,
    /// The error allowed, as a share of an offset.
    pub tolerance: f64,
    pub channels: Channels,
    pub length: Length,
    pub task: &'a Task,
}

impl Survey<'_> {
    pub fn track(&self, trace: &mut Trace, reports: bool) -> Result<Track, Cancelled> {
        let (started, known) = (Instant::now(), trace.stations.list.len());
        let track = self.follow(trace, reports);
        if trace.stations.list.len() > known {
            trace.spent += started.elapsed();
        }
        track
    }

    fn follow(&self, trace: &mut Trace, reports: bool) -> Result<Track, Cancelled> {
        let mut pace = Pace::new(self.length, -self.first_spread.exponent);
        let mut builder = Builder::new(self.constant, self.channels);
        let mut attraction = Attraction::new(trace.stations.list[0]);
        let by_constant = WideMatrix::IDENTITY * self.constant_radius;
        // No offset is larger than `bounds[0] w + bounds[1]`, even across folds, if it came to the track as w.
        let (mut spread, mut bounds) = (self.first_spread, [1.0.into(), self.constant_radius]);
        let (mut index, mut shared, mut least_leaving_spread) = (0, None, 0);
        let was_cut = loop {
            self.task.check()?;
            let station = trace.stations.list[index];
            let (step, point, reach) = (&self.steps[station.phase as usize], station.point(), spread.norm());
            let (size, power) = (point.abs(), f64::from(step.power()));
            if (reach * (4.0 * power)).exponent >= size.exponent.min(1) {
                shared = shared.or(Some(index));
                least_leaving_spread = least_leaving_spread.min(reach.exponent);
            }
            if reach.exponent > size.exponent || has_escaped(point) || size == Wide::ZERO {
                break false;
            }
            if index > 0 && attraction.arrive(index, station, reach) {
                break false;
            }
            if pace.after(index as u64, index as u64, reach.exponent - self.first_spread.exponent).is_break() {
                break pace.has_stalled;
            }
            if index == MOST_STATIONS / self.steps.len() {
                break true;
            }
            if reports {
                self.task.report(Phase::Reference, pace.share);
            }

            trace.go_past(index);
            let next = trace.stations.list[index + 1];
            let folds = &trace.stations.folds[station.first_fold as usize..next.first_fold as usize];
            let (slope, load) = (step.slope(point, folds), self.load(size, power, folds));
            builder.add(Run { steps: 1, slope, by_constant, loads: bounds.map(|bound| bound * load) }, next.point());
            let growth = Wide::new(
                power * size.mantissa.powi(step.power() as i32 - 1),
                (step.power() as i32 - 1) * size.exponent,
            );
            attraction.step(size, growth);
            bounds = [bounds[0] * growth, bounds[1] * growth + self.constant_radius];
            (spread, index) = (slope * spread + self.added_spread, index + 1);
        };
        let (stations, shared) = (trace.stations.clone(), shared.unwrap_or(index));
        Ok(Track { stations, length: index, shared, blocks: builder.blocks, least_leaving_spread, was_cut })
    }

    /// Of an offset of 1 in a step from a point of this size: its bend over the tolerance, and its nearness to folds.
    fn load(&self, size: Wide, power: f64, folds: &[Wide]) -> Wide {
        // On the way to a fold, an offset grows by at most this in the units that folds are kept in.
        let growth = Wide::from(FOLD_MARGIN * power * std::f64::consts::SQRT_2.powi(power as i32 - 1));
        let nearness = |fold: &Wide| match fold.mantissa {
            0.0 => Wide::new(1.0, UNBEARABLE_EXPONENT),
            mantissa => growth / Wide { mantissa: mantissa.abs(), ..*fold },
        };
        folds.iter().map(nearness).fold(Wide::from((power - 1.0) / self.tolerance) / size, |sum, load| sum + load)
    }
}
