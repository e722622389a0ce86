//! Lays one layer over a run of samples. The numbers go through loops that compile to SIMD, and then the colours.

use std::sync::Arc;

use cardioid_core::look::{Blend, Curve, KNOTS, Knots, Layer, Mask};

use super::lights::{Lights, Table};
use super::place::{ENTRIES, Place};
use super::shading::ramp;
use super::srgb::Light;
use super::{RUN, source};
use crate::iterate::Samples;
use crate::logarithm::log2;

/// No value is smaller to a logarithm. An estimate of the distance that underflowed counts as this.
pub const SMALLEST: f32 = 1e-30;

#[derive(Clone)]
pub struct Coat {
    pub layer: Layer,
    lights: Arc<Table>,
}

/// sRGB values: one turn and its first entry again, or a ramp from end to end.
pub fn table(layer: &Layer) -> Vec<[f32; 3]> {
    if !layer.repeats {
        return layer.palette.ramp(ENTRIES + 1);
    }
    let mut table = layer.palette.table(ENTRIES);
    table.push(table[0]);
    table
}

impl Coat {
    pub fn new(layer: &Layer) -> Self {
        let colours = table(layer);
        let lights = std::array::from_fn(|entry| {
            let light = Light::from_srgb(colours[entry.min(ENTRIES)]);
            if layer.blend == Blend::Overlay { light.map(f32::sqrt) } else { light }
        });
        Self { layer: layer.clone(), lights: lights.into() }
    }

    /// It leaves the layer's own colours in `own`.
    #[inline(always)]
    pub fn apply(&self, samples: &Samples, lights: &mut Lights, own: &mut Lights) {
        let count = samples.smooth.len();
        let (turns, shares) = (&mut [0.0; RUN][..count], &mut [0.0; RUN][..count]);
        if self.layer.source.is_time() {
            self.curve_times(samples, turns);
        } else {
            source::read(self.layer.source, samples, turns);
            self.curve(turns);
        }

        let (places, bands) = (&mut [Place::default(); RUN][..count], self.layer.bands as f32);
        if bands > 0.0 {
            // The margin keeps a whole count in its own band, whichever way it was rounded.
            change(turns, |turn| (turn * bands + 0.01).floor() / bands);
        }
        if !self.layer.repeats {
            change(turns, |turn| turn.clamp(0.0, 1.0 - f32::EPSILON));
        }
        for (place, turn) in places.iter_mut().zip(&*turns) {
            *place = Place::at(*turn);
        }
        own.look_up(places, &self.lights);
        self.cover(samples, turns, shares);

        let screen = |under: f32, over: f32| under + over - under * over;
        let overlay = |under: f32, root: f32| {
            let under = under.sqrt();
            (if root < 0.5 { 2.0 * under * root } else { screen(under, 2.0 * root - 1.0) }).powi(2)
        };
        match self.layer.blend {
            Blend::Normal => blend(own, shares, lights, |_, over| over),
            Blend::Multiply => blend(own, shares, lights, |under, over| under * over),
            Blend::Screen => blend(own, shares, lights, screen),
            Blend::Add => blend(own, shares, lights, |under, over| (under + over).min(1.0)),
            Blend::Overlay => blend(own, shares, lights, overlay),
            Blend::Darken => blend(own, shares, lights, f32::min),
            Blend::Lighten => blend(own, shares, lights, f32::max),
        }
    }

    /// Turns the source's values into turns of the palette.
    #[inline(always)]
    fn curve(&self, turns: &mut [f32]) {
        let Layer { source, curve, offset, density, knots, .. } = self.layer;
        let log = {
            #[inline(always)]
            |value: f32| log2(value.max(SMALLEST))
        };
        let knots = knots.unwrap_or(Knots::EVEN).0.map(|knot| knot as f32);
        match curve {
            Curve::Linear => {}
            Curve::Root => change(turns, f32::sqrt),
            Curve::CubeRoot => change(turns, f32::cbrt),
            Curve::FourthRoot => change(turns, |value| value.sqrt().sqrt()),
            Curve::Log => change(turns, log),
            Curve::LogLog => change(turns, |value| log2(1.0 + log(value).abs()).copysign(log(value))),
            Curve::Equalised => {
                if source.is_distance() {
                    change(turns, log);
                }
                change(
                    turns,
                    #[inline(always)]
                    |value| equalised(&knots, value),
                );
            }
        }
        change(turns, |turn| offset as f32 + density as f32 * turn);
    }

