//! What the studio asks of whatever it runs in.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::pin::Pin;

use cardioid_core::task::{Progress, Task};
use cardioid_library::orbits::OrbitCache;
use cardioid_render::iterate::Undecided;
use futures_lite::future::block_on;
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};

pub type Later<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub trait Shell: Dialogs + Clipboard + Storage + Events + Spawner + Send + Sync {
    /// A phone makes no videos, and its pictures are smaller.
    fn is_phone(&self) -> bool;
    /// The address of the browser build, to which shared links lead.
    fn site(&self) -> Option<String>;
    /// A browser has these in place of threads. Without them, jobs are done where they are asked for.
    fn workers(&self) -> Option<&dyn Workers> {
        None
    }
}

/// Each waits for the user, who may choose nothing.
pub trait Dialogs {
    fn pick_files<'a>(&'a self, title: &'a str, filter: Filter<'a>) -> Later<'a, Result<Vec<Address>>>;
    /// Asks where to save, suggesting `name`, and asks before naming a file that exists.
    fn pick_target(&self, name: &str, folder: Option<&Path>, filter: Filter) -> Option<Address>;
    fn pick_folder<'a>(&'a self, title: &'a str) -> Later<'a, Result<Option<PathBuf>>>;
}

pub trait Clipboard {
    fn read_text(&self) -> Later<'_, Result<Option<String>>>;
    fn write_text(&self, text: String) -> Result<()>;
}

pub trait Storage {
    /// The data folder, which the command line shares.
    fn home(&self) -> PathBuf;
    /// A folder for temporary files, and for what can be made again. It may not exist yet.
    fn cache(&self) -> Result<PathBuf>;
    fn orbits(&self) -> OrbitCache {
        OrbitCache::new(self.cache().ok())
    }
    fn document_name(&self, document: &str) -> String;
    fn read_document(&self, document: &str) -> io::Result<Box<dyn Readable>>;
    /// Empties the document. What is written counts once the writer is dropped.
    fn write_document(&self, document: &str) -> io::Result<Box<dyn Write>>;
    /// Gives up a document that has been saved.
    fn release_document(&self, _document: &str) {}
}

pub trait Events {
    fn emit(&self, event: Event);
}

pub trait Spawner {
    /// A panic in it must end nothing else.
    fn spawn(&self, work: Spawned);
}

/// Work that goes on by itself. In a shell without [`Workers`] it blocks, and so needs a thread of its own.
pub struct Spawned(Box<dyn FnOnce() -> Later<'static, ()> + Send>);

impl Spawned {
    pub(crate) fn new(work: impl AsyncFnOnce() + Send + 'static) -> Self {
        Self(Box::new(move || Box::pin(async move { work().await })))
    }

    pub fn start(self) -> Later<'static, ()> {
        self.0()
    }

    pub fn block(self) {
        block_on(self.start());
    }
}

/// Workers that share no memory with the studio. Each has a [`Workshop`](crate::work::Workshop).
pub trait Workers {
    /// How many are worth running at once.
    fn count(&self) -> usize;
    /// Has [`crate::jobs`] answer a job, with a task that mirrors this one.
    /// Each desk has one worker, which takes its jobs in turn.
    fn send(&self, desk: Desk, job: Vec<u8>, task: Task) -> Later<'_, Result<Vec<u8>>>;
}

/// Jobs at different desks never wait for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Desk {
    /// The first plans the live view, and all draw it.
    Drawing(usize),
    Sketches,
    Previews,
    Search,
    Inspection,
    Thumbnails(usize),
    Estimates,
    Exports,
}

pub trait Readable: Read + Seek {}

impl<T: Read + Seek> Readable for T {}

/// Where a file of the user's is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Path(PathBuf),
    /// One that only the shell can reach, such as Android's `content://…`.
    Document(String),
}

/// The kind of file that a dialog lists.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub label: &'a str,
    /// In lower case. The first is the usual one.
    pub extensions: &'a [&'a str],
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", content = "payload", rename_all = "kebab-case")]
pub enum Event {
    /// Something other than the UI changed the view.
    ViewChanged,
    /// The running export, then those that wait.
    ExportsChanged(Vec<ExportStatus>),
    ExportEnded {
        name: String,
        error: Option<Error>,
        undecided: Option<Undecided>,
    },
}

#[derive(Clone, Debug, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ExportStatus {
    pub id: u32,
    pub name: String,
    pub progress: Progress,
}
