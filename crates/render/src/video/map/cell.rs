//! A cell's colour, packed in one word for 8 bits and in two for 16.

use bytemuck::Pod;

use crate::colour::Depth;

/// Adding this rounds a small number, and leaves it in the low bits. Casts would saturate, which does not vectorise.
pub const ROUNDER: f32 = 12_582_912.0;

pub trait Cell: Pod + Send + Sync {
    const PIXEL_BYTES: usize;

    /// Red, green and blue.
    fn values(self) -> [u32; 3];
    fn from_values(values: [u32; 3]) -> Self;
    /// From the start of pixels that have a byte to spare.
    fn read(pixels: &[u8]) -> Self;
    /// To the start of such pixels.
    fn write(self, pixels: &mut [u8]);

    /// Averages are taken of squares. That is within a few percent of linear light, and leaves flat colours exact.
    #[inline(always)]
    fn light(self) -> [f32; 3] {
        let ([red, green, blue], square) = (self.values(), |value: u32| value as i32 as f32 * value as i32 as f32);
        [square(red), square(green), square(blue)]
    }

    #[inline(always)]
    fn from_light([red, green, blue]: [f32; 3]) -> Self {
        let value = |light: f32| (light.sqrt() + ROUNDER).to_bits() & ((1 << (8 * Self::PIXEL_BYTES / 3)) - 1);
        Self::from_values([value(red), value(green), value(blue)])
    }
}

pub fn words_in_cell(depth: Depth) -> usize {
    depth.pixel_bytes() / 3
}

impl Cell for u32 {
    const PIXEL_BYTES: usize = 3;

    #[inline(always)]
    fn values(self) -> [u32; 3] {
        [self & 255, (self >> 8) & 255, (self >> 16) & 255]
    }

    #[inline(always)]
    fn from_values([red, green, blue]: [u32; 3]) -> Self {
        red | (green << 8) | (blue << 16)
    }

    #[inline(always)]
    fn read(pixels: &[u8]) -> Self {
        Self::from_le_bytes([pixels[0], pixels[1], pixels[2], pixels[3]])
    }

    #[inline(always)]
    fn write(self, pixels: &mut [u8]) {
        pixels[..4].copy_from_slice(&self.to_le_bytes());
    }
}

impl Cell for [u32; 2] {
    const PIXEL_BYTES: usize = 6;

    #[inline(always)]
    fn values(self) -> [u32; 3] {
        [self[0] & 0xffff, self[0] >> 16, self[1]]
    }

    #[inline(always)]
    fn from_values([red, green, blue]: [u32; 3]) -> Self {
        [red | (green << 16), blue]
    }

    #[inline(always)]
    fn read(pixels: &[u8]) -> Self {
        Self::from_values([0, 2, 4].map(|at| u16::from_be_bytes([pixels[at], pixels[at + 1]]).into()))
    }

    #[inline(always)]
    fn write(self, pixels: &mut [u8]) {
        pixels[..6].copy_from_slice(self.values().map(|value| (value as u16).to_be_bytes()).as_flattened());
    }
}
