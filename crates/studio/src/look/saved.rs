//! Listing, saving, importing and exporting named looks.

use std::sync::Arc;

use cardioid_core::look::NamedLook;
use cardioid_library::formats::{EXTENSIONS, stem};
use cardioid_library::looks::{self, Looks};
use cardioid_library::shelf::{LONGEST_NAME, Shelved};
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};
use crate::files;
use crate::shell::{Filter, Shell};

#[derive(Serialize, Type)]
pub struct ImportedLooks {
    pub saved: Vec<NamedLook>,
    /// A sentence for each file that could not be read.
    pub failures: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Type)]
pub struct SavedLook {
    pub saved: NamedLook,
    /// The look that had its name until now.
    pub replaced: Option<NamedLook>,
}

pub struct SavedLooks {
    shell: Arc<dyn Shell>,
    saved: Looks,
}

impl SavedLooks {
    pub(crate) fn new(shell: Arc<dyn Shell>) -> Self {
        Self { saved: Looks::new(&shell.home()), shell }
    }

    pub fn list(&self) -> Result<Vec<NamedLook>> {
        self.saved.list_or_set_aside().map_err(Error::failed)
    }

    pub fn save(&self, NamedLook { name, look }: NamedLook) -> Result<SavedLook> {
        let name = name.trim();
        look.validate().map_err(Error::invalid)?;
        if name.is_empty() {
            return Err(Error::invalid("give the look a name"));
        } else if name.chars().count() > LONGEST_NAME {
            return Err(Error::invalid(format!("a look's name can have at most {LONGEST_NAME} characters")));
        } else if NamedLook::is_reserved(name) {
            return Err(Error::invalid("a built-in look has that name; choose another"));
        }
        let saved = NamedLook { name: name.into(), look: looks::portable(look) };
        Ok(SavedLook { replaced: self.saved.replace(saved.clone())?, saved })
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        Ok(self.saved.remove(name)?)
    }

    /// Asks for the files of looks or of locations, and saves the look of each.
    pub async fn import(&self) -> Result<ImportedLooks> {
        let (mut found, mut failures, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        let filter = Filter { label: "Looks and locations", extensions: &EXTENSIONS };
        for address in self.shell.pick_files("Open looks", filter).await? {
            let name = files::name(&*self.shell, &address);
            let file = files::open(&*self.shell, &address).map_err(Into::into);
            match file.and_then(|file| looks::read(file, stem(&name), &mut notes)) {
                Ok(look) => found.push(look),
                Err(error) => failures.push(format!("cannot import {name}: {error}")),
            }
        }
        let saved = if found.is_empty() { found } else { self.saved.add(found)? };
        Ok(ImportedLooks { saved, failures, notes })
    }

    /// False if the user chose no file.
    pub fn export(&self, named: &NamedLook) -> Result<bool> {
        named.look.validate().map_err(Error::invalid)?;
        let words = named.name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join(" ").chars().take(50).collect();
        let name = format!("{}.json", if stem.is_empty() { "Look" } else { &stem });
        let filter = Filter { label: "Cardioid look", extensions: &["json"] };
        files::save_bytes(&self.shell, &name, filter, looks::write(named).as_bytes())
    }
}
