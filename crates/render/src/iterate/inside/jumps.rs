//! Iterates samples one at a time through the plan's jumps. It serves those of a deep view that no plane resolves.

use cardioid_core::number::{Complex64, WideComplex};
use cardioid_core::skip::{Plan, Stage};
use cardioid_core::task::{Cancelled, Task};

use super::course::{Course, stage_for};
use super::cycle::{COPY_RADIUS, Cycle, MOST_PERIODS, Return, nearest_to_come, size};
use super::search::{Guess, Lap, Miss, Space};
use crate::iterate::bulbs::candidate_periods;

/// Steps and jumps, for a search or a period.
pub const MOST_MOVES: u32 = 1 << 14;
/// A jump moves a sample by less than 1/4096 pixel. A cycle must lie this many pixels inside its component.
const SURE_PIXELS: f64 = 1.0 / 512.0;
/// Once a pixel has grown to this power of two, any component is far smaller than that.
const STEEPEST_EXPONENT: i32 = 12;
/// Where the view is less than this share of a copy, the jumps may have dropped the terms in v² that tell its shape.
const LEAST_SHARE: f64 = 1e-5;

pub struct Jumps<'a> {
    pub plan: &'a Plan,
    task: &'a Task,
    /// The longest period that is sought.
    longest: u64,
    /// The steps at which the view may be within a copy, and which the longest jump from 0 would pass over.
    stops: Vec<u64>,
}

pub struct Orbit {
    v: Complex64,
    course: Option<Course>,
    nearest: f64,
    moves: u32,
}

fn log2_size(z: WideComplex) -> f64 {
    z.abs().log2()
}

impl<'a> Jumps<'a> {
    pub fn new(plan: &'a Plan, longest: u64, task: &'a Task) -> Self {
        let stages = &plan.stages.list;
        let touches_copy = |Stage { jump, square_scale, unit, shift, .. }: &&Stage| {
            let nearest = (size(jump.landing) - size(jump.terms[0] * shift)).max(0.0);
            let stretch = WideComplex::new(jump.terms[0] * square_scale, jump.unit - 2 * unit);
            (stretch * WideComplex::new(nearest.into(), jump.unit)).abs().to_f64() < 2.0 * COPY_RADIUS
        };
        let direct = stages.first().map_or(0, |stage| stage.jump.length - 1).min(MOST_MOVES.into());
        let early = candidate_periods(plan.placing.constant, direct as u32).map(u64::from);
        let mut stops: Vec<_> =
            early.chain(stages.iter().filter(touches_copy).map(|stage| stage.jump.length)).collect();
        stops.dedup();
        stops.retain(|stop| *stop <= longest);
        Self { plan, task, longest, stops }
    }

    /// Exactly `steps` after `point`, with the point nearest 0 that it landed on. None if that takes too many moves.
    #[inline(always)]
    pub fn after(&self, v: Complex64, point: WideComplex, steps: u64) -> Option<(Course, WideComplex)> {
        let mut course = Course::from_point(self.plan, v, point, steps);
        let mut nearest = course.jet.z;
        for _ in 0..MOST_MOVES {
            if course.steps == steps || course.jet.z.exponent > 2 {
                break;
            }
            course = course.next(self.plan, v, steps);
            if (course.jet.z.abs() / nearest.abs()).exponent <= 0 {
                nearest = course.jet.z;
            }
        }
        (course.steps == steps).then_some((course, nearest))
    }

    fn next_return(&self, orbit: &mut Orbit) -> Result<Return, Miss> {
        let Orbit { v, .. } = *orbit;
        loop {
            let steps = orbit.course.map_or(0, |course| course.steps);
            if steps >= self.longest || orbit.moves >= MOST_MOVES {
                return Err(Miss::Spent);
            }
            let stop = self.stops.get(self.stops.partition_point(|stop| *stop <= steps)).copied();
            let first = stage_for(self.plan, WideComplex::ZERO, stop.unwrap_or(self.longest));
            let course = match orbit.course {
                Some(course) if first.is_none_or(|stage| stage.jump.length <= steps) => {
                    course.next(self.plan, v, stop.unwrap_or(self.longest))
                }
                _ => Course::from_point(self.plan, v, WideComplex::ZERO, stop.unwrap_or(self.longest)),
            };
            (orbit.course, orbit.moves) = (Some(course), orbit.moves + 1);
            let z = course.jet.z;
            if z.exponent > 2 || (course.jet.by_constant * self.plan.placing.pixel).exponent > STEEPEST_EXPONENT {
                return Err(Miss::Elsewhere);
            }
            let is_nearest = log2_size(z) < orbit.nearest;
            orbit.nearest = orbit.nearest.min(log2_size(z));
            if is_nearest && (z * course.jet.by_square).abs().to_f64() < COPY_RADIUS {
                let unit = -course.jet.by_square.exponent;
                let mut jet = course.in_units(unit);
                if first.is_some() && size(jet.by_square * jet.by_constant) < LEAST_SHARE {
                    jet.by_constant_twice = f64::NAN.into();
                }
                return Ok(Return { steps: course.steps, unit, jet });
            }
        }
    }
}

impl Space for Jumps<'_> {
    type Orbit = Orbit;

    fn begin(&self, v: Complex64) -> Orbit {
        Orbit { v, course: None, nearest: f64::INFINITY, moves: 0 }
    }

    fn advance(&self, orbits: &mut [Orbit]) -> Result<Vec<Result<Return, Miss>>, Cancelled> {
        orbits.iter_mut().map(|orbit| self.task.check().map(|()| self.next_return(orbit))).collect()
    }

    fn follow<const IS_WHOLE: bool>(&self, guesses: &[Guess], steps: u64) -> Result<Vec<Lap>, Cancelled> {
        let lap = |&Guess { v, point, unit }: &Guess| {
            let mut lap = Lap::default();
            match self.after(v, WideComplex::new(point, unit), steps) {
                None => lap.jet.z = f64::NAN.into(),
                Some((course, nearest)) if IS_WHOLE => {
                    let [nearest, noise] = [nearest, course.noise].map(|value| size(value.in_units(unit)));
                    lap = Lap { jet: course.in_units(unit), nearest, noise };
                }
                Some((Course { jet, .. }, _)) => {
                    (lap.jet.z, lap.jet.by_square) = (jet.z.in_units(unit), jet.by_square.in_units(-unit));
                }
            }
            lap
        };
        guesses.iter().map(|guess| self.task.check().map(|()| lap(guess))).collect()
    }

    fn least_sizes(&self, cycles: &[(Complex64, Cycle)]) -> Result<Vec<f64>, Cancelled> {
        let least = |(v, cycle): &(Complex64, Cycle)| {
            let (mut z, mut least, mut decay) = (WideComplex::ZERO, cycle.size, 1.0);
            for _ in 0..MOST_PERIODS {
                self.task.check()?;
                let Some((course, nearest)) = self.after(*v, z, cycle.period) else { break };
                (z, least, decay) =
                    (course.jet.z, least.min(size(nearest.in_units(cycle.unit))), decay * cycle.multiplier);
                if least <= nearest_to_come(cycle.size, decay) {
                    break;
                }
            }
            Ok(least)
        };
        cycles.iter().map(least).collect()
    }

    fn resolves(&self, cycle: &Cycle) -> bool {
        cycle.distance > SURE_PIXELS * self.plan.placing.pixel
    }

    fn measures(&self) -> (u64, f64) {
        (1, self.plan.placing.pixel)
    }
}
