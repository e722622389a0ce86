//! What is done to a pixel before the formula sees it: inversion, and forced symmetry.

use cardioid_core::location::Location;
use cardioid_core::number::Complex64;
use cardioid_core::typed::inversion;

use super::settings::{self, number};
use crate::formats::par::Entry;

/// An axis within this share of the span runs through the picture's middle.
const CENTRED: f64 = 0.01;

#[derive(PartialEq)]
pub enum Symmetry {
    /// None is asked for, or Fractint would not use it in this frame.
    Unused,
    /// The pixel whose colour is copied. Fractint works out the top left.
    Folded(&'static str),
    /// Only a part of the picture is a copy.
    Partial,
}

fn centre(location: &Location) -> Complex64 {
    location.centre().to_wide().to_complex()
}

/// The width and height, if the frame is upright.
fn sides(location: &Location) -> Complex64 {
    let span = location.span.to_f64();
    location.skew.apply(Complex64::new(span, span / location.aspect.unwrap_or(1.0)))
}

pub fn symmetry(entry: &Entry, location: &Location) -> Symmetry {
    let is_square = |degrees: f64, step: f64| (degrees / step - (degrees / step).round()).abs() < 1e-9;
    let is_upright = is_square(location.rotation, 360.0) && is_square(location.skew.angle, 90.0);
    let is_off = settings::sectors(entry).is_some() || number(entry, "invert", 2).is_some();
    let (centre, sides) = (centre(location), sides(location));
    let (across, up) = ((centre.re / sides.re).abs(), (centre.im / sides.im).abs());
    let (off_centre, folded) = match settings::method(entry, "symmetry").as_deref() {
        _ if is_off || !is_upright => return Symmetry::Unused,
        Some("xaxis") => (up, "real(pixel) + flip(abs(imag(pixel)))"),
        Some("yaxis") => (across, "flip(imag(pixel)) - abs(real(pixel))"),
        Some("xyaxis") => (across.max(up), "-conj(abs(pixel))"),
        Some("origin") => (across.max(up), "pixel*(1 - 2*(imag(pixel) < 0))"),
        Some("pi") => return Symmetry::Partial,
        _ => return Symmetry::Unused,
    };
    match off_centre {
        ..CENTRED if !location.mirror => Symmetry::Folded(folded),
        ..0.5 => Symmetry::Partial,
        _ => Symmetry::Unused,
    }
}

/// As a recipe has it. An inversion without a centre has that of the frame.
pub fn of(entry: &Entry, location: &Location) -> String {
    let folded = if let Symmetry::Folded(folded) = symmetry(entry, location) { folded } else { "" };
    let Some(radius) = number(entry, "invert", 0) else { return folded.into() };
    let (middle, sides) = (centre(location), sides(location));
    let has_centre = entry.get("invert").is_some_and(|value| value.contains('/'));
    let part = |place, middle: f64, side: f64| match number(entry, "invert", place).unwrap_or(0.0) {
        given if has_centre => given,
        _ if middle.abs() < side.abs() / 100.0 => 0.0,
        _ => middle,
    };
    let inverted = inversion(radius, Complex64::new(part(1, middle.re, sides.re), part(2, middle.im, sides.im)));
    if folded.is_empty() { inverted } else { inverted.replace("pixel", &format!("({folded})")) }
}
