//! Iterates samples in plain floats and SIMD lanes, in the plane of the set or of one of its copies.

use cardioid_core::formula::quadratic;
use cardioid_core::number::Complex64;
use cardioid_core::skip::InnerPlane;
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::cycle::{COPY_RADIUS, Cycle, MOST_PERIODS, Return, nearest_to_come, size};
use super::jet::Jet;
use super::lanes::{complexes, each, lane, reals};
use super::search::{Guess, Lap, Miss, Space};
use super::step::{Bends, Step};
use crate::iterate::cpu::vector::Complexes;

/// A cycle must lie this many times the plane's error inside its component. Then its period is sure, and in a plane
/// that is exact the rest is as if the sample had slipped by a sliver of a pixel.
const SURE: f64 = 16.0;
/// In any other plane, this many times.
const PRECISE: f64 = 1024.0;
/// Rounding acts like this error in the constant.
const ROUNDING: f64 = f64::EPSILON;
/// Newton's method settles in all but a sliver of a pixel that is this many times as large.
const COARSE: f64 = 16_384.0;
/// In a plane without bends, the periods up to this have closed forms.
const CLOSED_PERIOD: f64 = 2.0;

pub struct Plane<'a> {
    pub inner: InnerPlane,
    pub bends: Option<Bends>,
    /// What a pixel adds to `v`.
    pub pixel: f64,
    /// The longest period that is sought, in its own steps.
    pub longest: u64,
    pub level: Level,
    pub task: &'a Task,
}

pub struct Orbit {
    v: Complex64,
    jet: Jet<Complex64>,
    steps: f64,
}

#[inline(always)]
fn jet_in_lane<S: Simd>(jet: &Jet<Complexes<S>>, index: usize) -> Jet<Complex64> {
    Jet::from_parts(jet.parts().map(|part| lane(part, index)))
}

impl Plane<'_> {
    fn is_exact(&self) -> bool {
        self.inner.is_exact(self.pixel)
    }

    /// Whether a sample that stays in it without a cycle would have none anywhere else either.
    pub fn is_final(&self) -> bool {
        self.is_exact() && self.measures().1 > COARSE * ROUNDING
    }

    #[inline(always)]
    fn step<S: Simd>(&self, simd: S, v: Complexes<S>) -> Step<S> {
        Step::new(simd, &self.inner, self.bends.as_ref(), v)
    }

    /// The orbits have all just begun, or none has.
    #[inline(always)]
    fn advance_lanes<S: Simd>(&self, simd: S, orbits: &mut [Orbit], found: &mut [Result<Return, Miss>]) {
        let step = self.step(simd, complexes(simd, orbits, |orbit| orbit.v));
        let mut parts = [Complexes::splat(simd, Complex64::ZERO); 6];
        for (index, part) in parts.iter_mut().enumerate() {
            *part = complexes(simd, orbits, |orbit| orbit.jet.parts()[index]);
        }
        let (last, mut steps) = (Jet::from_parts(parts), reals(simd, orbits, |orbit| orbit.steps));
        let (mut jet, mut nearest) = match orbits[0].steps == 0.0 {
            true => (step.first(last.z), S::f64s::splat(simd, f64::INFINITY)),
            false => (step.next(&last), last.z.norm()),
        };
        let (closed, mut open) = (if self.bends.is_some() { 0.0 } else { CLOSED_PERIOD }, (1u64 << orbits.len()) - 1);
        while open != 0 {
            steps += 1.0;
            let norm = jet.z.norm();
            let has_returned = norm.simd_lt(nearest)
                & (norm * jet.by_square.norm()).simd_lt(COPY_RADIUS * COPY_RADIUS)
                & steps.simd_gt(closed);
            nearest = nearest.min(norm);
            // Once the plane's error has grown to the size of the orbit, any component is smaller than that error.
            let is_here = norm.simd_le(4.0) & jet.by_constant.norm().simd_lt(self.inner.error.powi(-2));
            let ended = (has_returned | !is_here | steps.simd_ge(self.longest as f64)).to_bitmask() & open;
            for index in each(ended) {
                let orbit = &mut orbits[index];
                (orbit.jet, orbit.steps) = (jet_in_lane(&jet, index), steps[index]);
                found[index] = match [is_here, has_returned].map(|mask| mask.to_bitmask() >> index & 1 == 1) {
                    [false, _] => Err(Miss::Elsewhere),
                    [true, false] => Err(Miss::Spent),
                    [true, true] => Ok(Return { steps: orbit.steps as u64, unit: 0, jet: orbit.jet }),
                };
            }
            (jet, open) = (step.next(&jet), open ^ ended);
        }
    }

    #[inline(always)]
    fn follow_lanes<S: Simd, const IS_WHOLE: bool>(&self, simd: S, guesses: &[Guess], steps: u64, laps: &mut [Lap]) {
        let step = self.step(simd, complexes(simd, guesses, |guess| guess.v));
        let mut jet = step.first(complexes(simd, guesses, |guess| guess.point));
        let mut nearest = jet.z.norm();
        for _ in 1..steps {
            jet = step.next(&jet);
            nearest = nearest.min(jet.z.norm());
        }
        for (index, lap) in laps.iter_mut().enumerate() {
            if IS_WHOLE {
                (lap.jet, lap.nearest) = (jet_in_lane(&jet, index), nearest[index].sqrt());
                lap.noise = ROUNDING * size(lap.jet.by_constant);
            } else {
                (lap.jet.z, lap.jet.by_square) = (lane(jet.z, index), lane(jet.by_square, index));
            }
        }
    }

    /// The cycles all have one period.
    #[inline(always)]
    fn least_lanes<S: Simd>(
        &self,
        simd: S,
        cycles: &[(Complex64, Cycle)],
        sizes: &mut Vec<f64>,
    ) -> Result<(), Cancelled> {
        let step = self.step(simd, complexes(simd, cycles, |(v, _)| *v));
        let multiplier = reals(simd, cycles, |(_, cycle)| cycle.multiplier);
        let final_size = reals(simd, cycles, |(_, cycle)| cycle.size);
        let (mut z, mut decay) = (Complexes::splat(simd, Complex64::ZERO), multiplier);
        let (mut least, mut open) = (final_size * final_size, S::mask64s::splat(simd, true));
        for _ in 0..MOST_PERIODS {
            self.task.check()?;
            let mut nearest = least;
            for _ in 0..cycles[0].1.period {
                z = step.first(z).z;
                nearest = nearest.min(z.norm());
            }
            let to_come = nearest_to_come(final_size, decay);
            (least, decay) = (open.select(nearest, least), decay * multiplier);
            open &= to_come.simd_lt(0.0) | least.simd_gt(to_come * to_come);
            if open.all_false() {
                break;
            }
        }
        sizes.extend_from_slice(&least.sqrt().as_slice()[..cycles.len()]);
        Ok(())
    }
}

