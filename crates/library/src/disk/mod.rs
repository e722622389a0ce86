//! Where the stores keep their files: the system's file system, or in a browser a volume that the shell mounts.
//!
//! What shares a name with something in [`std::fs`] does the same.

#[cfg_attr(target_family = "wasm", path = "volume.rs")]
mod system;

use std::path::Path;
use std::time::SystemTime;

pub use system::*;

pub fn exists(path: &Path) -> bool {
    metadata(path).is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    metadata(path).is_ok_and(|found| found.is_dir())
}

pub fn is_file(path: &Path) -> bool {
    metadata(path).is_ok_and(|found| found.is_file())
}

/// A browser has a clock, but not behind [`SystemTime::now`].
pub fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default()
}
