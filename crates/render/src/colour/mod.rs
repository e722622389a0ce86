//! From a field of escape times to colours. `shaders/colour` does the same for the live view and a GPU.

mod device;
#[cfg(test)]
mod examples;
mod fit;
mod lamp;
mod layer;
mod lights;
mod place;
mod planes;
mod program;
mod shading;
mod source;
mod srgb;
mod tables;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use cardioid_core::look::{Knots, Look};
pub(crate) use device::{DeviceColouring, Sent};
#[cfg(test)]
pub(crate) use examples::examples;
use fearless_simd::{Level, dispatch};
pub(crate) use fit::{fit_to_samples, probe_view};
pub use fit::{fit_to_view, follow_knots, spread};
use lamp::Beam;
use layer::Coat;
pub(crate) use lights::Lights;
use lights::Table;
pub(crate) use place::doublings;
use place::{Curve, ENTRIES, Place};
pub use planes::{Planes, SIZE_RANGE, Unpacking};
pub use program::{Program, TIME_RADIX};
use shading::Lighting;
pub use srgb::{Depth, Light};
pub use tables::{TABLE_SIDE, palette_texture, palettes_texture};

use crate::iterate::Samples;

/// Samples coloured at a time, so that their places stay in the first-level cache.
pub(crate) const RUN: usize = 256;

/// A look made ready for colouring. It is `Send + Sync`, and its clones share their tables.
#[derive(Clone)]
pub struct Colouring {
    curve: Curve,
    coats: Vec<Coat>,
    beam: Option<Beam>,
    lighting: Option<Lighting>,
    /// sRGB values for each [`Place`].
    table: Arc<[[f32; 3]]>,
    bytes: Arc<[[u8; 4]; Place::TABLE]>,
    lights: Arc<OnceLock<Box<Table>>>,
}

impl Colouring {
    pub fn new(look: &Look) -> Self {
        let mut table = look.palette.table(ENTRIES);
        table.push(table[0]);
        table.resize(Place::TABLE, look.inside.0.map(|value| f32::from(value) / 255.0));
        let bytes = Arc::new(std::array::from_fn(|entry| srgb::to_bytes(table[entry])));
        Self {
            curve: Curve::new(look),
            coats: look.layers.iter().map(Coat::new).collect(),
            beam: look.light.as_ref().map(Beam::new),
            lighting: Lighting::new(&look.shading),
            table: table.into(),
            bytes,
            lights: Arc::default(),
        }
    }

    /// For [`Self::paint_over`] with turns of the palette.
    pub fn of_turns(look: &Look) -> Self {
        Self { curve: Curve::linear(look), ..Self::new(look) }
    }

    /// Replaces the knots of the first layers, which is far quicker than making it afresh.
    pub fn set_knots(&mut self, knots: &[Option<Knots>]) {
        self.coats.iter_mut().zip(knots).for_each(|(coat, knots)| coat.layer.knots = *knots);
    }

    /// Writes one pixel for each sample.
    pub fn paint(&self, samples: Samples, depth: Depth, pixels: &mut [u8]) {
        self.paint_over(samples.smooth, samples, depth, pixels);
    }

    /// The same, but the base coat reads `base` in place of the escape times.
    pub fn paint_over(&self, base: &[f64], samples: Samples, depth: Depth, pixels: &mut [u8]) {
        if self.lighting.is_some() || self.beam.is_some() || !self.coats.is_empty() || depth == Depth::Sixteen {
            return self.for_each_run(base, samples, |run, lights| {
                let pixels = &mut pixels[run.start * depth.pixel_bytes()..run.end * depth.pixel_bytes()];
                lights.store(depth, pixels);
            });
        }
        let mut places = [Place::default(); RUN];
        for (smooth, pixels) in base.chunks(RUN).zip(pixels[..3 * base.len()].chunks_mut(3 * RUN)) {
            let places = self.curve.places(smooth, &mut places);
            srgb::pack(places, |place| self.bytes[place.nearest()], pixels);
        }
    }

    /// Calls `visit` with the index of each sample and its colour in linear light.
    #[inline]
    pub fn for_each_light(&self, samples: Samples, mut visit: impl FnMut(usize, Light)) {
        self.for_each_run(samples.smooth, samples, |run, lights| {
            dispatch!(Level::new(), _ => for index in 0..run.len().min(RUN) {
                visit(run.start + index, lights.get(index));
            })
        });
    }

    #[inline]
    fn for_each_run(&self, base: &[f64], samples: Samples, mut visit: impl FnMut(Range<usize>, &Lights)) {
        let (mut lights, mut spare) = Default::default();
        for first in (0..samples.smooth.len()).step_by(RUN) {
            let run = first..samples.smooth.len().min(first + RUN);
            self.light_run(&base[run.clone()], &samples.part(run.clone()), &mut lights, &mut spare);
            visit(run, &lights);
        }
    }

    fn light_run(&self, base: &[f64], run: &Samples, lights: &mut Lights, spare: &mut Lights) {
        let table =
            self.lights.get_or_init(|| Box::new(std::array::from_fn(|entry| Light::from_srgb(self.table[entry]))));
        let mut places = [Place::default(); RUN];
        let places = self.curve.places(base, &mut places);
        dispatch!(Level::new(), _ => {
            lights.look_up(places, table);
            for coat in &self.coats {
                coat.apply(run, lights, spare);
            }
            if let Some(beam) = &self.beam {
                beam.apply(run, places, lights);
            }
        });
        if let Some(lighting) = &self.lighting {
            for index in (0..places.len()).filter(|index| !places[*index].is_inside()) {
                lights.set(index, lighting.shade(lights.get(index), run, index));
            }
        }
    }
}
