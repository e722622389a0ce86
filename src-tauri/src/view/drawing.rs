//! Plans a view for drawing, and serves native tiles of it.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Progress, Task};
use cardioid_core::view::{ShaderPlan, Tier};
use cardioid_render::colour;
use cardioid_render::iterate::{Backend, Planes, Points, Renderer, Scene};
use cardioid_render::tiles::{self, Packing};
use serde::{Deserialize, Serialize};
use specta::Type;
use tauri::{AppHandle, Manager, State};

use super::{lock, saving};
use crate::error::{Error, Result};
use crate::ipc::{Bytes, blocking};

const MOST_TILE_SAMPLES: u64 = 1 << 22;

/// The UI draws one view at a time, and tiles are always of the view that it planned last.
#[derive(Default)]
pub struct Drawing {
    pub(super) references: Arc<Mutex<References>>,
    task: Mutex<Task>,
    planned: Mutex<Option<Arc<Planned>>>,
}

struct Planned {
    location: Location,
    scene: Scene,
    packing: Packing,
    escape_times: Vec<f64>,
    orbit: Vec<[f32; 4]>,
}

impl Drawing {
    pub(super) fn iterations_at(&self, location: &Location) -> Option<u32> {
        let planned = self.planned().ok()?;
        let same = *location == Location { look: location.look.clone(), ..planned.location.clone() };
        same.then_some(planned.scene.iterations)
    }

    fn planned(&self) -> Result<Arc<Planned>> {
        Ok(lock(&self.planned).clone().ok_or(Cancelled)?)
    }
}

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FramePlan {
    iterations: u32,
    /// What the packed escape times are measured from, in units of 65,536.
    base: u32,
    /// A first guess at the native cost of a sample.
    sample_milliseconds: f64,
    /// `None` if the view is beyond the shader.
    shader: Option<ShaderPlan>,
}

#[derive(Deserialize, Type)]
pub struct SampleGrid {
    first: [f64; 2],
    step: f64,
    columns: u32,
    rows: u32,
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// Waits for the reference orbit. `continues` is whether the view follows on from the one planned last.
#[tauri::command]
#[specta::specta]
pub async fn plan_view(app: AppHandle, location: Location, size: Size, continues: bool) -> Result<FramePlan> {
    location.validate()?;
    let task = Task::default();
    std::mem::replace(&mut *lock(&app.state::<Drawing>().task), task.clone()).cancel();
    blocking(move || {
        saving::before_drawing(&app);
        let drawing = app.state::<Drawing>();
        let mut references = lock(&drawing.references);
        let planes = colour::planes(&location.look);
        let mut scene = Scene::prepare(&location, size, planes, &mut references, &task)?;
        if let Ok(previous) = drawing.planned()
            && continues
            && location.iterations.or(previous.location.iterations).is_none()
        {
            scene.steady_iterations(previous.scene.iterations);
        }
        let (shader, orbit) = match planes {
            Planes::None => ShaderPlan::new(&location, &scene.frame, scene.iterations, &mut references, &task)?.unzip(),
            _ => (None, None),
        };
        let started = Instant::now();
        let escape_times = tiles::survey(&Renderer::new(Backend::Cpu)?, &scene, &task)?;
        let sample_milliseconds = milliseconds_since(started) / tiles::SURVEY_SAMPLES;
        let packing = Packing::around(&escape_times);
        let plan = FramePlan { iterations: scene.iterations, base: packing.base, sample_milliseconds, shader };
        let orbit = orbit.unwrap_or_default();
        *lock(&drawing.planned) = Some(Arc::new(Planned { location, scene, packing, escape_times, orbit }));
        Ok(plan)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub fn plan_progress(drawing: State<Drawing>) -> Progress {
    lock(&drawing.task).progress()
}

/// Cancels the plan or the tiles in progress.
#[tauri::command]
#[specta::specta]
pub fn stop_drawing(drawing: State<Drawing>) {
    lock(&drawing.task).cancel();
}

/// A sample of the view's escape times, for fitting colours, as doubles.
#[tauri::command]
#[specta::specta]
pub fn escape_times(drawing: State<Drawing>) -> Result<Bytes> {
    Ok(Bytes(bytemuck::cast_slice(&drawing.planned()?.escape_times).to_vec()))
}

/// The perturbation shader's orbit texture, as floats.
#[tauri::command]
#[specta::specta]
pub fn reference_orbit(drawing: State<Drawing>) -> Result<Bytes> {
    Ok(Bytes(bytemuck::cast_slice(&drawing.planned()?.orbit).to_vec()))
}

/// Packed planes, then the milliseconds that they took as a little-endian float.
#[tauri::command]
#[specta::specta]
pub async fn native_tile(drawing: State<'_, Drawing>, grid: SampleGrid) -> Result<Bytes> {
    let SampleGrid { first, step, columns, rows } = grid;
    if u64::from(columns) * u64::from(rows) > MOST_TILE_SAMPLES {
        return Err(Error::invalid(format!("a tile may have at most {MOST_TILE_SAMPLES} samples")));
    }
    let (planned, task) = (drawing.planned()?, lock(&drawing.task).clone());
    blocking(move || {
        let (points, started) = (Points::Grid { first, step, columns, rows }, Instant::now());
        let mut tile = tiles::tile(&Renderer::new(Backend::Cpu)?, &planned.scene, points, planned.packing, &task)?;
        tile.extend((milliseconds_since(started) as f32).to_le_bytes());
        Ok(Bytes(tile))
    })
    .await
}

/// A small view for testing one tier of the shader, with the tile that it should give.
#[derive(Serialize, Type)]
pub struct TierProbe {
    side: u32,
    shader: ShaderPlan,
    orbit: Vec<f32>,
    expected: Vec<u8>,
}

#[tauri::command]
#[specta::specta]
pub async fn tier_probe(tier: Tier) -> Result<TierProbe> {
    blocking(move || {
        let (location, side, task, references) = (tier.probe(), 16, Task::default(), &mut References::default());
        let scene = Scene::prepare(&location, Size { width: side, height: side }, Planes::None, references, &task)?;
        let (shader, orbit) = ShaderPlan::new(&location, &scene.frame, scene.iterations, references, &task)?
            .ok_or_else(|| Error::failed("the probe is beyond the shader"))?;
        let points = Points::pixels(0, 0, side, side);
        let expected = tiles::tile(&Renderer::new(Backend::Cpu)?, &scene, points, Packing { base: 0 }, &task)?;
        Ok(TierProbe { side, shader, orbit: orbit.into_flattened(), expected })
    })
    .await
}
