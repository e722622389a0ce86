//! Known pictures, by which the page finds out whether its GL can be trusted with a tier.

use cardioid_core::channel::Channels;
use cardioid_core::frame::Size;
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_render::iterate::{Backend, Points, Renderer, Scene};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::shader::{ShaderPlan, ShaderTier, slope};
use super::tiles::{self, Packing};
use crate::error::{Error, Result};
use crate::work::{Job, Workshop};

/// A small view for testing one tier of the shader, with the tile that it should give.
#[derive(Serialize, Deserialize, Type)]
pub struct TierProbe {
    pub side: u32,
    pub shader: ShaderPlan,
    pub orbit: Vec<f32>,
    pub expected: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Probing {
    pub tier: ShaderTier,
    pub has_slope: bool,
}

impl Job for Probing {
    type Answer = TierProbe;

    fn run(self, _: &Workshop, task: &Task) -> Result<TierProbe> {
        let (location, side, references) = (self.tier.probe(), 16, &mut References::default());
        let channels = if self.has_slope { slope() } else { Channels::EMPTY };
        let scene = Scene::prepare(&location, Size { width: side, height: side }, channels, references, task)?;
        let (shader, orbit) = ShaderPlan::new(&location, &scene, references, task)?
            .ok_or_else(|| Error::failed("the probe is beyond the shader"))?;
        let points = Points::pixels(0, 0, side, side);
        let expected = tiles::tile(&Renderer::new(Backend::Cpu)?, &scene, points, Packing { base: 0.0 }, task)?;
        Ok(TierProbe { side, shader, orbit: orbit.into_flattened(), expected })
    }
}
