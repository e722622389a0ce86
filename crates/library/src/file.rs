//! Writes a file whole or not at all.
//!
//! The content goes into a draft beside the file, `.NAME.XXXXXX.part`, which takes its place on success and is removed
//! on failure. A symbolic link stays a link, and a replaced file keeps its permissions.

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem::DropGuard;
use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use tempfile::{PathPersistError, TempPath};

use crate::held;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// Of the file's name in its draft's, which must not get too long for the file system.
const NAME_LETTERS: usize = 40;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Fills a draft, through the open file or by its path.
pub type Fill<'a> = &'a mut dyn FnMut(&mut File, &Path) -> io::Result<()>;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Replace,
    /// Fails if the file exists by the time that the draft is complete.
    Create,
    /// Replaces, and waits until the disk has both the content and the name.
    Durable,
}

/// A path that cannot be written fails before `fill` is called. A pipe or a device is written to as it is.
pub fn write_file<T, E: From<io::Error>>(path: &Path, fill: impl FnOnce(&mut File) -> Result<T, E>) -> Result<T, E> {
    write(path, Manner::Replace, |file, _| fill(file))
}

/// Makes the folder if needed. On return the change is on the disk.
pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(std::path::absolute(path)?.parent().ok_or(io::ErrorKind::IsADirectory)?)?;
    write(path, Manner::Durable, |file, _| file.write_all(bytes))
}

/// [`write_file`], in a form that can be handed on.
pub fn replace(path: &Path, fill: Fill) -> io::Result<()> {
    write(path, Manner::Replace, fill)
}

/// Like [`replace`], but of several writers only the first succeeds.
pub fn create(path: &Path, fill: Fill) -> io::Result<()> {
    write(path, Manner::Create, fill)
}

/// Ends the process, whatever its threads wait for, and leaves no draft behind.
pub fn exit_without_drafts(code: i32) -> ! {
    let drafts = DRAFTS.lock();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    std::process::exit(code)
}

/// Where the links lead, whether or not a file is there yet.
fn destination(path: &Path) -> io::Result<PathBuf> {
    let followed = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    Ok(std::iter::successors(Some(std::path::absolute(path)?), followed)
        .take(MOST_LINKS + 1)
        .last()
        .unwrap_or_default())
}

fn write<T, E: From<io::Error>>(
    path: &Path,
    manner: Manner,
    fill: impl FnOnce(&mut File, &Path) -> Result<T, E>,
) -> Result<T, E> {
    // Opening refuses folders and protected files, which a rename would not.
    let permissions = match File::options().write(true).open(path) {
        Ok(mut stream) if !stream.metadata()?.is_file() => return fill(&mut stream, path),
        Ok(existing) => Some(existing.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    let path = destination(path)?;
    let folder = path.parent().unwrap_or(&path);
    let name: String = path.file_name().unwrap_or_default().to_string_lossy().chars().take(NAME_LETTERS).collect();
    let (listed, mut draft);
    {
        let mut drafts = DRAFTS.lock();
        let (prefix, mut builder) = (format!(".{name}."), tempfile::Builder::new());
        draft = builder.prefix(&prefix).suffix(".part").make_in(folder, |path| File::create_new(path))?;
        drafts.push(draft.path().into());
        listed = DropGuard::new(draft.path().to_owned(), |own| DRAFTS.lock().retain(|draft| *draft != own));
    }
    if let Some(permissions) = &permissions {
        // Some file systems have no permissions to set.
        draft.as_file().set_permissions(permissions.clone()).ok();
    }
    let result = fill(draft.as_file_mut(), &listed)?;
    // A power cut must not cost the old file as well as the new one.
    if permissions.is_some() || manner != Manner::Replace {
        draft.as_file().sync_all()?;
    }
    let persist = if manner == Manner::Create { TempPath::persist_noclobber } else { TempPath::persist };
    put_in_place(draft.into_temp_path(), manner, |draft| persist(draft, &path), std::thread::sleep)?;
    if manner == Manner::Durable && cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(result)
}

/// A finished draft may have taken hours, so it is kept if another program never lets go.
fn put_in_place(
    draft: TempPath,
    manner: Manner,
    mut persist: impl FnMut(TempPath) -> Result<(), PathPersistError>,
    pause: impl FnMut(Duration),
) -> io::Result<()> {
    let mut draft = Some(draft);
    let attempt = || {
        persist(draft.take().expect("a failed attempt gives the draft back")).map_err(|failure| {
            draft = Some(failure.path);
            failure.error
        })
    };
    match (held::outwait(attempt, pause), &mut draft) {
        (Err(cause), Some(draft)) if held::is_held(&cause) && manner == Manner::Replace => {
            draft.disable_cleanup(true);
            let message = format!("another program holds the file ({cause}), so it was kept as {}", draft.display());
            Err(io::Error::new(cause.kind(), message))
        }
        (outcome, _) => outcome,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_outlast_every_manner_of_writing() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        write_file(&link, |draft| draft.write_all(b"first")).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_durably(&link, b"second").unwrap();
        assert!(create(&link, &mut |draft, _| draft.write_all(b"late")).is_err());
        assert!(replace(&link, &mut |_, draft| fs::write(draft, "half").and(Err(io::Error::other("")))).is_err());
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"second");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    /// Puts a draft in place though the first `refusals` attempts fail with `kind`. Also gives the time waited.
    fn refused(folder: &Path, manner: Manner, refusals: usize, kind: io::ErrorKind) -> (io::Result<()>, Duration) {
        let draft = tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path();
        fs::write(&draft, "finished").unwrap();
        let (mut refusals, mut waited) = (0..refusals, Duration::ZERO);
        let persist = |path: TempPath| match refusals.next() {
            Some(_) => Err(PathPersistError { error: kind.into(), path }),
            None => path.persist(folder.join("picture.png")),
        };
        (put_in_place(draft, manner, persist, |pause| waited += pause), waited)
    }

    #[test]
    fn a_file_that_is_held_for_a_while_is_put_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let (outcome, waited) = refused(folder.path(), Manner::Replace, 3, io::ErrorKind::ResourceBusy);
        outcome.unwrap();
        assert_eq!(waited, Duration::from_millis(70));
        assert_eq!(fs::read(folder.path().join("picture.png")).unwrap(), b"finished");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_stays_held_is_kept_and_named() {
        let folder = tempfile::tempdir().unwrap();
        let (outcome, waited) = refused(folder.path(), Manner::Replace, usize::MAX, io::ErrorKind::ResourceBusy);
        assert_eq!(waited.as_secs(), 10);
        let message = outcome.unwrap_err().to_string();
        assert_eq!(fs::read(message.split_once("kept as ").unwrap().1).unwrap(), b"finished");
    }

    #[test]
    fn other_failures_are_not_waited_for_and_saved_state_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let (outcome, waited) = refused(folder.path(), Manner::Replace, 1, io::ErrorKind::StorageFull);
        assert_eq!((outcome.unwrap_err().kind(), waited), (io::ErrorKind::StorageFull, Duration::ZERO));
        assert!(refused(folder.path(), Manner::Durable, usize::MAX, io::ErrorKind::ResourceBusy).0.is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_longest_name_can_be_written() {
        let folder = tempfile::tempdir().unwrap();
        write_durably(&folder.path().join("🌀".repeat(63)), b"").unwrap();
    }
}
