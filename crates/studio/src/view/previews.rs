//! Small pictures of where the view could go: the Julia set under the cursor, and the formula picker's choices.

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_render::export::{Picture, Sampling};
use cardioid_render::iterate::{Backend, Renderer};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::LiveView;
use crate::background::LowPriority;
use crate::error::{Error, Result};
use crate::explorer::{start_of, whole_set};
use crate::formula::{FormulaChoice, choices};
use crate::shell::Desk;
use crate::work::{Job, Json, Workshop};

const LONGEST_SIDE: u32 = 1024;
/// A fixed limit keeps the preview as quick as the cursor, even over a parabolic point or in chaos.
const ITERATIONS: u64 = 1000;
/// That limit is enough for a small picture of a wider view.
const SHALLOW_SPAN: f64 = 0.01;

static POOL: LowPriority = LowPriority::new();

/// It answers with RGB8 pixels.
#[derive(Serialize, Deserialize)]
pub(crate) enum Sketch {
    /// The whole Julia set of the location's constant.
    Julia(Location, Size),
    Place(Location, Size),
}

impl Job for Sketch {
    type Answer = ByteBuf;

    fn run(self, _: &Workshop, task: &Task) -> Result<ByteBuf> {
        match self {
            Self::Julia(here, size) => {
                pixels(&Location { iterations: Some(ITERATIONS), ..whole_set(&here, Set::Julia) }, size, 1, task)
            }
            Self::Place(place, size) => {
                let iterations = place.iterations.or((place.span.to_f64() > SHALLOW_SPAN).then_some(ITERATIONS));
                POOL.install(|| pixels(&Location { iterations, ..place }, size, 4, task))
            }
        }
    }
}

/// Those that there are from this location.
#[derive(Serialize, Deserialize)]
pub(crate) struct Choices(Location);

impl Job for Choices {
    type Answer = Json<Vec<FormulaChoice>>;

    fn run(self, _: &Workshop, _: &Task) -> Result<Self::Answer> {
        Ok(Json(choices(|formula| start_of(formula, &self.0))))
    }
}

impl LiveView {
    /// The constant that entering the Julia set at this position would take.
    pub fn julia_constant(&self, position: [f64; 2]) -> Point {
        self.present.lock().explorer.viewport.picked_at(position)
    }

    /// RGB8 pixels in the view's formula and look.
    pub async fn julia_preview(&self, constant: Point, size: Size) -> Result<Vec<u8>> {
        let here = Location { julia: constant, ..self.unfitted() };
        here.validate()?;
        Ok(self.crew.run(Desk::Sketches, Sketch::Julia(here, size), &Task::default()).await?.into_vec())
    }

    pub async fn formula_choices(&self) -> Result<Vec<FormulaChoice>> {
        Ok(self.crew.run(Desk::Sketches, Choices(self.unfitted()), &Task::default()).await?.0)
    }

    /// RGB8 pixels in the location's own look.
    pub async fn place_preview(&self, location: Location, size: Size) -> Result<Vec<u8>> {
        Ok(self.crew.run(Desk::Previews, Sketch::Place(location, size), &Task::default()).await?.into_vec())
    }

    fn unfitted(&self) -> Location {
        let mut location = self.present.lock().explorer.location().clone();
        location.look.forget_fits();
        location
    }
}

fn pixels(location: &Location, size: Size, samples: u32, task: &Task) -> Result<ByteBuf> {
    if size.width.max(size.height) > LONGEST_SIDE {
        return Err(Error::invalid(format!("a preview may be at most {LONGEST_SIDE} pixels on a side")));
    }
    let (renderer, references) = (Renderer::new(Backend::Cpu)?, &mut References::default());
    Ok(Picture::prepare(&renderer, location, size, Sampling::Uniform(samples), references, task)?.pixels(task)?.into())
}
