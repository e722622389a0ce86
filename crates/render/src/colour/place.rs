//! Where on the palette an escape time falls, in loops that compile to SIMD.

use cardioid_core::look::{CLASSIC_TURNS, Look};
use fearless_simd::{Level, dispatch};

use crate::logarithm::log2;

/// Entries in one turn of the palette. The nearest of them is within a tenth of an 8-bit step of `classic`.
pub const ENTRIES: usize = 1 << 12;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const FRACTION_BITS: u32 = MANTISSA_BITS - ENTRIES.ilog2();

/// A position in a colour table, in fixed point.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Place(u32);

impl Place {
    /// A table holds one turn, its first entry again, and the inside colour twice.
    pub const TABLE: usize = ENTRIES + 3;
    const INSIDE: Self = Self((ENTRIES as u32 + 1) << FRACTION_BITS);

    #[inline(always)]
    fn new(smooth: f32, turns: f32) -> Self {
        if smooth.is_finite() { Self::at(turns) } else { Self::INSIDE }
    }

    #[inline(always)]
    pub fn at(turns: f32) -> Self {
        // The mantissa of a number from 1 to 2 is its fraction.
        Self((turns - turns.floor() + 1.0).to_bits() & ((1 << MANTISSA_BITS) - 1))
    }

    #[inline(always)]
    pub fn is_inside(self) -> bool {
        self == Self::INSIDE
    }

    #[inline(always)]
    pub fn nearest(self) -> usize {
        ((self.0 + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS) as usize
    }

    /// The one at or before it.
    #[inline(always)]
    pub fn entry(self) -> usize {
        (self.0 >> FRACTION_BITS) as usize
    }

    /// Of the way from that entry to the next.
    #[inline(always)]
    pub fn fraction(self) -> f32 {
        let one = 1 << FRACTION_BITS;
        (self.0 % one) as i32 as f32 / one as f32
    }
}

#[derive(Clone)]
pub struct Curve {
    level: Level,
    pub offset: f32,
    pub turns: f64,
    pub origin: f64,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// The classic one.
    Root,
    /// A fit's, with one over its width.
    Logarithm { steepness: f32 },
    /// For values that have been through a curve already.
    Linear,
}

impl Curve {
    pub fn new(look: &Look) -> Self {
        Self {
            level: Level::new(),
            offset: look.offset() as f32,
            turns: look.density * look.fit.map_or(CLASSIC_TURNS, |fit| fit.turns),
            origin: look.fit.map_or(0.0, |fit| fit.origin),
            shape: look.fit.map_or(Shape::Root, |fit| Shape::Logarithm { steepness: fit.width.recip() as f32 }),
        }
    }

    /// For values that are turns of the palette from the look's offset.
    pub fn linear(look: &Look) -> Self {
        Self { turns: 1.0, origin: 0.0, shape: Shape::Linear, ..Self::new(look) }
    }

    /// Fills the start of `places` and returns that part.
    pub fn places<'a>(&self, smooth: &[f64], places: &'a mut [Place]) -> &'a [Place] {
        let places = &mut places[..smooth.len()];
        dispatch!(self.level, _ => self.fill(smooth, places));
        places
    }

    #[inline(always)]
    fn fill(&self, smooth: &[f64], places: &mut [Place]) {
        let (offset, turns, origin) = (self.offset, self.turns as f32, self.origin);
        let pairs = places.iter_mut().zip(smooth);
        match self.shape {
            Shape::Root => {
                for (place, &smooth) in pairs {
                    // An escape time of 1e13 is 63,000 turns on, where a float32 would leave bands.
                    let turned = self.turns * smooth.max(0.0).sqrt();
                    *place = Place::new(smooth as f32, offset + (turned - turned.floor()) as f32);
                }
            }
            Shape::Logarithm { steepness } => {
                for (place, &smooth) in pairs {
                    let widths = (smooth - origin) as f32 * steepness;
                    *place = Place::new(widths, offset + turns * doublings(widths));
                }
            }
            Shape::Linear => {
                for (place, &value) in pairs {
                    *place = Place::new(value as f32, offset + turns * value as f32);
                }
            }
        }
    }
}

/// A fit's curve, before it is scaled to turns.
#[inline(always)]
pub fn doublings(widths: f32) -> f32 {
    log2(1.0 + widths.abs()).copysign(widths)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_curves_stay_smooth_at_ten_trillion_steps() {
        let fit = cardioid_core::look::Fit { origin: 1e13, width: 3.0, turns: 0.5, phase: 0.0 };
        let fitted = Look { fit: Some(fit), ..Look::classic() };
        for (look, step) in [(Look::classic(), 1e5), (fitted, 0.01)] {
            let smooth: Vec<_> = (0..1000).map(|index| 1e13 + step * f64::from(index)).collect();
            for (place, time) in Curve::new(&look).places(&smooth, &mut [Place::default(); 1000]).iter().zip(&smooth) {
                let exact = look.fit.map_or(CLASSIC_TURNS * time.sqrt(), |fit| fit.curve(*time));
                let apart = place.nearest() as f64 / ENTRIES as f64 - exact;
                assert!((apart - apart.round()).abs() < 1.0 / ENTRIES as f64, "at {time}");
            }
        }
    }
}
