//! The channels that forget. Each step folds its new point into one number, and an orbit's last steps decide that.
//!
//! `shaders/compute/trail.glsl` does the same on a GPU, and docs/channels.md has the formulas.

use std::ops::Div;

use fearless_simd::{Simd, SimdFloat};

use crate::channel::{Channel, Channels};
use crate::formula::Real;
use crate::number::Complex64;

/// The share of an average that each step keeps.
pub const MEMORY: f64 = 0.8;
/// Fades a wave where z is near 0, since its angle changes too fast there to take from a reference.
pub const SOFTNESS: f64 = 1e-4;
/// The same where a turn is undefined, which is where the orbit falls on a fixed point.
pub const TURN_SOFTNESS: f64 = 2.5e-3;
/// What each step adds to the distances of all before it, so that a trap forgets within 64 steps.
pub const TRAP_FADE: f64 = 1.0 / 128.0;
pub const FARTHEST_TRAP: f64 = 0.5;
/// Times |z|² it is added to a distance, so that no point beyond the escape radius is caught.
pub const TRAP_BOWL: f64 = 1.0 / 512.0;

/// One number, or SIMD lanes of them. `Kind` only keeps the two implementations apart.
pub trait Lanes<Kind>: Real + Copy + Div<Output = Self> {
    fn magnitude(self) -> Self;
    fn root(self) -> Self;
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn scaled_plus(self, factor: f64, addend: Self) -> Self;
}

pub struct Scalar;

macro_rules! lanes {
    ($scaled_plus:expr) => {
        #[inline(always)]
        fn magnitude(self) -> Self {
            self.abs()
        }

        #[inline(always)]
        fn root(self) -> Self {
            self.sqrt()
        }

        #[inline(always)]
        fn lesser(self, other: Self) -> Self {
            self.min(other)
        }

        #[inline(always)]
        fn greater(self, other: Self) -> Self {
            self.max(other)
        }

        #[inline(always)]
        fn scaled_plus(self, factor: f64, addend: Self) -> Self {
            $scaled_plus(self, factor, addend)
        }
    };
}

impl Lanes<Scalar> for f64 {
    // A fused one is a call to the library on a processor that may lack it.
    lanes!(|value: f64, factor: f64, addend: f64| value * factor + addend);
}

impl<S: Simd, V: SimdFloat<S, Element = f64>> Lanes<S> for V {
    lanes!(V::mul_add);
}

/// Each is the [`Channel`] of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Stripe,
    Triangle,
    Curvature,
    PointTrap,
    LineTrap,
    CrossTrap,
    RingTrap,
}

/// What many steps do to every tail: an average becomes `kept * value + added`, and a trap `min(value + faded, added)`.
#[derive(Clone, Copy, Debug)]
pub struct Folded {
    pub kept: f64,
    pub faded: f64,
    /// By tail.
    pub added: [f64; Tail::ALL.len()],
}

impl Folded {
    /// Of `steps` under the constant `c` that end in these points. Only the tails among `channels` are filled in.
    pub fn new(steps: u64, points: &[Complex64], c: Complex64, channels: Channels) -> Self {
        let fold =
            |tail: Tail| points.iter().fold(tail.start(), |value, z| tail.step(value, [z.re, z.im], [c.re, c.im]));
        // Enough to forget everything, and too few to leave a subnormal.
        let steps = steps.min(200) as i32;
        Self {
            kept: MEMORY.powi(steps),
            faded: TRAP_FADE * f64::from(steps),
            added: Tail::ALL.map(|tail| if channels.contains(tail.channel()) { fold(tail) } else { tail.start() }),
        }
    }

    /// These steps, and then others.
    pub fn then(&self, next: &Self) -> Self {
        let kept = self.kept * next.kept;
        Self {
            kept: if kept < f64::EPSILON { 0.0 } else { kept },
            faded: self.faded + next.faded,
            added: Tail::ALL.map(|tail| tail.cross(self.added[tail as usize], next, |added| added)),
        }
    }
}

impl Tail {
    pub const ALL: [Self; 7] = [
        Self::Stripe,
        Self::Triangle,
        Self::Curvature,
        Self::PointTrap,
        Self::LineTrap,
        Self::CrossTrap,
        Self::RingTrap,
    ];

    #[inline(always)]
    pub fn channel(self) -> Channel {
        match self {
            Self::Stripe => Channel::Stripe,
            Self::Triangle => Channel::Triangle,
            Self::Curvature => Channel::Curvature,
            Self::PointTrap => Channel::PointTrap,
            Self::LineTrap => Channel::LineTrap,
            Self::CrossTrap => Channel::CrossTrap,
            Self::RingTrap => Channel::RingTrap,
        }
    }

    #[inline(always)]
    pub(crate) fn is_average(self) -> bool {
        matches!(self, Self::Stripe | Self::Triangle | Self::Curvature)
    }

    /// Its value before the first step.
    #[inline(always)]
    pub fn start(self) -> f64 {
        if self.is_average() { 0.0 } else { 2.0 * FARTHEST_TRAP }
    }

