//! The first jump: a power series in a sample's offset, carried along the reference until it would fail.
//!
//! The recurrence is derived under "From the start" in docs/jumps.md.

use std::ops::ControlFlow;

use super::crossing::Crossings;
use super::jump::{Jump, MOST_TERMS, flushed};
use super::series::Bends;
use super::walk::Table;
use super::{ATTRACTED_EXPONENT, Limits};
use crate::formula::quadratic;
use crate::number::{Complex64, Wide, WideComplex};
use crate::orbit::{Landing, Orbit, Stride};

/// A landing below this power of two gets a unit of its own, or its square could leave the range of float32.
const SMALLEST_PLAIN_EXPONENT: i32 = -20;
/// A stride that leaves the offset this many bits smaller beside the orbit is no place to land. It has passed 0.
const LANDING_BITS: i32 = 8;

/// The offset from the reference is `spread * Σ terms[k] v^(k+1)`, with `terms[0]` = 1.
#[derive(Clone, Copy)]
struct Series {
    landing: Landing,
    spread: WideComplex,
    terms: [Complex64; MOST_TERMS],
}

impl Series {
    /// The offset over the size of the orbit, as a power of two.
    fn relative_spread(&self) -> i32 {
        self.spread.exponent - self.landing.point.exponent
    }

    fn bend(&mut self, bends: Option<Bends>) {
        if let Some(bends) = bends {
            self.terms = bends.apply(&self.terms).map(flushed);
        }
    }

    /// Adds `added * v` to the offset.
    fn add(&mut self, added: WideComplex) {
        let spread = self.spread + added;
        if spread != self.spread && self.terms[1] != Complex64::ZERO {
            let kept = (self.spread / spread).to_complex();
            self.terms[1..].iter_mut().for_each(|term| *term = flushed(kept * *term));
        }
        self.spread = spread;
    }

    /// The terms fall off geometrically, so the last two outweigh all that follow.
    fn error(&self) -> f64 {
        self.terms[MOST_TERMS - 2].l1_norm() + self.terms[MOST_TERMS - 1].l1_norm()
    }
}

/// Finds the longest jump that serves every sample within a radius of the orbit's own point.
pub(super) struct Start {
    is_julia: bool,
    radius: Wide,
    limits: Limits,
    series: Series,
    /// The last good place to land, while `series` itself is not one.
    fallback: Option<Series>,
    /// The derivative by the first point.
    attraction: WideComplex,
}

impl Start {
    pub fn new(orbit: &Orbit, is_julia: bool, radius: Wide, limits: Limits) -> Self {
        let mut terms = [Complex64::ZERO; MOST_TERMS];
        terms[0] = Complex64::ONE;
        let spread = if is_julia { radius.into() } else { WideComplex::ZERO };
        let series = Series { landing: orbit.start(), spread, terms };
        Self { is_julia, radius, limits, series, fallback: None, attraction: WideComplex::ONE }
    }

    pub fn jump(&self, crossings: Crossings) -> Jump {
        let Series { landing, spread, terms } = self.series;
        let size = landing.point.exponent.max(spread.exponent);
        let unit = if size > SMALLEST_PLAIN_EXPONENT || landing.length == 0 && !self.is_julia { 0 } else { size };
        Jump::new(landing, spread, [&terms, &[]], self.limits.tolerance, unit, crossings)
    }
}

impl Table for Start {
    fn gain(&self) -> i32 {
        self.series.spread.exponent - self.radius.exponent
    }

    fn take(&mut self, stride: &Stride) -> ControlFlow<()> {
        let Self { limits, series: Series { landing, spread, .. }, .. } = *self;
        let constant_spread = if self.is_julia { WideComplex::ZERO } else { self.radius.into() };
        let mut next = Series { landing: stride.landing, ..self.series };
        if landing.length == 0 && !self.is_julia {
            // From 0 the first step is exactly c.
            next.spread = constant_spread;
        } else if spread.exponent >= landing.point.exponent
            || limits.may_set_record(&landing, spread, i32::MAX)
            || limits.straddles(&landing, spread)
        {
            return ControlFlow::Break(());
        } else if let Some(passage) = &stride.passage {
            next.add(passage.by_constant * constant_spread);
            next.bend(Bends::of_passage(passage, next.spread));
            (next.spread, self.attraction) = (next.spread * passage.slope, self.attraction * passage.slope);
        } else {
            next.bend(Bends::of_step(landing.point, spread));
            [next.spread, self.attraction] = [spread, self.attraction]
                .map(|offset| quadratic::derivative(&landing.point, &offset, &WideComplex::ZERO));
            next.add(constant_spread);
        }

        // A Julia orbit may also contract by passing 0, but then by no more than the view's size.
        let attracted = ATTRACTED_EXPONENT + if self.is_julia { self.radius.exponent.min(0) } else { 0 };
        if self.attraction.exponent < attracted || !limits.allow_landing(next.landing.point, WideComplex::ZERO) {
            return ControlFlow::Break(());
        }
        let error = next.error();
        if error > limits.tolerance || error.is_nan() || !limits.allow_landing(next.landing.point, next.spread) {
            self.series = self.fallback.unwrap_or(self.series);
            return ControlFlow::Break(());
        }
        let best = self.fallback.as_ref().unwrap_or(&self.series);
        if next.relative_spread() + LANDING_BITS >= best.relative_spread() || landing.length == 0 {
            self.fallback = None;
        } else if self.fallback.is_none() {
            self.fallback = Some(self.series);
        }
        self.series = next;
        ControlFlow::Continue(())
    }
}
