//! A view made ready for sampling.

use std::ops::Deref;
use std::sync::Arc;

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::Frame;
use cardioid_core::location::Set;
use cardioid_core::number::Complex64;
use cardioid_core::{bilinear, skip};

use super::bulb_map::Bulbs;
use super::{INSIDE, Limit, typed};

/// What a jump costs, in direct steps.
pub(super) const JUMP_WORK: u64 = 60;
/// And about what it costs to shadow a track.
const SHADOW_WORK: u64 = 200;

/// The channels that are read from a sample's attracting cycle.
const OF_CYCLES: [Channel; 5] =
    [Channel::Period, Channel::Multiplier, Channel::InteriorDistance, Channel::FinalSize, Channel::LeastSize];

pub struct Scene {
    pub frame: Frame,
    pub limit: Limit,
    pub channels: Channels,
    pub(super) method: Method,
    /// Only z² + c has any.
    pub(super) bulbs: Bulbs,
    /// The view's centre, as nearly as plain floats have it.
    pub(super) centre: Complex64,
    pub(super) set: Set,
    /// Tells scenes apart, so that a GPU uploads each plan once.
    pub(super) identity: Arc<()>,
}

/// How a formula's samples are iterated.
pub(super) enum Method {
    /// z² + c.
    Jumps(Box<skip::Plan>),
    /// The other built-in formulas.
    Bilinear(Box<bilinear::Plan>),
    /// Any other, step by step in plain floats.
    Typed(Box<typed::Plan>),
}

/// A scene of z² + c.
#[derive(Clone, Copy)]
pub(super) struct JumpScene<'a> {
    pub scene: &'a Scene,
    pub plan: &'a skip::Plan,
}

impl Deref for JumpScene<'_> {
    type Target = Scene;

    #[inline(always)]
    fn deref(&self) -> &Scene {
        self.scene
    }
}

impl Method {
    /// The highest iteration limit that it is exact for.
    pub fn reach(&self) -> u64 {
        match self {
            Self::Jumps(plan) => plan.reach,
            Self::Bilinear(plan) => plan.reach,
            Self::Typed(plan) => plan.reach,
        }
    }

    /// A sample is named by `v`. This is that of the view's centre, and what one pixel adds to it.
    #[inline]
    pub fn placing(&self) -> (Complex64, f64) {
        let placing = match self {
            Self::Jumps(plan) => &plan.placing,
            Self::Bilinear(plan) => &plan.placing,
            Self::Typed(_) => return (Complex64::ZERO, 1.0),
        };
        (placing.centre, placing.pixel)
    }
}

impl Scene {
    pub(super) fn jumps(&self) -> Option<JumpScene<'_>> {
        match &self.method {
            Method::Jumps(plan) => Some(JumpScene { scene: self, plan }),
            _ => None,
        }
    }

    /// Keeps an automatic limit at the previous view's unless that is far more than this one needs,
    /// so that slow samples do not blink during a zoom.
    pub fn steady_iterations(&mut self, previous: u64) {
        let Limit { iterations, ceiling, .. } = &mut self.limit;
        if previous / 8 <= *iterations && previous <= self.method.reach() {
            (*iterations, *ceiling) = (previous.max(*iterations), previous.max(*ceiling));
        }
    }

    /// Whether it has a channel of the inside that only [`Renderer::sample`](super::Renderer::sample) computes.
    pub fn needs_cycles(&self) -> bool {
        OF_CYCLES.iter().any(|channel| self.channels.contains(*channel))
    }

    /// The steps that every sample skips, and so about the lowest escape time.
    pub fn skipped(&self) -> f64 {
        match &self.method {
            Method::Jumps(plan) => plan.start.length as f64,
            Method::Bilinear(plan) => plan.shared_steps() as f64,
            Method::Typed(_) => 0.0,
        }
    }

    /// Roughly what a sample with this result cost, in direct steps. Unlike a timing, it is the same on every machine.
    pub fn work(&self, smooth: f64) -> f64 {
        const OVERHEAD: f64 = 100.0;
        let steps = if smooth == INSIDE { 0.0 } else { smooth.min(self.limit.iterations as f64) };
        let left = (steps - self.skipped()).max(0.0);
        // The longest jump is taken while it fits, and then jumps of about half the length before.
        let (longest, jump_work) = match &self.method {
            Method::Jumps(plan) => (plan.stages.list.last().map_or(1, |stage| stage.jump.length), JUMP_WORK),
            Method::Bilinear(plan) => (plan.tracks.first().map_or(0, |track| track.length) as u64 + 1, SHADOW_WORK),
            Method::Typed(plan) => return OVERHEAD + left * plan.step_work(),
        };
        let longest = longest as f64;
        OVERHEAD + left.min(jump_work as f64 * (left / longest + left.min(longest).max(1.0).log2()))
    }

    /// A position's `v`.
    #[inline]
    pub(super) fn offset(&self, [x, y]: [f64; 2]) -> Complex64 {
        let (centre, pixel) = self.method.placing();
        centre + self.frame.offset_in_pixels(x, y) * pixel
    }

    /// The picture's middle as a position, and what a step right and a step down add to a sample's `v`.
    pub(super) fn axes(&self) -> [Complex64; 3] {
        let Frame { size, right, down, .. } = self.frame;
        let middle = Complex64::new(f64::from(size.width), f64::from(size.height)) / 2.0;
        let (_, pixel) = self.method.placing();
        [middle, right * pixel, down * pixel]
    }
}
