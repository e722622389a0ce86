//! Flashes as WCAG 2 defines them, with a margin on each of its figures.
//!
//! A flash is a pair of opposing changes in relative luminance of 0.1 or more, of which the darker side is below 0.8, or
//! a pair of such changes to and from a saturated red. There may be three in a second, or any number that together cover
//! less than a quarter of a 10° field, which is a third of the screen each way.

use crate::colour::Light;

const CHANGE: f32 = 0.075;
const DARK: f32 = 0.8;
const SATURATED: f32 = 0.7;
const AREA: f32 = 0.12;
/// Three flashes a second are four changes in this many seconds.
pub const SECONDS: f64 = 2.0 / 3.0;

/// A value, and whether a change to it or from it can count.
type State = (f32, bool);

fn luminance(Light([red, green, blue, _]): Light) -> State {
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    (luminance, luminance < DARK)
}

/// WCAG's `(R - G - B) × 320`, in which a change of 20 counts, on the scale of luminance.
fn redness(Light([red, green, blue, _]): Light) -> State {
    (1.6 * (red - green - blue).max(0.0), red > SATURATED * (red + green + blue))
}

/// The states go back over `frames`. Three changes in the later half count too, so that a sudden start is caught in time.
fn is_flashing(states: impl Iterator<Item = State>, frames: usize) -> bool {
    let (mut lowest, mut highest, mut direction, mut count) = ((f32::MAX, false), (f32::MIN, false), 0, 0);
    for (age, state @ (value, counts)) in states.enumerate() {
        lowest = if value < lowest.0 { state } else { lowest };
        highest = if value > highest.0 { state } else { highest };
        let has_risen = direction <= 0 && value - lowest.0 >= CHANGE && (counts || lowest.1);
        if has_risen || direction >= 0 && highest.0 - value >= CHANGE && (counts || highest.1) {
            (lowest, highest, direction, count) = (state, state, if has_risen { 1 } else { -1 }, count + 1);
            if count == if 2 * age < frames { 3 } else { 4 } {
                return true;
            }
        }
    }
    false
}

/// Whether too much of a picture flashes in [`SECONDS`]. `course` gives the light of one patch in each of those `frames`, latest first.
pub fn are_too_many<Course: Iterator<Item = Light>>(
    [columns, rows]: [usize; 2],
    frames: usize,
    course: impl Fn(usize) -> Course,
) -> bool {
    // Each entry counts the flashing patches above it and to its left.
    let mut sums = vec![0; (columns + 1) * (rows + 1)];
    let at = |column: usize, row: usize| row * (columns + 1) + column;
    for patch in 0..columns * rows {
        let (column, row) = (patch % columns, patch / columns);
        let flashes =
            is_flashing(course(patch).map(luminance), frames) || is_flashing(course(patch).map(redness), frames);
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
