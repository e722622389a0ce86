//! What frames cost, and a video's division into parts that cost about the same.

use std::f64::consts::{LN_2, TAU};
use std::ops::Range;
use std::str::FromStr;

use super::MAX_FRAMES;
use super::course::Course;
use super::map::LEVELS;
use super::survey::Survey;

/// Share number `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    number: u32,
    count: u32,
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.trim().parse(), count.trim().parse())) {
            Some((Ok(number), Ok(count @ ..=MAX_FRAMES))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(format!("give K/N with K from 1 to N and N up to {MAX_FRAMES}, as in 2/4")),
        }
    }
}

/// In steps of z² + c. They come from counts and not from timings, so that every machine finds the same parts.
pub struct Costs {
    frames: u32,
    /// For each frame: of all that it shows, and of getting there from the first.
    sight: Vec<f64>,
    travel: Vec<f64>,
    frame: f64,
}

impl Costs {
    /// `pixel_cost` is that of resampling and encoding one pixel.
    pub fn new(course: &Course, survey: &Survey, pixel_cost: f64) -> Self {
        let (width, height) = (f64::from(course.settings.size.width), f64::from(course.settings.size.height));
        let samples = TAU * LN_2 * (width * width + height * height) / 4.0 * f64::from(course.settings.samples);
        let mut below = vec![0.0];
        for work in &survey.work {
            below.push(below[below.len() - 1] + samples * f64::from(*work));
        }
        let map_below = |height: f64| {
            let place = (height - f64::from(survey.deepest_band - 1)).clamp(0.0, (below.len() - 1) as f64);
            let (low, high) = (below[place as usize], below[place.ceil() as usize]);
            low + (high - low) * place.fract()
        };
        let (mut sight, mut travel, mut travelled, mut before) = (Vec::new(), Vec::new(), 0.0, None);
        for height in (0..course.frames).map(|frame| course.shot(frame).height) {
            let deepest = map_below(height - LEVELS as f64);
            travelled += before.replace(deepest).map_or(0.0, |before| (deepest - before).abs());
            sight.push(map_below(height) - deepest);
            travel.push(travelled);
        }
        Self { frames: course.frames, sight, travel, frame: width * height * pixel_cost }
    }

    /// Of these frames alone, with all the map that they show.
    fn of(&self, frames: Range<u32>) -> f64 {
        let (first, last) = (frames.start as usize, frames.end as usize - 1);
        self.sight[first] + self.travel[last] - self.travel[first] + self.frame * frames.len() as f64
    }

    /// Of these frames, once the one before them has been drawn.
    pub fn added_by(&self, frames: Range<u32>) -> f64 {
        self.of(0..frames.end) - if frames.start == 0 { 0.0 } else { self.of(0..frames.start) }
    }

    /// Where each part ends, if each takes as many frames as `budget` pays for.
    fn ends(&self, budget: f64) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(0), move |&start: &u32| {
            let (mut paid, mut unpaid) = ((start + 1).min(self.frames), self.frames + 1);
            while paid + 1 < unpaid {
                let middle = paid.midpoint(unpaid);
                *if self.of(start..middle) <= budget { &mut paid } else { &mut unpaid } = middle;
            }
            Some(paid)
        })
    }

    pub fn frames_of(&self, part: Part) -> Range<u32> {
        let (mut too_little, mut enough) = (0.0, 2.0 * self.of(0..self.frames));
        for _ in 0..32 {
            let budget = f64::midpoint(too_little, enough);
            let is_enough = self.ends(budget).nth(part.count as usize) == Some(self.frames);
            *if is_enough { &mut enough } else { &mut too_little } = budget;
        }
        let end_of = |number: u32| self.ends(enough).nth(number as usize).unwrap_or(self.frames);
        end_of(part.number - 1)..end_of(part.number)
    }
}
