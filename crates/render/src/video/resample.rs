//! Draws a frame from the map, in loops that compile to SIMD.
//!
//! Nothing here fuses or reorders arithmetic, so every processor gives the same bytes.

use std::f32::consts::{LN_2, TAU};

use cardioid_core::frame::Size;
use fearless_simd::dispatch;
use rayon::prelude::*;

use super::course::{Shot, Warp};
use super::fade::Fade;
use super::map::cell::{Cell, ROUNDER};
use super::map::{self, Level, NEAREST_PIXELS, Window};
use crate::colour::Depth;
use crate::logarithm::log2;

/// A square of pixels reads a compact patch of the map, where a line of them would cut across hundreds of rows.
const COLUMNS: usize = 32;
const ROWS: usize = 16;
const PIXELS: usize = COLUMNS * ROWS;

#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline(always)]
fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// The whole part and the fraction of a number that is not negative.
#[inline(always)]
fn split(number: f32) -> (u32, f32) {
    let whole = number.floor();
    ((whole + ROUNDER).to_bits() & 0x3f_ffff, number - whole)
}

/// `atan2` in turns, to 2e-6 (Abramowitz and Stegun, 4.4.47).
#[inline(always)]
fn turns(x: f32, y: f32) -> f32 {
    let slope = smaller(x.abs(), y.abs()) / larger(larger(x.abs(), y.abs()), f32::MIN_POSITIVE);
    let square = slope * slope;
    let series =
        0.999_866 + square * (-0.330_299_5 + square * (0.180_141 + square * (-0.085_133 + square * 0.020_835_1)));
    let eighth = slope * series * TAU.recip();
    let quarter = if y.abs() > x.abs() { 0.25 - eighth } else { eighth };
    (if x < 0.0 { 0.5 - quarter } else { quarter }).copysign(y)
}

/// To 2e-6 of itself: the series about the middle of a doubling, times a power of two.
#[inline(always)]
fn exp2(exponent: f32) -> f32 {
    let whole = exponent + ROUNDER;
    let part = (exponent - (whole - ROUNDER)) * LN_2;
    let series = 1.0 + part * (1.0 + part * (0.5 + part * (1.0 / 6.0 + part * (1.0 / 24.0 + part * (1.0 / 120.0)))));
    series * f32::from_bits(whole.to_bits().wrapping_add(127) << (f32::MANTISSA_DIGITS - 1))
}

struct Tile<C> {
    /// Above the frame's corners.
    heights: [f32; PIXELS],
    angles: [f32; PIXELS],
    light: [[f32; PIXELS]; 3],
    /// Of the cells in the rows below and above each pixel.
    indices: [[u32; PIXELS]; 2],
    cells: [[[C; 2]; PIXELS]; 2],
    /// Along a row and across rows.
    fractions: [[f32; PIXELS]; 2],
}

/// How a frame lies over the map.
pub struct Bearing {
    /// From the destination to the centre of the first pixel.
    pub left: f64,
    pub top: f64,
    /// The base-2 logarithm of the frame's radius in pixels.
    pub corner: f32,
    /// To add to a pixel's angle, in turns. Under a skew that angle is taken from `axis`, which is the skew's.
    pub turn: f32,
    pub axis: [f32; 2],
    pub warp: Warp,
}

impl Bearing {
    pub fn new(shot: Shot, size: Size) -> Self {
        let first = |side: u32, target: f64| 0.5 - f64::from(side) / 2.0 - target;
        let (left, top) = (first(size.width, shot.target.re), first(size.height, shot.target.im));
        let turn = if shot.slant.is_none() { shot.turn } else { shot.slant.axis() };
        let (sine, cosine) = ((turn - shot.turn) % 360.0).to_radians().sin_cos();
        Self {
            left,
            top,
            corner: map::radius(size).log2() as f32,
            turn: (turn / 360.0).rem_euclid(1.0) as f32,
            axis: [cosine as f32, sine as f32],
            warp: shot.slant.warp(shot.height),
        }
    }
}

