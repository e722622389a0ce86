//! The gallery's commands. The UI gets the ids that match a query, then the cards that it has room to show.

mod card;
pub mod thumbnails;

use std::sync::{Arc, Mutex, Once, PoisonError};

use card::Card;
use cardioid_core::particles::ParticleSettings;
use cardioid_library::gallery::{Batch, Catalogue, Change, Content, Entry, Gallery, Imported, Query};
use serde::Serialize;
use specta::Type;
use tauri::{AppHandle, Manager};

use crate::error::Result;
use crate::export::target::save_bytes;
use crate::ipc::blocking;

pub struct Library {
    pub gallery: Gallery,
    catalogue: Mutex<Catalogue>,
    first_look: Once,
}

impl Library {
    fn catalogue(&self) -> std::sync::MutexGuard<'_, Catalogue> {
        self.catalogue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The catalogue as the folder now is, since the command line writes there too.
    fn refreshed(&self) -> Result<std::sync::MutexGuard<'_, Catalogue>> {
        self.first_look.call_once(|| {
            if let Err(error) = self.gallery.offer_starters() {
                log::warn!("the starter places were not added: {error}");
            }
        });
        let mut catalogue = self.catalogue();
        catalogue.refresh(&self.gallery)?;
        Ok(catalogue)
    }
}

pub fn setup(app: &AppHandle) {
    let gallery = Gallery::new(&crate::app::home(app));
    let library = Arc::new(Library { gallery, catalogue: Mutex::default(), first_look: Once::new() });
    app.manage(library.clone());
    app.manage(thumbnails::Thumbnails::default());
    // Read ahead, so that a large gallery opens at once. A failure shows when it is opened.
    std::thread::spawn(move || drop(library.refreshed()));
}

/// Runs work that touches the disk off the main thread.
pub async fn with_library<T: Send + 'static>(
    app: &AppHandle,
    work: impl FnOnce(&Library) -> Result<T> + Send + 'static,
) -> Result<T> {
    let library = app.state::<Arc<Library>>().inner().clone();
    blocking(move || work(&library)).await
}

#[derive(Serialize, Type)]
pub struct GalleryListing {
    /// Of the bookmarks that match, in order.
    ids: Vec<String>,
    total: u32,
    /// A sentence for each file that cannot be read.
    problems: Vec<String>,
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_list(app: AppHandle, query: Query) -> Result<GalleryListing> {
    with_library(&app, move |library| {
        let catalogue = library.refreshed()?;
        let ids = catalogue.select(&query).iter().map(|listed| listed.id.clone()).collect();
        Ok(GalleryListing { ids, total: catalogue.all().count() as u32, problems: catalogue.problems() })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_cards(app: AppHandle, ids: Vec<String>) -> Result<Vec<Card>> {
    with_library(&app, move |library| {
        let catalogue = library.catalogue();
        Ok(ids.iter().filter_map(|id| Some(Card::new(id.clone(), &catalogue.get(id)?.entry))).collect())
    })
    .await
}

/// Saves a particle scene, or else the view on the screen.
#[tauri::command]
#[specta::specta]
pub async fn gallery_save(app: AppHandle, particles: Option<ParticleSettings>) -> Result<Card> {
    let content = match particles {
        Some(particles) => Content::Particles { particles },
        None => crate::view::current(&app).location.into(),
    };
    let entry = Entry::new(card::default_name(&content), content);
    with_library(&app, move |library| Ok(Card::new(library.gallery.add(&entry)?, &entry))).await
}

/// Flies to a bookmark. A particle scene is returned, for the UI to start.
#[tauri::command]
#[specta::specta]
pub async fn gallery_open(app: AppHandle, id: String) -> Result<Option<ParticleSettings>> {
    match with_library(&app, move |library| Ok(library.gallery.get(&id)?)).await?.content {
        Content::Location { location } => crate::view::open(&app, *location).map(|()| None),
        Content::Particles { particles } => Ok(Some(particles)),
    }
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_edit(app: AppHandle, id: String, change: Change) -> Result<()> {
    with_library(&app, move |library| {
        library.gallery.edit(&id, change)?;
        library.catalogue().forget(&id);
        Ok(())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_remove(app: AppHandle, id: String) -> Result<()> {
    with_library(&app, move |library| Ok(library.gallery.remove(&id)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_restore(app: AppHandle, id: String) -> Result<()> {
    with_library(&app, move |library| Ok(library.gallery.trash().remove(&id)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_add_starters(app: AppHandle) -> Result<Imported> {
    with_library(&app, |library| Ok(library.gallery.import(Batch::starters())?)).await
}

/// False if the user chose no file.
#[tauri::command]
#[specta::specta]
pub async fn gallery_export(app: AppHandle) -> Result<bool> {
    let archive = with_library(&app, |library| Ok(library.refreshed()?.export())).await?;
    Ok(save_bytes(&app, "Cardioid gallery.json", "Cardioid gallery", &["json"], archive.into_bytes()).await?.is_some())
}
