//! Adding many bookmarks at once, and none of them twice.

use std::collections::HashSet;
use std::io::{BufRead, Seek};

use rayon::prelude::*;
use serde::Serialize;
use specta::Type;

use super::{Catalogue, DISK, Entry, Gallery, Result, archive, at, new_id};
use crate::formats::{self, Found};
use crate::store::write_atomically;

const STARTERS: &str = include_str!("starters.json");

#[derive(Debug)]
pub(super) struct Incoming {
    /// Only an exported gallery has ids. They let a bookmark be recognised after it is renamed.
    pub id: Option<String>,
    pub entry: Entry,
}

/// Bookmarks that were read and are not yet saved.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) entries: Vec<Incoming>,
    /// A sentence for each entry or file that cannot be imported.
    pub refused: Vec<String>,
    pub notes: Vec<String>,
}

impl Batch {
    /// Reads an exported gallery or any location file. A location that has no name is named after `file_name`.
    pub fn read(mut file: impl BufRead + Seek, file_name: &str) -> formats::Result<Self> {
        if archive::is_archive(&mut file)? {
            archive::read(file)
        } else {
            Ok(Self::of(&formats::read(file)?, file_name))
        }
    }

    pub fn of(found: &[Found], file_name: &str) -> Self {
        let mut batch = Self::default();
        for Found { name, location, notes } in found {
            let name = name.as_deref().unwrap_or_else(|| formats::stem(file_name));
            match location {
                Ok(location) => {
                    batch.entries.push(Incoming { id: None, entry: Entry::new(name, location.clone().into()) })
                }
                Err(cause) => batch.refused.push(format!("{name:?}: {cause}")),
            }
            batch.notes.extend(notes.iter().map(|note| format!("{name:?}: {note}")));
        }
        batch
    }

    /// The places that come with Cardioid.
    pub fn starters() -> Self {
        archive::read(STARTERS.as_bytes()).expect("the starter places are a gallery")
    }

    pub fn append(&mut self, mut other: Self) {
        self.entries.append(&mut other.entries);
        self.refused.append(&mut other.refused);
        self.notes.append(&mut other.notes);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Type)]
pub struct Imported {
    pub added: u32,
    /// Those that were already there.
    pub duplicates: u32,
    pub refused: Vec<String>,
    pub notes: Vec<String>,
}

/// Safe as a file name on every system, those that ignore letter case included.
fn is_portable(id: &str) -> bool {
    (8..=64).contains(&id.len()) && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

impl Gallery {
    /// If this fails part of the way, doing it again adds the rest.
    pub fn import(&self, batch: Batch) -> Result<Imported> {
        let _turn = self.take_turn()?;
        let present = Catalogue::of(self)?;
        let known: HashSet<u64> = present.all().map(|listed| listed.entry.fingerprint()).collect();
        let (mut ids, mut fingerprints, mut fresh) = (HashSet::new(), HashSet::new(), Vec::new());
        let mut imported = Imported { refused: batch.refused, notes: batch.notes, ..Imported::default() };
        for Incoming { id, entry } in batch.entries {
            if let Err(cause) = entry.validate() {
                imported.refused.push(format!("{:?}: {cause}", entry.name.chars().take(100).collect::<String>()));
                continue;
            }
            let id = id.filter(|id| is_portable(id));
            let holder = id.as_ref().and_then(|id| present.get(id));
            let has_new_id = id.as_ref().is_some_and(|id| ids.insert(id.clone()));
            // Twins with ids of their own were both saved on purpose, and both come back.
            let is_repeated = !fingerprints.insert(entry.fingerprint()) && !has_new_id;
            let is_renamed = holder.is_some_and(|listed| listed.entry.content == entry.content);
            if is_repeated || is_renamed || known.contains(&entry.fingerprint()) {
                imported.duplicates += 1;
            } else {
                // A damaged or newer file keeps its name, and the good copy gets another.
                let is_free = |id: &String| has_new_id && self.file(id).is_ok_and(|file| !file.exists());
                fresh.push((id.filter(is_free).unwrap_or_else(new_id), entry));
            }
        }
        DISK.install(|| fresh.par_iter().try_for_each(|(id, entry)| self.write(id, entry)))?;
        Ok(Imported { added: fresh.len() as u32, ..imported })
    }

    /// Adds the starter places, once in the life of a data folder.
    pub fn offer_starters(&self) -> Result<()> {
        let marker = self.folder.join(".starters-offered");
        if marker.exists() {
            return Ok(());
        }
        self.import(Batch::starters())?;
        at(&marker, write_atomically(&marker, &[]))
    }
}
