//! Runs the user's ffmpeg, which may fail without saying so, or never answer. Every wait for it can be cancelled.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use cardioid_core::task::Task;

use crate::video::VideoError;

const POLL: Duration = Duration::from_millis(5);
/// How the systems word a full disk.
const NO_ROOM: [&str; 3] = ["No space left on device", "quota exceeded", "File too large"];

/// It is killed when dropped. Each of its pipes has a thread, so that none can stall it or us.
pub struct Ffmpeg<'a> {
    child: Child,
    task: &'a Task,
    deadline: Option<Instant>,
    frames: Option<Sender<Vec<u8>>>,
    /// The one buffer comes back here once its frame is written.
    spare: Receiver<Vec<u8>>,
    printed: Receiver<String>,
    complaints: Receiver<String>,
}

pub struct Ended {
    pub status: ExitStatus,
    pub printed: String,
    complaints: String,
}

pub fn failure(error: io::Error) -> VideoError {
    VideoError::Ffmpeg(error.to_string())
}

fn collect(mut pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).ok();
        sender.send(String::from_utf8_lossy_owned(bytes))
    });
    receiver
}

impl<'a> Ffmpeg<'a> {
    pub fn start(folder: &Path, arguments: Vec<OsString>, task: &'a Task) -> Result<Self, VideoError> {
        let mut command = Command::new("ffmpeg");
        command.args(["-loglevel", "error", "-y"]).args(arguments).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // An app started from the Finder does not have Homebrew in its path.
        #[cfg(target_os = "macos")]
        command.env("PATH", std::env::var("PATH").unwrap_or_default() + ":/opt/homebrew/bin:/usr/local/bin");
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        let mut child = match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(VideoError::NoFfmpeg),
            other => other.map_err(failure)?,
        };
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let ((frames, to_write), (written, spare)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        written.send(Vec::new()).ok();
        thread::spawn(move || {
            to_write.iter().try_for_each(|frame| input.write_all(&frame).ok().and_then(|()| written.send(frame).ok()))
        });
        let (printed, complaints) = (collect(output), collect(errors));
        Ok(Self { child, task, deadline: None, frames: Some(frames), spare, printed, complaints })
    }

    /// It fails if it takes longer.
    pub fn within(mut self, patience: Duration) -> Self {
        self.deadline = Some(Instant::now() + patience);
        self
    }

    pub fn feed(&mut self, pixels: &[u8]) -> Result<(), VideoError> {
        let Some(mut buffer) = self.receive(&self.spare)? else {
            // Its own account of why is the better one.
            return self.finish().and(Err(VideoError::Ffmpeg("it stopped taking frames".into())));
        };
        pixels.clone_into(&mut buffer);
        self.frames.as_ref().map(|frames| frames.send(buffer));
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), VideoError> {
        let Ended { status, complaints, .. } = self.wait()?;
        // Some versions exit with success after a write has failed.
        match NO_ROOM.into_iter().find(|words| complaints.contains(words)) {
            Some(words) => Err(VideoError::NoRoom(format!("ffmpeg: {words}"))),
            None if status.success() => Ok(()),
            None => {
                Err(VideoError::Ffmpeg(complaints.lines().next().map_or_else(|| status.to_string(), str::to_owned)))
            }
        }
    }

    fn check(&self) -> Result<(), VideoError> {
        self.task.check()?;
        match self.deadline {
            Some(deadline) if Instant::now() > deadline => Err(VideoError::Ffmpeg("it does not answer".into())),
            _ => Ok(()),
        }
    }

    /// `None` if the pipe's thread has ended.
    fn receive<T>(&self, from: &Receiver<T>) -> Result<Option<T>, VideoError> {
        loop {
            self.check()?;
            match from.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                outcome => return Ok(outcome.ok()),
            }
        }
    }

    pub fn wait(&mut self) -> Result<Ended, VideoError> {
        self.frames = None;
        let printed = self.receive(&self.printed)?.unwrap_or_default();
        let complaints = self.receive(&self.complaints)?.unwrap_or_default();
        loop {
            self.check()?;
            match self.child.try_wait().map_err(failure)? {
                Some(status) => return Ok(Ended { status, printed, complaints }),
                None => thread::sleep(POLL),
            }
        }
    }
}

impl Drop for Ffmpeg<'_> {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
