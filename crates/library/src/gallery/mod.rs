//! The gallery on disk: one file to a bookmark.
//!
//! Saving touches no other file, so it needs no lock, costs the same in any size of gallery, and damage to one
//! file reaches no other. Only changes to existing bookmarks, and imports, take turns.

mod archive;
mod catalogue;
mod entry;
mod import;
mod merge;

use std::io;
use std::path::{Path, PathBuf};

pub use archive::is_archive;
pub use catalogue::{Catalogue, Listed, Order, Query};
pub use entry::{Content, Edit, Entry};
pub use import::{Import, Imported};

use crate::disk::{self, Turn};
use crate::looks::Looks;
use crate::palettes::Palettes;
use crate::store::{self, Store, StoreError};

/// Of an entry's file and of an exported gallery.
pub const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum GalleryError {
    #[error("{0}")]
    Invalid(String),
    #[error("that bookmark is no longer in the gallery")]
    Missing,
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub type Result<T> = std::result::Result<T, GalleryError>;

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|cause| StoreError::Io { path: path.into(), cause }.into())
}

fn new_id() -> String {
    format!("{:016x}", getrandom::u64().expect("the system has random numbers"))
}

/// An id is a file's name without `.json`, and so must not lead out of its folder.
fn file_in(folder: &Path, id: &str, extension: &str) -> Result<PathBuf> {
    let name = format!("{id}{extension}");
    let is_plain = Path::new(&name).file_name().is_some_and(|plain| *plain == *name);
    if is_plain { Ok(folder.join(name)) } else { Err(GalleryError::Missing) }
}

#[derive(Clone, Debug)]
pub struct Gallery {
    folder: PathBuf,
    trash: PathBuf,
    thumbnails: PathBuf,
    /// They travel with an exported gallery.
    palettes: Palettes,
    looks: Looks,
}

impl Gallery {
    /// The gallery in a data folder. Nothing is made until something is saved.
    pub fn new(home: &Path) -> Self {
        Self {
            folder: home.join("gallery"),
            trash: home.join("trash"),
            thumbnails: home.join("thumbnails"),
            palettes: Palettes::new(home),
            looks: Looks::new(home),
        }
    }

    /// The removed bookmarks, as a gallery of their own. Removing one from there puts it back.
    pub fn trash(&self) -> Self {
        Self { folder: self.trash.clone(), trash: self.folder.clone(), ..self.clone() }
    }

    /// Returns the new id once the bookmark is on the disk.
    pub fn add(&self, entry: &Entry) -> Result<String> {
        let id = new_id();
        self.write(&id, entry)?;
        Ok(id)
    }

    pub fn get(&self, id: &str) -> Result<Entry> {
        let path = self.file(id)?;
        let entry: Entry = Store::new(path.clone(), VERSION).load()?.ok_or(GalleryError::Missing)?;
        entry
            .validate()
            .map_err(|cause| GalleryError::Invalid(format!("{} is not usable: {cause}", path.display())))?;
        Ok(entry)
    }

    pub fn edit(&self, id: &str, edit: Edit) -> Result<()> {
        let _turn = self.take_turn()?;
        let mut entry = self.get(id)?;
        let before = entry.clone();
        entry.apply(edit);
        if entry == before {
            return Ok(());
        }
        entry.edited = Some(entry::now());
        self.write(id, &entry)
    }

    /// Moves a bookmark to the trash.
    pub fn remove(&self, id: &str) -> Result<()> {
        let _turn = self.take_turn()?;
        let (from, mut to) = (self.file(id)?, self.trash().file(id)?);
        if !disk::exists(&from) {
            return Err(GalleryError::Missing);
        }
        if disk::exists(&to) {
            // An import brought the id back. The earlier holder makes way, and nothing is overwritten.
            let aside = self.trash().file(&new_id())?;
            if self.trash().get(id).is_ok() { at(&to, disk::rename(&to, aside))? } else { to = aside }
        }
        at(&self.trash, disk::create_dir_all(&self.trash))?;
        at(&from, disk::rename(&from, to))
    }

    /// Deletes a bookmark for good.
    pub fn erase(&self, id: &str) -> Result<()> {
        let _turn = self.take_turn()?;
        let file = self.file(id)?;
        if disk::exists(&file) { at(&file, disk::remove_file(&file)) } else { Err(GalleryError::Missing) }
    }

    /// Where a bookmark's picture is cached. It may be deleted at any time.
    pub fn thumbnail(&self, id: &str) -> Result<PathBuf> {
        file_in(&self.thumbnails, id, "")
    }

    pub fn clear_thumbnails(&self) -> Result<()> {
        if disk::exists(&self.thumbnails) {
            at(&self.thumbnails, disk::remove_dir_all(&self.thumbnails))
        } else {
            Ok(())
        }
    }

    fn file(&self, id: &str) -> Result<PathBuf> {
        file_in(&self.folder, id, ".json")
    }

    fn write(&self, id: &str, entry: &Entry) -> Result<()> {
        entry.validate()?;
        Ok(Store::new(self.file(id)?, VERSION).save(entry)?)
    }

    fn take_turn(&self) -> Result<Turn> {
        Ok(store::take_turn(&self.folder.with_file_name("gallery.lock"))?)
    }
}
