//! Plans a view for drawing, and serves native tiles of it.

mod backends;
mod probe;
mod refit;
mod review;
mod shader;
mod step_text;
mod supply;
mod tiles;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::look::Look;
use cardioid_core::task::{Cancelled, Progress, Task};
use cardioid_render::colour::{Planes, Unpacking};
use cardioid_render::iterate::{Backend, Effort, Field, Points, Renderer, Scene};
use parking_lot::Mutex;
pub use probe::{TierProbe, tier_probe};
pub use refit::Refit;
pub use review::Review;
use serde::{Deserialize, Serialize};
pub use shader::{SHADER_CONSTANTS, ShaderPlan, ShaderTier};
use specta::Type;
use supply::Supply;
use tiles::Packing;

use crate::error::{Error, Result};
use crate::shell::Shell;
use crate::view::LiveView;

const MOST_TILE_SAMPLES: u64 = 1 << 22;

/// The UI chooses it, so that it can follow and cancel a plan that has not been answered yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Type)]
pub struct PlanId(pub u32);

pub struct Drawing {
    view: Arc<LiveView>,
    backends: backends::Backends,
    supply: Mutex<Supply>,
    plans: Mutex<HashMap<PlanId, Plan>>,
    /// The survey that colours are fitted to.
    fitted: Mutex<Arc<Field>>,
}

#[derive(Clone, Default)]
struct Plan {
    /// Of the planning and of every tile.
    task: Task,
    planned: Option<Arc<Planned>>,
}

struct Planned {
    location: Location,
    scene: Scene,
    packing: Packing,
    survey: Arc<Field>,
    orbit: Vec<[f32; 4]>,
}

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FramePlan {
    pub iterations: u64,
    /// The effort to plan this view with next, while its automatic limit is not yet enough.
    pub deeper: Option<Effort>,
    /// What the packed escape times are measured from.
    pub base: f64,
    /// Of the planes that follow the escape times in a tile.
    pub unpacking: Unpacking,
    /// A first guess at the native cost of a sample.
    pub sample_milliseconds: f64,
    /// `None` if the view is beyond the shader.
    pub shader: Option<ShaderPlan>,
}

#[derive(Deserialize, Type)]
pub struct SampleGrid {
    pub first: [f64; 2],
    pub step: f64,
    pub columns: u32,
    pub rows: u32,
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl Drawing {
    pub(crate) fn new(shell: Arc<dyn Shell>, view: Arc<LiveView>) -> Self {
        Self {
            view,
            backends: Default::default(),
            supply: Supply::new(shell).into(),
            plans: Mutex::default(),
            fitted: Mutex::default(),
        }
    }

    /// Waits for the reference orbit. `follows` is the plan of the view that this one follows on from, if it does.
    /// One view is drawn at a time, so every other plan is cancelled.
    pub fn plan(
        &self,
        id: PlanId,
        location: Location,
        size: Size,
        follows: Option<PlanId>,
        effort: Effort,
    ) -> Result<FramePlan> {
        location.validate()?;
        let task = self.begin(id, follows);
        task.check()?;
        self.view.save_before_drawing();
        let (scene, shader) = self.supply.lock().lend(&location, &Frame::new(&location, size), |references| {
            let mut scene = Scene::with_effort(&location, size, location.look.channels(), effort, references, &task)?;
            if let Some((previous, _)) = follows.and_then(|id| self.planned(id).ok())
                && location.iterations.or(previous.location.iterations).is_none()
            {
                scene.steady_iterations(previous.scene.limit.iterations);
            }
            ShaderPlan::new(&location, &scene, references, &task).map(|shader| (scene, shader))
        })?;
        let (shader, orbit) = shader.unzip();
        let started = Instant::now();
        let survey = Arc::new(tiles::survey(&Renderer::new(Backend::Cpu)?, &scene, &task)?);
        let sample_milliseconds = milliseconds_since(started) / tiles::SURVEY_SAMPLES as f64;
        let deeper = effort.next().filter(|_| scene.limit.is_spent());
        let packing = Packing::around(&survey.smooth);
        let unpacking = Planes::new(scene.channels).unpacking();
        let plan = FramePlan {
            iterations: scene.limit.iterations,
            deeper,
            base: packing.base,
            unpacking,
            sample_milliseconds,
            shader,
        };
        let orbit = orbit.unwrap_or_default();
        self.view.settle(location.clone(), scene.limit.iterations);
        let planned = Planned { location, scene, packing, survey, orbit };
        self.plans.lock().get_mut(&id).ok_or(Cancelled)?.planned = Some(planned.into());
        Ok(plan)
    }

    /// A closer look at a view that has come to rest.
    pub fn review(&self, id: PlanId) -> Result<Review> {
        let (planned, task) = self.planned(id)?;
        Review::of(&planned.scene, &task)
    }

    pub fn progress(&self, id: PlanId) -> Progress {
        self.plans.lock().get(&id).map(|plan| plan.task.progress()).unwrap_or_default()
    }

    /// Cancels a plan and its tiles, even if this call has overtaken the one that makes the plan.
    pub fn cancel(&self, id: PlanId) {
        self.plans.lock().entry(id).or_default().task.cancel();
    }

    /// Makes a planned view the one that colours are fitted to, even once its plan has gone.
    pub fn fit_to(&self, id: PlanId) -> Result<()> {
        *self.fitted.lock() = self.planned(id)?.0.survey.clone();
        Ok(())
    }

    /// The fits that follow that view, if they differ visibly from the look's own.
    pub fn follow_fit(&self, look: &Look, near: f64) -> Result<Option<Refit>> {
        look.validate().map_err(Error::invalid)?;
        Ok(Refit::of(look, self.fitted.lock().all(), near))
    }

    /// The perturbation shader's orbit texture, as floats.
    pub fn reference_orbit(&self, id: PlanId) -> Result<Vec<u8>> {
        Ok(bytemuck::cast_slice(&self.planned(id)?.0.orbit).to_vec())
    }

    /// Packed planes, then the milliseconds that they took as a little-endian float.
    pub fn tile(&self, id: PlanId, grid: SampleGrid) -> Result<Vec<u8>> {
        let SampleGrid { first, step, columns, rows } = grid;
        if u64::from(columns) * u64::from(rows) > MOST_TILE_SAMPLES {
            return Err(Error::invalid(format!("a tile may have at most {MOST_TILE_SAMPLES} samples")));
        }
        let (planned, task) = self.planned(id)?;
        let points = Points::Grid { first, step, columns, rows };
        let kind = backends::Kind::of(&planned.location, points.count());
        let (mut tile, time) = self.backends.draw(kind, move |renderer| {
            let started = Instant::now();
            Ok((tiles::tile(renderer, &planned.scene, points, planned.packing, &task)?, started.elapsed()))
        })?;
        tile.extend((1000.0 * time.as_secs_f32()).to_le_bytes());
        Ok(tile)
    }

    fn begin(&self, id: PlanId, follows: Option<PlanId>) -> Task {
        let mut plans = self.plans.lock();
        let plan = plans.remove(&id).unwrap_or_default();
        plans.values().for_each(|other| other.task.cancel());
        plans.retain(|other, _| Some(*other) == follows);
        plans.entry(id).or_insert(plan).task.clone()
    }

    fn planned(&self, id: PlanId) -> Result<(Arc<Planned>, Task)> {
        let Plan { task, planned } = self.plans.lock().get(&id).cloned().ok_or(Cancelled)?;
        Ok((planned.ok_or(Cancelled)?, task))
    }
}
