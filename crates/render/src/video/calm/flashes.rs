//! Flashes as WCAG 2 defines them, with a margin on each of its figures.
//!
//! A flash is a pair of opposing changes in relative luminance of 0.1 or more, of which the darker side is below 0.8, or
//! a pair of such changes to and from a saturated red. There may be three in a second, or any number that together cover
//! less than a quarter of a 10° field, which is a third of the screen each way.

use crate::colour::Light;

const CHANGE: f32 = 0.075;
const DARK: f32 = 0.8;
const AREA: f32 = 0.12;
/// Three flashes a second are this many changes in this many seconds.
const CHANGES: u32 = 4;
pub const SECONDS: f64 = 2.0 / 3.0;

fn luminance(Light([red, green, blue, _]): Light) -> f32 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// WCAG's `(R - G - B) × 320`, in which a change of 20 counts, on the scale of luminance.
fn redness(Light([red, green, blue, _]): Light) -> f32 {
    if red >= 0.8 * (red + green + blue) { 1.6 * (red - green - blue) } else { 0.0 }
}

fn changes(values: impl Iterator<Item = f32>) -> u32 {
    let (mut lowest, mut highest, mut direction, mut count) = (f32::MAX, f32::MIN, 0, 0);
    for value in values {
        (lowest, highest) = (lowest.min(value), highest.max(value));
        let has_risen = direction <= 0 && value - lowest >= CHANGE && lowest < DARK;
        if has_risen || direction >= 0 && highest - value >= CHANGE && value < DARK {
            (lowest, highest, direction, count) = (value, value, if has_risen { 1 } else { -1 }, count + 1);
        }
    }
    count
}

/// Whether too much of a picture flashes in [`SECONDS`]. `course` gives the light of one patch in each of those frames.
pub fn are_too_many<Course: Iterator<Item = Light>>(
    [columns, rows]: [usize; 2],
    course: impl Fn(usize) -> Course,
) -> bool {
    // Each entry counts the flashing patches above it and to its left.
    let mut sums = vec![0; (columns + 1) * (rows + 1)];
    let at = |column: usize, row: usize| row * (columns + 1) + column;
    for patch in 0..columns * rows {
        let (column, row) = (patch % columns, patch / columns);
        let flashes =
            changes(course(patch).map(luminance)) >= CHANGES || changes(course(patch).map(redness)) >= CHANGES;
        let others = sums[at(column, row + 1)] + sums[at(column + 1, row)] - sums[at(column, row)];
        sums[at(column + 1, row + 1)] = others + i32::from(flashes);
    }
    let [width, height] = [columns, rows].map(|side| side.div_ceil(3));
    (width..=columns).flat_map(|right| (height..=rows).map(move |bottom| (right, bottom))).any(|(right, bottom)| {
        let (left, top) = (right - width, bottom - height);
        let inside = sums[at(right, bottom)] - sums[at(left, bottom)] - sums[at(right, top)] + sums[at(left, top)];
        inside as f32 >= AREA * (width * height) as f32
    })
}
