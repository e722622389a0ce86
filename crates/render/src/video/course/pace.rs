//! How fast a dive goes when it is left to itself.
//!
//! The *way* is the share of the depth that lies behind, from 0 at home to 1 at the destination. The pace turns it into
//! the seconds that the dive would take to get there.

/// In doublings a second, at a landmark and for this many doublings on either side of it.
const SLOW: f64 = 0.8;
const LINGERING: f64 = 1.0;
/// The speed gained in each doubling beyond those.
const GAIN: f64 = 0.4;
/// Between landmarks, and all along an even dive. Past this depth in doublings both grow as its root, and so does the
/// length.
const QUICK: f64 = 2.2;
const EVEN: f64 = 1.5;
const LONG_DIVE: f64 = 500.0;
/// Even a dive that hardly zooms has to glide to its place.
const FEWEST_DOUBLINGS: f64 = 2.0;
/// Seconds in which the speed changes by two percent at most.
const TICK: f64 = 0.05;

pub struct Pacing {
    /// At even steps of time.
    ways: Vec<f64>,
    pub seconds: f64,
}

fn haste(doublings: f64) -> f64 {
    (doublings / LONG_DIVE).max(1.0).sqrt()
}

impl Pacing {
    pub fn lasting(seconds: f64) -> Self {
        Self { ways: vec![0.0, 1.0], seconds }
    }

    pub fn even(doublings: f64) -> Self {
        Self::lasting(doublings.max(FEWEST_DOUBLINGS) / (EVEN * haste(doublings)))
    }

    /// `landmarks` are ways. Home and the destination count too.
    pub fn about(landmarks: impl Iterator<Item = f64>, doublings: f64) -> Self {
        let (quick, length) = (QUICK * haste(doublings), doublings.max(FEWEST_DOUBLINGS));
        let mut landmarks = Vec::from_iter(landmarks.filter(|way| (0.0..1.0).contains(way)).chain([0.0, 1.0]));
        landmarks.sort_by(f64::total_cmp);
        let (mut ways, mut way) = (vec![0.0], 0.0);
        while way < 1.0 {
            let next = landmarks.partition_point(|landmark| *landmark <= way);
            let apart = length * (way - landmarks[next - 1]).min(landmarks[next] - way);
            way += (SLOW + GAIN * (apart - LINGERING).max(0.0)).min(quick) * TICK / length;
            ways.push(way);
        }
        ways.iter_mut().for_each(|part| *part /= way);
        Self { seconds: TICK * (ways.len() - 1) as f64, ways }
    }

    pub fn way_after(&self, seconds: f64) -> f64 {
        let place = (seconds / self.seconds).clamp(0.0, 1.0) * (self.ways.len() - 1) as f64;
        let (before, after) = (self.ways[place as usize], self.ways[place.ceil() as usize]);
        before + (after - before) * place.fract()
    }

    pub fn seconds_to(&self, way: f64) -> f64 {
        let next = self.ways.partition_point(|other| *other < way).clamp(1, self.ways.len() - 1);
        let along = (way - self.ways[next - 1]) / (self.ways[next] - self.ways[next - 1]);
        self.seconds * (((next - 1) as f64 + along) / (self.ways.len() - 1) as f64)
    }
}
