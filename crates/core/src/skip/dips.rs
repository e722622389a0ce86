//! Jumps from near 0, along the critical orbit: the smaller z is, the farther one polynomial carries it.
//!
//! The recurrences are derived under "From near 0" in docs/jumps.md.

use std::ops::ControlFlow;

use super::jump::{MOST_CROSS_TERMS, flushed};
use super::series::{Bends, LINEAR_EXPONENT, product_term};
use super::walk::Table;
use super::{ATTRACTED_EXPONENT, Limits, MINUS_INFINITY};
use crate::formula::quadratic;
use crate::number::{Complex64, Wide, WideComplex, scale};
use crate::orbit::{Landing, Stride};

/// Near a minibrot one jump is repeated in place of z² + c, so its error acts like rounding.
/// As a share of z², it must be about as small.
const ROUNDING: f64 = 1.0 / (1u64 << 44) as f64;
/// A jump may end where its offset, beside the orbit, is this many bits short of the most it has been.
/// Just after passing 0 it is far shorter, and the sum of the two would lose it.
const LANDING_BITS: i32 = 4;
/// A radius whose error is too large is quartered. That divides the first term left out by 4^12.
const SHRINK_BITS: i32 = 2;
/// An orbit with a part of this power of two, or more, is sure to escape within two steps.
const ESCAPING_EXPONENT: i32 = 3;

pub(super) const TERMS: usize = 12;
/// Each polynomial is carried this many terms further than it is used, to measure what it leaves out.
const GAUGE_TERMS: usize = 2;

/// With `u = z² / 2^radius_exponent + shift * v`, the offset from `landing` is
/// `spread * (Σ terms[k] u^(k+1) + v Σ cross_terms[k] u^(k+1) + curve v²)` for |u| ≤ 1.
///
/// Folding the effect of c into `u` leaves the cross terms tiny, so that two polynomials do for a full
/// series in both variables.
#[derive(Clone)]
pub(super) struct Dip {
    pub landing: Landing,
    pub radius_exponent: i32,
    pub shift: WideComplex,
    pub spread: WideComplex,
    pub terms: [Complex64; TERMS + GAUGE_TERMS],
    pub cross_terms: [Complex64; MOST_CROSS_TERMS + GAUGE_TERMS],
    pub curve: Complex64,
    /// The coefficients of v³ and v²u, which are left out.
    neglected: [Complex64; 2],
}

enum Refusal {
    /// The step needs a radius smaller by this power of two.
    Shrink(i32),
    End,
}

impl Dip {
    /// The same polynomial over a radius smaller by `2^bits`.
    pub fn shrink(&mut self, bits: i32) {
        self.radius_exponent -= bits;
        self.spread.exponent -= bits;
        self.shift = WideComplex::new(self.shift.mantissa, self.shift.exponent + bits);
        // Finite, so that a zero stays one.
        let growth = scale(1.0, bits.min(1000));
        (self.curve, self.neglected[0]) = (self.curve * growth, self.neglected[0] * growth);
        for terms in [&mut self.terms[..], &mut self.cross_terms] {
            for (index, term) in terms.iter_mut().enumerate() {
                *term = flushed(*term * scale(1.0, -bits * index as i32));
            }
        }
    }

    /// The error allowed in `u`: rounding, or else too little to move a sample.
    pub fn tolerance(&self, limits: Limits) -> f64 {
        ROUNDING.max(limits.tolerance * self.shift.abs().to_f64())
    }

    /// The derivative by z², over the size of the orbit, as a power of two.
    fn relative_gain(&self) -> i32 {
        self.spread.exponent - self.radius_exponent - self.landing.point.exponent
    }

    /// Whether the radius, once smaller by `2^bits`, still has half of its room for z².
    pub fn has_room(&self, bits: i32, smallest_exponent: i32) -> bool {
        self.shift.abs().exponent + bits < 0 && self.radius_exponent - bits > smallest_exponent
    }

    fn bend(&mut self, bends: Option<Bends>) {
        let Some(bends) = bends else { return };
        if self.cross_terms[0] != Complex64::ZERO {
            let (doubled, cross_terms) = (bends.0[0] * 2.0, self.cross_terms);
            for (index, term) in self.cross_terms.iter_mut().enumerate().skip(1) {
                *term += doubled * product_term(&self.terms, &cross_terms, index);
            }
            self.neglected[1] += doubled * self.curve;
        }
        self.terms = bends.apply(&self.terms);
    }

    /// Adds `added * v` to the offset. That moves `u`, so each polynomial is expanded about the new one.
    fn add(&mut self, added: WideComplex) {
        let added_shift = added / self.spread;
        self.shift = self.shift + added_shift;
        if added_shift.exponent > LINEAR_EXPONENT {
            let (added, Self { terms, cross_terms, curve, neglected, .. }) = (added_shift.to_complex(), self);
            *curve += added * (added * terms[1] - cross_terms[0]);
            neglected[0] += added * (added * (cross_terms[1] - added * terms[2]) - neglected[1]);
            neglected[1] += added * (added * terms[2] * 3.0 - cross_terms[1] * 2.0);
            for (index, term) in cross_terms.iter_mut().enumerate() {
                *term -= added * terms[index + 1] * (index + 2) as f64;
            }
        }
    }

