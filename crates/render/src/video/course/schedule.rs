//! Gives every keyframe its time, and the video its length.

use super::pace::Pacing;
use super::track::Track;
use crate::video::{Keyframe, Pace, Timeline, VideoError, require};

/// On the last frame, in seconds, and at most as a share of a given length.
const USUAL_HOLD: f64 = 2.0;
const MOST_HELD: f64 = 0.1;

pub struct Schedule {
    pub seconds: f64,
    /// Of the keyframes.
    pub times: Vec<f64>,
    /// In seconds of the dive's own pace.
    pub progress: Track,
    pub spin: Track,
    pub hue: Track,
    pub light: Track,
}

/// A depth that the dive must pass.
#[derive(Clone, Copy)]
struct Station {
    /// `None` at the start and the destination.
    keyframe: Option<usize>,
    progress: f64,
    time: Option<f64>,
    hold: f64,
}

impl Station {
    fn name(&self, otherwise: &str) -> String {
        self.keyframe.map_or_else(|| otherwise.into(), |index| format!("keyframe {}", index + 1))
    }

    /// At the dive's own pace. Each stop costs half of the ease.
    fn seconds_to(&self, next: &Self, ease: f64) -> f64 {
        let stops = [self, next].iter().filter(|end| end.keyframe.is_none() || end.hold > 0.0).count();
        let way = (next.progress - self.progress).abs();
        if way > 0.0 { way + ease * stops as f64 / 2.0 } else { 0.0 }
    }
}

/// Stations without a time share what lies between those that have one, as the pace would.
fn arrivals(stations: &[Station], ease: f64) -> Result<Vec<f64>, VideoError> {
    let (mut times, mut first) = (vec![0.0], 0);
    for last in (1..stations.len()).filter(|last| stations[*last].time.is_some() || last + 1 == stations.len()) {
        let legs = || stations[first..=last].array_windows().map(|[from, to]| (from.hold, from.seconds_to(to, ease)));
        let (held, moving) = legs().fold((0.0, 0.0), |(held, moving), (hold, leg)| (held + hold, moving + leg));
        let room = stations[last].time.map_or(moving, |time| time - times[first] - held);
        // The last hold gives way to one that is already at the destination.
        require(room > 0.0 || moving == 0.0 && (room == 0.0 || last + 1 == stations.len()), || {
            let (from, to) = (stations[first].name("the start"), stations[last].name("the last frame"));
            format!("there is no time to get from {from} to {to}; give a later time or a greater length, or hold less")
        })?;
        for (hold, leg) in legs() {
            times.push(times[times.len() - 1] + hold + if leg > 0.0 { room * (leg / moving) } else { 0.0 });
        }
        times[last] = stations[last].time.filter(|_| room >= 0.0).unwrap_or(times[last]);
        first = last;
    }
    Ok(times)
}

impl Schedule {
    /// `way_at` gives the way at a depth, or says that what it is told to name lies beyond the destination.
    pub fn new(
        timeline: &Timeline,
        pacing: &Pacing,
        way_at: impl Fn(f64, &str) -> Result<f64, VideoError>,
    ) -> Result<Self, VideoError> {
        let Timeline { seconds, ease, keyframes, .. } = timeline;
        let is_held = timeline.pace == Pace::Auto && timeline.julia_path.is_empty();
        let usual_hold = seconds.map_or(USUAL_HOLD, |seconds| USUAL_HOLD.min(MOST_HELD * seconds));
        let hold = timeline.hold.unwrap_or(if is_held { usual_hold } else { 0.0 });

        let start = timeline.start.map_or(Ok(0.0), |depth| way_at(depth, "the start"))?;
        let start = Station { keyframe: None, progress: pacing.seconds_to(start), time: Some(0.0), hold: 0.0 };
        let mut stations = vec![start];
        for (index, &Keyframe { time, depth, hold, .. }) in keyframes.iter().enumerate() {
            let Some(depth) = depth else { continue };
            let progress = pacing.seconds_to(way_at(depth, &format!("keyframe {}", index + 1))?);
            if time == Some(0.0) && stations.len() == 1 {
                stations[0].progress = progress;
            }
            stations.push(Station { keyframe: Some(index), progress, time, hold: hold.unwrap_or(0.0) });
        }
        stations.push(Station { progress: pacing.seconds, time: seconds.map(|seconds| seconds - hold), ..start });

        let arrivals = arrivals(&stations, *ease)?;
        let (mut times, mut knots) = (Vec::from_iter(keyframes.iter().map(|key| key.time.unwrap_or(0.0))), Vec::new());
        for (station, &time) in stations.iter().zip(&arrivals) {
            station.keyframe.into_iter().for_each(|index| times[index] = time);
            knots.extend([time, time + station.hold].map(|time| [time, station.progress]));
        }
        let (arrival, latest) = (arrivals[arrivals.len() - 1], times.iter().copied().fold(0.0, f64::max));
        // A video that does not move still has to last.
        let seconds = seconds.unwrap_or((arrival + hold).max(latest).max(1.0));
        if let Some(late) = times.iter().position(|time| *time > seconds) {
            return Err(VideoError::Settings(format!("keyframe {} comes after the end, at {seconds} s", late + 1)));
        }

        let knots_of = |value: fn(&Keyframe) -> Option<f64>| {
            let given = keyframes.iter().zip(&times).filter_map(|(keyframe, time)| Some([*time, value(keyframe)?]));
            Vec::from_iter([[0.0; 2]].into_iter().chain(given))
        };
        let mut spins = knots_of(|keyframe| keyframe.spin);
        let end = if spins.iter().all(|knot| knot[0] < arrival) { arrival } else { seconds };
        spins.extend(timeline.spin.map(|spin| [end, spin]));
        let [progress, spin, hue, light] =
            [knots, spins, knots_of(|key| key.hue), knots_of(|key| key.light)].map(|knots| Track::new(knots, *ease));
        Ok(Self { seconds, times, progress, spin, hue, light })
    }
}
