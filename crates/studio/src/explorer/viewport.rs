//! A location on a screen, and the anchor maths that moves it.

use serde::{Deserialize, Serialize};
use specta::Type;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, LocationError, MAX_COORDINATE, MAX_SPAN, MIN_SPAN, Point, Set};
use cardioid_core::number::{Decimal, Wide};

/// Gestures zoom out no further than this; the set is then a speck.
pub const WIDEST_SPAN: &str = "100";
/// Enough that the second of two fingers slips by under a thousandth of a pixel.
const SPAN_DIGITS: i32 = 8;
/// A pan rounds the centre this many decimal places below a pixel, which sheds the digits of an earlier dive.
const PAN_PLACES: i32 = 9;

/// Few enough that a width comes back as it was typed, after it has been turned into a frame's span.
const WIDTH_DIGITS: i32 = 13;
const ZOOM_DIGITS: i32 = 8;
/// The shape of home, which is tall enough for the set on a wide screen. Every view that is moved by hand or typed has
/// this frame, whatever the screen's shape, so that resizing or turning the screen keeps the zoom.
const OWN_ASPECT: f64 = 1.35;

/// The whole set of z² + c. Every formula's zoom is measured from it.
pub fn home(set: Set) -> Location {
    Location { aspect: Some(OWN_ASPECT), ..Location::home(set) }
}

pub(super) fn is_same_set(one: &Location, other: &Location) -> bool {
    (&one.formula, one.set, &one.julia) == (&other.formula, other.set, &other.julia)
}

/// Carries the point under `from` to `to`, magnifying and turning the picture about it. Positions are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Type)]
pub struct ViewGesture {
    pub from: [f64; 2],
    pub to: [f64; 2],
    /// Above 1 zooms in.
    pub scale: f64,
    /// Radians, clockwise.
    pub rotation: f64,
}

impl ViewGesture {
    pub fn is_valid(&self) -> bool {
        let numbers = [self.from[0], self.from[1], self.to[0], self.to[1], self.rotation];
        numbers.iter().all(|number| number.abs() < 1e9) && self.scale.is_normal() && self.scale > 0.0
    }
}

/// Takes a position on one screen to another: `(a x + c y + e, b x + d y + f)`.
pub type ScreenTransform = [f64; 6];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Type)]
pub struct Viewport {
    pub location: Location,
    pub size: Size,
}

