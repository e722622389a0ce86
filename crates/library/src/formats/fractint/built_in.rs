//! The types and formulas that the built-in steps can spell, which are then exact at every depth.

use cardioid_core::formula::{ESCAPE_NORM, Hybrid, Named, Step};
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::{Complex64, Decimal};
use cardioid_core::typed::Typed;

use super::look::Orbit;
use super::text::code;
use super::types::{Side, Type};
use super::{frame, script, settings};
use crate::formats::count::{Count, PLAIN_BAILOUT};
use crate::formats::error::Result;
use crate::formats::par::Entry;

/// Nobody spells a built-in step in more, and a longer text is not worth trying.
const LONGEST_CODE: usize = 400;

pub struct BuiltIn {
    step: Step,
    /// Of a Julia set.
    constant: Option<Point>,
    /// Whether Fractint's step is this one with the imaginary axis reversed.
    is_conjugate: bool,
    bailout: f64,
    /// How many of our first steps Fractint leaves uncounted.
    uncounted: f64,
}

/// The named step that does to z̄ what `step` does to z. Fractint's ships stand upright in that way.
fn named_conjugate(step: &Step) -> Option<Step> {
    let points = (1..=32).map(|index| Complex64::cis(2.4 * f64::from(index)));
    Named::ALL.iter().filter_map(|named| named.step(step.power()).ok()).find(|named| {
        points
            .clone()
            .all(|z| (named.next(z.conj(), Complex64::ZERO).conj() - step.next(z, Complex64::ZERO)).norm() < 1e-9)
    })
}

impl BuiltIn {
    /// `None` for any other type, a power that no step has, or a start other than zero.
    pub fn of_type(kind: &Type, entry: &Entry, parameters: &[Decimal; 10]) -> Option<Self> {
        let [power, imaginary_power] = [2, 3].map(|place| parameters[place].to_f64());
        let (family, power) = match kind.name {
            "mandel" | "julia" => ("mandelbrot", 2),
            "mandel4" | "julia4" => ("mandelbrot", 4),
            "manzpower" | "julzpower" if power.fract() == 0.0 && imaginary_power == 0.0 => ("mandelbrot", power as u32),
            "burning-ship" => ("burning-ship", power as u32),
            _ => return None,
        };
        let (first, is_julia) =
            (Point { re: parameters[0].clone(), im: parameters[1].clone() }, kind.side == Side::Julia);
        let starts_elsewhere = [0, 1].iter().any(|part| settings::number(entry, "initorbit", *part).is_some());
        if !is_julia && (first != Point::default() || starts_elsewhere) {
            return None;
        }
        let starts_at_zero = settings::method(entry, "initorbit").is_some_and(|start| start != "pixel");
        Some(Self {
            step: Named::find(family)?.step(power).ok()?,
            constant: is_julia.then_some(first),
            is_conjugate: kind.name == "burning-ship",
            bailout: settings::bailout(entry, kind.bailout),
            // Its Mandelbrot sets start from z = c.
            uncounted: f64::from(if is_julia { kind.name == "julia" } else { !starts_at_zero }),
        })
    }

    pub fn of_source(source: &str, typed: impl FnOnce() -> Result<Typed>) -> Option<Self> {
        let code = code(source).replace(' ', "");
        if code.len() > LONGEST_CODE || code.contains("ismand") {
            return None;
        }
        let (_, bound) = code.trim_end_matches([',', '\n']).rsplit_once("|z|<")?;
        let bailout = bound.trim_start_matches('=').parse().ok()?;
        let typed = typed().ok()?;
        let [step] = typed.hybrid()?.steps() else { return None };
        let conjugate = named_conjugate(step).filter(|_| step.named().is_none());
        let somewhere = Point { re: Decimal::literal("1"), im: Decimal::default() };
        let start = *typed.orbit(&Location::default(), &somewhere, 1).0.first()?;
        Some(Self {
            is_conjugate: conjugate.is_some(),
            step: conjugate.unwrap_or(step.clone()),
            constant: None,
            bailout,
            uncounted: f64::from(start != Complex64::ZERO),
        })
    }

    /// Whether a look can give the step this entry's colours. Its orbits run on to our own escape radius.
    pub fn can_draw(&self, entry: &Entry) -> bool {
        let is_cut_round = settings::method(entry, "bailoutest").is_none_or(|test| test == "mod");
        let reads_angle = settings::sectors(entry).is_some() || settings::outside(entry) == "atan";
        let suits_bailout = match settings::number(entry, "potential", 0) {
            Some(_) => self.step.power() == 2 && self.bailout != PLAIN_BAILOUT && Count::is_exact(self.bailout),
            None => !reads_angle || (self.bailout == ESCAPE_NORM && !self.is_conjugate),
        };
        is_cut_round && suits_bailout && !script::follows_inside(entry) && !script::follows_outside(entry)
    }

    pub fn lay_over(self, location: &mut Location) -> Orbit {
        let orbit = Orbit::BuiltIn { power: self.step.power(), bailout: self.bailout, uncounted: self.uncounted };
        if self.is_conjugate {
            frame::conjugate(location);
        }
        location.formula = Hybrid::from(self.step).into();
        if let Some(constant) = self.constant {
            (location.set, location.julia) = (Set::Julia, constant);
        }
        orbit
    }
}
