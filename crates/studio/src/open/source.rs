//! Reading one file or text, and deciding what it is for.

use std::path::Path;

use cardioid_core::look::{Gradient, NamedLook};
use cardioid_library::formats::{self, Folders, Found, link, palette};
use cardioid_library::gallery::{Import, is_archive};
use cardioid_library::looks;

use crate::files;
use crate::shell::{Address, Shell};

/// A `.kfp` may hold a place too, but is loaded for its colours.
const PALETTES_ONLY: [&str; 5] = ["map", "gpl", "ggr", "ugr", "kfp"];

#[derive(Clone)]
pub enum Source {
    File(Address),
    Text(String),
}

pub(super) enum Contents {
    Places(Vec<Found>),
    Palettes { gradients: Vec<Gradient>, notes: Vec<String> },
    Look { look: Box<NamedLook>, notes: Vec<String> },
    Gallery(Import),
}

impl Source {
    pub(super) fn name(&self, shell: &dyn Shell) -> String {
        match self {
            Self::Text(text) if link::is_link(text) => "the link".into(),
            Self::Text(_) => "the pasted text".into(),
            Self::File(file) => files::name(shell, file),
        }
    }

    /// `named` is the folder of the user's formula files.
    pub(super) fn read(&self, shell: &dyn Shell, name: &str, named: Option<&Path>) -> formats::Result<Contents> {
        let mut notes = Vec::new();
        let mut file = match self {
            Self::Text(text) => {
                return Ok(match looks::read_text(text, "Pasted", &mut notes)? {
                    Some(look) => Contents::Look { look: look.into(), notes },
                    None => Contents::Places(formats::read_text_in(text, Folders { own: None, named })?),
                });
            }
            Self::File(file) => files::open(shell, file)?,
        };
        let extension = Path::new(name).extension().unwrap_or_default();
        if PALETTES_ONLY.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            Ok(Contents::Palettes { gradients: palette::read(file, formats::stem(name), &mut notes)?, notes })
        } else if is_archive(&mut file)? {
            Import::read(file, name).map(Contents::Gallery)
        } else if let Some(look) = looks::read_own(&mut file, formats::stem(name), &mut notes)? {
            Ok(Contents::Look { look: look.into(), notes })
        } else {
            let own = if let Self::File(Address::Path(path)) = self { path.parent() } else { None };
            formats::read_in(file, Folders { own, named }).map(Contents::Places)
        }
    }
}
