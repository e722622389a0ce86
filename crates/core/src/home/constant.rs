//! A constant whose Julia set shows a hybrid well.

use crate::formula::Hybrid;
use crate::number::Complex64;

/// Between candidates. Three decimal places hold each of them.
const SPACING: f64 = 0.024;
const REACH: i32 = 60;
const MOST_STEPS: usize = 150;
/// How far around a candidate its escape time must hold.
const NEIGHBOURHOOD: f64 = 0.002;

/// The constant from which 0 escapes slowest, of those whose neighbours all do so too. It lies in a valley of the set,
/// where Julia sets are spirals; a slow one among quick ones lies in chaos, where they are noise.
pub(super) fn striking(hybrid: &Hybrid) -> Option<Complex64> {
    let escape_time = |c: Complex64| {
        let mut z = Complex64::ZERO;
        hybrid.cycle().iter().cycle().take(MOST_STEPS).position(|step| {
            z = step.next(z, c);
            z.norm_sqr() > 4.0
        })
    };
    let around = [Complex64::ZERO, Complex64::ONE, Complex64::I, -Complex64::ONE, -Complex64::I];
    let slowness = |c: Complex64| {
        around.iter().try_fold(MOST_STEPS, |least, way| Some(least.min(escape_time(c + way * NEIGHBOURHOOD)?)))
    };
    // The valleys on the axes have no spirals.
    let places = || (-REACH..=REACH).filter(|index| index.abs() > 2).map(|index| f64::from(index) * SPACING);
    let candidates = places().flat_map(|im| places().map(move |re| Complex64::new(re, im)));
    candidates.filter_map(|c| Some((slowness(c)?, c))).max_by_key(|(slowness, _)| *slowness).map(|(_, c)| c)
}
