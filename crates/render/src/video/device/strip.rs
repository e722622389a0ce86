//! Iterates, colours and averages a strip of the map on a GPU, with `shaders/compute/strip.glsl`.

use cardioid_core::look::Look;
use cardioid_core::task::Task;

use super::cells;
use crate::colour::{Depth, DeviceColouring, Sent};
use crate::iterate::gpu::{Batch, Device, Gpu, Kernel, Layout, Shape, Source, Stop, Storage, shared_struct};
use crate::iterate::{Points, Scene};
use crate::video::bands::Bands;
use crate::video::depths::Depths;
use crate::video::map::cell::words_in_cell;
use crate::video::map::{LEVELS, Rows, Tier};
use crate::video::tones::{Piece, Tones};

shared_struct!(Pass {
    /// Where the strip goes in the rings, for each level.
    places: [u32; LEVELS],
    is_storing: u32,
    threads: u32,
    /// Where in `cells` the batch goes.
    first: u32,
    columns: u32,
    /// In a cell.
    samples: u32,
    pieces: u32,
    result_words: u32,
    is_long: u32,
    /// Of the batch's first row.
    distance_scale: f32,
    row_height: f32,
    padding: [u32; 2],
});

pub fn source(look: &Look, depth: Depth) -> Source {
    cells(DeviceColouring::source::<Pass>(look), depth)
        .members::<Piece>()
        .whole("LEVELS", LEVELS as u32)
        .text(include_str!("../../../../../shaders/compute/strip.glsl"))
}

/// What all strips share.
pub struct Painter {
    pub rings: Storage,
    kernel: Kernel,
    colouring: DeviceColouring,
    depths: Depths,
    pieces: Storage,
    piece_count: u32,
    depth: Depth,
}

/// Buffers that serve one strip after another.
pub struct Strip {
    batch: Batch,
    sent: Sent,
    cells: Storage,
}

impl Strip {
    pub fn new(gpu: &Gpu) -> Self {
        Self { batch: Batch::new(gpu), sent: Sent::new(&gpu.device), cells: Storage::new(&gpu.device, 0) }
    }
}

impl Painter {
    pub fn new(gpu: &Gpu, tones: &Tones, depth: Depth, ring_bytes: usize) -> Self {
        let (device, pieces) = (&gpu.device, tones.pieces());
        Self {
            rings: Storage::new(device, ring_bytes),
            kernel: gpu.kernel(&source(&tones.look, depth)),
            colouring: DeviceColouring::new(device, &tones.look),
            depths: tones.depths.clone(),
            pieces: Storage::holding(device, &pieces),
            piece_count: pieces.len() as u32,
            depth,
        }
    }

    /// `heights` are those of the batch's first row and its last.
    fn run(
        &self,
        device: &Device,
        strip: &mut Strip,
        scene: &Scene,
        pass: Pass,
        heights: [f64; 2],
    ) -> Result<(), Stop> {
        let [first, last] = heights.map(|height| self.depths.at(height));
        let own = [&self.pieces, &strip.cells, &self.rings];
        let shared = self.colouring.bind(device, &mut strip.sent, pass, (scene, &strip.batch), [&first, &last]);
        let buffers = [&shared[..], &own].concat();
        Ok(self.kernel.run(device, pass.threads as usize, &buffers)?)
    }

    /// Draws strip `number` of a tier whose levels start at `starts` in the rings.
    pub fn draw(
        &self,
        gpu: &Gpu,
        strip: &mut Strip,
        (tier, starts, number): (&Tier, &[u32], i64),
        bands: &Bands,
        task: &Task,
    ) -> Result<(), Stop> {
        let (device, grid, size) = (&gpu.device, tier.grid, bands.size);
        let (middle, cells) =
            ([size.width, size.height].map(|side| f64::from(side) / 2.0), tier.strip_rows * grid.columns);
        let mut pass = Pass {
            places: std::array::from_fn(|level| starts[level] + ((tier.place(number) * cells) >> (2 * level)) as u32),
            columns: grid.columns as u32,
            samples: (tier.directions.len() / grid.columns) as u32,
            pieces: self.piece_count,
            row_height: grid.step as f32,
            ..bytemuck::Zeroable::zeroed()
        };
        strip.cells.reserve(device, size_of::<[u32; LEVELS]>() * words_in_cell(self.depth) * cells);
        let most = (gpu.batch_size() / tier.directions.len()).max(1);
        for (band, rows) in tier.rows_in(number).by_band() {
            for first in rows.numbers.clone().step_by(most) {
                let (scene, end) = (bands.get(band), rows.numbers.end.min(first + most as i64));
                if bands.slant.is_none() {
                    let radii = &Vec::from_iter((first..end).map(|row| grid.radius_of(row)));
                    strip.batch.sample(
                        gpu,
                        scene,
                        Layout::Rings { middle, radii, directions: &tier.directions },
                        task,
                    )?;
                } else {
                    let positions = Rows { numbers: first..end, ..rows }.positions(bands);
                    strip.batch.sample(gpu, scene, Layout::Points(Points::List(&positions)), task)?;
                }
                let shape = Shape::of(scene);
                (pass.result_words, pass.is_long) = (shape.words() as u32, shape.is_long.into());
                pass.threads = (end - first) as u32 * pass.columns;
                pass.distance_scale = (grid.shown_radius() / grid.radius_of(first)) as f32;
                self.run(device, strip, scene, pass, [first, end - 1].map(|row| grid.height_of(row)))?;
                pass.first += pass.threads;
            }
        }
        let scene = bands.get(grid.band(tier.rows_in(number).numbers.start));
        self.run(device, strip, scene, Pass { is_storing: 1, threads: cells as u32, ..pass }, [0.0; 2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colour::examples;

    #[test]
    fn the_kernel_lays_out_data_as_the_host_does_and_translates_to_metal_and_hlsl() {
        let plain = [Depth::Eight, Depth::Sixteen].map(|depth| source(&Look::default(), depth));
        for source in plain.into_iter().chain(examples().into_iter().map(|(_, look)| source(&look, Depth::Eight))) {
            source.assert_lays_out::<Pass>();
            source.assert_lays_out::<Piece>();
            source.assert_translates_to_metal_and_hlsl(false);
        }
    }
}