impl Space for Plane<'_> {
    type Orbit = Orbit;

    fn begin(&self, v: Complex64) -> Orbit {
        Orbit { v, jet: Jet::default(), steps: 0.0 }
    }

    fn advance(&self, orbits: &mut [Orbit]) -> Result<Vec<Result<Return, Miss>>, Cancelled> {
        #[inline(always)]
        fn all<S: Simd>(simd: S, plane: &Plane, orbits: &mut [Orbit]) -> Result<Vec<Result<Return, Miss>>, Cancelled> {
            let mut found = vec![Err(Miss::Spent); orbits.len()];
            for (orbits, found) in orbits.chunks_mut(S::f64s::LEN).zip(found.chunks_mut(S::f64s::LEN)) {
                plane.task.check()?;
                plane.advance_lanes(simd, orbits, found);
            }
            Ok(found)
        }
        dispatch!(self.level, simd => all(simd, self, orbits))
    }

    fn follow<const IS_WHOLE: bool>(&self, guesses: &[Guess], steps: u64) -> Result<Vec<Lap>, Cancelled> {
        #[inline(always)]
        fn all<S: Simd, const IS_WHOLE: bool>(
            simd: S,
            plane: &Plane,
            guesses: &[Guess],
            steps: u64,
        ) -> Result<Vec<Lap>, Cancelled> {
            let mut laps = vec![Lap::default(); guesses.len()];
            for (guesses, laps) in guesses.chunks(S::f64s::LEN).zip(laps.chunks_mut(S::f64s::LEN)) {
                plane.task.check()?;
                plane.follow_lanes::<S, IS_WHOLE>(simd, guesses, steps, laps);
            }
            Ok(laps)
        }
        dispatch!(self.level, simd => all::<_, IS_WHOLE>(simd, self, guesses, steps))
    }

    fn least_sizes(&self, cycles: &[(Complex64, Cycle)]) -> Result<Vec<f64>, Cancelled> {
        #[inline(always)]
        fn all<S: Simd>(simd: S, plane: &Plane, cycles: &[(Complex64, Cycle)]) -> Result<Vec<f64>, Cancelled> {
            let mut sizes = Vec::with_capacity(cycles.len());
            for alike in cycles.chunk_by(|one, other| one.1.period == other.1.period) {
                for cycles in alike.chunks(S::f64s::LEN) {
                    plane.least_lanes(simd, cycles, &mut sizes)?;
                }
            }
            Ok(sizes)
        }
        dispatch!(self.level, simd => all(simd, self, cycles))
    }

    #[inline]
    fn resolves(&self, cycle: &Cycle) -> bool {
        cycle.distance > PRECISE * self.inner.error || cycle.distance > SURE * self.inner.error && self.is_exact()
    }

    #[inline]
    fn closed_form(&self, v: Complex64) -> Option<Cycle> {
        let c = self.inner.at(v);
        let [cardioid, disc] = quadratic::main_components(c.re, c.im, f64::sqrt);
        (cardioid.max(disc) > 0.0 && self.bends.is_none()).then(|| Cycle::of_main_component(c, cardioid > 0.0))
    }

    fn measures(&self) -> (u64, f64) {
        (self.inner.period, self.inner.spread.norm() * self.pixel)
    }
}
