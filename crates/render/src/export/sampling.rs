//! How many samples a pixel gets, and where in it they lie.

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::Size;

use super::ExportError;

pub const MAX_SAMPLES: u32 = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampling {
    /// 1, 5, 15 or 64 samples, as each pixel needs.
    #[default]
    Adaptive,
    /// This many in every pixel. One is the pixel's centre.
    Uniform(u32),
}

impl Sampling {
    pub(super) fn checked(self, size: Size) -> Result<Self, ExportError> {
        match self {
            Self::Uniform(count) if !(1..=MAX_SAMPLES).contains(&count) => Err(ExportError::Samples),
            // A scene reaches only a little past its frame: too little for the neighbours of so few pixels.
            Self::Adaptive if size.width.max(size.height) < 16 => Ok(Self::Uniform(16)),
            _ => Ok(self),
        }
    }

    /// What it reads to place its samples.
    pub(super) fn channels(self) -> Channels {
        if self == Self::Adaptive { Channel::Settling.into() } else { Channels::EMPTY }
    }

    pub(crate) fn typical_count(self) -> u64 {
        match self {
            Self::Adaptive => 6,
            Self::Uniform(count) => count.into(),
        }
    }
}

/// Offsets from a pixel's centre, no two in the same row or column, as far apart as such a lattice can have them.
pub fn lattice(count: u32) -> Vec<[f64; 2]> {
    let wrapped = |steps: u32| (steps % count).min(count - steps % count);
    let closest = |stride: &u32| (1..count).map(|index| wrapped(index).pow(2) + wrapped(index * stride).pow(2)).min();
    let is_coprime = |stride: &u32| (1..count).all(|index| !(index * stride).is_multiple_of(count));
    let stride = (1..count).filter(is_coprime).max_by_key(closest).unwrap_or(1);
    let offset = |steps: u32| (f64::from((steps + count / 2) % count) + 0.5) / f64::from(count) - 0.5;
    (0..count).map(|index| [offset(index), offset(index * stride)]).collect()
}
