//! A whole gallery in one file.

use std::io::{BufRead, Read};

use cardioid_core::look::{Gradient, NamedLook};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::import::{Import, Incoming};
use super::{Catalogue, Gallery, Order, Query, VERSION};
use crate::formats::text::{self, Text, pattern};
use crate::formats::{FormatError, Result};

const FORMAT: &str = "cardioid-gallery";
const MAX_MEGABYTES: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Archived<Id, Fields> {
    id: Id,
    #[serde(flatten)]
    entry: Fields,
}

/// Each entry, palette and look is read by itself, so that a bad one costs no other.
#[derive(Deserialize)]
struct Archive<'a> {
    format: Option<String>,
    version: u32,
    #[serde(default, borrow)]
    entries: Vec<&'a RawValue>,
    #[serde(default, borrow)]
    palettes: Vec<&'a RawValue>,
    #[serde(default, borrow)]
    looks: Vec<&'a RawValue>,
}

/// Looks at the start of a file, and consumes nothing. A tool that sorts keys puts the long lists first.
pub fn is_archive(file: &mut impl BufRead) -> std::io::Result<bool> {
    let start = encoding_rs::UTF_8.decode(file.fill_buf()?).0.split_whitespace().collect::<String>();
    let starts_with_list = pattern!(r#"^\{("version":[0-9]+,)?"(entries|palettes|looks)":\["#).is_match(&start);
    Ok(starts_with_list || (start.starts_with('{') && start.contains(&format!("\"format\":\"{FORMAT}\""))))
}

pub fn read(file: impl Read) -> Result<Import> {
    let Text { text, is_whole } = text::read_up_to(MAX_MEGABYTES, file)?;
    let mut import = parse(&text)?;
    import.notes.extend((!is_whole).then(|| text::NOT_UTF_8.into()));
    Ok(import)
}

pub fn parse(text: &str) -> Result<Import> {
    let archive: Archive = serde_json::from_slice(text.as_bytes())
        .map_err(|cause| FormatError::Malformed(format!("damaged gallery: {cause}")))?;
    if archive.format.is_some_and(|format| format != FORMAT) {
        return Err(FormatError::Unknown);
    }
    if archive.version > VERSION {
        return Err(FormatError::Malformed(format!(
            "it comes from a newer Cardioid (gallery version {})",
            archive.version
        )));
    }
    let mut import = Import::default();
    for (number, entry) in (1..).zip(archive.entries) {
        match serde_json::from_slice(entry.get().as_bytes()) {
            Ok(Archived { id, entry }) => import.entries.push(Incoming { id, entry }),
            Err(cause) => import.refused.push(format!("entry {number}: {cause}")),
        }
    }
    import.palettes = valid("palette", &archive.palettes, Gradient::validate, &mut import.refused);
    import.looks = valid("look", &archive.looks, |named: &NamedLook| named.look.validate(), &mut import.refused);
    Ok(import)
}

fn valid<T: DeserializeOwned>(
    kind: &str,
    items: &[&RawValue],
    validate: impl Fn(&T) -> std::result::Result<(), String>,
    refused: &mut Vec<String>,
) -> Vec<T> {
    let read = |(number, item): (u32, &&RawValue)| {
        let item = serde_json::from_slice(item.get().as_bytes()).map_err(|cause| cause.to_string());
        let item = item.and_then(|item| validate(&item).map(|()| item));
        item.map_err(|cause| refused.push(format!("{kind} {number}: {cause}"))).ok()
    };
    (1..).zip(items).filter_map(read).collect()
}

fn field_if_any(key: &str, items: &[impl Serialize]) -> String {
    if items.is_empty() { String::new() } else { format!(",\"{key}\":{}", list(items.iter())) }
}

fn list(items: impl Iterator<Item = impl Serialize>) -> String {
    let lines: Vec<_> = items.map(|item| serde_json::to_string(&item).expect("it is plain data")).collect();
    format!("[\n{}\n]", lines.join(",\n"))
}

impl Gallery {
    /// Every bookmark of this gallery's `catalogue`, oldest first, and then the saved palettes and looks; one to a line.
    pub fn export(&self, catalogue: &Catalogue) -> super::Result<String> {
        let listed = catalogue.select(&Query { order: Order::Oldest, ..Query::default() });
        let entries = list(listed.iter().map(|listed| Archived { id: &listed.id, entry: &listed.entry }));
        let palettes = field_if_any("palettes", &self.palettes.list()?);
        let looks = field_if_any("looks", &self.looks.list()?);
        Ok(format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"entries\":{entries}{palettes}{looks}}}\n"))
    }
}
