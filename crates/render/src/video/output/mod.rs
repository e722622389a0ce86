//! Where frames go, and which of them an earlier run has left there.

mod ffmpeg;
mod folder;
mod frames;
mod movie;

use std::ops::Range;
use std::path::PathBuf;

use cardioid_core::task::Task;
pub use ffmpeg::check as check_ffmpeg;
use folder::Folder;

use super::reel::Reel;
use super::{Settings, VideoError};
use crate::iterate::Backend;

#[derive(Clone, Debug)]
pub enum Output {
    /// A folder of numbered PNGs.
    Frames(PathBuf),
    /// An MP4. Until it is complete, its pieces wait in a folder beside it.
    Movie(PathBuf),
}

impl Output {
    /// The folder that holds what is done so far.
    pub fn folder(&self) -> PathBuf {
        match self {
            Self::Frames(folder) => folder.clone(),
            Self::Movie(file) => file.with_added_extension("parts"),
        }
    }

    pub(super) fn check(&self, settings: &Settings) -> Result<(), VideoError> {
        match self {
            Self::Frames(_) => Ok(()),
            Self::Movie(file) => movie::check(file, settings.size),
        }
    }

    pub(super) fn open(&self, settings: &Settings, backend: Backend) -> Result<Folder, VideoError> {
        match self {
            Self::Frames(_) => Folder::open(self.folder(), settings, Some(backend), frames::is_frame),
            Self::Movie(_) => Folder::open(self.folder(), settings, None, |name| movie::frames_in(name).is_some()),
        }
    }

    /// Of resampling and encoding a pixel, in steps of z² + c.
    pub(super) fn frame_cost(&self) -> f64 {
        match self {
            Self::Frames(_) => 150.0,
            Self::Movie(_) => 450.0,
        }
    }

    /// The runs of `frames` that are still to be written, in a video of `count`.
    pub(super) fn missing(
        &self,
        folder: &Folder,
        frames: Range<u32>,
        count: u32,
    ) -> Result<Vec<Range<u32>>, VideoError> {
        match self {
            Self::Frames(_) => Ok(frames::missing(folder, frames)),
            Self::Movie(_) => movie::missing(folder, frames, count),
        }
    }

    pub(super) fn write(
        &self,
        folder: &Folder,
        settings: &Settings,
        reel: &mut Reel,
        run: Range<u32>,
        report: impl Fn(u32) + Sync,
        task: &Task,
    ) -> Result<(), VideoError> {
        match self {
            Self::Frames(_) => {
                let path = reel.path;
                reel.play(run, task, |frame, pixels| {
                    frames::write(folder, frame, pixels, settings.size, &path.location(frame)).map(|()| report(frame))
                })
            }
            Self::Movie(_) => movie::write(folder, settings, run.clone(), task, |encoder| {
                reel.play(run, task, |frame, pixels| encoder.feed(pixels).map(|()| report(frame)))
            }),
        }
    }

    pub(super) fn complete(&self, folder: &Folder, settings: &Settings, task: &Task) -> Result<(), VideoError> {
        match self {
            Self::Frames(_) => Ok(()),
            Self::Movie(file) => movie::join(folder, settings, file, task),
        }
    }
}
