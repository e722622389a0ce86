//! The folder that runs share, and the record in it that says which video they are making.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::iterate::Backend;
use crate::video::survey::Survey;
use crate::video::{Settings, VideoError};

const RECORD: &str = "cardioid-video.json";
/// It changes whenever the same settings would give other frames.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record<S> {
    settings: Value,
    /// Kept so that all runs colour and divide the video alike, and only the first has to take it.
    survey: S,
}

pub struct Folder {
    pub path: PathBuf,
    settings: Value,
    is_ours: fn(&str) -> bool,
    is_new: bool,
}

/// The first field, by its innermost name, in which two documents differ.
fn difference<'a>(name: &'a str, one: &'a Value, other: &Value) -> Option<&'a str> {
    match one.as_object() {
        _ if one == other => None,
        Some(fields) => fields.iter().find_map(|(name, one)| difference(name, one, &other[name])).or(Some(name)),
        None => Some(name),
    }
}

impl Folder {
    /// Creates the folder, or refuses one with frames of another video. `is_ours` knows the names of frames.
    pub fn open(
        path: PathBuf,
        settings: &Settings,
        backend: Option<Backend>,
        is_ours: fn(&str) -> bool,
    ) -> Result<Self, VideoError> {
        let mut settings = json!(settings);
        settings["backend"] = json!(backend.map(|backend| format!("{backend:?}")));
        settings["version"] = VERSION.into();
        let folder = Self { is_new: !path.exists(), path, settings, is_ours };
        fs::create_dir_all(&folder.path)
            .and_then(|()| tempfile::tempfile_in(&folder.path))
            .map_err(folder.failure())?;
        // In this order, since another run may be writing its record and then its frames.
        if !folder.names()?.is_empty() & folder.recorded()?.is_none() {
            return Err(folder.other_video(format!("unknown ways, since {RECORD} is gone")));
        }
        Ok(folder)
    }

    pub fn failure(&self) -> impl Fn(io::Error) -> VideoError {
        |cause| VideoError::Write { path: self.path.clone(), cause }
    }

    fn other_video(&self, difference: String) -> VideoError {
        VideoError::OtherVideo { folder: self.path.clone(), difference }
    }

    fn names_where(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<String>, VideoError> {
        let entries = fs::read_dir(&self.path).map_err(self.failure())?;
        Ok(entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .filter(|name| is_wanted(name))
            .collect())
    }

    /// Of the finished frames or pieces.
    pub fn names(&self) -> Result<Vec<String>, VideoError> {
        self.names_where(self.is_ours)
    }

    fn recorded(&self) -> Result<Option<Survey>, VideoError> {
        let bytes = match fs::read(self.path.join(RECORD)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(self.failure())?,
        };
        let damaged = |error| self.other_video(format!("unknown ways, since {RECORD} is damaged ({error})"));
        let record: Record<Value> = serde_json::from_slice(&bytes).map_err(damaged)?;
        match difference("settings", &self.settings, &record.settings) {
            Some(name) => Err(self.other_video(format!("its {name:?} setting"))),
            None => serde_json::from_value(record.survey).map(Some).map_err(damaged),
        }
    }

    /// The recorded survey, or else the one that `take` makes. Of runs that start together, the first to finish counts.
    pub fn survey(&self, take: impl FnOnce() -> Result<Survey, VideoError>) -> Result<Survey, VideoError> {
        if let Some(survey) = self.recorded()? {
            return Ok(survey);
        }
        let record = Record { settings: self.settings.clone(), survey: take()? };
        let write = || {
            let mut builder = tempfile::Builder::new();
            let mut file = builder.suffix(".part").make_in(&self.path, |path| fs::File::create_new(path))?;
            io::Write::write_all(&mut file, &serde_json::to_vec(&record)?)?;
            file.as_file().sync_all()?;
            Ok(file.persist_noclobber(self.path.join(RECORD))?)
        };
        match write() {
            Ok(_) => Ok(record.survey),
            Err(error) => self.recorded()?.ok_or_else(|| self.failure()(error)),
        }
    }

    /// Removes what runs have written, and the folder too unless it holds something else.
    pub fn remove(&self) -> Result<(), VideoError> {
        for name in self.names_where(|name| (self.is_ours)(name) || name.ends_with(".part"))? {
            fs::remove_file(self.path.join(name)).map_err(self.failure())?;
        }
        fs::remove_file(self.path.join(RECORD)).ok();
        fs::remove_dir(&self.path).ok();
        Ok(())
    }

    /// A run that ends before its first frame must not stand in the way of one with other settings.
    pub fn remove_if_unused(&self) {
        if self.names().is_ok_and(|names| names.is_empty()) && self.recorded().is_ok() {
            fs::remove_file(self.path.join(RECORD)).ok();
            if self.is_new {
                fs::remove_dir(&self.path).ok();
            }
        }
    }
}
