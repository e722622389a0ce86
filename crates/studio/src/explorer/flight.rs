//! The path to another location: out until both are in view, then in.

use super::Viewport;
use super::viewport::is_same_set;
use cardioid_core::location::Location;
use cardioid_core::number::{Complex64, Decimal, Wide, WideComplex};
use cardioid_core::skew::Skew;

/// A longer path would be a blur, and would need many reference orbits. It is cut to its last stretch.
const MOST_DOUBLINGS: f64 = 40.0;
const LAST_STRETCH_DOUBLINGS: f64 = 8.0;

pub struct Flight {
    pub destination: Location,
    /// Both fill the screen, so that their spans compare.
    ends: [Location; 2],
    /// The base-2 logarithm of the widest span on the way.
    peak: f64,
    seconds_flown: f64,
}

fn level(location: &Location) -> f64 {
    location.span.to_wide().log2()
}

/// A skew's logarithm, with twice its angle since a stretch has no sense, moves in a straight line.
fn skew_between(start: Skew, end: Skew, share: f64) -> Skew {
    if start == end {
        return end;
    }
    let [start, end] = [start, end].map(|skew| Complex64::from_polar(skew.stretch.ln(), 2.0 * skew.angle.to_radians()));
    let (logarithm, angle) = (start + (end - start) * share).to_polar();
    Skew { angle: (angle.to_degrees() / 2.0).rem_euclid(180.0), stretch: logarithm.exp() }
}

impl Flight {
    pub fn new(from: &Viewport, destination: Location) -> Self {
        let start = from.filling_screen();
        let end = Viewport { location: destination.clone(), size: from.size }.filling_screen();
        let distance = end.centre().offset_from(&start.centre()).abs().log2();
        // Rising a little even between equal spans leaves the pan a stretch to happen in.
        let peak = (level(&start).max(level(&end)) + 0.05).max(distance + 0.5);
        let same_picture = is_same_set(&start, &end) && start.mirror == end.mirror;
        let mut flight = Self { destination, ends: [start, end.clone()], peak, seconds_flown: 0.0 };
        if !same_picture || flight.doublings() > MOST_DOUBLINGS {
            let above = (level(&end) + LAST_STRETCH_DOUBLINGS).min(2.0).max(level(&end));
            flight.ends[0] = Location { span: Decimal::from_wide(Wide::from_log2(above), 8), ..end };
            flight.peak = above + 0.05;
        }
        flight
    }

    /// The place after this many more seconds, or `None` on landing.
    pub fn advance(&mut self, seconds: f64) -> Option<Location> {
        self.seconds_flown += seconds.max(0.0);
        let time = self.seconds_flown / (0.45 + 0.08 * self.doublings()).min(2.5);
        (time < 1.0).then(|| self.at(time))
    }

    /// The place at a share of the flight's time.
    pub fn at(&self, time: f64) -> Location {
        let [start, end] = &self.ends;
        let eased = time * time * (3.0 - 2.0 * time);
        let past_peak = eased * self.doublings() - (self.peak - level(start));
        let level_now = self.peak - past_peak.abs();
        // The centre moves in step with the span, as in a zoom about a fixed point. Measuring from the nearer end
        // keeps it exact at any depth.
        let (near, far) = if past_peak < 0.0 { (start, end) } else { (end, start) };
        let rise = |level: f64, from: &Location| (level - self.peak).exp2() - (self::level(from) - self.peak).exp2();
        let share = rise(level_now, near) / (rise(self.peak, start) + rise(self.peak, end));
        let offset: WideComplex = far.centre().offset_from(&near.centre()) * share;
        let centre = near.centre().moved_by(offset);
        let turn = (end.rotation % 360.0 - start.rotation % 360.0 + 180.0).rem_euclid(360.0) - 180.0;
        let place = Location {
            re: centre.re,
            im: centre.im,
            span: Decimal::from_wide(Wide::from_log2(level_now), 8),
            rotation: start.rotation % 360.0 + turn * eased,
            skew: skew_between(start.skew, end.skew, eased),
            iterations: None,
            look: self.destination.look.clone(),
            ..end.clone()
        };
        if place.validate().is_ok() { place } else { self.destination.clone() }
    }

    fn doublings(&self) -> f64 {
        self.ends.iter().map(|end| self.peak - level(end)).sum()
    }
}
