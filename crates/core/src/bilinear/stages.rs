//! Sorts the samples that pass near 0 by the size of their next offset. Those of one stage take the same blocks, so
//! that SIMD lanes keep in step, and yet no sample's result depends on its company.

use crate::number::scale;

/// A direct step loses the bits by which |z|ᵖ is below 1, and may lose this many.
pub const GUARD_EXPONENT: i32 = -18;
/// The sizes in a stage are within this many bits of each other.
pub const STAGE_BITS: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Stages {
    /// The last takes all that are smaller still.
    pub count: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// |z|ᵖ is below this power of two.
    pub size: i32,
    /// And z is held in units of this one.
    pub unit: i32,
}

impl Stages {
    /// Sizes below `2^smallest` make no difference. Without one, no pass does.
    pub(super) fn new(smallest: Option<i32>) -> Self {
        Self { count: smallest.map_or(0, |smallest| ((GUARD_EXPONENT - smallest).max(0) / STAGE_BITS) as usize + 2) }
    }

    /// A sample needs a stage if its |z|² is below this before a step of this power.
    pub fn guard(&self, power: u32) -> f64 {
        if self.count == 0 { 0.0 } else { scale(1.0, (2 * GUARD_EXPONENT).div_euclid(power as i32)) }
    }

    /// For a sample whose |z|² is below `2^exponent`, and not below half of that.
    #[inline(always)]
    pub fn find(&self, power: u32, exponent: i32) -> Option<usize> {
        let below = i64::from(2 * GUARD_EXPONENT) - i64::from(exponent) * i64::from(power);
        (below >= 0 && self.count > 0).then(|| (below as usize / (2 * STAGE_BITS as usize)).min(self.count - 1))
    }

    #[inline(always)]
    pub fn get(&self, index: usize, power: u32) -> Stage {
        let size = GUARD_EXPONENT - STAGE_BITS * index as i32;
        Stage { size, unit: size / power as i32 }
    }
}
