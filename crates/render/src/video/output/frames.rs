//! Numbered PNGs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;

use super::folder::Folder;
use crate::export::write_png;
use crate::video::VideoError;

const LAST_CHUNK: [u8; 12] = *b"\0\0\0\0IEND\xae\x42\x60\x82";

fn name(frame: u32) -> String {
    format!("{frame:06}.png")
}

pub fn is_frame(file: &str) -> bool {
    file.strip_suffix(".png").and_then(|number| number.parse().ok()).is_some_and(|frame| name(frame) == file)
}

/// A power cut can leave a file that has its name and lacks its end.
fn is_whole(path: &Path) -> io::Result<bool> {
    let (mut file, mut end) = (File::open(path)?, [0; LAST_CHUNK.len()]);
    file.seek(SeekFrom::End(-(end.len() as i64)))?;
    file.read_exact(&mut end).map(|()| end == LAST_CHUNK)
}

pub fn missing(folder: &Folder, frames: Range<u32>) -> Vec<Range<u32>> {
    let missing: Vec<u32> =
        frames.filter(|frame| !is_whole(&folder.path.join(name(*frame))).unwrap_or(false)).collect();
    missing.chunk_by(|frame, next| frame + 1 == *next).map(|run| run[0]..run[0] + run.len() as u32).collect()
}

pub fn write(folder: &Folder, frame: u32, pixels: &[u8], size: Size, location: &Location) -> Result<(), VideoError> {
    // The run that takes over from a killed one uses the same name, so nothing is left behind.
    let (unfinished, path) = (folder.path.join(format!(".{frame:06}.part")), folder.path.join(name(frame)));
    let written = File::create(&unfinished).and_then(|mut file| write_png(pixels, size, location, &mut file));
    written.and_then(|()| fs::rename(&unfinished, &path)).map_err(|cause| {
        fs::remove_file(&unfinished).ok();
        VideoError::Write { path, cause }
    })
}
