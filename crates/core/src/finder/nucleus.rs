//! Newton's method for the constant whose orbit returns to 0.

use super::newton::{by_differences, by_secant, difference};
use super::period::Candidate;
use super::scope::Scope;
use super::trace::{Bend, Trace};
use super::{Found, Minibrot, upright};
use crate::formula::Hybrid;
use crate::location::Point;
use crate::number::{Decimal, Wide};
use crate::task::{Cancelled, Phase, Task};

const MOST_PASSES: u32 = 64;
/// A step that lands outside the set is halved, this many times at most.
const MOST_RETREATS: u32 = 4;
/// With folds, a constant can wander for ever without escaping. It is given up after this many passes with no gain.
const MOST_IDLE_PASSES: u32 = 4;
/// The nucleus is given to this many decimal places below its component's size.
const PLACES: i32 = 16;
/// Below the size: the bits from which a component's shape is known, those that must be right, and those computed.
const SHAPED_BITS: i32 = 8;
const SETTLED_BITS: i32 = 56;
const SPARE_BITS: i32 = 96;
/// A slope that agrees with the derivative to this many bits is the more exact of the two.
const AGREEING_BITS: i32 = 32;
/// Two more orbits are worth their cost once the constant has gained this many bits.
const DIFFERENCING_BITS: i32 = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bulbs {
    Count,
    DoNotCount,
}

struct Pass {
    constant: Point,
    trace: Trace,
    bend: Bend,
}

impl Pass {
    /// Stops early at a divisor of `period` whose nucleus this is. `None` if the orbit escapes.
    fn run(
        hybrid: &Hybrid,
        constant: &Point,
        period: u32,
        bits: i32,
        report: impl Fn(f64),
        task: &Task,
    ) -> Result<Option<Self>, Cancelled> {
        let mut pass = Self { constant: constant.clone(), trace: Trace::new(hybrid, constant, bits), bend: Bend::NONE };
        while pass.trace.steps < period && !(period.is_multiple_of(pass.trace.steps) && pass.bits_found() > SHAPED_BITS)
        {
            task.check()?;
            if pass.trace.has_escaped() {
                return Ok(None);
            }
            if pass.trace.steps.is_multiple_of(256) {
                report(f64::from(pass.trace.steps) / f64::from(period));
            }
            pass.bend.step(&pass.trace);
            pass.trace.step();
        }
        Ok(Some(pass))
    }

    /// How far below the component's size the constant is right.
    fn bits_found(&self) -> i32 {
        self.trace.size().exponent - self.trace.miss().exponent
    }

    /// What to take from the constant.
    fn correction(&self, previous: Option<&Self>, scope: &Scope, bits: i32, task: &Task) -> Result<Point, Cancelled> {
        let (miss, point) = (self.trace.miss(), || self.trace.fixed_point(bits));
        let exact = if scope.hybrid.is_holomorphic() {
            let agrees = |step: &Point| (step.to_wide() - miss).exponent < miss.exponent - AGREEING_BITS;
            let secant = |earlier: &Self| {
                by_secant(&point(), &earlier.trace.fixed_point(bits), &difference(&self.constant, &earlier.constant))
            };
            previous.and_then(secant).filter(agrees)
        } else if scope.exponent() - miss.exponent > DIFFERENCING_BITS && self.bits_found() < -SETTLED_BITS {
            // Far below the miss, so that it seldom crosses a fold.
            let run = Decimal::from_wide(Wide::new(1.0, miss.exponent - AGREEING_BITS), 1);
            let Point { re, im } = &self.constant;
            let end = |constant: Point| {
                let mut trace = Trace::new(scope.hybrid, &constant, bits);
                trace.go_to(self.trace.steps, task).map(|_| trace.fixed_point(bits))
            };
            let beside = [end(Point { re: re + &run, im: im.clone() })?, end(Point { re: re.clone(), im: im + &run })?];
            by_differences(&point(), &beside, &run).filter(|step| step.to_wide().exponent <= miss.exponent + 4)
        } else {
            None
        };
        Ok(exact.unwrap_or_else(|| Point::default().moved_by(miss)))
    }

