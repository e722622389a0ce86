//! Queues the video of a dive to the current view. Phones have neither ffmpeg nor a folder picker, and so no video.

use cardioid_core::frame::Size;
use cardioid_render::iterate::Backend;
use cardioid_render::video::{self, Motion, Output, Settings, VideoError};
use serde::Deserialize;
use specta::Type;
use tauri::AppHandle;

use crate::error::{Error, Result};
use crate::export::picture::cropped;
use crate::export::{queue, target};
use crate::ipc::blocking;
use crate::view::{self, Shown};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum VideoKind {
    Mp4,
    Frames,
}

#[derive(Clone, Copy, Deserialize, Type)]
pub struct VideoRequest {
    kind: VideoKind,
    size: Size,
    motion: Motion,
    samples: u32,
}

fn coded(error: VideoError) -> Error {
    match error {
        VideoError::Cancelled(cancelled) => cancelled.into(),
        VideoError::Settings(_) => Error::invalid(error),
        other => other.into(),
    }
}

/// Fails, with the reason, unless an MP4 can be made here.
#[tauri::command]
#[specta::specta]
pub async fn check_ffmpeg() -> Result<()> {
    blocking(|| video::check_ffmpeg().map_err(coded)).await
}

/// Asks where to save, then queues the video. False if the dialog was dismissed.
#[tauri::command]
#[specta::specta]
pub async fn export_video(app: AppHandle, request: VideoRequest) -> Result<bool> {
    if cfg!(mobile) {
        return Err(Error::invalid("videos are made on a desktop"));
    }
    let (VideoRequest { kind, size, motion, samples }, Shown { location, size: screen, .. }) =
        (request, view::current(&app));
    let mut settings = Settings { location, size, motion, samples };
    settings.validate().map_err(coded)?;
    settings.location = cropped(settings.location, screen, size);
    // The same settings suggest the same name, under which an interrupted video resumes.
    let name = format!("cardioid-dive-{:08x}", settings.fingerprint());
    let picked = if kind == VideoKind::Mp4 {
        check_ffmpeg().await?;
        let target = target::pick(&app, &format!("{name}.mp4"), "MP4 video", &["mp4"]).await?;
        target.and_then(|target| Some((Output::Movie(target.path()?.into()), target.name)))
    } else {
        pick_folder(app.clone()).await?.map(|parent| (Output::Frames(parent.join(&name)), name))
    };
    let Some((output, name)) = picked else { return Ok(false) };
    queue::add(&app, name, move |task| {
        video::render(&settings, Backend::Auto, &output, None, task).map(drop).map_err(coded)
    });
    Ok(true)
}

#[cfg(desktop)]
async fn pick_folder(app: AppHandle) -> Result<Option<std::path::PathBuf>> {
    use tauri::Manager;
    use tauri_plugin_dialog::DialogExt;

    blocking(move || {
        let mut dialog = app.dialog().file().set_title("Save a folder of frames in");
        if let Some(window) = app.webview_windows().values().next() {
            dialog = dialog.set_parent(window);
        }
        Ok(dialog.blocking_pick_folder().map(|folder| folder.into_path()).transpose()?)
    })
    .await
}

#[cfg(mobile)]
async fn pick_folder(_: AppHandle) -> Result<Option<std::path::PathBuf>> {
    Ok(None)
}
