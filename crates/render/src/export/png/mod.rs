//! PNG in parallel: each strip is filtered and deflated alone, and the pieces join into one zlib stream.

use std::io::{self, Write};

use cardioid_core::location::PNG_KEYWORD;
use cardioid_core::task::Task;
use png::chunk::IDAT;
use png::{BitDepth, ColorType, PixelDimensions, SrgbRenderingIntent, Unit};
use zlib_rs::adler32::{adler32, adler32_combine};

use super::ordered::Reused;
use super::{ExportError, Picture};
use crate::colour::Depth;

const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty last block with fixed codes.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const CHUNK_BYTES: usize = 1 << 16;
const INCHES_IN_METRE: f64 = 1.0 / 0.0254;

pub struct Piece {
    pub deflated: Vec<u8>,
    checksum: u32,
    length: usize,
}

#[derive(Default)]
pub struct Compressor {
    filtered: Vec<u8>,
}
impl Compressor {
    pub fn compress(&mut self, pixels: &[u8], width: usize, depth: Depth) -> Piece {
        let filtered = &mut self.filtered;
        filtered.clear();
        for row in pixels.chunks(width * depth.pixel_bytes()) {
            filtered.push(0);
            filtered.extend_from_slice(row);
        }
        let mut deflated = vec![0; filtered.len() * 2 + 100];
        let mut deflate = zlib_rs::Deflate::new(2, false, 15);
        deflate.compress(filtered, &mut deflated, zlib_rs::DeflateFlush::SyncFlush).unwrap();
        deflated.truncate(deflate.total_out() as usize);
        Piece { deflated, checksum: adler32(1, filtered), length: filtered.len() }
    }
}

pub fn write(
    picture: &Picture,
    depth: Depth,
    dpi: Option<u16>,
    output: &mut (dyn Write + Send),
    task: &Task,
) -> Result<(), ExportError> {
    let mut writer = start(picture, depth, dpi, output)?;
    let (width, compressors) = (picture.size().width as usize, Reused::<Compressor>::default());
    let encode = |pixels: &[u8]| Ok(compressors.with(|compressor| compressor.compress(pixels, width, depth)));
    let (mut chunk, mut checksum) = (ZLIB_HEADER.to_vec(), 1);
    picture.for_each_strip(depth, task, encode, |piece: Piece| {
        checksum = adler32_combine(checksum, piece.checksum, piece.length as u64);
        chunk.extend_from_slice(&piece.deflated);
        if chunk.len() >= CHUNK_BYTES {
            writer.write_chunk(IDAT, &chunk).map_err(unwrapped)?;
            chunk.clear();
        }
        Ok(())
    })?;
    chunk.extend(LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
    Ok(writer.write_chunk(IDAT, &chunk).and_then(|()| writer.finish()).map_err(unwrapped)?)
}

fn start<W: Write>(picture: &Picture, depth: Depth, dpi: Option<u16>, output: W) -> io::Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(output, picture.size().width, picture.size().height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(if depth == Depth::Eight { BitDepth::Eight } else { BitDepth::Sixteen });
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    encoder.set_pixel_dims(dpi.map(|dpi| {
        let per_metre = (f64::from(dpi) * INCHES_IN_METRE).round() as u32;
        PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }
    }));
    encoder.add_itxt_chunk(PNG_KEYWORD.into(), picture.document()?)?;
    encoder.write_header().map_err(unwrapped)
}

/// Keeps the kind of an input or output error, such as a full disk.
fn unwrapped(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
