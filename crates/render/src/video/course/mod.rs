//! Where the camera is in each frame.

mod constants;
mod landmarks;
mod pace;
mod schedule;
mod slant;
mod track;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, MAX_SPAN, Set};
use cardioid_core::look::Look;
use cardioid_core::number::{Complex64, Decimal, Wide};
use cardioid_core::skew::Skew;
use constants::Constants;
pub use landmarks::landmarks;
use pace::Pacing;
use schedule::Schedule;
pub use slant::{Slant, Warp};
use track::smoothstep;

use super::fade::Fade;
use super::{Pace, Settings, VideoError, require};

/// The destination glides to the middle of the picture during this many doublings.
const CENTRING_DOUBLINGS: f64 = 4.0;
/// A Julia path takes this many seconds for each leg, and for one more.
const LEG_SECONDS: f64 = 4.0;
/// A depth that is this little beyond the destination's is that one, rounded.
const DEPTH_SLACK: f64 = 0.5;

/// What keyframes add to a look.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tint {
    hue: f64,
    light: f64,
}

/// A frame, measured against the last one.
#[derive(Clone, Copy)]
pub struct Shot {
    /// The share of the way from home that lies behind.
    pub way: f64,
    /// Doublings of the span above the last frame's.
    pub height: f64,
    /// From the picture's middle to the destination, in pixels right and down.
    pub target: Complex64,
    /// Degrees that the picture has yet to turn clockwise.
    pub turn: f64,
    pub tint: Tint,
    pub fade: Fade,
    pub slant: Slant,
}

pub struct Course {
    pub settings: Settings,
    pub frames: u32,
    /// No other shot has the destination as far from its middle.
    pub home: Shot,
    pub schedule: Schedule,
    /// The heights of those that lie on the way.
    pub landmarks: Vec<f64>,
    pacing: Pacing,
    constants: Option<Constants>,
    last: Frame,
}

impl Tint {
    pub fn apply(self, look: &Look) -> Look {
        let mut look = look.clone();
        look.hue += self.hue;
        // Those that hide the base coat cycle in its place.
        let covers = look.layers.iter_mut().filter(|layer| layer.repeats && layer.covers());
        covers.for_each(|layer| layer.offset += self.hue);
        *look.light.as_mut().map_or(&mut look.shading.light_angle, |lamp| &mut lamp.angle) += self.light;
        look
    }
}

fn rotation(destination: &Location, turn: f64) -> f64 {
    destination.rotation % 360.0 + if destination.mirror { turn } else { -turn }
}

/// The height and the target of a shot of the whole set that has yet to turn by this much.
fn overview(destination: &Location, size: Size, turn: f64) -> (f64, Complex64) {
    let turned = Location { rotation: rotation(destination, turn), skew: Skew::NONE, ..destination.clone() };
    let Location { re, im, span, aspect, .. } = turned.overview();
    let home = Location { re, im, span, aspect, ..turned };
    let (offset, mut start) = (destination.centre().offset_from(&home.centre()), Frame::new(&home, size));
    // The map coarsens away from the destination, so that must start within reach of the picture.
    start.pixel = start.pixel.to_f64().max(offset.abs().to_f64() / start.radius_in_pixels()).into();
    let [x, y] = start.position(offset);
    let target = Complex64::new(x - f64::from(size.width) / 2.0, y - f64::from(size.height) / 2.0);
    ((start.pixel / Frame::new(destination, size).pixel).log2(), target)
}

fn depth_at(destination: &Location, height: f64) -> f64 {
    (Location::default().span.to_wide() / destination.span.to_wide()).log10() - height * 2f64.log10()
}

