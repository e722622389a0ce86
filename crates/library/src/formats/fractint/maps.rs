//! An entry's colours: its own, or those of the `.map` file that it names.

use std::collections::HashMap;
use std::path::PathBuf;

use super::index::vga;
use crate::disk::File;
use crate::formats::baking::Colour;
use crate::formats::error::{Result, malformed, quoted};
use crate::formats::folders::{self, Folders};
use crate::formats::par::Entry;
use crate::formats::{colours, text};

const ENDING: &str = ".map";

/// Each is read once.
pub struct Maps<'a> {
    folders: Folders<'a>,
    paths: Option<Vec<(String, PathBuf)>>,
    /// By their names in lower case: the colours, or what is wrong with the file.
    read: HashMap<String, std::result::Result<Vec<Colour>, String>>,
}

impl<'a> Maps<'a> {
    pub fn new(folders: Folders<'a>) -> Self {
        Self { folders, paths: None, read: HashMap::new() }
    }

    pub fn colours_of(&mut self, entry: &Entry) -> Result<Vec<Colour>> {
        let name = match entry.last_of(&["colors", "map"]) {
            None => return Ok(vga()),
            Some(("colors", value)) if !value.starts_with('@') => return colours::packed(value),
            Some((_, value)) => folders::file_name(value.trim_start_matches('@'), ENDING),
        };
        let paths = self.paths.get_or_insert_with(|| self.folders.files(ENDING, &["map", "maps"]));
        let read = |name: &String| {
            let path = paths.iter().find(|(known, _)| known == name).map(|(_, path)| path);
            let file = File::open(path.ok_or("is neither beside this file nor in a maps folder there")?);
            let text = file.map_err(Into::into).and_then(text::read).and_then(|read| text::clean(&read.text));
            let colours = colours::map(&text.map_err(|cause| format!("cannot be read: {cause}"))?);
            if colours.is_empty() { Err("holds no colours".into()) } else { Ok(colours) }
        };
        match self.read.entry(name.to_lowercase()).or_insert_with_key(read) {
            Ok(colours) => Ok(colours.clone()),
            Err(_) if name.eq_ignore_ascii_case("default.map") => Ok(vga()),
            Err(cause) => malformed(format!("the palette {} {cause}", quoted(&name))),
        }
    }
}
