//! Finds the depths at which a dive has something to show, from the orbit of its destination.
//!
//! After n steps, a view of radius r about the destination is a disc of radius r |z'| about z. It covers 0 while r is
//! above `|z / z'|`, Newton's estimate of the way to a nucleus of period n. Each new low of that estimate is thus a nucleus
//! that is the middle of the picture, from the low before it down to its own.
//!
//! Where that lasts for several doublings, its two ends are landmarks: the dive turns towards the nucleus at the first, and
//! away from it at the second. In between, a step of power p takes a radius ρ about 0 to ρ^p about the first point after
//! 0, and n - 1 more steps multiply that by some |λ|. So what was seen at radius r is seen again, p-fold, where
//! `ρ^p |λ| = r |z'|`, which is at radius ρ / |z'|; and so on until the minibrot itself. Each earlier shape that the dive
//! turned away from comes back once in the same way.

use cardioid_core::formula::{ESCAPE_NORM, Hybrid};
use cardioid_core::location::{Location, Set};
use cardioid_core::number::WideMatrix;
use cardioid_core::orbit::Tracer;
use cardioid_core::skew::MAX_STRETCH;
use cardioid_core::skip::longest_useful;
use cardioid_core::task::{Cancelled, Phase, Task};

/// Doublings for which a nucleus must be the middle. Those that a spiral passes by chance seldom last as long.
const LASTING: f64 = 5.0;
/// A shape is seen whole when the frame's corners are this many doublings beyond its radius.
const MARGIN: f64 = 1.5;
/// A shape reaches about this many doublings beyond the place where the dive turns away from its middle.
const REACH: f64 = 2.0;
/// Repeats that are closer than this many doublings run together with their minibrot.
const CLOSEST: f64 = 1.0;
const SPARE_BITS: i32 = 64;
/// Steps times bits, so that no orbit takes more than a minute or so.
const MOST_WORK: u64 = 20_000_000_000;
/// Landmarks are rounded to this share of a doubling, so that all machines find the same.
const GRAIN: f64 = 1.0 / 16.0;

/// Base-2 logarithms of |z|, |z'| and |λ| after each step, until the orbit escapes. Where a fold stretches the picture, |z'| is
/// the mean over all directions, as a skew's pixel is.
fn orbit(hybrid: &Hybrid, location: &Location, bits: i32) -> impl Iterator<Item = [f64; 3]> {
    let mut tracer = match location.set {
        Set::Mandelbrot => Tracer::critical(hybrid, 0, &location.centre(), bits),
        Set::Julia => Tracer::from_start(hybrid, &location.centre(), &location.julia, bits),
    };
    // The determinant of a long enough stretch is lost in rounding.
    let mean = |slope: WideMatrix| {
        let area = slope.determinant();
        ((area * area).log2() / 4.0).max(slope.norm().log2() - MAX_STRETCH.log2() / 2.0)
    };
    let mut gain = None;
    let steps = std::iter::repeat_with(move || {
        let slope = mean(tracer.step());
        gain = Some(gain.map_or(0.0, |gain: f64| gain + slope));
        [tracer.point().abs().log2(), mean(tracer.derivative()), gain.unwrap_or(0.0)]
    });
    steps.take_while(|[point, ..]| 2.0 * point <= ESCAPE_NORM.log2())
}

/// Each is the base-2 logarithm of the radius, in the plane, of the frame that shows it. A typed formula has none.
pub fn landmarks(location: &Location, task: &Task) -> Result<Vec<f64>, Cancelled> {
    let Some(hybrid) = location.formula.hybrid() else { return Ok(Vec::new()) };
    let (span, bits) = (location.span.to_wide(), SPARE_BITS - location.span.to_wide().exponent.min(0));
    let most = longest_useful(-span.exponent).min(MOST_WORK / bits as u64).min(location.iterations.unwrap_or(u64::MAX));
    let (top, floor) = (2.0, span.log2() - MARGIN - 1.0);
    let (mut found, mut shapes, mut low) = (Vec::new(), Vec::new(), top);
    for (steps, [point, derivative, gain]) in (1..=most).zip(orbit(hybrid, location, bits)) {
        if steps % 1024 == 0 {
            task.check()?;
            task.report(Phase::Reference, (top - low) / (top - floor));
        }
        let miss = point - derivative;
        if low - miss >= LASTING {
            let power = f64::from(hybrid.cycle()[steps as usize % hybrid.cycle().len()].power());
            let again = |radius: &f64| (radius + derivative - gain) / power - derivative;
            let repeats =
                std::iter::successors(Some(low), |radius| Some(again(radius)).filter(|next| radius - next >= CLOSEST));
            let all = repeats.chain(shapes.iter().map(again)).chain([-derivative - gain / (power - 1.0)]);
            // In a Julia set 0 leads to the same constant from everywhere, and so to no minibrot.
            let count = if location.set == Set::Mandelbrot { usize::MAX } else { 1 };
            found.extend(all.take(count).filter(|radius| (miss..=low).contains(radius)).chain([miss + REACH]));
            shapes.push(miss + REACH);
        }
        low = low.min(miss);
        // An orbit that draws its neighbours in has come to rest inside the set.
        if low < floor || derivative < -f64::from(SPARE_BITS) {
            break;
        }
    }
    let mut found = Vec::from_iter(
        found.into_iter().filter(|radius| *radius > floor).map(|radius| ((radius + MARGIN) / GRAIN).round() * GRAIN),
    );
    found.sort_by(|one, other| other.total_cmp(one));
    found.dedup();
    Ok(found)
}
