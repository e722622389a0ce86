//! The window opens in the place and the size in which it was closed.

use std::path::PathBuf;

use tauri_plugin_window_state::{Builder, DEFAULT_FILENAME, StateFlags};

fn file() -> PathBuf {
    cardioid_library::store::home().map_or(DEFAULT_FILENAME.into(), |home| home.join("window.json"))
}

pub fn plugin() -> tauri::plugin::TauriPlugin<tauri::Wry> {
    let flags = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    // The plugin joins this to a folder of its own, which an absolute path replaces.
    Builder::new().with_filename(file().to_string_lossy()).with_state_flags(flags).build()
}

/// There the size that the plugin saves includes GTK's title bar and shadow, and the size that it restores does not.
/// The window would grow with every launch.
#[cfg(target_os = "linux")]
pub mod wayland {
    use gtk::gdk::WindowState;
    use gtk::prelude::*;
    use parking_lot::Mutex;

    /// Of the page alone, in physical pixels, when the window last had a size of its own.
    static SIZE: Mutex<Option<[i32; 2]>> = Mutex::new(None);

    pub fn watch_size(app: &tauri::AppHandle) -> tauri::Result<()> {
        let Some(window) = crate::desktop::window(app) else { return Ok(()) };
        let window = window.gtk_window()?;
        if WidgetExt::display(&window).backend().is_wayland() {
            window.connect_size_allocate(|window, _| {
                let fills_screen = WindowState::MAXIMIZED | WindowState::FULLSCREEN;
                if window.window().is_some_and(|surface| !surface.state().intersects(fills_screen)) {
                    *SIZE.lock() = Some(<[i32; 2]>::from(window.size()).map(|side| side * window.scale_factor()));
                }
            });
        }
        Ok(())
    }

    /// To follow the plugin's own saving, at exit.
    pub fn save_size() -> std::io::Result<()> {
        let Some([width, height]) = *SIZE.lock() else { return Ok(()) };
        let mut windows: serde_json::Value = serde_json::from_slice(&std::fs::read(super::file())?)?;
        if let Some(main) = windows.get_mut("main") {
            (main["width"], main["height"]) = (width.into(), height.into());
        }
        cardioid_library::file::write_durably(&super::file(), &serde_json::to_vec_pretty(&windows)?)
    }
}
