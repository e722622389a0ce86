//! Frames that no map can serve, each drawn as a picture of its own.

use cardioid_core::look::Look;
use cardioid_core::orbit::References;
use cardioid_core::task::Task;

use crate::export::{ExportError, Picture, Sampling};
use crate::iterate::{Renderer, Undecided};
use crate::video::VideoError;
use crate::video::course::Course;

pub struct Pictures {
    /// About how many have been iterated.
    pub samples: u64,
    /// In the worst frame.
    pub undecided: Option<Undecided>,
    look: Look,
}

impl Pictures {
    /// `look` has the fits for all frames.
    pub fn new(look: Look) -> Self {
        Self { samples: 0, undecided: None, look }
    }

    pub fn draw(
        &mut self,
        course: &Course,
        frame: u32,
        renderer: &Renderer,
        task: &Task,
    ) -> Result<Vec<u8>, VideoError> {
        let (settings, mut location, task) = (&course.settings, course.location(frame), task.silent());
        location.look = course.shot(frame).tint.apply(&self.look);
        // Without the map's averages, single samples would shimmer.
        let sampling = if settings.samples == 1 { Sampling::Adaptive } else { Sampling::Uniform(settings.samples) };
        // A reference from another frame would make this one depend on the order of the frames.
        let picture = Picture::prepare(renderer, &location, settings.size, sampling, &mut References::default(), &task);
        let drawn = picture.and_then(|picture| Ok((picture.pixels_of(settings.encoding.depth(), &task)?, picture)));
        let (pixels, picture) = drawn.map_err(|error| match error {
            ExportError::Cancelled(cancelled) => cancelled.into(),
            other => VideoError::Settings(format!("in frame {frame}, {other}")),
        })?;
        self.samples += u64::from(settings.size.width) * u64::from(settings.size.height) * sampling.typical_count();
        let both = [self.undecided, picture.undecided()].into_iter().flatten();
        self.undecided = both.max_by(|one, other| one.share.total_cmp(&other.share));
        Ok(pixels)
    }
}
