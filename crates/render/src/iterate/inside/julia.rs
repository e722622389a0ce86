//! The basins of a Julia set. They share the constant's cycle, and each sample is followed until it arrives there.
//!
//! In w = Λz the basin around 0 is of about unit size. A disc about a sample stays in its own basin until it has grown
//! to that size beside 0, so the distance is about one over the largest |dw| / (1 + |w|²) by a pixel. The root of the sum
//! of squares stands in for the largest, to keep it smooth. For c = 0 it is one over twice the distance.

use cardioid_core::formula::quadratic;
use cardioid_core::number::{Complex64, WideComplex, scale};
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::course::{Course, NOTHING};
use super::cycle::{Cycle, SIZE_TOLERANCE, size};
use super::jet::Jet;
use super::jumps::{Jumps, MOST_MOVES};
use super::lanes::{complexes, each, reals};
use crate::iterate::cpu::vector::Complexes;
use crate::iterate::reading::Reading;
use crate::iterate::scene::JumpScene;

/// From this distance to the set up, as a power of two, a sample needs no jump from the start.
const DIRECT_EXPONENT: i32 = -42;
/// Farther from the set than this many radii of the view, that jump may pass over what is measured.
const FARTHEST_RADII: f64 = 4.0;
/// Whatever the limit, a sample is followed for this many periods over the multiplier's distance from 1.
const PATIENCE: f64 = 16.0;
const MOST_STEPS: u64 = 1 << 18;

/// An orbit on its way to the cycle, in the cycle's unit.
#[derive(Clone, Copy)]
struct Arrival {
    steps: u64,
    /// Of |z|², and the sum of the squares of the slopes.
    nearest: f64,
    sum: f64,
    /// The last of those.
    slope: f64,
}

pub struct Basins<'a> {
    scene: &'a JumpScene<'a>,
    cycle: Cycle,
    /// For a constant that plain floats cannot resolve.
    jumps: Option<&'a Jumps<'a>>,
    /// For any other, the size of each point of the cycle.
    sizes: Vec<f64>,
    starts_directly: bool,
    level: Level,
    task: &'a Task,
}

impl<'a> Basins<'a> {
    pub fn new(
        scene: &'a JumpScene<'a>,
        cycle: Cycle,
        jumps: Option<&'a Jumps<'a>>,
        level: Level,
        task: &'a Task,
    ) -> Result<Self, Cancelled> {
        let mut basins = Self { scene, cycle, jumps, sizes: Vec::new(), starts_directly: jumps.is_none(), level, task };
        if jumps.is_none() {
            let points =
                std::iter::successors(Some(cycle.point), |z| Some(quadratic::step(z, &scene.plan.placing.constant)));
            basins.sizes = points.take(cycle.period as usize).map(size).collect();
            if scene.frame.pixel.exponent < DIRECT_EXPONENT {
                // A deep view may still lie far inside one basin.
                let middle = basins.arrivals(&[(scene.centre, Complex64::ONE)], 0)?[0];
                let radius = scene.frame.reach().to_f64();
                let least = (2.0 * radius).max(f64::from(DIRECT_EXPONENT).exp2());
                basins.starts_directly = middle.is_some_and(|arrival| basins.distance(arrival) > least);
            }
        }
        Ok(basins)
    }

    /// Of the samples at `offsets`.
    pub fn readings(&self, offsets: &[Complex64]) -> Result<Vec<Option<Reading>>, Cancelled> {
        let (plan, pixel) = (self.scene.plan, self.scene.frame.pixel.to_f64());
        let start = |v: &Complex64| {
            let u = Jet { z: (*v).into(), by_constant: Complex64::from(plan.placing.pixel).into(), ..NOTHING };
            Course::landing(&plan.start, &u, *v, 0, WideComplex::ZERO)
        };
        let arrivals = if self.jumps.is_some() {
            offsets.iter().map(|v| self.task.check().map(|()| self.arrival_by_jumps(start(v)))).collect()
        } else if self.starts_directly {
            let point = |v: &Complex64| {
                (self.scene.centre + (v - plan.placing.centre) * (pixel / plan.placing.pixel), pixel.into())
            };
            self.arrivals(&Vec::from_iter(offsets.iter().map(point)), 0)
        } else {
            let point = |Course { jet, .. }| (jet.z.to_complex(), jet.by_constant.to_complex());
            self.arrivals(&Vec::from_iter(offsets.iter().map(start).map(point)), plan.start.length)
        };
        Ok(arrivals?.into_iter().map(|arrival| self.reading(arrival?)).collect())
    }

    fn distance(&self, Arrival { sum, slope, .. }: Arrival) -> f64 {
        // From here on each period multiplies the slope by the multiplier.
        let decay = self.cycle.multiplier.powi(2);
        0.5 / (sum + slope * decay / (1.0 - decay)).sqrt()
    }

