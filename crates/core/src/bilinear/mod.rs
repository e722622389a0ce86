//! Plans a view of any built-in formula but z² + c.
//!
//! As in [`skip`](crate::skip), floats fail only at the start and after a pass near 0, and a sample iterates directly in
//! between. But a fold has no power series. So at those moments a sample *shadows* a reference orbit: by linear blocks
//! of steps where its offset is too small to bend or to cross a fold, and by single steps of perturbation elsewhere.
//!
//! docs/bilinear.md derives the steps and their error bounds, with the names that the code uses.

mod attraction;
mod blocks;
mod grid;
mod patch;
mod patching;
mod sample;
mod shadow;
mod stages;
mod track;

use blocks::follows_points;
pub use blocks::{Block, Blocks, SHORTEST_BLOCK};
pub use patch::Patch;
use rayon::prelude::*;
pub use sample::Sample;
pub use shadow::{PLAIN_NORMS, Shadow};
pub use stages::{GUARD_EXPONENT, STAGE_BITS, Stage, Stages};
use track::Survey;
pub use track::{MOST_STATIONS, Track};

use crate::channel::{Channel, Channels};
use crate::formula::{Hybrid, Step};
use crate::frame::Frame;
use crate::location::{Location, Set};
use crate::number::{Complex64, Wide, WideMatrix};
use crate::orbit::{References, Trace};
use crate::skip::{DIRECT_PIXEL_EXPONENT, Length, Limits, MINUS_INFINITY, NEAREST_PIXEL_EXPONENT, Placing};
use crate::task::{Cancelled, Task};

/// Over a double-single.
const F64_SURPLUS_BITS: i32 = 7;

pub struct Plan {
    pub hybrid: Hybrid,
    /// One for each phase.
    pub steps: Vec<Step>,
    /// The highest iteration limit that it is exact for.
    pub reach: u64,
    pub placing: Placing,
    /// What `v` adds to c, where a float would lose it. It is zero in a Julia set.
    pub constant_radius: Wide,
    /// Those that its samples follow.
    pub channels: Channels,
    pub start: Start,
    /// For each phase, the orbit of 0 from the step after. Without any, floats resolve the view by themselves.
    pub tracks: Vec<Track>,
    pub stages: Stages,
    /// An f64 has more bits than a plan counts on, so for a little longer it needs none of those.
    pub stages_in_f64: Stages,
}

pub enum Start {
    /// From where it goes on directly.
    Patch(Patch),
    /// At 0, from where the sample shadows the first track.
    Critical,
    /// At an offset of `radius * v` from this track.
    Beside { track: Track, radius: Wide },
}

/// After `steps`, a sample is `radius * v` from the first station of `track`, in a stage of this size.
pub struct FirstOffset<'a> {
    pub track: &'a Track,
    pub radius: Wide,
    pub size: i32,
    pub steps: u64,
}

impl Plan {
    pub fn new(
        hybrid: &Hybrid,
        location: &Location,
        frame: &Frame,
        length: Length,
        channels: Channels,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let (is_julia, power, steps) = (location.set == Set::Julia, hybrid.highest_power() as i32, hybrid.cycle());
        let (traces, offset) = references.near_traces(location, frame);
        let placing = Placing::new(location, frame, offset, power);
        let Placing { constant, radius, finest_in_radius, closest, .. } = placing;
        let constant_radius = if is_julia { Wide::ZERO } else { radius };
        let view = WideMatrix::new([frame.right, frame.down], 0) * (frame.pixel * frame.radius_in_pixels());
        // The least size of the inside is that of the nearest pass.
        let channels = if channels.contains(Channel::LeastSize) { channels | Channel::AtomDomain } else { channels };
        let survey = Survey {
            steps,
            constant,
            constant_radius,
            first_spread: view,
            added_spread: if is_julia { WideMatrix::ZERO } else { view },
            tolerance: Limits::new(channels, finest_in_radius).tolerance,
            channels,
            length,
            task,
        };
        let of_all = |traces: &mut [Trace], survey: Survey| {
            traces.par_iter_mut().enumerate().map(|(phase, trace)| survey.track(trace, phase == 0)).collect()
        };
        let (start, tracks, smallest): (_, Result<Vec<Track>, Cancelled>, _) = match (placing.is_direct(), is_julia) {
            (true, true) => (Start::Patch(Patch::plain(placing.reference, placing.spread())), Ok(Vec::new()), None),
            (true, false) => (Start::Patch(Patch::plain(Complex64::ZERO, 0.0)), Ok(Vec::new()), None),
            (false, false) => (Start::Critical, of_all(traces, survey), Some(radius.exponent)),
            (false, true) => {
                let track = survey.track(&mut traces[0], true)?;
                let nearest = track.least_leaving_spread - finest_in_radius.log2() as i32 + NEAREST_PIXEL_EXPONENT;
                let (smallest, patience) = (power * nearest.min(0), length.patience.max(2 * track.length as u64));
                let first_spread = WideMatrix::IDENTITY * Wide::new(1.0, smallest);
                let survey = Survey { first_spread, length: Length { patience, ..length }, ..survey };
                (
                    Start::Beside { track, radius },
                    of_all(references.julia_traces(location, smallest), survey),
                    Some(smallest),
                )
            }
        };
        let mut plan = Self {
            hybrid: hybrid.clone(),
            steps: steps.to_vec(),
            reach: length.iterations,
            placing,
            constant_radius,
            channels,
            start,
            tracks: tracks?,
            stages: Stages::new(smallest),
            stages_in_f64: Stages::new(smallest.filter(|_| closest + F64_SURPLUS_BITS <= DIRECT_PIXEL_EXPONENT)),
        };
        // A track that was cut short ends before its offsets have grown.
        let cut = plan.tracks.iter().chain(plan.first_offset().map(|first| first.track)).filter(|track| track.was_cut);
        plan.reach = cut.map(|track| track.length as u64).fold(plan.reach, u64::min);
        // A patch knows nothing of the points on the way.
        if !follows_points(channels) {
            let length = Length { iterations: plan.reach, ..length };
            let patch = patching::longest(&plan, frame, survey.tolerance / 4.0, length, task)?;
            plan.start = patch.map_or(plan.start, Start::Patch);
        }
        Ok(plan)
    }

    /// None after a patch.
    #[inline(always)]
    pub fn first_offset(&self) -> Option<FirstOffset<'_>> {
        match &self.start {
            Start::Patch(_) => None,
            // The constant's own share is no part of a stage's size.
            Start::Critical => Some(FirstOffset {
                track: &self.tracks[0],
                radius: self.constant_radius,
                size: MINUS_INFINITY + 1,
                steps: 1,
            }),
            Start::Beside { track, radius } => {
                Some(FirstOffset { track, radius: *radius, size: radius.exponent, steps: 0 })
            }
        }
    }

    /// The steps that every sample takes at the start.
    pub fn shared_steps(&self) -> u64 {
        match &self.start {
            Start::Patch(patch) => patch.steps,
            _ => self.first_offset().map_or(0, |first| first.track.shared as u64),
        }
    }

    /// That of the step after `count` steps.
    #[inline(always)]
    pub fn phase(&self, count: u64) -> usize {
        if self.steps.len() == 1 { 0 } else { (count % self.steps.len() as u64) as usize }
    }
}
