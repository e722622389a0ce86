//! Misiurewicz points: constants whose orbit of 0 lands on a repelling cycle. They are the centres of spirals, the
//! points where filaments branch, and their tips.
//!
//! One solves zₙ = zₙ₋ₚ. A disc of constants holds a solution when the image of the disc under zₙ - zₙ₋ₚ covers 0.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::period::{Ending, Walk};
use super::scope::{Scope, Seed};
use super::trace::Trace;
use crate::location::Point;
use crate::number::{Complex64, Wide, WideComplex, WideMatrix};
use crate::task::{Cancelled, Phase, Task};

const LONGEST_PERIOD: usize = 4096;
/// Pairs of points are compared while the disc's image is this large: floats resolve it, and it is still a disc.
const IMAGE_EXPONENTS: [i32; 2] = [-24, 4];
const MOST_COMPARISONS: usize = 1 << 26;
const MOST_CANDIDATES: usize = 8;
const MOST_PASSES: u32 = 24;
/// The point is given to this many decimal places below the view's radius.
const PLACES: i32 = 30;
/// Below that radius: the bits at which two points are one, those that must be right, and those computed.
const SAME_BITS: i32 = 80;
const SETTLED_BITS: i32 = 104;
const SPARE_BITS: i32 = 176;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Misiurewicz {
    pub point: Point,
    /// The steps from 0 to the cycle's first point.
    pub preperiod: u32,
    pub period: u32,
}

struct Candidate {
    steps: u32,
    period: u32,
    /// The lower, the more it stands out: a point that shows early is in the middle of a large pattern, and one of a
    /// short period in that of a simple one.
    faintness: f64,
}

/// The one that stands out most within a seed's reach, and how the seed's own orbit ended.
pub fn near(scope: &Scope, seed: &Seed, task: &Task) -> Result<(Option<Misiurewicz>, Ending), Cancelled> {
    task.report(Phase::Reference, 0.0);
    let (mut candidates, ending) = candidates(scope, seed, task)?;
    candidates.sort_by(|one, other| one.faintness.total_cmp(&other.faintness));
    for candidate in candidates.iter().take(MOST_CANDIDATES) {
        if let Some(found) = refine(scope, &seed.point, candidate, task)?.filter(|found| scope.holds(&found.point)) {
            return Ok((Some(found), ending));
        }
    }
    Ok((None, ending))
}

/// The first for each period.
fn candidates(scope: &Scope, seed: &Seed, task: &Task) -> Result<(Vec<Candidate>, Ending), Cancelled> {
    let disc = WideMatrix::new([Complex64::ONE, Complex64::I].map(|axis| scope.skew.apply(axis)), 0) * seed.reach;
    let (mut walk, phases) = (Walk::new(scope, &seed.point, u32::MAX), scope.phases() as usize);
    // The latest points first, each with the image of the disc about it.
    let mut recent = VecDeque::from([(Complex64::ZERO, [Complex64::ZERO; 2])]);
    let (mut found, mut is_met) = (Vec::new(), vec![false; LONGEST_PERIOD + 1]);
    let (mut largest, mut comparisons) = (f64::MIN, 0);
    loop {
        let (point, image) = (walk.trace.point().to_complex(), walk.trace.by_constant() * disc);
        if image.exponent > IMAGE_EXPONENTS[1] || comparisons > MOST_COMPARISONS {
            let ending = if image.exponent > IMAGE_EXPONENTS[1] { Ending::Spent } else { Ending::Undecided };
            return Ok((found, ending));
        }
        largest = largest.max(image.norm().log2());
        recent.truncate(LONGEST_PERIOD);
        recent.push_front((point, image.in_units(0)));
        let periods = if image.exponent < IMAGE_EXPONENTS[0] { 0 } else { recent.len() };
        comparisons += periods / phases;
        for period in (phases..periods).step_by(phases) {
            let ((_, axes), (earlier, earlier_axes)) = (recent[0], recent[period]);
            let covers = is_covered(point - earlier, [0, 1].map(|axis| axes[axis] - earlier_axes[axis]));
            // A return to 0 itself is a nucleus, which solves the equation at every later step too.
            if covers && !std::mem::replace(&mut is_met[period], true) && period < walk.trace.steps as usize {
                let faintness = largest + (period as f64).log2();
                found.push(Candidate { steps: walk.trace.steps, period: period as u32, faintness });
            }
        }
        if !walk.advance(task)? {
            return Ok((found, walk.ending()));
        }
    }
}

