//! The commands that list, save and import palettes.

use std::sync::{Mutex, PoisonError};

use cardioid_core::look::{Gradient, Palette};
use cardioid_library::formats::palette::{EXTENSIONS, read};
use cardioid_library::palettes::Palettes;
use serde::Serialize;
use specta::Type;
use tauri::AppHandle;
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FsExt, OpenOptions};

use crate::error::{Error, Result};
use crate::ipc::blocking;

/// Changes read the file and write it back, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

async fn with_saved<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(Palettes) -> Result<T> + Send + 'static,
) -> Result<T> {
    let palettes = Palettes::new(&crate::app::home(app));
    blocking(move || {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        work(palettes)
    })
    .await
}

/// The stops of each built-in palette, under its name.
#[tauri::command]
#[specta::specta]
pub fn built_in_palettes() -> Vec<Gradient> {
    Palette::names().map(|name| Palette::Named(name.into()).gradient()).collect()
}

#[tauri::command]
#[specta::specta]
pub async fn saved_palettes(app: AppHandle) -> Result<Vec<Gradient>> {
    with_saved(&app, |palettes| palettes.list_or_set_aside().map_err(Error::failed)).await
}

/// Returns the gradient under the name it was given.
#[tauri::command]
#[specta::specta]
pub async fn save_palette(app: AppHandle, gradient: Gradient) -> Result<Gradient> {
    gradient.validate().map_err(Error::invalid)?;
    if gradient.name.trim().is_empty() {
        return Err(Error::invalid("give the palette a name"));
    }
    with_saved(&app, |palettes| Ok(palettes.add(vec![gradient])?.swap_remove(0))).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_palette(app: AppHandle, name: String) -> Result<()> {
    with_saved(&app, move |palettes| Ok(palettes.remove(&name)?)).await
}

#[derive(Serialize, Type)]
pub struct ImportedPalettes {
    saved: Vec<Gradient>,
    /// A sentence for each file that could not be read.
    failures: Vec<String>,
}

/// Asks for palette files, and saves every palette in them.
#[tauri::command]
#[specta::specta]
pub async fn import_palettes(app: AppHandle) -> Result<ImportedPalettes> {
    let picker = app.clone();
    let (gradients, failures) = blocking(move || Ok(pick_and_read(&picker))).await?;
    let saved = if gradients.is_empty() {
        gradients
    } else {
        with_saved(&app, |palettes| Ok(palettes.add(gradients)?)).await?
    };
    Ok(ImportedPalettes { saved, failures })
}

fn pick_and_read(app: &AppHandle) -> (Vec<Gradient>, Vec<String>) {
    let mut dialog = app.dialog().file();
    // Phones filter by media type, and these files have none. GTK's patterns heed letter case.
    if cfg!(desktop) {
        let upper = EXTENSIONS.map(str::to_uppercase);
        let both: Vec<&str> = EXTENSIONS.into_iter().chain(upper.iter().map(String::as_str)).collect();
        dialog = dialog.add_filter("Palettes", &both);
    }
    let (mut gradients, mut failures) = (Vec::new(), Vec::new());
    for place in dialog.blocking_pick_files().unwrap_or_default() {
        let stem =
            place.clone().into_path().ok().and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()));
        let name = stem.unwrap_or_else(|| "Imported".into());
        let file = app.fs().open(place, OpenOptions::new().read(true).clone());
        match file.map_err(Into::into).and_then(|file| read(file, &name)) {
            Ok(found) => gradients.extend(found),
            Err(error) => failures.push(format!("cannot import {name}: {error}")),
        }
    }
    (gradients, failures)
}
