//! How a dive takes on its destination's skew.
//!
//! The stretch grows evenly with depth, from none at home. Each ring of the map is a circle in the frame whose corners it
//! meets, and so an ellipse in the plane. With s(h) the base-2 logarithm of the stretch at height h, and axes along the
//! skew's, the ring at h is `2^h (2^(s/2) cos a, 2^(-s/2) sin a)`. A frame at height H shows it at pixels (x, y) with
//!
//! `2^(h - H) (cos a, sin a) = (2^(d/2) x, 2^(-d/2) y)`, where `d = s(H) - s(h)`.
//!
//! Taking h from the right side, and d from h, gains a factor of half the slope of s in each round.

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::number::Complex64;
use cardioid_core::skew::Skew;
use serde::{Deserialize, Serialize};

/// Of the stretch, in doublings for each of the zoom. Beyond it, cells would be drawn out in the middle of a frame.
const STEEPEST: f64 = 0.5;
/// Of a height, which is a tenth of a cell at 8K.
const TOLERANCE: f64 = 3e-5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slant {
    skew: Skew,
    /// The height from which there is none.
    length: f64,
    /// The skew's axis in the last frame, in degrees from right to down.
    axis: f64,
}

/// What one frame needs to find its pixels in the map. At `height` above its corners, d is `offset + slope * height`,
/// held between the `bounds`.
#[derive(Clone, Copy, Default)]
pub struct Warp {
    pub rounds: u32,
    pub offset: f32,
    pub slope: f32,
    pub bounds: [f32; 2],
}

impl Slant {
    pub fn new(destination: &Location, size: Size, length: f64) -> Self {
        let skew = destination.skew;
        if skew.is_none() {
            return Self { skew: Skew::NONE, length: 1.0, axis: 0.0 };
        }
        let Frame { right, down, .. } = Frame::new(&Location { skew: Skew::NONE, ..destination.clone() }, size);
        let along = |direction: Complex64| (Complex64::cis((skew.angle % 180.0).to_radians()) * direction.conj()).re;
        Self { skew, length, axis: along(down).atan2(along(right)).to_degrees() }
    }

    pub fn is_none(&self) -> bool {
        self.skew.is_none()
    }

    /// Whether a map can follow it.
    pub fn is_gentle(&self) -> bool {
        self.skew.stretch.log2() <= STEEPEST * self.length.abs()
    }

    /// Whether both give the same rings, in a map's terms.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.skew == other.skew && (self.length - other.length).abs() < 1e-9
    }

    pub fn axis(&self) -> f64 {
        self.axis
    }

    /// The share of the stretch's logarithm at a height.
    pub fn share_at(&self, height: f64) -> f64 {
        (1.0 - height / self.length).clamp(0.0, 1.0)
    }

    pub fn skew(&self, share: f64) -> Skew {
        if share > 0.0 { Skew { stretch: self.skew.stretch.powf(share), ..self.skew } } else { Skew::NONE }
    }

    /// What makes the circle at `height` in the picture of `band` a ring of the map.
    pub fn residue(&self, height: f64, band: i32) -> Skew {
        let share = self.share_at(height) - self.share_at(band.into());
        Skew { angle: self.axis, stretch: self.skew.stretch.powf(share) }
    }

    /// How many times as many doublings as without a skew a frame may show above its corners.
    pub fn overreach(&self) -> f64 {
        if self.is_none() { 1.0 } else { (1.0 - STEEPEST / 2.0).recip() }
    }

    pub fn warp(&self, height: f64) -> Warp {
        let whole = self.skew.stretch.log2();
        let (own, slope) = (whole * self.share_at(height), whole / self.length);
        Warp {
            rounds: if self.is_none() { 0 } else { TOLERANCE.log(slope.abs() / 2.0).ceil() as u32 },
            offset: (own - whole + slope * height) as f32,
            slope: slope as f32,
            bounds: [own - whole, own].map(|bound| bound as f32),
        }
    }
}
