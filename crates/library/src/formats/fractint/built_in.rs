//! The types that the built-in steps can spell, which are then exact at every depth.

use cardioid_core::formula::{Hybrid, Named, Step};
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Decimal;

use super::frame;

pub struct BuiltIn {
    pub step: Step,
    /// Of a Julia set.
    pub constant: Option<Point>,
    /// Whether Fractint's step is this one with the imaginary axis reversed.
    pub is_conjugate: bool,
    /// How many of our first steps Fractint leaves uncounted.
    pub uncounted: f64,
}

impl BuiltIn {
    /// `None` for any other type, a power that no step has, or a start other than zero.
    pub fn of_type(kind: &str, parameters: &[Decimal]) -> Option<Self> {
        let [power, imaginary_power] = [2, 3].map(|place| parameters[place].to_f64());
        let whole = (power.fract() == 0.0 && imaginary_power == 0.0).then_some(power as u32);
        let (family, power, set) = match kind {
            "mandel" => ("mandelbrot", 2, Set::Mandelbrot),
            "julia" => ("mandelbrot", 2, Set::Julia),
            "mandel4" => ("mandelbrot", 4, Set::Mandelbrot),
            "julia4" => ("mandelbrot", 4, Set::Julia),
            "manzpower" => ("mandelbrot", whole?, Set::Mandelbrot),
            "julzpower" => ("mandelbrot", whole?, Set::Julia),
            "burning-ship" => ("burning-ship", power as u32, Set::Mandelbrot),
            _ => return None,
        };
        let first = Point { re: parameters[0].clone(), im: parameters[1].clone() };
        if set == Set::Mandelbrot && first != Point::default() {
            return None;
        }
        Some(Self {
            step: Named::find(family)?.step(power).ok()?,
            constant: (set == Set::Julia).then_some(first),
            is_conjugate: kind == "burning-ship",
            // A Mandelbrot set starts from z = c there.
            uncounted: f64::from(set == Set::Mandelbrot || kind == "julia"),
        })
    }

    pub fn lay_over(&self, location: &mut Location) {
        if self.is_conjugate {
            frame::conjugate(location);
        }
        location.formula = Hybrid::from(self.step.clone()).into();
        if let Some(constant) = &self.constant {
            (location.set, location.julia) = (Set::Julia, constant.clone());
        }
    }
}
