//! Location and palette files: Cardioid's own, and those of other programs.
//!
//! A file is recognised by what it holds and never by its name.

mod colours;
mod embedded;
mod error;
mod fractint;
mod fraktaler;
mod framing;
pub mod json;
mod kalles;
pub mod link;
pub mod palette;
mod par;
mod rust_fractal;
mod text;
mod toml_file;
mod write;
mod xaos;

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};

use cardioid_core::location::Location;
pub use error::{FormatError, Result};
use text::Syntax;
pub use write::Format;

/// For file dialogs and file associations.
pub const EXTENSIONS: [&str; 8] = ["json", "png", "jpg", "jpeg", "kfr", "toml", "xpf", "par"];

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

/// Reads a file, or a link given in its place. There is always at least one entry.
pub fn open(source: &OsStr) -> Result<Vec<Found>> {
    match source.to_str().filter(|text| link::is_link(text)) {
        Some(text) => read_text(text),
        None => read(BufReader::new(File::open(source)?)),
    }
}

pub fn read(mut file: impl BufRead + Seek) -> Result<Vec<Found>> {
    let Some(comments) = embedded::comments(&mut file)? else { return read_text(&text::read(file)?) };
    read_text(comments.iter().find(|comment| Syntax::of(comment).is_some()).ok_or(FormatError::NoLocation)?)
}

pub fn read_text(text: &str) -> Result<Vec<Found>> {
    let text = &text::clean(text)?;
    let found = match Syntax::of(text).ok_or(FormatError::Unknown)? {
        Syntax::Link => Found::by(None, |_| link::read(text)),
        Syntax::Json => Found::by(None, |_| json::read(text)),
        Syntax::Kalles => Found::by(None, |notes| kalles::read(text, notes)),
        Syntax::Toml => Found::by(None, |notes| toml_file::read(text, notes)),
        Syntax::Xaos => Found::by(None, |notes| xaos::read(text, notes)),
        Syntax::Par => return fractint::read(text),
    };
    match found.location {
        Err(error) => Err(error),
        Ok(_) => Ok(vec![found]),
    }
}
