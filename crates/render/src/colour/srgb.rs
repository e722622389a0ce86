//! Linear light, in which samples are shaded and averaged, and its sRGB encoding.

use std::ops::{Add, Mul};

/// Above its straight foot, the sRGB curve is 1.055 t^(5/3) - 0.055 in the fourth root t of the light. These, from the
/// sixth power down, meet that at Chebyshev's nodes. They are right to a seventh of a 16-bit step, and need no table.
const CURVE: [f32; 7] =
    [0.061_734_308, -0.294_247_63, 0.621_002_26, -0.825_28, 1.354_572_7, 0.141_958_27, -0.059_739_012];

#[inline(always)]
fn encode(light: f32) -> f32 {
    let light = light.clamp(0.0, 1.0);
    let (root, mut curved) = (light.sqrt().sqrt(), CURVE[0]);
    for coefficient in &CURVE[1..] {
        curved = curved * root + coefficient;
    }
    if light <= 0.003_130_8 { 12.92 * light } else { curved }
}

/// Red, green and blue in linear light, padded to fill a SIMD register.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub struct Light(pub [f32; 4]);

impl Light {
    pub fn from_srgb([red, green, blue]: [f32; 3]) -> Self {
        let decode = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        Self([decode(red), decode(green), decode(blue), 0.0])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(
            self,
            #[inline(always)]
            |part, _| change(part),
        )
    }

    #[inline(always)]
    pub fn zip(self, Self(other): Self, join: impl Fn(f32, f32) -> f32) -> Self {
        let Self(own) = self;
        Self([join(own[0], other[0]), join(own[1], other[1]), join(own[2], other[2]), join(own[3], other[3])])
    }

    /// RGB in the low bytes.
    #[inline(always)]
    pub fn to_bytes(self) -> u32 {
        let Self([red, green, blue, _]) = self.map(encode) * 255.0;
        (rounded(red) & 255) | ((rounded(green) & 255) << 8) | (rounded(blue) << 16)
    }

    #[inline(always)]
    pub fn to_words(self) -> [[u8; 2]; 3] {
        let Self([red, green, blue, _]) = self.map(encode) * 65535.0;
        let word = |value: f32| (rounded(value) as u16).to_be_bytes();
        [word(red), word(green), word(blue)]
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

/// Writes the RGB of each item's RGBA. Four pixels fill three words, which is quicker than twelve bytes.
#[inline(always)]
pub fn pack<T: Copy>(items: &[T], colour: impl Fn(T) -> [u8; 4], pixels: &mut [u8]) {
    let ((fours, rest), (words, bytes)) = (items.as_chunks::<4>(), pixels.as_chunks_mut::<12>());
    for (four, words) in fours.iter().zip(words) {
        for (index, &item) in four[..3].iter().enumerate() {
            words[3 * index..][..4].copy_from_slice(&colour(item));
        }
        words[9..].copy_from_slice(&colour(four[3])[..3]);
    }
    for (&item, pixel) in rest.iter().zip(bytes.as_chunks_mut::<3>().0) {
        pixel.copy_from_slice(&colour(item)[..3]);
    }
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
        match self {
            Self::Eight => pixels[3 * index..][..3].copy_from_slice(&light.to_bytes().to_le_bytes()[..3]),
            Self::Sixteen => pixels[6 * index..][..6].copy_from_slice(light.to_words().as_flattened()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_of_both_depths_survives_linear_light() {
        for byte in 0..=u8::MAX {
            assert_eq!(Light::from_srgb([f32::from(byte) / 255.0; 3]).to_bytes().to_le_bytes()[..3], [byte; 3]);
        }
        for word in 0..=u16::MAX {
            assert_eq!(Light::from_srgb([f32::from(word) / 65535.0; 3]).to_words(), [word.to_be_bytes(); 3]);
        }
    }

    #[test]
    fn light_beyond_black_and_white_is_clipped() {
        assert_eq!(Light([-1.0, 7.0, f32::INFINITY, 0.0]).to_bytes().to_le_bytes()[..3], [0, 255, 255]);
    }
}
