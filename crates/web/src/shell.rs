//! What the studio asks of its shell, done by the page.

use std::cell::RefCell;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cardioid_studio::error::Result;
use cardioid_studio::shell::{
    Address, Clipboard, Dialogs, Event, Events, Filter, Later, Readable, Shell, Spawned, Spawner, Storage, Workers,
};
use js_sys::Array;

use crate::page::{outcome, page};
use crate::volume;
use crate::workers::Pool;

/// All that is ever read from a folder that the user names.
const FOLDER_EXTENSIONS: &str = ".frm,.map";

pub struct BrowserShell;

impl Shell for BrowserShell {
    fn is_phone(&self) -> bool {
        false
    }

    fn site(&self) -> Option<String> {
        Some(page().site())
    }

    fn workers(&self) -> Option<&dyn Workers> {
        Some(&Pool)
    }
}

impl Dialogs for BrowserShell {
    fn pick_files<'a>(&'a self, _: &'a str, filter: Filter<'a>) -> Later<'a, Result<Vec<Address>>> {
        let extensions = Vec::from_iter(filter.extensions.iter().map(|extension| format!(".{extension}")));
        Box::pin(async move {
            let names = Array::from(&outcome(page().pick_files(&extensions.join(","))).await?);
            Ok(names.iter().filter_map(|name| Some(Address::Path(name.as_string()?.into()))).collect())
        })
    }

    /// The browser asks where a download goes, if it does, once that is complete.
    fn pick_target(&self, name: &str, _: Option<&Path>, _: Filter) -> Option<Address> {
        Some(Address::Document(name.into()))
    }

    fn pick_folder<'a>(&'a self, _: &'a str) -> Later<'a, Result<Option<PathBuf>>> {
        let folder = volume::home().join("formulas");
        Box::pin(async move {
            let is_chosen = outcome(page().pick_folder(&folder.to_string_lossy(), FOLDER_EXTENSIONS)).await?;
            Ok(is_chosen.is_truthy().then_some(folder))
        })
    }
}

impl Clipboard for BrowserShell {
    fn read_text(&self) -> Later<'_, Result<Option<String>>> {
        Box::pin(async { Ok(outcome(page().read_clipboard()).await?.as_string().filter(|text| !text.is_empty())) })
    }

    fn write_text(&self, text: String) -> Result<()> {
        page().write_clipboard(&text);
        Ok(())
    }
}

thread_local! {
    /// The document that is being saved. Each is written and released with no pause between.
    static DOWNLOAD: RefCell<Rc<[u8]>> = RefCell::default();
}

struct Download(Vec<u8>);

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        DOWNLOAD.set(self.0.as_slice().into());
    }
}

impl Storage for BrowserShell {
    fn home(&self) -> PathBuf {
        volume::home()
    }

    fn cache(&self) -> Result<PathBuf> {
        Ok(volume::cache())
    }

    fn document_name(&self, document: &str) -> String {
        document.into()
    }

    fn read_document(&self, _: &str) -> io::Result<Box<dyn Readable>> {
        Ok(Box::new(Cursor::new(DOWNLOAD.with_borrow(Rc::clone))))
    }

    fn write_document(&self, _: &str) -> io::Result<Box<dyn Write>> {
        Ok(Box::new(Download(Vec::new())))
    }

    fn release_document(&self, document: &str) {
        page().download(document, &DOWNLOAD.take());
    }
}

impl Events for BrowserShell {
    fn emit(&self, event: Event) {
        page().emit(&serde_json::to_string(&event).expect("an event is plain data"));
    }
}

impl Spawner for BrowserShell {
    fn spawn(&self, work: Spawned) {
        wasm_bindgen_futures::spawn_local(work.start());
    }
}
