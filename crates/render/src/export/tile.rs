//! Draws a rectangle of pixels. A pixel depends on its position alone, so tiles meet without seams.

use cardioid_core::task::{Cancelled, Task};
use rayon::prelude::*;

use super::sampling::lattice;
use super::{Picture, Sampling};
use crate::colour::{Depth, Light};
use crate::iterate::{Field, Points};

/// Less work than this many samples is not worth sharing between threads.
const SHARE: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub columns: u32,
    pub rows: u32,
}

/// Buffers that serve one tile after another.
#[derive(Default)]
pub(super) struct Tile {
    field: Field,
    positions: Vec<[f64; 2]>,
    pixels: Vec<Pixel>,
}

#[derive(Clone, Copy)]
struct Pixel {
    column: u32,
    row: u32,
    sum: Light,
}

impl Tile {
    /// Row `n` of the area goes to `output[n * stride..]`.
    pub fn draw(
        &mut self,
        picture: &Picture,
        area: Area,
        depth: Depth,
        output: &mut [u8],
        stride: usize,
        task: &Task,
    ) -> Result<(), Cancelled> {
        let columns = area.columns as usize;
        let count = match picture.sampling {
            Sampling::Uniform(count) => count,
            Sampling::Adaptive => 15,
        };
        if count == 1 {
            let points = Points::pixels(area.left, area.top, area.columns, area.rows);
            picture.renderer.sample(&picture.scene, points, &mut self.field, task)?;
            let Field { smooth, shades } = &self.field;
            output.par_chunks_mut(stride).with_min_len(2 * SHARE / columns + 1).enumerate().for_each(
                |(row, output)| {
                    let samples = row * columns..(row + 1) * columns;
                    let shades = shades.get(samples.clone()).unwrap_or_default();
                    picture.colouring.paint(
                        &smooth[samples],
                        shades,
                        depth,
                        &mut output[..columns * depth.pixel_bytes()],
                    );
                },
            );
            return Ok(());
        }
        let offsets = lattice(count);
        self.pixels.clear();
        self.pixels.extend(
            (0..area.rows)
                .flat_map(|row| (0..area.columns).map(move |column| Pixel { column, row, sum: Light::default() })),
        );
        for pixels in self.pixels.chunks_mut(picture.renderer.batch_size().div_ceil(offsets.len())) {
            self.positions.clear();
            for pixel in &*pixels {
                let (x, y) = (f64::from(area.left + pixel.column) + 0.5, f64::from(area.top + pixel.row) + 0.5);
                self.positions.extend(offsets.iter().map(|offset| [x + offset[0], y + offset[1]]));
            }
            picture.renderer.sample(&picture.scene, Points::List(&self.positions), &mut self.field, task)?;
            picture.colouring.for_each_light(&self.field.smooth, &self.field.shades, |index, light| {
                let pixel = &mut pixels[index / offsets.len()];
                pixel.sum = pixel.sum + light;
            });
        }
        for pixel in &self.pixels {
            depth.store(
                pixel.sum * (count as f32).recip(),
                &mut output[pixel.row as usize * stride..],
                pixel.column as usize,
            );
        }
        Ok(())
    }
}
