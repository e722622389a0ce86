//! The system's own files.

pub use std::fs::{DirEntry, File, create_dir_all, metadata, read, read_dir, remove_dir_all, remove_file};
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::time::SystemTime;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use crate::file::write_durably;
pub use crate::held::rename;

/// What the cache of reference orbits may take.
pub const CACHE_BYTES: u64 = 256 << 20;

/// Writes a file whole or not at all, without waiting for the disk.
pub fn write_parts(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    crate::file::write_file(path, |file| parts.iter().try_for_each(|part| file.write_all(part)))
}

/// Marks a file as just used.
pub fn touch(path: &Path) -> io::Result<()> {
    File::options().append(true).open(path)?.set_modified(SystemTime::now())
}

/// A lock that other processes heed too. It is held until it is dropped, or its process dies.
pub struct Turn {
    _file: File,
}

impl Turn {
    pub fn wait(path: &Path) -> io::Result<Self> {
        create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.lock() {
            // Android has no such lock, and no command line to share the data folder with.
            Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
            _ => Ok(Self { _file: file }),
        }
    }
}

/// Runs parallel work on threads that mostly wait for the disk, which serves many files as fast as one. In the global
/// pool they would also wait for the renderer.
pub fn with_many_files<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<ThreadPool> =
        LazyLock::new(|| ThreadPoolBuilder::new().num_threads(8).build().expect("threads can be started"));
    POOL.install(work)
}
