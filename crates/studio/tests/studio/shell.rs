//! A shell whose user answers dialogs from a list. Its documents are files in a folder.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cardioid_studio::error::Result;
use cardioid_studio::shell::{
    Address, Clipboard, Dialogs, Event, Events, Filter, Later, Readable, Shell, Spawned, Spawner, Storage, Workers,
};
use parking_lot::Mutex;
use tempfile::TempDir;

use crate::workers::Threads;

pub struct TestShell {
    pub folder: TempDir,
    pub is_phone: bool,
    pub workers: Option<Threads>,
    /// What the next dialogs are answered with. Any more are dismissed.
    pub answers: Mutex<VecDeque<Vec<Address>>>,
    pub site: Mutex<Option<String>>,
    pub clipboard: Mutex<Option<String>>,
    pub events: Mutex<Vec<Event>>,
}

impl TestShell {
    pub fn new(is_phone: bool) -> Self {
        let (answers, site, clipboard, events) = Default::default();
        let shell =
            Self { folder: tempfile::tempdir().unwrap(), is_phone, workers: None, answers, site, clipboard, events };
        std::fs::create_dir(shell.file("")).unwrap();
        shell
    }

    /// Among the user's own files.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join("files").join(name)
    }

    pub fn file_names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.file("")).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Has the next dialog choose one of the user's files.
    pub fn will_pick(&self, name: &str) -> PathBuf {
        let address = if self.is_phone { Address::Document(name.into()) } else { Address::Path(self.file(name)) };
        self.answers.lock().push_back(vec![address]);
        self.file(name)
    }

    fn answer(&self) -> Vec<Address> {
        self.answers.lock().pop_front().unwrap_or_default()
    }
}

impl Shell for TestShell {
    fn is_phone(&self) -> bool {
        self.is_phone
    }

    fn site(&self) -> Option<String> {
        self.site.lock().clone()
    }

    fn workers(&self) -> Option<&dyn Workers> {
        Some(self.workers.as_ref()?)
    }
}

impl Dialogs for TestShell {
    fn pick_files<'a>(&'a self, _: &'a str, _: Filter<'a>) -> Later<'a, Result<Vec<Address>>> {
        Box::pin(async { Ok(self.answer()) })
    }

    fn pick_target(&self, _: &str, _: Option<&Path>, _: Filter) -> Option<Address> {
        self.answer().pop()
    }

    fn pick_folder<'a>(&'a self, _: &'a str) -> Later<'a, Result<Option<PathBuf>>> {
        Box::pin(async { Ok(if let Some(Address::Path(folder)) = self.answer().pop() { Some(folder) } else { None }) })
    }
}

impl Clipboard for TestShell {
    fn read_text(&self) -> Later<'_, Result<Option<String>>> {
        Box::pin(async { Ok(self.clipboard.lock().clone()) })
    }

    fn write_text(&self, text: String) -> Result<()> {
        *self.clipboard.lock() = Some(text);
        Ok(())
    }
}

impl Storage for TestShell {
    fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    fn cache(&self) -> Result<PathBuf> {
        Ok(self.folder.path().join("cache"))
    }

    fn document_name(&self, document: &str) -> String {
        document.into()
    }

    fn read_document(&self, document: &str) -> io::Result<Box<dyn Readable>> {
        Ok(Box::new(File::open(self.file(document))?))
    }

    fn write_document(&self, document: &str) -> io::Result<Box<dyn Write>> {
        Ok(Box::new(File::create(self.file(document))?))
    }
}

impl Events for TestShell {
    fn emit(&self, event: Event) {
        self.events.lock().push(event);
    }
}

impl Spawner for TestShell {
    fn spawn(&self, work: Spawned) {
        std::thread::spawn(|| work.block());
    }
}
