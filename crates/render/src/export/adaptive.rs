//! Anti-aliasing that spends 1, 5 or 15 samples on a pixel.
//!
//! Where colour changes evenly, a pixel's centre is its average, so what counts is how sharply the change bends.
//! The samples are points of one lattice of 15 that includes the centre, and none is wasted.

use cardioid_core::task::{Cancelled, Task};
use rayon::prelude::*;

use super::Picture;
use super::tile::{Area, Canvas, Pixel, SHARE, Tile, part_of, sum};
use crate::colour::Light;
use crate::iterate::Points;

/// The largest second difference that passes for even, in the root of the light: about one 8-bit step.
const EVEN: f32 = 1.0 / 255.0;
const LATTICE: i32 = 15;
/// Lattice points, each taken with its opposite: the two diagonals first, then the rest.
const DIAGONALS: [i32; 2] = [5, 6];
const OTHERS: [i32; 5] = [1, 2, 3, 4, 7];
/// With these weights for the centre and the diagonals' ends, five samples average a quadratic exactly.
const WEIGHTS: [f32; 3] = [0.3646, 0.1875, 0.1302];

fn offsets(points: &[i32]) -> Vec<[f64; 2]> {
    let along = |steps: i32| f64::from((steps + LATTICE / 2).rem_euclid(LATTICE) - LATTICE / 2) / f64::from(LATTICE);
    points.iter().flat_map(|&point| [point, -point]).map(|point| [along(point), along(4 * point)]).collect()
}

#[inline(always)]
fn bend(before: Light, middle: Light, after: Light) -> Light {
    (before + after).zip(middle, |ends, middle| (ends - 2.0 * middle).abs())
}

#[inline(always)]
fn is_even(bends: &[Light]) -> bool {
    let larger = |first: f32, second: f32| if first > second { first } else { second };
    let [red, green, blue, _] = bends[1..].iter().fold(bends[0], |most, &bend| most.zip(bend, larger)).0;
    larger(larger(red, green), blue) < EVEN
}

pub fn draw(tile: &mut Tile, picture: &Picture, mut canvas: Canvas, task: &Task) -> Result<(), Cancelled> {
    sample_centres(tile, picture, canvas.area, task)?;
    let mut pixels = draw_even_pixels(&tile.centres, &mut canvas);

    let weigh = |pixel: &mut Pixel, ends: &[Light]| {
        let bend = |pair: &[Light]| bend(pair[0].map(f32::sqrt), pixel.colour.map(f32::sqrt), pair[1].map(f32::sqrt));
        pixel.is_settled = is_even(&[bend(&ends[..2]), bend(&ends[2..])]);
        let [centre, first, second] = if pixel.is_settled { WEIGHTS } else { [1.0; 3] };
        pixel.colour = pixel.colour * centre + sum(&ends[..2]) * first + sum(&ends[2..]) * second;
    };
    tile.sample(picture, canvas.area, &mut pixels, &offsets(&DIAGONALS), weigh, task)?;
    canvas.store(&pixels.extract_if(.., |pixel| pixel.is_settled).collect::<Vec<_>>());

    let average =
        |pixel: &mut Pixel, rest: &[Light]| pixel.colour = (pixel.colour + sum(rest)) * (LATTICE as f32).recip();
    tile.sample(picture, canvas.area, &mut pixels, &offsets(&OTHERS), average, task)?;
    canvas.store(&pixels);
    Ok(())
}

/// Fills `tile.centres` with the root of the light at each pixel of the area and of a border round it.
fn sample_centres(tile: &mut Tile, picture: &Picture, area: Area, task: &Task) -> Result<(), Cancelled> {
    let first = [f64::from(area.left) - 0.5, f64::from(area.top) - 0.5];
    let points = Points::Grid { first, step: 1.0, columns: area.columns + 2, rows: area.rows + 2 };
    picture.renderer.sample(&picture.scene, points, &mut tile.field, task)?;
    tile.centres.resize(points.count(), Light::default());
    tile.centres.par_chunks_mut(SHARE).enumerate().for_each(|(part, centres)| {
        let samples = part_of(&tile.field, part * SHARE..part * SHARE + centres.len());
        picture.colouring.for_each_light(samples, |index, light| centres[index] = light.map(f32::sqrt));
    });
    Ok(())
}

/// Returns the other pixels, each with the light at its centre.
fn draw_even_pixels(centres: &[Light], canvas: &mut Canvas) -> Vec<Pixel> {
    let (width, depth) = (canvas.area.columns as usize + 2, canvas.depth);
    let light = |root: Light| root.map(|root| root * root);
    let draw_row = |(row, bytes): (usize, &mut [u8])| {
        let [above, level, below] = [0, 1, 2].map(|down| centres[(row + down) * width..][..width].windows(3));
        let mut uneven = Vec::new();
        for (column, ((above, level), below)) in above.zip(level).zip(below).enumerate() {
            let through = |before: Light, after: Light| bend(before, level[1], after);
            let (across, down) = (through(level[0], level[2]), through(above[1], below[1]));
            let colour = light(level[1]);
            if is_even(&[across, down, through(above[0], below[2]), through(above[2], below[0])]) {
                // A pixel's average is its centre plus a 24th of the Laplacian.
                let round = light(level[0]) + light(level[2]) + light(above[1]) + light(below[1]);
                depth.store(colour * (20.0 / 24.0) + round * (1.0 / 24.0), bytes, column);
            } else {
                uneven.push(Pixel { column: column as u32, row: row as u32, is_settled: false, colour });
            }
        }
        uneven
    };
    canvas.rows().map(draw_row).collect::<Vec<_>>().concat()
}
