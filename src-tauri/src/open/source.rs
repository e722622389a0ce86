//! Reading one file or text, and deciding what it is for.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use cardioid_core::location::Location;
use cardioid_core::look::Gradient;
use cardioid_library::formats::{self, FormatError, Found, link, palette};
use cardioid_library::gallery::{Batch, Gallery, Imported, is_archive};
use serde::Serialize;
use specta::Type;
use tauri::{AppHandle, Manager};
use tauri_plugin_fs::{FilePath, FsExt, OpenOptions};

use crate::error::{Error, Result};

/// A `.kfp` may hold a place too, but is loaded for its colours.
const PALETTES_ONLY: [&str; 3] = ["map", "gpl", "kfp"];

pub enum Source {
    /// A path, or on Android a `content://` address.
    File(FilePath),
    Text(String),
}

#[derive(Serialize, Type)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Opened {
    Place { location: Box<Location>, notes: Vec<String> },
    Choices { file: String, choices: Vec<Choice> },
    Palette { gradient: Gradient },
    Imported { imported: Imported },
}

#[derive(Serialize, Type)]
pub struct Choice {
    name: String,
    /// Why it cannot be drawn.
    refusal: Option<String>,
    notes: Vec<String>,
}

enum Contents {
    Places(Vec<Found>),
    Palette(Gradient),
    Gallery(Batch),
}

fn reader(app: &AppHandle, file: &FilePath) -> std::io::Result<BufReader<File>> {
    Ok(BufReader::new(app.fs().open(file.clone(), OpenOptions::new().read(true).clone())?))
}

impl Source {
    fn name(&self, app: &AppHandle) -> String {
        match self {
            Self::Text(text) if link::is_link(text) => "the link".into(),
            Self::Text(_) => "the pasted text".into(),
            Self::File(file) => {
                let path = file.clone().into_path().map_or(file.to_string(), |path| path.to_string_lossy().into());
                app.path().file_name(&path).unwrap_or(path)
            }
        }
    }

    fn read(&self, app: &AppHandle, name: &str) -> formats::Result<Contents> {
        let mut file = match self {
            Self::Text(text) => return formats::read_text(text).map(Contents::Places),
            Self::File(file) => reader(app, file)?,
        };
        let extension = Path::new(name).extension().unwrap_or_default();
        if PALETTES_ONLY.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            Ok(Contents::Palette(palette::read(file, formats::stem(name))?.swap_remove(0)))
        } else if is_archive(&mut file)? {
            Batch::read(file, name).map(Contents::Gallery)
        } else {
            formats::read(file).map(Contents::Places)
        }
    }

    pub fn open(&self, app: &AppHandle, gallery: &Gallery) -> Result<Opened> {
        let file = self.name(app);
        let refusal = |cause| Error::invalid(format!("cannot open {file}: {cause}"));
        Ok(match self.read(app, &file).map_err(refusal)? {
            Contents::Palette(gradient) => Opened::Palette { gradient },
            Contents::Gallery(batch) => Opened::Imported { imported: gallery.import(batch)? },
            Contents::Places(places) => match <[Found; 1]>::try_from(places) {
                Ok([Found { location, notes, .. }]) => {
                    Opened::Place { location: location.map_err(refusal)?.into(), notes }
                }
                Err(places) => {
                    let choice = |found: &Found| Choice {
                        name: found.name.clone().unwrap_or_default(),
                        refusal: found.location.as_ref().err().map(FormatError::to_string),
                        notes: found.notes.clone(),
                    };
                    let choices = places.iter().map(choice).collect();
                    super::inbox(app).offered = places;
                    Opened::Choices { file, choices }
                }
            },
        })
    }
}

pub fn import(sources: &[Source], app: &AppHandle, gallery: &Gallery) -> Result<Opened> {
    let mut all = Batch::default();
    for source in sources {
        let name = source.name(app);
        match source.read(app, &name) {
            Ok(Contents::Places(places)) => all.append(Batch::of(&places, &name)),
            Ok(Contents::Gallery(batch)) => all.append(batch),
            Ok(Contents::Palette(_)) => all.refused.push(format!("{name:?}: it is a palette; open it by itself")),
            Err(cause) => all.refused.push(format!("{name:?}: {cause}")),
        }
    }
    Ok(Opened::Imported { imported: gallery.import(all)? })
}
