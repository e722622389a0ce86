//! Queues the video of a dive to the current view. Phones have neither ffmpeg nor a folder picker, and so no video.

use std::path::Path;

use cardioid_core::frame::Size;
use cardioid_core::task::Task;
use cardioid_library::file;
use cardioid_render::iterate::Backend;
use cardioid_render::video::{self, Encoding, Keeping, Outline, Output, Settings, Timeline, VideoError, Writer};
use serde::Deserialize;
use specta::Type;

use super::Exports;
use super::picture::cropped;
use super::queue::POOL;
use super::unfinished::{self, UnfinishedVideo};
use crate::error::{Error, Result};
use crate::files::Target;
use crate::shell::Filter;
use crate::view::{LiveView, Shown};

#[derive(Clone, Deserialize, Type)]
pub struct VideoRequest {
    pub encoding: Encoding,
    pub size: Size,
    pub fps: f64,
    pub timeline: Timeline,
    pub samples: u32,
    /// Its folder is the one in which each place gets a folder of its own.
    pub map: Option<Keeping>,
}

impl VideoRequest {
    pub(super) fn settings(self, view: &LiveView) -> Result<Settings> {
        let (Self { encoding, size, fps, timeline, samples, map }, Shown { location, size: screen, .. }) =
            (self, view.shown());
        let mut settings = Settings { location, size, fps, timeline, samples, encoding, map: None };
        settings.validate().map_err(coded)?;
        settings.location = cropped(settings.location, screen, size);
        let name = format!("cardioid-map-{:08x}", settings.fingerprint_of_place());
        settings.map = map.map(|map| Keeping { folder: map.folder.join(name), ..map });
        Ok(settings)
    }
}

pub(super) fn coded(error: VideoError) -> Error {
    match error {
        VideoError::Cancelled(cancelled) => cancelled.into(),
        VideoError::Undecided(_) => Error::invalid(format!("{error}; give a higher limit in Place")),
        VideoError::Settings(_) => Error::invalid(error),
        VideoError::OtherVideo { folder, difference } => Error::invalid(format!(
            "{} holds a video that differs in {difference}; choose another name, or resume or discard that one",
            folder.display()
        )),
        other => other.into(),
    }
}

/// Fails, with the reason, unless this can be made here.
pub fn check_ffmpeg(encoding: Encoding) -> Result<()> {
    video::check_ffmpeg(encoding, &Task::default()).map_err(coded)
}

impl Exports {
    /// Asks where to save, then queues the video. False if the dialog was dismissed.
    pub async fn video(&self, request: VideoRequest) -> Result<bool> {
        if self.shell.is_phone() {
            return Err(Error::invalid("videos are made on a desktop"));
        }
        let settings = request.settings(&self.view)?;
        // What is wrong with a timeline is said before the dialog, and not after it.
        let timed = video::with_sound_length(settings.clone(), &Task::default());
        timed.and_then(|timed| Outline::new(&timed, &[])).map_err(coded)?;
        // The same settings suggest the same name, under which an interrupted video resumes.
        let name = format!("cardioid-dive-{:08x}", settings.fingerprint());
        let picked = if let Some(extension) = settings.encoding.extension() {
            check_ffmpeg(settings.encoding)?;
            let filter = Filter { label: "Video", extensions: &[extension] };
            let target = Target::pick(&self.shell, &format!("{name}.{extension}"), filter);
            target.and_then(|target| Some(Output::Movie(target.path()?.into())))
        } else {
            self.shell.pick_folder("Save a folder of frames in").await?.map(|parent| Output::Frames(parent.join(&name)))
        };
        picked.map_or(Ok(false), |output| self.queue_video(settings, output).map(|()| true))
    }

    /// Those that were cancelled, failed, or outlived a run of the app.
    pub fn unfinished_videos(&self) -> Vec<UnfinishedVideo> {
        self.unfinished.list()
    }

    /// Queues an unfinished video with the settings that it was started with.
    pub fn resume_video(&self, path: &Path) -> Result<()> {
        let (output, started) = self.unfinished.find(path)?;
        self.queue_video(started.settings, output)
    }

    /// Deletes what is done of an unfinished video.
    pub fn discard_video(&self, path: &Path) -> Result<()> {
        let claim = self.unfinished.claim(self.unfinished.find(path)?.0)?;
        claim.output.discard().map_err(coded)?;
        claim.set_listed(false);
        Ok(())
    }

    fn queue_video(&self, settings: Settings, output: Output) -> Result<()> {
        let claim = self.unfinished.claim(output)?;
        self.queue.add(unfinished::name(&claim.output), async move |task| {
            // Before the work, since a kill gives no later chance.
            claim.set_listed(true);
            let writer = Writer { replace: file::replace, create: file::create };
            let outcome = POOL.install(|| video::render(&settings, Backend::Auto, &claim.output, None, writer, &task));
            claim.set_listed(outcome.is_err() && claim.output.started().is_some());
            outcome.map(|report| report.undecided).map_err(coded)
        });
        Ok(())
    }
}
