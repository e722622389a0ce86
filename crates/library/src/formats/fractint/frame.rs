//! Where an entry's picture lies in the plane. Fractint spreads any parallelogram over the whole screen.

use std::ops::RangeInclusive;

use cardioid_core::location::{Location, Point};
use cardioid_core::number::{Complex64, Decimal, Wide};
use cardioid_core::skew::{Orientation, Skew};

use super::settings::{self, numbers};
use crate::formats::error::{Result, malformed};
use crate::formats::framing;
use crate::formats::par::Entry;

const USUAL_SCREEN: f64 = 4.0 / 3.0;
/// A file seldom says what screen it was made for. A frame of one of these shapes filled one with square pixels.
const SCREENS: [f64; 7] = [1.0, 5.0 / 4.0, USUAL_SCREEN, 3.0 / 2.0, 16.0 / 10.0, 16.0 / 9.0, 64.0 / 27.0];
/// Iterated Dynamics runs in a window, which may have any shape from square to cinema.
const WINDOWS: RangeInclusive<f64> = 0.98..=2.45;
/// Corners are written with few digits, so their proportions and their right angle are never exact.
const TOLERANCE: f64 = 0.01;

struct Parallelogram {
    centre: Point,
    /// The length of the bottom side.
    width: Wide,
    /// Its direction, in degrees.
    rotation: f64,
    /// The left side, upwards, over the bottom side.
    up: Complex64,
}

fn from_corners(value: &str) -> Result<Parallelogram> {
    let numbers = numbers("corners", value, &[4, 6])?;
    let point = |re: usize, im: usize| Point { re: numbers[re].clone(), im: numbers[im].clone() };
    let (top_left, bottom_right) = (point(0, 3), point(1, 2));
    let bottom_left = if numbers.len() == 6 { point(4, 5) } else { point(0, 2) };
    if bottom_left == top_left || bottom_left == bottom_right {
        return malformed("corners= encloses no area");
    }
    let (right, up) = (bottom_right.offset_from(&bottom_left), top_left.offset_from(&bottom_left));
    let middle = |first: &Decimal, second: &Decimal| &(first + second) * &Decimal::literal("0.5");
    Ok(Parallelogram {
        centre: Point { re: middle(&top_left.re, &bottom_right.re), im: middle(&top_left.im, &bottom_right.im) },
        width: right.abs(),
        rotation: right.mantissa.arg().to_degrees(),
        up: (up / right).to_complex(),
    })
}

/// The top is slid to the right by the skew's angle, and then the whole is turned clockwise.
fn from_centre_and_magnification(value: &str) -> Result<Parallelogram> {
    let numbers = numbers("center-mag", value, &[3, 4, 5, 6])?;
    let [stretch, degrees, skew] = [3, 4, 5].map(|index| numbers.get(index).map_or(0.0, Decimal::to_f64));
    let shape = USUAL_SCREEN / if stretch == 0.0 { 1.0 } else { stretch };
    if !shape.is_normal() {
        return malformed("center-mag= encloses no area");
    }
    Ok(Parallelogram {
        centre: Point { re: numbers[0].clone(), im: numbers[1].clone() },
        width: Wide::from(2.0 * shape.abs()) / framing::positive("the magnification", &numbers[2])?,
        rotation: if shape < 0.0 { 180.0 - degrees } else { -degrees },
        up: Complex64::new(skew.to_radians().tan(), 1.0) / shape,
    })
}

/// The shape of `viewwindows=reduction/height over width/crop/columns/rows`.
fn declared_screen(entry: &Entry) -> Option<f64> {
    let value = |place| settings::number(entry, "viewwindows", place).filter(|value| *value > 0.0);
    let shape = value(3).zip(value(4)).map(|(columns, rows)| columns / rows).or(value(1).map(f64::recip));
    shape.filter(|shape| (0.1..=10.0).contains(shape))
}

/// A location with nothing but the frame. `home` is the type's own `corners`.
pub fn of(entry: &Entry, home: &str) -> Result<Location> {
    let Parallelogram { centre: Point { re, im }, width, rotation, up } =
        match entry.last_of(&["corners", "center-mag"]) {
            Some(("center-mag", value)) => from_centre_and_magnification(value)?,
            given => from_corners(given.map_or(home, |(_, value)| value))?,
        };
    let (shape, declared) = (up.im.abs().recip(), declared_screen(entry));
    let is_shape = |screen: &f64| (shape / screen - 1.0).abs() < TOLERANCE;
    let has_square_pixels = match declared {
        Some(screen) => is_shape(&screen),
        None if settings::is_successor(entry) => WINDOWS.contains(&shape),
        None => SCREENS.iter().any(is_shape),
    };
    let aspect = if has_square_pixels { shape } else { declared.unwrap_or(USUAL_SCREEN) };
    let orientation = match has_square_pixels && (up.re * shape).abs() < TOLERANCE {
        true => Some(Orientation { pixel: 1.0, rotation, mirror: up.im < 0.0, skew: Skew::NONE }),
        false => {
            let right = Complex64::cis(rotation.to_radians());
            Orientation::of(right, -right * up * aspect)
        }
    };
    let Some(Orientation { pixel, rotation, mirror, skew }) = orientation else {
        return malformed("its frame encloses no area");
    };
    let (span, rotation) = (framing::rounded(width * pixel), framing::angle(rotation));
    Ok(Location { re, im, span, aspect: Some(aspect), rotation, mirror, skew, ..Location::default() })
}

/// The same picture, of a formula whose imaginary axis points the other way.
pub fn conjugate(location: &mut Location) {
    location.im = -&location.im;
    (location.rotation, location.mirror) = (framing::angle(-location.rotation), !location.mirror);
    location.skew.angle = (180.0 - location.skew.angle) % 180.0;
}