impl Viewport {
    pub fn frame(&self) -> Frame {
        Frame::new(&self.location, self.size)
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.size.width) / f64::from(self.size.height)
    }

    /// The screen's width in the plane.
    pub fn width(&self) -> Decimal {
        Decimal::from_wide(self.location.span.to_wide() * self.widening(), WIDTH_DIGITS).min(Decimal::literal(MAX_SPAN))
    }

    /// Shows this much of the plane across the screen, whatever the frame was.
    pub fn set_width(&mut self, width: Decimal) {
        self.location.aspect = Some(OWN_ASPECT);
        let (widening, floor) = (self.widening(), Decimal::literal(MIN_SPAN));
        let span =
            if widening > 1.0 { Decimal::from_wide(width.to_wide() / widening.into(), 17) } else { width.clone() };
        if span < floor {
            self.location.aspect = Some(self.aspect() * (floor.to_wide() / width.to_wide()).to_f64());
        }
        self.location.span = span.max(floor);
    }

    /// The least width that the formula's arithmetic draws here, unless it is exact at every depth.
    pub fn end_of_precision(&self) -> Option<Decimal> {
        let widening = (self.aspect() / OWN_ASPECT).max(1.0);
        let width = || Decimal::from_wide(self.location.least_span().to_wide() * widening, 2);
        self.location.formula.hybrid().is_none().then(width)
    }

    /// The magnification from home.
    pub fn zoom(&self) -> Decimal {
        Decimal::from_wide(self.magnification(), ZOOM_DIGITS)
    }

    /// The base-10 logarithm of the zoom.
    pub fn depth(&self) -> f64 {
        self.magnification().log10()
    }

    /// The width that gives a zoom, which must be positive.
    pub fn width_at(&self, zoom: &Decimal) -> Decimal {
        Decimal::from_wide(self.home_pixel() * f64::from(self.size.width) / zoom.to_wide(), WIDTH_DIGITS)
    }

    /// Where a number lies, on the screen or off it.
    pub fn position_of(&self, point: &Point) -> [f64; 2] {
        self.frame().position(point.offset_from(&self.location.centre()))
    }

    pub fn shows(&self, point: &Point) -> bool {
        let [x, y] = self.position_of(point);
        (0.0..=self.size.width.into()).contains(&x) && (0.0..=self.size.height.into()).contains(&y)
    }

    /// The number under a position.
    pub fn point_at(&self, [x, y]: [f64; 2]) -> Point {
        self.location.centre().moved_by(self.frame().offset(x, y))
    }

    /// The number under a position, with no more digits than tell it from its neighbours.
    pub fn picked_at(&self, position: [f64; 2]) -> Point {
        self.rounded(&self.point_at(position), 1)
    }

    /// The same picture, as a location whose frame is the whole screen.
    pub fn filling_screen(&self) -> Location {
        let span = if self.widening() > 1.0 { self.width() } else { self.location.span.clone() };
        Location { span, aspect: Some(self.aspect()), ..self.location.clone() }
    }

    /// As a bookmark or a link keeps it: with the frame that it was opened in, or else with the screen's.
    pub fn framed(&self) -> Location {
        let is_borrowed = self.location.aspect.is_some_and(|aspect| aspect != OWN_ASPECT);
        if is_borrowed { self.location.clone() } else { self.filling_screen() }
    }

    /// Zooming in stops at the width `floor`. A view that is already past a limit can still move back from it.
    pub fn apply(&mut self, gesture: ViewGesture, floor: &Decimal) {
        let anchor = self.point_at(gesture.from);
        let width = self.width();
        if gesture.scale != 1.0 {
            let wanted = Decimal::from_wide(width.to_wide() / Wide::from(gesture.scale), SPAN_DIGITS);
            self.set_width(wanted.clamp(floor.min(&width).clone(), Decimal::literal(WIDEST_SPAN).max(width)));
        } else if self.location.aspect != Some(OWN_ASPECT) {
            self.set_width(width);
        }
        let location = &mut self.location;
        if gesture.rotation != 0.0 {
            let degrees = gesture.rotation.to_degrees() * if location.mirror { -1.0 } else { 1.0 };
            let turned = location.rotation % 360.0 + degrees;
            // Turning and turning back leaves a rounding error, which would show as a tilt.
            let square = (turned / 90.0).round() * 90.0;
            location.rotation = if (turned - square).abs() < 1e-9 { square } else { turned }.rem_euclid(360.0) + 0.0;
        }
        // This undoes `point_at` exactly, so any number of zooms at one position keep the very same anchor.
        let mut centre = anchor.moved_by(-self.frame().offset(gesture.to[0], gesture.to[1]));
        if gesture.from != gesture.to {
            centre = self.rounded(&centre, PAN_PLACES);
        }
        let bound = Decimal::from_wide(MAX_COORDINATE.into(), 4);
        self.location.re = centre.re.clamp(-&bound, bound.clone());
        self.location.im = centre.im.clamp(-&bound, bound);
        // A view that was opened at the end of precision may have had a wider frame than it has now.
        if let Err(LocationError::Precision(_)) = self.location.validate() {
            self.location.span = self.location.least_span();
        }
    }

    /// Where the picture of `earlier` lies on this screen, if it is of the same set and near enough to be of use.
    pub fn motion_from(&self, earlier: &Self) -> Option<ScreenTransform> {
        let (old, new) = (earlier.frame(), self.frame());
        let magnification = (old.pixel / new.pixel).to_f64();
        let along = |step, axis| (new.skew.undo(step) * new.skew.undo(axis).conj()).re * magnification;
        let [a, b, c, d] = [(old.right, new.right), (old.right, new.down), (old.down, new.right), (old.down, new.down)]
            .map(|(step, axis)| along(step, axis));
        let shift = earlier.location.centre().offset_from(&self.location.centre());
        let [e, f] = new.position(shift + old.offset(0.0, 0.0));
        // Under another skew, the picture is magnified more in one direction than in the other.
        let most = a.hypot(b).max(c.hypot(d));
        let apart = new.skew.undo((shift / new.pixel.into()).to_complex()).norm();
        let useful = is_same_set(&self.location, &earlier.location)
            && [magnification, most].iter().all(|factor| (1e-2..=1e3).contains(factor))
            && apart < new.radius_in_pixels() + old.radius_in_pixels() * most;
        useful.then_some([a, b, c, d, e, f])
    }

    /// The screen's width over the frame's.
    fn widening(&self) -> f64 {
        self.location.aspect.map_or(1.0, |aspect| (self.aspect() / aspect).max(1.0))
    }

    fn home_pixel(&self) -> Wide {
        Frame::new(&home(self.location.set), self.size).pixel
    }

    fn magnification(&self) -> Wide {
        self.home_pixel() / self.frame().pixel
    }

    fn rounded(&self, point: &Point, places_below_pixel: i32) -> Point {
        let places = (-self.frame().finest().log10()).ceil() as i32 + places_below_pixel;
        Point { re: point.re.rounded(places), im: point.im.rounded(places) }
    }
}
