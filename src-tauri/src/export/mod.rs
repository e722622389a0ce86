//! Saving things where the user picks, and the queue that long exports wait in.

mod document;
pub mod picture;
pub mod queue;
mod quit;
pub mod target;

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tauri::plugin::{Builder, TauriPlugin};
use tauri::{Manager, Wry};
use thread_priority::{ThreadPriority, set_current_thread_priority};

/// Of 99, which is a niceness of 10: the live view comes first, yet a busy machine cannot starve an export.
const PRIORITY: u8 = 23;

static POOL: LazyLock<ThreadPool> = LazyLock::new(low_priority_pool);

/// A new pool whose threads give way to the live view.
pub fn low_priority_pool() -> ThreadPool {
    let lower_priority = |_| {
        let priority = ThreadPriority::Crossplatform(PRIORITY.try_into().expect("the priority is in range"));
        if let Err(error) = set_current_thread_priority(priority) {
            log::warn!("exports run at normal priority: {error}");
        }
    };
    ThreadPoolBuilder::new().start_handler(lower_priority).build().expect("threads can be started")
}

/// Runs `work`, and all that it spreads over rayon, on threads that give way to the live view.
pub fn background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    POOL.install(work)
}

pub fn plugin() -> TauriPlugin<Wry> {
    Builder::new("export")
        .setup(|app, _| {
            app.manage(queue::Queue::default());
            app.manage(picture::Estimator::default());
            Ok(())
        })
        .on_event(quit::guard)
        .build()
}
