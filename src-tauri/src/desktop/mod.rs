//! What a page cannot do for itself in a desktop window: go full screen, and get at a trackpad pinch on Linux.

#[cfg(target_os = "linux")]
pub mod pinch;

use serde::Serialize;
use specta::Type;
use tauri::Window;

use crate::error::Result;

/// One step of a trackpad pinch, at CSS pixel (x, y). The scale and the twist count from its beginning.
#[derive(Clone, Debug, Serialize, Type, tauri_specta::Event)]
pub struct Pinch {
    begins: bool,
    x: f64,
    y: f64,
    scale: f64,
    /// Radians, clockwise.
    twist: f64,
}

#[tauri::command]
#[specta::specta]
pub fn is_fullscreen(window: Window) -> Result<bool> {
    Ok(window.is_fullscreen()?)
}

/// A phone's window fills its screen already.
#[tauri::command]
#[specta::specta]
#[cfg_attr(mobile, allow(unused_variables))]
pub fn set_fullscreen(window: Window, fullscreen: bool) -> Result<()> {
    #[cfg(desktop)]
    window.set_fullscreen(fullscreen)?;
    Ok(())
}
