//! A constant whose Julia set shows a hybrid well.

use crate::formula::Hybrid;
use crate::number::Complex64;

/// Between constants. Three decimal places hold each of them.
const SPACING: f64 = 0.024;
const REACH: i32 = 60;
/// A candidate lies just outside the set: 0 escapes, but no sooner than this.
const LEAST_STEPS: usize = 12;
const MOST_STEPS: usize = 60;
const CANDIDATES: usize = 200;
/// About a pixel of the whole Julia set.
const NUDGE: Complex64 = Complex64::new(0.003, 0.002);

/// The one whose Julia set has the most slow escapes that a pixel resolves. Those are the bands of its valleys and
/// spirals. The slowest escapes of a folded formula lie in chaos, and are only noise.
pub(super) fn striking(hybrid: &Hybrid) -> Option<Complex64> {
    let escape_time = |mut z: Complex64, c: Complex64| {
        hybrid.cycle().iter().cycle().take(MOST_STEPS).position(|step| {
            z = step.next(z, c);
            z.norm_sqr() > 4.0
        })
    };
    // The valleys on the axes have no spirals.
    let constants = grid((-REACH..=REACH).filter(|index| index.abs() > 2).map(|index| f64::from(index) * SPACING));
    let candidates: Vec<_> = constants.filter(|c| escape_time(Complex64::ZERO, *c) >= Some(LEAST_STEPS)).collect();
    let detail = |c: &Complex64| {
        let resolved = |z| escape_time(z, *c).filter(|time| escape_time(z + NUDGE, *c) == Some(*time));
        grid((0..16).map(|index| (f64::from(index) - 7.4) * 0.15)).filter_map(resolved).sum::<usize>()
    };
    candidates.iter().copied().step_by(candidates.len() / CANDIDATES + 1).max_by_key(detail)
}

fn grid(places: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = Complex64> {
    places.clone().flat_map(move |im| places.clone().map(move |re| Complex64::new(re, im)))
}
