//! Small frames of a video that is still being planned, in any order. A change of its timeline iterates no orbit again.

use cardioid_core::task::Task;

use super::course::Course;
use super::map::{self, Supply};
use super::probes::Probes;
use super::reel::Reel;
use super::survey::Survey;
use super::{MAX_FRAMES, Settings, VideoError};
use crate::iterate::{Backend, Renderer};

/// It serves one location at one size.
#[derive(Default)]
pub struct Draft {
    probes: Option<Probes>,
    /// While no reel has it.
    supply: Option<Box<dyn Supply>>,
    shown: Option<(Course, Reel)>,
}

impl Draft {
    /// The RGB pixels of the frame at this share of the length. Fast motion is not blurred.
    pub fn frame(
        &mut self,
        settings: &Settings,
        landmarks: &[f64],
        share: f64,
        task: &Task,
    ) -> Result<Vec<u8>, VideoError> {
        let is_other =
            |Course { settings: own, .. }: &Course| own.timeline != settings.timeline || own.fps != settings.fps;
        if let Some((_, reel)) = self.shown.take_if(|(course, _)| is_other(course)) {
            self.supply = reel.into_supply().or(self.supply.take());
        }
        let shown = self.shown.take().map_or_else(|| self.load(settings, landmarks, task), Ok)?;
        let (course, reel) = self.shown.insert(shown);
        reel.still(course, (share.clamp(0.0, 1.0) * f64::from(course.frames - 1)).round() as u32, task)
    }

    fn load(&mut self, settings: &Settings, landmarks: &[f64], task: &Task) -> Result<(Course, Reel), VideoError> {
        let course = Course::new(settings, landmarks)?;
        let (survey, source) = if course.is_mapped() {
            let (probes, supply) = match self.probes.take().zip(self.supply.take()) {
                Some(both) => both,
                None => {
                    let mut bands = map::bands_for(&course, task)?;
                    (Probes::take(&mut bands, course.home.height, MAX_FRAMES, task)?, Box::new(bands) as _)
                }
            };
            (Survey::of_map(&course, landmarks, self.probes.insert(probes)), Some((supply, settings.samples)))
        } else {
            (Survey::of_pictures(&course, landmarks, task)?, None)
        };
        let reel = Reel::new(&course, source, &survey, Renderer::new(Backend::Cpu)?, task)?;
        Ok((course, reel))
    }
}
