//! Newton's method for the constant whose orbit returns to 0.

use dashu_int::IBig;
use num_complex::Complex;

use super::Minibrot;
use super::period::Candidate;
use super::trace::{Shape, Trace};
use crate::formula::Quadratic;
use crate::location::Point;
use crate::number::{Decimal, Wide};
use crate::task::{Cancelled, Phase, Task};

const MOST_PASSES: u32 = 64;
/// A step that lands outside the set is halved, this many times at most.
const MOST_RETREATS: u32 = 4;
/// The nucleus is given to this many decimal places below its component's size.
const PLACES: i32 = 16;
/// Below the size, the bits that must be right and the bits that are computed.
const SETTLED_BITS: i32 = 56;
const SPARE_BITS: i32 = 96;
/// A secant that agrees with the derivative to this many bits is the more exact of the two.
const AGREEING_BITS: i32 = 32;

struct Pass {
    constant: Point,
    trace: Trace,
    shape: Shape,
}

impl Pass {
    /// Stops early at a divisor of `period` whose nucleus this is. `None` if the orbit escapes.
    fn run(
        formula: Quadratic,
        constant: &Point,
        period: u32,
        bits: i32,
        report: impl Fn(f64),
        task: &Task,
    ) -> Result<Option<Self>, Cancelled> {
        let mut pass =
            Self { constant: constant.clone(), trace: Trace::new(formula, constant, bits), shape: Shape::NEW };
        while pass.trace.steps < period && !(period.is_multiple_of(pass.trace.steps) && pass.bits_found() > 8) {
            task.check()?;
            if pass.trace.has_escaped() {
                return Ok(None);
            }
            if pass.trace.steps.is_multiple_of(256) {
                report(f64::from(pass.trace.steps) / f64::from(period));
            }
            pass.shape.step(&pass.trace);
            pass.trace.step();
        }
        Ok(Some(pass))
    }

    /// How far below the component's size the constant is right.
    fn bits_found(&self) -> i32 {
        self.trace.size().exponent - self.trace.miss().exponent
    }

    /// What to take from the constant.
    ///
    /// The derivative has 53 bits, so a step by it gains no more than that, and a deep nucleus would take hundreds.
    /// Once the slope between two passes has more, it stands in, at no cost in iteration.
    fn correction(&self, previous: Option<&Self>, bits: i32) -> Point {
        let by_derivative = self.trace.miss();
        let agrees = |step: &Point| (step.to_wide() - by_derivative).exponent < by_derivative.exponent - AGREEING_BITS;
        let by_secant = previous.and_then(|previous| self.secant_step(previous, bits)).filter(agrees);
        by_secant.unwrap_or_else(|| Point::default().moved_by(by_derivative))
    }

    fn secant_step(&self, previous: &Self, bits: i32) -> Option<Point> {
        let complex = |[re, im]: [IBig; 2]| Complex { re, im };
        let times = |left: &Complex<IBig>, right: &Complex<IBig>| Complex {
            re: &left.re * &right.re - &left.im * &right.im,
            im: &left.re * &right.im + &left.im * &right.re,
        };
        let [point, earlier] = [self, previous].map(|pass| complex(pass.trace.orbit.fixed_point(bits)));
        let run = difference(&self.constant, &previous.constant);
        let run = complex([run.re, run.im].map(|part| part.to_fixed(bits)));
        let conjugate_rise = complex([&point.re - earlier.re, earlier.im - &point.im]);
        let norm = &conjugate_rise.re * &conjugate_rise.re + &conjugate_rise.im * &conjugate_rise.im;
        let step = times(&times(&point, &run), &conjugate_rise);
        let part = |value: IBig| Decimal::from_fixed(&(value / &norm), bits, bits / 3);
        (!norm.is_zero()).then(|| Point { re: part(step.re), im: part(step.im) })
    }
}

fn difference(left: &Point, right: &Point) -> Point {
    Point { re: &left.re - &right.re, im: &left.im - &right.im }
}

/// The minibrot that Newton's method reaches from `seed`, unless it strays out of a view of this `radius`,
/// or ends at a disc or the main cardioid.
pub fn refine(
    formula: Quadratic,
    seed: &Point,
    candidate: Candidate,
    radius: Wide,
    task: &Task,
) -> Result<Option<Minibrot>, Cancelled> {
    let Candidate { mut period, mut size } = candidate;
    let (mut constant, mut previous, mut retreats) = (seed.clone(), None::<Pass>, 0);
    for number in 0..MOST_PASSES {
        // No pass more than quadruples the bits that are right, so the early ones need few.
        let gained = previous.as_ref().map_or(0, |previous| radius.exponent - previous.trace.miss().exponent);
        let bits = SPARE_BITS - radius.exponent + (4 * gained + SPARE_BITS).min(radius.exponent - size.exponent).max(0);
        // The right bits grow by about the golden ratio in each pass.
        let passes = (3.0 + f64::from((radius.exponent - size.exponent).max(0) + SETTLED_BITS).log(1.6))
            .max(f64::from(number) + 1.5);
        let report = |share: f64| task.report(Phase::Search, (f64::from(number) + share) / passes);
        let Some(pass) = Pass::run(formula, &constant, period, bits, report, task)? else {
            let Some(previous) = previous.as_ref().filter(|_| retreats < MOST_RETREATS) else { break };
            constant = previous.constant.moved_by(constant.offset_from(&previous.constant) * 0.5);
            retreats += 1;
            continue;
        };
        let stays_near = (constant.offset_from(seed) - pass.trace.miss()).abs().log2() < radius.log2() + 2.0;
        if pass.trace.steps == 1 || !stays_near {
            break;
        }
        (period, size) = (pass.trace.steps, pass.trace.size());
        if pass.bits_found() > 8 && !pass.shape.is_cardioid(&pass.trace) {
            break;
        }
        constant = difference(&constant, &pass.correction(previous.as_ref(), bits));
        if pass.bits_found() > SETTLED_BITS && bits + size.exponent > SETTLED_BITS + 16 {
            let places = PLACES - size.log10().floor() as i32;
            let nucleus = Point { re: constant.re.rounded(places), im: constant.im.rounded(places) };
            return Ok(Some(Minibrot { nucleus, period, size }));
        }
        previous = Some(pass);
    }
    Ok(None)
}
