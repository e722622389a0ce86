//! The two back ends behind one interface.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cardioid_core::channel::Channels;
use cardioid_core::task::{Cancelled, Task};
use web_time::Instant;

use super::cpu::Cpu;
use super::deepen::{deepen, portions};
use super::gpu::{AdapterOptions, Batch, Gpu, Layout, NoGpu, Source, Stop};
use super::{Field, Points, Scene, inside};

/// Opening a device takes up to a second or so, which only a job longer than this can win back.
const WORTH_OPENING: Duration = Duration::from_millis(1500);
/// So many samples of the simplest view keep many cores busy for longer than a device takes to open.
const LIKELY_SAMPLES: u64 = 1 << 27;
/// In one call, enough to keep a GPU busy.
const GPU_POINTS: usize = 1 << 20;
/// Of the progress of a call, for finding the cycles of the inside.
const INSIDE_SHARE: f64 = 0.3;
/// A browser's workers open no device. Saying so here keeps the GPU's code out of their download.
const HAS_DEVICES: bool = cfg!(not(target_family = "wasm"));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backend {
    /// Whichever finishes first; never a software adapter.
    #[default]
    Auto,
    Cpu,
    /// Any adapter, with f64 where it has it.
    Gpu,
    /// Any adapter, held to float32.
    GpuFloat32,
}

pub struct Renderer {
    backend: Backend,
    cpu: Cpu,
    opened: OnceLock<Result<Gpu, NoGpu>>,
    uses_gpu: AtomicBool,
}

impl Renderer {
    pub fn new(backend: Backend) -> Result<Self, NoGpu> {
        let is_forced = matches!(backend, Backend::Gpu | Backend::GpuFloat32);
        let renderer = Self { backend, cpu: Cpu::default(), opened: OnceLock::new(), uses_gpu: is_forced.into() };
        if is_forced {
            renderer.open(Channels::EMPTY, &[])?;
        }
        Ok(renderer)
    }

    /// On a hardware adapter, whatever the job, until that fails.
    pub fn on_hardware() -> Result<Self, NoGpu> {
        let renderer = Self { uses_gpu: true.into(), ..Self::new(Backend::Auto)? };
        renderer.open(Channels::EMPTY, &[])?;
        Ok(renderer)
    }

    pub fn is_on_gpu(&self) -> bool {
        self.gpu_in_use().is_some()
    }

    /// `channels` and `kernels` are those of the job, if it is known.
    fn open(&self, channels: Channels, kernels: &[Source]) -> Result<&Gpu, NoGpu> {
        if !HAS_DEVICES {
            return Err(NoGpu::from_cause("a browser's workers open none"));
        }
        let allow_software = self.backend != Backend::Auto;
        let options = AdapterOptions { allow_software, allow_f64: self.backend != Backend::GpuFloat32 };
        self.opened.get_or_init(|| Gpu::open(options, channels, kernels)).as_ref().map_err(NoGpu::clone)
    }

    fn gpu_in_use(&self) -> Option<&Gpu> {
        self.opened.get()?.as_ref().ok().filter(|_| HAS_DEVICES && self.uses_gpu.load(Ordering::Relaxed))
    }

    /// The device and arithmetic that samples come from.
    pub fn describe(&self) -> String {
        self.gpu_in_use().map_or_else(|| self.cpu.describe(), Gpu::describe)
    }

