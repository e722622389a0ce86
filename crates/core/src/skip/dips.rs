//! Jumps from near 0, along the critical orbit: the smaller z is, the farther one polynomial carries it.

use std::ops::ControlFlow;

use super::Limits;
use super::jump::{Landing, MOST_CROSS_TERMS, flushed, square_term};
use super::start::{ATTRACTED_EXPONENT, LINEAR_EXPONENT};
use crate::number::{Complex64, Wide, WideComplex, scale};
use crate::orbit::Orbit;
use crate::task::{Cancelled, Task};

/// The error allowed, as a share of z². Near a minibrot one jump is repeated in place of z² + c,
/// so its error acts like rounding and must be about as small.
pub(super) const TOLERANCE: f64 = 1.0 / (1u64 << 44) as f64;
/// The error allowed, as a share of the view's radius.
const VIEW_TOLERANCE: f64 = 1.0 / (1u64 << 28) as f64;

pub(super) const TERMS: usize = 12;
/// Each polynomial is carried this many terms further than it is used, to measure what it leaves out.
const GAUGE_TERMS: usize = 2;

/// With `u = z² / 2^radius_exponent + shift * v`, the offset from `landing` is
/// `spread * (Σ terms[k] u^(k+1) + v Σ cross_terms[k] u^(k+1))` for |u| ≤ 1.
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
    /// The coefficients of v² and v²u, which are left out.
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
        self.neglected[0] *= scale(1.0, bits.min(1000));
        for terms in [&mut self.terms[..], &mut self.cross_terms] {
            for (index, term) in terms.iter_mut().enumerate() {
                *term = flushed(*term * scale(1.0, -bits * index as i32));
            }
        }
    }

    /// Whether the radius, once smaller by `2^bits`, still has half of its room for z².
    pub fn has_room(&self, bits: i32, smallest_exponent: i32) -> bool {
        self.shift.abs().exponent + bits < 0 && self.radius_exponent - bits > smallest_exponent
    }

    fn advance(&mut self, next: WideComplex, constant_spread: WideComplex, limits: Limits) -> Result<(), Refusal> {
        let point = self.landing.point;
        let spread = self.spread * point * 2.0;
        if spread.exponent - self.radius_exponent < ATTRACTED_EXPONENT || !limits.allow_landing(next, WideComplex::ZERO)
        {
            return Err(Refusal::End);
        }
        let excess =
            (self.spread.exponent + 1 - point.exponent).max(spread.exponent - limits.largest_spread_exponent());
        if excess > 0 {
            return Err(Refusal::Shrink(excess));
        }
        let added_shift = constant_spread / spread;
        let shift = self.shift + added_shift;
        if shift.abs().exponent >= 0 {
            return Err(Refusal::End);
        }

        let is_linear = self.spread.exponent - point.exponent < LINEAR_EXPONENT;
        let (mut terms, mut cross_terms, mut neglected) = (self.terms, self.cross_terms, self.neglected);
        if !is_linear {
            let bend = (self.spread / point).to_complex();
            for (index, term) in terms.iter_mut().enumerate().skip(1) {
                *term += bend * 0.5 * square_term(&self.terms, index);
            }
            if self.cross_terms[0] != Complex64::ZERO {
                for (index, term) in cross_terms.iter_mut().enumerate().skip(1) {
                    let products = (0..index).map(|low| self.terms[low] * self.cross_terms[index - 1 - low]);
                    *term += bend * products.sum::<Complex64>();
                }
                neglected[1] += bend * neglected[0];
            }
        }
        if added_shift.exponent > LINEAR_EXPONENT {
            let added = added_shift.to_complex();
            neglected[0] += added * (added * terms[1] - cross_terms[0]);
            neglected[1] += added * (added * terms[2] * 3.0 - cross_terms[1] * 2.0);
            for (index, term) in cross_terms.iter_mut().enumerate() {
                *term -= added * terms[index + 1] * (index + 2) as f64;
            }
        }

        let left_out = |terms: &[Complex64]| terms.iter().map(Complex64::l1_norm).sum::<f64>();
        if left_out(&terms[TERMS..]) + left_out(&cross_terms[MOST_CROSS_TERMS..]) > TOLERANCE {
            return Err(Refusal::Shrink(2));
        }
        if neglected[0].l1_norm() > VIEW_TOLERANCE * shift.abs().to_f64() || neglected[1].l1_norm() > TOLERANCE {
            return Err(Refusal::End);
        }
        *self = Self { landing: self.landing.next(next), shift, spread, terms, cross_terms, neglected, ..*self };
        Ok(())
    }
}

/// The longest jump for each radius, by falling radius and rising length.
pub(super) struct Dips {
    pub list: Vec<Dip>,
    /// No sample needs a radius below this power of two.
    pub smallest_exponent: i32,
    /// How near 0 the critical orbit itself came, as a power of two.
    pub nearest_exponent: i32,
}

/// `radius` is how far the constant strays from the orbit's own.
pub(super) fn find(
    orbit: &mut Orbit,
    radius: Wide,
    smallest_exponent: i32,
    limits: Limits,
    task: &Task,
) -> Result<Dips, Cancelled> {
    let radius_exponent = limits.largest_spread_exponent() - 1;
    let mut dip = Dip {
        landing: Landing::first(WideComplex::ZERO),
        radius_exponent,
        shift: WideComplex::new(radius.mantissa.into(), radius.exponent - radius_exponent),
        spread: WideComplex::new(Complex64::ONE, radius_exponent),
        terms: std::array::from_fn(|index| if index == 0 { Complex64::ONE } else { Complex64::ZERO }),
        cross_terms: Default::default(),
        neglected: Default::default(),
    };
    let mut dips = Dips { list: Vec::new(), smallest_exponent, nearest_exponent: 0 };
    let record = |list: &mut Vec<Dip>, dip: &Dip| {
        if dip.landing.length > list.last().map_or(0, |last| last.landing.length) {
            list.push(dip.clone());
        }
    };
    orbit.walk(task, |index, point| {
        if index == 1 {
            if !dip.has_room(0, smallest_exponent) || !limits.allow_landing(point, dip.spread) {
                return ControlFlow::Break(());
            }
            dip.landing = dip.landing.next(point);
        }
        while dip.landing.length < index {
            let Err(refusal) = dip.advance(point, radius.into(), limits) else { break };
            record(&mut dips.list, &dip);
            match refusal {
                Refusal::Shrink(bits) if dip.has_room(bits, smallest_exponent) => dip.shrink(bits),
                _ => return ControlFlow::Break(()),
            }
        }
        if index > 0 {
            dips.nearest_exponent = dips.nearest_exponent.min(point.exponent);
        }
        if index < limits.iterations { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    record(&mut dips.list, &dip);
    Ok(dips)
}
