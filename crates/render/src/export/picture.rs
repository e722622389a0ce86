//! A view made ready for drawing, and its division into bands.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::OnceLock;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Phase, Task};
use rayon::prelude::*;

use super::canvas::{Area, Canvas};
use super::device::{self, Painter};
use super::ordered::{self, Reused};
use super::tile::Tile;
use super::{ExportError, Format, Sampling};
use crate::colour::{self, Colouring, Depth};
use crate::iterate::{Renderer, Scene, Tally, Undecided};

/// A strip of about this many pixels is encoded at a time.
const STRIP_PIXELS: usize = 1 << 16;
/// Each strip starts its compression afresh, and each band samples a row above and below it.
const LEAST_STRIP_ROWS: usize = 16;
/// The most pixels in bands that are being drawn or wait to be written.
const PIXELS_IN_FLIGHT: usize = 12 << 20;
/// Enough to keep a GPU busy while other bands are coloured and encoded.
const SAMPLES_IN_FLIGHT: usize = 4 << 20;

pub struct Picture<'a> {
    /// What is drawn: the location as given, with the fit that was used.
    pub location: Location,
    pub scene: Scene,
    pub(super) renderer: &'a Renderer,
    pub(super) colouring: Colouring,
    /// Made when a GPU first draws a tile.
    pub(super) painter: OnceLock<Painter>,
    pub(super) sampling: Sampling,
    /// Of the samples that stand for whole pixels.
    pub(super) tally: Tally,
}

