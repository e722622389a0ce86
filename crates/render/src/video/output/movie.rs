//! A movie, encoded in short pieces that outlast an interruption and are joined without encoding again.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::Path;

use cardioid_core::task::Task;

use super::codec::Codec;
use super::ffmpeg;
use super::folder::{Folder, names_in};
use super::process::Ffmpeg;
use super::writer::write_with;
use crate::video::{Settings, VideoError, require};

/// Each piece starts with a key frame, which x264 would put in every 250 anyway.
const PIECE_FRAMES: [u32; 2] = [30, 250];

fn stem(frames: &Range<u32>) -> String {
    format!("{:06}-{:06}", frames.start, frames.end - 1)
}

fn name(frames: &Range<u32>, codec: &Codec) -> String {
    format!("{}.{}", stem(frames), codec.extension)
}

pub fn frames_in(file: &str) -> Option<Range<u32>> {
    let own = file.strip_suffix(".mp4").or_else(|| file.strip_suffix(".mov"))?;
    let (first, last) = own.split_once('-')?;
    Some(first.parse().ok()?..last.parse::<u32>().ok()?.checked_add(1)?)
        .filter(|frames| !frames.is_empty() && stem(frames) == own)
}

pub fn check(file: &Path, settings: &Settings, codec: &Codec, task: &Task) -> Result<(), VideoError> {
    let (sides, Codec { name, least_side, .. }) = ([settings.size.width, settings.size.height], codec);
    require(sides.iter().all(|side| side % 2 == 0), || format!("{name} must have an even width and height"))?;
    require(sides.iter().all(|side| side >= least_side), || {
        format!("{name} must be at least {least_side} pixels a side")
    })?;
    require(!file.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir()), || {
        format!("{name} cannot be written to a pipe or a device, as {file:?} is")
    })?;
    // Opening refuses a folder or a protected file, which the last step would only find at the end.
    match File::options().write(true).open(file) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(VideoError::writing(file, cause)),
        _ => ffmpeg::check(settings.encoding, task),
    }
}

/// The pieces that cover `frames`, and whether each is finished. Runs with other parts may have left some that overlap.
fn pieces(folder: &Folder, frames: Range<u32>, count: u32) -> Result<Vec<(Range<u32>, bool)>, VideoError> {
    let mut finished: Vec<Range<u32>> = folder.names()?.iter().filter_map(|name| frames_in(name)).collect();
    finished.sort_by_key(|piece| piece.end);
    let ends: BTreeMap<u32, u32> =
        finished.iter().filter(|piece| piece.end <= frames.end).map(|piece| (piece.start, piece.end)).collect();
    let length = (count / 32).clamp(PIECE_FRAMES[0], PIECE_FRAMES[1]);
    let (mut pieces, mut start) = (Vec::new(), frames.start);
    while start < frames.end {
        let next_finished = ends.range(start..).next().map_or(frames.end, |(start, _)| *start);
        let end = ends.get(&start).copied().unwrap_or((start + 1).next_multiple_of(length).min(next_finished));
        pieces.push((start..end, next_finished == start));
        start = end;
    }
    Ok(pieces)
}

/// A piece that has lost frames since it was made, or was cut short in a copy, is missing too.
pub fn missing(
    folder: &Folder,
    codec: &Codec,
    frames: Range<u32>,
    count: u32,
    task: &Task,
) -> Result<Vec<Range<u32>>, VideoError> {
    let mut sound = HashSet::new();
    loop {
        let (pieces, mut has_changed) = (pieces(folder, frames.clone(), count)?, false);
        for (piece, _) in pieces
            .iter()
            .filter(|(piece, is_finished)| *is_finished && !sound.contains(piece))
            .cloned()
            .collect::<Vec<_>>()
        {
            let path = folder.path.join(name(&piece, codec));
            let counted = ffmpeg::count_frames(&path, codec, task);
            task.check()?;
            if counted? == piece.end - piece.start {
                sound.insert(piece);
            } else {
                fs::remove_file(&path).map_err(folder.failure())?;
                has_changed = true;
            }
        }
        // Without the short ones, other pieces that overlap them come into use.
        if !has_changed {
            return Ok(pieces.into_iter().filter(|(_, is_finished)| !is_finished).map(|(run, _)| run).collect());
        }
    }
}

/// Has `run` make ffmpeg fill the draft of `path`, which counts only if it has all its frames and is on the disk.
fn produce(
    folder: &Folder,
    path: &Path,
    (codec, frames): (&Codec, u32),
    task: &Task,
    run: impl FnOnce(&Path) -> Result<(), VideoError>,
) -> Result<(), VideoError> {
    write_with(folder.writer.replace, path, |file, draft| {
        let counted = run(draft).and_then(|()| ffmpeg::count_frames(draft, codec, task));
        // Ctrl-C reaches ffmpeg as well, and its failure is then no news.
        task.check()?;
        match counted? {
            whole if whole == frames => file.sync_all().map_err(|cause| VideoError::writing(path, cause)),
            short => Err(VideoError::Ffmpeg(format!("{path:?} got {short} of its {frames} frames; is the disk full?"))),
        }
    })
}

pub fn write(
    folder: &Folder,
    settings: &Settings,
    codec: &Codec,
    frames: Range<u32>,
    task: &Task,
    feed: impl FnOnce(&mut Ffmpeg) -> Result<(), VideoError>,
) -> Result<(), VideoError> {
    produce(folder, &folder.path.join(name(&frames, codec)), (codec, frames.end - frames.start), task, |draft| {
        let mut encoder = ffmpeg::encode(settings, codec, draft, task)?;
        feed(&mut encoder)?;
        encoder.finish()
    })
}

pub fn join(
    folder: &Folder,
    settings: &Settings,
    codec: &Codec,
    count: u32,
    file: &Path,
    task: &Task,
) -> Result<(), VideoError> {
    let microseconds = |frame: u32| (1e6 * f64::from(frame) / settings.fps).round();
    let mut list = String::new();
    for (frames, _) in pieces(folder, 0..count, count)? {
        // A piece records its own length only to the millisecond.
        let length = microseconds(frames.end) - microseconds(frames.start);
        writeln!(list, "file {}\nduration {length}us", name(&frames, codec)).ok();
    }
    fs::write(folder.path.join("list.part"), list).map_err(folder.failure())?;
    produce(folder, file, (codec, count), task, |draft| {
        ffmpeg::join((&folder.path, "list.part"), (settings, codec, f64::from(count) / settings.fps), draft, task)
    })?;
    remove_drafts(file);
    folder.remove()
}

/// A run that was killed while it joined has left one as large as the movie.
fn remove_drafts(file: &Path) -> Option<()> {
    let file = file.canonicalize().ok()?;
    let (folder, start) = (file.parent()?, format!(".{}.", file.file_name()?.to_str()?));
    let drafts = names_in(folder, |name| name.starts_with(&start) && name.ends_with(".part")).ok()?;
    drafts.iter().try_for_each(|draft| fs::remove_file(folder.join(draft)).ok())
}
