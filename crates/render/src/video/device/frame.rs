//! Draws a frame from a map that is on a GPU, with `shaders/compute/resample.glsl`.

use std::f64::consts::TAU;

use cardioid_core::frame::Size;

use super::cells;
use crate::colour::Depth;
use crate::iterate::gpu::{Device, Gpu, Kernel, NoGpu, Source, Storage, shared_struct};
use crate::video::course::{Shot, Warp};
use crate::video::map::{NEAREST_PIXELS, Window};
use crate::video::resample::Bearing;

// A `Bearing`, a `Fade`, and the frame's extent.
shared_struct!(View {
    first: [f32; 2],
    fade: [f32; 2],
    axis: [f32; 2],
    bounds: [f32; 2],
    offset: f32,
    slope: f32,
    corner: f32,
    turn: f32,
    width: u32,
    levels: u32,
    threads: u32,
    rounds: u32,
});

pub fn source(depth: Depth) -> Source {
    cells(Source::new(), depth)
        .members::<View>()
        .members::<Window>()
        .float("TAU", TAU)
        .float("NEAREST_PIXELS", NEAREST_PIXELS)
        .text(include_str!("../../../../../shaders/compute/resample.glsl"))
}

/// What all frames share.
pub struct Resampler {
    kernel: Kernel,
    size: Size,
    depth: Depth,
    starts: Storage,
}

/// Buffers that serve one frame after another.
pub struct Frame {
    view: Storage,
    windows: Storage,
    pixels: Storage,
}

impl Frame {
    pub fn new(device: &Device) -> Self {
        let [view, windows, pixels] = std::array::from_fn(|_| Storage::new(device, 0));
        Self { view, windows, pixels }
    }
}

impl Resampler {
    /// Each level starts at its place in `starts` in the rings.
    pub fn new(gpu: &Gpu, size: Size, depth: Depth, starts: &[u32]) -> Self {
        Self { kernel: gpu.kernel(&source(depth)), size, depth, starts: Storage::holding(&gpu.device, starts) }
    }

    /// Fills `pixels` with RGB.
    pub fn draw(
        &self,
        device: &Device,
        frame: &mut Frame,
        rings: &Storage,
        (shot, windows): (Shot, &[Window]),
        pixels: &mut [u8],
    ) -> Result<(), NoGpu> {
        let Bearing { left, top, corner, turn, axis, warp } = Bearing::new(shot, self.size);
        // Each draws four pixels.
        let (Warp { rounds, offset, slope, bounds }, words) = (warp, self.depth.pixel_bytes());
        let threads = pixels.len().div_ceil(4 * words);
        let (first, width, levels) = ([left as f32, top as f32], self.size.width, windows.len() as u32);
        let fade = [shot.fade.outside as f32, shot.fade.inside as f32];
        let view = View {
            first,
            fade,
            axis,
            bounds,
            offset,
            slope,
            corner,
            turn,
            width,
            levels,
            threads: threads as u32,
            rounds,
        };
        frame.view.write(device, &[view]);
        frame.windows.write(device, windows);
        frame.pixels.reserve(device, 4 * words * threads);
        self.kernel.run(device, threads, &[&frame.view, &frame.windows, &self.starts, rings, &frame.pixels])?;
        let length = pixels.len();
        frame
            .pixels
            .read(device, words * threads, |words| pixels.copy_from_slice(&bytemuck::cast_slice(words)[..length]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kernel_lays_out_data_as_the_host_does_and_translates_to_metal_and_hlsl() {
        for source in [Depth::Eight, Depth::Sixteen].map(source) {
            source.assert_lays_out::<View>();
            source.assert_lays_out::<Window>();
            source.assert_translates_to_metal_and_hlsl(false);
        }
    }
}
