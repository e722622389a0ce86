//! Files and links that come in, from wherever, and what becomes of them.
//!
//! They may arrive before the UI has started, so they wait in an inbox until it takes them.

mod arrivals;
pub mod share;
mod source;

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(desktop)]
pub use arrivals::single_instance;
use cardioid_core::location::Location;
use cardioid_library::formats::{self, Found, palette};
use cardioid_library::gallery::{Batch, Imported};
use serde::Serialize;
use source::{Opened, Source};
use specta::Type;
use tauri::{AppHandle, Manager};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;
use tauri_specta::Event;

use crate::error::{Error, Result};
use crate::gallery::with_library;
use crate::ipc::blocking;

/// Something is in the inbox.
#[derive(Clone, Serialize, Type, Event)]
pub struct Arrived;

#[derive(Default)]
pub struct Inbox {
    waiting: Vec<Source>,
    /// The entries that the user is choosing among. They can be thousands, so only their names go to the UI.
    offered: Vec<Found>,
}

fn inbox(app: &AppHandle) -> MutexGuard<'_, Inbox> {
    app.state::<Mutex<Inbox>>().inner().lock().unwrap_or_else(PoisonError::into_inner)
}

/// Call this before any plugin can deliver anything.
pub fn state() -> Mutex<Inbox> {
    Mutex::default()
}

pub fn setup(app: &AppHandle) -> tauri::Result<()> {
    arrivals::listen(app)
}

fn deliver(app: &AppHandle, sources: impl IntoIterator<Item = Source>) {
    inbox(app).waiting.extend(sources);
    if let Err(error) = Arrived.emit(app) {
        log::warn!("the window was not told of a file: {error}");
    }
}

async fn open_all(app: AppHandle, sources: Vec<Source>, importing: bool) -> Result<Option<Opened>> {
    let handle = app.clone();
    with_library(&app, move |library| match &sources[..] {
        [] => Ok(None),
        [only] if !importing => only.open(&handle, &library.gallery).map(Some),
        several => source::import(several, &handle, &library.gallery).map(Some),
    })
    .await
}

/// Opens what is in the inbox. Several files at once go into the gallery.
#[tauri::command]
#[specta::specta]
pub async fn open_arrivals(app: AppHandle) -> Result<Option<Opened>> {
    let sources = std::mem::take(&mut inbox(&app).waiting);
    open_all(app, sources, false).await
}

/// Asks for files, to open or, when `importing`, to add to the gallery.
#[tauri::command]
#[specta::specta]
pub async fn open_files(app: AppHandle, importing: bool) -> Result<Option<Opened>> {
    let mut dialog = app.dialog().file().set_title(if importing { "Import into the gallery" } else { "Open" });
    // Phones filter by media type, and know none for these extensions.
    if cfg!(desktop) {
        let palettes = if importing { &[][..] } else { &palette::EXTENSIONS };
        let cased =
            (formats::EXTENSIONS.iter().chain(palettes)).flat_map(|name| [name.to_string(), name.to_uppercase()]);
        let cased: Vec<_> = cased.collect();
        dialog = dialog.add_filter("Locations", &cased.iter().map(String::as_str).collect::<Vec<_>>());
    }
    let files = blocking(move || Ok(dialog.blocking_pick_files().unwrap_or_default())).await?;
    open_all(app, files.into_iter().map(Source::File).collect(), importing).await
}

/// Opens a link, or the text of a location file, from the clipboard.
#[tauri::command]
#[specta::specta]
pub async fn open_clipboard(app: AppHandle) -> Result<Option<Opened>> {
    let handle = app.clone();
    let read = move || handle.clipboard().read_text().map_err(|_| Error::invalid("there is no text on the clipboard"));
    open_all(app, vec![Source::Text(blocking(read).await?)], false).await
}

#[tauri::command]
#[specta::specta]
pub fn open_offered(app: AppHandle, index: u32) -> Result<Location> {
    let inbox = inbox(&app);
    let found = inbox.offered.get(index as usize).ok_or_else(|| Error::invalid("that file is no longer open"))?;
    found.location.as_ref().cloned().map_err(Error::invalid)
}

#[tauri::command]
#[specta::specta]
pub async fn import_offered(app: AppHandle, file: String) -> Result<Imported> {
    let batch = Batch::of(&inbox(&app).offered, &file);
    with_library(&app, move |library| Ok(library.gallery.import(batch)?)).await
}
