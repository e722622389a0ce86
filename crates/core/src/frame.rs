//! Where a picture's pixels lie in the plane.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::location::Location;
use crate::number::{Complex64, Wide, WideComplex};
use crate::skew::Skew;

/// A picture's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// A location laid over a picture. Positions are in pixels from the top left corner, y downwards,
/// so pixel (x, y) is sampled at (x + 0.5, y + 0.5).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub size: Size,
    /// The side of one pixel in the plane, or under a skew that of a square with its area.
    pub pixel: Wide,
    /// A step to the right in the plane, in such sides. Without a skew its length is 1.
    pub right: Complex64,
    /// The same for a step down.
    pub down: Complex64,
    pub skew: Skew,
}

impl Frame {
    pub fn new(location: &Location, size: Size) -> Self {
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        // Not by the product, which can round to less than the width of the picture that the aspect was taken from.
        let narrower = location.aspect.filter(|aspect| *aspect < width / height);
        let framed_width = narrower.map_or(width, |aspect| height * aspect);
        let right = Complex64::cis((location.rotation % 360.0).to_radians());
        let down = right * if location.mirror { Complex64::I } else { -Complex64::I };
        let (skew, pixel) = (location.skew, location.span.to_wide() / framed_width.into());
        Self { size, pixel, right: skew.apply(right), down: skew.apply(down), skew }
    }

    /// A position's offset from the centre along the plane's axes, in pixels.
    #[inline]
    pub fn offset_in_pixels(&self, x: f64, y: f64) -> Complex64 {
        self.right * (x - f64::from(self.size.width) / 2.0) + self.down * (y - f64::from(self.size.height) / 2.0)
    }

    /// A position's offset from the centre in the plane.
    pub fn offset(&self, x: f64, y: f64) -> WideComplex {
        WideComplex::from(self.pixel) * self.offset_in_pixels(x, y)
    }

    /// The position of an offset from the centre.
    pub fn position(&self, offset: WideComplex) -> [f64; 2] {
        let pixels = self.skew.undo((offset / self.pixel.into()).to_complex());
        let along =
            |direction: Complex64, side: u32| (pixels * self.skew.undo(direction).conj()).re + f64::from(side) / 2.0;
        [along(self.right, self.size.width), along(self.down, self.size.height)]
    }

    /// From the centre to a corner, in pixels.
    pub fn radius_in_pixels(&self) -> f64 {
        f64::from(self.size.width).hypot(f64::from(self.size.height)) / 2.0
    }

    /// That circle's greatest radius in the plane, in sides of a pixel.
    pub fn reach_in_pixels(&self) -> f64 {
        self.radius_in_pixels() * self.skew.stretch.sqrt()
    }

    /// The same in the plane's own units.
    pub fn reach(&self) -> Wide {
        self.pixel * self.reach_in_pixels()
    }

    /// A pixel's side in the direction in which it is shortest, which is what the arithmetic must resolve.
    pub fn finest(&self) -> Wide {
        self.pixel * self.skew.stretch.sqrt().recip()
    }
}
