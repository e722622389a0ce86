//! What iteration yields: an escape time for each sample, and a plane of numbers for each channel that was asked for.

use std::ops::Range;

use cardioid_core::channel::{Channel, Channels};
use serde::{Deserialize, Serialize};

/// The escape time of a sample that was shown never to escape.
pub const INSIDE: f64 = f64::NEG_INFINITY;
/// The escape time of a sample that reached the iteration limit undecided. It is drawn like [`INSIDE`].
pub const UNFINISHED: f64 = f64::INFINITY;

/// Samples in the order of their [`Points`](super::Points).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Smooth escape times: finite, [`INSIDE`] or [`UNFINISHED`].
    pub smooth: Vec<f64>,
    /// By channel. Those that were not asked for are empty.
    planes: [Vec<f32>; Channel::COUNT],
}

/// A run of a field's samples.
#[derive(Clone, Copy)]
pub struct Samples<'a> {
    pub smooth: &'a [f64],
    planes: [&'a [f32]; Channel::COUNT],
}

/// A run of a field's samples that is being written.
pub(super) struct Output<'a> {
    pub smooth: &'a mut [f64],
    planes: [&'a mut [f32]; Channel::COUNT],
}

impl Field {
    /// Keeps its memory, so that one field can serve many calls.
    pub(crate) fn resize(&mut self, samples: usize, channels: Channels) {
        self.smooth.resize(samples, UNFINISHED);
        self.planes.iter_mut().for_each(Vec::clear);
        channels.iter().for_each(|channel| self.planes[channel.index()].resize(samples, 0.0));
    }

    pub fn all(&self) -> Samples<'_> {
        Samples { smooth: &self.smooth, planes: self.planes.each_ref().map(|plane| &plane[..]) }
    }

    pub fn part(&self, range: Range<usize>) -> Samples<'_> {
        self.all().part(range)
    }

    /// Empty for a channel that was not asked for.
    pub fn plane_mut(&mut self, channel: Channel) -> &mut [f32] {
        &mut self.planes[channel.index()]
    }

    pub fn clear(&mut self) {
        self.resize(0, Channels::EMPTY);
    }

    /// Both must have the same channels.
    pub fn extend(&mut self, other: &Self) {
        self.smooth.extend(&other.smooth);
        self.planes.iter_mut().zip(&other.planes).for_each(|(plane, other)| plane.extend(other));
    }

    pub(super) fn output(&mut self) -> Output<'_> {
        Output { smooth: &mut self.smooth, planes: self.planes.each_mut().map(|plane| &mut plane[..]) }
    }
}

impl<'a> Samples<'a> {
    pub fn part(&self, range: Range<usize>) -> Self {
        let planes = self.planes.map(|plane| plane.get(range.clone()).unwrap_or_default());
        Self { smooth: &self.smooth[range], planes }
    }

    /// Empty for a channel that was not asked for.
    #[inline(always)]
    pub fn plane(&self, channel: Channel) -> &'a [f32] {
        self.planes[channel.index()]
    }

    /// Zero for a channel that was not asked for.
    #[inline(always)]
    pub fn get(&self, channel: Channel, index: usize) -> f32 {
        self.planes[channel.index()].get(index).copied().unwrap_or(0.0)
    }
}

impl Output<'_> {
    /// Splits off the first `count` samples, or all that are left.
    pub fn take(&mut self, count: usize) -> Self {
        let count = count.min(self.smooth.len());
        Self {
            smooth: self.smooth.split_off_mut(..count).unwrap_or_default(),
            planes: self.planes.each_mut().map(|plane| plane.split_off_mut(..count).unwrap_or_default()),
        }
    }

    #[inline(always)]
    pub fn has(&self, channel: Channel) -> bool {
        !self.planes[channel.index()].is_empty()
    }

    /// It does nothing for a channel that was not asked for.
    #[inline(always)]
    pub fn set(&mut self, channel: Channel, index: usize, value: f32) {
        if let Some(slot) = self.planes[channel.index()].get_mut(index) {
            *slot = value;
        }
    }

    /// Puts the samples of `source` at these places, in turn.
    pub fn scatter(&mut self, source: &Field, places: &[usize]) {
        places.iter().zip(&source.smooth).for_each(|(place, value)| self.smooth[*place] = *value);
        for (plane, source) in self.planes.iter_mut().zip(&source.planes) {
            places.iter().zip(source).for_each(|(place, value)| plane[*place] = *value);
        }
    }
}
