//! OpenEXR: linear colour, and the raw channels under the names that Kalles Fraktaler and Fraktaler 3 give them.

use std::io::{self, BufWriter, Seek, Write};
use std::ops::Range;
use std::sync::LazyLock;

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::Size;
use cardioid_core::location::PNG_KEYWORD;
use cardioid_core::task::Task;
use exr::block::chunk::Chunk;
use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::compression::Compression;
use exr::math::Vec2;
use exr::meta::BlockDescription;
use exr::meta::attribute::{AttributeValue, ChannelDescription, LineOrder, SampleType, Text};
use exr::meta::header::Header;
use exr::prelude::f16;
use rayon::prelude::*;

use super::ordered::Reused;
use super::picture::document;
use super::tile::Tile;
use super::{ExportError, Picture, Sampling};
use crate::colour::{Depth, Light};
use crate::iterate::{Field, Points, Samples};

/// Added to every count, because a count of zero means "not computed" and an escape time can be negative.
const BIAS: i64 = 1024;
/// Of a pixel in the file, found on a few views. Fractions and angles hardly compress.
pub const TYPICAL_BYTES: usize = 17;

/// The light of each 16-bit sRGB value, which is finer than a half float.
static LIGHTS: LazyLock<Vec<f16>> = LazyLock::new(|| {
    (0..=u16::MAX).map(|value| f16::from_f32(Light::from_srgb([f32::from(value) / 65535.0; 3]).0[0])).collect()
});

pub fn channels() -> Channels {
    Channel::Distance | Channel::NormalRight | Channel::NormalDown | Channel::Angle
}

#[derive(Clone, Copy)]
enum Plane {
    /// Red, green or blue.
    Colour(usize),
    /// A part of the way from the set to the sample, and its sign.
    Distance(Channel, f32),
    /// 32 bits of the escape time's whole part, from this one up.
    Count(u32),
    Fraction,
    Phase,
}

/// In the order of their names, as the format demands.
fn planes(iterations: u64) -> Vec<(&'static str, Plane)> {
    // An escape time can pass the limit by two steps.
    let is_long = iterations + BIAS as u64 + 2 >= u64::from(u32::MAX);
    let mut planes = vec![
        ("R", Plane::Colour(0)),
        ("G", Plane::Colour(1)),
        ("B", Plane::Colour(2)),
        ("DEX", Plane::Distance(Channel::NormalRight, 1.0)),
        ("DEY", Plane::Distance(Channel::NormalDown, -1.0)),
        (if is_long { "N0" } else { "N" }, Plane::Count(0)),
        ("NF", Plane::Fraction),
        ("T", Plane::Phase),
    ];
    planes.extend(is_long.then_some(("N1", Plane::Count(32))));
    planes.sort_by_key(|(name, _)| *name);
    planes
}

impl Plane {
    fn sample_type(self) -> SampleType {
        match self {
            Self::Colour(_) => SampleType::F16,
            Self::Count(_) => SampleType::U32,
            _ => SampleType::F32,
        }
    }

    /// Appends one row. `pixels` are 16-bit.
    fn append(self, samples: Samples, pixels: &[u8], bytes: &mut Vec<u8>) {
        let below_one = |value: f32| value.min(1f32.next_down());
        for (index, smooth) in samples.smooth.iter().enumerate() {
            let word = match self {
                Self::Colour(part) => {
                    let value = u16::from_be_bytes([0, 1].map(|byte| pixels[6 * index + 2 * part + byte]));
                    bytes.extend_from_slice(&LIGHTS[usize::from(value)].to_ne_bytes());
                    continue;
                }
                Self::Count(_) if !smooth.is_finite() => u32::MAX,
                _ if !smooth.is_finite() => 0,
                Self::Count(lowest) => ((smooth.floor() as i64 + BIAS) >> lowest) as u32,
                Self::Fraction => below_one((smooth - smooth.floor()) as f32).to_bits(),
                Self::Phase => below_one(samples.get(Channel::Angle, index)).to_bits(),
                Self::Distance(part, sign) => {
                    (sign * samples.get(part, index) * samples.get(Channel::Distance, index)).to_bits()
                }
            };
            bytes.extend_from_slice(&word.to_ne_bytes());
        }
    }
}