/// Fills `pixels` with RGB. The levels' cells have the same depth.
pub fn draw(levels: &[Level], shot: Shot, size: Size, depth: Depth, pixels: &mut [u8]) {
    match depth {
        Depth::Eight => draw_from::<u32>(levels, shot, size, pixels),
        Depth::Sixteen => draw_from::<[u32; 2]>(levels, shot, size, pixels),
    }
}

fn draw_from<C: Cell>(levels: &[Level], shot: Shot, size: Size, pixels: &mut [u8]) {
    let (simd, width, bearing) = (fearless_simd::Level::new(), size.width as usize, Bearing::new(shot, size));
    pixels.par_chunks_mut(C::PIXEL_BYTES * width * ROWS).enumerate().for_each(|(band, pixels)| {
        let zeros = [0.0; PIXELS];
        let (indices, cells) = ([[0; PIXELS]; 2], [[[C::zeroed(); 2]; PIXELS]; 2]);
        let mut tile = Tile { heights: zeros, angles: zeros, light: [zeros; 3], indices, cells, fractions: [zeros; 2] };
        for column in (0..width).step_by(COLUMNS) {
            let origin = [bearing.left + column as f64, bearing.top + (band * ROWS) as f64].map(|part| part as f32);
            dispatch!(simd, _ => {
                let [finest, coarsest] = tile.place(origin, &bearing, shot.fade);
                for (number, level) in levels.iter().enumerate().take(coarsest + 1).skip(finest) {
                    tile.read(level);
                    tile.add(number, shot.fade);
                }
                tile.write(pixels, width, column);
            });
        }
    });
}

impl<C: Cell> Tile<C> {
    /// Finds each pixel in the map, and returns the finest and the coarsest level that they show.
    #[inline(always)]
    fn place(&mut self, [left, top]: [f32; 2], bearing: &Bearing, fade: Fade) -> [usize; 2] {
        let Bearing { corner, turn, axis: [cosine, sine], warp: Warp { rounds, offset, slope, bounds }, .. } = *bearing;
        let height = |x: f32, y: f32| 0.5 * log2(larger(x * x + y * y, NEAREST_PIXELS.powi(2) as f32)) - corner;
        let pixel = |index: usize| {
            (left + (index as i32 & (COLUMNS as i32 - 1)) as f32, top + (index as i32 >> COLUMNS.ilog2()) as f32)
        };
        for index in 0..PIXELS {
            let (x, y) = pixel(index);
            (self.heights[index], self.angles[index]) = (height(x, y), turns(x, y) + turn);
        }
        for _ in 0..rounds {
            for index in 0..PIXELS {
                let ((x, y), apart) = (pixel(index), offset + slope * self.heights[index]);
                let stretch = exp2(0.5 * smaller(larger(apart, bounds[0]), bounds[1]));
                let (x, y) = ((x * cosine + y * sine) * stretch, (y * cosine - x * sine) / stretch);
                (self.heights[index], self.angles[index]) = (height(x, y), turns(x, y) + turn);
            }
        }
        self.light = [[0.0; PIXELS]; 3];
        let (right, bottom) = (left + (COLUMNS - 1) as f32, top + (ROWS - 1) as f32);
        let [farthest, nearest] = match rounds {
            0 => [
                height(larger(-left, right), larger(-top, bottom)),
                height(0f32.clamp(left, right), 0f32.clamp(top, bottom)),
            ],
            _ => {
                self.heights.iter().fold([f32::MIN, f32::MAX], |[high, low], at| [larger(high, *at), smaller(low, *at)])
            }
        };
        [(-farthest - fade.inside as f32) as usize, (fade.outside as f32 - nearest) as usize]
    }