    /// What a point brings: to an average its share of a wave from -1 to 1, and to a trap its distance.
    #[inline(always)]
    fn term<Kind, R: Lanes<Kind>>(self, [re, im]: [R; 2], [c_re, c_im]: [R; 2]) -> R {
        const SHARE: f64 = 1.0 - MEMORY;
        let (norm, square_re) = (re * re + im * im, re * re - im * im);
        let distance = match self {
            // sin(4 arg z).
            Self::Stripe => return square_re * (re * im) / (norm * norm + SOFTNESS) * (4.0 * SHARE),
            Self::Triangle => {
                // z is the sum of c and the last point's power, so |z| is the longer of them, give or take the shorter.
                let square = (re - c_re) * (re - c_re) + (im - c_im) * (im - c_im);
                let constant = c_re * c_re + c_im * c_im;
                let (shorter, longer) = (square.lesser(constant), square.greater(constant));
                // |z|² minus the longer's square, without subtracting the large ones that a high power makes.
                let excess = ((re * c_re + im * c_im) * 2.0 - constant).lesser(norm - constant);
                let sum = norm.root() + longer.root() + f64::EPSILON;
                return excess * shorter.root() / (sum * (shorter + SOFTNESS)) * SHARE;
            }
            Self::Curvature => {
                // z″ - z′ = (z′ - z)(z′ + z), so the next turn is by the angle of z′ + z. It is measured round a diamond.
                let (turn_re, turn_im) = (square_re + c_re + re, (re * im).scaled_plus(2.0, c_im + im));
                let size = turn_re.magnitude() + turn_im.magnitude();
                return turn_re * size / (size * size + TURN_SOFTNESS) * -SHARE;
            }
            Self::PointTrap => norm.root(),
            Self::LineTrap => im.magnitude(),
            Self::CrossTrap => re.magnitude().lesser(im.magnitude()),
            Self::RingTrap => (norm.root() + -1.0).magnitude(),
        };
        norm.scaled_plus(TRAP_BOWL, distance)
    }

    /// After a step to `z`.
    #[inline(always)]
    pub fn step<Kind, R: Lanes<Kind>>(self, value: R, z: [R; 2], c: [R; 2]) -> R {
        self.join(value, MEMORY, TRAP_FADE, self.term(z, c))
    }

    /// After the steps of `folded`. `splat` fills the lanes with a number.
    #[inline(always)]
    pub fn cross<Kind, R: Lanes<Kind>>(self, value: R, folded: &Folded, splat: impl FnOnce(f64) -> R) -> R {
        self.join(value, folded.kept, folded.faded, splat(folded.added[self as usize]))
    }

    #[inline(always)]
    fn join<Kind, R: Lanes<Kind>>(self, value: R, kept: f64, faded: f64, added: R) -> R {
        if self.is_average() { value.scaled_plus(kept, added) } else { (value + faded).lesser(added) }
    }

    /// The channel of an orbit that escaped to `z`, with the [`escape_fraction`] of that. The last step counts in
    /// part, which hides the count of steps.
    #[inline]
    pub fn at_escape(self, value: f64, z: Complex64, c: Complex64, fraction: f64) -> f64 {
        let unspent = 1.0 - fraction.clamp(0.0, 1.0);
        if self.is_average() {
            let before = (value - self.term([z.re, z.im], [c.re, c.im])) / MEMORY;
            0.5 + 0.5 * (value + unspent * (before - value))
        } else {
            (value - unspent * TRAP_FADE).min(FARTHEST_TRAP)
        }
    }
}

/// The escape time minus the steps taken: 1 at the escape radius, and 0 at its square.
#[inline]
pub fn escape_fraction(z: Complex64) -> f64 {
    escape_fraction_of_power(z.norm_sqr().log2().log2(), 1.0)
}

/// The same after a step of any power, given 1 / log₂ of that and log₂ log₂ |z|²: it is 0 at the radius to that power.
#[inline(always)]
pub fn escape_fraction_of_power(double_logarithm: f64, inverse_logarithm: f64) -> f64 {
    1.0 + (3.0 - double_logarithm) * inverse_logarithm
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn number() -> impl Strategy<Value = Complex64> {
        (-2.0..2.0, -2.0..2.0).prop_map(|(re, im)| Complex64::new(re, im))
    }

    fn after(tail: Tail, value: f64, points: &[Complex64], c: Complex64) -> f64 {
        points.iter().fold(value, |value, z| tail.step(value, [z.re, z.im], [c.re, c.im]))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn crossing_many_steps_is_taking_each(
            points in prop::collection::vec(number(), 0..90), c in number(), value in 0.0..0.5,
        ) {
            let folded = Folded::new(points.len() as u64, &points, c, Channels::ALL);
            for tail in Tail::ALL {
                prop_assert!((tail.cross(value, &folded, |added| added) - after(tail, value, &points, c)).abs() < 1e-12);
            }
        }

        #[test]
        fn no_band_shows_where_an_orbit_takes_one_step_more(
            points in prop::collection::vec(number(), 0..9), c in number(), angle in 0.0..7.0,
        ) {
            let z = Complex64::from_polar(16.0, angle);
            for tail in Tail::ALL {
                let value = after(tail, after(tail, tail.start(), &points, c), &[z], c);
                let next = z * z + c;
                let [sooner, later] = [(value, z), (after(tail, value, &[next], c), next)]
                    .map(|(value, z)| tail.at_escape(value, z, c, escape_fraction(z)));
                prop_assert!((sooner - later).abs() < 1e-3 && (0.0..=1.0).contains(&sooner), "{tail:?}");
            }
        }
    }
}
