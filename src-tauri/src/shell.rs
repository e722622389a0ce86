//! What the studio asks of its shell, done with Tauri's plugins.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cardioid_studio::error::Result;
use cardioid_studio::shell::{
    Address, Clipboard, Dialogs, Event, Events, Filter, Later, Readable, Shell, Spawned, Spawner, Storage,
};
use tauri::{AppHandle, Manager, Url, Wry};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};
use tauri_plugin_fs::{FilePath, FsExt, OpenOptions};
use tauri_specta::Event as _;

use crate::events::{ExportEnded, ExportsChanged, ViewChanged};

pub struct TauriShell(pub AppHandle);

/// The data folder, which the command line shares.
pub struct Home(pub PathBuf);

fn address(file: FilePath) -> Address {
    match file {
        FilePath::Path(path) => Address::Path(path),
        FilePath::Url(url) => Address::Document(url.into()),
    }
}

fn file_path(document: &str) -> io::Result<FilePath> {
    Url::parse(document).map(FilePath::Url).map_err(io::Error::other)
}

impl TauriShell {
    fn dialog(&self) -> FileDialogBuilder<Wry> {
        let dialog = self.0.dialog().file();
        #[cfg(desktop)]
        let dialog = self.0.webview_windows().values().fold(dialog, |dialog, window| dialog.set_parent(window));
        dialog
    }
}

impl Shell for TauriShell {
    fn is_phone(&self) -> bool {
        cfg!(mobile)
    }

    fn site(&self) -> Option<String> {
        cardioid_library::formats::link::configured_site()
    }
}

impl Dialogs for TauriShell {
    fn pick_files<'a>(
        &'a self,
        title: &'a str,
        Filter { label, extensions }: Filter<'a>,
    ) -> Later<'a, Result<Vec<Address>>> {
        let mut dialog = self.dialog().set_title(title);
        // Phones filter by media type, and know none for these extensions. GTK's patterns heed letter case.
        if cfg!(desktop) {
            let upper: Vec<_> = extensions.iter().map(|extension| extension.to_uppercase()).collect();
            let both: Vec<_> = extensions.iter().copied().chain(upper.iter().map(String::as_str)).collect();
            dialog = dialog.add_filter(label, &both);
        }
        Box::pin(async { Ok(dialog.blocking_pick_files().into_iter().flatten().map(address).collect()) })
    }

    fn pick_target(&self, name: &str, folder: Option<&Path>, Filter { label, extensions }: Filter) -> Option<Address> {
        let mut dialog = self.dialog().set_file_name(name).add_filter(label, extensions);
        if let Some(folder) = folder {
            dialog = dialog.set_directory(folder);
        }
        dialog.blocking_save_file().map(address)
    }

    #[cfg(desktop)]
    fn pick_folder<'a>(&'a self, title: &'a str) -> Later<'a, Result<Option<PathBuf>>> {
        let dialog = self.dialog().set_title(title);
        Box::pin(async { Ok(dialog.blocking_pick_folder().map(FilePath::into_path).transpose()?) })
    }

    #[cfg(mobile)]
    fn pick_folder<'a>(&'a self, _: &'a str) -> Later<'a, Result<Option<PathBuf>>> {
        Box::pin(async { Ok(None) })
    }
}

impl Clipboard for TauriShell {
    fn read_text(&self) -> Later<'_, Result<Option<String>>> {
        Box::pin(async { Ok(self.0.clipboard().read_text().ok()) })
    }

    fn write_text(&self, text: String) -> Result<()> {
        Ok(self.0.clipboard().write_text(text)?)
    }
}

impl Storage for TauriShell {
    fn home(&self) -> PathBuf {
        self.0.state::<Home>().0.clone()
    }

    fn cache(&self) -> Result<PathBuf> {
        Ok(if self.is_phone() { self.0.path().app_cache_dir()? } else { cardioid_library::store::cache()? })
    }

    fn document_name(&self, document: &str) -> String {
        let path = file_path(document).ok().and_then(|file| file.into_path().ok());
        let path = path.map_or(document.into(), |path| path.to_string_lossy().into_owned());
        self.0.path().file_name(&path).unwrap_or(path)
    }

    fn read_document(&self, document: &str) -> io::Result<Box<dyn Readable>> {
        Ok(Box::new(self.0.fs().open(file_path(document)?, OpenOptions::new().read(true).clone())?))
    }

    fn write_document(&self, document: &str) -> io::Result<Box<dyn Write>> {
        let options = OpenOptions::new().read(false).write(true).truncate(true).clone();
        Ok(Box::new(self.0.fs().open(file_path(document)?, options)?))
    }

    #[cfg(target_os = "ios")]
    fn release_document(&self, document: &str) {
        if let Ok(file) = file_path(document) {
            self.0.fs().stop_accessing_security_scoped_resource(file).ok();
        }
    }
}

impl Events for TauriShell {
    fn emit(&self, event: Event) {
        let sent = match event {
            Event::ViewChanged => ViewChanged.emit(&self.0),
            Event::ExportsChanged(statuses) => ExportsChanged(statuses).emit(&self.0),
            Event::ExportEnded { name, error, undecided } => ExportEnded { name, error, undecided }.emit(&self.0),
        };
        if let Err(error) = sent {
            log::warn!("an event did not reach the page: {error}");
        }
    }
}

impl Spawner for TauriShell {
    fn spawn(&self, work: Spawned) {
        tauri::async_runtime::spawn_blocking(move || work.block());
    }
}
