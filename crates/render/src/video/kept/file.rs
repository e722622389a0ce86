//! Samples as an OpenEXR file: a plane for the escape time and one for each channel.
//!
//! Nothing is compressed. Samples near the set are noise, and reading them must take far less than iterating them.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use cardioid_core::channel::{Channel, Channels};
use exr::meta::attribute::AttributeValue;
use exr::prelude::traits::*;
use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, Layer, LayerAttributes, Text, f16};

use crate::export::as_io;
use crate::iterate::Field;

/// The escape time less the file's lowest, which float32 holds finely where colours change fastest.
const TIME: &str = "EscapeTime";
const BASE: &str = "EscapeTimeBase";

fn name(channel: Channel) -> String {
    format!("{channel:?}")
}

pub fn write(field: &Field, columns: usize, file: &mut File) -> io::Result<()> {
    let base = field.smooth.iter().copied().filter(|time| time.is_finite()).reduce(f64::min).unwrap_or(0.0);
    let times = FlatSamples::F32(field.smooth.iter().map(|time| (time - base) as f32).collect());
    let planes = Channels::ALL.iter().map(|channel| (channel, field.all().plane(channel)));
    let planes = planes.filter(|(_, plane)| !plane.is_empty()).map(|(channel, plane)| {
        let samples = match channel {
            Channel::NormalRight | Channel::NormalDown => {
                FlatSamples::F16(plane.iter().map(|part| f16::from_f32(*part)).collect())
            }
            _ => FlatSamples::F32(plane.to_vec()),
        };
        AnyChannel::new(name(channel).as_str(), samples)
    });
    let channels = AnyChannels::sort(planes.chain([AnyChannel::new(TIME, times)]).collect());
    let mut attributes = LayerAttributes::default();
    attributes.other.insert(Text::from(BASE), AttributeValue::F64(base));
    let layer = Layer::new((columns, field.smooth.len() / columns), attributes, Encoding::UNCOMPRESSED, channels);
    Image::from_layer(layer).write().non_parallel().to_buffered(BufWriter::new(file)).map_err(as_io)
}

/// With these channels only.
pub fn read(path: &Path, channels: Channels) -> io::Result<Field> {
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let layer = reader.all_attributes().non_parallel().from_file(path).map_err(as_io)?.layer_data;
    let lacks = |name: &str| io::Error::other(format!("it lacks {name}"));
    let plane = |name: &str| {
        let found = layer.channel_data.list.iter().find(|channel| channel.name.eq(name));
        found.map(|channel| &channel.sample_data).ok_or_else(|| lacks(name))
    };
    let base = layer.attributes.other.get(&Text::from(BASE));
    let (Some(AttributeValue::F64(base)), FlatSamples::F32(times)) = (base, plane(TIME)?) else {
        return Err(lacks(BASE));
    };
    let mut field = Field::default();
    field.resize(times.len(), channels);
    field.smooth.iter_mut().zip(times).for_each(|(time, beyond)| *time = base + f64::from(*beyond));
    for channel in channels {
        match plane(&name(channel))? {
            FlatSamples::F32(values) if values.len() == times.len() => field.plane_mut(channel).copy_from_slice(values),
            FlatSamples::F16(values) if values.len() == times.len() => {
                half::slice::HalfFloatSliceExt::convert_to_f32_slice(&values[..], field.plane_mut(channel));
            }
            _ => return Err(lacks(&name(channel))),
        }
    }
    Ok(field)
}