fn header(picture: &Picture, planes: &[(&str, Plane)]) -> io::Result<Header> {
    let (size, iterations) = (picture.size(), picture.scene.limit.iterations);
    let channels = planes.iter().map(|(name, plane)| ChannelDescription::named(*name, plane.sample_type()));
    let mut header = Header::new(Text::default(), (size.width as usize, size.height as usize), channels.collect())
        .with_encoding(Compression::ZIP1, BlockDescription::ScanLines, LineOrder::Increasing);
    let text = |text: String| AttributeValue::Text(Text::from_slice_unchecked(text.as_bytes()));
    header.own_attributes.layer_name = None;
    header.own_attributes.other.extend([
        (PNG_KEYWORD.into(), text(document(&picture.location, size)?)),
        ("Iterations".into(), iterations.try_into().map_or_else(|_| text(iterations.to_string()), AttributeValue::I32)),
        ("IterationsBias".into(), AttributeValue::I32(BIAS as i32)),
    ]);
    Ok(header)
}

pub fn as_io(error: exr::error::Error) -> io::Error {
    match error {
        exr::error::Error::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The file starts with a table of where its rows lie, which is filled in last.
pub fn write(picture: &Picture, output: impl Write + Seek + Send, task: &Task) -> Result<(), ExportError> {
    let planes = planes(picture.scene.limit.iterations);
    let headers = [header(picture, &planes)?];
    let Size { width, .. } = picture.size();
    let (columns, stride) = (width as usize, width as usize * Depth::Sixteen.pixel_bytes());
    let buffers = Reused::<(Tile, Vec<u8>, Field)>::default();
    let draw = |rows: Range<u32>, task: &Task| {
        buffers.with(|(tile, pixels, field)| {
            // The raw channels are those of each pixel's centre, which with one sample gives its colour too.
            let is_single = picture.sampling == Sampling::Uniform(1);
            let share = 1.0 / (u64::from(!is_single) + picture.sampling.typical_count()) as f64;
            let centres = Points::pixels(0, rows.start, width, rows.end - rows.start);
            picture.renderer.sample(&picture.scene, centres, field, &task.portion(share))?;
            if is_single {
                picture.tally.add(&field.smooth);
                pixels.resize(stride * rows.len(), 0);
                picture.colouring.paint(field.all(), Depth::Sixteen, pixels);
            } else {
                picture.draw_band(rows.clone(), Depth::Sixteen, tile, pixels, &task.portion(1.0 - share))?;
            }
            let compress = |(row, pixels): (usize, &[u8])| {
                let (samples, mut data) = (field.part(row * columns..(row + 1) * columns), Vec::new());
                planes.iter().for_each(|(_, plane)| plane.append(samples, pixels, &mut data));
                let (pixel_position, pixel_size) = (Vec2(0, rows.start as usize + row), Vec2(columns, 1));
                let index = BlockIndex { layer: 0, pixel_position, pixel_size, level: Vec2(0, 0) };
                UncompressedBlock { index, data }.compress_to_chunk(&headers).map_err(as_io)
            };
            Ok(pixels.par_chunks(stride).enumerate().map(compress).collect::<io::Result<Vec<Chunk>>>()?)
        })
    };
    let mut drawn = Ok(());
    let written = exr::block::write(BufWriter::new(output), headers.iter().cloned().collect(), true, |_, writer| {
        let mut rows = 0..;
        drawn = picture.for_each_band(task, draw, |chunks| {
            chunks.into_iter().zip(&mut rows).try_for_each(|(chunk, row)| writer.write_chunk(row, chunk)).map_err(as_io)
        });
        Ok(())
    });
    drawn.and(written.map_err(|error| as_io(error).into()))
}
