//! A number that passes through given values at given times, at a speed that never jumps.

/// Each knot is a time and a value.
pub struct Track {
    knots: Vec<[f64; 2]>,
    ease: f64,
}

pub fn smoothstep(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

impl Track {
    /// It needs a knot. Of those at one time, the last counts.
    pub fn new(mut knots: Vec<[f64; 2]>, ease: f64) -> Self {
        knots.reverse();
        knots.sort_by(|one, other| one[0].total_cmp(&other[0]));
        knots.dedup_by_key(|knot| knot[0]);
        Self { knots, ease }
    }

    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.knots.iter().map(|knot| knot[1])
    }

    pub fn last(&self) -> f64 {
        self.knots[self.knots.len() - 1][1]
    }

    /// Between a knot and the next.
    fn mean_speed(&self, knot: usize) -> f64 {
        self.knots.get(knot..knot + 2).map_or(0.0, |pair| (pair[1][1] - pair[0][1]) / (pair[1][0] - pair[0][0]))
    }

    /// The harmonic mean of its two sides is at most twice the slower, so neither has to turn back to arrive on time.
    fn speed_at(&self, knot: usize) -> f64 {
        let (before, after) = (knot.checked_sub(1).map_or(0.0, |knot| self.mean_speed(knot)), self.mean_speed(knot));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    }

    /// Between two knots the speed goes as a smoothstep from the first one's to a steady one, and later to the second's.
    pub fn at(&self, time: f64) -> f64 {
        let knot = self.knots.partition_point(|knot| knot[0] <= time).max(1) - 1;
        let Some(&[[start, from], [end, to]]) = self.knots.get(knot..knot + 2) else { return self.last() };
        let (ease, speeds) = (self.ease.min((end - start) / 2.0), [self.speed_at(knot), self.speed_at(knot + 1)]);
        let steady = (to - from - (speeds[0] + speeds[1]) * ease / 2.0) / (end - start - ease);
        let travelled = |time: f64, speed: f64| {
            let eased =
                if time < ease { time.powi(3) / ease.powi(2) * (1.0 - time / ease / 2.0) } else { time - ease / 2.0 };
            speed * time + (steady - speed) * eased
        };
        if time - start < end - time {
            from + travelled((time - start).max(0.0), speeds[0])
        } else {
            to - travelled(end - time, speeds[1])
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

        #[test]
        fn it_meets_each_knot_stays_between_them_and_its_speed_never_jumps(
            values in prop::collection::vec(-5i32..5, 2..6),
            ease in 0.2f64..3.0,
        ) {
            let knots = Vec::from_iter((0..).zip(&values).map(|(time, value)| [f64::from(time), f64::from(*value)]));
            let track = Track::new(knots, ease);
            let way = Vec::from_iter((-2..1000 * values.len() as i32).map(|step| track.at(f64::from(step) / 1000.0)));
            for (pair, way) in values.array_windows().zip(way[2..].chunks(1000)) {
                let [from, to] = pair.map(f64::from);
                prop_assert_eq!(way[0], from);
                prop_assert!(way.iter().all(|value| (value - from) * (to - value) > -1e-9));
            }
            prop_assert!(way.array_windows().all(|[before, now, after]| (before - 2.0 * now + after).abs() < 2e-4));
        }
    }
}
