//! Plans a view for drawing, and serves native tiles of it.

mod backends;
mod easel;
mod probe;
mod refit;
mod review;
mod shader;
mod step_text;
mod supply;
mod tiles;

use std::collections::HashMap;
use std::sync::Arc;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::Look;
use cardioid_core::task::{Cancelled, Progress, Task};
use cardioid_render::iterate::{Effort, Field};
pub use easel::{FramePlan, PlanId};
pub(crate) use easel::{Joining, Planning, Reviewing, Tile};
use easel::{Settled, Subject};
use futures_util::future::try_join_all;
use parking_lot::Mutex;
pub(crate) use probe::Probing;
pub use probe::TierProbe;
pub use refit::Refit;
pub use review::Review;
pub use shader::{SHADER_CONSTANTS, ShaderPlan, ShaderTier};
use tiles::Packing;
pub use tiles::SampleGrid;

use crate::error::{Error, Result};
use crate::shell::{Desk, Spawned};
use crate::view::LiveView;
use crate::work::Crew;

const MOST_TILE_SAMPLES: u64 = 1 << 22;
const PLANNER: Desk = Desk::Drawing(0);

pub struct Drawing {
    crew: Crew,
    view: Arc<LiveView>,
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
    automatic_limit: Option<u64>,
    survey: Arc<Field>,
    orbit: Vec<u8>,
    /// Those that are ready to draw it.
    desks: Mutex<Vec<Desk>>,
}

impl Drawing {
    pub(crate) fn new(crew: Crew, view: Arc<LiveView>) -> Self {
        Self { crew, view, plans: Mutex::default(), fitted: Mutex::default() }
    }

    /// Waits for the reference orbit. `follows` is the plan of the view that this one follows on from, if it does.
    /// One view is drawn at a time, so every other plan is cancelled.
    pub async fn plan(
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
        let automatic = |limit: u64| location.iterations.is_none().then_some(limit);
        let previous = follows.and_then(|id| self.planned(id).ok()?.0.automatic_limit).and_then(automatic);
        let subject = Subject { id, location: location.clone(), size };
        let planning = Planning { subject: subject.clone(), effort, previous };
        let Settled { plan, limit, survey, orbit } = self.crew.run(PLANNER, planning, &task).await?;
        let planned = Arc::new(Planned {
            automatic_limit: automatic(limit.iterations),
            survey: survey.into(),
            orbit: orbit.into_vec(),
            desks: vec![PLANNER].into(),
        });
        self.view.settle(location, limit.iterations);
        self.plans.lock().get_mut(&id).ok_or(Cancelled)?.planned = Some(planned.clone());
        self.recruit(&Joining { subject, limit, packing: Packing { base: plan.base } }, &planned, &task);
        Ok(plan)
    }

    /// The planner draws alone until the other workers are ready.
    fn recruit(&self, joining: &Joining, planned: &Arc<Planned>, task: &Task) {
        for desk in (1..self.crew.shell.workers().map_or(1, |workers| workers.count())).map(Desk::Drawing) {
            let (crew, joining, planned, task) = (self.crew.clone(), joining.clone(), planned.clone(), task.silent());
            self.crew.shell.spawn(Spawned::new(async move || {
                if crew.run(desk, joining, &task).await.is_ok() {
                    planned.desks.lock().push(desk);
                }
            }));
        }
    }

    /// A closer look at a view that has come to rest.
    pub async fn review(&self, id: PlanId) -> Result<Review> {
        self.crew.run(PLANNER, Reviewing(id), &self.planned(id)?.1).await
    }

    pub async fn tier_probe(&self, tier: ShaderTier, has_slope: bool) -> Result<TierProbe> {
        self.crew.run(PLANNER, Probing { tier, has_slope }, &Task::default()).await
    }

    pub fn progress(&self, id: PlanId) -> Progress {
        self.plans.lock().get(&id).map_or_default(|plan| plan.task.progress())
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
        Ok(self.planned(id)?.0.orbit.clone())
    }

    /// Packed planes, then the milliseconds that they took as a little-endian float.
    pub async fn tile(&self, id: PlanId, grid: SampleGrid) -> Result<Vec<u8>> {
        if u64::from(grid.columns) * u64::from(grid.rows) > MOST_TILE_SAMPLES {
            return Err(Error::invalid(format!("a tile may have at most {MOST_TILE_SAMPLES} samples")));
        }
        let (planned, task) = self.planned(id)?;
        let desks = planned.desks.lock().clone();
        let bands = grid.bands(desks.len()).zip(desks).map(|(band, desk)| self.crew.run(desk, Tile(id, band), &task));
        let drawn = try_join_all(bands).await?;
        let time = drawn.iter().map(|(_, time)| *time).max().unwrap_or_default();
        let mut tile = grid.join(drawn.into_iter().map(|(band, _)| band.into_vec()).collect());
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
