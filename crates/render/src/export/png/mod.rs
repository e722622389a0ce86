//! PNG in parallel: each strip is filtered and deflated alone, and the pieces join into one zlib stream.

mod compress;
mod filter;
mod stream;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::task::Task;
pub use compress::Compressor;
use rayon::prelude::*;
use stream::{Stream, Strip};

use super::ordered::Reused;
use super::picture::{document, strip_rows};
use super::{ExportError, Picture};
use crate::colour::Depth;

/// Of larger frames, too few are held at a time to give each core one.
const MOST_BYTES_FOR_THREAD: usize = 32 << 20;

pub fn write(
    picture: &Picture,
    depth: Depth,
    dpi: Option<u16>,
    output: &mut (dyn Write + Send),
    task: &Task,
) -> Result<(), ExportError> {
    let (size, compressors) = (picture.size(), Reused::default());
    let mut stream = Stream::start(output, size, depth, dpi, document(&picture.location, size)?)?;
    let encode = |pixels: &[u8]| Ok(compressors.with(|compressor| Strip::new(compressor, pixels, size.width, depth)));
    picture.for_each_strip(depth, task, encode, |strip| stream.push(strip))?;
    Ok(stream.finish()?)
}

/// Writes a video's frame: RGB pixels that show `location`. The bytes do not depend on the number of threads.
///
/// Compression is most of the time of a video from a GPU. One fixed code for the whole frame is three times as quick as
/// strips, and on a fractal little larger.
pub fn write_png(
    pixels: &[u8],
    size: Size,
    depth: Depth,
    location: &Location,
    output: &mut dyn Write,
) -> io::Result<()> {
    if pixels.len() > MOST_BYTES_FOR_THREAD {
        return write_in_strips(pixels, size, depth, location, output);
    }
    let mut writer = stream::begin(output, size, depth, None, document(location, size)?)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(stream::unwrapped)
}

fn write_in_strips(
    pixels: &[u8],
    size: Size,
    depth: Depth,
    location: &Location,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut stream = Stream::start(output, size, depth, None, document(location, size)?)?;
    let encode = |compressor: &mut Compressor, pixels| Strip::new(compressor, pixels, size.width, depth);
    let strip_bytes = depth.pixel_bytes() * size.width as usize * strip_rows(size.width);
    let strips: Vec<Strip> = pixels.par_chunks(strip_bytes).map_init(Compressor::default, encode).collect();
    strips.into_iter().try_for_each(|strip| stream.push(strip))?;
    stream.finish()
}
