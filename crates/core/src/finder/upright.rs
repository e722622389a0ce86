//! The rotation, mirror and skew in which the miniature of a formula that is not holomorphic looks like its set.
//!
//! One period is w → U g(w) + L (c - c₀) / s, as `trace` derives. With w = V v, for any V that only turns or reflects,
//! it is v → V⁻¹ U g(V v) + C, where c - c₀ = s L⁻¹ V C. Every V makes the miniature round. The one that brings
//! V⁻¹ U g V nearest to g makes it upright. With folds it may not reach g, and the miniature is then a relative of the set.

use std::f64::consts::TAU;

use super::Upright;
use super::trace::Trace;
use crate::formula::Hybrid;
use crate::location::{Location, Point};
use crate::number::{Complex64, WideComplex, WideMatrix};
use crate::skew::Orientation;
use crate::task::{Cancelled, Task};

/// Points of the unit circle at which two maps are compared.
const PROBES: u32 = 72;
/// The best turn is sought by degrees, and then by halving this many times.
const NARROWINGS: u32 = 10;
/// Below this likeness a miniature is no copy of the set. One of z² can be a Tricorn, in a hybrid that reflects.
const LEAST_LIKENESS: f64 = 0.25;
/// Of turns that are alike to within this, as under a symmetry, the one is taken that is nearest the plane's own.
const TIE: f64 = 1e-4;

/// A nucleus on a fold, such as the Burning Ship's on the real axis, has other derivatives on each side of it.
/// This is the trace on the side where the miniature is larger.
pub fn larger_side(hybrid: &Hybrid, nucleus: &Point, near: &Trace, bits: i32, task: &Task) -> Result<Trace, Cancelled> {
    let aside = WideComplex::new(Complex64::cis(1.0), near.size().exponent - 44);
    let side = |offset| {
        let mut trace = Trace::new(hybrid, &nucleus.moved_by(offset), bits);
        trace.go_to(near.steps, task).map(|_| trace)
    };
    let [one, other] = [side(aside)?, side(-aside)?];
    Ok(if other.size().log2() > one.size().log2() + TIE { other } else { one })
}

/// V: a reflection in the real axis or none, and then a turn.
#[derive(Clone, Copy)]
struct Pose {
    angle: f64,
    reflects: bool,
}

impl Pose {
    fn apply(self, v: Complex64) -> Complex64 {
        Complex64::cis(self.angle) * if self.reflects { v.conj() } else { v }
    }
}

fn direction(matrix: WideMatrix, vector: Complex64) -> Complex64 {
    (matrix * WideComplex::from(vector)).in_units(matrix.exponent)
}

/// `None` if the miniature is stretched beyond what a skew can undo.
pub fn orientation(hybrid: &Hybrid, trace: &Trace) -> Option<Upright> {
    let (step, by_start, inverse) = (&hybrid.steps()[0], trace.by_start(), trace.by_constant().inverse()?);
    let raised = |v| step.next(v, Complex64::ZERO);
    let likeness = |pose: Pose, reflects_model: bool| {
        let agreement = |index| {
            let v = Complex64::cis(TAU * (f64::from(index) + 0.5) / f64::from(PROBES));
            let (image, model) = (direction(by_start, raised(pose.apply(v))), raised(v));
            (image * pose.apply(if reflects_model { model.conj() } else { model }).conj()).re / image.norm()
        };
        (0..PROBES).map(agreement).sum::<f64>() / f64::from(PROBES)
    };
    let is_mirrored = Location::is_usually_mirrored(&Hybrid::from(step.clone()).into());
    let down = if is_mirrored { Complex64::I } else { -Complex64::I };
    let seen = |pose: Pose| {
        let [right, down] = [Complex64::ONE, down].map(|axis| direction(inverse, pose.apply(axis)));
        Orientation::of(right, down)
    };
    let best = |reflects_model: bool| {
        let mut found = Vec::new();
        for reflects in [false, true] {
            let at = |angle: f64| likeness(Pose { angle, reflects }, reflects_model);
            found.extend(peaks(at).map(|angle| (at(angle), seen(Pose { angle, reflects }))));
        }
        let most = found.iter().map(|(likeness, _)| *likeness).fold(f64::MIN, f64::max);
        let strangeness = |seen: &Orientation| {
            (seen.mirror != is_mirrored, ((seen.rotation + 180.0) % 360.0 - 180.0).abs().round() as i32)
        };
        let tied = found.into_iter().filter(|(likeness, _)| *likeness > most - TIE).filter_map(|(_, seen)| seen);
        tied.min_by_key(strangeness).map(|seen| (most, seen))
    };
    let direct = best(false).filter(|(likeness, _)| *likeness > LEAST_LIKENESS);
    let (_, Orientation { rotation, mirror, mut skew, .. }) = direct.or_else(|| best(true))?;
    // No screen shows the digits that this drops, and they would make a level miniature read as a tilted one.
    if skew.stretch < 1.0 + TIE {
        skew = Default::default();
    }
    Some(Upright { rotation: (rotation * 100.0).round() % 36_000.0 / 100.0, mirror, skew })
}

/// The angles at which a function of them is greatest among its neighbours.
fn peaks(at: impl Fn(f64) -> f64) -> impl Iterator<Item = f64> {
    const COARSE: usize = 360;
    let spacing = TAU / COARSE as f64;
    let values = Vec::from_fn(COARSE, |index| at(spacing * index as f64));
    let most = values.iter().copied().fold(f64::MIN, f64::max);
    let is_peak = move |index: &usize| {
        let [before, here, after] = [COARSE - 1, 0, 1].map(|ahead| values[(index + ahead) % COARSE]);
        here > before && here >= after && here > most - 0.05 && here > LEAST_LIKENESS / 2.0
    };
    (0..COARSE).filter(is_peak).map(move |index| {
        let (mut angle, mut width) = (spacing * index as f64, spacing);
        for _ in 0..NARROWINGS {
            width /= 2.0;
            let better = |best, next| if at(next) > at(best) { next } else { best };
            angle = [angle - width, angle + width].into_iter().fold(angle, better);
        }
        angle
    })
}
