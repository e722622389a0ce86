//! Location and palette files: Cardioid's own, and those of other programs.

mod error;
pub mod json;
pub mod link;

use std::ffi::OsStr;

use cardioid_core::location::Location;
pub use error::{FormatError, Result};

/// One entry of a file. Most files hold exactly one.
#[derive(Debug)]
pub struct Found {
    pub name: Option<String>,
    /// A validated location, or why this entry cannot be drawn.
    pub location: Result<Location>,
    /// Settings of the original that Cardioid leaves out, though the place is the same.
    pub notes: Vec<String>,
}

/// Reads a file, or a link given in its place.
pub fn open(source: &OsStr) -> Result<Vec<Found>> {
    let location = match source.to_str().filter(|text| link::is_link(text)) {
        Some(text) => link::read(text),
        None => json::read(&std::fs::read_to_string(source)?),
    };
    Ok(vec![Found { name: None, location, notes: Vec::new() }])
}
