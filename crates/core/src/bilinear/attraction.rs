//! Notices that a reference orbit and the whole view about it have settled on a cycle. See "Tracks" in docs/bilinear.md.

use crate::number::Wide;
use crate::orbit::Station;

/// Newton and Kantorovich ask for about 1/4 here.
const MARGIN: f64 = 1.0 / 1024.0;

/// A cycle is sought from the nearest pass so far, since only there do floats resolve it. Each time that the steps
/// double the search begins anew, as in Brent's method.
pub(super) struct Attraction {
    pass: Station,
    /// Since that pass: how much offsets have grown at the most, and the most that this has been beside the orbit.
    gain: Wide,
    steepest: Wide,
}

impl Attraction {
    pub fn new(pass: Station) -> Self {
        Self { pass, gain: 1.0.into(), steepest: Wide::ZERO }
    }

    /// Follows a step from a point of this size, which stretches offsets by at most `slope`.
    pub fn step(&mut self, size: Wide, slope: Wide) {
        let steepness = self.gain / size;
        if steepness.exponent > self.steepest.exponent {
            self.steepest = steepness;
        }
        self.gain = self.gain * slope;
    }

    /// Whether it has settled on arriving here, with samples up to `spread` away.
    pub fn arrive(&mut self, index: usize, station: Station, spread: Wide) -> bool {
        let (point, pass) = (station.point(), self.pass.point());
        if self.gain.exponent <= 0 && station.phase == self.pass.phase {
            let rounding = pass.abs() * f64::EPSILON;
            let moved = ((point - pass).abs() + rounding + spread) * self.steepest;
            if moved.to_f64() < MARGIN * (1.0 - self.gain.to_f64()).powi(2) {
                return true;
            }
        }
        if index.is_power_of_two() || point.exponent <= pass.exponent + 1 && (point.abs() / pass.abs()).to_f64() < 1.0 {
            *self = Self::new(station);
        }
        false
    }
}
