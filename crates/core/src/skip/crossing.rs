//! What a jump does to the channels that no polynomial gives. See "Channels" in docs/jumps.md.

use crate::channel::Channels;
use crate::number::{Complex64, Wide};
use crate::orbit::Landing;
use crate::tail::{Folded, Tail};

/// The reference's own steps stand in for the sample's.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub tails: Folded,
    /// The least |z|² before the landing, and its step. The sample looks at the landing itself.
    pub nearest: Option<(Wide, u64)>,
    /// Whether that counts as a pass, which is always but at the 0 that a Mandelbrot orbit starts from.
    pub is_landing_a_pass: bool,
    /// The steps from the first that was beyond |z| = 2 before the landing, counting both. Zero if there was none.
    pub steps_beyond: u64,
}

impl Crossing {
    /// This, and then another. Both are of so many steps, and count their landings among their points.
    pub(crate) fn then(&self, next: &Self, steps: u64) -> Self {
        let passes = self.nearest.into_iter().chain(next.nearest.map(|(norm, step)| (norm, steps + step)));
        Self {
            tails: self.tails.then(&next.tails),
            nearest: passes.min_by(|one, other| one.0.log2().total_cmp(&other.0.log2())),
            is_landing_a_pass: true,
            steps_beyond: if self.steps_beyond > 0 { self.steps_beyond + steps } else { next.steps_beyond },
        }
    }
}

/// All that a plan's crossings have in common.
#[derive(Clone, Copy)]
pub(super) struct Crossings {
    pub constant: Complex64,
    pub is_julia: bool,
    pub channels: Channels,
}

impl Crossings {
    pub fn to(self, Landing { length, point, history }: Landing) -> Crossing {
        let has_tails = Tail::ALL.iter().any(|tail| self.channels.contains(tail.channel()));
        let points = history.retrace(self.constant, point.to_complex(), if has_tails { length } else { 0 });
        Crossing {
            tails: Folded::new(length, &points, self.constant, self.channels),
            nearest: history.least_norm().map(|norm| (norm, history.nearest_step)),
            is_landing_a_pass: length > 0 || self.is_julia,
            steps_beyond: if history.beyond_step == 0 { 0 } else { length + 1 - history.beyond_step },
        }
    }
}
