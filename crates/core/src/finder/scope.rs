//! The part of the plane that is searched, and the points that a search starts from.

use std::f64::consts::TAU;

use super::FindError;
use crate::formula::Hybrid;
use crate::frame::{Frame, Size};
use crate::location::{Location, Point, Set};
use crate::number::{Complex64, Wide, WideComplex};
use crate::skew::Skew;

/// A cursor reaches this share of the view's radius.
const CURSOR_REACH: f64 = 1.0 / 24.0;
/// When the first point leads nowhere, this many more are tried, on a spiral out from it.
const SEEDS: u32 = 96;
const GOLDEN_ANGLE: f64 = TAU * 0.381_966_011_250_105;

/// The circle through a view's corners. Lengths are as they look on the screen, so under a skew it is an ellipse.
#[derive(Clone)]
pub struct Scope<'a> {
    pub hybrid: &'a Hybrid,
    pub radius: Wide,
    pub skew: Skew,
    centre: Point,
    cursor: Option<WideComplex>,
}

/// A point, and the radius about it that is searched.
pub struct Seed {
    pub point: Point,
    pub reach: Wide,
}

impl<'a> Scope<'a> {
    pub fn new(location: &'a Location, size: Size, cursor: Option<[f64; 2]>) -> Result<Self, FindError> {
        if location.set == Set::Julia {
            return Err(FindError::Julia);
        }
        let frame = Frame::new(location, size);
        Ok(Self {
            hybrid: location.formula.hybrid().ok_or(FindError::Typed)?,
            radius: frame.pixel * frame.radius_in_pixels(),
            skew: frame.skew,
            centre: location.centre(),
            cursor: cursor.map(|[x, y]| frame.offset(x, y)),
        })
    }

    /// The base-2 logarithm of an offset's length.
    pub fn level(&self, offset: WideComplex) -> f64 {
        Wide::new(self.skew.undo(offset.mantissa).norm_sqr().sqrt(), offset.exponent).log2()
    }

    pub fn holds(&self, point: &Point) -> bool {
        self.level(point.offset_from(&self.centre)) <= self.radius.log2()
    }

    /// Whether Newton's method may go on from this far from its seed.
    pub fn is_near(&self, offset: WideComplex) -> bool {
        self.level(offset) < self.radius.log2() + 2.0
    }

    /// The exponent of the radius where it is shortest.
    pub fn exponent(&self) -> i32 {
        (self.radius * self.skew.stretch.sqrt().recip()).exponent
    }

    pub fn phases(&self) -> u32 {
        self.hybrid.cycle().len() as u32
    }

    pub fn meets_real_axis(&self) -> bool {
        self.centre.im.to_wide().log2() <= (self.radius * self.skew.stretch.sqrt()).log2()
    }

    pub fn has_cursor(&self) -> bool {
        self.cursor.is_some()
    }

    /// The cursor, or else the centre.
    pub fn first_seed(&self) -> Seed {
        let reach = self.radius * if self.has_cursor() { CURSOR_REACH } else { 1.0 };
        Seed { point: self.centre.moved_by(self.cursor.unwrap_or(WideComplex::ZERO)), reach }
    }

    /// The spiral opens as it goes, so that the cursor's surroundings are searched closely.
    pub fn seeds(&self) -> impl Iterator<Item = Seed> {
        let later = (1..=SEEDS).map(|number| {
            let out = f64::from(number) / f64::from(SEEDS);
            let place = self.skew.apply(Complex64::from_polar(out, GOLDEN_ANGLE * f64::from(number)));
            let offset = self.cursor.unwrap_or(WideComplex::ZERO) + WideComplex::from(self.radius) * place;
            Seed { point: self.centre.moved_by(offset), reach: self.radius * (0.1 + 0.3 * out) }
        });
        std::iter::once(self.first_seed()).chain(later)
    }
}
