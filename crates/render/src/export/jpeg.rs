//! JPEG in parallel: each strip is encoded as a picture of its own, and restart markers join their scans.

use std::io::{self, Write};

use cardioid_core::task::Task;
use image::ExtendedColorType;
use image::codecs::jpeg::{JpegEncoder, PixelDensity};

use super::picture::{document, strip_rows};
use super::{ExportError, Picture};
use crate::colour::Depth;

const FRAME: u8 = 0xc0;
const FIRST_RESTART: u8 = 0xd0;
const END: [u8; 2] = [0xff, 0xd9];
const SCAN: u8 = 0xda;
const RESTART_INTERVAL: u8 = 0xdd;
const COMMENT: u8 = 0xfe;
const LONGEST_SEGMENT: usize = 65533;

pub fn write(
    picture: &Picture,
    quality: u8,
    dpi: Option<u16>,
    output: &mut (dyn Write + Send),
    task: &Task,
) -> Result<(), ExportError> {
    let width = picture.size().width;
    let encode = |pixels: &[u8]| encode_strip(pixels, width, quality, dpi);
    let mut strips = 0;
    picture.for_each_strip(Depth::Eight, task, encode, |mut strip| {
        let scan = find(&strip, SCAN);
        let data = after(&strip, scan)..strip.len() - END.len();
        if strips == 0 {
            let height = find(&strip, FRAME) + 5;
            strip[height..][..2].copy_from_slice(&(picture.size().height as u16).to_be_bytes());
            output.write_all(&strip[..scan])?;
            for part in document(&picture.location, picture.size())?.as_bytes().chunks(LONGEST_SEGMENT) {
                output.write_all(&segment(COMMENT, part))?;
            }
            let blocks = width.div_ceil(8) as usize * (strip_rows(width) / 8);
            output.write_all(&segment(RESTART_INTERVAL, &(blocks as u16).to_be_bytes()))?;
            output.write_all(&strip[scan..data.start])?;
        } else {
            output.write_all(&[0xff, FIRST_RESTART + ((strips - 1) % 8) as u8])?;
        }
        strips += 1;
        output.write_all(&strip[data])
    })?;
    Ok(output.write_all(&END)?)
}

fn encode_strip(pixels: &[u8], width: u32, quality: u8, dpi: Option<u16>) -> io::Result<Vec<u8>> {
    let mut strip = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut strip, quality);
    encoder.set_pixel_density(dpi.map_or_default(PixelDensity::dpi));
    let rows = (pixels.len() / 3) as u32 / width;
    encoder.encode(pixels, width, rows, ExtendedColorType::Rgb8).map_err(io::Error::other)?;
    Ok(strip)
}

/// The bytes that these pixels add to a file.
pub fn measure(pixels: &[u8], width: u32, quality: u8) -> io::Result<usize> {
    encode_strip(pixels, width, quality, None).map(|strip| strip.len() - after(&strip, find(&strip, SCAN)))
}

fn segment(marker: u8, content: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(content.len() as u16 + 2).to_be_bytes(), content].concat()
}

/// Where the segment that starts at `start` ends.
fn after(jpeg: &[u8], start: usize) -> usize {
    start + 2 + usize::from(u16::from_be_bytes([jpeg[start + 2], jpeg[start + 3]]))
}

/// Where the first segment with this marker starts.
fn find(jpeg: &[u8], marker: u8) -> usize {
    let mut start = 2;
    while jpeg[start + 1] != marker {
        start = after(jpeg, start);
    }
    start
}