impl Course {
    /// Without its [`landmarks`] a dive has another pace and length, and is otherwise the same.
    pub fn new(settings: &Settings, landmarks: &[f64]) -> Result<Self, VideoError> {
        settings.validate()?;
        let (Settings { location, timeline, .. }, size) = (settings, settings.size);
        let constants = Constants::new(&location.julia, &timeline.julia_path);
        require(timeline.julia_path.is_empty() || location.set == Set::Julia && constants.is_some(), || {
            "a Julia path needs a Julia set to start from, and another constant to go to".into()
        })?;

        let turn = timeline.spin.or_else(|| timeline.keyframes.iter().rev().find_map(|key| key.spin)).unwrap_or(0.0);
        let (height, target) = if constants.is_some() { Default::default() } else { overview(location, size, turn) };
        // A spin moves home by less than a doubling. The skew starts below that, so that one map serves any spin.
        let slant = Slant::new(location, size, (overview(location, size, 0.0).0 - 1.0).max(0.0));
        let (tint, fade) = (Tint::default(), Fade::of(&location.look));
        let (home, last) = (Shot { way: 0.0, height, target, turn, tint, fade, slant }, Frame::new(location, size));

        let heights = landmarks.iter().map(|radius| radius - (last.pixel * last.radius_in_pixels()).log2());
        let landmarks = Vec::from_iter(heights.filter(|landmark| (0.0..height).contains(landmark)));
        let pacing = match (&constants, timeline.pace) {
            (Some(constants), _) => Pacing::lasting(LEG_SECONDS * (constants.legs() + 1) as f64),
            (None, Pace::Even) => Pacing::even(height.abs()),
            (None, Pace::Auto) => Pacing::about(landmarks.iter().map(|landmark| 1.0 - landmark / height), height.abs()),
        };
        let (shallowest, deepest) = (depth_at(location, height), depth_at(location, 0.0));
        let schedule = Schedule::new(timeline, &pacing, |depth, name| {
            require(depth <= shallowest.max(deepest) + DEPTH_SLACK, || {
                format!("{name} is at depth {depth}, and the dive ends at {deepest:.1}")
            })?;
            let way = (depth - shallowest) / (deepest - shallowest);
            Ok(if way > 0.0 && (depth > 0.0 || height < 0.0) { way.min(1.0) } else { 0.0 })
        })?;
        let frames = settings.frames_in(schedule.seconds)?;
        Ok(Self { settings: settings.clone(), frames, home, schedule, landmarks, pacing, constants, last })
    }

    /// Whether its frames can be resampled from one map. Otherwise each is a picture of its own.
    pub fn is_mapped(&self) -> bool {
        self.constants.is_none() && self.home.slant.is_gentle()
    }

    fn at_way(&self, way: f64) -> Shot {
        let centred = (way * (self.home.height.abs() / CENTRING_DOUBLINGS).max(1.0)).min(1.0);
        let (height, target) = (self.home.height * (1.0 - way), self.home.target * (1.0 - smoothstep(centred)));
        Shot { way, height, target, ..self.home }
    }

    /// The shot that is nearest home, and the destination's.
    pub fn ends(&self) -> [Shot; 2] {
        let earliest = self.schedule.progress.values().fold(f64::INFINITY, f64::min);
        [self.pacing.way_after(earliest), 1.0].map(|way| self.at_way(way))
    }

    pub fn shot(&self, frame: u32) -> Shot {
        let Schedule { seconds, progress, spin, hue, light, .. } = &self.schedule;
        let is_last = frame + 1 >= self.frames;
        let time = if is_last { f64::INFINITY } else { seconds * f64::from(frame) / f64::from(self.frames - 1) };
        let tint = Tint { hue: hue.at(time), light: light.at(time) };
        Shot { turn: spin.last() - spin.at(time), tint, ..self.at_way(self.pacing.way_after(progress.at(time))) }
    }

    /// A shot's zoom, as a power of ten.
    pub fn depth(&self, shot: Shot) -> f64 {
        depth_at(&self.settings.location, shot.height)
    }

    /// What a frame shows, as a location of its own.
    pub fn location(&self, frame: u32) -> Location {
        let (shot, destination, size) = (self.shot(frame), &self.settings.location, self.last.size);
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        let span = Decimal::from_wide(self.last.pixel * Wide::from_log2(shot.height) * width, 14);
        // A map is lit as the last frame is, so its light turns with it.
        let light = shot.tint.light - if self.is_mapped() { shot.turn } else { 0.0 };
        let mut location = Location {
            span: span.min(Decimal::literal(MAX_SPAN)),
            aspect: Some(width / height),
            rotation: rotation(destination, shot.turn).rem_euclid(360.0),
            look: Tint { light, ..shot.tint }.apply(&destination.look),
            ..destination.clone()
        };
        match &self.constants {
            Some(constants) => location.julia = constants.at(shot.way),
            None if self.is_mapped() => location.skew = shot.slant.skew(shot.slant.share_at(shot.height)),
            None => location.skew = shot.slant.skew(shot.way),
        }
        let back = Frame::new(&location, size).offset(width / 2.0 - shot.target.re, height / 2.0 - shot.target.im);
        let centre = location.centre().moved_by(back);
        (location.re, location.im) = (centre.re, centre.im);
        if shot.height != 0.0 {
            location.look.forget_fits();
        }
        location
    }
}
