//! A frame in small, in linear light.

use std::sync::LazyLock;

use bytemuck::{cast_slice, cast_slice_mut};
use cardioid_core::frame::Size;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::colour::{Depth, Light, Lights, RUN};

fn lights(most: u16) -> Vec<f32> {
    (0..=most).map(|value| Light::from_srgb([f32::from(value) / f32::from(most); 3]).0[0]).collect()
}

static BYTES: LazyLock<Vec<f32>> = LazyLock::new(|| lights(u8::MAX.into()));
static WORDS: LazyLock<Vec<f32>> = LazyLock::new(|| lights(u16::MAX));

pub fn decode(pixels: &[u8], depth: Depth) -> Vec<Light> {
    if depth == Depth::Eight {
        let table = &BYTES[..256];
        let light = |byte: u8| table[usize::from(byte)];
        return pixels.as_chunks().0.iter().map(|&[r, g, b]| Light([light(r), light(g), light(b), 0.0])).collect();
    }
    let table = &WORDS[..];
    let light = |word: [u8; 2]| table[usize::from(u16::from_be_bytes(word))];
    let pixels = pixels.as_chunks().0.as_chunks().0;
    pixels.iter().map(|&[r, g, b]| Light([light(r), light(g), light(b), 0.0])).collect()
}

#[derive(Clone)]
pub struct Sketch {
    /// Columns and rows.
    pub sides: [usize; 2],
    pub lights: Vec<Light>,
}

impl Sketch {
    /// Averages a picture down to at most `longest` a side. `row` gives each of its rows.
    fn reducing([width, height]: [usize; 2], longest: usize, row: impl Fn(usize) -> Vec<Light> + Sync) -> Self {
        let sides @ [columns, rows] =
            [width, height].map(|side| (side * longest).div_ceil(width.max(height)).min(side));
        let mut lights = vec![Light::default(); columns * rows];
        let edges = Vec::from_iter((0..=columns).map(|column| column * width / columns));
        lights.par_chunks_mut(columns).with_min_len((1 << 16) / (width * height / rows) + 1).enumerate().for_each(
            |(number, sums)| {
                let within = number * height / rows..(number + 1) * height / rows;
                for lights in within.clone().map(&row) {
                    for (sum, &[left, right]) in sums.iter_mut().zip(edges.array_windows()) {
                        let part = lights[left..right].iter().fold(Light::default(), |sum, light| sum + *light);
                        *sum = *sum + part * (((right - left) * within.len()) as f32).recip();
                    }
                }
            },
        );
        Self { sides, lights }
    }

    pub fn of(pixels: &[u8], size: Size, depth: Depth, longest: usize) -> Self {
        let stride = size.width as usize * depth.pixel_bytes();
        let row = |row: usize| decode(&pixels[row * stride..][..stride], depth);
        Self::reducing([size.width as usize, size.height as usize], longest, row)
    }

    pub fn reduced(&self, longest: usize) -> Self {
        Self::reducing(self.sides, longest, |row| self.row(row).to_vec())
    }

    fn row(&self, row: usize) -> &[Light] {
        &self.lights[row * self.sides[0]..][..self.sides[0]]
    }

    /// The weighted mean of one or more.
    pub fn mean<'a>(sketches: impl Iterator<Item = (&'a Self, f32)> + Clone) -> Self {
        let whole = sketches.clone().map(|(_, weight)| weight).sum::<f32>();
        let sides = sketches.clone().last().map_or([0; 2], |(sketch, _)| sketch.sides);
        let mut lights = vec![Light::default(); sides[0] * sides[1]];
        // A run at a time, so that the sums stay in the cache.
        dispatch!(Level::new(), _ => for (run, sums) in lights.chunks_mut(RUN).enumerate() {
            for (sketch, weight) in sketches.clone() {
                let parts: &[f32] = cast_slice(&sketch.lights[run * RUN..]);
                for (sum, part) in cast_slice_mut::<_, f32>(sums).iter_mut().zip(parts) {
                    *sum += part * (weight / whole);
                }
            }
        });
        Self { sides, lights }
    }

    /// Enlarges it, and has it take this share of a frame.
    pub fn lay_over(&self, pixels: &mut [u8], size: Size, depth: Depth, share: f32) {
        let between = |index: usize, side: u32, count: usize| {
            let place = ((index as f32 + 0.5) * count as f32 / side as f32 - 0.5).clamp(0.0, (count - 1) as f32);
            (place as usize, place.ceil() as usize, place.fract())
        };
        let columns = Vec::from_iter((0..size.width as usize).map(|column| between(column, size.width, self.sides[0])));
        pixels.par_chunks_mut(size.width as usize * depth.pixel_bytes()).enumerate().for_each(|(row, pixels)| {
            let (above, below, down) = between(row, size.height, self.sides[1]);
            let pairs = self.row(above).iter().zip(self.row(below));
            let own = Vec::from_iter(pairs.map(|(above, below)| (*above * (1.0 - down) + *below * down) * share));
            let mut lights = Lights::default();
            for (pixels, columns) in pixels.chunks_mut(RUN * depth.pixel_bytes()).zip(columns.chunks(RUN)) {
                for (index, (light, &(left, right, along))) in decode(pixels, depth).iter().zip(columns).enumerate() {
                    lights.set(index, *light * (1.0 - share) + own[left] * (1.0 - along) + own[right] * along);
                }
                lights.store(depth, pixels);
            }
        });
    }
}
