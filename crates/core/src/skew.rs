//! A stretch of the frame, which undoes that of the shapes in it.
//!
//! A map that is not holomorphic draws its deep shapes longer in one direction than in another. A skew is fixed in the
//! plane and keeps areas, so the picture still turns and zooms as a whole.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::number::Complex64;

/// Beyond this, floats no longer tell a picture's rows apart.
pub const MAX_STRETCH: f64 = 1e12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Type)]
pub struct Skew {
    /// The direction in the plane in which a pixel reaches farthest, in degrees from the real axis to the imaginary.
    pub angle: f64,
    /// How many times as far it reaches in that direction as across it. It is at least 1.
    pub stretch: f64,
}

/// A linear map from a picture to the plane, in a location's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orientation {
    /// The side of a square with a pixel's area.
    pub pixel: f64,
    pub rotation: f64,
    pub mirror: bool,
    pub skew: Skew,
}

impl Skew {
    pub const NONE: Self = Self { angle: 0.0, stretch: 1.0 };

    pub fn is_none(&self) -> bool {
        self.stretch == 1.0
    }

    pub fn is_valid(&self) -> bool {
        self.angle.is_finite() && (1.0..=MAX_STRETCH).contains(&self.stretch)
    }

    pub fn apply(&self, offset: Complex64) -> Complex64 {
        self.scaled(offset, self.stretch.sqrt())
    }

    pub fn undo(&self, offset: Complex64) -> Complex64 {
        self.scaled(offset, self.stretch.sqrt().recip())
    }

    fn scaled(&self, offset: Complex64, along: f64) -> Complex64 {
        if self.is_none() {
            return offset;
        }
        let axis = Complex64::cis((self.angle % 180.0).to_radians());
        let turned = offset * axis.conj();
        Complex64::new(turned.re * along, turned.im / along) * axis
    }
}

impl Default for Skew {
    fn default() -> Self {
        Self::NONE
    }
}

impl Orientation {
    /// Of the map in which a step right and a step down add these. `None` if it flattens the picture.
    ///
    /// With w = x + iy and y upwards, the map is a w + b w̄. If |a| > |b|, that is a turn by arg a, then a stretch by
    /// |a| + |b| along arg(a b) / 2 and by |a| - |b| across. Otherwise it is mirrored, and a and b change places.
    pub fn of(right: Complex64, down: Complex64) -> Option<Self> {
        let (plain, flipped) = ((right + Complex64::I * down) / 2.0, (right - Complex64::I * down) / 2.0);
        let area = (right * down.conj()).im;
        let (a, b) = if area > 0.0 { (plain, flipped) } else { (flipped, plain) };
        let stretch = (a.norm() + b.norm()).powi(2) / area.abs();
        let skew = match stretch < 1.0 + 1e-12 {
            true => Skew::NONE,
            false => Skew { angle: ((a * b).arg().to_degrees() / 2.0).rem_euclid(180.0), stretch },
        };
        let rotation = a.arg().to_degrees().rem_euclid(360.0);
        skew.is_valid().then_some(Self { pixel: area.abs().sqrt(), rotation, mirror: area < 0.0, skew })
    }
}
