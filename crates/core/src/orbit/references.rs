//! Keeps reference orbits from one view to the next, for as long as they serve.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Orbit;
use crate::formula::Quadratic;
use crate::frame::Frame;
use crate::location::{Location, Point, Set};
use crate::number::WideComplex;

/// A near reference is right to this many bits below a pixel, and at most this many view radii from the centre.
const NEAR: (i32, f64) = (48, 2.0);
/// And a distant one. It makes a picture a part of one that is ten million pixels across, which floats still resolve.
const DISTANT: (i32, f64) = (32, 16_384.0);
/// Bits computed beyond those, so that zooming in can keep the reference.
const ZOOM_BITS: i32 = 24;
/// A view's own reference is right to this many bits below its span, as if that had 4,096 pixels.
const OWN_BITS: i32 = 12 + NEAR.0 + ZOOM_BITS;
/// Accuracy comes in multiples of this, so that the frames of a screen, a thumbnail and a poster mostly share it.
const GRAIN_BITS: i32 = 16;
/// A reference with this many times the bits that a view asks for is too slow to extend, and too large to keep.
const MOST_SURPLUS: i32 = 4;

/// How well a reference serves a view. All but the first give exact pictures, but chaotic samples differ between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suitability {
    Useless,
    /// The samples take longer, since they have the way from the reference to go.
    Distant,
    #[default]
    Near,
    /// It is the very one that the view would compute.
    Own,
}

/// All that decides an orbit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    formula: Quadratic,
    point: Point,
    /// With this constant the orbit starts at the point. Without, it starts at 0 and the point is its constant.
    julia: Option<Point>,
    pub accuracy_bits: i32,
}

impl Anchor {
    /// That of a view's own reference.
    pub fn of(location: &Location) -> Self {
        Self {
            formula: Quadratic,
            point: location.centre(),
            julia: (location.set == Set::Julia).then(|| location.julia.clone()),
            accuracy_bits: in_grains(OWN_BITS - location.span.to_wide().exponent),
        }
    }

    /// Whether an orbit of this accuracy could be of any use to a view that has this anchor.
    pub fn might_take(&self, accuracy_bits: i32) -> bool {
        (self.accuracy_bits - OWN_BITS..MOST_SURPLUS * self.accuracy_bits).contains(&accuracy_bits)
    }

    pub fn suitability(&self, location: &Location, frame: &Frame) -> Suitability {
        let own = Self::of(location);
        if (self.formula, &self.julia) != (own.formula, &own.julia) || !own.might_take(self.accuracy_bits) {
            return Suitability::Useless;
        }
        let radii = (own.point.offset_from(&self.point).abs() / (frame.pixel * frame.radius_in_pixels())).to_f64();
        let meets = |(bits, farthest)| self.accuracy_bits + frame.pixel.exponent >= bits && radii <= farthest;
        match () {
            () if *self == own => Suitability::Own,
            () if meets(NEAR) => Suitability::Near,
            () if meets(DISTANT) => Suitability::Distant,
            () => Suitability::Useless,
        }
    }
}

fn in_grains(bits: i32) -> i32 {
    (bits + GRAIN_BITS - 1) / GRAIN_BITS * GRAIN_BITS
}

#[derive(Serialize, Deserialize)]
struct Kept {
    anchor: Anchor,
    orbit: Orbit,
}

impl From<Anchor> for Kept {
    fn from(anchor: Anchor) -> Self {
        let Anchor { formula, ref point, ref julia, accuracy_bits } = anchor;
        let orbit = match julia {
            Some(constant) => Orbit::from_start(formula, point, constant, accuracy_bits),
            None => Orbit::critical(formula, point, accuracy_bits),
        };
        Self { anchor, orbit }
    }
}

/// The orbits that a view is measured against.
#[derive(Default, Serialize, Deserialize)]
pub struct References {
    near: Option<Kept>,
    julia_critical: Option<Kept>,
    /// An orbit that suits a view less than this is replaced.
    #[serde(skip)]
    pub least: Suitability,
}

impl References {
    pub fn anchor(&self) -> Option<&Anchor> {
        self.near.as_ref().map(|kept| &kept.anchor)
    }

    pub fn suitability(&self, location: &Location, frame: &Frame) -> Suitability {
        self.anchor().map_or(Suitability::Useless, |anchor| anchor.suitability(location, frame))
    }

    /// About how long they would take to compute again.
    pub fn cost(&self) -> Duration {
        self.near.iter().chain(&self.julia_critical).map(|kept| kept.orbit.spent).sum()
    }

    /// The orbit of a point in or near the view, and the view's centre minus that point.
    ///
    /// A Mandelbrot orbit starts at 0 and is its own critical orbit; a Julia orbit starts at the point.
    pub fn near(&mut self, location: &Location, frame: &Frame) -> (&mut Orbit, WideComplex) {
        self.near.take_if(|kept| kept.anchor.suitability(location, frame) < self.least.max(Suitability::Distant));
        self.julia_critical.take_if(|_| location.set != Set::Julia);
        let kept = self.near.get_or_insert_with(|| Anchor::of(location).into());
        (&mut kept.orbit, location.centre().offset_from(&kept.anchor.point))
    }

    /// The orbit of 0 in a Julia set, for rebasing points whose square is as small as `2^smallest_exponent`.
    pub fn julia_critical(&mut self, location: &Location, smallest_exponent: i32) -> &mut Orbit {
        // Zooming in squares too.
        let (needed_bits, zoom_bits) = (NEAR.0 - smallest_exponent, 2 * ZOOM_BITS);
        let (formula, point) = (Quadratic, location.julia.clone());
        let own = Anchor { formula, point, julia: None, accuracy_bits: in_grains(needed_bits + zoom_bits) };
        let serves = |kept: &Anchor| match self.least {
            Suitability::Own => *kept == own,
            _ => (kept.formula, &kept.point) == (formula, &own.point) && kept.accuracy_bits >= needed_bits,
        };
        self.julia_critical.take_if(|kept| !serves(&kept.anchor));
        &mut self.julia_critical.get_or_insert_with(|| own.into()).orbit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::Size;
    use crate::number::Decimal;

    #[test]
    fn a_reference_serves_only_while_it_is_near_and_exact_enough() {
        let view =
            |re, span, set| Location { re: Decimal::literal(re), span: Decimal::literal(span), ..Location::home(set) };
        let anchor = Anchor::of(&view("0", "1e-400", Set::Mandelbrot));
        for (re, span, set, expected) in [
            ("0", "1.1e-400", Set::Mandelbrot, Suitability::Own),
            ("1e-400", "1e-400", Set::Mandelbrot, Suitability::Near),
            ("1e-420", "1e-406", Set::Mandelbrot, Suitability::Near),
            ("2e-400", "1e-400", Set::Mandelbrot, Suitability::Distant),
            ("1e-420", "1e-413", Set::Mandelbrot, Suitability::Distant),
            ("2e-396", "1e-400", Set::Mandelbrot, Suitability::Useless),
            ("1e-420", "1e-418", Set::Mandelbrot, Suitability::Useless),
            ("0", "1e-50", Set::Mandelbrot, Suitability::Useless),
            ("0", "1e-400", Set::Julia, Suitability::Useless),
        ] {
            let location = view(re, span, set);
            let frame = Frame::new(&location, Size { width: 100, height: 100 });
            assert_eq!(anchor.suitability(&location, &frame), expected, "{re} at {span}");
        }
    }
}
