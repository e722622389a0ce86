//! Inspecting one number: its orbit over the picture, what becomes of it, and how far it is from the set's edge.

mod axes;
mod drawn;
mod measures;

use std::sync::Arc;

pub use axes::{Axes, Axis, Tick};
use cardioid_core::location::{Location, Point};
use cardioid_core::look::Look;
use cardioid_core::task::Task;
pub use drawn::DrawnOrbit;
pub(crate) use drawn::Following;
pub(crate) use measures::Measuring;
pub use measures::{Distance, Fate, Measures};
use parking_lot::Mutex;

use crate::error::{Error, Result};
use crate::explorer::Viewport;
use crate::shell::Desk;
use crate::view::{LiveView, Shown};
use crate::work::Crew;

/// One sample can afford this many steps, even where the picture has fewer, unless its formula reads the limit.
const LEAST_ITERATIONS: u64 = 100_000;

pub struct Inspector {
    crew: Crew,
    view: Arc<LiveView>,
    task: Mutex<Task>,
}

/// The location, with its centre at a number that came from outside.
fn centred(location: &Location, Point { re, im }: Point) -> Result<Location> {
    let location = Location { re, im, ..location.clone() };
    location.validate()?;
    Ok(location)
}

impl Inspector {
    pub(crate) fn new(crew: Crew, view: Arc<LiveView>) -> Self {
        Self { crew, view, task: Mutex::default() }
    }

    /// The first steps of a number's orbit, as they lie on the screen now.
    pub async fn orbit(&self, point: Point) -> Result<DrawnOrbit> {
        let (viewport, task) = (self.view.viewport(), self.task.lock().clone());
        centred(&viewport.location, point.clone())?;
        self.crew.run(Desk::Sketches, Following(viewport, point), &task).await
    }

    /// The renderer samples the number as it would a pixel, so the answer is the picture's own at any depth.
    pub async fn measure(&self, point: Point) -> Result<Measures> {
        let (Shown { location, size, iterations }, task) = (self.view.shown(), self.task.lock().clone());
        let is_limit_read = location.formula.typed().is_some_and(|typed| typed.uses().limit);
        let iterations = location.iterations.or(iterations).filter(|limit| is_limit_read || *limit > LEAST_ITERATIONS);
        let iterations = iterations.unwrap_or(LEAST_ITERATIONS);
        let location = Location { iterations: Some(iterations), look: Look::default(), ..location };
        let mut viewport = Viewport { location, size };
        if !viewport.shows(&point) {
            viewport.location = centred(&viewport.location, point.clone())?;
        }
        let position = viewport.position_of(&point);
        Ok(self.crew.run(Desk::Inspection, Measuring { viewport, iterations, position }, &task).await?.0)
    }

    /// `middle` is that of what can be seen of the picture, and `spacing` the least between ticks, in device pixels.
    pub fn axes(&self, middle: [f64; 2], spacing: f64) -> Result<Axes> {
        if !((10.0..=1e4).contains(&spacing) && middle.iter().all(|part| part.abs() <= 1e6)) {
            return Err(Error::invalid("the axes do not fit the screen"));
        }
        Ok(Axes::new(&self.view.viewport(), middle, spacing))
    }

    /// Ends the work that has begun.
    pub fn cancel(&self) {
        std::mem::take(&mut *self.task.lock()).cancel();
    }
}