impl<'a> Picture<'a> {
    /// For its colours alone.
    pub fn prepare(
        renderer: &'a Renderer,
        location: &Location,
        size: Size,
        sampling: Sampling,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, ExportError> {
        Self::prepare_for(Format::Png8, renderer, location, size, sampling, references, task)
    }

    /// Validates the request, computes the references, settles the back end, and fits colours that lack a fit.
    /// A format with raw channels can be written only if it was named here.
    pub fn prepare_for(
        format: Format,
        renderer: &'a Renderer,
        location: &Location,
        size: Size,
        sampling: Sampling,
        references: &mut References,
        task: &Task,
    ) -> Result<Self, ExportError> {
        location.validate()?;
        format.check(size)?;
        let (mut location, sampling) = (location.clone(), sampling.checked(size)?);
        let samples = u64::from(size.width) * u64::from(size.height) * sampling.typical_count();
        let channels = location.look.channels() | sampling.channels() | format.channels();
        let scene = Scene::prepare(&location, size, channels, references, task)?;
        if let Some(undecided) = scene.limit.failure(size) {
            return Err(ExportError::Undecided(undecided));
        }
        renderer.expect(&scene, samples, &[device::source(&location.look)], task)?;
        colour::fit_to_view(&mut location.look, &scene, renderer, task)?;
        Ok(Self {
            colouring: Colouring::new(&location.look),
            painter: OnceLock::new(),
            location,
            scene,
            renderer,
            sampling,
            tally: Tally::default(),
        })
    }

    pub fn size(&self) -> Size {
        self.scene.frame.size
    }

    /// Once the picture is drawn: its undecided pixels, if they matter.
    pub fn undecided(&self) -> Option<Undecided> {
        self.scene.limit.undecided(self.tally.share(), self.size())
    }

    /// The whole picture as 8-bit RGB.
    pub fn pixels(&self, task: &Task) -> Result<Vec<u8>, ExportError> {
        self.pixels_of(Depth::Eight, task)
    }

    pub(crate) fn pixels_of(&self, depth: Depth, task: &Task) -> Result<Vec<u8>, ExportError> {
        let Size { width, height } = self.size();
        let mut pixels = Vec::with_capacity(depth.pixel_bytes() * width as usize * height as usize);
        self.for_each_strip(depth, task, |strip| Ok(strip.to_vec()), |strip| pixels.write_all(&strip))?;
        Ok(pixels)
    }

    /// The pixels of one part of the picture, which are the same as in the whole.
    pub fn region(&self, area: Area, depth: Depth, task: &Task) -> Result<Vec<u8>, Cancelled> {
        let stride = area.columns as usize * depth.pixel_bytes();
        let mut pixels = vec![0; stride * area.rows as usize];
        Tile::default().draw(self, Canvas { area, depth, bytes: &mut pixels, stride }, task)?;
        Ok(pixels)
    }

    /// Draws the picture, has `encode` called on strips of [`strip_rows`] rows in parallel, and hands the
    /// results to `consume` from top to bottom.
    pub(super) fn for_each_strip<T: Send>(
        &self,
        depth: Depth,
        task: &Task,
        encode: impl Fn(&[u8]) -> io::Result<T> + Sync,
        mut consume: impl FnMut(T) -> io::Result<()> + Send,
    ) -> Result<(), ExportError> {
        let width = self.size().width;
        let stride = width as usize * depth.pixel_bytes();
        let buffers = Reused::<(Tile, Vec<u8>)>::default();
        let draw = |rows: Range<u32>, task: &Task| {
            buffers.with(|(tile, pixels)| {
                self.draw_band(rows, depth, tile, pixels, task)?;
                Ok(pixels.par_chunks(stride * strip_rows(width)).map(&encode).collect::<io::Result<Vec<T>>>()?)
            })
        };
        self.for_each_band(task, draw, |strips| strips.into_iter().try_for_each(&mut consume))
    }

    /// Fills `pixels` with these whole rows.
    pub(super) fn draw_band(
        &self,
        rows: Range<u32>,
        depth: Depth,
        tile: &mut Tile,
        pixels: &mut Vec<u8>,
        task: &Task,
    ) -> Result<(), Cancelled> {
        let width = self.size().width;
        let stride = width as usize * depth.pixel_bytes();
        pixels.resize(stride * rows.len(), 0);
        let tiles = (width as usize * rows.len()).div_ceil(self.renderer.batch_size());
        let columns = width.div_ceil(tiles as u32);
        for left in (0..width).step_by(columns as usize) {
            let area = Area { left, top: rows.start, columns: columns.min(width - left), rows: rows.end - rows.start };
            let bytes = &mut pixels[left as usize * depth.pixel_bytes()..];
            let task = task.portion(f64::from(area.columns) / f64::from(width));
            tile.draw(self, Canvas { area, depth, bytes, stride }, &task)?;
        }
        Ok(())
    }

    /// A band is as many whole strips as keep the back end busy: one on a CPU, dozens on a GPU.
    pub(super) fn for_each_band<T: Send>(
        &self,
        task: &Task,
        produce: impl Fn(Range<u32>, &Task) -> Result<T, ExportError> + Sync,
        mut consume: impl FnMut(T) -> io::Result<()> + Send,
    ) -> Result<(), ExportError> {
        let (width, height) = (self.size().width as usize, self.size().height as usize);
        let strip = strip_rows(self.size().width);
        let rows = strip * (self.renderer.batch_size() / (width * strip)).max(1);
        let count = height.div_ceil(rows);
        let busy = (SAMPLES_IN_FLIGHT / self.renderer.batch_size()).min(4 * rayon::current_num_threads());
        let window = (PIXELS_IN_FLIGHT / (width * rows)).min(busy).max(2);
        let task = task.begin(Phase::Pixels);
        let produce = |band: usize| {
            let rows = (band * rows) as u32..height.min((band + 1) * rows) as u32;
            produce(rows.clone(), &task.portion(rows.len() as f64 / height as f64))
        };
        ordered::for_each(count, window, produce, |band| {
            task.check()?;
            Ok(consume(band)?)
        })
    }
}

/// A multiple of 8, the height of a JPEG block.
pub(super) fn strip_rows(width: u32) -> usize {
    (STRIP_PIXELS / width as usize / 8 * 8).max(LEAST_STRIP_ROWS)
}

/// The location as a file carries it, with the picture's shape if it had none.
pub(super) fn document(location: &Location, size: Size) -> io::Result<String> {
    let aspect = location.aspect.or(Some(f64::from(size.width) / f64::from(size.height)));
    Ok(serde_json::to_string(&Location { aspect, ..location.clone() })?)
}
