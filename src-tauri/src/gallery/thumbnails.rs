//! Bookmarks' pictures, drawn in the background when a card first needs one and then kept on disk.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::task::{Cancelled, Task};
use cardioid_library::gallery::Content;
use cardioid_library::store::write_atomically;
use cardioid_render::export::thumbnail;
use rayon::ThreadPool;
use tauri::{AppHandle, Manager};
use tokio::sync::Semaphore;

use super::with_library;
use crate::error::{ErrorCode, Result};
use crate::export::low_priority_pool;
use crate::ipc::{Bytes, blocking};

const SIZE: Size = Size { width: 320, height: 200 };
/// A picture that takes longer starts again in the slow lane, so that it holds up no quick one.
const QUICK: Duration = Duration::from_secs(3);

/// Draws one picture at a time, on threads that neither an export nor the other lane can occupy.
struct Lane {
    turn: Semaphore,
    pool: LazyLock<Arc<ThreadPool>>,
}

impl Default for Lane {
    fn default() -> Self {
        Self { turn: Semaphore::new(1), pool: LazyLock::new(|| low_priority_pool().into()) }
    }
}

#[derive(Default)]
pub struct Thumbnails {
    /// The requests that the UI still wants, by its own ticket, with the attempt that is running.
    wanted: Mutex<HashMap<u32, Task>>,
    quick_lane: Lane,
    slow_lane: Lane,
}

impl Thumbnails {
    fn wanted(&self) -> MutexGuard<'_, HashMap<u32, Task>> {
        self.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn attempt(&self, ticket: u32, location: Location, lane: &Lane, limit: Duration) -> Result<Vec<u8>> {
        let _turn = lane.turn.acquire().await?;
        let task = Task::default();
        *self.wanted().get_mut(&ticket).ok_or(Cancelled)? = task.clone();
        let (worker, pool) = (task.clone(), Arc::clone(&lane.pool));
        let drawing = blocking(move || Ok(pool.install(|| thumbnail(&location, SIZE, &worker))?));
        let outcome = tokio::time::timeout(limit, drawing).await;
        task.check()?;
        task.cancel();
        outcome.map_err(|_| Cancelled)?
    }

    async fn draw(&self, ticket: u32, location: Location) -> Result<Vec<u8>> {
        match self.attempt(ticket, location.clone(), &self.quick_lane, QUICK).await {
            Err(error) if error.code == ErrorCode::Cancelled => {
                self.attempt(ticket, location, &self.slow_lane, Duration::MAX).await
            }
            outcome => outcome,
        }
    }
}

async fn load_or_draw(app: &AppHandle, id: String, ticket: u32, redraw: bool) -> Result<Vec<u8>> {
    let key = id.clone();
    let cached = with_library(app, move |library| Ok(std::fs::read(library.gallery.thumbnail(&key)?).ok())).await?;
    if let Some(picture) = cached.filter(|picture| !redraw && !picture.is_empty()) {
        return Ok(picture);
    }
    let key = id.clone();
    let entry = with_library(app, move |library| Ok(library.gallery.get(&key)?)).await?;
    let Content::Location { location } = entry.content else { return Ok(Vec::new()) };
    let picture = app.state::<Thumbnails>().draw(ticket, *location).await?;
    if let Err(error) = gallery_keep_thumbnail(app.clone(), id, picture.clone()).await {
        log::warn!("a thumbnail was not kept: {}", error.message);
    }
    Ok(picture)
}

/// Empty for a particle scene that has none yet, which only the UI can draw.
#[tauri::command]
#[specta::specta]
pub async fn gallery_thumbnail(app: AppHandle, id: String, ticket: u32, redraw: bool) -> Result<Bytes> {
    app.state::<Thumbnails>().wanted().insert(ticket, Task::default());
    let picture = load_or_draw(&app, id, ticket, redraw).await;
    app.state::<Thumbnails>().wanted().remove(&ticket);
    picture.map(Bytes)
}

/// For a card that has left the screen.
#[tauri::command]
#[specta::specta]
pub async fn gallery_cancel_thumbnail(app: AppHandle, ticket: u32) {
    if let Some(task) = app.state::<Thumbnails>().wanted().remove(&ticket) {
        task.cancel();
    }
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_keep_thumbnail(app: AppHandle, id: String, picture: Vec<u8>) -> Result<()> {
    with_library(&app, move |library| Ok(write_atomically(&library.gallery.thumbnail(&id)?, &picture)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn gallery_clear_thumbnails(app: AppHandle) -> Result<()> {
    with_library(&app, |library| Ok(library.gallery.clear_thumbnails()?)).await
}
