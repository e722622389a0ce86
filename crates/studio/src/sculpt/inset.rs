//! The small picture of a step.

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::task::Task;
use cardioid_render::export::{Picture, Sampling};
use cardioid_render::iterate::{Backend, Renderer};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::error::Result;
use crate::work::{Job, Workshop};

pub const INSET_SIZE: Size = Size { width: 360, height: 240 };

/// It answers with RGB8 pixels.
#[derive(Serialize, Deserialize)]
pub(crate) struct Inset(pub Location);

impl Job for Inset {
    type Answer = ByteBuf;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<ByteBuf> {
        let (location, renderer) = (&self.0, Renderer::new(Backend::Cpu)?);
        let pixels = workshop.orbits.with_own(location, &Frame::new(location, INSET_SIZE), |references| {
            Picture::prepare(&renderer, location, INSET_SIZE, Sampling::Uniform(1), references, task)?.pixels(task)
        });
        task.check()?;
        Ok(pixels?.into())
    }
}
