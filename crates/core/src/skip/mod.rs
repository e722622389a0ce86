//! Plans how the samples of a view skip iterations.
//!
//! Ordinary floats fail in a deep view at two moments only: at the start, while neighbouring samples are
//! closer than a float can tell, and after passing near 0, where z² vanishes beside c. In both the sample
//! shadows a reference orbit, and its offset is a polynomial of what it was before. So a sample takes one
//! [`Jump`] from the start and another whenever |z| is small. Each lands where the offset has grown to the
//! size of the orbit itself, so that the plain sum is exact again. In between it iterates z² + c directly.

mod dips;
mod inner;
mod jump;
mod stages;
mod start;
pub mod stripe;

pub use inner::InnerPlane;
pub use jump::{Jump, MOST_CROSS_TERMS, MOST_TERMS};
pub use stages::{Stage, Stages};

use crate::frame::Frame;
use crate::location::{Location, Set};
use crate::number::{Complex64, Wide, WideComplex};
use crate::orbit::References;
use crate::task::{Cancelled, Task};

/// From this pixel size up, direct iteration in 46 bits is exact and jumps only save time.
const DIRECT_PIXEL_EXPONENT: i32 = -33;
/// Samples may lie a little outside the picture.
const MARGIN: f64 = 1.1;

/// No approximation moves a sample by more than this many pixels.
const SLIP_PIXELS: f64 = 1.0 / 4096.0;

#[derive(Clone, Copy)]
struct Limits {
    iterations: u32,
    stripes: bool,
    /// The error allowed, as a share of the view's radius.
    tolerance: f64,
}

impl Limits {
    /// Whether a jump may land at `reference` with offsets of about `spread`, so that no sample has escaped.
    fn allow_landing(self, reference: WideComplex, spread: WideComplex) -> bool {
        reference.to_complex().norm_sqr() <= 64.0 && spread.exponent <= self.largest_spread_exponent()
    }

    fn largest_spread_exponent(self) -> i32 {
        if self.stripes { -9 } else { -1 }
    }
}

/// A sample is named by `v`: its offset from the reference, scaled so that |v| ≤ 1 across the view.
pub struct Plan {
    /// `v` at the view's centre.
    pub centre: Complex64,
    /// What one pixel adds to `v`.
    pub pixel: f64,
    /// Direct steps use `c = constant + constant_spread * v`.
    pub constant: Complex64,
    pub constant_spread: f64,
    /// None for a Julia set, and for a deep view that holds no minibrot.
    pub inner: Option<InnerPlane>,
    /// From the start, with `u = v`.
    pub start: Jump,
    pub stages: Stages,
}

impl Plan {
    /// No jump is longer than `iterations`. `stripes` need the last steps before an escape, so jumps land earlier.
    pub fn new(
        location: &Location,
        frame: &Frame,
        iterations: u32,
        stripes: bool,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let is_julia = location.set == Set::Julia;
        // Near a Julia set's critical point, neighbouring samples come as close as a pixel squared.
        let is_direct = frame.pixel.exponent * if is_julia { 2 } else { 1 } > DIRECT_PIXEL_EXPONENT;
        let (orbit, offset) = references.near(location, frame);
        let offset_in_pixels = (offset / frame.pixel.into()).to_complex();
        let radius_in_pixels = frame.radius_in_pixels() * MARGIN + offset_in_pixels.norm();
        let radius = frame.pixel * radius_in_pixels;
        let limits = Limits { iterations, stripes, tolerance: SLIP_PIXELS / radius_in_pixels.max(1000.0) };
        let start = start::jump(orbit, is_julia, radius, limits, task)?;

        let (constant, constant_spread, dips) = if is_julia {
            // Only a sample within a millionth of a pixel of a preimage of 0 comes nearer 0 than this.
            let nearest = start.spread_exponent() - radius_in_pixels.log2() as i32 - 20;
            let orbit = references.julia_critical(&location.julia, 2 * nearest);
            (location.julia.to_wide(), Wide::ZERO, dips::find(orbit, Wide::ZERO, 2 * nearest, limits, task)?)
        } else {
            (location.centre().to_wide() - offset, radius, dips::find(orbit, radius, i32::MIN / 2, limits, task)?)
        };
        let (constant, pixel) = (jump::flushed(constant.to_complex()), radius_in_pixels.recip());
        let spread = jump::flushed(constant_spread.to_f64().into());
        Ok(Self {
            centre: offset_in_pixels * pixel,
            pixel,
            constant,
            constant_spread: spread.re,
            inner: InnerPlane::find(constant, spread, &dips.list, pixel),
            start,
            stages: Stages::new(&dips, is_direct, limits),
        })
    }
}
