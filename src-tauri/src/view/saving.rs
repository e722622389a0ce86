//! Keeps the view on disk, a moment behind the screen.

use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use cardioid_core::view::SavedView;
use cardioid_library::saved_view;
use cardioid_library::store::Store;
use tauri::{AppHandle, Manager};
use tauri_specta::Event;

use super::changes::ViewChanged;
use super::{lock, view};

const DELAY: Duration = Duration::from_millis(250);

struct Saving {
    store: Store,
    wake: SyncSender<()>,
    disk: Mutex<Disk>,
}

struct Disk {
    holds: SavedView,
    /// The user has been told, and is not told again until saving has worked.
    failing: bool,
}

/// What the last run left, and why not if it could not be read.
pub(super) fn start(app: &AppHandle) -> (SavedView, Option<String>) {
    let store = saved_view::store(&crate::app::home(app));
    let (saved, notice) = match store.load_or_set_aside::<SavedView>() {
        Ok(saved) => (saved.unwrap_or_default(), None),
        Err(reason) => (SavedView::default(), Some(format!("The last view could not be restored. {reason}"))),
    };
    let (wake, woken) = sync_channel(1);
    app.manage(Saving { store, wake, disk: Mutex::new(Disk { holds: saved.clone(), failing: notice.is_some() }) });
    let app = app.clone();
    std::thread::spawn(move || {
        for () in woken {
            std::thread::sleep(DELAY);
            save(&app);
        }
    });
    (saved, notice)
}

pub(super) fn soon(app: &AppHandle) {
    // A full channel means that a save is already due.
    let _ = app.state::<Saving>().wake.try_send(());
}

/// Puts it on disk that a view is about to be drawn for the first time, in case that is fatal.
pub(super) fn before_drawing(app: &AppHandle) {
    let undrawn = view(app).explorer.undrawn;
    if undrawn && !lock(&app.state::<Saving>().disk).holds.undrawn {
        save(app);
    }
}

/// Saves now, and waits for the disk.
pub fn save(app: &AppHandle) {
    let saving = app.state::<Saving>();
    let mut disk = lock(&saving.disk);
    let saved = view(app).explorer.saved();
    if saved == disk.holds {
        return;
    }
    match saving.store.save(&saved) {
        Ok(()) => *disk = Disk { holds: saved, failing: false },
        Err(_) if disk.failing => {}
        Err(error) => {
            log::warn!("the view could not be saved: {error}");
            disk.failing = true;
            view(app).notice = Some(format!("The view could not be saved. {error}."));
            let _ = ViewChanged.emit(app);
        }
    }
}

/// Saves on a clean exit or a suspension, after which the view is restored even if it was never drawn.
pub fn close(app: &AppHandle) {
    view(app).explorer.undrawn = false;
    save(app);
}
