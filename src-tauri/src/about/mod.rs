//! What the About panel says of this build and this device.

pub mod logging;

use std::env::consts::{ARCH, OS};
use std::sync::LazyLock;

use cardioid_render::iterate::{Backend, Renderer};
use serde::Serialize;
use specta::Type;
use tauri::AppHandle;

use crate::error::Result;
use crate::ipc::blocking;

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct About {
    version: &'static str,
    system: String,
    processor: String,
    data_folder: String,
    /// `None` if it could not be opened.
    log_file: Option<String>,
}

#[tauri::command]
#[specta::specta]
pub async fn about(app: AppHandle) -> Result<About> {
    blocking(move || {
        Ok(About {
            version: env!("CARGO_PKG_VERSION"),
            system: format!("{OS} {ARCH}, webview {}", tauri::webview_version().as_deref().unwrap_or("unknown")),
            processor: Renderer::new(Backend::Cpu)?.describe(),
            data_folder: crate::app::home(&app).display().to_string(),
            log_file: logging::file(&app).map(|file| file.display().to_string()),
        })
    })
    .await
}

/// The adapter that exports can use, or why there is none. The first call opens and tests it, which takes a moment.
#[tauri::command]
#[specta::specta]
pub async fn native_gpu() -> Result<String> {
    static NAME: LazyLock<String> =
        LazyLock::new(|| Renderer::new(Backend::Gpu).map_or_else(|error| error.to_string(), |gpu| gpu.describe()));
    blocking(|| Ok(NAME.clone())).await
}
