//! The search for a minibrot. One runs at a time.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use cardioid_core::finder::{self, FindError, Way};
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use cardioid_core::task::{Progress, Task};
use serde::Serialize;
use specta::Type;
use tauri::AppHandle;

use crate::error::{Error, Result};
use crate::ipc::blocking;
use crate::view::{self, Shown};

static LATEST: LazyLock<Mutex<Task>> = LazyLock::new(Mutex::default);

fn latest() -> MutexGuard<'static, Task> {
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A minibrot, and the views on the way to it. Those past the smallest span are missing.
#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FoundMinibrot {
    period: u32,
    size: Decimal,
    half: Location,
    three_quarters: Option<Location>,
    whole: Option<Location>,
}

/// Searches near `cursor`, in device pixels, or else in the whole view. It leaves the view as it is.
#[tauri::command]
#[specta::specta]
pub async fn find_minibrot(app: AppHandle, cursor: Option<[f64; 2]>) -> Result<FoundMinibrot> {
    let (task, Shown { location, size, .. }) = (Task::default(), view::current(&app));
    if cursor.iter().flatten().any(|part| part.abs() > 1e6) {
        return Err(Error::invalid("the cursor is not on the screen"));
    }
    std::mem::replace(&mut *latest(), task.clone()).cancel();
    let search = move || {
        let minibrot = finder::find(&location, size, cursor, &task)?;
        Ok(FoundMinibrot {
            period: minibrot.period,
            size: Decimal::from_wide(minibrot.size, 2),
            half: minibrot.approach(&location, Way::Half)?,
            three_quarters: minibrot.approach(&location, Way::ThreeQuarters).ok(),
            whole: minibrot.approach(&location, Way::Whole).ok(),
        })
    };
    let coded = |error| match error {
        FindError::Cancelled(cancelled) => cancelled.into(),
        other => Error::invalid(other),
    };
    blocking(move || search().map_err(coded)).await
}

#[tauri::command]
#[specta::specta]
pub fn search_progress() -> Progress {
    latest().progress()
}

#[tauri::command]
#[specta::specta]
pub fn cancel_search() {
    latest().cancel();
}
