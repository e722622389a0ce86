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
mod placing;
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
pub use jump::{Jump, MOST_CROSS_TERMS, MOST_TERMS};
pub(crate) use limits::{DIRECT_PIXEL_EXPONENT, Limits};
pub(crate) use pace::Pace;
pub use pace::{Length, longest_useful};
pub(crate) use placing::MARGIN;
pub use placing::Placing;
pub use stages::{Stage, Stages};
use start::Start;
use walk::Walker;

use crate::channel::Channels;
use crate::frame::Frame;
use crate::location::{Location, Set};
use crate::number::Wide;
use crate::orbit::References;
use crate::task::{Cancelled, Task};

/// Only a sample within this power of two of a pixel from a preimage of 0 comes nearer 0 than its plan allows for.
pub(crate) const NEAREST_PIXEL_EXPONENT: i32 = -20;
/// A critical orbit whose derivative falls below this power of two is attracted to a cycle.
const ATTRACTED_EXPONENT: i32 = -70;
/// An exponent below every real one, which is still safe to add to.
pub(crate) const MINUS_INFINITY: i32 = i32::MIN / 2;

pub struct Plan {
    /// The highest iteration limit that it is exact for.
    pub reach: u64,
    pub placing: Placing,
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
        let (orbit, offset) = references.near(location, frame);
        let placing = Placing::new(location, frame, offset, 2);
        let (Placing { pixel, constant, radius, finest_in_radius, .. }, is_direct) = (placing, placing.is_direct());
        let limits = Limits::new(channels, finest_in_radius);
        let pace = || Pace::new(length, -frame.finest().exponent);
        let crossings = Crossings { constant, is_julia, channels };
        let mut start = Walker::new(Start::new(orbit, is_julia, radius, limits), pace());

        let descent = if is_julia {
            walk::alone(orbit, &mut start, [0.0, 0.5], task)?;
            let spread = start.table.jump(crossings).spread_exponent();
            let smallest = 2 * (spread - finest_in_radius.log2() as i32 + NEAREST_PIXEL_EXPONENT);
            let mut descent = Walker::new(Descent::new(Wide::ZERO, smallest, limits), pace());
            descent.outlast(&start);
            walk::alone(references.julia_critical(location, smallest), &mut descent, [0.5, 1.0], task)?;
            descent
        } else {
            let mut descent = Walker::new(Descent::new(radius, MINUS_INFINITY, limits), pace());
            walk::together(orbit, &mut start, &mut descent, task)?;
            descent
        };
        let (start_pace, start) = (start.pace, start.table.jump(crossings));
        let (pace, dips) = (&descent.pace, descent.table.finish(descent.pace.has_run_out));
        let planes = InnerPlane::all(constant, placing.constant_spread.into(), &dips.list, pixel);
        // A jump that was cut short lands before its offsets have grown, so only a view that floats resolve can go on.
        let cut = [(start_pace.has_stalled, start.length), (pace.has_stalled, dips.steps)];
        let cut = cut.into_iter().filter_map(|(has_stalled, steps)| (has_stalled && !is_direct).then_some(steps));
        Ok(Self {
            reach: cut.fold(length.iterations, u64::min),
            placing,
            inner: InnerPlane::best(&planes, pixel),
            planes,
            start,
            stages: Stages::new(&dips, is_direct, limits, crossings),
        })
    }
}
