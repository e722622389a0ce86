//! The folder in which the user keeps Fractint's formula files.

use std::path::{Path, PathBuf};

use cardioid_library::store::Store;
use serde::{Deserialize, Serialize};

use crate::error::Result;

#[derive(Serialize, Deserialize)]
struct Saved {
    folder: PathBuf,
}

pub(super) struct FormulaFolder(Store);

impl FormulaFolder {
    pub fn new(home: &Path) -> Self {
        Self(Store::new(home.join("formula-folder.json"), 1))
    }

    /// If it is lost, the user is simply asked again.
    pub fn get(&self) -> Option<PathBuf> {
        self.0.load().ok().flatten().map(|saved: Saved| saved.folder)
    }

    pub fn set(&self, folder: PathBuf) -> Result<()> {
        Ok(self.0.save(&Saved { folder })?)
    }
}
