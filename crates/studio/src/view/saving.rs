//! Keeps the view on disk, a moment behind the screen.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cardioid_library::store::Store;
use futures_timer::Delay;
use parking_lot::Mutex;

use super::LiveView;
use crate::explorer::SavedView;
use crate::shell::{Event, Spawned};

/// It rises with the location's, or an earlier release would take the file for damaged and set it aside.
const VERSION: u32 = 2;
const DELAY: Duration = Duration::from_millis(250);

pub struct Saving {
    store: Store,
    is_due: AtomicBool,
    disk: Mutex<Disk>,
}

struct Disk {
    holds: SavedView,
    /// The user has been told, and is not told again until saving has worked.
    failing: bool,
}

impl Saving {
    /// With what the last run left, and why not if it could not be read.
    pub fn load(home: &Path) -> (Self, SavedView, Option<String>) {
        let store = Store::new(home.join("view.json"), VERSION);
        let (saved, notice) = match store.load_or_set_aside::<SavedView>() {
            Ok(saved) => (saved.unwrap_or_default(), None),
            Err(reason) => (SavedView::default(), Some(format!("The last view could not be restored. {reason}"))),
        };
        let disk = Disk { holds: saved.clone(), failing: notice.is_some() };
        (Self { store, is_due: false.into(), disk: disk.into() }, saved, notice)
    }
}

impl LiveView {
    pub(super) fn save_soon(self: &Arc<Self>) {
        if self.saving.is_due.swap(true, Ordering::SeqCst) {
            return;
        }
        let view = Arc::downgrade(self);
        self.crew.shell.spawn(Spawned::new(async move || {
            Delay::new(DELAY).await;
            if let Some(view) = view.upgrade() {
                view.saving.is_due.store(false, Ordering::SeqCst);
                view.save();
            }
        }));
    }

    /// Puts it on disk that a view is about to be drawn for the first time, in case that is fatal.
    pub(crate) fn save_before_drawing(&self) {
        let undrawn = self.present.lock().explorer.saved().undrawn;
        if undrawn && !self.saving.disk.lock().holds.undrawn {
            self.save();
        }
    }

    /// Saves now, and waits for the disk.
    pub fn save(&self) {
        let mut disk = self.saving.disk.lock();
        let saved = self.present.lock().explorer.saved();
        if saved == disk.holds {
            return;
        }
        match self.saving.store.save(&saved) {
            Ok(()) => *disk = Disk { holds: saved, failing: false },
            Err(_) if disk.failing => {}
            Err(error) => {
                log::warn!("the view could not be saved: {error}");
                disk.failing = true;
                self.present.lock().notice = Some(format!("The view could not be saved. {error}."));
                self.crew.shell.emit(Event::ViewChanged);
            }
        }
    }

    /// Saves on a clean exit or a suspension, after which the view is restored even if it was never drawn.
    pub fn close(&self) {
        self.present.lock().explorer.undrawn = false;
        self.save();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explorer::FieldSource;

    const VERSION_1: &str = include_str!("../../tests/samples/view-v1.json");

    fn load(json: &str) -> Result<SavedView, String> {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("view.json"), json).unwrap();
        let (_, saved, notice) = Saving::load(home.path());
        notice.map_or(Ok(saved), Err)
    }

    #[test]
    fn version_1_opens_whole_however_an_editor_saved_it() {
        let saved = load(VERSION_1).unwrap();
        assert_eq!(saved.mandelbrot.re.to_string(), "-0.743643887037158704752191506114774");
        assert_eq!((saved.location.iterations, saved.settings.source), (Some(5000), FieldSource::Native));
        assert_eq!(load(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))), Ok(saved));
    }

    #[test]
    fn the_first_release_is_told_to_leave_a_saved_view_alone() {
        let home = tempfile::tempdir().unwrap();
        let (saving, ..) = Saving::load(home.path());
        saving.store.save(&load(VERSION_1).unwrap()).unwrap();
        let first = Store::new(home.path().join("view.json"), 1);
        assert!(first.load_or_set_aside::<SavedView>().unwrap_err().contains("newer"));
        assert_eq!(Ok(Saving::load(home.path()).1), load(VERSION_1));
    }

    #[test]
    fn an_impossible_location_counts_as_damage() {
        assert!(load(&VERSION_1.replace("1e-20", "0")).unwrap_err().contains("greater than zero"));
    }
}
