//! A glance at each doubling of the dive, for its colours and its cost. It serves any look that reads no other channel.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use cardioid_core::number::Complex64;
use cardioid_core::task::{Cancelled, Phase, Task};
use serde::{Deserialize, Serialize};

use super::VideoError;
use super::bands::Bands;
use super::map::LEVELS;
use crate::colour;
use crate::iterate::{Backend, Field, INSIDE, Limit, Points, Renderer, Samples, Scene};

/// A Fibonacci lattice, which covers a ring evenly.
pub const RING_SAMPLES: u32 = 987;
const RING_STRIDE: u32 = 610;
/// Their samples are held, so a deeper dive has only some of its bands looked at.
const MOST_RINGS: f64 = 4096.0;
/// Placing, colouring and storing a sample, in steps of z² + c.
const HANDLING: f64 = 150.0;
/// Showing that a sample is inside takes about this many times the steps in which its neighbours escape.
const INSIDE_PATIENCE: f64 = 25.0;

#[derive(Serialize, Deserialize)]
pub struct Probes {
    pub deepest_band: i32,
    /// Doublings from one ring to the next, above the last frame.
    pub stride: i32,
    /// What a sample of each band costs, from the deepest up.
    pub work: Vec<f32>,
    /// The limit of each band that was looked at.
    pub limits: BTreeMap<i32, Limit>,
    /// The ring of each of those in turn, and then samples from all over the last frame.
    #[serde(skip)]
    pub field: Field,
}

impl Probes {
    /// Of a dive from `height`. One of so few `frames` that they leap over most of it need not wait for all of it.
    pub fn take(bands: &mut Bands, height: f64, frames: u32, task: &Task) -> Result<Self, VideoError> {
        let (renderer, silent, size) = (Renderer::new(Backend::Cpu)?, task.silent(), bands.size);
        if let Some(undecided) = bands.prepare(0, task)?.limit.failure(size) {
            return Err(VideoError::Undecided(undecided));
        }
        let last = colour::probe_view(bands.get(0), &renderer, &silent)?;
        let deepest_band = height.min(0.0).floor() as i32 - LEVELS as i32;
        let highest_band = height.max(0.0).ceil() as i32 + 1;
        let stride = (height / f64::from(frames) / LEVELS as f64).max((height / MOST_RINGS).ceil()).max(1.0) as i32;
        let (mut work, mut limits, mut field) = (Vec::new(), BTreeMap::new(), Field::default());
        for band in deepest_band..=highest_band {
            task.report(Phase::Iterations, f64::from(band - deepest_band) / f64::from(highest_band - deepest_band));
            if band > 0 && band % stride != 0 {
                work.extend(work.last().copied());
                continue;
            }
            let scene = bands.prepare(band, &silent)?;
            let ring = probe_ring(scene, &renderer, &silent)?;
            work.push(mean_work(scene, &ring.smooth) as f32);
            limits.insert(band, scene.limit);
            field.extend(&ring);
            bands.keep_only(band + 1..=highest_band);
        }
        field.extend(&last);
        Ok(Self { deepest_band, stride, work, limits, field })
    }

    /// Each with its band and its limit, from the deepest up.
    pub fn rings(&self) -> impl Iterator<Item = (i32, Limit, Samples<'_>)> {
        let count = RING_SAMPLES as usize;
        let firsts = (0..).step_by(count);
        self.limits
            .iter()
            .zip(firsts)
            .map(move |((band, limit), first)| (*band, *limit, self.field.part(first..first + count)))
    }

    pub fn last_frame(&self) -> Samples<'_> {
        self.field.part(self.limits.len() * RING_SAMPLES as usize..self.field.smooth.len())
    }
}

fn mean_work(scene: &Scene, times: &[f64]) -> f64 {
    let escaped = || times.iter().filter(|time| time.is_finite());
    let inside = INSIDE_PATIENCE * escaped().sum::<f64>() / escaped().count().max(1) as f64;
    let total: f64 = times.iter().map(|&time| scene.work(if time == INSIDE { inside } else { time })).sum();
    HANDLING + total / times.len() as f64
}

fn probe_ring(scene: &Scene, renderer: &Renderer, task: &Task) -> Result<Field, Cancelled> {
    let share = |steps: u32| (f64::from(steps % RING_SAMPLES) + 0.5) / f64::from(RING_SAMPLES);
    let size = scene.frame.size;
    let positions: Vec<[f64; 2]> = (0..RING_SAMPLES)
        .map(|index| {
            let radius = scene.frame.radius_in_pixels() * (-share(index)).exp2();
            let offset = Complex64::from_polar(radius, TAU * share(index * RING_STRIDE));
            [f64::from(size.width) / 2.0 + offset.re, f64::from(size.height) / 2.0 + offset.im]
        })
        .collect();
    let mut field = Field::default();
    renderer.sample(scene, Points::List(&positions), &mut field, task)?;
    Ok(field)
}
