//! Renames that outwait another program's hold on a file.
//!
//! On Windows a virus scanner or an indexer opens each new file for a moment, and until it lets go the file can be
//! neither moved nor replaced. Windows shares do the same to other systems.

use std::io;
use std::path::Path;
use std::time::Duration;

/// Each pause is twice the last, so that they add up to ten seconds.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const PAUSES: u32 = 10;

/// `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const HELD_ON_WINDOWS: [i32; 3] = [5, 32, 33];

pub(crate) fn is_held(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD_ON_WINDOWS.contains(&code))
}

/// Makes the attempt again, after a `pause`, for as long as it finds the file held.
pub(crate) fn outwait<T>(mut attempt: impl FnMut() -> io::Result<T>, mut pause: impl FnMut(Duration)) -> io::Result<T> {
    for doublings in 0..PAUSES {
        match attempt() {
            Err(error) if is_held(&error) => pause(FIRST_PAUSE * (1 << doublings)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// [`std::fs::rename`], with patience.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    outwait(|| std::fs::rename(&from, &to), std::thread::sleep)
}
