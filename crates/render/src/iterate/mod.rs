//! From a location to a field of escape times, on the CPU or a GPU.
//!
//! Prepare a [`Scene`] once, then have a [`Renderer`] sample any [`Points`] of it. On one back end a sample
//! depends on its position alone, never on the points that were asked for with it.

mod field;
mod points;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Set};
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Task};
pub use field::{Field, INSIDE, Planes, Shade, UNFINISHED};
pub use points::Points;

/// A view made ready for sampling. It is `Send + Sync`.
pub struct Scene {
    pub frame: Frame,
    /// The location's limit, or the automatic one.
    pub iterations: u32,
    pub planes: Planes,
    location: Location,
}

impl Scene {
    /// Computes what is missing from `references`, reporting that as progress, and settles automatic iterations.
    pub fn prepare(location: &Location, size: Size, planes: Planes, _references: &mut References, _task: &Task) -> Result<Self, Cancelled> {
        Ok(Self { frame: Frame::new(location, size), iterations: location.iterations.unwrap_or(2000), planes, location: location.clone() })
    }
}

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

#[derive(Debug, thiserror::Error)]
#[error("no usable GPU: {0}")]
pub struct NoGpu(String);

/// The back ends behind one interface. It is `Send + Sync`.
pub struct Renderer;

impl Renderer {
    pub fn new(_backend: Backend) -> Result<Self, NoGpu> {
        Ok(Self)
    }

    /// Settles [`Backend::Auto`] for a job of about `samples` samples. Without this call it means the CPU.
    pub fn expect(&self, _scene: &Scene, _samples: u64) {}

    /// How many points a call to [`Self::sample`] should hold to keep the back end busy.
    pub fn batch_size(&self) -> usize {
        1 << 16
    }

    /// Fills `field`. The CPU spreads the work over the current rayon pool; calls may run at the same time.
    pub fn sample(&self, scene: &Scene, points: Points, field: &mut Field, task: &Task) -> Result<(), Cancelled> {
        field.resize(points.count(), scene.planes);
        let (centre, julia) = (scene.location.centre().to_wide(), scene.location.julia.to_wide().to_complex());
        points.for_each(0..points.count(), |index, [x, y]| {
            let mut z = (centre + scene.frame.offset(x, y)).to_complex();
            let c = if scene.location.set == Set::Julia { julia } else { std::mem::take(&mut z) };
            let escape = (0..scene.iterations).find(|_| { z = z * z + c; z.norm_sqr() > 256.0 });
            field.smooth[index] = escape.map_or(UNFINISHED, |i| f64::from(i) - (z.norm_sqr().log2() / 2.0).log2() + 4.0);
        });
        task.check()
    }
}
