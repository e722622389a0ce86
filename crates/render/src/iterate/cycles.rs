//! The channels of the inside under a bilinear plan, read from the cycle that a sample has settled on.
//!
//! Once round the cycle, z changes by M dz + C dp, where p is the sample's position. The multiplier is the larger
//! eigenvalue of M. A step dp moves the cycle by (1 - M)⁻¹ C dp, and going round from there gives the multiplier's gradient.

use cardioid_core::bilinear::{Plan, Sample};
use cardioid_core::formula::{Pair, Tangent};
use cardioid_core::location::Set;
use cardioid_core::number::{Complex64, Wide, WideComplex, WideMatrix, power_of_two};

use super::Scene;
use super::reading::Reading;

/// A point that comes back to within this share has gone round. It has settled to far less.
const RETURNED: f64 = 1.0 / (1u64 << 30) as f64;
/// In pixels, for the gradient.
const NUDGE: f64 = 1.0 / 256.0;
/// In a Julia set, an orbit's derivative is past its peak once it has fallen to this share of that.
const FALLEN: f64 = 1.0 / 64.0;

struct Lap {
    period: u64,
    /// M and C, in the units of the point that the lap began at.
    by_point: WideMatrix,
    by_position: WideMatrix,
    /// |z| where it is least, and after a whole number of periods from the orbit's start if that is a stop.
    nearest: Wide,
    whole: Option<Wide>,
}

impl Lap {
    /// From `start`, until it has returned or else for a known period.
    fn new(plan: &Plan, start: &Sample<0>, [right, down]: [Complex64; 2], period: Option<u64>) -> Option<Self> {
        let derivatives = [Complex64::ONE, Complex64::I, Complex64::ZERO, Complex64::ZERO].map(Pair::from);
        let (z, of_v) =
            (Tangent { value: start.z.value, derivatives }, [Complex64::ZERO, Complex64::ZERO, right, down]);
        let (mut sample, first) = (Sample { z, of_v, unit: start.unit, count: start.count, v: start.v }, start.point());
        let (mut nearest, mut whole) = (first.abs(), None);
        loop {
            sample.advance(plan);
            let (steps, point) = (sample.count - start.count, sample.point());
            if (point.abs() / nearest).to_f64() < 1.0 {
                nearest = point.abs();
            }
            if period.is_some_and(|period| sample.count.is_multiple_of(period)) {
                whole = Some(point.abs());
            }
            let is_near = point == first || ((point - first).abs() / first.abs()).to_f64() < RETURNED;
            if period.map_or(is_near && plan.phase(steps) == 0, |period| steps == period) {
                let [first, second, third, fourth] = sample.z.derivatives.map(Complex64::from);
                let [by_point, by_position] = [[first, second], [third, fourth]]
                    .map(|columns| WideMatrix::new(columns, sample.unit - start.unit));
                return Some(Self { period: steps, by_point, by_position, nearest, whole });
            }
            if steps > period.unwrap_or(start.count) || sample.has_escaped() {
                return None;
            }
        }
    }

    fn multiplier(&self) -> f64 {
        let [first, second] = self.by_point.in_units(0);
        let (half_trace, determinant) = ((first.re + second.im) / 2.0, self.by_point.determinant().to_f64());
        match half_trace * half_trace - determinant {
            discriminant @ 0.0.. => half_trace.abs() + discriminant.sqrt(),
            _ => determinant.sqrt(),
        }
    }
}

/// `least_size` is log₂ of the least |z| that the orbit has had.
pub(super) fn measure(scene: &Scene, plan: &Plan, settled: Sample<0>, least_size: f64) -> Option<Reading> {
    let [_, axes @ ..] = scene.axes();
    let lap = Lap::new(plan, &settled, axes, None)?;
    let (period, multiplier) = (lap.period, Some(lap.multiplier()).filter(|multiplier| *multiplier < 1.0)?);
    if scene.set == Set::Julia {
        let final_size = Lap::new(plan, &settled, axes, Some(period))?.whole.unwrap_or(lap.nearest).to_f64();
        let distance = distance_in_basin(plan, &settled, axes);
        return Some(Reading { period, multiplier, distance, final_size, least_size: least_size.exp2() });
    }

    let moving = (WideMatrix::IDENTITY + lap.by_point * Wide::from(-1.0)).inverse()? * lap.by_position;
    let change = |along: Complex64| {
        let (mut nudged, [right, down]) = (settled, axes);
        let z = Complex64::from(settled.z.value) + (moving * WideComplex::from(along)).to_complex();
        (nudged.z.value, nudged.v) = (z.into(), settled.v + right * along.re + down * along.im);
        let lap = Lap::new(plan, &nudged, axes, Some(period))?;
        Some((lap.multiplier() - multiplier) / (along.re + along.im))
    };
    // A nudge can change where a lap stops, and then one the other way does not.
    let slope = |along: Complex64| change(along * NUDGE).or_else(|| change(along * -NUDGE));
    let distance = (1.0 - multiplier * multiplier) / slope(Complex64::ONE)?.hypot(slope(Complex64::I)?);
    // In the component's own scale a lap is w^p + c, whose multiplier is p w^(p - 1).
    let power = f64::from(plan.steps[0].power());
    let final_size = (multiplier / power).powf((power - 1.0).recip());
    let least_size = final_size * (least_size - lap.nearest.log2()).exp2().min(1.0);
    Some(Reading { period, multiplier, distance, final_size, least_size })
}

/// A basin's parts are mapped onto one whose size is about 1, so the edge is about one over the greatest derivative away.
fn distance_in_basin(plan: &Plan, settled: &Sample<0>, axes: [Complex64; 2]) -> f64 {
    let (mut sample, mut steepest) = (Sample::start(plan, settled.v, axes), 0.0);
    loop {
        let slope =
            WideMatrix::new(sample.z.derivatives.map(Complex64::from), 0).norm().to_f64() * power_of_two(sample.unit);
        steepest = slope.max(steepest);
        if slope < FALLEN * steepest || sample.count >= settled.count || sample.has_escaped() {
            return 0.5 / steepest;
        }
        sample.advance(plan);
    }
}
