//! Plans how the samples of a view skip iterations.
//!
//! Ordinary floats fail in a deep view at two moments only: at the start, while neighbouring samples are
//! closer than a float can tell, and after passing near 0, where z² vanishes beside c. In both the sample
//! shadows a reference orbit, and its offset is a polynomial of what it was before. So a sample takes one
//! [`Jump`] from the start and another whenever |z| is small. Each lands where the offset has grown to the
//! size of the orbit itself, so that the plain sum is exact again. In between it iterates the formula directly.
//!
//! docs/jumps.md derives the recurrences and their error bounds, with the names that the code uses.

mod crossing;
mod dips;
mod inner;
mod jump;
mod limits;
mod pace;
mod series;
mod stages;
mod start;
#[cfg(test)]
mod tests;
mod walk;

pub use crossing::Crossing;
use crossing::Crossings;
use dips::Descent;
pub use inner::InnerPlane;
pub(crate) use jump::flushed;
pub use jump::{Jump, MOST_CROSS_TERMS, MOST_TERMS};
pub(crate) use limits::{DIRECT_PIXEL_EXPONENT, Limits};
pub(crate) use pace::Pace;
pub use pace::{Length, longest_useful};
pub use stages::{Stage, Stages};
use start::Start;
use walk::Walker;

use crate::channel::Channels;
use crate::frame::Frame;
use crate::location::{Location, Set};
use crate::number::{Complex64, Wide};
use crate::orbit::References;
use crate::task::{Cancelled, Task};

/// Samples may lie a little outside the picture.
pub(crate) const MARGIN: f64 = 1.1;

/// Only a sample within this power of two of a pixel from a preimage of 0 comes nearer 0 than its plan allows for.
pub(crate) const NEAREST_PIXEL_EXPONENT: i32 = -20;
/// A critical orbit whose derivative falls below this power of two is attracted to a cycle.
const ATTRACTED_EXPONENT: i32 = -70;
/// An exponent below every real one, which is still safe to add to.
pub(crate) const MINUS_INFINITY: i32 = i32::MIN / 2;

/// A sample is named by `v`: its offset from the reference, scaled so that |v| ≤ 1 across the view.
pub struct Plan {
    /// The highest iteration limit that it is exact for.
    pub reach: u64,
    /// `v` at the view's centre.
    pub centre: Complex64,
    /// What one pixel adds to `v`.
    pub pixel: f64,
    /// Direct steps use `c = constant + constant_spread * v`.
    pub constant: Complex64,
    pub constant_spread: f64,
    /// None for a Julia set, and for a deep view that holds no minibrot.
    pub inner: Option<InnerPlane>,
    /// All that are in view, from the deepest. The last is the set itself, however inexact.
    pub planes: Vec<InnerPlane>,
    /// From the start, with `u = v`.
    pub start: Jump,
    pub stages: Stages,
}

impl Plan {
    /// Each jump lands early enough for all of `channels`.
    pub fn new(
        location: &Location,
        frame: &Frame,
        length: Length,
        channels: Channels,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let is_julia = location.set == Set::Julia;
        // Near a Julia set's critical point, neighbouring samples come as close as a pixel squared.
        let is_direct = frame.finest().exponent * if is_julia { 2 } else { 1 } > DIRECT_PIXEL_EXPONENT;
        let (orbit, offset) = references.near(location, frame);
        let offset_in_pixels = (offset / frame.pixel.into()).to_complex();
        let radius_in_pixels = frame.reach_in_pixels() * MARGIN + offset_in_pixels.norm();
        let radius = frame.pixel * radius_in_pixels;
        let finest_in_radius = (radius / frame.finest()).to_f64();
        let limits = Limits::new(channels, finest_in_radius);
        let pace = || Pace::new(length, -frame.finest().exponent);
        let constant = if is_julia { location.julia.to_wide() } else { location.centre().to_wide() - offset };
        let constant = jump::flushed(constant.to_complex());
        let crossings = Crossings { constant, is_julia, channels };
        let mut start = Walker::new(Start::new(orbit, is_julia, radius, limits), pace());

        let (constant_spread, descent) = if is_julia {
            walk::alone(orbit, &mut start, [0.0, 0.5], task)?;
            let spread = start.table.jump(crossings).spread_exponent();
            let smallest = 2 * (spread - finest_in_radius.log2() as i32 + NEAREST_PIXEL_EXPONENT);
            let mut descent = Walker::new(Descent::new(Wide::ZERO, smallest, limits), pace());
            descent.outlast(&start);
            walk::alone(references.julia_critical(location, smallest), &mut descent, [0.5, 1.0], task)?;
            (Wide::ZERO, descent)
        } else {
            let mut descent = Walker::new(Descent::new(radius, MINUS_INFINITY, limits), pace());
            walk::together(orbit, &mut start, &mut descent, task)?;
            (radius, descent)
        };
        let (start_pace, start) = (start.pace, start.table.jump(crossings));
        let (pace, dips) = (&descent.pace, descent.table.finish(descent.pace.has_run_out));
        let pixel = radius_in_pixels.recip();
        let spread = jump::flushed(constant_spread.to_f64().into());
        let planes = InnerPlane::all(constant, spread, &dips.list, pixel);
        // A jump that was cut short lands before its offsets have grown, so only a view that floats resolve can go on.
        let cut = [(start_pace.has_stalled, start.length), (pace.has_stalled, dips.steps)];
        let cut = cut.into_iter().filter_map(|(has_stalled, steps)| (has_stalled && !is_direct).then_some(steps));
        Ok(Self {
            reach: cut.fold(length.iterations, u64::min),
            centre: offset_in_pixels * pixel,
            pixel,
            constant,
            constant_spread: spread.re,
            inner: InnerPlane::best(&planes, pixel),
            planes,
            start,
            stages: Stages::new(&dips, is_direct, limits, crossings),
        })
    }
}
