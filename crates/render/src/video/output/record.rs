//! The file in a video's folder that says which video its runs are making.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::iterate::Backend;
use crate::video::{Settings, VideoError};

pub const NAME: &str = "cardioid-video.json";
/// It changes whenever the same settings would give other frames.
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
pub struct Record<S> {
    pub settings: Value,
    /// Kept so that all runs colour and divide the video alike, and only the first has to take it.
    pub survey: S,
}

/// All that two runs must agree on.
pub fn terms(settings: &Settings, backend: Option<Backend>) -> Value {
    let mut terms = json!(settings);
    terms["backend"] = json!(backend.map(|backend| format!("{backend:?}")));
    terms["version"] = VERSION.into();
    terms
}

/// The first field, by its innermost name, in which two documents differ. A fit's parts mean nothing to a user.
pub fn difference<'a>(name: &'a str, one: &'a Value, other: &Value) -> Option<&'a str> {
    match one.as_object() {
        _ if one == other => None,
        _ if name == "fit" => Some("colours"),
        Some(fields) => fields.iter().find_map(|(name, one)| difference(name, one, &other[name])).or(Some(name)),
        None => Some(name),
    }
}

pub fn damaged(folder: &Path, cause: serde_json::Error) -> VideoError {
    VideoError::OtherVideo {
        folder: folder.into(),
        difference: format!("unknown ways, since {NAME} is damaged ({cause})"),
    }
}

pub fn read(folder: &Path) -> Result<Option<Record<Value>>, VideoError> {
    match fs::read(folder.join(NAME)) {
        Ok(bytes) => serde_json::from_slice(&bytes).map(Some).map_err(|cause| damaged(folder, cause)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(VideoError::writing(folder, cause)),
    }
}

/// With the number of frames. Earlier versions did not record that, and always had a length.
pub fn stored_settings(folder: &Path) -> Option<(Settings, u32)> {
    let Record { settings, survey } = read(folder).ok()??;
    let settings: Settings = serde_json::from_value(settings).ok()?;
    let frames = survey["frames"].as_u64().map(|frames| frames as u32);
    let frames = frames.or_else(|| settings.frames_in(settings.timeline.seconds?).ok())?;
    Some((settings, frames))
}
