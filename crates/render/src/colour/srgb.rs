//! Linear light, in which samples are shaded and averaged, and its sRGB encoding.

use std::ops::{Add, Mul};
use std::sync::LazyLock;

const STEPS: usize = 1024;

/// The sRGB curve against the square root of the light, where it is nearly straight.
static ENCODING: LazyLock<[f32; STEPS + 2]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        let light = (step as f32 / STEPS as f32).powi(2);
        if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
    })
});

/// Red, green and blue in linear light, padded to fill a SIMD register.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub struct Light(pub [f32; 4]);

impl Light {
    pub fn from_srgb([red, green, blue]: [f32; 3]) -> Self {
        let decode = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        Self([decode(red), decode(green), decode(blue), 0.0])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self(std::array::from_fn(|channel| change(self.0[channel])))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|channel| join(self.0[channel], other.0[channel])))
    }

    #[inline(always)]
    pub fn to_srgb(self) -> [f32; 3] {
        // Adding this leaves the step and the way to the next as fields of the mantissa.
        const SHIFT: f32 = (2 * STEPS) as f32;
        const FRACTION: u32 = 1 << (f32::MANTISSA_DIGITS - 2 - STEPS.ilog2());
        let (table, steps) = (&*ENCODING, self.map(|light| light.clamp(0.0, 1.0).sqrt() * STEPS as f32 + SHIFT).0);
        let encode = |at: f32| {
            let step = (at.to_bits() / FRACTION) as usize % (2 * STEPS);
            table[step] + (table[step + 1] - table[step]) * ((at.to_bits() % FRACTION) as f32 / FRACTION as f32)
        };
        [encode(steps[0]), encode(steps[1]), encode(steps[2])]
    }
}

impl Add for Light {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl Mul<f32> for Light {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|light| light * factor)
    }
}

/// The nearest whole number, in the low bits. It is quicker than a cast, which saturates.
#[inline(always)]
fn rounded(value: f32) -> u32 {
    (value + (1 << (f32::MANTISSA_DIGITS - 1)) as f32).to_bits()
}

/// Opaque RGBA from sRGB values.
#[inline(always)]
pub fn to_bytes([red, green, blue]: [f32; 3]) -> [u8; 4] {
    [rounded(red * 255.0) as u8, rounded(green * 255.0) as u8, rounded(blue * 255.0) as u8, u8::MAX]
}

/// Bits in each of a pixel's three channels. Sixteen are stored big-endian, as in PNG.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Eight,
    Sixteen,
}

impl Depth {
    pub fn pixel_bytes(self) -> usize {
        match self {
            Self::Eight => 3,
            Self::Sixteen => 6,
        }
    }

    /// Sets pixel number `index`.
    #[inline(always)]
    pub fn store(self, light: Light, pixels: &mut [u8], index: usize) {
        let colour = light.to_srgb();
        match self {
            Self::Eight => pixels[3 * index..][..3].copy_from_slice(&to_bytes(colour)[..3]),
            Self::Sixteen => {
                let words = colour.map(|value| (rounded(value * 65535.0) as u16).to_be_bytes());
                pixels[6 * index..][..6].copy_from_slice(words.as_flattened());
            }
        }
    }
}
