//! What ffmpeg is asked to do.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use cardioid_core::frame::Size;
use cardioid_core::task::Task;

use super::codec::Codec;
use super::process::{Ended, Ffmpeg, failure};
use crate::colour::Depth;
use crate::video::{Encoding, Settings, VideoError};

/// For one tiny frame.
const TRIAL_PATIENCE: Duration = Duration::from_secs(60);
const TRIAL_SIDE: u32 = 64;
/// Its exit status after a signal that it caught.
const INTERRUPTED: i32 = 255;
/// Samples a second, in which a sound's length is counted.
const COUNTING_RATE: u32 = 8000;
/// Of a sound that the video cuts short.
const FADING_SECONDS: f64 = 1.0;

fn words(text: &str) -> Vec<OsString> {
    text.split_whitespace().map(OsString::from).collect()
}

/// So that no path is read as an option or a protocol.
fn file(path: &Path) -> Result<Vec<OsString>, VideoError> {
    Ok(vec![OsString::from_iter(["file:".as_ref(), std::path::absolute(path).map_err(failure)?.as_os_str()])])
}

fn raw_input(Size { width, height }: Size, depth: Depth, fps: f64) -> String {
    let format = if depth == Depth::Eight { "rgb24" } else { "rgb48be" };
    format!("-f rawvideo -pixel_format {format} -video_size {width}x{height} -framerate {fps} -i -")
}

fn start(arguments: Vec<OsString>, task: &Task) -> Result<Ffmpeg<'_>, VideoError> {
    Ffmpeg::start(&std::env::temp_dir(), arguments, task)
}

/// Whether there is an ffmpeg that can encode a frame, if the encoding needs one.
pub fn check(encoding: Encoding, task: &Task) -> Result<(), VideoError> {
    let Some(codec) = encoding.codec() else { return Ok(()) };
    let (size, depth) = (Size { width: TRIAL_SIDE, height: TRIAL_SIDE }, encoding.depth());
    let arguments = format!("{} {} -f null -", raw_input(size, depth, 1.0), codec.encoding());
    let mut trial = start(words(&arguments), task)?.within(TRIAL_PATIENCE);
    let outcome = trial.feed(&vec![0; depth.pixel_bytes() * TRIAL_SIDE.pow(2) as usize]).and_then(|()| trial.finish());
    if let Err(VideoError::Ffmpeg(_)) = outcome {
        // Its own complaint would be of an option that only the encoder knows.
        let Ended { status, printed, .. } = start(words("-encoders"), task)?.within(TRIAL_PATIENCE).wait()?;
        if status.success() && !printed.split_whitespace().any(|word| word == codec.encoder) {
            return Err(VideoError::NoEncoder { movie: codec.name, encoder: codec.encoder });
        }
    }
    outcome
}

/// How many frames can be read from a movie. None can if it is cut short or damaged.
pub fn count_frames(path: &Path, codec: &Codec, task: &Task) -> Result<u32, VideoError> {
    let listing = words(&format!("-an -c copy -bsf:v {} -f framecrc -", codec.walker));
    let arguments = [words("-xerror -f mp4 -i"), file(path)?, listing].concat();
    let Ended { status, printed, .. } = start(arguments, task)?.wait()?;
    match status.code() {
        Some(0) => Ok(printed.lines().filter(|line| line.starts_with("0,")).count() as u32),
        None | Some(INTERRUPTED) => Err(VideoError::Ffmpeg(status.to_string())),
        Some(_) => Ok(0),
    }
}

/// It is decoded, since the length that a file states can be a guess.
pub fn sound_seconds(path: &Path, task: &Task) -> Result<f64, VideoError> {
    let unusable = |cause: String| VideoError::Settings(format!("the soundtrack {path:?} cannot be used: {cause}"));
    path.metadata().map_err(|cause| unusable(cause.to_string()))?;
    let listing = words(&format!("-map 0:a:0 -ac 1 -ar {COUNTING_RATE} -c:a pcm_u8 -f framecrc -"));
    let Ended { status, printed, .. } = start([words("-i"), file(path)?, listing].concat(), task)?.wait()?;
    task.check()?;
    let packets = printed.lines().filter(|line| line.starts_with("0,"));
    let samples: f64 = packets.filter_map(|line| line.split(',').nth(4)?.trim().parse::<f64>().ok()).sum();
    match status.success() && samples > 0.0 {
        true => Ok(samples / f64::from(COUNTING_RATE)),
        false => Err(unusable("ffmpeg finds no sound in it".into())),
    }
}

pub fn encode<'a>(settings: &Settings, codec: &Codec, output: &Path, task: &'a Task) -> Result<Ffmpeg<'a>, VideoError> {
    let input = raw_input(settings.size, settings.encoding.depth(), settings.fps);
    start([words(&format!("{input} {} -f {}", codec.encoding(), codec.extension)), file(output)?].concat(), task)
}

/// Joins the pieces that are named in `list`, a file in `folder`, and gives them their sound.
pub fn join(
    (folder, list): (&Path, &str),
    (settings, codec, seconds): (&Settings, &Codec, f64),
    output: &Path,
    task: &Task,
) -> Result<(), VideoError> {
    let mut arguments = words(&format!("-f concat -i {list}"));
    match &settings.timeline.soundtrack {
        Some(sound) => {
            let is_cut = !sound.sets_length && sound_seconds(&sound.file, task)? > seconds;
            let fading = FADING_SECONDS.min(seconds / 2.0);
            let fade = if is_cut { format!(",afade=t=out:st={}:d={fading}", seconds - fading) } else { String::new() };
            let filters = format!("asetpts=PTS-STARTPTS,apad,atrim=end={seconds}{fade}");
            let mixing = format!("-map 0:v -map 1:a:0 -map_metadata -1 -map_chapters -1 -af {filters} {}", codec.sound);
            arguments.extend([words("-i"), file(&sound.file)?, words(&mixing)].concat());
        }
        // A flaw in a soundtrack is no reason to stop, and the frames are counted in any case.
        None => arguments.push("-xerror".into()),
    }
    arguments.extend(words(&format!("-c:v copy -tag:v {} -movflags +faststart -f {}", codec.tag, codec.extension)));
    Ffmpeg::start(folder, [arguments, file(output)?].concat(), task)?.finish()
}
