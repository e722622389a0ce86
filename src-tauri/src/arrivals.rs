//! The ways in which a system hands an app a file or a link.
//!
//! They may arrive before there is a window, so they wait in an inbox until the UI takes them.

#[cfg(desktop)]
use std::path::Path;

#[cfg(desktop)]
use cardioid_library::formats::link;
use cardioid_studio::open::Source;
use cardioid_studio::shell::Address;
use parking_lot::Mutex;
use tauri::{AppHandle, DragDropEvent, RunEvent, Url, WindowEvent};
use tauri_specta::Event;

#[cfg(desktop)]
use crate::desktop::arguments::Arguments;
use crate::events::Arrived;

static INBOX: Mutex<Vec<Source>> = Mutex::new(Vec::new());

pub fn take() -> Vec<Source> {
    std::mem::take(&mut INBOX.lock())
}

fn deliver(app: &AppHandle, sources: impl IntoIterator<Item = Source>) {
    INBOX.lock().extend(sources);
    if let Err(error) = Arrived.emit(app) {
        log::warn!("the window was not told of a file: {error}");
    }
}

/// A desktop's file is known by its path, since its palettes and formulas may lie beside it.
fn from_url(url: Url) -> Source {
    match url.to_file_path() {
        Ok(path) if cfg!(desktop) && url.scheme() == "file" => Source::File(Address::Path(path)),
        // Android's documents, and files that iOS lends.
        _ if matches!(url.scheme(), "content" | "file") => Source::File(Address::Document(url.into())),
        _ => Source::Text(url.into()),
    }
}

/// Linux and Windows pass links as arguments, and Linux file managers may pass `file://` addresses.
#[cfg(desktop)]
fn from_arguments(arguments: Arguments, folder: &Path) -> impl Iterator<Item = Source> {
    arguments.sources.into_iter().filter_map(move |argument| match argument.to_str() {
        Some(text) if link::is_link(text) => Some(Source::Text(text.into())),
        Some(text) if text.starts_with("file://") => Url::parse(text).ok().map(from_url),
        _ => Some(Source::File(Address::Path(folder.join(argument)))),
    })
}

#[cfg(desktop)]
pub fn launch(app: &AppHandle, arguments: Arguments) {
    deliver(app, from_arguments(arguments, Path::new("")));
}

/// Takes what is dropped on the window, and on macOS and phones whatever the system opens, at launch or later.
pub fn receive(app: &AppHandle, event: &RunEvent) {
    match event {
        RunEvent::WindowEvent { event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }), .. } => {
            deliver(app, paths.iter().map(|path| Source::File(Address::Path(path.clone()))));
        }
        #[cfg(any(mobile, target_os = "macos"))]
        RunEvent::Opened { urls } => {
            deliver(app, urls.iter().cloned().map(from_url));
            crate::desktop::raise(app);
        }
        _ => {}
    }
}

/// A second launch hands its arguments to the running window, and ends.
#[cfg(desktop)]
pub fn single_instance() -> tauri::plugin::TauriPlugin<tauri::Wry> {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

    let mut builder = tauri_plugin_single_instance::Builder::new().callback(|app, arguments, folder| {
        // A launch with wrong arguments has ended before it gets here.
        if let Ok(arguments) = <Arguments as clap::Parser>::try_parse_from(arguments) {
            deliver(app, from_arguments(arguments, folder.as_ref()));
        }
        crate::desktop::raise(app);
    });
    // On Linux, a window with a data folder of its own is an app of its own.
    if let Some(home) = std::env::var_os("CARDIOID_HOME") {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(home);
        builder = builder.dbus_id(format!("app.cardioid.explorer.home{hash:x}"));
    }
    builder.build()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_opened_address_is_a_path_a_document_or_a_link() {
        let source = |text| from_url(Url::parse(text).unwrap());
        let path = Path::new("/Users/me/Deep zooms/é.par");
        assert!(
            matches!(source("file:///Users/me/Deep%20zooms/%C3%A9.par"), Source::File(Address::Path(it)) if it == path)
        );
        for text in ["content://localhost/document/1", "content://media/external/file/7"] {
            assert!(matches!(source(text), Source::File(Address::Document(it)) if it == text));
        }
        let link = include_str!("../../crates/library/tests/samples/link-v1.txt").trim();
        assert!(matches!(source(link), Source::Text(it) if it == link));
    }
}
