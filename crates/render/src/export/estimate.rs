//! Guesses an export's time and size by drawing and encoding a few patches of it.

use cardioid_core::frame::Size;
use cardioid_core::task::Task;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use specta::Type;
use web_time::Instant;

use super::png::Compressor;
use super::{Area, ExportError, Format, Picture, jpeg, openexr};
use crate::colour::Depth;

const PATCHES: u32 = 55;
/// With 55 patches this makes a Fibonacci lattice, which covers a rectangle evenly.
const STRIDE: u32 = 34;
const PATCH: Size = Size { width: 256, height: 16 };

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Type)]
pub struct Estimate {
    /// For the pixels, on the current rayon pool.
    pub seconds: f64,
    pub bytes: f64,
}

impl Picture<'_> {
    pub fn estimate(&self, format: Format, task: &Task) -> Result<Estimate, ExportError> {
        let Size { width, height } = self.size();
        let (columns, rows) = (PATCH.width.min(width), PATCH.height.min(height));
        let depth = if format == Format::Png16 { Depth::Sixteen } else { Depth::Eight };
        let measure = |patch: u32| -> Result<usize, ExportError> {
            let along = |step: u32, room: u32| room * (2 * (step % PATCHES) + 1) / (2 * PATCHES);
            let (left, top) = (along(patch * STRIDE, width - columns), along(patch, height - rows));
            let pixels = self.region(Area { left, top, columns, rows }, depth, task)?;
            Ok(match format {
                Format::Jpeg { quality } => jpeg::measure(&pixels, columns, quality)?,
                Format::Exr => openexr::TYPICAL_BYTES * (columns * rows) as usize,
                Format::Npy { .. } => size_of::<f64>() * (columns * rows) as usize,
                _ => Compressor::default().compress(&pixels, None, columns, depth).deflated.len(),
            })
        };
        let started = Instant::now();
        let bytes = (0..PATCHES).into_par_iter().map(measure).sum::<Result<usize, _>>()?;
        let scale = f64::from(width) * f64::from(height) / f64::from(PATCHES * columns * rows);
        Ok(Estimate { seconds: started.elapsed().as_secs_f64() * scale, bytes: bytes as f64 * scale })
    }
}
