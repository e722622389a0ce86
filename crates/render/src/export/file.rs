//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Has `write` fill a temporary file beside `path`, which takes its place on success and is removed on failure.
/// A path that cannot be written fails before `write` is called.
pub fn write_file<T, E: From<io::Error>>(path: &Path, write: impl FnOnce(&mut File) -> Result<T, E>) -> Result<T, E> {
    // Opening refuses folders and protected files, which a rename would not.
    let (path, permissions) = match File::options().write(true).open(path) {
        Ok(mut stream) if !stream.metadata()?.is_file() => return write(&mut stream),
        Ok(existing) => (path.canonicalize()?, Some(existing.metadata()?.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error.into()),
    };
    let mut temporary = tempfile::Builder::new()
        .prefix(".cardioid-")
        .suffix(".part")
        .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    if let Some(permissions) = permissions.clone() {
        // Some file systems have no permissions to set.
        fs::set_permissions(temporary.path(), permissions).ok();
    }
    let result = write(temporary.as_file_mut())?;
    if permissions.is_some() {
        // A power cut must not cost the old file as well as the new one.
        temporary.as_file().sync_all()?;
    }
    temporary.persist(path).map_err(io::Error::from)?;
    Ok(result)
}
