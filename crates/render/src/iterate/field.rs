//! What iteration yields: an escape time for each sample, and shading planes on request.

use cardioid_core::frame::Frame;
use cardioid_core::number::Complex64;
use cardioid_core::skip::stripe;

/// The escape time of a sample that was shown never to escape.
pub const INSIDE: f64 = f64::NEG_INFINITY;
/// The escape time of a sample that reached the iteration limit undecided. It is drawn like [`INSIDE`].
pub const UNFINISHED: f64 = f64::INFINITY;

/// What to compute beside the escape time. Each level includes the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Planes {
    #[default]
    None,
    /// [`Shade::distance`] and [`Shade::normal`].
    Distance,
    /// [`Shade::stripe`] too.
    Stripes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shade {
    /// The estimated distance to the set in pixels: `|z| ln|z| / |dz|`.
    pub distance: f32,
    /// The direction away from the set on screen (right, down), of length 1.
    pub normal: [f32; 2],
    /// The average of a wave in the angle of z over the orbit's last steps, from 0 to 1.
    pub stripe: f32,
}

impl Shade {
    /// From the z that escaped, its derivative by a pixel, and the running stripe average.
    pub(super) fn at_escape(frame: &Frame, z: Complex64, derivative: Complex64, stripe: Option<f64>) -> Self {
        let stripe = stripe.map_or(0.0, |average| stripe::at_escape(average, z) as f32);
        let outwards = z / derivative;
        let length = outwards.norm_sqr().sqrt();
        if !length.is_normal() {
            // The derivative overflows on the set's very edge, and vanishes where there is no slope.
            let distance = if derivative.norm_sqr() < 1.0 { f32::MAX } else { 0.0 };
            return Self { distance, normal: [1.0, 0.0], stripe };
        }
        let along = |direction: Complex64| ((outwards * direction.conj()).re / length) as f32;
        let distance = (length as f32 * 0.5 * (z.norm_sqr() as f32).ln()).min(f32::MAX);
        Self { distance, normal: [along(frame.right), along(frame.down)], stripe }
    }
}

/// Samples in the order of their [`Points`](super::Points).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    /// Smooth escape times: finite, [`INSIDE`] or [`UNFINISHED`].
    pub smooth: Vec<f64>,
    /// Empty for [`Planes::None`], and meaningful only where `smooth` is finite.
    pub shades: Vec<Shade>,
}

impl Field {
    /// Keeps its memory, so that one field can serve many calls.
    pub(super) fn resize(&mut self, samples: usize, planes: Planes) {
        self.smooth.resize(samples, UNFINISHED);
        self.shades.resize(if planes == Planes::None { 0 } else { samples }, Shade::default());
    }
}
