//! One scene for each doubling of the dive, all from one reference orbit.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use cardioid_core::channel::Channels;
use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::number::{Decimal, Wide};
use cardioid_core::orbit::References;
use cardioid_core::task::{Cancelled, Task};

use super::course::Slant;
use crate::iterate::{Limit, Scene};

/// Band `n` is the last frame with its span doubled `n` times, and the skew of that height. It serves the ring between
/// the circle through its corners and the next band's.
pub struct Bands {
    pub size: Size,
    pub slant: Slant,
    last: Location,
    channels: Channels,
    /// Iteration limits that are settled already.
    limits: BTreeMap<i32, Limit>,
    references: References,
    scenes: BTreeMap<i32, Scene>,
    /// Steps added to every orbit, to reach counts that no quick view has.
    #[cfg(test)]
    pub delay: u64,
}

impl Bands {
    /// The deepest band comes first, since its orbit serves all the others.
    pub fn new(
        (last, size, slant): (&Location, Size, Slant),
        channels: Channels,
        deepest: i32,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let mut bands = Self {
            size,
            slant,
            last: last.clone(),
            channels,
            limits: BTreeMap::new(),
            references: References::default(),
            scenes: BTreeMap::new(),
            #[cfg(test)]
            delay: 0,
        };
        bands.prepare(deepest, task)?;
        Ok(bands)
    }

    pub fn prepare(&mut self, band: i32, task: &Task) -> Result<&Scene, Cancelled> {
        if !self.scenes.contains_key(&band) {
            let Self { size, slant, channels, .. } = *self;
            let span = Decimal::from_wide(self.last.span.to_wide() * Wide::new(1.0, band), 17);
            let location = &Location { span, skew: slant.skew(slant.share_at(band.into())), ..self.last.clone() };
            let scene = match self.limits.get(&band) {
                Some(limit) => Scene::with_limit(location, size, channels, *limit, &mut self.references, task),
                None => Scene::prepare(location, size, channels, &mut self.references, task),
            };
            #[cfg(test)]
            let scene = scene.map(|scene| scene.delayed(self.delay));
            self.scenes.insert(band, scene?);
        }
        Ok(self.get(band))
    }

    /// A band that has been prepared.
    pub fn get(&self, band: i32) -> &Scene {
        &self.scenes[&band]
    }

    /// Spares these bands the search for an automatic limit. Earlier scenes go, so that all runs plan the same ones.
    pub fn settle(&mut self, limits: BTreeMap<i32, Limit>) {
        self.limits = limits;
        self.scenes.retain(|band, _| !self.limits.contains_key(band));
    }

    pub fn keep_only(&mut self, bands: RangeInclusive<i32>) {
        self.scenes.retain(|band, _| bands.contains(band));
    }
}
