//! The view on the screen, on its way out as a link or a file.

use cardioid_library::formats::{Format, link};
use tauri::AppHandle;
use tauri_plugin_clipboard_manager::ClipboardExt;

use crate::error::{Error, Result};
use crate::export::target::save_bytes;
use crate::view;

#[tauri::command]
#[specta::specta]
pub async fn copy_link(app: AppHandle) -> Result<()> {
    Ok(app.clipboard().write_text(link::write(&view::current(&app).location))?)
}

/// False if the user chose no file.
#[tauri::command]
#[specta::specta]
pub async fn export_location(app: AppHandle, format: Format) -> Result<bool> {
    let shown = view::current(&app);
    let needs_count = matches!(format, Format::Kfr | Format::F3) && shown.location.iterations.is_none();
    if needs_count && shown.iterations.is_none() {
        return Err(Error::invalid("wait for the picture to appear, so that its iterations are known"));
    }
    let text = format.write(&shown.location, || shown.iterations.unwrap_or_default()).map_err(Error::invalid)?;
    let name = format!("Location.{}", format.extension());
    let extension = format.extension().rsplit('.').next().unwrap_or_default();
    Ok(save_bytes(&app, &name, format.label(), &[extension], text.into_bytes()).await?.is_some())
}
