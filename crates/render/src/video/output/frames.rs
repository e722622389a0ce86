//! Numbered PNGs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use super::folder::{Folder, names_in};
use crate::export::write_png;
use crate::video::VideoError;
use crate::video::course::Course;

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

pub fn missing(folder: &Folder, frames: Range<u32>) -> Result<Vec<Range<u32>>, VideoError> {
    // What a killed run left of these frames. The drafts of other frames may be those of a run that lives.
    let frame_of = |draft: &str| draft.strip_circumfix('.', ".part")?.split('.').next()?.parse().ok();
    for draft in names_in(&folder.path, |name| frame_of(name).is_some_and(|frame| frames.contains(&frame)))? {
        fs::remove_file(folder.path.join(draft)).ok();
    }
    let missing: Vec<u32> =
        frames.filter(|frame| !is_whole(&folder.path.join(name(*frame))).unwrap_or(false)).collect();
    Ok(missing.chunk_by(|frame, next| frame + 1 == *next).map(|run| run[0]..run[0] + run.len() as u32).collect())
}

pub fn write(folder: &Folder, course: &Course, frame: u32, pixels: &[u8]) -> Result<(), VideoError> {
    let (path, settings, location) = (folder.path.join(name(frame)), &course.settings, course.location(frame));
    let (size, depth) = (settings.size, settings.encoding.depth());
    (folder.writer.replace)(&path, &mut |file, _| write_png(pixels, size, depth, &location, file))
        .map_err(|cause| VideoError::writing(&path, cause))
}
