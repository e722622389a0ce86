//! How samples are coloured: a base coat, then layers, then light.
//!
//! In the base coat an escape time becomes a place on a cyclic palette, in turns: `hue + density * curve(smooth)`. The
//! curve is the [`Fit`], or `0.02 * sqrt(smooth)` without one.

mod fit;
mod gradient;
mod knots;
mod layer;
mod light;
mod named;
mod palette;
mod source;

pub use fit::{Fit, Spread};
pub use gradient::{Gradient, MAX_STOPS, Rgb, Stop};
pub use knots::{KNOTS, Knots};
pub use layer::{Blend, Curve, Layer, Mask};
pub use light::Lamp;
pub use named::{NamedLook, surprise};
pub use palette::{CLASSIC, Palette};
use serde::{Deserialize, Serialize};
pub use source::Source;
use specta::Type;

use crate::channel::{Channel, Channels};

/// Turns of the palette for each unit of `sqrt(smooth)`, without a fit.
pub const CLASSIC_TURNS: f64 = 0.02;
pub const MOST_LAYERS: usize = 6;
/// The live view keeps each channel in a texture, and WebGL1 promises few of those.
pub const MOST_CHANNELS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub palette: Palette,
    /// The palette's offset, in turns.
    pub hue: f64,
    /// How many times as fast as usual the palette repeats.
    pub density: f64,
    /// Whether `fit` follows the view. A picture whose `fit` is missing is then given one.
    pub auto_fit: bool,
    /// The fit in use.
    pub fit: Option<Fit>,
    pub inside: Rgb,
    /// It comes last of all.
    pub shading: Shading,
    /// From the bottom up.
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub light: Option<Lamp>,
}

/// Strengths run from 0, which is off, to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Shading {
    /// Dark lines along the set, from the distance estimate.
    pub outline: f64,
    /// Slope lighting.
    pub relief: f64,
    /// Where the light stands, in degrees clockwise from the top of the picture.
    pub light_angle: f64,
    /// Stripe averages.
    pub stripes: f64,
}

impl Default for Shading {
    fn default() -> Self {
        Self { outline: 0.0, relief: 0.0, light_angle: 315.0, stripes: 0.0 }
    }
}

impl Default for Look {
    fn default() -> Self {
        named::lapis()
    }
}

impl Look {
    /// The classic formula exactly: no fit, offset or shading.
    pub fn classic() -> Self {
        Self {
            palette: Palette::Named(CLASSIC.into()),
            hue: 0.0,
            density: 1.0,
            auto_fit: false,
            fit: None,
            inside: Rgb([0; 3]),
            shading: Shading::default(),
            layers: Vec::new(),
            light: None,
        }
    }

    /// The classic palette, fitted to the view, and nothing more.
    pub fn plain() -> Self {
        Self { auto_fit: true, ..Self::classic() }
    }

    /// Whether it has more than a base coat and its shading.
    pub fn is_layered(&self) -> bool {
        !self.layers.is_empty() || self.light.is_some()
    }

    /// Gives it lines along the set, in the way that suits it.
    pub fn outline(&mut self, strength: f64) {
        if self.is_layered() {
            self.layers.retain(|layer| *layer != named::outline(layer.opacity));
            self.layers.extend((strength != 0.0).then(|| named::outline(strength)));
        } else {
            self.shading.outline = strength;
        }
    }

    /// With the fits of `other`, or without any. A layer takes that of the layer in its place, if that reads the same.
    pub fn with_fits_of(mut self, other: Option<&Self>) -> Self {
        self.fit = other.and_then(|other| other.fit);
        for (place, layer) in self.layers.iter_mut().enumerate() {
            let twin = other.and_then(|other| other.layers.get(place)).filter(|twin| twin.source == layer.source);
            layer.knots = twin.and_then(|twin| twin.knots);
        }
        self
    }

    /// Drops the fits that follow the view, so that another place is fitted afresh.
    pub fn forget_fits(&mut self) {
        if self.auto_fit {
            *self = self.clone().with_fits_of(None);
        }
    }

    /// Lets the fit follow a view with these escape times, if it is automatic. Returns whether it changed.
    pub fn follow(&mut self, spread: Option<Spread>) -> bool {
        let before = self.fit;
        if let Some(spread) = spread.filter(|_| self.auto_fit) {
            self.fit = Some(before.map_or_else(|| Fit::new(spread), |fit| fit.following(spread)));
        }
        self.fit != before
    }

    /// What the look reads beside the escape time.
    pub fn channels(&self) -> Channels {
        let Shading { outline, relief, stripes, .. } = self.shading;
        let slope = Channel::Distance | Channel::NormalRight | Channel::NormalDown;
        let relief = relief + self.light.map_or(0.0, |_| 1.0);
        let reads = [(outline, Channel::Distance.into()), (relief, slope), (stripes, Channel::Stripe.into())];
        let shaded = reads.into_iter().filter(|(strength, _)| *strength > 0.0).map(|(_, channels)| channels);
        shaded.chain(self.layers.iter().map(Layer::channels)).flatten().collect()
    }

    /// Where the palette starts, from 0 to 1.
    pub fn offset(&self) -> f64 {
        (self.hue + self.density * self.fit.map_or(0.0, |fit| fit.phase)).rem_euclid(1.0)
    }

    pub fn validate(&self) -> Result<(), String> {
        let Shading { outline, relief, light_angle, stripes } = self.shading;
        require(self.hue.is_finite(), "the hue must be a finite number")?;
        require((0.01..=100.0).contains(&self.density), "the colour density must be between 0.01 and 100")?;
        require(self.fit.is_none_or(|fit| fit.is_valid()), "the colour fit is out of range")?;
        let strengths_hold = [outline, relief, stripes].iter().all(|strength| (0.0..=1.0).contains(strength));
        require(strengths_hold, "outline, relief and stripes must be between 0 and 1")?;
        require(light_angle.is_finite(), "the light's angle must be a finite number of degrees")?;
        require(self.layers.len() <= MOST_LAYERS, &format!("a look can have at most {MOST_LAYERS} layers"))?;
        for (number, layer) in (1..).zip(&self.layers) {
            layer.validate().map_err(|cause| format!("layer {number}: {cause}"))?;
        }
        let too_many = format!("a look can read at most {MOST_CHANNELS} channels, of which a light takes three");
        require(self.channels().len() <= MOST_CHANNELS, &too_many)?;
        self.light.iter().try_for_each(Lamp::validate)?;
        self.palette.validate()
    }
}

fn require(holds: bool, message: &str) -> Result<(), String> {
    holds.ok_or_else(|| message.to_owned())
}