    /// Fetches the four cells about each pixel.
    #[inline(always)]
    fn read(&mut self, level: &Level) {
        let Level { cells, window: Window { columns, ring_rows, first_row, corner_row, rows_in_doubling } } = *level;
        let cells: &[C] = bytemuck::cast_slice(cells);
        let (last_row, half_column) = ((ring_rows - 2) as f32, 0.5 / columns as f32);
        let in_ring = |row: u32| row.min(row.wrapping_sub(ring_rows));
        for index in 0..PIXELS {
            let angle = self.angles[index] - half_column;
            let (column, along) = split(smaller(angle - angle.floor(), 1.0 - 2.0 * f32::EPSILON) * columns as f32);
            // A pixel that this level does not reach has no weight, and may read any cell.
            let (row, across) =
                split(smaller(larger(corner_row + self.heights[index] * rows_in_doubling, 0.0), last_row));
            self.indices[0][index] = in_ring(first_row + row) * (columns + 1) + column;
            self.indices[1][index] = in_ring(first_row + row + 1) * (columns + 1) + column;
            (self.fractions[0][index], self.fractions[1][index]) = (along, across);
        }
        // Touching a few cells first has their cache lines fetched together, rather than each in turn.
        let touched = self.indices[0].iter().step_by(5).fold(0, |all, index| all ^ cells[*index as usize].values()[0]);
        std::hint::black_box(touched);
        for (pair, index) in self.cells.as_flattened_mut().iter_mut().zip(self.indices.as_flattened()) {
            pair.copy_from_slice(&cells[*index as usize..*index as usize + 2]);
        }
    }

    /// Adds the cells that were read from level `number`, which fades in and out against its neighbours.
    #[inline(always)]
    fn add(&mut self, number: usize, Fade { outside, inside }: Fade) {
        let start = if number == 0 { f32::MAX } else { outside as f32 - number as f32 };
        let (end, steepness) = (-1.0 - inside as f32 - number as f32, (outside + inside).recip() as f32);
        for index in 0..PIXELS {
            let height = self.heights[index];
            let weight = smaller(larger(smaller(start - height, height - end) * steepness, 0.0), 1.0);
            let (along, upper) = (self.fractions[0][index], self.fractions[1][index] * weight);
            let lower = weight - upper;
            let weights = [lower - lower * along, lower * along, upper - upper * along, upper * along];
            let (a, b) = (self.cells[0][index][0].light(), self.cells[0][index][1].light());
            let (c, d) = (self.cells[1][index][0].light(), self.cells[1][index][1].light());
            for channel in 0..3 {
                self.light[channel][index] += a[channel] * weights[0]
                    + b[channel] * weights[1]
                    + c[channel] * weights[2]
                    + d[channel] * weights[3];
            }
        }
    }

    #[inline(always)]
    fn write(&self, pixels: &mut [u8], width: usize, left: usize) {
        let length = C::PIXEL_BYTES * COLUMNS.min(width - left);
        for (row, pixels) in pixels.chunks_exact_mut(C::PIXEL_BYTES * width).enumerate().take(ROWS) {
            let (mut cells, mut bytes) = ([C::zeroed(); COLUMNS], [0; 6 * COLUMNS]);
            for (cell, index) in cells.iter_mut().zip(row * COLUMNS..) {
                *cell = C::from_light([self.light[0][index], self.light[1][index], self.light[2][index]]);
            }
            for (column, cell) in cells.iter().enumerate() {
                cell.write(&mut bytes[C::PIXEL_BYTES * column..]);
            }
            pixels[C::PIXEL_BYTES * left..][..length].copy_from_slice(&bytes[..length]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn angles_are_right_to_a_tenth_of_a_cell_at_8k(x in -9000f32..9000.0, y in -9000f32..9000.0) {
            prop_assert!((turns(x, y) - y.atan2(x) / TAU).abs() < 3e-6);
        }

        #[test]
        fn a_flat_colour_survives_averaging(cell in 0u32..1 << 24, deep in [any::<u32>(), any::<u32>()]) {
            let deep = [deep[0], deep[1] >> 16];
            prop_assert_eq!((Cell::from_light(cell.light()), Cell::from_light(deep.light())), (cell, deep));
        }

        #[test]
        fn powers_of_two_are_right_to_a_hundredth_of_a_cell_at_8k(exponent in -20f32..20.0) {
            prop_assert!((exp2(exponent) / exponent.exp2() - 1.0).abs() < 4e-6);
        }
    }
}
