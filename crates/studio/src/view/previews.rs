//! Small pictures of where the view could go: the Julia set under the cursor, and the formula picker's choices.

use std::sync::LazyLock;

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_render::export::{Picture, Sampling};
use cardioid_render::iterate::{Backend, Renderer};
use rayon::ThreadPool;

use super::LiveView;
use crate::background::low_priority_pool;
use crate::error::{Error, Result};
use crate::explorer::{start_of, whole_set};
use crate::formula::{FormulaChoice, choices};

const LONGEST_SIDE: u32 = 1024;
/// A fixed limit keeps the preview as quick as the cursor, even over a parabolic point or in chaos.
const ITERATIONS: u64 = 1000;
/// That limit is enough for a small picture of a wider view.
const SHALLOW_SPAN: f64 = 0.01;

static POOL: LazyLock<ThreadPool> = LazyLock::new(low_priority_pool);

impl LiveView {
    /// The constant that entering the Julia set at this position would take.
    pub fn julia_constant(&self, position: [f64; 2]) -> Point {
        self.present.lock().explorer.viewport.picked_at(position)
    }

    /// RGB8 pixels in the view's formula and look.
    pub fn julia_preview(&self, constant: Point, size: Size) -> Result<Vec<u8>> {
        let here = Location { julia: constant, ..self.unfitted() };
        here.validate()?;
        pixels(&Location { iterations: Some(ITERATIONS), ..whole_set(&here, Set::Julia) }, size, 1)
    }

    pub fn formula_choices(&self) -> Vec<FormulaChoice> {
        let here = self.unfitted();
        choices(|formula| start_of(formula, &here))
    }

    /// RGB8 pixels in the location's own look.
    pub fn place_preview(&self, location: &Location, size: Size) -> Result<Vec<u8>> {
        let fixed = (location.span.to_f64() > SHALLOW_SPAN).then_some(ITERATIONS);
        POOL.install(|| pixels(&Location { iterations: location.iterations.or(fixed), ..location.clone() }, size, 4))
    }

    fn unfitted(&self) -> Location {
        let mut location = self.present.lock().explorer.location().clone();
        location.look.forget_fits();
        location
    }
}

fn pixels(location: &Location, size: Size, samples: u32) -> Result<Vec<u8>> {
    if size.width.max(size.height) > LONGEST_SIDE {
        return Err(Error::invalid(format!("a preview may be at most {LONGEST_SIDE} pixels on a side")));
    }
    let (renderer, task, references) = (Renderer::new(Backend::Cpu)?, Task::default(), &mut References::default());
    Ok(Picture::prepare(&renderer, location, size, Sampling::Uniform(samples), references, &task)?.pixels(&task)?)
}
