//! Packs the channels that a look reads into RGBA8 planes, which are all that WebGL1 is sure to have.
//!
//! A texel is two big-endian halves. A sample is on one side of the set, so the two sides' channels share them.
//! `shaders/fractal/planes.glsl` unpacks them.

use cardioid_core::channel::{Channel, Channels};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::layer::SMALLEST;
use super::program::variable;
use crate::iterate::Samples;
use crate::logarithm::log2;

/// `log2(1 + 128)`, which reaches the largest float32.
pub const SIZE_RANGE: f32 = 7.011_227;
/// An overshoot is above minus this. It is kept in quarters of a step, which is enough to round a count by.
const OVERSHOOT_BIAS: f32 = 1024.0;

#[derive(Clone, Copy)]
enum Code {
    /// From 0 to 1, rounded down, so that it stays on its side of one half.
    Turn,
    /// `log2(1 + |log2 x|)`, with the sign of `log2 x`. It is right to a thousandth from 1e-5 to 1e5.
    Size,
    /// Both parts of the normal, as the way round the square `|right| + |down| = 1`.
    Direction,
    /// Any whole float32, as 8 bits of a power of two and 24 that it multiplies. These take two halves.
    Count,
    Overshoot,
}

#[derive(Clone, Copy)]
struct Slot {
    channel: Channel,
    code: Code,
    is_inside: bool,
    half: usize,
}

/// Where each channel is.
#[derive(Clone)]
pub struct Planes(Vec<Slot>);

/// What a shader needs to know of [`Planes`].
#[derive(Serialize, Deserialize, Type)]
pub struct Unpacking {
    pub planes: u32,
    /// Declares `plane0` and so on, and defines `UNPACK_CHANNELS`, which reads them at `place`.
    pub glsl: String,
}

impl Slot {
    fn end(&self) -> usize {
        self.half + if matches!(self.code, Code::Count | Code::Overshoot) { 2 } else { 1 }
    }
}

impl Planes {
    pub fn new(channels: Channels) -> Self {
        use Channel::*;
        let mut ends = [0; 2];
        let slot = |channel| {
            let code = match channel {
                Angle => Code::Turn,
                NormalRight => Code::Direction,
                AtomDomain | Period => Code::Count,
                Overshoot => Code::Overshoot,
                _ => Code::Size,
            };
            let is_inside =
                matches!(channel, Settling | Period | Multiplier | InteriorDistance | FinalSize | LeastSize);
            let slot = Slot { channel, code, is_inside, half: ends[usize::from(is_inside)] };
            ends[usize::from(is_inside)] = slot.end();
            slot
        };
        Self((channels & !NormalDown).iter().map(slot).collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Slot::end).max().unwrap_or(0).div_ceil(2)
    }

    /// Fills one plane's texels for these samples. They must start as zeros.
    pub fn pack(&self, plane: usize, samples: Samples, texels: &mut [[u8; 4]]) {
        for slot in &self.0 {
            for half in (slot.half..slot.end()).filter(|half| half / 2 == plane) {
                let (values, shift) = (samples.plane(slot.channel), 16 * (slot.end() - 1 - half));
                let sides = texels.iter_mut().zip(samples.smooth).zip(values).enumerate();
                for (index, ((texel, _), &value)) in
                    sides.filter(|(_, ((_, time), _))| time.is_finite() != slot.is_inside)
                {
                    let code = match slot.code {
                        Code::Turn => ((value * 65536.0) as u16).into(),
                        Code::Size => size(value).into(),
                        Code::Direction => direction(value, samples.get(Channel::NormalDown, index)).into(),
                        Code::Count => count(value),
                        Code::Overshoot => count((4.0 * (value + OVERSHOOT_BIAS)).round()),
                    };
                    texel.as_chunks_mut().0[half % 2] = ((code >> shift) as u16).to_be_bytes();
                }
            }
        }
    }

    pub fn unpacking(&self) -> Unpacking {
        let read = |half: usize| format!("halvesOf(texture2D(plane{}, place))[{}]", half / 2, half % 2);
        let statement = |slot: &Slot| {
            let (name, first) = (variable(slot.channel), read(slot.half));
            let count = format!("unpackCount({first}, {})", read(slot.half + 1));
            match slot.code {
                Code::Turn => format!("{name} = unpackTurn({first});"),
                Code::Size => format!("{name} = unpackSize({first});"),
                Code::Direction => {
                    let down = variable(Channel::NormalDown);
                    format!("vec2 normal = unpackDirection({first}); {name} = normal.x; {down} = normal.y;")
                }
                Code::Count => format!("{name} = {count};"),
                Code::Overshoot => format!("{name} = 0.25 * {count} - {OVERSHOOT_BIAS:?};"),
            }
        };
        let mut glsl = format!("#define UNPACK_CHANNELS {}\n", String::from_iter(self.0.iter().map(statement)));
        glsl.extend((0..self.count()).map(|plane| format!("uniform sampler2D plane{plane};\n")));
        Unpacking { planes: self.count() as u32, glsl }
    }
}

#[inline(always)]
fn size(value: f32) -> u16 {
    // Zero must come back as no more than the smallest value.
    let logarithm = log2(value.clamp(0.1 * SMALLEST, f32::MAX));
    ((log2(1.0 + logarithm.abs()).copysign(logarithm) / SIZE_RANGE + 1.0) * 32767.5 + 0.5) as u16
}

#[inline(always)]
fn direction(right: f32, down: f32) -> u16 {
    let right = right / (right.abs() + down.abs());
    ((if down < 0.0 { 3.0 + right } else { 1.0 - right }) * 16384.0 + 0.5) as u16
}

fn count(value: f32) -> u32 {
    let whole = value as u64;
    let power = (whole | 1).ilog2().saturating_sub(f32::MANTISSA_DIGITS - 1);
    power << f32::MANTISSA_DIGITS | (whole >> power) as u32
}

#[cfg(test)]
mod tests {
    use cardioid_core::look::{Look, MOST_CHANNELS};
    use proptest::prelude::*;

    use super::*;

    /// WebGL1 promises eight textures, and painting needs the field, the palettes and the earlier colours too.
    #[test]
    fn any_look_fits_five_planes_and_the_slope_fits_one() {
        let all = (0..1 << Channel::COUNT).filter(|bits: &u32| bits.count_ones() as usize == MOST_CHANNELS);
        let planes = all.map(Channels::from_bits_truncate).map(Planes::new);
        assert_eq!(planes.map(|planes| planes.count()).max(), Some(5));
        let lit = Look { light: Some(Default::default()), ..Look::plain() };
        assert_eq!([lit, Look::plain()].map(|look| Planes::new(look.channels()).count()), [1, 0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn counts_are_exact_and_sizes_close(whole in prop_oneof![0..1u64 << 24, 0..1u64 << 47], power in -99.0..127.0f32) {
            let code = count(whole as f32);
            prop_assert_eq!((u64::from(code % (1 << 24)) << (code >> 24)) as f32, whole as f32);
            let curved = (f32::from(size(power.exp2())) / 32767.5 - 1.0) * SIZE_RANGE;
            let back = (curved.abs().exp2() - 1.0).copysign(curved);
            prop_assert!((back - power).abs() < 8e-5 * (1.0 + power.abs()));
        }
    }
}
