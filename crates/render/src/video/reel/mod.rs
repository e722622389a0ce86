//! Draws groups of frames one after another, each while the one before is being encoded.

mod pictures;

use std::ops::Range;
use std::time::{Duration, Instant};

use cardioid_core::task::Task;
use pictures::Pictures;

use super::calm::Calm;
use super::course::Course;
use super::device::{self, DeviceMap};
use super::map::{self, Map, Supply};
use super::survey::Survey;
use super::tones::Tones;
use super::{VideoError, readout, resample};
use crate::iterate::{Renderer, Undecided};

/// The most in a group, whose frames a GPU draws at the same time and the cores then compress at the same time.
const GROUP_BYTES: usize = 128 << 20;

/// Time by the clock. With more than one thread, writing overlaps the other two.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub map: Duration,
    pub resampling: Duration,
    pub writing: Duration,
}

/// What a map's samples come from, and how many of them go into a cell.
pub type Source = (Box<dyn Supply>, u32);

enum Stock {
    /// The map computes nothing while a GPU holds one.
    Mapped {
        supply: Box<dyn Supply>,
        map: Box<Map>,
        on_device: Option<Box<DeviceMap>>,
    },
    Pictures(Box<Pictures>),
}

pub struct Reel {
    pub timings: Timings,
    renderer: Renderer,
    stock: Stock,
    calm: Option<Calm>,
}

pub fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *total += started.elapsed();
    result
}

impl Reel {
    /// Without a source, each frame is a picture of its own. Every later call must name the same course.
    pub fn new(
        course: &Course,
        source: Option<Source>,
        survey: &Survey,
        renderer: Renderer,
        task: &Task,
    ) -> Result<Self, VideoError> {
        let stock = match source {
            None => Stock::Pictures(Pictures::new(survey.look.clone()).into()),
            Some((mut supply, samples)) => {
                let (tones, mut on_device) = (Tones::new(&survey.look, &survey.knots, &survey.depths), None);
                if let Some(bands) = supply.bands() {
                    bands.settle(survey.limits.clone());
                    let midway = bands.prepare((course.ends()[0].height / 2.0) as i32, &task.silent())?;
                    // Timing a larger job would itself take long, and choose no differently.
                    let samples = map::samples_of(course).min(1 << 29);
                    renderer.expect(midway, samples, &device::kernels(&course.settings), &task.silent())?;
                    on_device = renderer.on_gpu(|gpu| Ok(DeviceMap::new(gpu, course, &tones)))?.flatten().map(Box::new);
                }
                Stock::Mapped { map: Map::new(course, samples, tones, &renderer).into(), supply, on_device }
            }
        };
        Ok(Self { timings: Timings::default(), renderer, stock, calm: None })
    }

    pub fn into_supply(self) -> Option<Box<dyn Supply>> {
        if let Stock::Mapped { supply, .. } = self.stock { Some(supply) } else { None }
    }

    pub fn samples(&self) -> u64 {
        match &self.stock {
            Stock::Mapped { map, on_device, .. } => map.samples + on_device.as_ref().map_or(0, |map| map.samples),
            Stock::Pictures(pictures) => pictures.samples,
        }
    }

    /// Of frames that no survey has looked at.
    pub fn undecided(&self) -> Option<Undecided> {
        if let Stock::Pictures(pictures) = &self.stock { pictures.undecided } else { None }
    }

    /// Hands `write` group after group of frames, in order: the first one's number, and each one's RGB pixels.
    pub fn play(
        &mut self,
        course: &Course,
        frames: Range<u32>,
        task: &Task,
        mut write: impl FnMut(u32, &[Vec<u8>]) -> Result<(), VideoError> + Send,
    ) -> Result<(), VideoError> {
        let most = (GROUP_BYTES / frame_bytes(course)).clamp(1, rayon::current_num_threads());
        // Blurring needs the frames before these, unless it has just seen them.
        let fresh = Calm::new(course, frames.start);
        let needed = fresh.as_ref().map_or(frames.start, |calm| calm.next)..=frames.start;
        self.calm = self.calm.take().filter(|calm| needed.contains(&calm.next)).or(fresh);
        let (mut drawing, mut drawn, mut writing) = (Vec::new(), Vec::<Vec<u8>>::new(), Duration::ZERO);
        for first in (self.calm.as_ref().map_or(frames.start, |calm| calm.next)..frames.start).step_by(most) {
            self.draw(course, first..frames.start.min(first + most as u32), &mut drawing, task)?;
        }
        for first in frames.clone().step_by(most).chain([frames.end]) {
            let (next, written) = rayon::join(
                || self.draw(course, first..frames.end.min(first + most as u32), &mut drawing, task),
                || (!drawn.is_empty()).then(|| timed(&mut writing, || write(first - drawn.len() as u32, &drawn))),
            );
            written.transpose()?;
            next?;
            std::mem::swap(&mut drawing, &mut drawn);
        }
        self.timings.writing += writing;
        Ok(())
    }

    /// One frame by itself, and so without any blur.
    pub fn still(&mut self, course: &Course, frame: u32, task: &Task) -> Result<Vec<u8>, VideoError> {
        let mut frames = Vec::new();
        self.calm = None;
        self.draw(course, frame..frame + 1, &mut frames, task).map(|()| frames.swap_remove(0))
    }

    fn draw(
        &mut self,
        course: &Course,
        numbers: Range<u32>,
        frames: &mut Vec<Vec<u8>>,
        task: &Task,
    ) -> Result<(), VideoError> {
        let (size, depth) = (course.settings.size, course.settings.encoding.depth());
        let shots = Vec::from_iter(numbers.clone().map(|frame| course.shot(frame)));
        frames.resize_with(shots.len(), || vec![0; frame_bytes(course)]);
        let (Timings { map: mapping, resampling, .. }, renderer, mut done) = (&mut self.timings, &self.renderer, 0);
        match &mut self.stock {
            Stock::Pictures(pictures) => {
                for (frame, pixels) in numbers.zip(&mut *frames) {
                    *pixels = timed(mapping, || pictures.draw(course, frame, renderer, task))?;
                }
            }
            Stock::Mapped { supply, map, on_device } => {
                if let Some((map, bands)) = on_device.as_mut().zip(supply.bands()) {
                    renderer.on_gpu(|gpu| {
                        while done < shots.len() {
                            let end = done + timed(mapping, || map.cover(gpu, &shots[done..], bands, task))?;
                            timed(resampling, || map.draw(gpu, &shots[done..end], &mut frames[done..end]))?;
                            task.check()?;
                            done = end;
                        }
                        Ok(())
                    })?;
                }
                for (shot, pixels) in shots.iter().zip(&mut *frames).skip(done) {
                    timed(mapping, || map.cover(*shot, &mut **supply, renderer, task))?;
                    timed(resampling, || resample::draw(&map.levels(*shot), *shot, size, depth, pixels));
                    task.check()?;
                }
            }
        }
        timed(resampling, || self.calm.iter_mut().for_each(|calm| calm.apply(frames)));
        for (shot, pixels) in shots.iter().zip(frames) {
            if course.settings.timeline.readout {
                readout::draw(course.depth(*shot), pixels, size, depth);
            }
        }
        Ok(())
    }
}

fn frame_bytes(Course { settings, .. }: &Course) -> usize {
    settings.encoding.depth().pixel_bytes() * settings.size.width as usize * settings.size.height as usize
}

#[cfg(test)]
mod tests;
