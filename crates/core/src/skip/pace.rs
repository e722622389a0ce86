//! How far a reference orbit is followed, and what is reported on the way.
//!
//! A walk ends by itself once its derivative has grown by the view's depth. Beside a parabolic point or a Siegel disc
//! that takes all but forever, since it then gains only a bit or two each time the steps double.

use std::ops::ControlFlow;

/// A gain of up to this many bits in a doubling is no sign of progress.
const IDLE_BITS: i32 = 3;
/// More earns a multiple of the steps so far, up to this: the passage through a valley of a minibrot.
const MOST_CREDIT: u64 = 1024;
/// The steps that a view needs grow with about the square of its depth in bits. Credit ends at this many times that.
const STEPS_PER_SQUARED_BIT: f64 = 1024.0;

#[derive(Clone, Copy, Debug)]
pub struct Length {
    /// No jump is longer.
    pub iterations: u64,
    /// The work, in big-number steps, for which a reference is followed even though it shows no progress.
    pub patience: u64,
}

/// The most steps that any orbit is followed for without being asked to, in a view of this depth in bits.
pub fn longest_useful(depth: i32) -> u64 {
    (STEPS_PER_SQUARED_BIT * f64::from(depth.max(32)).powi(2)).min(1e9) as u64
}

pub(crate) struct Pace {
    length: Length,
    /// The bits that the derivative must gain, the most that it has, and what it had at the last doubling of the work.
    depth: i32,
    gain: i32,
    earlier_gain: i32,
    next_doubling: u64,
    /// How much of the walk is done, from 0 to 1.
    pub share: f64,
    /// Whether the walk was ended here, and whether that was for lack of progress.
    pub has_run_out: bool,
    pub has_stalled: bool,
}

impl Pace {
    pub fn new(length: Length, depth: i32) -> Self {
        Self {
            length: Length { patience: length.patience.max(MOST_CREDIT), ..length },
            depth: depth.max(1),
            gain: 0,
            earlier_gain: 0,
            next_doubling: 1,
            share: 0.0,
            has_run_out: false,
            has_stalled: false,
        }
    }

    /// The walk does not stall before this much work.
    pub fn allow(&mut self, work: u64) {
        self.length.patience = self.length.patience.max(work);
    }

    /// Whether to go on after `steps` that took `work`, and have made the derivative about `2^gain`.
    pub fn after(&mut self, steps: u64, work: u64, gain: i32) -> ControlFlow<()> {
        self.gain = self.gain.max(gain);
        if work >= self.next_doubling.min(self.length.patience) {
            let surplus = (self.gain - self.earlier_gain - IDLE_BITS).max(0) as u64;
            self.allow(work.saturating_mul(surplus.pow(2).min(MOST_CREDIT)).min(longest_useful(self.depth)));
            (self.earlier_gain, self.next_doubling) = (self.gain, (work + 1).next_power_of_two());
        }
        let Length { iterations, patience } = self.length;
        let by_steps = (steps as f64 / iterations as f64).max(work as f64 / patience as f64);
        self.share = by_steps.max(f64::from(self.gain) / f64::from(self.depth)).min(1.0);
        self.has_stalled = work >= patience && steps < iterations;
        self.has_run_out = work >= patience || steps >= iterations;
        if self.has_run_out { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The step at which a walk stalls, unless it gains 3,000 bits first.
    fn stall(gain: impl Fn(f64) -> f64) -> Option<u64> {
        let mut pace = Pace::new(Length { iterations: u64::MAX, patience: 10_000 }, 3000);
        let gains = (1..).map(|index| (index, gain(index as f64) as i32)).take_while(|(_, gain)| *gain < 3000);
        gains.into_iter().find(|(index, gain)| pace.after(*index, *index, *gain).is_break()).map(|(index, _)| index)
    }

    #[test]
    fn only_a_walk_that_gets_nowhere_is_ended() {
        assert_eq!(stall(|steps| 2.0 * steps.log2()), Some(10_000), "parabolic");
        assert_eq!(stall(|steps| steps / 200.0), None, "slow but steady");
        let valley = |steps: f64| if steps < 300_000.0 { steps.min(1000.0) } else { steps - 299_000.0 };
        assert_eq!(stall(valley), None, "300 periods in a minibrot's valley");
    }
}
