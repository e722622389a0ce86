//! Anti-aliasing that spends 1, 5 or 15 samples on a pixel, and 64 where a thin channel may hide.
//!
//! Where colour changes evenly, a pixel's centre is its average, so what counts is its second difference.
//! Each round keeps the samples of the one before.

use cardioid_core::task::{Cancelled, Task};
use rayon::prelude::*;

use super::canvas::{Area, Canvas, Pixel, SHARE};
use super::rounds::{EVEN, FIRST_ROUND, FIRST_WEIGHT, NARROWS_ROUND, PROGRESS, SECOND_ROUND, SHARP};
use super::tile::{Tile, average, sum};
use super::{Picture, narrows};
use crate::colour::{Light, Lights, RUN};

#[inline(always)]
fn second_difference(before: Light, middle: Light, after: Light) -> Light {
    (before + after).zip(middle, |ends, middle| (ends - 2.0 * middle).abs())
}

#[inline(always)]
fn largest(differences: &[Light]) -> f32 {
    let larger = |first: f32, second: f32| if first > second { first } else { second };
    let [red, green, blue, _] =
        differences[1..].iter().fold(differences[0], |most, &difference| most.zip(difference, larger)).0;
    larger(larger(red, green), blue)
}

pub fn draw(tile: &mut Tile, picture: &Picture, mut canvas: Canvas, task: &Task) -> Result<(), Cancelled> {
    let [centres_task, first_task, second_task, narrows_task] = PROGRESS.map(|share| task.portion(share));
    sample_centres(tile, picture, canvas.area, &centres_task)?;
    let mut pixels = draw_even_pixels(&tile.centres, &mut canvas);
    let mut narrows = narrows::find(tile.field.all(), canvas.area, picture.scene.limit.iterations);

    let weigh = |pixel: &mut Pixel, ends: &[Light]| {
        let along = |pair: &[Light]| {
            second_difference(pair[0].map(f32::sqrt), pixel.colour.map(f32::sqrt), pair[1].map(f32::sqrt))
        };
        pixel.needs_all |= largest(&[along(&ends[..2]), along(&ends[2..])]) >= EVEN;
        let (centre, end) = if pixel.needs_all { (1.0, 1.0) } else { (1.0 - 4.0 * FIRST_WEIGHT, FIRST_WEIGHT) };
        pixel.colour = pixel.colour * centre + sum(ends) * end;
    };
    tile.sample(picture, canvas.area, &mut pixels, &FIRST_ROUND, weigh, &first_task)?;
    canvas.store(&pixels.extract_if(.., |pixel| !pixel.needs_all).collect::<Vec<_>>());

    let complete = |pixel: &mut Pixel, rest: &[Light]| pixel.colour = (pixel.colour + sum(rest)) * (1.0 / 15.0);
    tile.sample(picture, canvas.area, &mut pixels, &SECOND_ROUND, complete, &second_task)?;
    canvas.store(&pixels);

    tile.sample(picture, canvas.area, &mut narrows, &NARROWS_ROUND, average, &narrows_task)?;
    canvas.store(&narrows);
    Ok(())
}

/// Fills `tile.centres` with the root of the light at each pixel of the area and of a border round it.
fn sample_centres(tile: &mut Tile, picture: &Picture, area: Area, task: &Task) -> Result<(), Cancelled> {
    let points = area.centres_with_border();
    picture.renderer.sample(&picture.scene, points, &mut tile.field, task)?;
    let rows = tile.field.smooth.chunks(area.columns as usize + 2).skip(1).take(area.rows as usize);
    rows.for_each(|row| picture.tally.add(&row[1..row.len() - 1]));
    tile.centres.resize(points.count(), Light::default());
    tile.centres.par_chunks_mut(SHARE).enumerate().for_each(|(part, centres)| {
        let samples = tile.field.part(part * SHARE..part * SHARE + centres.len());
        picture.colouring.for_each_light(samples, |index, light| centres[index] = light.map(f32::sqrt));
    });
    Ok(())
}

/// Returns the other pixels, each with the light at its centre. Until they are stored, they hold any colour.
fn draw_even_pixels(centres: &[Light], canvas: &mut Canvas) -> Vec<Pixel> {
    let (columns, depth) = (canvas.area.columns as usize, canvas.depth);
    let light = |root: Light| root.map(|root| root * root);
    let draw_row = |(row, bytes): (usize, &mut [u8])| {
        let (mut uneven, mut lights) = (Vec::new(), Lights::default());
        let runs = bytes[..columns * depth.pixel_bytes()].chunks_mut(RUN * depth.pixel_bytes());
        for (first, bytes) in (0..).step_by(RUN).zip(runs) {
            let [above, level, below] =
                [0, 1, 2].map(|down| centres[(row + down) * (columns + 2)..][first..columns + 2].array_windows::<3>());
            for (index, ((above, level), below)) in (0..RUN).zip(above.zip(level).zip(below)) {
                let through = |before: Light, after: Light| second_difference(before, level[1], after);
                let (across, down) = (through(level[0], level[2]), through(above[1], below[1]));
                let (column, colour) = ((first + index) as u32, light(level[1]));
                let sharpest = largest(&[across, down, through(above[0], below[2]), through(above[2], below[0])]);
                if sharpest < EVEN {
                    // A pixel's average is its centre plus a 24th of the Laplacian.
                    let round = light(level[0]) + light(level[2]) + light(above[1]) + light(below[1]);
                    lights.set(index, colour * (20.0 / 24.0) + round * (1.0 / 24.0));
                } else {
                    uneven.push(Pixel { column, row: row as u32, needs_all: sharpest >= SHARP, colour });
                }
            }
            lights.store(depth, bytes);
        }
        uneven
    };
    canvas.rows().map(draw_row).collect::<Vec<_>>().concat()
}
