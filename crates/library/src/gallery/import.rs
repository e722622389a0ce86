//! Adding many bookmarks at once, and none of them twice.

use std::collections::{HashMap, HashSet};
use std::io::{BufRead, Seek};

use cardioid_core::look::{Gradient, NamedLook};
use rayon::prelude::*;
use serde::Serialize;
use specta::Type;

use super::merge::{Merged, merge, unite};
use super::{Catalogue, Entry, Gallery, Result, archive, at, new_id};
use crate::disk::{self, write_durably};
use crate::formats::{self, Found};
use crate::looks;

const STARTERS: &str = include_str!("starters.json");

#[derive(Debug)]
pub(super) struct Incoming {
    /// Only an exported gallery has ids. They let a bookmark be recognised after it is renamed.
    pub id: Option<String>,
    pub entry: Entry,
}

/// Bookmarks, palettes and looks that were read and are not yet saved.
#[derive(Debug, Default)]
pub struct Import {
    pub(super) entries: Vec<Incoming>,
    pub palettes: Vec<Gradient>,
    pub looks: Vec<NamedLook>,
    /// A sentence for each entry or file that cannot be imported.
    pub refused: Vec<String>,
    pub notes: Vec<String>,
}

impl Import {
    /// Reads an exported gallery, a look or any location file. What has no name is named after `file_name`.
    pub fn read(mut file: impl BufRead + Seek, file_name: &str) -> formats::Result<Self> {
        let mut notes = Vec::new();
        if archive::is_archive(&mut file)? {
            archive::read(file)
        } else if let Some(look) = looks::read_own(&mut file, formats::stem(file_name), &mut notes)? {
            Ok(Self::of_look(look, &notes))
        } else {
            Ok(Self::of(&formats::read(file)?, file_name))
        }
    }

    pub fn of(found: &[Found], file_name: &str) -> Self {
        let mut import = Self::default();
        for Found { name, location, notes } in found {
            let name = name.as_deref().unwrap_or_else(|| formats::stem(file_name));
            match location {
                Ok(location) => {
                    import.entries.push(Incoming { id: None, entry: Entry::new(name, location.clone().into()) })
                }
                Err(cause) => import.refused.push(format!("{name:?}: {cause}")),
            }
            import.notes.extend(notes.iter().map(|note| format!("{name:?}: {note}")));
        }
        import
    }

    pub fn of_look(look: NamedLook, notes: &[String]) -> Self {
        let notes = notes.iter().map(|note| format!("{:?}: {note}", look.name)).collect();
        Self { looks: vec![look], notes, ..Self::default() }
    }

    /// The places that come with Cardioid.
    pub fn starters() -> Self {
        archive::parse(STARTERS).expect("the starter places are a gallery")
    }

    pub fn append(&mut self, mut other: Self) {
        self.entries.append(&mut other.entries);
        self.palettes.append(&mut other.palettes);
        self.looks.append(&mut other.looks);
        self.refused.append(&mut other.refused);
        self.notes.append(&mut other.notes);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Type)]
pub struct Imported {
    pub added: u32,
    /// Those that were here with an earlier name, tags or star.
    pub updated: u32,
    /// Those that were already there.
    pub duplicates: u32,
    /// How many palettes and looks are new.
    pub palettes: u32,
    pub looks: u32,
    pub refused: Vec<String>,
    pub notes: Vec<String>,
}

/// Safe as a file name on every system, those that ignore letter case included.
fn is_portable(id: &str) -> bool {
    (8..=64).contains(&id.len()) && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

impl Gallery {
    /// If this fails part of the way, doing it again adds the rest.
    pub fn import(&self, import: Import) -> Result<Imported> {
        let _turn = self.take_turn()?;
        let present = Catalogue::of(self)?;
        let known: HashMap<u64, _> = present.all().map(|listed| (listed.entry.fingerprint(), listed)).collect();
        let (mut ids, mut fingerprints) = (HashSet::new(), HashSet::new());
        let (mut fresh, mut updates, mut displaced) = (Vec::new(), HashMap::<String, Entry>::new(), Vec::new());
        let mut imported = Imported { refused: import.refused, notes: import.notes, ..Imported::default() };
        for Incoming { id, entry } in import.entries {
            let name = format!("{:?}", entry.name.chars().take(100).collect::<String>());
            if let Err(cause) = entry.validate() {
                imported.refused.push(format!("{name}: {cause}"));
                continue;
            }
            let id = id.filter(|id| is_portable(id));
            let copy =
                id.as_ref().and_then(|id| present.get(id)).filter(|listed| listed.entry.content == entry.content);
            let has_new_id = id.as_ref().is_some_and(|id| ids.insert(id.clone()));
            // Twins with ids of their own were both saved on purpose, and both come back.
            let is_repeated = !fingerprints.insert(entry.fingerprint()) && !has_new_id;
            let Some(listed) = copy.or(known.get(&entry.fingerprint()).copied()) else {
                // A damaged or newer file keeps its name, and the good copy gets another.
                let is_free = |id: &String| has_new_id && self.file(id).is_ok_and(|file| !disk::exists(&file));
                match is_repeated {
                    true => imported.duplicates += 1,
                    false => fresh.push((id.filter(is_free).unwrap_or_else(new_id), entry)),
                }
                continue;
            };
            let here = updates.get(&listed.id).unwrap_or(&listed.entry);
            match if copy.is_some() { merge(&listed.id, here, entry) } else { unite(here, &entry) } {
                Merged::Same => imported.duplicates += 1,
                Merged::Kept => {
                    imported.duplicates += 1;
                    imported.notes.push(format!("{name}: it was edited here too, and stays as it is here"));
                }
                Merged::Taken { entry, loses_edits } => {
                    if loses_edits {
                        imported.notes.push(format!("{name}: it replaces an earlier edit, which is in the trash"));
                        displaced.push(here.clone());
                    }
                    updates.insert(listed.id.clone(), *entry);
                }
            }
        }
        displaced.iter().try_for_each(|entry| self.trash().add(entry).map(drop))?;
        (imported.added, imported.updated) = (fresh.len() as u32, updates.len() as u32);
        fresh.extend(updates);
        disk::with_many_files(|| fresh.par_iter().try_for_each(|(id, entry)| self.write(id, entry)))?;
        imported.palettes = self.palettes.merge(import.palettes)?;
        imported.looks = self.looks.merge(import.looks)?;
        Ok(imported)
    }

    /// Adds the starter places, once in the life of a data folder.
    pub fn offer_starters(&self) -> Result<()> {
        let marker = self.folder.join(".starters-offered");
        if disk::exists(&marker) {
            return Ok(());
        }
        self.import(Import::starters())?;
        at(&marker, write_durably(&marker, &[]))
    }
}
