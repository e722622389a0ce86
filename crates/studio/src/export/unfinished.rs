//! The videos that were started and are not complete. Each one's folder has its settings, so only its place is kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardioid_core::frame::Size;
use cardioid_library::store::Store;
use cardioid_render::video::{Output, Started};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::error::{Error, Result};

const VERSION: u32 = 1;

#[derive(Debug, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct UnfinishedVideo {
    /// Of the movie, or of the folder of frames.
    pub path: PathBuf,
    pub name: String,
    pub size: Size,
    pub frames: u32,
    pub frames_done: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    movies: Vec<PathBuf>,
    frames: Vec<PathBuf>,
}

pub(super) struct Unfinished {
    /// Changes read the file and write it back, so they take turns.
    store: Mutex<Store>,
    /// Those that run or wait.
    queued: Mutex<Vec<Output>>,
}

/// A video's place in the queue, which it keeps until this is dropped.
pub(super) struct Claim {
    unfinished: Arc<Unfinished>,
    pub output: Output,
}

fn path(output: &Output) -> &Path {
    let (Output::Movie(path) | Output::Frames(path)) = output;
    path
}

pub(super) fn name(output: &Output) -> String {
    path(output).file_name().unwrap_or_default().to_string_lossy().into()
}

impl Unfinished {
    pub fn new(home: &Path) -> Arc<Self> {
        Arc::new(Self { store: Store::new(home.join("videos.json"), VERSION).into(), queued: Mutex::default() })
    }

    /// One on a disk that is not there is left out, and shows again with the disk.
    pub fn list(&self) -> Vec<UnfinishedVideo> {
        let describe = |output: Output| {
            let Started { settings, frames, frames_done } = output.started()?;
            let (path, name) = (path(&output).into(), name(&output));
            Some(UnfinishedVideo { path, name, size: settings.size, frames, frames_done })
        };
        self.outputs().into_iter().filter(|output| !self.queued.lock().contains(output)).filter_map(describe).collect()
    }

    pub fn find(&self, wanted: &Path) -> Result<(Output, Started)> {
        let output = self.outputs().into_iter().find(|output| path(output) == wanted);
        (output.and_then(|output| output.started().map(|started| (output, started))))
            .ok_or_else(|| Error::invalid("nothing is left of that video"))
    }

    pub fn claim(self: &Arc<Self>, output: Output) -> Result<Claim> {
        let mut queued = self.queued.lock();
        if queued.contains(&output) {
            return Err(Error::invalid(format!("{} is being made already", name(&output))));
        }
        queued.push(output.clone());
        Ok(Claim { unfinished: self.clone(), output })
    }

    fn outputs(&self) -> Vec<Output> {
        let Saved { movies, frames } = load(&self.store.lock());
        movies.into_iter().map(Output::Movie).chain(frames.into_iter().map(Output::Frames)).collect()
    }
}

fn load(store: &Store) -> Saved {
    store.load_or_set_aside().inspect_err(|problem| log::warn!("{problem}")).ok().flatten().unwrap_or_default()
}

impl Claim {
    /// A video can be made without being listed, so a failure is only logged.
    pub fn set_listed(&self, is_listed: bool) {
        let store = self.unfinished.store.lock();
        let mut saved = load(&store);
        let paths = if matches!(self.output, Output::Movie(_)) { &mut saved.movies } else { &mut saved.frames };
        paths.retain(|other| other != path(&self.output));
        paths.extend(is_listed.then(|| path(&self.output).into()));
        if let Err(error) = store.save(&saved) {
            log::warn!("the list of unfinished videos was not saved: {error}");
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.unfinished.queued.lock().retain(|output| *output != self.output);
    }
}