    /// Settles [`Backend::Auto`] by timing both back ends, for a job of about `samples` samples of `scene`.
    /// The choice holds until the next call; without one it is the CPU.
    pub(crate) fn expect(&self, scene: &Scene, samples: u64, kernels: &[Source], task: &Task) -> Result<(), Cancelled> {
        if self.backend != Backend::Auto {
            return Ok(());
        }
        self.uses_gpu.store(false, Ordering::Relaxed);
        let time_whole_job = |probed: u64, sample: &mut dyn FnMut(Points) -> Result<(), Cancelled>| {
            let (points, started) = (Points::spread_over(scene.frame.size, probed), Instant::now());
            sample(points).map(|()| started.elapsed().mul_f64(samples as f64 / points.count() as f64))
        };
        let mut field = Field::default();
        let mut on_cpu = |points: Points| self.iterate(scene, points, &mut field, task);
        let worth_trying = if self.opened.get().is_some_and(Result::is_ok) { Duration::ZERO } else { WORTH_OPENING };
        // A small probe errs on the slow side, so most jobs are settled by it alone.
        let large = (samples / 32).min(GPU_POINTS as u64);
        let small = (samples / 1024).min(large);
        if time_whole_job(small, &mut on_cpu)? < worth_trying {
            return Ok(());
        }
        let cpu_time = time_whole_job(large, &mut on_cpu)?;
        if cpu_time >= worth_trying && self.open(scene.channels, kernels).is_ok() {
            self.uses_gpu.store(true, Ordering::Relaxed);
            let (mut batch, mut is_able) = (None, true);
            let mut on_gpu = |points: Points| {
                let iterate = |gpu: &Gpu| {
                    batch.get_or_insert_with(|| Batch::new(gpu)).sample(gpu, scene, Layout::Points(points), task)
                };
                self.on_gpu(iterate).map(|done| is_able &= done.is_some())
            };
            // The first run compiles and allocates.
            let gpu_time = time_whole_job(large, &mut on_gpu).and_then(|_| time_whole_job(large, &mut on_gpu))?;
            self.uses_gpu.fetch_and(is_able && gpu_time < cpu_time, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Runs `prepare`, and meanwhile opens the GPU if a job of about `samples` samples is likely to want it.
    pub(crate) fn while_opening<T>(
        &self,
        samples: u64,
        channels: Channels,
        kernels: &[Source],
        prepare: impl FnOnce() -> T,
    ) -> T {
        std::thread::scope(|scope| {
            if self.backend == Backend::Auto && samples >= LIKELY_SAMPLES {
                scope.spawn(|| drop(self.open(channels, kernels)));
            }
            prepare()
        })
    }

    /// Does `work` on the GPU. It gives `None` if there is none in use, or it declines or fails, and the CPU must then do it.
    pub(crate) fn on_gpu<T>(&self, work: impl FnOnce(&Gpu) -> Result<T, Stop>) -> Result<Option<T>, Cancelled> {
        match self.gpu_in_use().map(|gpu| gpu.guarded(work)).transpose() {
            Ok(done) => Ok(done),
            Err(Stop::Declined) => Ok(None),
            Err(Stop::Cancelled(cancelled)) => Err(cancelled),
            Err(Stop::Failed(failure)) => {
                if self.uses_gpu.swap(false, Ordering::Relaxed) {
                    log::warn!("finishing on the CPU: {failure}");
                }
                Ok(None)
            }
        }
    }

    #[cfg(test)]
    pub(crate) fn lose_gpu(&self) {
        self.open(Channels::EMPTY, &[]).unwrap().device.device.destroy();
    }

    /// How many points a call to [`Self::sample`] should hold to keep the back end busy.
    pub fn batch_size(&self) -> usize {
        if self.gpu_in_use().is_some() { GPU_POINTS } else { 1 << 16 }
    }

    /// Fills `field`. The CPU spreads the work over the current rayon pool, and takes over if the GPU fails.
    /// Calls may run at the same time. Each advances its task by the whole.
    pub fn sample(&self, scene: &Scene, points: Points, field: &mut Field, task: &Task) -> Result<(), Cancelled> {
        let Some(scene) = &scene.jumps().filter(|_| scene.needs_cycles()) else {
            return self.iterate(scene, points, field, task);
        };
        self.iterate(scene, points, field, &task.portion(1.0 - INSIDE_SHARE))?;
        inside::measure(self.cpu.level, scene, points, field, &task.portion(INSIDE_SHARE))
    }

    fn iterate(&self, scene: &Scene, points: Points, field: &mut Field, task: &Task) -> Result<(), Cancelled> {
        if self.on_gpu(|gpu| gpu.sample(scene, points, field, task))?.is_none() {
            return self.on_cpu(scene, points, field, task);
        }
        if scene.needs_cycles() && scene.jumps().is_none() {
            // Under any other method, the CPU reads a cycle as its sample settles.
            let places: Vec<_> = (0..points.count()).filter(|place| !field.smooth[*place].is_finite()).collect();
            let (positions, mut found) =
                (Vec::from_iter(places.iter().map(|place| points.position(*place))), Field::default());
            self.on_cpu(scene, Points::List(&positions), &mut found, &task.portion(0.0))?;
            field.output().scatter(&found, &places);
        }
        Ok(())
    }

    fn on_cpu(&self, scene: &Scene, points: Points, field: &mut Field, task: &Task) -> Result<(), Cancelled> {
        let [first, rest] = portions(scene, task);
        self.cpu.sample(scene, scene.limit.iterations, points, field, &first)?;
        if scene.limit.ceiling > scene.limit.iterations {
            deepen(&self.cpu, scene, points, field, &rest)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use cardioid_core::frame::Size;
    use cardioid_core::location::Location;
    use cardioid_core::orbit::References;

    use super::*;

    #[test]
    fn a_software_adapter_is_never_taken_for_hardware() {
        let found = Renderer::on_hardware().map_or_else(|refusal| refusal.to_string(), |renderer| renderer.describe());
        assert!(!found.starts_with("llvmpipe") && !found.starts_with("CPU"), "{found}");
    }

    #[test]
    fn a_lost_gpu_hands_the_job_to_the_cpu() {
        let (size, task) = (Size { width: 64, height: 36 }, Task::default());
        let scene =
            Scene::prepare(&Location::default(), size, Channels::EMPTY, &mut References::default(), &task).unwrap();
        let sample = |renderer: &Renderer| {
            let mut field = Field::default();
            renderer.sample(&scene, Points::pixels(0, 0, 64, 36), &mut field, &task).unwrap();
            field
        };
        let (gpu, cpu) = (Renderer::new(Backend::Gpu).unwrap(), Renderer::new(Backend::Cpu).unwrap());
        assert_ne!(sample(&gpu), sample(&cpu), "the GPU rounds differently");

        gpu.lose_gpu();
        assert_eq!(sample(&gpu), sample(&cpu));
        assert_eq!(gpu.describe(), cpu.describe());
    }
}
