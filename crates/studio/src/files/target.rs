//! Asks the user where to save, and writes there without leaving a partial file.

use std::fs::File;
use std::io::{Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardioid_library::file::write_file;

use super::document::deliver;
use crate::error::{Error, Result};
use crate::shell::{Address, Filter, Shell};

/// A path on a desktop, a document from a phone's picker, or a browser's download.
pub struct Target {
    shell: Arc<dyn Shell>,
    address: Address,
    /// The file's name, for messages.
    pub name: String,
}

/// These end a name as a file's kind, where other letters after a point are part of the name.
const KINDS: &str = "png jpg jpeg npy tif tiff webp gif bmp avif exr mp4 mov mkv avi webm json kfr toml txt";

/// GTK's dialog adds no extension by itself. One of another kind gives way, since it would name the file wrongly.
fn with_extension(path: &Path, extensions: &[&str]) -> PathBuf {
    let has = |wanted: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    match extensions.first() {
        _ if extensions.iter().any(has) => path.to_owned(),
        Some(usual) if KINDS.split(' ').any(|kind| has(&kind)) => path.with_extension(usual),
        Some(usual) => path.with_added_extension(usual),
        None => path.to_owned(),
    }
}

/// Asks where to save `bytes`, and saves them. False if the dialog was dismissed.
pub fn save_bytes(shell: &Arc<dyn Shell>, name: &str, filter: Filter, bytes: &[u8]) -> Result<bool> {
    let Some(target) = Target::pick(shell, name, filter) else { return Ok(false) };
    target.save(bytes).map(|()| true)
}

impl Target {
    /// Opens the save dialog, suggesting `name`. `None` if it was dismissed.
    pub fn pick(shell: &Arc<dyn Shell>, name: &str, filter: Filter) -> Option<Self> {
        Self::pick_or_other(shell, name, filter, &[])
    }

    /// Like [`Self::pick`], but a name may also be typed with one of the `other` extensions.
    pub fn pick_or_other(shell: &Arc<dyn Shell>, name: &str, filter: Filter, other: &[&str]) -> Option<Self> {
        let mut name = name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "-");
        let mut folder: Option<PathBuf> = None;
        loop {
            let typed = match shell.pick_target(&name, folder.as_deref(), filter)? {
                Address::Path(path) => path,
                address => return Some(Self { shell: shell.clone(), address, name }),
            };
            let path = with_extension(&typed, &[filter.extensions, other].concat());
            name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            // The dialog asked about replacing the name as typed; another name needs asking again.
            if path == typed || !path.exists() {
                return Some(Self { shell: shell.clone(), address: Address::Path(path), name });
            }
            folder = path.parent().map(Path::to_owned);
        }
    }

    /// For a program that must write the file itself. Phones have none.
    pub fn path(&self) -> Option<&Path> {
        if let Address::Path(path) = &self.address { Some(path) } else { None }
    }

    /// Saves what `write` produces. If that fails, whatever was there is left as it was.
    pub fn write(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        let written = match &self.address {
            Address::Path(path) => write_file(path, |file| write(file)),
            Address::Document(document) => self.spool(write).and_then(|mut spool| self.deliver(document, &mut spool)),
        };
        written.map_err(|error| self.blamed(error))
    }

    /// The same for content that is complete.
    pub fn save(&self, bytes: &[u8]) -> Result<()> {
        match &self.address {
            Address::Path(_) => self.write(|file| Ok(file.write_all(bytes)?)),
            Address::Document(document) => {
                self.deliver(document, &mut Cursor::new(bytes)).map_err(|error| self.blamed(error))
            }
        }
    }

    pub fn blamed(&self, error: Error) -> Error {
        Error { message: format!("cannot save {}: {}", self.name, error.message), ..error }
    }

    /// A document cannot be replaced by renaming, so it is opened only once its content is complete.
    fn spool(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<File> {
        let cache = self.shell.cache()?;
        std::fs::create_dir_all(&cache)?;
        let mut spool = tempfile::tempfile_in(cache)?;
        write(&mut spool).map(|()| spool)
    }

    fn deliver(&self, document: &str, content: &mut (impl Read + Seek)) -> Result<()> {
        let shell = &self.shell;
        let delivered = deliver(content, || shell.write_document(document), || shell.read_document(document));
        shell.release_document(document);
        Ok(delivered?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_extension_is_added_and_nothing_is_cut_off() {
        let named = |name| with_extension(Path::new(name), &["jpg", "jpeg"]);
        assert_eq!(named("span 1.5e-9"), Path::new("span 1.5e-9.jpg"));
        assert_eq!(named("poster.JPEG"), Path::new("poster.JPEG"));
        assert_eq!(named("poster.tiff"), Path::new("poster.jpg"));
    }
}
