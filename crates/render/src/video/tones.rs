//! One colour for each escape time, for the whole dive, so that no point ever changes colour.
//!
//! No single fit suits every depth. But escape times only rise on the way down, so each depth can have its own stretch
//! of the curve: the last frame keeps its fit, and below its lowest times the curve goes on in straight pieces.

use cardioid_core::look::{Fit, Look};
use serde::{Deserialize, Serialize};

use super::course::Tint;
use super::depths::Depths;
use crate::colour::Colouring;
use crate::iterate::gpu::{count_and_rest, shared_struct};

/// A piece is as steep as its ring's fit is over this many widths.
const WIDTHS: f64 = 2.0;
/// The most turns of the palette in one doubling, so that a view holds about one.
const MOST_TURNS: f64 = 0.4;

/// The curve from `smooth` up to the next knot. The last knot is where the look's own curve takes over.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Knot {
    smooth: f64,
    turns: f64,
    slope: f64,
}

/// `rings` are the fits that would suit each ring alone, from the last frame's outwards, `stride` doublings apart.
/// Each comes with the most turns in a doubling that the pace allows there.
pub fn knots(last: Fit, rings: &[(Fit, f64)], stride: i32) -> Vec<Knot> {
    let Some(((own, _), outer)) = rings.split_first() else { return Vec::new() };
    let smooth = own.origin.min(last.origin);
    let mut knots = vec![Knot { smooth, turns: last.curve(smooth), slope: 0.0 }];
    for (ring, most) in outer {
        let next = knots[knots.len() - 1];
        let length = next.smooth - ring.origin;
        if length > 0.0 {
            let reach = WIDTHS * ring.width;
            let slope =
                (ring.curve(ring.origin + reach) / reach).min(most.min(MOST_TURNS) * f64::from(stride) / length);
            knots.push(Knot { smooth: ring.origin, turns: next.turns - slope * length, slope });
        }
    }
    knots.reverse();
    knots
}

// A knot for a GPU: its escape time as a count and the rest, and the palette's turn and slope there.
shared_struct!(Piece { count: [u32; 2], rest: f32, turn: f32, slope: f32, padding: u32 });

pub struct Tones {
    pub look: Look,
    knots: Vec<Knot>,
    pub depths: Depths,
}

impl Tones {
    pub fn new(look: &Look, knots: &[Knot], depths: &Depths) -> Self {
        let knots = if knots.len() > 1 { knots.to_vec() } else { Vec::new() };
        Self { look: look.clone(), knots, depths: depths.clone() }
    }

    /// For what [`Self::convert`] gives.
    pub fn colouring(&self, tint: Tint) -> Colouring {
        let look = tint.apply(&self.look);
        if self.knots.is_empty() { Colouring::new(&look) } else { Colouring::of_turns(&look) }
    }

    /// Gives what the base coat reads: turns where the dive has a curve of its own, and else the escape times.
    pub fn convert(&self, smooth: &[f64], times: &mut Vec<f64>) {
        smooth.clone_into(times);
        let (Some((join, pieces)), Some(fit)) = (self.knots.split_last(), self.look.fit) else { return };
        let mut piece = 0;
        for time in times.iter_mut().filter(|time| time.is_finite()) {
            let curve = if *time >= join.smooth {
                fit.curve(*time)
            } else {
                // Neighbours are mostly on the same piece.
                if *time < pieces[piece].smooth || *time >= self.knots[piece + 1].smooth {
                    piece = pieces[1..].partition_point(|knot| knot.smooth <= *time);
                }
                pieces[piece].turns + pieces[piece].slope * (*time - pieces[piece].smooth)
            };
            let turns = self.look.density * curve;
            // Float32 could not hold the fraction beside thousands of whole turns.
            *time = turns - turns as i64 as f64;
        }
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |&Knot { smooth, turns, slope }: &Knot| {
            let ((count, rest), density) = (count_and_rest(smooth), self.look.density);
            Piece { count, rest, turn: (density * turns).fract() as f32, slope: (density * slope) as f32, padding: 0 }
        };
        self.knots.iter().map(piece).collect()
    }
}
