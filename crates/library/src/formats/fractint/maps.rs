//! The `.map` files that the entries of a `.par` name.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::formats::baking::Colour;
use crate::formats::{colours, text};

/// Those beside the `.par`, or in a `maps` folder there. Each is read once.
pub struct Maps<'a> {
    folder: Option<&'a Path>,
    /// By their names in lower case.
    paths: Option<HashMap<String, PathBuf>>,
    read: HashMap<String, Result<Vec<Colour>, String>>,
}

fn listed(folder: &Path) -> HashMap<String, PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path())).collect()
}

/// The name comes from a stranger's file, so its folders are dropped, and it can only end in `.map`.
pub fn file_name(written: &str) -> String {
    let name = written.rsplit(['/', '\\', ':']).next().unwrap_or_default();
    if name.to_lowercase().ends_with(".map") { name.into() } else { format!("{name}.map") }
}

impl<'a> Maps<'a> {
    /// Pasted text has no folder.
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, paths: None, read: HashMap::new() }
    }

    /// The colours of a [`file_name`], or what is wrong with the file.
    pub fn colours(&mut self, name: &str) -> Result<Vec<Colour>, String> {
        let paths = self.paths.get_or_insert_with(|| {
            let beside = self.folder.map(listed).unwrap_or_default();
            let mut paths = beside.get("maps").map(|folder| listed(folder)).unwrap_or_default();
            paths.extend(beside);
            paths
        });
        let read = |name: &String| {
            let path = paths.get(name).filter(|path| path.is_file());
            let file = File::open(path.ok_or("is neither beside this file nor in a maps folder there")?);
            let text = file.map_err(Into::into).and_then(text::read).and_then(|read| text::clean(&read.text));
            let colours = colours::map(&text.map_err(|cause| format!("cannot be read: {cause}"))?);
            if colours.is_empty() { Err("holds no colours".into()) } else { Ok(colours) }
        };
        self.read.entry(name.to_lowercase()).or_insert_with_key(read).clone()
    }
}
