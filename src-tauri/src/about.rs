//! What the About panel says of this build and this device.

use std::env::consts::{ARCH, OS};
use std::sync::LazyLock;

use cardioid_render::iterate::{Backend, Renderer};
use cardioid_studio::about::About;
use cardioid_studio::error::Result;
use tauri::{AppHandle, Manager};

use crate::logging;
use crate::shell::Home;

pub fn gather(app: &AppHandle) -> Result<About> {
    let system = format!("{OS} {ARCH}, webview {}", tauri::webview_version().as_deref().unwrap_or("unknown"));
    let log_file = logging::file(app).map(|file| file.display().to_string());
    About::new(system, app.state::<Home>().0.display().to_string(), log_file)
}

/// The adapter that exports can use, or why there is none. The first call opens and tests it, which takes a moment.
pub fn native_gpu() -> String {
    static NAME: LazyLock<String> =
        LazyLock::new(|| Renderer::new(Backend::Gpu).map_or_else(|error| error.to_string(), |gpu| gpu.describe()));
    NAME.clone()
}
