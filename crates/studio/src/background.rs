//! Work that must not hold up the live view.

use std::sync::OnceLock;
use std::time::Duration;

use async_channel::Receiver;
use futures_lite::FutureExt;
use futures_timer::Delay;
use rayon::ThreadPool;

use crate::error::{Error, Result};
use crate::shell::{Shell, Spawned};

/// Threads that give way to the live view. They are started when they are first needed.
pub struct LowPriority(OnceLock<Option<ThreadPool>>);

impl LowPriority {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.0.get_or_init(start) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn start() -> Option<ThreadPool> {
    use thread_priority::{ThreadPriority, set_current_thread_priority};

    /// Of 99, which is a niceness of 10: the live view comes first, yet a busy machine cannot starve an export.
    const PRIORITY: u8 = 23;

    let lower_priority = |_| {
        let priority = ThreadPriority::Crossplatform(PRIORITY.try_into().expect("the priority is in range"));
        if let Err(error) = set_current_thread_priority(priority) {
            log::warn!("exports run at normal priority: {error}");
        }
    };
    Some(rayon::ThreadPoolBuilder::new().start_handler(lower_priority).build().expect("threads can be started"))
}

/// A browser's worker has no other thread, and does the work itself.
#[cfg(target_family = "wasm")]
fn start() -> Option<ThreadPool> {
    None
}

/// Work that the shell has spawned.
pub struct Running<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Running<T> {
    pub fn start(shell: &dyn Shell, work: impl AsyncFnOnce() -> Result<T> + Send + 'static) -> Self {
        let (sender, receiver) = async_channel::bounded(1);
        shell.spawn(Spawned::new(async move || drop(sender.try_send(work().await))));
        Self(receiver)
    }

    /// A panic becomes an error.
    pub async fn outcome(&self) -> Result<T> {
        self.0.recv().await.unwrap_or_else(|_| Err(Error::failed("a fault in Cardioid; its log has more")))
    }

    /// `None` if it still runs after this long.
    pub async fn wait(&self, patience: Duration) -> Option<Result<T>> {
        let impatience = async {
            Delay::new(patience).await;
            None
        };
        async { Some(self.outcome().await) }.or(impatience).await
    }
}
