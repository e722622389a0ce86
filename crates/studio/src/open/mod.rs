//! Files and links that come in, from wherever, and what becomes of them.

mod formulas;
mod share;
mod source;

use std::sync::Arc;

use cardioid_core::location::Location;
use cardioid_core::look::{Gradient, NamedLook};
use cardioid_library::formats::{self, FormatError, Found, palette};
use cardioid_library::gallery::{Gallery, Import, Imported};
use cardioid_library::looks::Looks;
use formulas::FormulaFolder;
use parking_lot::Mutex;
use serde::Serialize;
pub use share::{NextAddress, SharedLink, Sharing};
use source::Contents;
pub use source::Source;
use specta::Type;

use crate::error::{Error, Result};
use crate::shell::{Filter, Shell};

#[derive(Serialize, Type)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Opened {
    Place { location: Box<Location>, notes: Vec<String> },
    Choices { file: String, choices: Vec<Choice> },
    Palette { gradient: Gradient, notes: Vec<String> },
    Look { saved: Box<NamedLook>, notes: Vec<String> },
    Imported { imported: Imported },
}

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    pub name: String,
    /// Why it cannot be drawn.
    pub refusal: Option<String>,
    /// Whether a folder of formula files might mend that.
    pub lacks_formula: bool,
    pub notes: Vec<String>,
}

pub struct Opening {
    shell: Arc<dyn Shell>,
    gallery: Gallery,
    looks: Looks,
    /// The entries that the user is choosing among. They can be thousands, so only their names go to the UI.
    offered: Mutex<Vec<Found>>,
    offered_by: Mutex<Option<Source>>,
    formulas: FormulaFolder,
}

fn lacks_formula(found: &Found) -> bool {
    matches!(found.location, Err(FormatError::NoFormula(_)))
}

impl Opening {
    pub(crate) fn new(shell: Arc<dyn Shell>) -> Self {
        Self {
            gallery: Gallery::new(&shell.home()),
            looks: Looks::new(&shell.home()),
            formulas: FormulaFolder::new(&shell.home()),
            shell,
            offered: Mutex::default(),
            offered_by: Mutex::default(),
        }
    }

    /// Several files at once go into the gallery, and palettes and looks among them are saved.
    pub fn open(&self, sources: &[Source]) -> Result<Option<Opened>> {
        match sources {
            [only] => self.open_one(only).map(Some),
            several => self.import(several),
        }
    }

    /// Asks for files, to open or, when `importing`, to add to the gallery.
    pub async fn open_files(&self, importing: bool) -> Result<Option<Opened>> {
        let (title, palettes) =
            if importing { ("Import into the gallery", &[][..]) } else { ("Open", &palette::EXTENSIONS[..]) };
        let extensions = &[&formats::EXTENSIONS, palettes].concat();
        let files = self.shell.pick_files(title, Filter { label: "Locations", extensions }).await?;
        let sources: Vec<_> = files.into_iter().map(Source::File).collect();
        if importing { self.import(&sources) } else { self.open(&sources) }
    }

    /// Opens a link, coordinates or the text of a location file from the clipboard.
    pub async fn open_clipboard(&self) -> Result<Option<Opened>> {
        let text = self.shell.read_text().await?.ok_or_else(|| Error::invalid("there is no text on the clipboard"))?;
        self.open(&[Source::Text(text)])
    }

    pub fn open_offered(&self, index: u32) -> Result<Location> {
        let offered = self.offered.lock();
        let found = offered.get(index as usize).ok_or_else(|| Error::invalid("that file is no longer open"))?;
        found.location.as_ref().cloned().map_err(Error::invalid)
    }

    /// Asks for a folder of formula files, which serves from now on, and opens the offered file again.
    pub async fn find_formulas(&self) -> Result<Option<Opened>> {
        let source = self.offered_by.lock().clone().ok_or_else(|| Error::invalid("that file is no longer open"))?;
        let Some(folder) = self.shell.pick_folder("Look for formula files in").await? else { return Ok(None) };
        self.formulas.set(folder)?;
        self.open_one(&source).map(Some)
    }

    pub fn import_offered(&self, file: &str) -> Result<Imported> {
        let import = Import::of(&self.offered.lock(), file);
        Ok(self.gallery.import(import)?)
    }

    fn open_one(&self, source: &Source) -> Result<Opened> {
        let file = source.name(&*self.shell);
        let refusal = |cause| Error::invalid(format!("cannot open {file}: {cause}"));
        Ok(match source.read(&*self.shell, &file, self.formulas.get().as_deref()).map_err(refusal)? {
            Contents::Palettes { mut gradients, notes } => {
                Opened::Palette { gradient: gradients.swap_remove(0), notes }
            }
            Contents::Look { look, notes } => {
                Opened::Look { saved: self.looks.add(vec![*look])?.remove(0).into(), notes }
            }
            Contents::Gallery(import) => Opened::Imported { imported: self.gallery.import(import)? },
            Contents::Places(mut places) if places.len() == 1 && !lacks_formula(&places[0]) => {
                let Found { location, notes, .. } = places.remove(0);
                Opened::Place { location: location.map_err(refusal)?.into(), notes }
            }
            Contents::Places(places) => {
                let choice = |found: &Found| Choice {
                    name: found.name.clone().unwrap_or_default(),
                    refusal: found.location.as_ref().err().map(FormatError::to_string),
                    lacks_formula: lacks_formula(found),
                    notes: found.notes.clone(),
                };
                let choices = places.iter().map(choice).collect();
                *self.offered.lock() = places;
                *self.offered_by.lock() = Some(source.clone());
                Opened::Choices { file, choices }
            }
        })
    }

    fn import(&self, sources: &[Source]) -> Result<Option<Opened>> {
        if sources.is_empty() {
            return Ok(None);
        }
        let mut all = Import::default();
        for source in sources {
            let name = source.name(&*self.shell);
            match source.read(&*self.shell, &name, self.formulas.get().as_deref()) {
                Ok(Contents::Places(places)) => all.append(Import::of(&places, &name)),
                Ok(Contents::Look { look, notes }) => all.append(Import::of_look(*look, &notes)),
                Ok(Contents::Gallery(import)) => all.append(import),
                Ok(Contents::Palettes { gradients, notes }) => {
                    all.palettes.extend(gradients);
                    all.notes.extend(notes.iter().map(|note| format!("{name:?}: {note}")));
                }
                Err(cause) => all.refused.push(format!("{name:?}: {cause}")),
            }
        }
        Ok(Some(Opened::Imported { imported: self.gallery.import(all)? }))
    }
}
