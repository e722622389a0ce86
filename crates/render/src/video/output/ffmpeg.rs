//! Runs the user's ffmpeg. It works in the video's folder on names of our own, so no path is ever read as an option.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use cardioid_core::frame::Size;
use cardioid_core::task::Task;

use crate::video::VideoError;

/// H.264 as every player takes it, with the colours converted and labelled as HD video.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709:out_range=tv,format=yuv420p -c:v libx264 -preset fast -crf 18 \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
const POLL: Duration = Duration::from_millis(5);

/// It is killed when dropped.
pub struct Ffmpeg {
    child: Child,
    /// A pipe could fill up and stall it.
    complaints: File,
}

fn failure(error: io::Error) -> VideoError {
    VideoError::Ffmpeg(error.to_string())
}

fn raw_input(size: Size, fps: f64) -> String {
    format!("-f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {fps} -i -", size.width, size.height)
}

/// Whether there is an ffmpeg that can encode a frame.
pub fn check() -> Result<(), VideoError> {
    let arguments = format!("{} {ENCODING} -f null", raw_input(Size { width: 16, height: 16 }, 1.0));
    let mut trial = Ffmpeg::start(&std::env::temp_dir(), &arguments, Path::new("-"))?;
    trial.feed(&[0; 3 * 16 * 16])?;
    trial.finish(&Task::default())
}

impl Ffmpeg {
    fn start(folder: &Path, arguments: &str, output: &Path) -> Result<Self, VideoError> {
        let complaints = tempfile::tempfile_in(folder).map_err(failure)?;
        let mut command = Command::new("ffmpeg");
        command.args(["-loglevel", "error", "-y"]).args(arguments.split_whitespace()).arg(output).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone().map_err(failure)?);
        // An app started from the Finder does not have Homebrew in its path.
        #[cfg(target_os = "macos")]
        command.env("PATH", std::env::var("PATH").unwrap_or_default() + ":/opt/homebrew/bin:/usr/local/bin");
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(VideoError::NoFfmpeg),
            other => Ok(Self { child: other.map_err(failure)?, complaints }),
        }
    }

    pub fn encode(folder: &Path, size: Size, fps: f64, output: &Path) -> Result<Self, VideoError> {
        Self::start(folder, &format!("{} {ENCODING} -f mp4", raw_input(size, fps)), output)
    }

    pub fn join(folder: &Path, list: &str, output: &Path) -> Result<Self, VideoError> {
        Self::start(folder, &format!("-f concat -i {list} -xerror -c copy -movflags +faststart -f mp4"), output)
    }

    pub fn feed(&mut self, pixels: &[u8]) -> Result<(), VideoError> {
        let fed = self.child.stdin.as_mut().map_or(Ok(()), |input| input.write_all(pixels));
        // It has stopped reading, and its own account of why is the better one.
        fed.or_else(|error| self.finish(&Task::default()).and(Err(failure(error))))
    }

    pub fn finish(&mut self, task: &Task) -> Result<(), VideoError> {
        drop(self.child.stdin.take());
        let status = loop {
            task.check()?;
            match self.child.try_wait().map_err(failure)? {
                Some(status) => break status,
                None => std::thread::sleep(POLL),
            }
        };
        if status.success() {
            return Ok(());
        }
        let mut bytes = Vec::new();
        self.complaints.rewind().and_then(|()| self.complaints.read_to_end(&mut bytes)).map_err(failure)?;
        let first = String::from_utf8_lossy(&bytes).lines().next().map(str::to_owned);
        Err(VideoError::Ffmpeg(first.unwrap_or_else(|| status.to_string())))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
