//! A video's course in brief, for those who plan one.

use serde::Serialize;
use specta::Type;

use super::course::Course;
use super::{Settings, VideoError};

const CURVE_POINTS: u32 = 400;

#[derive(Clone, Debug, Serialize, Type)]
#[serde(rename = "VideoOutline", rename_all = "camelCase")]
pub struct Outline {
    pub seconds: f64,
    pub frames: u32,
    /// At even steps from the first frame to the last.
    pub depths: Vec<f64>,
    /// The time of each keyframe.
    pub keyframes: Vec<f64>,
    /// Each time at which the dive passes a minibrot or a doubled shape.
    pub landmarks: Vec<f64>,
}

impl Outline {
    /// It fails wherever the video would for its settings.
    pub fn new(settings: &Settings, landmarks: &[f64]) -> Result<Self, VideoError> {
        let course = Course::new(settings, landmarks)?;
        let (frames, last) = (course.frames, u64::from(course.frames - 1));
        let depth = |point: u32| course.depth(course.shot((u64::from(point) * last / u64::from(CURVE_POINTS)) as u32));
        let passed = |frame: u32| {
            let height = course.shot(frame).height;
            course.landmarks.partition_point(|landmark| *landmark > height)
        };
        let passings = (1..frames).filter(|frame| passed(*frame) != passed(frame - 1));
        Ok(Self {
            seconds: f64::from(frames) / settings.fps,
            frames,
            depths: (0..=CURVE_POINTS).map(depth).collect(),
            keyframes: course.schedule.times.clone(),
            landmarks: passings.map(|frame| f64::from(frame) / settings.fps).collect(),
        })
    }
}
