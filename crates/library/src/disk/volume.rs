//! Files in a browser, which has no file system that can be waited for.
//!
//! A volume is flat. A folder is there for as long as the name of some file leads through it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

/// What the cache of reference orbits may take. Every worker has a copy.
pub const CACHE_BYTES: u64 = 24 << 20;

/// Whole files, by names such as `/home/view.json`.
pub trait Volume: Sync {
    fn read(&self, name: &str) -> Option<Vec<u8>>;
    /// Also sets the file's time.
    fn write(&self, name: &str, bytes: &[u8]);
    /// A file that has the new name is replaced.
    fn rename(&self, name: &str, new_name: &str);
    fn remove(&self, name: &str);
    /// When it was written, in milliseconds since 1970, and its length.
    fn stamp(&self, name: &str) -> Option<(f64, u64)>;
    fn names_starting(&self, prefix: &str) -> Vec<String>;
}

static VOLUME: OnceLock<&dyn Volume> = OnceLock::new();

pub fn mount(volume: &'static dyn Volume) {
    VOLUME.get_or_init(|| volume);
}

fn volume() -> &'static dyn Volume {
    *VOLUME.get().expect("the shell mounts a volume first")
}

fn name_of(path: impl AsRef<Path>) -> String {
    path.as_ref().components().fold(String::new(), |name, part| match part {
        Component::Normal(part) => format!("{name}/{}", part.to_string_lossy()),
        Component::ParentDir => name.rsplit_once('/').unwrap_or_default().0.into(),
        _ => name,
    })
}

fn name_of_file(path: impl AsRef<Path>) -> io::Result<String> {
    Ok(Some(name_of(path)).filter(|name| volume().stamp(name).is_some()).ok_or(ErrorKind::NotFound)?)
}

/// Of a file, or else of a folder.
pub struct Metadata(Option<(f64, u64)>);

#[allow(clippy::len_without_is_empty)]
impl Metadata {
    pub fn is_dir(&self) -> bool {
        self.0.is_none()
    }

    pub fn is_file(&self) -> bool {
        self.0.is_some()
    }

    pub fn len(&self) -> u64 {
        self.0.unwrap_or_default().1
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        let (milliseconds, _) = self.0.ok_or(ErrorKind::Unsupported)?;
        Ok(SystemTime::UNIX_EPOCH + Duration::from_secs_f64(milliseconds / 1000.0))
    }
}

pub fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    let name = name_of(path);
    match volume().stamp(&name) {
        None if volume().names_starting(&(name + "/")).is_empty() => Err(ErrorKind::NotFound.into()),
        stamp => Ok(Metadata(stamp)),
    }
}

pub struct DirEntry(PathBuf);

impl DirEntry {
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    pub fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().into()
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        metadata(&self.0)
    }
}

pub fn read_dir(folder: impl AsRef<Path>) -> io::Result<impl Iterator<Item = io::Result<DirEntry>>> {
    let prefix = name_of(folder) + "/";
    let entry = |name: &String| prefix.clone() + name[prefix.len()..].split('/').next().unwrap_or_default();
    let entries: BTreeSet<String> = volume().names_starting(&prefix).iter().map(entry).collect();
    Ok(entries.into_iter().map(|name| Ok(DirEntry(name.into()))))
}

pub enum File {}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Cursor<Vec<u8>>> {
        read(path).map(Cursor::new)
    }
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    Ok(volume().read(&name_of(path)).ok_or(ErrorKind::NotFound)?)
}

pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn remove_dir_all(folder: impl AsRef<Path>) -> io::Result<()> {
    volume().names_starting(&(name_of(folder) + "/")).iter().try_for_each(remove_file)
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    name_of_file(path).map(|name| volume().remove(&name))
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    name_of_file(from).map(|name| volume().rename(&name, &name_of(to)))
}

/// The shell stores it at once, and tells the user itself if it cannot.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    volume().write(&name_of(path), bytes);
    Ok(())
}

pub fn write_parts(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    write_durably(path, &parts.concat())
}

/// A new time would send the whole file to the other workers again, so the oldest file counts as the least used.
pub fn touch(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A page does one thing at a time.
pub struct Turn;

impl Turn {
    pub fn wait(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }
}

pub fn with_many_files<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    work()
}
