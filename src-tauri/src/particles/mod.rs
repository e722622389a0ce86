//! Keeps the particle scene's settings, and saves its pictures.

pub mod picture;

use cardioid_core::particles::{ParticleSettings, VERSION};
use cardioid_library::store::Store;
use serde::{Deserialize, Serialize};
use specta::Type;
use tauri::AppHandle;

use crate::error::{Error, Result};
use crate::ipc::blocking;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(deserialize_with = "valid")]
    settings: ParticleSettings,
}

/// Settings out of range make the file a damaged one, which the store sets aside.
fn valid<'de, D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<ParticleSettings, D::Error> {
    let settings = ParticleSettings::deserialize(deserializer)?;
    settings.validate().map_err(serde::de::Error::custom)?;
    Ok(settings)
}

fn store(app: &AppHandle) -> Store {
    Store::new(crate::app::home(app).join("particles.json"), VERSION)
}

#[derive(Serialize, Type)]
pub struct LoadedParticles {
    settings: ParticleSettings,
    /// Why these are the default settings and not the saved ones.
    notice: Option<String>,
}

#[tauri::command]
#[specta::specta]
pub async fn load_particles(app: AppHandle) -> Result<LoadedParticles> {
    let (settings, notice) = match blocking(move || Ok(store(&app).load_or_set_aside::<Saved>())).await? {
        Ok(saved) => (saved.map(|saved| saved.settings), None),
        Err(notice) => (None, Some(notice)),
    };
    Ok(LoadedParticles { settings: settings.unwrap_or_default(), notice })
}

#[tauri::command]
#[specta::specta]
pub async fn keep_particles(app: AppHandle, settings: ParticleSettings) -> Result<()> {
    settings.validate().map_err(Error::invalid)?;
    blocking(move || Ok(store(&app).save(&Saved { settings })?)).await
}
