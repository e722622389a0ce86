//! What the studio asks of whatever it runs in.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use cardioid_core::task::Progress;
use cardioid_library::orbits::OrbitCache;
use cardioid_render::iterate::Undecided;
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};

pub trait Shell: Dialogs + Clipboard + Storage + Events + Spawner + Send + Sync {
    /// A phone makes no videos, and its pictures are smaller.
    fn is_phone(&self) -> bool;
    /// The address of the browser build, to which shared links lead.
    fn site(&self) -> Option<String>;
}

/// Each waits for the user, who may choose nothing.
pub trait Dialogs {
    fn pick_files(&self, title: &str, filter: Filter) -> Vec<Address>;
    /// Asks where to save, suggesting `name`, and asks before naming a file that exists.
    fn pick_target(&self, name: &str, folder: Option<&Path>, filter: Filter) -> Option<Address>;
    fn pick_folder(&self, title: &str) -> Result<Option<PathBuf>>;
}

pub trait Clipboard {
    fn read_text(&self) -> Option<String>;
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
    /// Gives up the right to a document that has been saved.
    fn release_document(&self, _document: &str) {}
}

pub trait Events {
    fn emit(&self, event: Event);
}

pub trait Spawner {
    /// Starts work that may block. A panic in it must end nothing else.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>);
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

#[derive(Clone, Debug)]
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
