//! Typed formulas on the CPU. Since iOS allows no code to be made at run time, an interpreter runs their kernels, and
//! pays for each instruction with a whole row of samples.

mod assembly;
mod elementary;
mod rows;
mod watch;
mod worker;

use std::sync::OnceLock;

use assembly::Assembly;
use cardioid_core::channel::Channels;
use cardioid_core::frame::Frame;
use cardioid_core::location::{Location, MAX_ITERATIONS};
use cardioid_core::task::{Cancelled, Task};
use cardioid_core::typed::{DEFAULT_LIMIT, Float, Glsl, Kernel, Typed};
use fearless_simd::{Level, dispatch};
use worker::Worker;

use super::Points;
use super::field::Output;

/// A batch ends with its slowest sample alone in the row, so batches are as large as will still share out evenly.
pub const MOST_IN_BATCH: usize = 1 << 16;
/// What an interpreted step of z² + c costs, in direct steps.
const STEP_WORK: f64 = 3.0;

pub struct Plan {
    pub kernel: Kernel,
    assembly: Assembly,
    glsl: OnceLock<Glsl>,
    middle: [f64; 2],
    /// The highest iteration limit.
    pub reach: u64,
}

impl Plan {
    pub fn new(typed: &Typed, location: &Location, frame: &Frame, channels: Channels) -> Self {
        let kernel = Kernel::new(typed, location, frame, channels);
        let middle = [frame.size.width, frame.size.height].map(|side| f64::from(side) / 2.0);
        let reach = if typed.uses().limit { location.iterations.unwrap_or(DEFAULT_LIMIT) } else { MAX_ITERATIONS };
        Self { assembly: Assembly::of(&kernel), kernel, glsl: OnceLock::new(), middle, reach }
    }

    pub fn glsl(&self) -> &Glsl {
        self.glsl.get_or_init(|| self.kernel.glsl(Float::Double))
    }

    /// In direct steps.
    pub fn step_work(&self) -> f64 {
        STEP_WORK * self.kernel.cost()
    }

    /// Fills `output` from the points that start at `first`, and returns the work that took.
    pub fn sample(
        &self,
        level: Level,
        limit: u64,
        (points, first): (Points, usize),
        output: Output,
        task: &Task,
    ) -> Result<u64, Cancelled> {
        let steps = dispatch!(level, simd => Worker::new(simd, self, limit, output).sample(points, first, task))?;
        Ok((steps * self.step_work()) as u64)
    }
}
