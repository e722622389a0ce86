//! The view of a whole set, for any formula.

mod constant;
mod extent;
mod trial;

use std::f64::consts::FRAC_PI_8;

use crate::classics::Classic;
use crate::formula::{Formula, quadratic};
use crate::location::{Location, Point, Set};
use crate::number::{Complex64, Decimal};
use crate::skew::Skew;

/// The home span is wide enough for the Mandelbrot set, and in this shape tall enough too.
const ASPECT: f64 = 1.35;
const MARGIN: f64 = 1.04;
/// An outline that was sought on a grid is less sure.
const ROUGH_MARGIN: f64 = 1.1;
/// A set whose middle is this far below the real axis is a ship with its masts down.
const CAPSIZED: f64 = -0.2;
/// What is shown of a formula whose extent is not known.
const USUAL_RADIUS: f64 = 1.5;

impl Location {
    /// A formula's whole set, the way up in which it is usually shown, and with a Julia constant that suits it.
    pub fn home_of(formula: &Formula, set: Set) -> Self {
        if let Some(classic) = Classic::of(formula) {
            return Self { formula: formula.clone(), ..classic.home(set) };
        }
        let plain = Self { formula: formula.clone(), ..Self::home(set) };
        if formula.is_quadratic() {
            return plain;
        }
        let Some(hybrid) = formula.hybrid() else { return plain.overview() };
        let julia = constant::striking(hybrid).map_or(plain.julia.clone(), |constant| rounded(constant, 3));
        Self { mirror: Self::is_usually_mirrored(formula), julia, ..plain }.overview()
    }

    /// Whether a formula's sets are usually shown with the imaginary axis pointing down.
    pub fn is_usually_mirrored(formula: &Formula) -> bool {
        let folding = formula.hybrid().filter(|hybrid| !hybrid.is_holomorphic());
        folding.is_some_and(|hybrid| middle(&extent::outline(hybrid, None)).im < CAPSIZED)
    }

    /// This location's set, whole and turned as it is, in a picture of any shape.
    pub fn overview(&self) -> Self {
        if let Some(Self { re, im, span, aspect, .. }) =
            Classic::of(&self.formula).map(|classic| classic.home(self.set))
        {
            return Self { re, im, span, aspect, skew: Skew::NONE, ..self.clone() };
        }
        let (home, tips) = (Self::home(self.set), self.tips());
        let Point { re, im } = if self.formula.is_quadratic() { home.centre() } else { rounded(middle(&tips), 2) };
        let (centre, turn) = (Complex64::new(re.to_f64(), im.to_f64()), Complex64::cis(-self.rotation.to_radians()));
        let (mut width, mut height) = (home.span.to_f64(), home.span.to_f64() / ASPECT);
        let margin = if self.formula.is_quadratic() { MARGIN } else { ROUGH_MARGIN };
        for across in tips.iter().map(|tip| (tip - centre) * turn * 2.0 * margin) {
            (width, height) = (width.max(across.re.abs()), height.max(across.im.abs()));
        }
        let (span, aspect) = (Decimal::from_wide(width.into(), 3), Some((100.0 * width / height).round() / 100.0));
        Self { re, im, span, aspect, skew: Skew::NONE, ..self.clone() }
    }

    /// Points on the set's outline, among them its farthest in about every direction.
    fn tips(&self) -> Vec<Complex64> {
        let constant = (self.set == Set::Julia).then(|| self.julia.to_wide().to_complex());
        match (self.formula.hybrid(), constant) {
            (Some(hybrid), None) if hybrid.is_quadratic() => quadratic::tips(),
            (Some(hybrid), Some(constant)) if hybrid.is_quadratic() => quadratic::julia_tips(constant),
            (Some(hybrid), _) => extent::outline(hybrid, constant),
            (None, _) => self.formula.typed().and_then(|typed| trial::outline(typed, self)).unwrap_or_else(|| {
                (0..16).map(|part| Complex64::cis(f64::from(part) * FRAC_PI_8) * USUAL_RADIUS).collect()
            }),
        }
    }
}

/// Of the box around these points, or 0 if there are none.
fn middle(points: &[Complex64]) -> Complex64 {
    let along = |part: fn(&Complex64) -> f64| {
        let ends = [f64::min, f64::max].map(|end| points.iter().map(part).reduce(end).unwrap_or(0.0));
        f64::midpoint(ends[0], ends[1])
    };
    Complex64::new(along(|point| point.re), along(|point| point.im))
}

fn rounded(number: Complex64, places: i32) -> Point {
    let [re, im] = [number.re, number.im].map(|part| Decimal::from_wide(part.into(), 17).rounded(places));
    Point { re, im }
}
