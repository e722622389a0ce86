//! All that decides a video's frames.

use std::path::PathBuf;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::Look;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Timeline, VideoError, require};
use crate::colour::Depth;

pub const MAX_SIDE: u32 = 8192;
pub const MAX_SAMPLES: u32 = 16;
/// Frames are numbered with six digits.
pub const MAX_FRAMES: u32 = 1_000_000;
const MAX_FPS: f64 = 240.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "VideoEncoding", rename_all = "lowercase")]
pub enum Encoding {
    /// Numbered frames.
    Png8,
    Png16,
    #[default]
    H264,
    /// Of 10 bits, as ProRes is.
    Hevc,
    Prores,
}

/// A folder that keeps a dive's samples, so that another look, pace or size of it iterates nothing.
#[derive(Clone, Debug, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Keeping {
    pub folder: PathBuf,
    /// Whether a new map gets every channel, or only the look's and those that light needs.
    pub all_channels: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The last frame of a dive.
    pub location: Location,
    pub size: Size,
    pub fps: f64,
    #[serde(flatten)]
    pub timeline: Timeline,
    /// For each cell of the map. A cell is a pixel wide in a frame's corners, and smaller further in.
    pub samples: u32,
    #[serde(default)]
    pub encoding: Encoding,
    #[serde(default)]
    pub map: Option<Keeping>,
}

impl Encoding {
    /// Of the frames that it is made from.
    pub(super) fn depth(self) -> Depth {
        if matches!(self, Self::Png8 | Self::H264) { Depth::Eight } else { Depth::Sixteen }
    }
}

impl Settings {
    pub(super) fn frames_in(&self, seconds: f64) -> Result<u32, VideoError> {
        let (frames, fps) = ((seconds * self.fps).round() as u32, self.fps);
        require((1..=MAX_FRAMES).contains(&frames), || {
            format!(
                "a video must have between 1 and {MAX_FRAMES} frames, which {seconds} seconds at {fps} fps do not give"
            )
        })?;
        Ok(frames)
    }

    /// Whether the timeline fits the dive shows only when its course is laid.
    pub fn validate(&self) -> Result<(), VideoError> {
        let sides_hold = [self.size.width, self.size.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        require(sides_hold, || format!("a video must be between 1 and {MAX_SIDE} pixels a side"))?;
        require((1.0..=MAX_FPS).contains(&self.fps), || format!("the frame rate must be between 1 and {MAX_FPS}"))?;
        self.timeline.seconds.map(|seconds| self.frames_in(seconds)).transpose()?;
        self.timeline.validate()?;
        require((1..=MAX_SAMPLES).contains(&self.samples), || {
            format!("a video takes between 1 and {MAX_SAMPLES} samples")
        })?;
        Ok(self.location.validate()?)
    }

    /// Tells maps apart in a folder's name.
    pub fn fingerprint_of_place(&self) -> u32 {
        let place = Location { look: Look::classic(), ..self.location.clone() };
        crc32fast::hash(&serde_json::to_vec(&place).unwrap_or_default())
    }

    /// Tells videos apart in a folder's name. An automatic fit makes no other video.
    pub fn fingerprint(&self) -> u32 {
        let mut plain = self.clone();
        plain.location.look.forget_fits();
        crc32fast::hash(&serde_json::to_vec(&plain).unwrap_or_default())
    }
}
