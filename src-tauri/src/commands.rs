//! The studio's commands and this shell's own. Prompt ones run on the main thread, and slow ones on tokio's.

use std::path::PathBuf;

use cardioid_core::location::MAX_ITERATIONS;
use cardioid_core::look::{Lamp, MOST_LAYERS};
use cardioid_library::particles::LIMITS;
use cardioid_render::video::{Encoding, Outline, Timeline};
use cardioid_studio::about::About;
use cardioid_studio::commands::vocabulary::*;
use cardioid_studio::drawing;
use cardioid_studio::export::{self, UnfinishedVideo, VideoRequest};
use cardioid_studio::formula::{StepLimits, TypedChoices};
use cardioid_studio::look::previews::PREVIEW_SIZE;
use cardioid_studio::sculpt::INSET_SIZE;
use tauri_specta::Builder;

use crate::ipc::{Bytes, commands};
use crate::{arrivals, desktop, events, logging};

pub fn typed() -> Builder<tauri::Wry> {
    Builder::new()
        .constant("PARTICLE_PRESETS", ParticleSettings::presets())
        .constant("PARTICLE_LIMITS", LIMITS)
        .constant("MAX_ITERATIONS", MAX_ITERATIONS)
        .constant("SHADER_CONSTANTS", drawing::SHADER_CONSTANTS)
        .constant("MOST_LAYERS", MOST_LAYERS as u32)
        .constant("USUAL_LAMP", Lamp::default())
        .constant("PREVIEW_SIZE", PREVIEW_SIZE)
        .constant("STEP_LIMITS", StepLimits::default())
        .constant("TYPED_CHOICES", TypedChoices::default())
        .constant("USUAL_TIMELINE", Timeline::default())
        .constant("INSET_SIZE", INSET_SIZE)
        .commands(all_commands())
        .events(events::all())
}

cardioid_studio::with_commands!(commands! {
    |studio, app|
    prompt {
        directing_progress() -> Progress = studio.exports.directing.progress();
        stop_directing() -> () = studio.exports.directing.stop();

        is_fullscreen() -> bool = desktop::is_fullscreen(app)?;
        set_fullscreen(fullscreen: bool) -> () = desktop::set_fullscreen(app, fullscreen)?;
        acknowledge_quit_question() -> () = crate::quit::acknowledge();
        quit() -> () = app.exit(0);
        log_failure(message: String) -> () = logging::log_failure(&message);
    }
    slow {
        export_video(request: VideoRequest) -> bool = studio.exports.video(request).await?;
        unfinished_videos() -> Vec<UnfinishedVideo> = studio.exports.unfinished_videos();
        resume_video(path: PathBuf) -> () = studio.exports.resume_video(&path)?;
        discard_video(path: PathBuf) -> () = studio.exports.discard_video(&path)?;
        check_ffmpeg(encoding: Encoding) -> () = export::check_ffmpeg(encoding)?;
        outline_video(request: VideoRequest) -> Outline = studio.exports.directing.outline(request)?;
        draft_frame(request: VideoRequest, share: f64) -> Bytes =
            Bytes(studio.exports.directing.draft(request, share)?);
        pick_soundtrack() -> Option<PathBuf> = studio.exports.directing.pick_soundtrack().await?;
        pick_map_folder() -> Option<PathBuf> = studio.exports.directing.pick_map_folder().await?;
        open_timeline() -> Option<Timeline> = studio.exports.directing.open_timeline().await?;
        save_timeline(timeline: Timeline) -> bool = studio.exports.directing.save_timeline(&timeline)?;

        about() -> About = crate::about::gather(app)?;
        native_gpu() -> String = crate::about::native_gpu();
    }
    reading {
        open_arrivals() -> Option<Opened> = studio.opening.open(&arrivals::take())?;
    }
});
