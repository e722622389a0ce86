//! The file in a kept map's folder that says which dive it holds.

use std::path::Path;
use std::{fs, io};

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::look::Look;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::video::VideoError;
use crate::video::course::{Course, Slant};
use crate::video::map::Grid;
use crate::video::output::difference;
use crate::video::probes::Probes;

pub const NAME: &str = "cardioid-map.json";
pub const VERSION: u32 = 1;
/// Samples along each side of a cell, in all sheets but the finest.
const COARSE_FINENESS: usize = 4;

#[derive(Serialize, Deserialize)]
pub struct Index {
    pub version: u32,
    /// Of the video that it was first made for.
    pub location: Location,
    pub size: Size,
    pub samples: u32,
    pub slant: Slant,
    pub channels: Vec<Channel>,
    pub landmarks: Vec<f64>,
    pub probes: Probes,
}

pub fn unfit(folder: &Path, cause: impl ToString) -> VideoError {
    VideoError::OtherMap { folder: folder.into(), cause: cause.to_string() }
}

/// All of a location that its samples depend on.
fn place(location: &Location) -> Value {
    json!(Location { look: Look::classic(), aspect: None, span: Default::default(), ..location.clone() })
}

/// The base-2 logarithm of the last frame's radius in the plane.
fn log_radius(location: &Location, size: Size) -> f64 {
    let frame = Frame::new(location, size);
    (frame.pixel * frame.radius_in_pixels()).log2()
}

impl Index {
    pub fn read(folder: &Path) -> Result<Option<Self>, VideoError> {
        let bytes = match fs::read(folder.join(NAME)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|cause| unfit(folder, format!("cannot be read ({cause})")))?,
        };
        let damaged = |cause| unfit(folder, format!("has a damaged {NAME} ({cause})"));
        let document: Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if document["version"] != VERSION {
            return Err(unfit(folder, "comes from another version of Cardioid"));
        }
        serde_json::from_slice(&bytes).map(Some).map_err(damaged)
    }

    /// The samples that stand in for a video's grid of this first level.
    pub fn sheet(&self, first_level: usize) -> Grid {
        let fineness = if first_level == 0 { f64::from(self.samples).sqrt().ceil() as usize } else { COARSE_FINENESS };
        Grid::new(self.size, first_level).finer(fineness)
    }

    /// What to add to a height of the video, to have one of the map.
    pub fn shift(&self, course: &Course) -> f64 {
        log_radius(&course.settings.location, course.settings.size) - log_radius(&self.location, self.size)
    }

    /// Why it cannot serve a video, if it cannot.
    pub fn objection(&self, course: &Course) -> Option<String> {
        let (location, size, shift) = (&course.settings.location, course.settings.size, self.shift(course).abs());
        let kept = Channels::from_iter(self.channels.iter().copied());
        if let Some(name) = difference("location", &place(location), &place(&self.location)) {
            Some(format!("is of a place that differs in its {name:?}"))
        } else if shift > super::MARGIN {
            Some("ends at another span, or in a frame of a very different shape".into())
        } else if !self.slant.is_none() && (shift > 1e-9 || !self.slant.agrees_with(&course.home.slant)) {
            Some("is skewed, and so serves only frames of its own shape and span".into())
        } else if Grid::new(size, 0).columns > self.sheet(0).columns {
            Some(format!("was made for {}x{}, and is too coarse for this size", self.size.width, self.size.height))
        } else {
            let missing = (location.look.channels() & !kept).iter().next()?;
            Some(format!("lacks the {missing:?} channel that this look reads, as it was not made with all channels"))
        }
    }
}
