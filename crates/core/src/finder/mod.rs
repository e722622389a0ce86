//! Finds minibrots, bulbs and Misiurewicz points in a view of any built-in formula. docs/finding.md has the method.

mod found;
mod misiurewicz;
mod newton;
mod nucleus;
mod period;
mod scope;
mod trace;
mod upright;

pub use found::{Found, Kind, Minibrot, Upright, Way};
pub use misiurewicz::Misiurewicz;
use nucleus::Bulbs;
use period::{Ending, Periods};
use scope::{Scope, Seed};

use crate::frame::Size;
use crate::location::{Location, MIN_SPAN};
use crate::task::{Cancelled, Task};

/// Orbits beside a cusp take as long as they are allowed, so only a few are waited for.
const MOST_UNDECIDED: u32 = 3;
/// With folds there are seas of chaos, where every period seems to have a nucleus and none does. A seed is left after
/// a few false periods. The search ends after more of them, unless all together were shorter than so many steps.
const FALSE_PERIODS_OF_A_SEED: usize = 6;
const FALSE_PERIODS: usize = 48;
const FALSE_STEPS: u64 = 1 << 15;
/// A minibrot's bulbs are within this many of its sizes of its nucleus.
const BULBS_WITHIN: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    #[error("a Julia set has no minibrots or Misiurewicz points; search in the Mandelbrot set")]
    Julia,
    #[error(
        "the finder works only for the built-in formulas and their hybrids, and this typed formula is none of them"
    )]
    Typed,
    #[error("found no minibrot in this view; try one with more of the set's edge in it")]
    Nothing,
    #[error("found no Misiurewicz point in this view; try one with a spiral, a branch or a tip in it")]
    NoMisiurewicz,
    #[error("the minibrot of period {period} is smaller than the smallest span, {MIN_SPAN}")]
    TooSmall { period: u32 },
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The minibrot of lowest period near `cursor`, a position in pixels, or without one in the whole view.
/// Its nucleus lies in the circle through the view's corners. The whole set and the bulbs do not count.
pub fn find(location: &Location, size: Size, cursor: Option<[f64; 2]>, task: &Task) -> Result<Minibrot, FindError> {
    minibrot(&Scope::new(location, size, cursor)?, task)?.ok_or(FindError::Nothing)
}

/// As [`find`], but a cursor inside a bulb or a minibrot gives that, and so does the centre of a view with no nucleus.
pub fn find_component(
    location: &Location,
    size: Size,
    cursor: Option<[f64; 2]>,
    task: &Task,
) -> Result<Found, FindError> {
    let scope = Scope::new(location, size, cursor)?;
    let nearest = || minibrot(&scope, task);
    if cursor.is_none() {
        return match nearest()? {
            Some(minibrot) => Ok(Found::Minibrot(minibrot)),
            None => holder(&scope, task)?.ok_or(FindError::Nothing),
        };
    }
    match holder(&scope, task)? {
        // Whoever points at a speck of a minibrot means the minibrot, and not the bulb on it that they happen to hit.
        Some(Found::Bulb(bulb)) if bulb.size.log2() < scope.first_seed().reach.log2() => {
            let bears_it = |minibrot: &Minibrot| {
                scope.level(bulb.nucleus.offset_from(&minibrot.nucleus)) < (minibrot.size * BULBS_WITHIN).log2()
                    && bulb.period.is_multiple_of(minibrot.period)
            };
            Ok(nearest()?.filter(bears_it).map_or(Found::Bulb(bulb), Found::Minibrot))
        }
        Some(found) => Ok(found),
        None => nearest()?.map(Found::Minibrot).ok_or(FindError::Nothing),
    }
}

/// The Misiurewicz point that stands out most near `cursor`, or without one in the whole view.
pub fn find_misiurewicz(
    location: &Location,
    size: Size,
    cursor: Option<[f64; 2]>,
    task: &Task,
) -> Result<Found, FindError> {
    let (scope, mut undecided) = (Scope::new(location, size, cursor)?, 0);
    // A wide disc is torn apart before its orbits have met, so most of the search is in narrow ones.
    let narrowed = scope.seeds().map(|seed| Seed { reach: seed.reach * 0.25, ..seed });
    for seed in std::iter::once(scope.first_seed()).chain(narrowed) {
        match misiurewicz::near(&scope, &seed, task)? {
            (Some(found), _) => return Ok(Found::Misiurewicz(found)),
            (None, Ending::Clear) => break,
            (None, ending) => undecided += u32::from(ending == Ending::Undecided),
        }
        if undecided > MOST_UNDECIDED {
            break;
        }
    }
    Err(FindError::NoMisiurewicz)
}

fn minibrot(scope: &Scope, task: &Task) -> Result<Option<Minibrot>, Cancelled> {
    let (mut best, mut undecided) = (None::<Minibrot>, 0);
    let mut false_periods = Vec::new();
    for (number, seed) in scope.seeds().enumerate() {
        let most_false = false_periods.len() + FALSE_PERIODS_OF_A_SEED;
        let mut periods = Periods::new(scope, &seed, best.as_ref().map_or(u32::MAX, |best| best.period - 1));
        while let Some(candidate) = periods.next(task)? {
            match nucleus::refine(scope, &seed.point, candidate, Bulbs::DoNotCount, task)? {
                Some(Found::Minibrot(found)) if scope.holds(&found.nucleus) => {
                    if number == 0 || scope.has_cursor() {
                        return Ok(Some(found));
                    }
                    best = best.filter(|best| best.period <= found.period).or(Some(found));
                    break;
                }
                _ if scope.hybrid.is_holomorphic() => {}
                _ => false_periods.push(u64::from(candidate.period)),
            }
            if false_periods.len() == most_false {
                break;
            }
        }
        match periods.walk.ending() {
            Ending::Clear => break,
            Ending::Undecided if best.is_none() && false_periods.len() < most_false => undecided += 1,
            _ => {}
        }
        let is_at_sea = false_periods.len() > FALSE_PERIODS && false_periods.iter().sum::<u64>() > FALSE_STEPS;
        if undecided > MOST_UNDECIDED || is_at_sea {
            break;
        }
    }
    Ok(best)
}

/// The component that the first seed is inside. Its nucleus may be far out of view.
fn holder(scope: &Scope, task: &Task) -> Result<Option<Found>, Cancelled> {
    let point = scope.first_seed().point;
    let Some(candidate) = period::attracting(scope, &point, task)? else { return Ok(None) };
    let mut about = scope.clone();
    about.radius = candidate.size * 4.0;
    nucleus::refine(&about, &point, candidate, Bulbs::Count, task)
}
