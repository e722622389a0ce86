//! Saves a picture that the scene has drawn.

use base64::prelude::{BASE64_STANDARD, Engine};
use tauri::AppHandle;

use crate::error::Result;
use crate::export::target;
use crate::ipc::blocking;

/// Asks where to save a PNG, which comes as Base64 because Android has no binary requests. Answers whether it did.
#[tauri::command]
#[specta::specta]
pub async fn save_particle_picture(app: AppHandle, png: String) -> Result<bool> {
    let bytes = blocking(move || Ok(BASE64_STANDARD.decode(png)?)).await?;
    Ok(target::save_bytes(&app, "Cardioid particles.png", "PNG picture", &["png"], bytes).await?.is_some())
}
