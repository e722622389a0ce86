//! Keeps reference orbits from one view to the next, for as long as they serve.

use super::{FixedOrbit, Orbit};
use crate::frame::Frame;
use crate::location::{Location, Point, Set};
use crate::number::WideComplex;

/// A reference is right to this many bits below a pixel.
const SPARE_BITS: i32 = 48;
/// Bits computed beyond that, so that zooming in can keep the reference.
const ZOOM_BITS: i32 = 24;
/// A reference serves while it is at most this many view radii from the centre.
const FARTHEST_RADII: f64 = 2.0;

struct Kept {
    point: Point,
    julia: Option<Point>,
    accuracy_bits: i32,
    orbit: Orbit,
}

/// The orbits that a view is measured against.
#[derive(Default)]
pub struct References {
    near: Option<Kept>,
    julia_critical: Option<Kept>,
}

impl References {
    /// The orbit of a point in or near the view, and the view's centre minus that point.
    ///
    /// A Mandelbrot orbit starts at 0 and is its own critical orbit; a Julia orbit starts at the point.
    pub fn near(&mut self, location: &Location, frame: &Frame) -> (&mut Orbit, WideComplex) {
        let centre = location.centre();
        let julia = (location.set == Set::Julia).then(|| location.julia.clone());
        let needed_bits = SPARE_BITS - frame.pixel.exponent;
        let farthest = (frame.pixel * (frame.radius_in_pixels() * FARTHEST_RADII)).log2();
        self.near.take_if(|kept| {
            kept.julia != julia
                || kept.accuracy_bits < needed_bits
                || centre.offset_from(&kept.point).abs().log2() > farthest
        });
        let kept = self.near.get_or_insert_with(|| {
            let accuracy_bits = needed_bits + ZOOM_BITS;
            let state = match &julia {
                Some(constant) => FixedOrbit::from_start(&centre, constant, accuracy_bits),
                None => FixedOrbit::critical(&centre, accuracy_bits),
            };
            Kept { point: centre.clone(), julia, accuracy_bits, orbit: Orbit::new(state) }
        });
        (&mut kept.orbit, centre.offset_from(&kept.point))
    }

    /// The orbit of 0 in a Julia set, for rebasing points whose square is as small as `2^smallest_exponent`.
    pub fn julia_critical(&mut self, constant: &Point, smallest_exponent: i32) -> &mut Orbit {
        let needed_bits = SPARE_BITS - smallest_exponent;
        self.julia_critical.take_if(|kept| kept.point != *constant || kept.accuracy_bits < needed_bits);
        let kept = self.julia_critical.get_or_insert_with(|| {
            let accuracy_bits = needed_bits + 2 * ZOOM_BITS;
            let orbit = Orbit::new(FixedOrbit::critical(constant, accuracy_bits));
            Kept { point: constant.clone(), julia: None, accuracy_bits, orbit }
        });
        &mut kept.orbit
    }
}