    /// The same for counts of steps, whose whole turns must go before a float32 can hold the rest.
    #[inline(always)]
    fn curve_times(&self, samples: &Samples, turns: &mut [f32]) {
        let Layer { source, curve, offset, density, repeats, knots, .. } = self.layer;
        let Knots(knots) = knots.unwrap_or(Knots::EVEN);
        let (first, knots) = (knots[0], knots.map(|knot| (knot - knots[0]) as f32));
        let log = |time: f64| time.max(SMALLEST.into()).log2();
        for (index, turn) in turns.iter_mut().enumerate() {
            let time = source::time(source, samples, index).max(0.0);
            let curved = match curve {
                Curve::Linear => time,
                Curve::Root => time.sqrt(),
                Curve::CubeRoot => time.cbrt(),
                Curve::FourthRoot => time.sqrt().sqrt(),
                Curve::Log => log(time),
                Curve::LogLog => (1.0 + log(time).abs()).log2().copysign(log(time)),
                Curve::Equalised => equalised(&knots, (time - first) as f32).into(),
            };
            let place = offset + density * curved;
            *turn = if repeats { place - place.floor() } else { place } as f32;
        }
    }

    /// How much of the layer shows at each sample. It overwrites `values`.
    #[inline(always)]
    fn cover(&self, samples: &Samples, values: &mut [f32], shares: &mut [f32]) {
        let Layer { source, width, glow, opacity, mask, .. } = self.layer;
        let [width, glow, opacity] = [width, glow, opacity].map(|number| number as f32);
        shares.fill(opacity);
        if width > 0.0 {
            source::read(source, samples, values);
            for (share, value) in shares.iter_mut().zip(&*values) {
                *share *= ramp(width, 0.5 * width, *value).max(glow * 4.0 * width / (4.0 * width + value));
            }
        }
        if let Some(Mask { source, from, to }) = mask {
            source::read(source, samples, values);
            for (share, value) in shares.iter_mut().zip(&*values) {
                *share *= ramp(from as f32, to as f32, *value);
            }
        }
        if source.is_inside() {
            for (index, share) in shares.iter_mut().enumerate() {
                *share = if source::is_known(true, samples, index) { *share } else { 0.0 };
            }
        } else {
            for (share, smooth) in shares.iter_mut().zip(samples.smooth) {
                *share = if smooth.abs() < f64::INFINITY { *share } else { 0.0 };
            }
        }
    }
}

#[inline(always)]
fn blend(overs: &Lights, shares: &[f32], unders: &mut Lights, mix: impl Fn(f32, f32) -> f32) {
    for (unders, overs) in unders.planes.iter_mut().zip(&overs.planes) {
        for ((under, over), share) in unders.iter_mut().zip(overs).zip(shares) {
            *under += (mix(*under, *over) - *under) * share;
        }
    }
}

#[inline(always)]
fn change(numbers: &mut [f32], function: impl Fn(f32) -> f32) {
    for number in numbers {
        *number = function(*number);
    }
}

#[inline(always)]
fn equalised(knots: &[f32; KNOTS], value: f32) -> f32 {
    let mut sum = 0.0;
    for lower in 0..KNOTS - 1 {
        sum += ((value - knots[lower]) * (knots[lower + 1] - knots[lower]).max(SMALLEST).recip()).clamp(0.0, 1.0);
    }
    sum / (KNOTS - 1) as f32
}
