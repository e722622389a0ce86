//! What happens when in a video: the one small document that the app edits and the command takes.

use std::path::{Path, PathBuf};

use cardioid_core::location::{MAX_JULIA_CONSTANT, Point};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use specta::Type;

use super::{VideoError, require};

const VERSION: u64 = 1;
/// Of keyframes, and of constants on a Julia path.
const MOST_ENTRIES: usize = 1000;
const MAX_DEGREES: f64 = 360_000.0;
const MAX_HUE: f64 = 1000.0;

/// Times are in seconds. A depth is the zoom as a power of ten, so 0 is home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Type)]
#[serde(default, rename_all = "camelCase")]
pub struct Timeline {
    /// The whole length. Without one it follows from the pace.
    pub seconds: Option<f64>,
    pub pace: Pace,
    /// How long any change takes to gather speed, and to lose it.
    pub ease: f64,
    /// On the last frame. Without one, a dive that paces itself takes a moment.
    pub hold: Option<f64>,
    /// The first frame's depth.
    pub start: Option<f64>,
    /// Degrees by which the picture turns clockwise on its way to the location's own rotation.
    pub spin: Option<f64>,
    pub keyframes: Vec<Keyframe>,
    /// With any, the view stays and the Julia constant moves from the location's own through these.
    pub julia_path: Vec<Point>,
    /// Whether the zoom is written in a corner.
    pub readout: bool,
    /// Leaves the palette and fast motion as they are, however they flash.
    pub allow_flashes: bool,
    pub soundtrack: Option<Soundtrack>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "DivePace", rename_all = "lowercase")]
pub enum Pace {
    /// Slow at each minibrot and doubled shape, and quick between them.
    #[default]
    Auto,
    Even,
}

/// It lies at a time, or wherever the dive reaches a depth. With both, the dive is at that depth at that time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Type)]
#[serde(default, deny_unknown_fields)]
pub struct Keyframe {
    pub time: Option<f64>,
    pub depth: Option<f64>,
    /// How long the dive rests at its depth.
    pub hold: Option<f64>,
    /// Degrees turned clockwise since the start.
    pub spin: Option<f64>,
    /// Turns added to the palette's offset.
    pub hue: Option<f64>,
    /// Degrees added to the light's angle.
    pub light: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Soundtrack {
    pub file: PathBuf,
    /// Whether the video is as long as the sound, whatever `seconds` says.
    #[serde(default)]
    pub sets_length: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            seconds: None,
            pace: Pace::default(),
            ease: 2.0,
            hold: None,
            start: None,
            spin: None,
            keyframes: Vec::new(),
            julia_path: Vec::new(),
            readout: false,
            allow_flashes: false,
            soundtrack: None,
        }
    }
}

impl Timeline {
    /// A soundtrack is looked for from `folder`, which is that of the timeline's file.
    pub fn read(text: &str, folder: &Path) -> Result<Self, VideoError> {
        let unreadable = |cause: serde_json::Error| VideoError::Settings(format!("it is not a timeline: {cause}"));
        let mut fields: serde_json::Map<String, Value> =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(unreadable)?;
        let version = fields.remove("version").unwrap_or(VERSION.into());
        require(version == VERSION, || format!("it has version {version}, and this Cardioid reads version {VERSION}"))?;
        let known = json!(Self::default());
        if let Some(name) = fields.keys().find(|name| known.get(name).is_none()) {
            let names = Vec::from_iter(known.as_object().into_iter().flat_map(|known| known.keys().cloned()));
            return Err(VideoError::Settings(format!("a timeline has no {name:?}; it has {}", names.join(", "))));
        }
        let mut timeline: Self = serde_json::from_value(fields.into()).map_err(unreadable)?;
        timeline.soundtrack.iter_mut().for_each(|sound| sound.file = folder.join(&sound.file));
        timeline.validate().map(|()| timeline)
    }

    /// Only what differs from the default, for a file in `folder`.
    pub fn write(&self, folder: &Path) -> Result<String, VideoError> {
        let mut moved = self.clone();
        if let Some(Soundtrack { file, .. }) = &mut moved.soundtrack {
            *file = file.trim_prefix(folder).to_owned();
        }
        let mut document = serde_json::to_value(moved).map_err(|cause| VideoError::Settings(cause.to_string()))?;
        for keyframe in document["keyframes"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
            keyframe.retain(|_, value| !value.is_null());
        }
        let usual = json!(Self::default());
        document.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, value| *value != usual[name]));
        document["version"] = VERSION.into();
        Ok(format!("{document:#}\n"))
    }

    /// Takes the length of its soundtrack, if that is to set the video's.
    pub fn fit_to_sound(&mut self, seconds: f64) {
        if self.soundtrack.as_ref().is_some_and(|sound| sound.sets_length) {
            self.seconds = Some(seconds);
        }
    }

    /// Whether the colours of one point change from frame to frame.
    pub(super) fn is_tinted(&self) -> bool {
        self.keyframes.iter().any(|keyframe| keyframe.hue.is_some() || keyframe.light.is_some())
    }

    /// What can be checked without the location.
    pub(super) fn validate(&self) -> Result<(), VideoError> {
        let is_time = |seconds: Option<f64>| seconds.is_none_or(|seconds| seconds >= 0.0 && seconds.is_finite());
        let within = |value: Option<f64>, most: f64| value.is_none_or(|value| value.abs() <= most);
        require(is_time(Some(self.ease)), || "the ease must be zero or more seconds".into())?;
        require(is_time(self.hold), || "the hold must be zero or more seconds".into())?;
        require(within(self.start, f64::MAX), || "the start depth must be a finite number".into())?;
        require(within(self.spin, MAX_DEGREES), || format!("the spin must be within ±{MAX_DEGREES} degrees"))?;
        require(self.keyframes.len().max(self.julia_path.len()) <= MOST_ENTRIES, || {
            format!("a timeline can have at most {MOST_ENTRIES} keyframes, and as many Julia constants")
        })?;
        let mut parts = self.julia_path.iter().flat_map(|constant| [&constant.re, &constant.im]);
        require(parts.all(|part| within(Some(part.to_f64()), MAX_JULIA_CONSTANT)), || {
            format!("the constants of a Julia path must be within ±{MAX_JULIA_CONSTANT}")
        })?;
        let has_depths = self.start.is_some() || self.keyframes.iter().any(|keyframe| keyframe.depth.is_some());
        require(self.julia_path.is_empty() || !has_depths, || {
            "a Julia path does not zoom, so it can have no start depth and its keyframes no depths".into()
        })?;
        for (number, &Keyframe { time, depth, hold, spin, hue, light }) in (1..).zip(&self.keyframes) {
            let needs = |holds: bool, what: &str| require(holds, || format!("keyframe {number} needs {what}"));
            needs(time.is_some() || depth.is_some(), "a time or a depth")?;
            needs(is_time(time) && is_time(hold), "times of zero or more seconds")?;
            needs(within(depth, f64::MAX), "a finite depth")?;
            needs(depth.is_some() || hold.unwrap_or(0.0) == 0.0, "a depth to hold at")?;
            let angles_hold = within(spin, MAX_DEGREES) && within(light, MAX_DEGREES);
            needs(angles_hold, &format!("angles within ±{MAX_DEGREES} degrees"))?;
            needs(within(hue, MAX_HUE), &format!("a hue within ±{MAX_HUE} turns"))?;
        }
        Ok(())
    }
}
