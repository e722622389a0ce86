//! Location and palette files: Cardioid's own, and those of other programs.
//!
//! A file is recognised by what it holds and never by its name.

mod baking;
mod colours;
mod count;
mod embedded;
mod error;
pub mod field;
mod folders;
pub mod formula;
mod fractint;
mod fraktaler;
mod framing;
mod frm;
mod gimp_gradient;
mod imagina;
pub mod json;
mod json_values;
mod kalles;
mod kalles_formula;
mod kalles_keys;
mod kalles_line;
mod kalles_look;
mod kalles_settings;
mod kalles_types;
mod labels;
pub mod link;
pub mod number;
mod omissions;
pub mod palette;
mod par;
mod pasted;
pub mod point;
mod rust_fractal;
mod syntax;
pub mod text;
mod toml_file;
mod ultra;
mod ultra_look;
mod ultra_sections;
mod write;
mod xaos;
mod xaos_formulas;
mod xaos_keys;
mod xaos_look;
mod xaos_palette;
mod xaos_script;
mod xaos_typed;
mod xaos_user;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use cardioid_core::location::Location;
pub use error::{FormatError, Result};
pub use folders::Folders;
use syntax::Syntax;
pub use write::Format;

/// For file dialogs and file associations.
pub const EXTENSIONS: [&str; 12] =
    ["json", "png", "jpg", "jpeg", "exr", "kfr", "toml", "xpf", "par", "frm", "upr", "imt"];

/// One entry of a file. Most files hold exactly one.
#[derive(Debug)]
pub struct Found {
    pub name: Option<String>,
    /// A validated location, or why this entry cannot be drawn.
    pub location: Result<Location>,
    /// What was left out or assumed.
    pub notes: Vec<String>,
}

impl Found {
    fn by(name: Option<String>, reader: impl FnOnce(&mut Vec<String>) -> Result<Location>) -> Self {
        let mut notes = Vec::new();
        let location = reader(&mut notes).and_then(|location| Ok(location.validate().map(|()| location)?));
        Self { name, location, notes }
    }
}

/// A file's name as the name of the place in it: `spiral.f3.toml` is "spiral".
pub fn stem(file_name: &str) -> &str {
    let split = |name| str::rsplit_once(name, '.').filter(|(stem, _)| !stem.trim().is_empty());
    let stem = split(file_name).map_or(file_name, |(stem, _)| stem);
    split(stem).filter(|(_, inner)| inner.eq_ignore_ascii_case("f3")).map_or(stem, |(stem, _)| stem)
}

/// An argument that names no file, and is itself a link or a place.
pub fn as_text(source: &OsStr) -> Option<&str> {
    let is_place = |text: &&str| text::clean(text).is_ok_and(|text| Syntax::of(&text).is_some());
    // Nobody means these as a file's name, so the error is about the text.
    let is_meant = |text: &str| {
        text.contains('\n') || text::pattern!(r"^[-−+0-9.,;eEi\s]*[0-9][,;\s][-−+0-9.,;eEi\s]+$").is_match(text)
    };
    source.to_str().filter(|text| !Path::new(source).exists() && (is_place(text) || is_meant(text)))
}

/// Reads a file, or a text given in its place. There is always at least one entry.
pub fn open(source: &OsStr) -> Result<Vec<Found>> {
    open_with(source, None)
}

/// The same with a folder that the user named, for the formulas and palettes that are not beside the file.
pub fn open_with(source: &OsStr, named: Option<&Path>) -> Result<Vec<Found>> {
    match as_text(source) {
        Some(text) => read_text_in(text, Folders { own: None, named }),
        None => read_in(BufReader::new(File::open(source)?), Folders { own: Path::new(source).parent(), named }),
    }
}

pub fn read(file: impl BufRead + Seek) -> Result<Vec<Found>> {
    read_in(file, Folders::default())
}

/// The same, with folders in which to look for the formulas and palettes that it names.
pub fn read_in(mut file: impl BufRead + Seek, folders: Folders) -> Result<Vec<Found>> {
    if let Some(comments) = embedded::comments(&mut file)? {
        return read_text(
            comments.iter().find(|comment| Syntax::of(comment).is_some()).ok_or(FormatError::NoLocation)?,
        );
    }
    let text::Text { text, is_whole } = text::read(file)?;
    let mut entries = read_text_in(&text, folders)?;
    let is_alone = entries.len() == 1;
    let is_affected =
        |found: &&mut Found| is_alone || found.name.as_ref().is_some_and(|name| name.contains('\u{fffd}'));
    entries
        .iter_mut()
        .filter(|_| !is_whole)
        .filter(is_affected)
        .for_each(|found| found.notes.push(text::NOT_UTF_8.into()));
    Ok(entries)
}

/// Reads a file's text, a link, or a place as people paste it.
pub fn read_text(text: &str) -> Result<Vec<Found>> {
    read_text_in(text, Folders::default())
}

pub fn read_text_in(text: &str, folders: Folders) -> Result<Vec<Found>> {
    let text = &text::clean(text)?;
    let found = match Syntax::of(text).ok_or(FormatError::Unknown)? {
        Syntax::Link => Found::by(None, |notes| link::read(text, notes)),
        Syntax::Json => Found::by(None, |notes| json::read(text, notes)),
        Syntax::Kalles => Found::by(None, |notes| kalles::read(text, notes)),
        Syntax::Toml => Found::by(None, |notes| toml_file::read(text, notes)),
        Syntax::Xaos => Found::by(None, |notes| xaos::read(text, notes)),
        Syntax::XaosLink => Found::by(None, |notes| xaos::read_link(text, notes)),
        Syntax::Pasted => Found::by(None, |notes| pasted::read(text, notes)?.into_location(notes)),
        Syntax::Par => return fractint::read(text, folders),
        Syntax::Formulas => return fractint::read_formulas(text),
        Syntax::Imagina => Found::by(None, |notes| imagina::read(text, notes)),
    };
    match found.location {
        Err(error) => Err(error),
        Ok(_) => Ok(vec![found]),
    }
}
