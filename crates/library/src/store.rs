//! The data folder, and versioned JSON files in it that survive a crash at any moment.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::disk::{self, Turn, write_durably};

/// The data folder on a desktop: `CARDIOID_HOME`, or `cardioid` in the user's data folder. It may not exist yet.
pub fn home() -> io::Result<PathBuf> {
    chosen_home().unwrap_or_else(|| ours_in(dirs::data_dir(), "data"))
}

/// The same for what can be made again: `cache` in `CARDIOID_HOME`, or `cardioid` in the user's cache folder.
pub fn cache() -> io::Result<PathBuf> {
    chosen_home().map_or_else(|| ours_in(dirs::cache_dir(), "cache"), |home| Ok(home?.join("cache")))
}

fn chosen_home() -> Option<io::Result<PathBuf>> {
    std::env::var_os("CARDIOID_HOME").filter(|folder| !folder.is_empty()).map(std::path::absolute)
}

fn ours_in(folder: Option<PathBuf>, kind: &str) -> io::Result<PathBuf> {
    let missing = || io::Error::other(format!("this account has no {kind} folder; set CARDIOID_HOME"));
    Ok(folder.ok_or_else(missing)?.join("cardioid"))
}

pub fn take_turn(path: &Path) -> Result<Turn, StoreError> {
    Turn::wait(path).map_err(|cause| StoreError::Io { path: path.into(), cause })
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: serde_json::Error },
    #[error("{} comes from a newer Cardioid, and is left as it is", path.display())]
    Newer { path: PathBuf },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// One JSON file: `"version"`, then the fields of a struct that has no field of that name.
#[derive(Clone, Debug)]
pub struct Store {
    path: PathBuf,
    version: u32,
}

impl Store {
    pub fn new(path: PathBuf, version: u32) -> Self {
        Self { path, version }
    }

    /// `None` if there is no such file.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>, StoreError> {
        let bytes = match disk::read(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(|cause| self.io(cause))?,
        };
        let json = bytes.trim_prefix("\u{feff}".as_bytes());
        let damaged = |cause| StoreError::Damaged { path: self.path.clone(), cause };
        if serde_json::from_slice::<Header>(json).map_err(damaged)?.version > self.version {
            return Err(StoreError::Newer { path: self.path.clone() });
        }
        serde_json::from_slice(json).map(Some).map_err(damaged)
    }

    /// Like [`Self::load`], but a damaged file is renamed so that saving cannot lose it.
    /// The error is a sentence for the user.
    pub fn load_or_set_aside<T: DeserializeOwned>(&self) -> Result<Option<T>, String> {
        self.load().map_err(|error| match error {
            StoreError::Damaged { .. } => {
                let now = disk::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
                let aside = self.path.with_extension(format!("damaged-{now}"));
                match disk::rename(&self.path, &aside) {
                    Ok(()) => format!("{error}. It was kept as {}.", aside.display()),
                    Err(cause) => format!("{error}. It could not be set aside: {cause}."),
                }
            }
            other => format!("{other}."),
        })
    }

    /// Refuses to replace a file of a newer version.
    pub fn save<T: Serialize>(&self, value: &T) -> Result<(), StoreError> {
        if let Err(error @ StoreError::Newer { .. }) = self.load::<Header>() {
            return Err(error);
        }
        let json = serde_json::to_vec_pretty(&Versioned { version: self.version, value }).map_err(io::Error::from);
        json.and_then(|json| write_durably(&self.path, &json)).map_err(|cause| self.io(cause))
    }

    fn io(&self, cause: io::Error) -> StoreError {
        StoreError::Io { path: self.path.clone(), cause }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note {
        text: String,
    }

    #[test]
    fn a_saved_value_comes_back_and_an_older_program_leaves_it_alone() {
        let folder = tempfile::tempdir().unwrap();
        let [older, newer] = [1, 2].map(|version| Store::new(folder.path().join("new/note.json"), version));
        assert_eq!(newer.load::<Note>().unwrap(), None);
        newer.save(&Note { text: "kept".into() }).unwrap();
        assert!(older.load_or_set_aside::<Note>().unwrap_err().contains("newer"));
        std::assert_matches!(older.save(&Note { text: "lost".into() }), Err(StoreError::Newer { .. }));
        assert_eq!(newer.load().unwrap(), Some(Note { text: "kept".into() }));
    }

    #[test]
    fn a_damaged_file_is_set_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().join("note.json"), 1);
        fs::write(&store.path, r#"{"version": 1, "te"#).unwrap();
        assert!(store.load_or_set_aside::<Note>().unwrap_err().contains("kept as"));
        let aside = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
        assert_eq!(fs::read_to_string(aside).unwrap(), r#"{"version": 1, "te"#);
        assert_eq!(store.load_or_set_aside::<Note>(), Ok(None));
    }
}
