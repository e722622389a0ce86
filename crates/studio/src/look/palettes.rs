//! Listing, saving and importing palettes.

use std::sync::Arc;

use cardioid_core::look::{Gradient, Palette};
use cardioid_library::formats::palette::{EXTENSIONS, read};
use cardioid_library::formats::stem;
use cardioid_library::palettes::Palettes;
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};
use crate::files;
use crate::shell::{Filter, Shell};

/// The stops of each built-in palette, under its name.
pub fn built_in_palettes() -> Vec<Gradient> {
    Palette::names().map(|name| Palette::Named(name.into()).gradient()).collect()
}

#[derive(Serialize, Type)]
pub struct ImportedPalettes {
    pub saved: Vec<Gradient>,
    /// A sentence for each file that could not be read.
    pub failures: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize, Type)]
pub struct SavedPalette {
    pub gradient: Gradient,
    /// The colours that had its name until now.
    pub replaced: Option<Gradient>,
}

pub struct SavedPalettes {
    shell: Arc<dyn Shell>,
    saved: Palettes,
}

impl SavedPalettes {
    pub(crate) fn new(shell: Arc<dyn Shell>) -> Self {
        Self { saved: Palettes::new(&shell.home()), shell }
    }

    pub fn list(&self) -> Result<Vec<Gradient>> {
        self.saved.list_or_set_aside().map_err(Error::failed)
    }

    pub fn save(&self, gradient: Gradient) -> Result<SavedPalette> {
        let gradient = Gradient { name: gradient.name.trim().into(), ..gradient };
        gradient.validate().map_err(Error::invalid)?;
        if gradient.name.is_empty() {
            return Err(Error::invalid("give the palette a name"));
        }
        Ok(SavedPalette { replaced: self.saved.replace(gradient.clone())?, gradient })
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        Ok(self.saved.remove(name)?)
    }

    /// Asks for palette files, and saves every palette in them.
    pub async fn import(&self) -> Result<ImportedPalettes> {
        let (mut gradients, mut failures, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for address in
            self.shell.pick_files("Open palettes", Filter { label: "Palettes", extensions: &EXTENSIONS }).await?
        {
            let file_name = files::name(&*self.shell, &address);
            let name = stem(&file_name);
            match files::open(&*self.shell, &address).map_err(Into::into).and_then(|file| read(file, name, &mut notes))
            {
                Ok(found) => gradients.extend(found),
                Err(error) => failures.push(format!("cannot import {name}: {error}")),
            }
        }
        let saved = if gradients.is_empty() { gradients } else { self.saved.add(gradients)? };
        Ok(ImportedPalettes { saved, failures, notes })
    }
}
