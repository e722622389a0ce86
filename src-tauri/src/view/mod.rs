//! The live view: its state, its commands, and what other features may ask of it.

pub mod changes;
pub mod drawing;
pub mod julia;
mod saving;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_core::view::{Change, Explorer, Viewport};
pub use saving::{close, save};
use tauri::{AppHandle, Manager};
use tauri_specta::Event;

use crate::error::{Error, Result};

struct View {
    explorer: Explorer,
    /// What the UI was last told is on the screen.
    told: Viewport,
    /// Something to tell the user.
    notice: Option<String>,
}

/// A panic while drawing must not take every later view with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn view(app: &AppHandle) -> MutexGuard<'_, View> {
    lock(app.state::<Mutex<View>>().inner())
}

pub fn setup(app: &AppHandle) {
    let (saved, notice) = saving::start(app);
    let explorer = Explorer::restore(saved);
    app.manage(Mutex::new(View { told: explorer.viewport.clone(), explorer, notice }));
    app.manage(drawing::Drawing::default());
}

/// The view on the screen.
pub struct Shown {
    pub location: Location,
    /// In device pixels.
    pub size: Size,
    /// The limit that the screen uses, once it has been settled.
    pub iterations: Option<u32>,
}

pub fn current(app: &AppHandle) -> Shown {
    let view = view(app);
    let (mut location, size) = (view.explorer.location().clone(), view.explorer.viewport.size);
    let iterations = app.state::<drawing::Drawing>().iterations_at(&location);
    location.aspect.get_or_insert(view.explorer.viewport.aspect());
    Shown { location, size, iterations }
}

/// Flies to a location.
pub fn open(app: &AppHandle, location: Location) -> Result<()> {
    view(app).explorer.apply(Change::Open(location)).map_err(Error::invalid)?;
    saving::soon(app);
    Ok(changes::ViewChanged.emit(app)?)
}

/// The live view's reference orbits. It cannot draw a new view while they are locked.
pub fn references(app: &AppHandle) -> Arc<Mutex<References>> {
    app.state::<drawing::Drawing>().references.clone()
}