    fn reading(&self, arrival: Arrival) -> Option<Reading> {
        let (cycle, distance) = (&self.cycle, self.distance(arrival));
        let to_go = arrival.steps.next_multiple_of(cycle.period) - arrival.steps;
        let final_size = match self.jumps {
            None => self.sizes[to_go as usize],
            Some(_) if to_go == 0 => scale(cycle.size, cycle.unit),
            Some(jumps) => {
                let (course, _) = jumps.after(Complex64::ZERO, WideComplex::new(cycle.point, cycle.unit), to_go)?;
                course.jet.z.abs().to_f64()
            }
        };
        let least_size = cycle.magnified(arrival.nearest.sqrt().min(cycle.size));
        let is_known = self.starts_directly || distance * self.scene.plan.placing.pixel < FARTHEST_RADII;
        is_known.then_some(Reading {
            period: cycle.period,
            multiplier: cycle.multiplier,
            distance,
            final_size,
            least_size,
        })
    }

    /// Within the root of this of the cycle's point, an orbit has arrived.
    fn trap(&self) -> f64 {
        (SIZE_TOLERANCE.min((1.0 - self.cycle.multiplier) / 4.0) / self.cycle.stretch).powi(2)
    }

    /// From points and their derivatives by a pixel, which have had `steps`.
    fn arrivals(&self, starts: &[(Complex64, Complex64)], steps: u64) -> Result<Vec<Option<Arrival>>, Cancelled> {
        dispatch!(self.level, simd => self.arrivals_in_lanes(simd, starts, steps))
    }

    #[inline(always)]
    fn arrivals_in_lanes<S: Simd>(
        &self,
        simd: S,
        starts: &[(Complex64, Complex64)],
        first_step: u64,
    ) -> Result<Vec<Option<Arrival>>, Cancelled> {
        let (Cycle { period, multiplier, point, stretch, .. }, plan) = (self.cycle, self.scene.plan);
        let patience = (PATIENCE * period as f64 / (1.0 - multiplier)) as u64;
        let most = self.scene.limit.iterations.saturating_sub(first_step).max(patience).min(MOST_STEPS);
        let [zero, c, point] =
            [Complex64::ZERO, plan.placing.constant, point].map(|value| Complexes::splat(simd, value));
        let (mut arrivals, trap, stretch) = (vec![None; starts.len()], self.trap(), stretch * stretch);
        for (starts, arrivals) in starts.chunks(S::f64s::LEN).zip(arrivals.chunks_mut(S::f64s::LEN)) {
            self.task.check()?;
            let (mut z, mut derivative) =
                (complexes(simd, starts, |start| start.0), complexes(simd, starts, |start| start.1));
            let (mut nearest, mut sum) = (z.norm(), reals(simd, starts, |_| 0.0));
            let mut open = (1u64 << starts.len()) - 1;
            for steps in first_step..first_step + most {
                let norm = z.norm();
                let damping = norm.mul_add(stretch, 1.0);
                let slope = derivative.norm() * stretch / (damping * damping);
                (nearest, sum) = (nearest.min(norm), sum + slope);
                let arrived = z.minus(point).norm().simd_lt(trap).to_bitmask() & open;
                for index in each(arrived) {
                    arrivals[index] =
                        Some(Arrival { steps, nearest: nearest[index], sum: sum[index], slope: slope[index] });
                }
                open &= !arrived & norm.simd_le(4.0).to_bitmask();
                if open == 0 {
                    break;
                }
                (z, derivative) = (quadratic::step(&z, &c), quadratic::derivative(&z, &derivative, &zero));
            }
        }
        Ok(arrivals)
    }

    fn arrival_by_jumps(&self, mut course: Course) -> Option<Arrival> {
        let Cycle { period, unit, point, stretch, minibrot, .. } = self.cycle;
        // No jump may pass over a return to the minibrot's scale. The whole set's is too coarse for such a constant.
        let longest = if minibrot.period > 1 { minibrot.period } else { period };
        let (mut nearest, mut sum, trap) = (f64::INFINITY, 0.0, self.trap());
        for _ in 0..MOST_MOVES {
            let Jet { z, by_constant, .. } = course.jet;
            if z.exponent > 2 {
                break;
            }
            // A point far from 0 would overflow the unit, and adds nothing.
            if z.exponent < unit + 200 {
                let (z, derivative) = (z.in_units(unit), by_constant.in_units(unit));
                let slope = (size(derivative) * stretch / (1.0 + z.norm_sqr() * stretch * stretch)).powi(2);
                (nearest, sum) = (nearest.min(z.norm_sqr()), sum + slope);
                if (z - point).norm_sqr() < trap {
                    return Some(Arrival { steps: course.steps, nearest, sum, slope });
                }
            }
            course = course.next(self.scene.plan, Complex64::ZERO, course.steps + longest);
        }
        None
    }
}
