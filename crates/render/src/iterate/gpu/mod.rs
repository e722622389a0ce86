//! The GPU back end: wgpu compute, in f64 or double-single.
//!
//! A [`Batch`] leaves its samples on the device, where a job's own [`Kernel`] can colour them. Any number of threads may
//! use the device at once, each with its own batch, so that it works for one while another reads or compresses.

mod batch;
mod device;
mod kernel;
mod layout;
mod plan;
mod precision;
mod reach;
mod results;
mod shader;
mod storage;
mod tracks;
mod typed;
mod undecided;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock, Weak};

pub use batch::Batch;
use cardioid_core::channel::Channels;
use cardioid_core::task::{Cancelled, Task};
pub use device::{AdapterOptions, Device, NoGpu};
pub(crate) use kernel::shared_struct;
pub use kernel::{Glsl, Kernel, Source, count_and_rest};
pub use layout::Layout;
use parking_lot::{Mutex, MutexGuard};
pub use results::Shape;
pub use storage::Storage;

use super::deepen::portions;
use super::scene::Method;
use super::{Field, Points, Scene};

/// Why work on the device has ended early.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Failed(#[from] NoGpu),
    #[error("the scene is beyond this device")]
    Declined,
}

/// A scene's stages, numbers and lookup.
type Tables = Arc<[Storage; 3]>;

pub struct Gpu {
    pub device: Device,
    /// Each is compiled once, and different ones at the same time.
    kernels: Mutex<HashMap<Source, Arc<OnceLock<Kernel>>>>,
    /// Of the scenes that still exist.
    tables: Mutex<Vec<(Weak<()>, Tables)>>,
    /// For samples that go straight back to the host.
    batch: Mutex<Option<Batch>>,
    /// Steps, over all threads, that a dispatch is known to take in time.
    steps_in_time: AtomicU64,
}

impl Gpu {
    /// It compiles a job's own `kernels` meanwhile, and tests the one that iterates the job's channels.
    pub fn open(options: AdapterOptions, channels: Channels, kernels: &[Source]) -> Result<Self, NoGpu> {
        let gpu = Self {
            device: Device::open(options)?,
            kernels: Mutex::default(),
            tables: Mutex::default(),
            batch: Mutex::default(),
            steps_in_time: AtomicU64::new(1 << 26),
        };
        let marking = shader::marking_source();
        let test = |gpu: &Self| {
            std::thread::scope(|scope| {
                for source in kernels.iter().chain([&marking]) {
                    scope.spawn(|| gpu.kernel(source));
                }
                precision::is_exact(gpu, channels)
            })
        };
        match gpu.guarded(test) {
            Ok(true) => Ok(gpu),
            Err(Stop::Failed(failure)) => Err(failure),
            _ => Err(NoGpu::from_cause(format!("{} fails the precision test", gpu.describe()))),
        }
    }

    /// After one failure, no work is started.
    pub fn guarded<T>(&self, work: impl FnOnce(&Self) -> Result<T, Stop>) -> Result<T, Stop> {
        self.device.check()?;
        // wgpu reports some losses of the device only by panicking.
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        let outcome = outcome.unwrap_or_else(|_| Err(NoGpu::from_cause("its driver failed").into()));
        if let Err(Stop::Failed(failure)) = &outcome {
            self.device.fail(failure.clone());
        }
        outcome
    }

    pub fn describe(&self) -> String {
        format!("{} ({})", self.device.name, if self.device.with_f64 { "f64" } else { "double-single" })
    }

    /// The most samples that a batch should hold. Each takes up to 124 bytes, or 208 with every channel.
    pub fn batch_size(&self) -> usize {
        if self.device.has_own_memory { 1 << 21 } else { 1 << 20 }
    }

    pub fn kernel(&self, source: &Source) -> Kernel {
        let slot = self.kernels.lock().entry(source.clone()).or_default().clone();
        slot.get_or_init(|| Kernel::new(&self.device, source)).clone()
    }

    fn tables(&self, scene: &Scene) -> Tables {
        let (mut all, identity) = (self.tables.lock(), Arc::downgrade(&scene.identity));
        all.retain(|(scene, _)| scene.strong_count() > 0);
        if let Some((_, tables)) = all.iter().find(|(scene, _)| scene.ptr_eq(&identity)) {
            return tables.clone();
        }
        let tables = match &scene.method {
            Method::Jumps(plan) => plan::Tables::of_jumps(scene, plan),
            Method::Bilinear(plan) => plan::Tables::of_tracks(scene, plan),
            Method::Typed(plan) => typed::tables(scene, plan),
        };
        let tables = Arc::new(tables.send(&self.device));
        all.push((identity, tables.clone()));
        tables
    }

    /// As [`Renderer::sample`](super::Renderer::sample) does.
    pub fn sample(&self, scene: &Scene, points: Points, field: &mut Field, task: &Task) -> Result<(), Stop> {
        let ([first, rest], shape) = (portions(scene, task), Shape::of(scene));
        field.resize(points.count(), scene.channels);
        let (mut output, mut places, mut done) = (field.output(), Vec::new(), 0);
        first.advance(if points.count() == 0 { 1.0 } else { 0.0 });
        for part in points.parts(self.batch_size()).into_iter().filter(|part| part.count() > 0) {
            // It is let go before the CPU's turn, in which this thread may take up another call.
            let mut held = self.batch.lock();
            let (batch, share) =
                (held.get_or_insert_with(|| Batch::new(self)), part.count() as f64 / points.count() as f64);
            let undecided = batch.iterate(self, scene, Layout::Points(part), &first.portion(share))?;
            let words = part.count() * shape.words();
            batch.results.read(&self.device, words, |results| shape.read(results, output.take(part.count())))?;
            // Or this loop would take it again before a waiting call has woken.
            MutexGuard::unlock_fair(held);
            places.extend(undecided.into_iter().map(|index| done + index as usize));
            done += part.count();
        }
        if let Some(found) = undecided::follow_up(scene, places.iter().map(|place| points.position(*place)), &rest)? {
            field.output().scatter(&found, &places);
        }
        Ok(())
    }
}

#[cfg(test)]
impl Scene {
    /// Makes every orbit this much longer, as if the jump from the start were.
    pub(crate) fn delayed(mut self, steps: u64) -> Self {
        let Method::Jumps(plan) = &mut self.method else { panic!("z² + c has jumps") };
        plan.start.length += steps;
        self.limit.iterations += steps;
        self.limit.ceiling += steps;
        self.identity = Arc::default();
        self
    }
}
