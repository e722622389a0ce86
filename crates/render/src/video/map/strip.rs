//! Colours a few rows of the map, and averages them into its coarser levels.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::cell::Cell;
use super::grid::LEVELS;
use super::tier::Tier;
use crate::colour::{Colouring, Depth};
use crate::iterate::Field;
use crate::video::course::Tint;
use crate::video::fade::IN_PIXELS;
use crate::video::tones::Tones;

/// Buffers that serve one strip after another.
#[derive(Default)]
pub struct Strip {
    /// Its distances are in pixels as the coarsest level is shown.
    pub field: Field,
    pub levels: [Vec<u32>; LEVELS],
    base: Vec<f64>,
    colouring: Option<(Tint, Colouring)>,
    colours: Vec<u8>,
}

/// How strips are coloured.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub tones: &'a Tones,
    pub tint: Tint,
    pub depth: Depth,
}

impl Strip {
    /// Fills these levels from its field, which is that of strip `number`.
    pub fn draw(&mut self, tier: &Tier, number: i64, levels: Range<usize>, brush: Brush) {
        brush.tones.convert(&self.field.smooth, &mut self.base);
        // Outlines are as wide in the cells of one level as of another, so each is coloured afresh, coarsest first.
        let has_distances = IN_PIXELS.iter().any(|channel| !self.field.all().plane(*channel).is_empty());
        let mut shown = LEVELS - 1;
        for level in levels.rev().take(if has_distances { LEVELS } else { 1 }) {
            self.scale_distances(std::mem::replace(&mut shown, level) as i32 - level as i32);
            self.paint(tier, number, brush);
            match brush.depth {
                Depth::Eight => self.average::<u32>(tier, level),
                Depth::Sixteen => self.average::<[u32; 2]>(tier, level),
            }
        }
        self.scale_distances(shown as i32 + 1 - LEVELS as i32);
    }

    fn scale_distances(&mut self, doublings: i32) {
        let scale = 2f32.powi(doublings);
        for channel in IN_PIXELS.into_iter().filter(|_| doublings != 0) {
            self.field.plane_mut(channel).iter_mut().for_each(|distance| *distance *= scale);
        }
    }

    fn paint(&mut self, tier: &Tier, number: i64, Brush { tones, tint, depth }: Brush) {
        self.colouring.take_if(|(own, _)| *own != tint);
        let (_, colouring) = self.colouring.get_or_insert_with(|| (tint, tones.colouring(tint)));
        let length = tier.directions.len();
        self.colours.resize(depth.pixel_bytes() * self.field.smooth.len() + 1, 0);
        // A slow dive needs one strip at a time, so its rows are shared out.
        let (lowest, rows) =
            (tier.rows_in(number).numbers.start, self.colours.par_chunks_exact_mut(depth.pixel_bytes() * length));
        rows.enumerate().for_each_with(colouring.clone(), |colouring, (row, colours)| {
            colouring.set_knots(&tones.depths.at(tier.grid.height_of(lowest + row as i64)));
            let cells = row * length..(row + 1) * length;
            colouring.paint_over(&self.base[cells.clone()], self.field.part(cells), depth, colours);
        });
    }

    /// Leaves the colours in every level up to `coarsest`.
    fn average<C: Cell>(&mut self, tier: &Tier, coarsest: usize) {
        let (simd, columns) = (Level::new(), tier.grid.columns);
        for (level, cells) in self.levels.iter_mut().enumerate() {
            cells.resize(((tier.strip_rows * columns) >> (2 * level)) * size_of::<C>() / size_of::<u32>(), 0);
        }
        gather::<C>(&self.colours, tier.directions.len() / columns, cast_slice_mut(&mut self.levels[0]));
        for level in 1..=coarsest {
            let (finer, coarser) = self.levels.split_at_mut(level);
            let (finer, coarser) = (cast_slice(&finer[level - 1]), cast_slice_mut(&mut coarser[0]));
            dispatch!(simd, _ => halve::<C>(finer, columns >> (level - 1), coarser));
        }
    }
}

/// Averages each run of `count` colours into a cell. `colours` has a byte to spare, so that words can be read.
fn gather<C: Cell>(colours: &[u8], count: usize, cells: &mut [C]) {
    let colour = |index: usize| C::read(&colours[C::PIXEL_BYTES * index..][..C::PIXEL_BYTES + 1]);
    if count == 1 {
        return cells.iter_mut().enumerate().for_each(|(index, cell)| *cell = colour(index));
    }
    for (first, cell) in (0..).step_by(count).zip(cells) {
        let lights = (first..first + count).map(|index| colour(index).light());
        let sum = lights.fold([0.0; 3], |sum, light| [sum[0] + light[0], sum[1] + light[1], sum[2] + light[2]]);
        *cell = C::from_light(sum.map(|sum| sum / count as f32));
    }
}

#[inline(always)]
fn halve<C: Cell>(cells: &[C], columns: usize, halved: &mut [C]) {
    for (rows, halved) in cells.chunks_exact(2 * columns).zip(halved.chunks_exact_mut(columns / 2)) {
        let (lower, upper) = rows.split_at(columns);
        for ((cell, lower), upper) in halved.iter_mut().zip(lower.as_chunks::<2>().0).zip(upper.as_chunks::<2>().0) {
            let (a, b, c, d) = (lower[0].light(), lower[1].light(), upper[0].light(), upper[1].light());
            let mean = |channel: usize| 0.25 * (a[channel] + b[channel] + c[channel] + d[channel]);
            *cell = C::from_light([mean(0), mean(1), mean(2)]);
        }
    }
}