    fn advanced(&self, stride: &Stride, radius: WideComplex, limits: Limits) -> Result<Self, Refusal> {
        let point = self.landing.point;
        let spread = match &stride.passage {
            Some(passage) => self.spread * passage.slope,
            None => quadratic::derivative(&point, &self.spread, &WideComplex::ZERO),
        };
        let is_attracted = spread.exponent - self.radius_exponent < ATTRACTED_EXPONENT;
        if is_attracted || !limits.allow_landing(stride.landing.point, WideComplex::ZERO) {
            return Err(Refusal::End);
        }
        let excess = (self.spread.exponent + 1 - point.exponent).max(spread.exponent - limits.largest_spread_exponent);
        if excess > 0 {
            return Err(Refusal::Shrink(excess));
        }
        if limits.may_set_record(&self.landing, self.spread, self.radius_exponent - 1) {
            return Err(Refusal::Shrink(1));
        }

        let mut next = Self { landing: stride.landing, ..*self };
        if let Some(passage) = &stride.passage {
            next.add(passage.by_constant * radius);
            next.bend(Bends::of_passage(passage, self.spread));
            next.spread = spread;
        } else {
            next.bend(Bends::of_step(point, self.spread));
            next.spread = spread;
            next.add(radius);
        }
        if next.shift.abs().exponent >= 0 {
            return Err(Refusal::End);
        }
        let left_out = [&next.terms[TERMS..], &next.cross_terms[MOST_CROSS_TERMS..], &next.neglected];
        let error: f64 = left_out.into_iter().flatten().map(Complex64::l1_norm).sum();
        if error <= next.tolerance(limits) { Ok(next) } else { Err(Refusal::Shrink(SHRINK_BITS)) }
    }
}

/// The longest jump for each radius, by falling radius and rising length.
pub(super) struct Dips {
    pub list: Vec<Dip>,
    /// No sample needs a radius below this power of two.
    pub smallest_exponent: i32,
    /// How near 0 the critical orbit itself came, as a power of two.
    pub nearest_exponent: i32,
    /// How far it was followed.
    pub steps: u64,
}

impl Dips {
    fn record(&mut self, dip: &Dip) {
        if dip.landing.length > self.list.last().map_or(0, |last| last.landing.length) {
            self.list.push(dip.clone());
        }
    }
}

/// Finds them all in one walk along the critical orbit.
pub(super) struct Descent {
    /// How far the constant strays from the orbit's own.
    radius: WideComplex,
    limits: Limits,
    dips: Dips,
    dip: Dip,
    /// The last good place to land, while `dip` itself is not one.
    fallback: Option<Dip>,
    largest_gain: i32,
}

impl Descent {
    pub fn new(radius: Wide, smallest_exponent: i32, limits: Limits) -> Self {
        let radius_exponent = limits.largest_spread_exponent - 1;
        let dip = Dip {
            landing: Landing::first(WideComplex::ZERO),
            radius_exponent,
            shift: WideComplex::new(radius.mantissa.into(), radius.exponent - radius_exponent),
            spread: WideComplex::new(Complex64::ONE, radius_exponent),
            terms: std::array::from_fn(|index| if index == 0 { Complex64::ONE } else { Complex64::ZERO }),
            cross_terms: Default::default(),
            curve: Complex64::ZERO,
            neglected: Default::default(),
        };
        let dips = Dips { list: Vec::new(), smallest_exponent, nearest_exponent: 0, steps: 0 };
        Self { radius: radius.into(), limits, dips, dip, fallback: None, largest_gain: MINUS_INFINITY }
    }

    pub fn finish(mut self, has_run_out: bool) -> Dips {
        // An orbit that escapes or runs out takes its samples with it, and what they lose no longer matters.
        let is_final = self.dip.landing.point.exponent >= ESCAPING_EXPONENT || has_run_out;
        self.dips.record(self.fallback.as_ref().filter(|_| !is_final).unwrap_or(&self.dip));
        self.dips
    }
}

impl Table for Descent {
    fn gain(&self) -> i32 {
        self.dip.spread.exponent - self.dip.radius_exponent
    }

    fn take(&mut self, stride: &Stride) -> ControlFlow<()> {
        let Self { dips, dip, fallback, largest_gain, limits, .. } = self;
        if dip.landing.length == 0 {
            if !dip.has_room(0, dips.smallest_exponent) || !limits.allow_landing(stride.landing.point, dip.spread) {
                return ControlFlow::Break(());
            }
            dip.landing = stride.landing;
        }
        while dip.landing.length < stride.landing.length {
            match dip.advanced(stride, self.radius, *limits) {
                Ok(advanced) => {
                    *largest_gain = dip.relative_gain().max(*largest_gain);
                    if advanced.relative_gain() + LANDING_BITS >= *largest_gain {
                        *fallback = None;
                    } else if fallback.is_none() {
                        *fallback = Some(dip.clone());
                    }
                    *dip = advanced;
                }
                Err(Refusal::Shrink(bits)) if dip.has_room(bits, dips.smallest_exponent) => {
                    dips.record(fallback.as_ref().unwrap_or(dip));
                    dip.shrink(bits);
                }
                Err(_) => return ControlFlow::Break(()),
            }
        }
        dips.nearest_exponent = dips.nearest_exponent.min(stride.landing.point.exponent);
        dips.steps = stride.landing.length;
        ControlFlow::Continue(())
    }
}
