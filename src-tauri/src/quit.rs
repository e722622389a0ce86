//! Quitting while an export runs asks first, and leaves no temporary file behind.
//!
//! The page asks, because a system dialog with two buttons would quit on either Enter or Esc.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tauri::{AppHandle, RunEvent, WindowEvent};
use tauri_specta::Event;

use crate::events::QuitAsked;
use crate::ipc::studio;

const PATIENCE: Duration = Duration::from_secs(10);

#[cfg(target_os = "macos")]
const QUIT_ITEM: &str = "quit";

/// Since when the page has owed the user the question. A page that has hung must not keep the window open for good.
static UNASKED_SINCE: Mutex<Option<Instant>> = Mutex::new(None);

pub fn guard(app: &AppHandle, event: &RunEvent) {
    match event {
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. } => {
            let count = studio(app).exports.queue.count() as u32;
            if count > 0 && UNASKED_SINCE.lock().get_or_insert_with(Instant::now).elapsed() < PATIENCE {
                api.prevent_close();
                crate::desktop::raise(app);
                QuitAsked(count).emit(app).ok();
            }
        }
        #[cfg(target_os = "macos")]
        RunEvent::MenuEvent(item) if item.id() == QUIT_ITEM => {
            crate::desktop::window(app).map_or_else(|| app.exit(0), |window| drop(window.close()));
        }
        RunEvent::Exit => studio(app).exports.queue.abandon(PATIENCE),
        _ => {}
    }
}

/// The usual menu, but its Quit closes the window. The system's own Quit ends the app with no event that can refuse.
#[cfg(target_os = "macos")]
pub fn menu(app: &AppHandle) -> tauri::Result<tauri::menu::Menu<tauri::Wry>> {
    use tauri::menu::{Menu, MenuItem, MenuItemKind};

    let menu = Menu::default(app)?;
    if let Some(MenuItemKind::Submenu(own)) = menu.items()?.first() {
        own.remove_at(own.items()?.len() - 1)?;
        own.append(&MenuItem::with_id(app, QUIT_ITEM, "Quit Cardioid", true, Some("Cmd+Q"))?)?;
    }
    Ok(menu)
}

pub fn acknowledge() {
    *UNASKED_SINCE.lock() = None;
}
