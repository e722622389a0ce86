//! The jobs of the live view, and the scene that they share.

use std::sync::Arc;
use std::time::Duration;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Task};
use cardioid_render::colour::{Planes, Unpacking};
use cardioid_render::iterate::{Backend, Effort, Field, Limit, Points, Renderer, Scene};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use specta::Type;
use web_time::Instant;

use super::backends::{Backends, Kind};
use super::review::Review;
use super::shader::ShaderPlan;
use super::supply::Supply;
use super::tiles::{self, Packing, SampleGrid};
use crate::error::Result;
use crate::work::{Job, Workshop};

/// The UI chooses it, so that it can follow and cancel a plan that has not been answered yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct PlanId(pub u32);

#[derive(Serialize, Deserialize, Type)]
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

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Subject {
    pub id: PlanId,
    pub location: Location,
    pub size: Size,
}

#[derive(Default)]
struct Easel {
    backends: Backends,
    supply: Mutex<Supply>,
    /// One view is drawn at a time.
    mounted: Mutex<Option<Arc<Mounted>>>,
}

struct Mounted {
    subject: Subject,
    scene: Scene,
    packing: Packing,
}

impl Easel {
    fn with_references<T>(&self, workshop: &Workshop, subject: &Subject, plan: impl FnOnce(&mut References) -> T) -> T {
        let Subject { location, size, .. } = subject;
        self.supply.lock().lend(&workshop.orbits, location, &Frame::new(location, *size), plan)
    }

    /// A plan is cancelled before the next begins, so a late one cannot take the place of that.
    fn mount(&self, mounted: Mounted, task: &Task) -> Result<()> {
        let mut slot = self.mounted.lock();
        task.check()?;
        *slot = Some(mounted.into());
        Ok(())
    }

    fn mounted(&self, id: PlanId) -> Result<Arc<Mounted>> {
        Ok(self.mounted.lock().clone().filter(|mounted| mounted.subject.id == id).ok_or(Cancelled)?)
    }
}

/// Waits for the reference orbit, and settles the limit.
#[derive(Serialize, Deserialize)]
pub(crate) struct Planning {
    pub(super) subject: Subject,
    pub(super) effort: Effort,
    /// The automatic limit of the view that this one follows on from.
    pub(super) previous: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Settled {
    pub plan: FramePlan,
    pub limit: Limit,
    pub survey: Field,
    /// The perturbation shader's texture, as floats.
    pub orbit: ByteBuf,
}

impl Job for Planning {
    type Answer = Settled;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Settled> {
        let (Self { subject, effort, previous }, easel) = (self, workshop.kept::<Easel>());
        let Subject { location, size, .. } = &subject;
        let (scene, shader) = easel.with_references(workshop, &subject, |references| {
            let mut scene = Scene::with_effort(location, *size, location.look.channels(), effort, references, task)?;
            previous.inspect(|previous| scene.steady_iterations(*previous));
            ShaderPlan::new(location, &scene, references, task).map(|shader| (scene, shader))
        })?;
        let ((shader, orbit), limit, started) = (shader.unzip(), scene.limit, Instant::now());
        let survey = tiles::survey(&Renderer::new(Backend::Cpu)?, &scene, task)?;
        let packing = Packing::around(&survey.smooth);
        let plan = FramePlan {
            iterations: limit.iterations,
            deeper: effort.next().filter(|_| limit.is_spent()),
            base: packing.base,
            unpacking: Planes::new(scene.channels).unpacking(),
            sample_milliseconds: started.elapsed().as_secs_f64() * 1000.0 / tiles::SURVEY_SAMPLES as f64,
            shader,
        };
        easel.mount(Mounted { subject, scene, packing }, task)?;
        Ok(Settled { plan, limit, survey, orbit: bytemuck::cast_slice(&orbit.unwrap_or_default()).to_vec().into() })
    }
}

/// Gets ready to draw a view that another worker has planned. A costly reference comes through the cache.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Joining {
    pub(super) subject: Subject,
    pub(super) limit: Limit,
    pub(super) packing: Packing,
}

impl Job for Joining {
    type Answer = ();

    fn run(self, workshop: &Workshop, task: &Task) -> Result<()> {
        let (Self { subject, limit, packing }, easel) = (self, workshop.kept::<Easel>());
        let Subject { location, size, .. } = &subject;
        let scene = easel.with_references(workshop, &subject, |references| {
            Scene::with_limit(location, *size, location.look.channels(), limit, references, task)
        })?;
        easel.mount(Mounted { subject, scene, packing }, task)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Tile(pub PlanId, pub SampleGrid);

impl Job for Tile {
    /// Packed planes, and the time that they took.
    type Answer = (ByteBuf, Duration);

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Self::Answer> {
        let (Self(id, SampleGrid { first, step, columns, rows }), easel) = (self, workshop.kept::<Easel>());
        let (mounted, points, task) = (easel.mounted(id)?, Points::Grid { first, step, columns, rows }, task.clone());
        Ok(easel.backends.draw(Kind::of(&mounted.subject.location, points.count()), move |renderer| {
            let started = Instant::now();
            Ok((tiles::tile(renderer, &mounted.scene, points, mounted.packing, &task)?.into(), started.elapsed()))
        })?)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Reviewing(pub PlanId);

impl Job for Reviewing {
    type Answer = Review;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Review> {
        Review::of(&workshop.kept::<Easel>().mounted(self.0)?.scene, task)
    }
}
