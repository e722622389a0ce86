//! Exact answers for some pixels of a view, and the judging of a field by them.

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::number::Complex64;
use cardioid_render::iterate::{Field, INSIDE, Points, Renderer, Scene};
use rayon::prelude::*;

use crate::plain::{self, Escape, Perturbation};

/// Nearer the set than this many pixels, an escape time is chaotic.
const RESOLVED: f64 = 0.01;
/// A sample must be as if taken at most this many pixels from its place.
pub const SLIP: f64 = 1.0 / 64.0;
/// However near the set that is, a channel may be off by no more than this share of its range.
pub const MOST_CHANNEL_SLACK: f64 = 0.08;

pub const SLOPE: Channels = enumflags2::make_bitflags!(Channel::{Distance | NormalRight | NormalDown});

pub struct Answers {
    pub positions: Vec<[f64; 2]>,
    exact: Vec<Option<Escape>>,
    /// Under folds, basins can be riddled with each other. A chaotic orbit then falls in any, by its rounding.
    is_riddled: bool,
}

impl Answers {
    /// Of `count` pixels, the first of them beside the centre. As many as can be afforded are iterated plainly.
    /// The rest come by perturbation, which must agree on those.
    pub fn new(location: &Location, size: Size, count: u32) -> Self {
        let frame = Frame::new(location, size);
        let along = |index: u32, step: f64, side: u32| {
            ((0.5 + f64::from(index) * step).fract() * f64::from(side)).floor() + 0.5
        };
        let positions: Vec<_> = (0..count)
            .map(|index| [along(index, 0.754_877_666, size.width), along(index, 0.569_840_291, size.height)])
            .collect();
        let cost = (plain::bits(location, &frame).pow(2) as f64 + 1e6) * location.iterations.unwrap() as f64;
        let fewest = if location.formula.is_quadratic() { 3 } else { count };
        let affordable = &positions[..(1e13 / cost).clamp(fewest.into(), count.into()) as usize];
        // Not the shared pool, whose threads may all be waiting for these answers.
        let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
        let mut exact: Vec<_> =
            pool.install(|| affordable.par_iter().map(|at| plain::iterate(location, &frame, *at)).collect());
        if exact.len() < positions.len() {
            let orbits = Perturbation::new(location, &frame);
            let all: Vec<_> =
                pool.install(|| positions.par_iter().map(|at| orbits.iterate(location, &frame, *at)).collect());
            for (plain, perturbed) in exact.iter().zip(&all) {
                if let Some(plain) = plain.filter(|plain| plain.distance >= RESOLVED) {
                    assert!((plain.smooth - perturbed.unwrap().smooth).abs() < 1e-4, "{plain:?}, {perturbed:?}");
                }
            }
            exact.extend(&all[exact.len()..]);
        }
        Self { positions, exact, is_riddled: !location.formula.hybrid().unwrap().is_holomorphic() }
    }

    pub fn resolved(&self) -> impl Iterator<Item = (usize, Escape)> {
        let escapes = self.exact.iter().enumerate().filter_map(|(index, exact)| Some((index, (*exact)?)));
        escapes.filter(|(_, exact)| exact.distance >= RESOLVED)
    }

    pub fn judge(&self, name: &str, scene: &Scene, renderer: &Renderer) {
        assert!(self.resolved().count() > 0, "{name} has no resolved sample");
        let field = crate::sample(renderer, scene, Points::List(&self.positions));
        assert_eq!(self.check(scene, &field), Ok(()), "{name}");
        let sides = self.exact.iter().zip(&field.smooth);
        let wrong_side = sides.filter(|(exact, smooth)| exact.is_some() != smooth.is_finite()).count();
        assert!(wrong_side <= self.exact.len() / 30, "{name}: {wrong_side} samples on the wrong side");
    }

    pub fn check(&self, scene: &Scene, field: &Field) -> Result<(), String> {
        for (index, exact) in self.resolved() {
            let (smooth, read) = (field.smooth[index], |channel| f64::from(field.all().get(channel, index)));
            let slack = 0.001 + SLIP / exact.distance;
            let is_near = |error: f64| error.abs() <= (0.01 + slack).min(MOST_CHANNEL_SLACK);
            let normal = Complex64::new(read(Channel::NormalRight), read(Channel::NormalDown));
            // Under folds the gradient is a difference, and that much less sure.
            let share = exact.distance / exact.estimate;
            let slope_holds = is_near(share * (exact.estimate / read(Channel::Distance) - 1.0))
                && is_near(share * (normal - exact.outwards).norm());
            let holds = (smooth - exact.smooth).abs() <= slack
                && (slope_holds || !scene.channels.contains(SLOPE))
                && scene.channels.iter().all(|channel| exact.allows(channel, smooth, read(channel)));
            if !holds {
                let channels: Vec<_> = scene.channels.iter().map(|channel| (channel, read(channel))).collect();
                return Err(format!("at {:?} it is {smooth} {channels:?}, not {exact:?}", self.positions[index]));
            }
        }
        // Only a chaotic sample may fall on the other side of the iteration limit, and none may be proved inside.
        let is_resolved = |index: usize| f64::from(field.all().get(Channel::Distance, index)) >= 4.0 * RESOLVED;
        let is_wrong = |index: &usize| match self.exact[*index] {
            Some(exact) => field.smooth[*index] == INSIDE && (!self.is_riddled || exact.distance > 1e-9),
            None => field.smooth[*index].is_finite() && is_resolved(*index),
        };
        (0..self.exact.len()).find(is_wrong).map_or(Ok(()), |index| {
            Err(format!("at {:?} it is {}, not {:?}", self.positions[index], field.smooth[index], self.exact[index]))
        })
    }
}