/// Whether `gap` lies in the ellipse that has these two conjugate radii.
fn is_covered(gap: Complex64, [first, second]: [Complex64; 2]) -> bool {
    let cross = |one: Complex64, other: Complex64| (one.conj() * other).im;
    cross(gap, second).powi(2) + cross(first, gap).powi(2) < cross(first, second).powi(2)
}

/// The later point minus the earlier one.
fn gap(later: &Trace, earlier: &Trace, bits: i32) -> WideComplex {
    later.fixed_point(bits).minus(&earlier.fixed_point(bits)).to_wide()
}

fn refine(scope: &Scope, seed: &Point, candidate: &Candidate, task: &Task) -> Result<Option<Misiurewicz>, Cancelled> {
    let (bits, mut constant) = (SPARE_BITS - scope.exponent(), seed.clone());
    for number in 0..MOST_PASSES {
        task.report(Phase::Search, f64::from(number) / f64::from(MOST_PASSES));
        let mut earlier = Trace::new(scope.hybrid, &constant, bits);
        earlier.go_to(candidate.steps - candidate.period, task)?;
        let mut later = earlier.clone();
        if !later.go_to(candidate.steps, task)? {
            break;
        }
        let Some(inverse) = (later.by_constant() + earlier.by_constant() * Wide::from(-1.0)).inverse() else { break };
        let miss = inverse * gap(&later, &earlier, bits);
        constant = constant.moved_by(-miss);
        if !scope.is_near(constant.offset_from(seed)) {
            break;
        }
        if miss.exponent < scope.exponent() - SETTLED_BITS {
            return classify(scope, &constant, candidate, task);
        }
    }
    Ok(None)
}

/// Finds the least preperiod and period of a solution. `None` if it is a nucleus.
fn classify(scope: &Scope, point: &Point, solved: &Candidate, task: &Task) -> Result<Option<Misiurewicz>, Cancelled> {
    let bits = SPARE_BITS - scope.exponent();
    let rounding = |trace: &Trace| trace.by_constant().exponent + scope.exponent() - SAME_BITS;
    let is_same =
        |later: &Trace, earlier: &Trace| gap(later, earlier, bits).exponent < rounding(later).max(rounding(earlier));
    let mut earlier = Trace::new(scope.hybrid, point, bits);
    let mut later = earlier.clone();
    if !later.go_to(solved.period, task)? || later.point().exponent < rounding(&later) {
        return Ok(None);
    }
    later.step();
    while !is_same(&later, &earlier) {
        if later.steps >= solved.steps || !later.go_to(later.steps + 1, task)? {
            return Ok(None);
        }
        earlier.step();
    }
    let mut round = earlier.clone();
    while round.go_to(round.steps + scope.phases(), task)? && round.steps < later.steps && !is_same(&round, &earlier) {}
    // On the real axis a hybrid's orbit can pass through 0 out of phase, and then its cycle attracts.
    if later.is_attracted() {
        return Ok(None);
    }
    let places = PLACES - Wide::new(1.0, scope.exponent()).log10().floor() as i32;
    let point = Point { re: point.re.rounded(places), im: point.im.rounded(places) };
    Ok(Some(Misiurewicz { point, preperiod: earlier.steps, period: round.steps - earlier.steps }))
}