    /// Of a pass that has settled, and whose correction gave `nucleus`. `None` if the orbit is back at 0 in the middle
    /// of a hybrid's round, and then goes elsewhere.
    fn describe(&self, nucleus: &Point, scope: &Scope, bits: i32, task: &Task) -> Result<Option<Found>, Cancelled> {
        let steps = self.trace.steps;
        let period = (1..).map(|count| count * steps).find(|period| period.is_multiple_of(scope.phases()));
        let (period, mut round) = (period.expect("a multiple of the phases is one"), self.trace.clone());
        if !round.go_to(period, task)? || round.point().exponent > self.trace.core().exponent - SHAPED_BITS {
            return Ok(None);
        }
        let (size, upright) = if scope.hybrid.is_holomorphic() {
            (self.trace.size(), None)
        } else {
            let trace = upright::larger_side(scope.hybrid, nucleus, &self.trace, bits, task)?;
            (trace.size(), upright::orientation(scope.hybrid, &trace))
        };
        let places = PLACES - size.log10().floor() as i32;
        let nucleus = Point { re: nucleus.re.rounded(places), im: nucleus.im.rounded(places) };
        let component = Minibrot { nucleus, period, size, power: self.trace.power, upright };
        Ok(Some(if self.bend.is_of_bulb(&self.trace) { Found::Bulb(component) } else { Found::Minibrot(component) }))
    }
}

/// The component that Newton's method reaches from `seed`, unless it strays out of the scope.
pub fn refine(
    scope: &Scope,
    seed: &Point,
    candidate: Candidate,
    bulbs: Bulbs,
    task: &Task,
) -> Result<Option<Found>, Cancelled> {
    let (Candidate { mut period, mut size }, exponent) = (candidate, scope.exponent());
    let (mut constant, mut previous, mut retreats) = (seed.clone(), None::<Pass>, 0);
    let (mut least_miss, mut last_gain) = (i32::MAX, 0);
    for number in 0..MOST_PASSES {
        // No pass more than quadruples the bits that are right, so the early ones need few.
        let gained = previous.as_ref().map_or(0, |previous| exponent - previous.trace.miss().exponent);
        let depth = (exponent - size.exponent).max(0);
        let bits = SPARE_BITS - exponent + (4 * gained.min(depth) + SPARE_BITS).clamp(0, depth);
        // The right bits grow by about the golden ratio in each pass.
        let passes = (3.0 + f64::from(depth + SETTLED_BITS).log(1.6)).max(f64::from(number) + 1.5);
        let report = |share: f64| task.report(Phase::Search, (f64::from(number) + share) / passes);
        let Some(pass) = Pass::run(scope.hybrid, &constant, period, bits, report, task)? else {
            let Some(previous) = previous.as_ref().filter(|_| retreats < MOST_RETREATS) else { break };
            constant = previous.constant.moved_by(constant.offset_from(&previous.constant) * 0.5);
            retreats += 1;
            continue;
        };
        let is_unwanted =
            bulbs == Bulbs::DoNotCount && pass.bits_found() > SHAPED_BITS && pass.bend.is_of_bulb(&pass.trace);
        if pass.trace.miss().exponent < least_miss {
            (least_miss, last_gain) = (pass.trace.miss().exponent, number);
        }
        let is_lost = number - last_gain >= MOST_IDLE_PASSES && !scope.hybrid.is_holomorphic();
        if is_unwanted || is_lost || !scope.is_near(constant.offset_from(seed) - pass.trace.miss()) {
            break;
        }
        (period, size) = (pass.trace.steps, pass.trace.size());
        constant = difference(&constant, &pass.correction(previous.as_ref(), scope, bits, task)?);
        if pass.bits_found() > SETTLED_BITS && bits + size.exponent > SETTLED_BITS + 16 {
            return pass.describe(&constant, scope, bits, task);
        }
        previous = Some(pass);
    }
    Ok(None)
}
