//! The periods of a critical orbit, and which of them have been worth a [`Leap`]. See "Leaps" in docs/jumps.md.

use crate::formula::quadratic;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::FixedOrbit;
use super::leap::Leap;
use super::run::Growth;
use super::stride::{Landing, Passage};
use crate::number::{Wide, WideComplex};
use crate::task::{Cancelled, Task};

/// A leap is fitted to the orbit of 0 and one of these numbers of orbits on each side. More reach farther from 0.
const SIDES: [i32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// A leap's radius is this many bits within that of its series, at the least.
const CONVERGENCE_BITS: i32 = 18;
/// And this many above the orbit's rounding, so that its slope has every bit of a float.
const SLOPE_BITS: i32 = 64;
/// A leap is linear in the constant. So it waits until all constants that are left are this many bits within its series.
const CONSTANT_BITS: i32 = 40;
/// A leap must replace this many times its own work.
const LEAST_GAIN: u64 = 3;
/// A pass that has come this often is expected to come at least this share as often again.
const LEAST_FUTURE: f64 = 0.25;
/// A period that is not twice the last gets a rung only if it comes this many bits nearer 0.
const NEARER_BITS: i32 = 4;

/// One way to fit a rung's leap.
#[derive(Clone, Serialize, Deserialize)]
struct Fit {
    side: i32,
    radius_exponent: i32,
    /// How often it would have served, and the step up to which it last would have.
    misses: u32,
    missed_until: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Rung {
    /// Where the orbit of 0 came nearer 0 than ever before.
    landing: Landing,
    bend: Wide,
    /// By rising radius; those that reach beyond `leap`.
    fits: Vec<Fit>,
    leap: Option<Arc<Leap>>,
}

/// A leap that was taken.
pub(super) struct Leapt {
    /// The orbit of 0 after as many steps, counting the one from near 0.
    pub like: Landing,
    pub passage: Passage,
    pub bend: Wide,
    pub work: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ladder {
    /// One step from 0.
    first: FixedOrbit,
    accuracy_bits: i32,
    rungs: Vec<Rung>,
    /// No point above this power of two is near enough 0 for any rung.
    farthest_exponent: i32,
}

impl Rung {
    fn serves(&self, offset: WideComplex) -> bool {
        self.leap.as_ref().is_some_and(|leap| offset.exponent < leap.radius_exponent)
    }
}

impl Ladder {
    pub fn new(critical: &FixedOrbit, accuracy_bits: i32) -> Self {
        let mut first = critical.clone();
        first.step();
        Self { first, accuracy_bits, rungs: Vec::new(), farthest_exponent: i32::MIN }
    }

    /// What a leap with this many terms costs, in steps. Short numbers spend most of that on allocation.
    fn work(&self, terms: usize) -> u64 {
        let words = f64::from(self.accuracy_bits) / 64.0;
        ((terms + 4) as f64 * (1.0 + 800.0 / (60.0 + words * words))) as u64
    }

    /// Notes that the orbit is nearer 0 than ever before.
    pub fn add(&mut self, landing: Landing, growth: &Growth) {
        let is_like = |last: &Rung| {
            landing.length < 2 * last.landing.length
                && landing.point.exponent > last.landing.point.exponent - NEARER_BITS
        };
        if self.rungs.last().is_some_and(is_like) {
            return;
        }
        let (bend, mut fits) = (growth.bend.log2(), Vec::<Fit>::new());
        for side in SIDES {
            // Interpolation is off by about bend^(2n) radius^(2n+1) n!², as an offset of the first point.
            let factorial: f64 = (1..=side).map(|factor| f64::from(factor).log2()).sum();
            let exact = (bend - f64::from(self.accuracy_bits) - 2.0 * factorial - 4.0) / f64::from(2 * side + 1);
            let radius_exponent = (exact.min(f64::from(-CONVERGENCE_BITS)) - bend).floor() as i32;
            let least = fits.last().map_or(SLOPE_BITS - self.accuracy_bits, |fit| fit.radius_exponent);
            if radius_exponent > least && landing.length > LEAST_GAIN * self.work(2 * side as usize + 1) {
                fits.push(Fit { side, radius_exponent, misses: 0, missed_until: 0 });
            }
        }
        if let Some(widest) = fits.last() {
            self.farthest_exponent = self.farthest_exponent.max(widest.radius_exponent / 2 + 1);
            self.rungs.push(Rung { landing, bend: growth.bend, fits, leap: None });
        }
    }

    #[inline]
    pub fn might_serve(&self, point: WideComplex) -> bool {
        point.exponent <= self.farthest_exponent
    }

    /// How far the step from `point` lands from the step from 0.
    fn offset(&self, point: WideComplex) -> WideComplex {
        quadratic::perturbation(&WideComplex::ZERO, &point, &WideComplex::ZERO)
    }

    /// The rung to leap by after the step from `at`. Any that has been missed often enough to pay is fitted first, and
    /// adds to `work`. Asking again after a cancellation changes nothing.
    pub fn choose(
        &mut self,
        at: Landing,
        growth: &Growth,
        work: &mut u64,
        task: &Task,
    ) -> Result<Option<usize>, Cancelled> {
        let offset = self.offset(at.point);
        let steepest = growth.steepest.max(growth.slope.exponent - at.point.exponent);
        let future = (f64::from(self.accuracy_bits) / f64::from(steepest.max(1)) - 1.0).max(LEAST_FUTURE);
        let allowed = self.rungs.partition_point(|rung| rung.bend.exponent + CONSTANT_BITS <= steepest);
        let mut chosen = self.rungs[..allowed].iter().rposition(|rung| rung.serves(offset));
        for index in chosen.map_or(0, |chosen| chosen + 1)..allowed {
            let Rung { landing, fits, .. } = &mut self.rungs[index];
            for fit in fits.iter_mut().filter(|fit| offset.exponent < fit.radius_exponent) {
                if at.length >= fit.missed_until {
                    (fit.misses, fit.missed_until) = (fit.misses + 1, at.length + landing.length);
                }
            }
            let pays = |fit: &Fit| {
                offset.exponent < fit.radius_exponent && f64::from(fit.misses - 1) * future > f64::from(2 * fit.side)
            };
            if let Some(place) = fits.iter().position(pays) {
                *work += self.fit(index, place, task)?;
                chosen = Some(index);
            }
        }
        Ok(chosen)
    }

    /// Returns the work that it took.
    fn fit(&mut self, index: usize, place: usize, task: &Task) -> Result<u64, Cancelled> {
        let Fit { side, radius_exponent, misses, .. } = self.rungs[index].fits[place];
        let length = self.rungs[index].landing.length;
        let ends = (-side..side + 1).into_par_iter().map(|node| {
            self.follow(Leap::node(&self.first, node, radius_exponent, self.accuracy_bits), length - 1, task)
        });
        let (ends, work): (Vec<_>, Vec<_>) = ends.collect::<Result<_, _>>()?;
        let rung = &mut self.rungs[index];
        rung.leap = Some(Arc::new(Leap::through(&ends, &self.first, radius_exponent, self.accuracy_bits)));
        rung.fits.drain(..=place);
        rung.fits.iter_mut().for_each(|fit| fit.misses = fit.misses.saturating_sub(misses).max(1));
        Ok(work.iter().sum())
    }

    /// Takes exactly `steps`, by the leaps that there are. Returns the work too.
    fn follow(&self, mut orbit: FixedOrbit, mut steps: u64, task: &Task) -> Result<(FixedOrbit, u64), Cancelled> {
        let mut work = 0;
        while steps > 0 {
            task.check()?;
            let point = orbit.point();
            orbit.step();
            let fits = |rung: &Rung| rung.landing.length <= steps && rung.serves(self.offset(point));
            let rung = if self.might_serve(point) { self.rungs.iter().rposition(fits) } else { None };
            let leapt = rung.map(|rung| self.leap(rung, &mut orbit, point));
            steps -= leapt.as_ref().map_or(1, |leapt| leapt.like.length);
            work += 1 + leapt.map_or(0, |leapt| leapt.work);
        }
        Ok((orbit, work))
    }

    /// Lands an orbit that has just taken the step from `point`, by a rung that serves it.
    pub fn leap(&self, rung: usize, orbit: &mut FixedOrbit, point: WideComplex) -> Leapt {
        let Rung { landing, bend, leap, .. } = &self.rungs[rung];
        let (passage, terms) = leap.as_ref().expect("a rung serves only once fitted").take(orbit, self.offset(point));
        Leapt { like: *landing, passage, bend: *bend, work: self.work(terms) }
    }
}
