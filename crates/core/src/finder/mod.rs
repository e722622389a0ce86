//! Finds a minibrot in a view: detects its period, refines its nucleus and estimates its size.

mod nucleus;
mod period;
mod trace;

use std::f64::consts::TAU;

use period::{Ending, Periods};

use crate::formula::Quadratic;
use crate::frame::{Frame, Size};
use crate::location::{Location, MIN_SPAN, Point, Set};
use crate::number::{Complex64, Decimal, Wide, WideComplex};
use crate::task::{Cancelled, Task};

/// A cursor reaches this share of the view's radius.
const CURSOR_REACH: f64 = 1.0 / 24.0;
/// When the first point leads nowhere, this many more are tried, on a spiral out from it.
const SEEDS: u32 = 96;
const GOLDEN_ANGLE: f64 = TAU * 0.381_966_011_250_105;
/// Orbits beside a cusp take as long as they are allowed, so only a few are waited for.
const MOST_UNDECIDED: u32 = 3;
/// The frame about a minibrot, in its sizes: its antenna fits whichever way it points.
const FRAME: [f64; 2] = [6.0, 4.0];

#[derive(Clone, Debug, PartialEq)]
pub struct Minibrot {
    pub nucleus: Point,
    pub period: u32,
    /// Its scale, where the whole set has 1.
    pub size: Wide,
}

/// How far to go towards a minibrot, in depth. The pattern at the start appears twice at half way,
/// and four times at three quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Half,
    ThreeQuarters,
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    #[error("a Julia set has no minibrots; search in the Mandelbrot set")]
    Julia,
    #[error("found no minibrot in this view; try one with more of the set's edge in it")]
    Nothing,
    #[error("the minibrot of period {period} is smaller than the smallest span, {MIN_SPAN}")]
    TooSmall { period: u32 },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The minibrot of lowest period near `cursor`, a position in pixels, or without one in the whole view.
/// Its nucleus lies in the circle through the view's corners. The whole set and the discs on it do not count.
pub fn find(location: &Location, size: Size, cursor: Option<[f64; 2]>, task: &Task) -> Result<Minibrot, FindError> {
    if location.set == Set::Julia {
        return Err(FindError::Julia);
    }
    let (formula, frame, centre) = (Quadratic, Frame::new(location, size), location.centre());
    let radius = frame.pixel * frame.radius_in_pixels();
    let first = cursor.map_or(WideComplex::ZERO, |[x, y]| frame.offset(x, y));
    let first_reach = radius * if cursor.is_some() { CURSOR_REACH } else { 1.0 };
    let is_in_view = |point: &Point| point.offset_from(&centre).abs().log2() <= radius.log2();
    let (mut best, mut undecided) = (None::<Minibrot>, 0);
    for number in 0..=SEEDS {
        // The spiral opens as it goes, so that the cursor's surroundings are searched closely.
        let out = f64::from(number) / f64::from(SEEDS);
        let offset = WideComplex::from(radius) * Complex64::from_polar(out, GOLDEN_ANGLE * f64::from(number));
        let seed = centre.moved_by(first + offset);
        let reach = if number == 0 { first_reach } else { radius * (0.1 + 0.3 * out) };
        let mut periods = Periods::new(formula, &seed, reach, best.as_ref().map_or(u32::MAX, |best| best.period - 1));
        while let Some(candidate) = periods.next(task)? {
            let found = nucleus::refine(formula, &seed, candidate, radius, task)?;
            match found.filter(|found| is_in_view(&found.nucleus)) {
                Some(found) if number == 0 || cursor.is_some() => return Ok(found),
                Some(found) => {
                    best = Some(found);
                    break;
                }
                None => {}
            }
        }
        match periods.ending() {
            Ending::Outside { clear } if clear.log2() > radius.log2() + 2.0 => break,
            Ending::Undecided if best.is_none() => undecided += 1,
            _ => {}
        }
        if undecided > MOST_UNDECIDED {
            break;
        }
    }
    best.ok_or(FindError::Nothing)
}

impl Minibrot {
    /// The view of the nucleus that lies `way` from `start`, in the same colours.
    pub fn approach(&self, start: &Location, way: Way) -> Result<Location, FindError> {
        let whole = (self.size * FRAME[0]).log2();
        let above = (start.span.to_wide().log2() - whole).max(0.0);
        let left = match way {
            Way::Half => 0.5,
            Way::ThreeQuarters => 0.25,
            Way::Whole => 0.0,
        };
        let mut location = Location {
            re: self.nucleus.re.clone(),
            im: self.nucleus.im.clone(),
            span: Decimal::from_wide(Wide::from_log2(whole + left * above), 4),
            aspect: Some(FRAME[0] / FRAME[1]),
            iterations: None,
            ..start.clone()
        };
        location.look.forget_fits();
        let is_reachable = location.span >= Decimal::literal(MIN_SPAN);
        if is_reachable { Ok(location) } else { Err(FindError::TooSmall { period: self.period }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Size = Size { width: 1600, height: 1000 };

    #[test]
    fn the_cursor_chooses_among_the_minibrots_in_view() {
        let home = Location::default();
        let frame = Frame::new(&home, SCREEN);
        for (re, im, period) in [(-1.76, 0.01, 3), (-0.16, 1.03, 4), (-0.16, -1.03, 4), (-1.941, 0.0, 4)] {
            let cursor = frame.position(Complex64::new(re + 0.6, im).into());
            let found = find(&home, SCREEN, Some(cursor), &Task::default()).unwrap();
            assert_eq!(found.period, period);
            assert!((found.nucleus.to_wide().to_complex() - Complex64::new(re, im)).norm() < 0.02);
        }
    }

    #[test]
    fn a_cancelled_search_ends() {
        let task = Task::default();
        task.cancel();
        assert_eq!(find(&Location::default(), SCREEN, None, &task), Err(Cancelled.into()));
    }

    #[test]
    fn a_minibrot_past_the_floor_can_still_be_approached() {
        let start = Location { span: Decimal::literal("1e-600000"), ..Location::default() };
        let minibrot = Minibrot { nucleus: start.centre(), period: 9, size: Decimal::literal("1e-1200000").to_wide() };
        assert!(minibrot.approach(&start, Way::Half).unwrap().validate().is_ok());
        assert_eq!(minibrot.approach(&start, Way::Whole), Err(FindError::TooSmall { period: 9 }));
    }
}
