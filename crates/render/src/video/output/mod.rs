//! Where frames go, and which of them an earlier run has left there.

mod codec;
mod ffmpeg;
mod folder;
mod frames;
mod movie;
mod process;
mod record;
mod writer;

use std::ops::Range;
use std::path::PathBuf;

use cardioid_core::task::Task;
pub use ffmpeg::{check as check_ffmpeg, sound_seconds};
pub use folder::Folder;
use rayon::prelude::*;
pub use record::difference;
pub use writer::Writer;

use super::course::Course;
use super::reel::Reel;
use super::{Settings, VideoError};
use crate::iterate::Backend;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// A folder of numbered PNGs.
    Frames(PathBuf),
    /// An MP4. Until it is complete, its pieces wait in a folder beside it.
    Movie(PathBuf),
}

/// What interrupted runs have left.
#[derive(Clone, Debug)]
pub struct Started {
    pub settings: Settings,
    pub frames: u32,
    pub frames_done: u32,
}

impl Output {
    /// The folder that holds what is done so far.
    pub fn folder(&self) -> PathBuf {
        match self {
            Self::Frames(folder) => folder.clone(),
            Self::Movie(file) => file.with_added_extension("parts"),
        }
    }

    /// `None` if no frame is done.
    pub fn started(&self) -> Option<Started> {
        let (settings, frames) = record::stored_settings(&self.folder())?;
        let names = folder::names_in(&self.folder(), self.recogniser()).ok()?;
        let done = match self {
            Self::Frames(_) => names.len(),
            Self::Movie(_) => names.iter().filter_map(|name| movie::frames_in(name)).map(|piece| piece.len()).sum(),
        };
        (done > 0).then(|| Started { frames_done: frames.min(done as u32), frames, settings })
    }

    /// Deletes what interrupted runs have left, and nothing else.
    pub fn discard(&self) -> Result<(), VideoError> {
        folder::remove(&self.folder(), self.recogniser())
    }

    /// Knows the names of finished frames or pieces.
    fn recogniser(&self) -> fn(&str) -> bool {
        match self {
            Self::Frames(_) => frames::is_frame,
            Self::Movie(_) => |name| movie::frames_in(name).is_some(),
        }
    }

    /// An automatic fit drifts with the way that a view was reached, so a started video keeps the one that it has.
    pub(super) fn continuing(&self, settings: &Settings) -> Settings {
        let mut settings = settings.clone();
        if let Some((stored, _)) = record::stored_settings(&self.folder()).filter(|_| settings.location.look.auto_fit) {
            settings.location.look = settings.location.look.with_fits_of(Some(&stored.location.look));
        }
        settings
    }

    /// The back end to use, and the one that the folder records.
    ///
    /// A GPU rounds differently, and the parts of a folder of PNGs must not depend on the machine that each lands on. So
    /// only a run without a part may choose.
    pub(super) fn backends(&self, asked: Backend, is_whole: bool) -> [Backend; 2] {
        match self {
            Self::Frames(_) if asked == Backend::Auto => [if is_whole { asked } else { Backend::Cpu }, Backend::Cpu],
            _ => [asked; 2],
        }
    }

    pub(super) fn check(&self, settings: &Settings, task: &Task) -> Result<(), VideoError> {
        match (self, settings.encoding.codec()) {
            (Self::Frames(_), None) => Ok(()),
            (Self::Movie(file), Some(codec)) => movie::check(file, settings, codec, task),
            _ => Err(VideoError::Settings("a movie goes into a file, and PNG frames into a folder".into())),
        }
    }

    pub(super) fn open(&self, settings: &Settings, backend: Backend, writer: Writer) -> Result<Folder, VideoError> {
        let terms = record::terms(settings, matches!(self, Self::Frames(_)).then_some(backend));
        Folder::open(self.folder(), terms, self.recogniser(), writer)
    }

    /// Of resampling and encoding a pixel, in steps of z² + c.
    pub(super) fn frame_cost(&self) -> f64 {
        match self {
            Self::Frames(_) => 150.0,
            Self::Movie(_) => 450.0,
        }
    }

    /// The runs of `frames` that are still to be written.
    pub(super) fn missing(
        folder: &Folder,
        course: &Course,
        frames: Range<u32>,
        task: &Task,
    ) -> Result<Vec<Range<u32>>, VideoError> {
        match course.settings.encoding.codec() {
            None => frames::missing(folder, frames),
            Some(codec) => movie::missing(folder, codec, frames, course.frames, task),
        }
    }

    pub(super) fn write(
        folder: &Folder,
        course: &Course,
        reel: &mut Reel,
        run: Range<u32>,
        report: impl Fn(u32) + Sync,
        task: &Task,
    ) -> Result<(), VideoError> {
        match course.settings.encoding.codec() {
            None => reel.play(course, run, task, |first, group| {
                let write =
                    |(index, pixels): (usize, &Vec<u8>)| frames::write(folder, course, first + index as u32, pixels);
                group.par_iter().enumerate().try_for_each(write).map(|()| report(first + group.len() as u32 - 1))
            }),
            Some(codec) => movie::write(folder, &course.settings, codec, run.clone(), task, |encoder| {
                reel.play(course, run, task, |first, group| {
                    group
                        .iter()
                        .zip(first..)
                        .try_for_each(|(pixels, frame)| encoder.feed(pixels).map(|()| report(frame)))
                })
            }),
        }
    }

    pub(super) fn complete(&self, folder: &Folder, course: &Course, task: &Task) -> Result<(), VideoError> {
        match (self, course.settings.encoding.codec()) {
            (Self::Movie(file), Some(codec)) => movie::join(folder, &course.settings, codec, course.frames, file, task),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_a_folder_of_pngs_never_choose_a_gpu() {
        let (frames, movie) = (Output::Frames("frames".into()), Output::Movie("dive.mp4".into()));
        assert_eq!(frames.backends(Backend::Auto, true), [Backend::Auto, Backend::Cpu]);
        assert_eq!(frames.backends(Backend::Auto, false), [Backend::Cpu; 2]);
        assert_eq!(frames.backends(Backend::Gpu, false), [Backend::Gpu; 2]);
        assert_eq!(movie.backends(Backend::Auto, false), [Backend::Auto; 2]);
    }
}
