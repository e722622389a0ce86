//! Asks the user where to save, and writes there without leaving a partial file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cardioid_render::export::write_file;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FilePath, FsExt, OpenOptions};

use super::document::deliver;
use crate::error::{Error, Result};
use crate::ipc::blocking;

/// A path on a desktop, or a document from a phone's picker.
pub struct Target {
    app: AppHandle,
    place: FilePath,
    /// The file's name, for messages.
    pub name: String,
}

/// Opens the save dialog, suggesting `name`. The first extension is the usual one. `None` if it was dismissed.
pub async fn pick(app: &AppHandle, name: &str, label: &str, extensions: &[&'static str]) -> Result<Option<Target>> {
    let (app, label, extensions) = (app.clone(), label.to_owned(), extensions.to_vec());
    let mut name = name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "-");
    let mut folder: Option<PathBuf> = None;
    blocking(move || {
        loop {
            let mut dialog = app.dialog().file().set_file_name(&name).add_filter(&label, &extensions);
            #[cfg(desktop)]
            if let Some(window) = app.webview_windows().values().next() {
                dialog = dialog.set_parent(window);
            }
            if let Some(folder) = &folder {
                dialog = dialog.set_directory(folder);
            }
            let typed = match dialog.blocking_save_file() {
                Some(FilePath::Path(path)) => path,
                other => return Ok(other.map(|place| Target { app, place, name })),
            };
            let path = with_extension(&typed, &extensions);
            name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            // The dialog asked about replacing the name as typed; another name needs asking again.
            if path == typed || !path.exists() {
                return Ok(Some(Target { app, place: path.into(), name }));
            }
            folder = path.parent().map(Path::to_owned);
        }
    })
    .await
}

/// GTK's dialog adds no extension by itself.
fn with_extension(path: &Path, extensions: &[&str]) -> PathBuf {
    let has = |wanted: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    match extensions.first() {
        Some(usual) if !extensions.iter().any(has) => path.with_added_extension(usual),
        _ => path.to_owned(),
    }
}

/// Asks where to save `bytes`, and saves them. Returns the file's name, or `None` if the dialog was dismissed.
pub async fn save_bytes(
    app: &AppHandle,
    name: &str,
    label: &str,
    extensions: &[&'static str],
    bytes: Vec<u8>,
) -> Result<Option<String>> {
    let Some(target) = pick(app, name, label, extensions).await? else { return Ok(None) };
    blocking(move || target.write(|output| Ok(output.write_all(&bytes)?)).map(|()| Some(target.name))).await
}

impl Target {
    /// For a program that must write the file itself. Phones have none.
    pub fn path(&self) -> Option<&Path> {
        self.place.as_path()
    }

    /// Saves what `write` produces. If that fails, whatever was there is left as it was. It blocks.
    pub fn write(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        let written = match self.path() {
            Some(path) => write_file(path, |file| write(file)),
            None => self.write_document(write),
        };
        written.map_err(|error| Error { message: format!("cannot save {}: {}", self.name, error.message), ..error })
    }

    /// A document cannot be replaced by renaming, so it is opened only once its content is complete.
    fn write_document(&self, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        let cache = self.app.path().app_cache_dir()?;
        std::fs::create_dir_all(&cache)?;
        let mut spool = tempfile::tempfile_in(cache)?;
        write(&mut spool)?;
        let open = |options: &OpenOptions| -> io::Result<_> { self.app.fs().open(self.place.clone(), options.clone()) };
        let delivered = deliver(
            &mut spool,
            || open(OpenOptions::new().read(false).write(true).truncate(true)),
            || open(OpenOptions::new().read(true)),
        );
        #[cfg(target_os = "ios")]
        self.app.fs().stop_accessing_security_scoped_resource(self.place.clone()).ok();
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
    }
}
