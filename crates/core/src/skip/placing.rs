//! Where a view's samples lie beside its reference.

use super::jump::flushed;
use super::limits::DIRECT_PIXEL_EXPONENT;
use crate::frame::Frame;
use crate::location::{Location, Set};
use crate::number::{Complex64, Wide, WideComplex};

/// Samples may lie a little outside the picture.
pub(crate) const MARGIN: f64 = 1.1;

/// A sample is named by `v`: its offset from the reference, scaled so that |v| ≤ 1 across the view.
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    /// `v` at the view's centre.
    pub centre: Complex64,
    /// What one pixel adds to `v`.
    pub pixel: f64,
    /// Direct steps use `c = constant + constant_spread * v`.
    pub constant: Complex64,
    pub constant_spread: f64,
    /// The reference, as nearly as plain floats have it.
    pub(crate) reference: Complex64,
    /// The unit of `v`, and how many of a pixel's shortest sides that is.
    pub(crate) radius: Wide,
    pub(crate) finest_in_radius: f64,
    /// The power of two of how close neighbouring samples come.
    pub(crate) closest: i32,
}

impl Placing {
    /// The view's centre is `offset` from the reference, and `power` is the formula's highest.
    pub(crate) fn new(location: &Location, frame: &Frame, offset: WideComplex, power: i32) -> Self {
        let is_julia = location.set == Set::Julia;
        let offset_in_pixels = (offset / frame.pixel.into()).to_complex();
        let radius_in_pixels = frame.reach_in_pixels() * MARGIN + offset_in_pixels.norm();
        let (radius, pixel) = (frame.pixel * radius_in_pixels, radius_in_pixels.recip());
        let reference = flushed((location.centre().to_wide() - offset).to_complex());
        Self {
            centre: offset_in_pixels * pixel,
            pixel,
            constant: if is_julia { flushed(location.julia.to_wide().to_complex()) } else { reference },
            constant_spread: if is_julia { 0.0 } else { plain(radius) },
            reference,
            radius,
            finest_in_radius: (radius / frame.finest()).to_f64(),
            // Near a Julia set's critical point, they come as close as a pixel to the power.
            closest: frame.finest().exponent * if is_julia { power } else { 1 },
        }
    }

    /// Whether floats resolve the view by themselves.
    pub(crate) fn is_direct(&self) -> bool {
        self.closest > DIRECT_PIXEL_EXPONENT
    }

    /// What `v` adds to the reference, in plain floats.
    pub(crate) fn spread(&self) -> f64 {
        plain(self.radius)
    }
}

fn plain(radius: Wide) -> f64 {
    flushed(radius.to_f64().into()).re
}
