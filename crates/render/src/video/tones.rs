//! One colour for each escape time, for the whole dive, so that no point ever changes colour.
//!
//! No single fit suits every depth. But escape times only rise on the way down, so each depth can have its own stretch
//! of the curve: the last frame keeps its fit, and below its lowest times the curve goes on in straight pieces.

use cardioid_core::look::{Fit, Look};
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::course::Tint;
use super::depths::Depths;
use crate::colour::{Colouring, doublings};
use crate::iterate::gpu::{count_and_rest, shared_struct};

/// A piece is as steep as its ring's fit is over this many widths.
const WIDTHS: f64 = 2.0;
/// The most turns of the palette in one doubling, so that a view holds about one.
const MOST_TURNS: f64 = 0.4;
/// Times that are converted together: one for each bit of a word.
const RUN: usize = u64::BITS as usize;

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
        if let Some(fit) = self.look.fit.filter(|_| !self.knots.is_empty()) {
            dispatch!(Level::new(), _ => for times in times.chunks_mut(RUN) { self.turn(fit, times) });
        }
    }

    /// Neighbours are on few pieces. So each piece in use is found once, and then serves all of its times with SIMD.
    #[inline(always)]
    fn turn(&self, fit: Fit, times: &mut [f64]) {
        let (mut waiting, mut curves) = (0u64, [0.0; RUN]);
        for (index, time) in times.iter().enumerate() {
            waiting |= u64::from(time.abs() < f64::INFINITY) << index;
        }
        while waiting != 0 {
            let first = times[waiting.trailing_zeros() as usize];
            let piece = self.knots[1..].partition_point(|knot| knot.smooth <= first);
            let Knot { smooth, turns, slope } = self.knots[piece];
            let start = if piece == 0 { f64::MIN } else { smooth };
            let end = self.knots.get(piece + 1).map_or(f64::INFINITY, |next| next.smooth);
            let mut served = 0u64;
            for (index, (curve, &time)) in curves.iter_mut().zip(&*times).enumerate() {
                let is_on_piece = (start <= time) & (time < end);
                served |= u64::from(is_on_piece) << index;
                let on_piece = if end < f64::INFINITY {
                    turns + slope * (time - smooth)
                } else {
                    fit.turns * f64::from(doublings(((time - fit.origin) / fit.width) as f32))
                };
                *curve = if is_on_piece { on_piece } else { *curve };
            }
            // The first is done in any case, so that stored knots out of order cannot keep this going.
            waiting &= (waiting - 1) & !served;
        }
        for (time, curve) in times.iter_mut().zip(curves) {
            // Float32 could not hold the fraction beside thousands of whole turns.
            let turns = self.look.density * curve;
            *time = if time.abs() < f64::INFINITY { turns - turns.trunc() } else { *time };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_in_any_order_follow_their_own_piece_of_the_curve() {
        let mut random = fastrand::Rng::with_seed(7);
        let fit = |origin| Fit { origin, width: 40.0, turns: 0.5, phase: 0.0 };
        let last = fit(1e9);
        let rings = Vec::from_iter((0..30).map(|ring| (fit(1e9 - 100.0 * f64::from(ring)), 1.0)));
        let knots = knots(last, &rings, 1);
        let look = Look { fit: Some(last), density: 3.0, ..Look::classic() };

        let mut smooth = Vec::from_iter((0..1000).map(|_| 1e9 - 3500.0 + 5000.0 * random.f64()));
        smooth.extend(knots.iter().map(|knot| knot.smooth));
        smooth.extend([f64::NEG_INFINITY, f64::INFINITY]);
        random.shuffle(&mut smooth);
        let mut converted = Vec::new();
        Tones::new(&look, &knots, &Depths::default()).convert(&smooth, &mut converted);

        assert_eq!(converted.len(), smooth.len());
        for (time, turn) in smooth.into_iter().zip(converted) {
            if time.is_infinite() {
                assert_eq!(turn, time);
                continue;
            }
            let knot = knots.iter().rfind(|knot| knot.smooth <= time).unwrap_or(&knots[0]);
            let curve = if time >= 1e9 { last.curve(time) } else { knot.turns + knot.slope * (time - knot.smooth) };
            let miss = turn - look.density * curve;
            assert!(turn.abs() < 1.0 && (miss - miss.round()).abs() < 1e-4, "{time} gives {turn}");
        }
    }
}
