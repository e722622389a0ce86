//! The CPU back end: all cores, and the widest SIMD that this processor has.

mod batch;
mod direct;
mod jump;
mod kernel;
mod queue;
mod queues;
mod vector;

use std::cell::Cell;

use batch::Batch;
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use queue::{CAPACITY, PLAIN, WITH_DERIVATIVE, WITH_STRIPES};
use queues::Queues;
use rayon::prelude::*;

use super::{Field, Planes, Points, Scene, Shade};

thread_local! {
    static QUEUES: Cell<Queues> = Cell::default();
}

pub struct Cpu {
    pub level: Level,
}

/// `CARDIOID_SIMD=avx2` holds a processor with AVX-512 to AVX2, to compare the two.
impl Default for Cpu {
    fn default() -> Self {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) =
            level.as_avx2().filter(|_| std::env::var_os("CARDIOID_SIMD").is_some_and(|name| name == "avx2"))
        {
            return Self { level: Level::Avx2(avx2) };
        }
        Self { level }
    }
}

impl Cpu {
    pub fn describe(&self) -> String {
        fn lanes<S: Simd>(_: S) -> usize {
            S::f64s::LEN
        }
        format!("CPU ({} threads, {} lanes)", rayon::current_num_threads(), dispatch!(self.level, simd => lanes(simd)))
    }

    /// `field` has the size of `points`. `limit` is at most the one the scene was planned for.
    pub fn sample(
        &self,
        scene: &Scene,
        limit: u32,
        points: Points,
        field: &mut Field,
        task: &Task,
    ) -> Result<(), Cancelled> {
        let size = CAPACITY.min(points.count().div_ceil(rayon::current_num_threads())).max(256);
        let mut shades = field.shades.chunks_mut(size);
        let batches: Vec<(&mut [f64], &mut [Shade])> =
            field.smooth.chunks_mut(size).map(|smooth| (smooth, shades.next().unwrap_or_default())).collect();
        batches.into_par_iter().with_max_len(1).enumerate().try_for_each(|(number, (smooth, shades))| {
            task.check()?;
            // A cancelled batch drops its queues, with the samples still in them.
            let mut queues = QUEUES.take();
            let mut batch = Batch { scene, limit, queues: &mut queues, smooth, shades };
            let first = number * size;
            dispatch!(self.level, simd => match scene.planes {
                Planes::None => batch.run::<_, PLAIN>(simd, points, first, task),
                Planes::Distance => batch.run::<_, WITH_DERIVATIVE>(simd, points, first, task),
                Planes::Stripes => batch.run::<_, WITH_STRIPES>(simd, points, first, task),
            })?;
            QUEUES.set(queues);
            Ok(())
        })
    }
}
