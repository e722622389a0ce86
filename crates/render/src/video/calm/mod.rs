//! Keeps a video under three flashes a second, by blurring its motion as much as that takes.
//!
//! A frame's *trail* is the mean of the frames before it, under a Hann window whose first null is at 3 Hz: it passes next
//! to nothing that is faster. Each frame gives its trail a little more than the least share under which the last moments would not have
//! flashed. That is measured on the frames themselves, so it holds for any formula, look and pace. Only a fixed number
//! of frames bear on each, so a run that starts that many early makes the same ones as any other.

mod flashes;
mod sketch;

use std::borrow::Borrow;
use std::collections::VecDeque;
use std::f32::consts::PI;
use std::sync::Arc;

use cardioid_core::frame::Size;
use rayon::prelude::*;
use sketch::Sketch;

use super::course::Course;
use crate::colour::Depth;

/// No fewer frames a second can flash more than three times.
const FLASHING_FPS: f64 = 7.0;
const TRAIL_SECONDS: f64 = 2.0 / 3.0;
/// In which a blur that is no longer needed fades, and in which any does before the last frame.
const FADING_SECONDS: f64 = 0.5;
const CLEARING_SECONDS: f64 = 0.2;
/// A blur sets in over this share of the time in which it fades. Any slower, and flashes would get ahead of it.
const ONSET: f32 = 0.125;
/// Along the longer side: of a trail at most, and of the patches that are measured, which are about a degree wide.
const TRAIL_PIXELS: usize = 320;
const PATCHES: usize = 32;
const BISECTIONS: u32 = 5;
/// Over the share that would have been enough, since the next frames may ask for more.
const SURPLUS: f32 = 1.15;

/// The last few of something, newest first.
#[derive(Clone)]
struct Recent<T> {
    items: VecDeque<T>,
    most: usize,
}

impl<T: Clone> Recent<T> {
    fn new(seconds: f64, fps: f64) -> Self {
        Self { items: VecDeque::new(), most: (seconds * fps).round() as usize + 1 }
    }

    /// The first stands for all that came before it, as if the video had been still.
    fn push(&mut self, item: T) {
        self.items.truncate(self.most - 1);
        self.items.resize_with(self.most - 1, || item.clone());
        self.items.push_front(item);
    }

    /// Each with its age, from 0 to nearly 1.
    fn aged(&self) -> impl Iterator<Item = (&T, f32)> + Clone {
        self.items.iter().enumerate().map(|(age, item)| (item, age as f32 / self.most as f32))
    }
}

impl<T: Clone + Borrow<Sketch>> Recent<T> {
    fn trail(&self) -> Sketch {
        let half_frame = 0.5 / self.most as f32;
        Sketch::mean(self.aged().map(|(sketch, age)| (sketch.borrow(), (PI * (age + half_frame)).sin().powi(2))))
    }
}

pub struct Calm {
    /// The frame that it expects.
    pub next: u32,
    frames: u32,
    clearing_frames: f32,
    size: Size,
    depth: Depth,
    sketches: Recent<Arc<Sketch>>,
    patches: Recent<Sketch>,
    /// The patches of each frame, and of its trail.
    measured: Recent<[Sketch; 2]>,
    /// The share that each asked for.
    needs: Recent<f32>,
}

impl Calm {
    /// For a run that is to write from `first` on. `None` if the video needs none.
    pub fn new(course: &Course, first: u32) -> Option<Self> {
        let (settings, fps) = (&course.settings, course.settings.fps);
        let mut calm = Self {
            next: first,
            frames: course.frames,
            clearing_frames: (CLEARING_SECONDS * fps) as f32,
            size: settings.size,
            depth: settings.encoding.depth(),
            sketches: Recent::new(TRAIL_SECONDS, fps),
            patches: Recent::new(TRAIL_SECONDS, fps),
            measured: Recent::new(flashes::SECONDS, fps),
            needs: Recent::new(FADING_SECONDS, fps),
        };
        calm.next = first.saturating_sub((calm.patches.most + calm.measured.most + calm.needs.most - 3) as u32);
        (!settings.timeline.allow_flashes && fps >= FLASHING_FPS).then_some(calm)
    }

    fn flashes(&self, share: f32) -> bool {
        flashes::are_too_many(self.patches.items[0].sides, self.measured.most, |patch| {
            let frames = self.measured.items.iter();
            frames.map(move |[own, trail]| own.lights[patch] * (1.0 - share) + trail.lights[patch] * share)
        })
    }

    /// Blurs those of the next frames that need it. Only the choice of their shares goes frame by frame.
    pub fn apply(&mut self, frames: &mut [Vec<u8>]) {
        let (size, depth) = (self.size, self.depth);
        let longest = (size.width.max(size.height) as usize / 2).clamp(PATCHES, TRAIL_PIXELS);
        let sketches = frames.par_iter().map(|pixels| Sketch::of(pixels, size, depth, longest));
        let sketches: Vec<_> = sketches.map(|sketch| (sketch.reduced(PATCHES), sketch)).collect();
        let blurs = Vec::from_iter(sketches.into_iter().map(|(patches, sketch)| {
            self.sketches.push(sketch.into());
            (self.next_share(patches), self.sketches.clone())
        }));
        let blurred = frames.par_iter_mut().zip(blurs).filter(|(_, (share, _))| *share > 0.0);
        blurred.for_each(|(pixels, (share, sketches))| sketches.trail().lay_over(pixels, size, depth, share));
    }

    /// Of the next frame, for its trail.
    fn next_share(&mut self, patches: Sketch) -> f32 {
        self.patches.push(patches);
        self.measured.push([self.patches.items[0].clone(), self.patches.trail()]);
        let (mut too_little, mut enough) = (0.0, f32::from(self.flashes(0.0)));
        for _ in 0..BISECTIONS * enough as u32 {
            let share = f32::midpoint(too_little, enough);
            *if self.flashes(share) { &mut too_little } else { &mut enough } = share;
        }
        self.needs.push((SURPLUS * enough).min(1.0));
        self.next += 1;
        let weight = |age: f32| ((age + (self.needs.most as f32).recip()) / ONSET).min(1.0 - age * age);
        let share = self.needs.aged().map(|(need, age)| need * weight(age)).fold(0.0, f32::max);
        share * ((self.frames - self.next) as f32 / self.clearing_frames).min(1.0)
    }
}
