//! The channels that follow an orbit's points, from their definitions in docs/channels.md. It shares no code with the
//! renderer.

use std::f64::consts::TAU;

use cardioid_core::channel::Channel;
use cardioid_core::number::{Complex64, WideComplex};

use crate::answers::{MOST_CHANNEL_SLACK, SLIP};
use crate::plain::Escape;

/// No older point has left a billionth.
const POINTS: usize = 128;
/// Passes whose sizes differ by less than this share are a tie.
const TIE: f64 = 0.012;
/// Within this of |z| = 2, a skipped step may count on either side.
const RIM: f64 = 1.0 / 2048.0;

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    angle: f64,
    /// Of the last step: its power, and how much of it counts.
    power: f64,
    pub share: f64,
    /// Stripe, triangle and curvature.
    averages: [f64; 3],
    /// Point, line, cross and ring.
    traps: [f64; 4],
    /// The earliest and the latest step that could be the first beyond |z| = 2, and the same for the nearest to 0.
    pub beyond: [u64; 2],
    pub nearest: [u64; 2],
}

pub struct Trail {
    /// A ring, by step.
    points: [Complex64; POINTS],
    last_step: usize,
    beyond: [Option<u64>; 2],
    /// The steps that may be the nearest, with the least that log₂|z| may be there, and the most at the nearest.
    passes: Vec<(u64, f64)>,
    least: f64,
}

impl Trail {
    pub fn new(start: WideComplex) -> Self {
        let points = [start.to_complex(); POINTS];
        Self { points, last_step: 0, beyond: [None; 2], passes: Vec::new(), least: f64::INFINITY }
    }

    /// `derivative` is by a pixel.
    pub fn push(&mut self, step: u64, z: WideComplex, derivative: WideComplex) {
        self.last_step = step as usize;
        self.points[self.last_step % POINTS] = z.to_complex();
        // The share by which a slip moves z.
        let drift = || SLIP * (derivative / z).abs().to_f64();
        if step > 0 && self.beyond[1].is_none() && z.to_complex().norm_sqr() > 3.0 {
            let size = z.abs().to_f64();
            let doubt = RIM + size * drift().min(0.1);
            for (first, size) in self.beyond.iter_mut().zip([size + doubt, size - doubt]) {
                *first = first.or((size > 2.0).then_some(step));
            }
        }
        if f64::from(z.exponent) < self.least + 3.0 {
            let (size, doubt) = (z.abs().log2(), TIE / 2.0 + drift().min(0.5));
            self.least = self.least.min(size + (1.0 + doubt).log2());
            self.passes.push((step, size + (1.0 - doubt).log2()));
        }
    }

    pub fn finish(mut self, c: Complex64, power: f64) -> Traits {
        let at = |age: usize| self.points[(self.last_step - age) % POINTS];
        let ages = || 0..self.last_step.min(POINTS - 1);
        let share = (1.0 - (at(0).norm().log2() / 4.0).log(power)).clamp(0.0, 1.0);
        let fade = |size: f64, softness: f64| size * size / (size * size + softness);
        let stripe = |age: usize| (4.0 * at(age).arg()).sin() * fade(at(age).norm_sqr(), 1e-4);
        let triangle = |age: usize| {
            // So far out, c has no more effect than the sum's rounding.
            let z = at(age) / (at(age).norm() / 1e7).max(1.0);
            let (square, constant) = ((z - c).norm(), c.norm());
            let (low, high) = ((square - constant).abs(), square + constant);
            let place = if high > low { (z.norm() - low) / (high - low) } else { 0.5 };
            (2.0 * place - 1.0) * fade(square.min(constant), 1e-4)
        };
        let curvature = |age: usize| {
            let turn = at(age) * at(age) + c + at(age);
            if turn == Complex64::ZERO { 0.0 } else { -turn.re / turn.l1_norm() * fade(turn.l1_norm(), 2.5e-3) }
        };
        let average = |wave: &dyn Fn(usize) -> f64| {
            let from = |first: usize| -> f64 {
                ages().skip(first).map(|age| 0.2 * 0.8f64.powi((age - first) as i32) * wave(age)).sum()
            };
            0.5 + 0.5 * (share * from(0) + (1.0 - share) * from(1))
        };
        let trap = |distance: fn(Complex64) -> f64| {
            let aged = |age: usize| distance(at(age)) + at(age).norm_sqr() / 512.0 + (age as f64 + share - 1.0) / 128.0;
            ages().map(aged).fold(0.5, f64::min)
        };
        let distances: [fn(Complex64) -> f64; 4] =
            [|z| z.norm(), |z| z.im.abs(), |z| z.re.abs().min(z.im.abs()), |z| (z.norm() - 1.0).abs()];
        self.passes.retain(|(_, size)| *size <= self.least);
        Traits {
            angle: (at(0).arg() / TAU).rem_euclid(1.0),
            power,
            share,
            averages: [average(&stripe), average(&triangle), average(&curvature)],
            traps: distances.map(trap),
            beyond: self.beyond.map(Option::unwrap),
            nearest: [self.passes[0].0, self.passes[self.passes.len() - 1].0],
        }
    }
}

impl Escape {
    /// Whether a sample with the escape time `smooth` may have this `value`. Other channels may have any.
    pub fn allows(&self, channel: Channel, smooth: f64, value: f64) -> bool {
        let Traits { angle, averages: [stripe, triangle, curvature], traps: [point, line, cross, ring], .. } =
            self.traits;
        let slack = SLIP / self.distance;
        let is_average = |exact: f64| (value - exact).abs() <= (0.004 + slack).min(MOST_CHANNEL_SLACK);
        let is_trap = |exact: f64| (value - exact).abs() <= (0.001 + slack / 4.0).min(MOST_CHANNEL_SLACK);
        match channel {
            Channel::Angle => {
                // A slip across the edge of a band multiplies the angle by the power.
                let Traits { power, share, .. } = self.traits;
                let is_on_edge = (smooth - self.smooth).abs() + 0.005 >= share.min(1.0 - share);
                // The angle moves as fast as log |z|, which is 2.8 at the radius and far more after a high power.
                let slack = slack * power / 2.0;
                let is_near = |turns: f64| (turns - turns.round()).abs() <= (1e-4 + slack).min(MOST_CHANNEL_SLACK);
                (0.0..=1.0).contains(&value)
                    && (is_near(value - angle)
                        || is_on_edge && (is_near(value - power * angle) || is_near(power * value - angle)))
            }
            Channel::Overshoot => {
                let (step, [earliest, latest]) = (smooth - value, self.traits.beyond);
                (step - step.round()).abs() < 0.01 && (earliest..=latest).contains(&(step.round() as u64))
            }
            Channel::AtomDomain => {
                let [earliest, latest] = self.traits.nearest.map(|step| f64::from(step as f32));
                (earliest..=latest).contains(&value)
            }
            Channel::Stripe => is_average(stripe),
            Channel::Triangle => is_average(triangle),
            Channel::Curvature => is_average(curvature),
            Channel::PointTrap => is_trap(point),
            Channel::LineTrap => is_trap(line),
            Channel::CrossTrap => is_trap(cross),
            Channel::RingTrap => is_trap(ring),
            _ => true,
        }
    }
}
