//! What a view's iteration limit leaves out of its picture.

use cardioid_core::task::Task;
use cardioid_render::iterate::{Backend, Field, Points, Renderer, Scene, Tally, Undecided};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::error::Result;

/// One pixel in this many is sampled.
const SPARSENESS: u64 = 16;
/// This many samples that took this many times the first limit are a patch, and no lone specks.
const PATCH_SAMPLES: usize = 3;
const PATCH_SLOWNESS: f64 = 2.0;

#[derive(Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    pub undecided: Option<Undecided>,
    /// Whether the shader, which gives every sample the same limit, would draw a black blob about some minibrot.
    pub needs_native: bool,
}

impl Review {
    pub(super) fn of(scene: &Scene, task: &Task) -> Result<Self> {
        let (size, mut field) = (scene.frame.size, Field::default());
        let points = Points::spread_over(size, u64::from(size.width) * u64::from(size.height) / SPARSENESS);
        Renderer::new(Backend::Cpu)?.sample(scene, points, &mut field, task)?;
        let slow = PATCH_SLOWNESS * scene.limit.iterations as f64;
        Ok(Self {
            undecided: scene.limit.undecided(Tally::of(&field.smooth).share(), size),
            needs_native: field.smooth.iter().filter(|time| time.is_finite() && **time > slow).count() >= PATCH_SAMPLES,
        })
    }
}
