//! Lights the set as a ridge, in linear light.

use cardioid_core::channel::Channel;
use cardioid_core::look::{Lamp, Rgb};

use super::RUN;
use super::lights::Lights;
use super::place::Place;
use super::srgb::Light;
use crate::iterate::Samples;

/// The ridge's slope rises with the distance from the set up to about the first of these, in pixels, since finer
/// flanks would only be noise. Beyond the second it eases to a share of that.
pub const FINEST_PIXELS: f32 = 0.35;
pub const BROADEST_PIXELS: f32 = 24.0;
pub const FAR_SHARE: f32 = 0.15;
/// The slope under the strongest relief.
const STEEPEST: f64 = 3.0;

/// A lamp as the numbers that a sample needs.
#[derive(Clone, Copy)]
pub struct Beam {
    /// Towards the lamp, and half way between that and the eye: right, down and up.
    pub direction: [f32; 3],
    pub halfway: [f32; 3],
    pub steepness: f32,
    pub softness: f32,
    pub gloss: f32,
    pub colour: Light,
    pub shadow: Light,
}

impl Beam {
    pub fn new(lamp: &Lamp) -> Self {
        let ((sine, cosine), (up, level)) =
            ((lamp.angle % 360.0).to_radians().sin_cos(), lamp.height.to_radians().sin_cos());
        let (right, down) = (sine * level, -cosine * level);
        let light = |Rgb(colour)| Light::from_srgb(colour.map(|value| f32::from(value) / 255.0));
        Self {
            direction: [right, down, up].map(|part| part as f32),
            halfway: [right, down, up + 1.0].map(|part| (part / (2.0 + 2.0 * up).sqrt()) as f32),
            steepness: (STEEPEST * lamp.relief) as f32,
            softness: lamp.softness as f32,
            gloss: lamp.gloss as f32,
            colour: light(lamp.colour),
            shadow: light(lamp.shadow),
        }
    }

    #[inline(always)]
    pub fn apply(&self, samples: &Samples, places: &[Place], lights: &mut Lights) {
        let Self { direction, halfway, steepness, softness, gloss, colour, shadow } = *self;
        let count = places.len();
        let plane = |channel| &samples.plane(channel)[..count];
        let (distances, rights, downs) =
            (plane(Channel::Distance), plane(Channel::NormalRight), plane(Channel::NormalDown));
        let (lits, shines) = (&mut [0.0; RUN][..count], &mut [0.0; RUN][..count]);
        for index in 0..count {
            let distance = distances[index].min(1e9);
            let profile = distance * (FAR_SHARE * distance + BROADEST_PIXELS)
                / ((distance + FINEST_PIXELS) * (distance + BROADEST_PIXELS));
            let slope = steepness * profile;
            let inverse_length = (1.0 + slope * slope).sqrt().recip();
            let facing = |[right, down, up]: [f32; 3]| {
                (slope * (rights[index] * right + downs[index] * down) + up) * inverse_length
            };
            // Level ground gets 1, so that it keeps its colour under a white lamp at any height.
            lits[index] = (facing(direction) + softness).max(0.0) / (direction[2] + softness);
            shines[index] = gloss * profile * facing(halfway).max(0.0).powi(32);
        }
        for (plane, (colour, shadow)) in lights.planes.iter_mut().zip(colour.0.into_iter().zip(shadow.0)) {
            for (((light, lit), shine), place) in plane.iter_mut().zip(&*lits).zip(&*shines).zip(places) {
                let shown = *light * (shadow * (1.0 - lit).max(0.0) + colour * lit) + colour * shine;
                *light = if place.is_inside() { *light } else { shown.min(1.0) };
            }
        }
    }
}
