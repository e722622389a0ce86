//! The map on a GPU, from which only finished frames come back.
//!
//! It holds a few doublings more than one frame shows, so that the strips of several frames are computed at once: the
//! device works on one while the host waits for another, or takes its slowest samples further.

mod frame;
mod strip;

use cardioid_core::task::Task;
use frame::{Frame, Resampler};
use parking_lot::Mutex;
use rayon::prelude::*;
use strip::{Painter, Strip};

use super::bands::Bands;
use super::course::{Course, Shot};
use super::map::cell::words_in_cell;
use super::map::{self, Grid, LEVELS, Room, Tier};
use super::settings::Settings;
use super::tones::Tones;
use crate::colour::{Depth, DeviceColouring};
use crate::iterate::gpu::{Gpu, Source, Stop};

/// Strips or frames under way at once.
const LANES: usize = 4;
/// In doublings. The first that the device has room for is taken.
const SPARE: [f64; 3] = [6.0, 2.0, 0.0];
/// Spare rows may make the rings this large.
const COMFORTABLE_BYTES: usize = 512 << 20;

pub struct DeviceMap {
    pub samples: u64,
    tiers: Vec<Tier>,
    /// Of each level of each tier in the rings, in cells.
    starts: Vec<u32>,
    painter: Painter,
    resampler: Resampler,
    lanes: Vec<(Strip, Frame)>,
}

pub fn kernels(settings: &Settings) -> [Source; 2] {
    [strip::source(&settings.location.look, settings.encoding.depth()), frame::source(settings.encoding.depth())]
}

/// Adds the type of a cell, and its functions.
fn cells(source: Source, depth: Depth) -> Source {
    let source = if depth == Depth::Sixteen { source.define("SIXTEEN_BITS", 1) } else { source };
    source.text(include_str!("../../../../../shaders/compute/cell.glsl"))
}

/// Has each lane take job after job.
fn share_out<Lane: Send, Job>(
    lanes: &mut [Lane],
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut Lane, Job) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().next();
    lanes
        .par_iter_mut()
        .with_max_len(1)
        .try_for_each(|lane| std::iter::from_fn(next).try_for_each(|job| work(lane, job)))
}

impl DeviceMap {
    /// `None` if the device cannot hold it, or cannot colour it. Colours that change need the samples, which it drops.
    pub fn new(gpu: &Gpu, course: &Course, tones: &Tones) -> Option<Self> {
        let (settings, depth) = (&course.settings, course.settings.encoding.depth());
        (DeviceColouring::can_draw(&tones.look) && !settings.timeline.is_tinted()).then_some(())?;
        let sizes = |tiers: &[Tier]| -> Vec<usize> {
            let cells = |tier: &Tier, level: usize| (tier.ring_rows() * tier.grid.columns) >> (2 * level);
            tiers.iter().flat_map(|tier| (0..LEVELS).map(move |level| cells(tier, level))).collect()
        };
        let (tiers, bytes) = SPARE.into_iter().find_map(|spare| {
            let room = Room { strip_samples: gpu.batch_size(), strip_doublings: 1.0, spare_doublings: spare };
            let tiers = Vec::from_iter(
                Grid::all(settings.size, course.home.fade)
                    .map(|grid| Tier::new(grid, course.home, settings.samples, room)),
            );
            let bytes = size_of::<u32>() * words_in_cell(depth) * sizes(&tiers).iter().sum::<usize>();
            (gpu.device.can_hold(bytes) && (bytes <= COMFORTABLE_BYTES || spare == 0.0)).then_some((tiers, bytes))
        })?;
        let starts =
            sizes(&tiers).into_iter().scan(0, |start, size| Some(std::mem::replace(start, *start + size as u32)));
        let starts = Vec::from_iter(starts);
        Some(Self {
            samples: 0,
            painter: Painter::new(gpu, tones, depth, bytes),
            resampler: Resampler::new(gpu, settings.size, depth, &starts),
            lanes: Vec::from_fn(LANES, |_| (Strip::new(gpu), Frame::new(&gpu.device))),
            tiers,
            starts,
        })
    }

    /// Computes what the first shots show and is not held, for as many as fit at once. Returns how many those are.
    pub fn cover(&mut self, gpu: &Gpu, shots: &[Shot], bands: &mut Bands, task: &Task) -> Result<usize, Stop> {
        let fit = |count: &usize| self.tiers.iter().all(|tier| tier.can_hold(&shots[..*count]));
        let shots = &shots[..(2..=shots.len()).take_while(fit).last().unwrap_or(1)];
        bands.keep_only(map::bands_between([shots[0], shots[shots.len() - 1]], bands.size));
        let mut missing = Vec::new();
        for (index, tier) in self.tiers.iter_mut().enumerate() {
            for shot in shots {
                for number in tier.missing(*shot) {
                    tier.rows_in(number).prepare(bands, task)?;
                    self.samples += tier.hold(number);
                    missing.push((index, number));
                }
            }
        }
        share_out(&mut self.lanes, missing.into_iter(), |(strip, _), (index, number)| {
            let starts = &self.starts[index * LEVELS..];
            self.painter.draw(gpu, strip, (&self.tiers[index], starts, number), bands, task)
        })?;
        Ok(shots.len())
    }

    /// Draws shots that have just been covered.
    pub fn draw(&mut self, gpu: &Gpu, shots: &[Shot], frames: &mut [Vec<u8>]) -> Result<(), Stop> {
        share_out(&mut self.lanes, shots.iter().zip(frames), |(_, frame), (shot, pixels)| {
            let windows = self.tiers.iter().flat_map(|tier| (0..LEVELS).map(|level| tier.window(level, *shot)));
            let windows = Vec::from_iter(windows);
            Ok(self.resampler.draw(&gpu.device, frame, &self.painter.rings, (*shot, &windows), pixels)?)
        })
    }
}
