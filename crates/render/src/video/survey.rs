//! What all runs of a video must agree on beside its settings: its pace, its colours and its cost.

use std::collections::BTreeMap;

use cardioid_core::frame::Size;
use cardioid_core::look::{Fit, Look};
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use serde::{Deserialize, Serialize};

use super::VideoError;
use super::course::Course;
use super::depths::Depths;
use super::probes::Probes;
use super::tones::{self, Knot};
use crate::colour;
use crate::iterate::{Backend, Field, Limit, Renderer, Scene, Tally, Undecided};

/// A ring is in sight from when the frame's corners are this many doublings above it.
const SIGHT: f64 = 3.0;
/// Of the palette, past any one pixel. A palette may be light and dark several times in a turn.
const TURNS_A_SECOND: f64 = 0.75;
/// A video that has no map is fitted to this many of its frames together.
const FITTED_FRAMES: u32 = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Survey {
    pub frames: u32,
    pub landmarks: Vec<f64>,
    /// The last frame's, with its fit.
    pub look: Look,
    pub knots: Vec<Knot>,
    pub depths: Depths,
    /// As the probes have them.
    pub deepest_band: i32,
    pub work: Vec<f32>,
    pub limits: BTreeMap<i32, Limit>,
    /// Of the band with the most undecided samples that matter: its number and their share.
    worst: Option<(i32, f64)>,
}

/// For each band from the last frame's up, the most doublings a second while it is in sight.
fn speeds(course: &Course) -> Vec<f64> {
    let mut speeds = vec![0f64; course.home.height.max(0.0) as usize + 3];
    for frame in 1..course.frames {
        let [one, other] = [frame - 1, frame].map(|frame| course.shot(frame).height);
        let seen = &mut speeds[(one.min(other) - SIGHT) as usize..=one.max(other).ceil() as usize];
        seen.iter_mut().for_each(|speed| *speed = speed.max((one - other).abs() * course.settings.fps));
    }
    speeds
}

impl Survey {
    /// `landmarks` are those that the course was laid with.
    pub fn of_map(course: &Course, landmarks: &[f64], probes: &Probes) -> Self {
        let (mut look, size) = (course.settings.location.look.clone(), course.settings.size);
        colour::fit_to_samples(&mut look, probes.last_frame());
        let speeds = if course.settings.timeline.allow_flashes { Vec::new() } else { speeds(course) };
        let (mut depths, mut fits, mut worst) = (Depths::new(&look), Vec::new(), None);
        for (band, limit, ring) in probes.rings() {
            // Each band below the last frame's covers a quarter as much of it.
            let share = Tally::of(ring.smooth).share() * 4f64.powi(band.min(0));
            if limit.undecided(share, size).is_some() && worst.is_none_or(|(_, most)| share > most) {
                worst = Some((band, share));
            }
            if band >= 0 && look.auto_fit {
                let most_turns = speeds.get(band as usize).map_or(f64::INFINITY, |speed| TURNS_A_SECOND / speed);
                fits.extend(colour::spread(&look, ring).map(|spread| (Fit::new(spread), most_turns)));
            }
            depths.add(&look, band, ring);
        }
        // A last frame that is all inside has no fit of its own.
        look.fit = look.fit.or(fits.first().map(|(fit, _)| *fit));
        let knots = look.fit.map_or_else(Vec::new, |last| tones::knots(last, &fits, probes.stride));
        let (deepest_band, work, limits) = (probes.deepest_band, probes.work.clone(), probes.limits.clone());
        Self {
            frames: course.frames,
            landmarks: landmarks.into(),
            look,
            knots,
            depths,
            deepest_band,
            work,
            limits,
            worst,
        }
    }

    /// For frames that are pictures of their own. They share one fit, since fits that followed them would flicker.
    pub fn of_pictures(course: &Course, landmarks: &[f64], task: &Task) -> Result<Self, VideoError> {
        let (mut look, size) = (course.settings.location.look.clone(), course.settings.size);
        let (renderer, references, silent) = (Renderer::new(Backend::Cpu)?, &mut References::default(), task.silent());
        // A dive must end on its destination's picture.
        let first = if course.settings.timeline.julia_path.is_empty() { FITTED_FRAMES - 1 } else { 0 };
        let mut field = Field::default();
        for number in first..FITTED_FRAMES {
            let location = course.location(number * (course.frames - 1) / (FITTED_FRAMES - 1));
            let location = if first > 0 { &course.settings.location } else { &location };
            let scene = Scene::prepare(location, size, look.channels(), references, &silent)?;
            field.extend(&colour::probe_view(&scene, &renderer, &silent)?);
        }
        colour::fit_to_samples(&mut look, field.all());
        look.auto_fit = false;
        Ok(Self { frames: course.frames, landmarks: landmarks.into(), look, ..Self::default() })
    }

    /// About how much of the worst frame is undecided, if that matters.
    pub fn undecided(&self, size: Size) -> Option<Undecided> {
        self.worst.and_then(|(band, share)| self.limits.get(&band)?.undecided(share, size))
    }
}
