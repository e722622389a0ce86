//! Keeps reference orbits from one view to the next, for as long as they serve.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Orbit, Trace, Tracer};
use crate::formula::Hybrid;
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
    /// A formula that is no built-in has no reference.
    formula: Option<Hybrid>,
    point: Point,
    /// With this constant the orbit starts at the point. Without, it starts at 0 and the point is its constant.
    julia: Option<Point>,
    pub accuracy_bits: i32,
}

impl Anchor {
    /// That of a view's own reference.
    pub fn of(location: &Location) -> Self {
        Self {
            formula: location.formula.hybrid().cloned(),
            point: location.centre(),
            julia: (location.set == Set::Julia).then(|| location.julia.clone()),
            accuracy_bits: in_grains(OWN_BITS - location.span.to_wide().exponent + location.skew.stretch.log2() as i32),
        }
    }

    /// Whether an orbit of this accuracy could be of any use to a view that has this anchor.
    pub fn might_take(&self, accuracy_bits: i32) -> bool {
        (self.accuracy_bits - OWN_BITS..MOST_SURPLUS * self.accuracy_bits).contains(&accuracy_bits)
    }

    pub fn suitability(&self, location: &Location, frame: &Frame) -> Suitability {
        let own = Self::of(location);
        if (&self.formula, &self.julia) != (&own.formula, &own.julia) || !own.might_take(self.accuracy_bits) {
            return Suitability::Useless;
        }
        // Under a skew, the way to the reference is measured as the picture shows it.
        let offset = own.point.offset_from(&self.point);
        let shown = WideComplex::new(frame.skew.undo(offset.mantissa), offset.exponent);
        let radii = (shown.abs() / (frame.pixel * frame.radius_in_pixels())).to_f64();
        let meets = |(bits, farthest)| self.accuracy_bits + frame.finest().exponent >= bits && radii <= farthest;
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

/// What is computed from an anchor.
trait Anchored {
    fn new(anchor: &Anchor) -> Self;
    fn spent(&self) -> Duration;
}

impl Anchored for Orbit {
    fn new(Anchor { point, julia, accuracy_bits, .. }: &Anchor) -> Self {
        match julia {
            Some(constant) => Orbit::from_start(point, constant, *accuracy_bits),
            None => Orbit::critical(point, *accuracy_bits),
        }
    }

    fn spent(&self) -> Duration {
        self.spent
    }
}

/// One from a start, or else one for each phase, which begins a step after 0.
impl Anchored for Vec<Trace> {
    fn new(Anchor { formula, point, julia, accuracy_bits }: &Anchor) -> Self {
        let Some(hybrid) = formula else { return Self::new() };
        let critical = |phase| {
            let mut tracer = Tracer::critical(hybrid, phase, point, *accuracy_bits);
            tracer.step();
            Trace::new(tracer)
        };
        match julia {
            Some(constant) => vec![Trace::new(Tracer::from_start(hybrid, point, constant, *accuracy_bits))],
            None => (0..hybrid.cycle().len()).map(critical).collect(),
        }
    }

    fn spent(&self) -> Duration {
        self.iter().map(|trace| trace.spent).sum()
    }
}

/// The orbits of one engine.
#[derive(Serialize, Deserialize)]
struct Kept<T> {
    near: Option<(Anchor, T)>,
    julia_critical: Option<(Anchor, T)>,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { near: None, julia_critical: None }
    }
}

impl<T: Anchored> Kept<T> {
    fn anchor(&self) -> Option<&Anchor> {
        self.near.as_ref().map(|(anchor, _)| anchor)
    }

    fn cost(&self) -> Duration {
        self.near.iter().chain(&self.julia_critical).map(|(_, orbit)| orbit.spent()).sum()
    }

    fn near(&mut self, location: &Location, frame: &Frame, least: Suitability) -> (&mut T, WideComplex) {
        self.near.take_if(|(anchor, _)| anchor.suitability(location, frame) < least.max(Suitability::Distant));
        self.julia_critical.take_if(|_| location.set != Set::Julia);
        let (anchor, orbit) = self.near.get_or_insert_with(|| anchored(Anchor::of(location)));
        (orbit, location.centre().offset_from(&anchor.point))
    }

    fn julia_critical(&mut self, location: &Location, smallest_exponent: i32, least: Suitability) -> &mut T {
        let (formula, point) = (location.formula.hybrid().cloned(), location.julia.clone());
        // Zooming in is raised to the power too.
        let zoom_bits = formula.as_ref().map_or(0, Hybrid::highest_power) as i32 * ZOOM_BITS;
        let needed_bits = NEAR.0 - smallest_exponent;
        let own = Anchor { formula, point, julia: None, accuracy_bits: in_grains(needed_bits + zoom_bits) };
        let serves = |kept: &Anchor| match least {
            Suitability::Own => *kept == own,
            _ => (&kept.formula, &kept.point) == (&own.formula, &own.point) && kept.accuracy_bits >= needed_bits,
        };
        self.julia_critical.take_if(|(anchor, _)| !serves(anchor));
        &mut self.julia_critical.get_or_insert_with(|| anchored(own)).1
    }
}

fn anchored<T: Anchored>(anchor: Anchor) -> (Anchor, T) {
    let orbit = T::new(&anchor);
    (anchor, orbit)
}

/// The orbits that a view is measured against.
#[derive(Default, Serialize, Deserialize)]
pub struct References {
    /// For z² + c, or else for another formula.
    orbits: Kept<Orbit>,
    traces: Kept<Vec<Trace>>,
    /// An orbit that suits a view less than this is replaced.
    #[serde(skip)]
    pub least: Suitability,
}

impl References {
    pub fn anchor(&self) -> Option<&Anchor> {
        self.orbits.anchor().or(self.traces.anchor())
    }

    pub fn suitability(&self, location: &Location, frame: &Frame) -> Suitability {
        self.anchor().map_or(Suitability::Useless, |anchor| anchor.suitability(location, frame))
    }

    /// About how long they would take to compute again.
    pub fn cost(&self) -> Duration {
        self.orbits.cost() + self.traces.cost()
    }

    /// For z² + c, the orbit of a point in or near the view, and the view's centre minus that point.
    ///
    /// A Mandelbrot orbit starts at 0 and is its own critical orbit; a Julia orbit starts at the point.
    pub fn near(&mut self, location: &Location, frame: &Frame) -> (&mut Orbit, WideComplex) {
        self.traces = Kept::default();
        self.orbits.near(location, frame, self.least)
    }

    /// The orbit of 0 in a Julia set, for rebasing points whose square is as small as `2^smallest_exponent`.
    pub fn julia_critical(&mut self, location: &Location, smallest_exponent: i32) -> &mut Orbit {
        self.orbits.julia_critical(location, smallest_exponent, self.least)
    }

    /// As [`Self::near`], for any other built-in formula.
    pub(crate) fn near_traces(&mut self, location: &Location, frame: &Frame) -> (&mut Vec<Trace>, WideComplex) {
        self.orbits = Kept::default();
        self.traces.near(location, frame, self.least)
    }

    pub(crate) fn julia_traces(&mut self, location: &Location, smallest_exponent: i32) -> &mut [Trace] {
        self.traces.julia_critical(location, smallest_exponent, self.least)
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
