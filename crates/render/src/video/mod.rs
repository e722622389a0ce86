//! A dive from home to a location, or a Julia set on the move, as a movie or as numbered PNGs.
//!
//! A dive is iterated once, as an exponential map about the destination, and every frame is resampled from that.
//! A frame depends on the settings alone, so a video can be made in any order, by any number of runs.

mod bands;
mod calm;
mod course;
mod depths;
mod device;
mod draft;
mod fade;
mod kept;
mod map;
mod outline;
mod output;
mod probes;
mod readout;
mod reel;
mod resample;
mod run;
mod settings;
mod share;
mod survey;
mod timeline;
mod tones;

use std::io;
use std::path::PathBuf;

use cardioid_core::location::LocationError;
use cardioid_core::task::Cancelled;
pub use course::landmarks;
pub use draft::Draft;
pub use outline::Outline;
pub use output::{Output, Started, Writer, check_ffmpeg, sound_seconds};
pub use reel::Timings;
pub use run::{Report, render, with_sound_length};
pub use settings::{Encoding, Keeping, MAX_FRAMES, MAX_SAMPLES, MAX_SIDE, Settings};
pub use share::Part;
pub use timeline::{Keyframe, Pace, Soundtrack, Timeline};

use crate::iterate::{NoGpu, Undecided};

#[derive(Debug, thiserror::Error)]
pub enum VideoError {
    #[error("{0}")]
    Settings(String),
    #[error(
        "a movie or a soundtrack needs ffmpeg, which was not found; install it, or save numbered PNG frames, which need nothing"
    )]
    NoFfmpeg,
    #[error(
        "{movie} needs the encoder {encoder}, which this ffmpeg lacks; install one that has it, or choose another format"
    )]
    NoEncoder { movie: &'static str, encoder: &'static str },
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    #[error("{folder:?} holds a video that differs in {difference}; choose another name, or delete it to start again")]
    OtherVideo { folder: PathBuf, difference: String },
    #[error("the map in {folder:?} {cause}; keep this video's in another folder")]
    OtherMap { folder: PathBuf, cause: String },
    #[error("{path:?} was damaged ({cause}) and is deleted; resume the video to make it again")]
    DamagedMap { path: PathBuf, cause: String },
    #[error("the disk is full ({0}); the finished frames are kept, so make room and resume")]
    NoRoom(String),
    #[error("cannot write {path:?}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("in the last frame, {0}")]
    Undecided(Undecided),
    #[error(transparent)]
    Location(#[from] LocationError),
    #[error(transparent)]
    NoGpu(#[from] NoGpu),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl VideoError {
    fn writing(path: &std::path::Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::NoRoom(format!("{path:?}: {cause}")),
            _ => Self::Write { path: path.into(), cause },
        }
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), VideoError> {
    holds.ok_or_else(|| VideoError::Settings(message()))
}
