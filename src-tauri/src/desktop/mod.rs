//! What a page cannot do for itself in a desktop window: keep its size, go full screen, and get at a trackpad pinch on Linux.

#[cfg(desktop)]
pub mod arguments;
#[cfg(target_os = "linux")]
pub mod pinch;
#[cfg(desktop)]
pub mod remembered;

use cardioid_studio::error::Result;
use tauri::{AppHandle, Manager, WebviewWindow};

pub fn window(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window("main")
}

#[cfg_attr(mobile, allow(unused_variables))]
pub fn raise(app: &AppHandle) {
    #[cfg(desktop)]
    if let Some(window) = window(app) {
        window.unminimize().and_then(|()| window.set_focus()).ok();
    }
}

pub fn is_fullscreen(app: &AppHandle) -> Result<bool> {
    Ok(window(app).map_or(Ok(false), |window| window.is_fullscreen())?)
}

/// A phone's window fills its screen already.
#[cfg_attr(mobile, allow(unused_variables))]
pub fn set_fullscreen(app: &AppHandle, fullscreen: bool) -> Result<()> {
    #[cfg(desktop)]
    if let Some(window) = window(app) {
        window.set_fullscreen(fullscreen)?;
    }
    Ok(())
}
