//! What the finder finds, and the views that lead to it.

use serde::{Deserialize, Serialize};
use specta::Type;

use super::{FindError, Misiurewicz};
use crate::location::{Location, MIN_SPAN, Point};
use crate::number::{Decimal, Wide};
use crate::skew::Skew;

/// The frame about a minibrot, in its sizes: its antenna fits whichever way it points.
const FRAME: [f64; 2] = [6.0, 4.0];
/// A Misiurewicz point has no size, so its view is this share of the one that it was found in.
const CLOSER: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Minibrot {
    pub nucleus: Point,
    pub period: u32,
    /// Its scale, where the whole set has 1.
    pub size: Wide,
    /// Of the formula's first step. On the way to it, a pattern appears this many times, then that squared, and so on.
    pub power: u32,
    /// A holomorphic formula's miniatures have none: they are round already, and are shown turned as the view was.
    pub upright: Option<Upright>,
}

/// In which a miniature looks like the whole set, as in a [`Location`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upright {
    pub rotation: f64,
    pub mirror: bool,
    pub skew: Skew,
}

/// How far to go towards a minibrot, in depth. Under z² + c, the pattern at the start appears twice at half way,
/// and four times at three quarters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Half,
    ThreeQuarters,
    Whole,
    /// From 0 to 1.
    Share(f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Found {
    Minibrot(Minibrot),
    /// A component that grows on another, or the whole set's own. It has a nucleus and a size as a minibrot does.
    Bulb(Minibrot),
    Misiurewicz(Misiurewicz),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Type)]
#[serde(rename = "FoundKind", rename_all = "lowercase")]
pub enum Kind {
    Minibrot,
    Bulb,
    Misiurewicz,
}

impl Way {
    /// To where a pattern appears `copies` times, which must be a power of the minibrot's [`power`](Minibrot::power).
    ///
    /// Each period raises a distance from the nucleus, in its sizes, to the power d. So what lies R sizes away appears
    /// d times at the d-th root of R.
    pub fn to_copies(copies: u32) -> Self {
        Self::Share(1.0 - f64::from(copies).recip())
    }

    fn share(self) -> f64 {
        match self {
            Self::Half => 0.5,
            Self::ThreeQuarters => 0.75,
            Self::Whole => 1.0,
            Self::Share(share) => share,
        }
    }
}

/// In the colours of `start`.
fn view_of(point: &Point, span: Wide, start: &Location) -> Location {
    let (Point { re, im }, span) = (point.clone(), Decimal::from_wide(span, 4));
    let mut location = Location { re, im, span, iterations: None, ..start.clone() };
    location.look.forget_fits();
    location
}

impl Minibrot {
    /// The view of the nucleus that lies `way` from `start`, in the same colours.
    pub fn approach(&self, start: &Location, way: Way) -> Result<Location, FindError> {
        let whole = (self.size * FRAME[0]).log2();
        let above = (start.span.to_wide().log2() - whole).max(0.0);
        let as_before = Upright { rotation: start.rotation, mirror: start.mirror, skew: Skew::NONE };
        let Upright { rotation, mirror, skew } = self.upright.unwrap_or(as_before);
        let view = view_of(&self.nucleus, Wide::from_log2(whole + (1.0 - way.share()) * above), start);
        let location = Location { aspect: Some(FRAME[0] / FRAME[1]), rotation, mirror, skew, ..view };
        let is_reachable = location.span >= Decimal::literal(MIN_SPAN);
        if is_reachable { Ok(location) } else { Err(FindError::TooSmall { period: self.period }) }
    }
}

impl Found {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Minibrot(_) => Kind::Minibrot,
            Self::Bulb(_) => Kind::Bulb,
            Self::Misiurewicz(_) => Kind::Misiurewicz,
        }
    }

    pub fn period(&self) -> u32 {
        match self {
            Self::Minibrot(component) | Self::Bulb(component) => component.period,
            Self::Misiurewicz(point) => point.period,
        }
    }

    pub fn preperiod(&self) -> Option<u32> {
        if let Self::Misiurewicz(point) = self { Some(point.preperiod) } else { None }
    }

    pub fn size(&self) -> Option<Wide> {
        if let Self::Minibrot(component) | Self::Bulb(component) = self { Some(component.size) } else { None }
    }

    /// As [`Minibrot::approach`]. There is only one way to a Misiurewicz point.
    pub fn approach(&self, start: &Location, way: Way) -> Result<Location, FindError> {
        match self {
            Self::Minibrot(component) | Self::Bulb(component) => component.approach(start, way),
            Self::Misiurewicz(Misiurewicz { point, .. }) => {
                let view = view_of(point, start.span.to_wide() * CLOSER, start);
                Ok(Location { span: view.span.clone().max(Decimal::literal(MIN_SPAN)), ..view })
            }
        }
    }
}
