//! A frame in small, in linear light.

use std::sync::LazyLock;

use cardioid_core::frame::Size;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::colour::{Depth, Light};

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
                    for (sum, edges) in sums.iter_mut().zip(edges.windows(2)) {
                        let part = lights[edges[0]..edges[1]].iter().fold(Light::default(), |sum, light| sum + *light);
                        *sum = *sum + part * (((edges[1] - edges[0]) * within.len()) as f32).recip();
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
        let (whole, mut mean) = (sketches.clone().map(|(_, weight)| weight).sum::<f32>(), Vec::new());
        let mut sides = [0; 2];
        for (sketch, weight) in sketches {
            sides = sketch.sides;
            mean.resize(sketch.lights.len(), Light::default());
            mean.iter_mut().zip(&sketch.lights).for_each(|(sum, light)| *sum = *sum + *light * (weight / whole));
        }
        Self { sides, lights: mean }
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
            let mut lights = decode(pixels, depth);
            for (light, &(left, right, along)) in lights.iter_mut().zip(&columns) {
                *light = *light * (1.0 - share) + own[left] * (1.0 - along) + own[right] * along;
            }
            dispatch!(Level::new(), _ => depth.store_all(&mut lights, pixels));
        });
    }
}
