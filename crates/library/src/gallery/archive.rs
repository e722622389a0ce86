//! A whole gallery in one file.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::import::{Batch, Incoming};
use super::{Catalogue, Entry, Order, Query, VERSION};
use crate::formats::{FormatError, Result};

const FORMAT: &str = "cardioid-gallery";
const MAX_MEGABYTES: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Archived<Id, Fields> {
    id: Id,
    #[serde(flatten)]
    entry: Fields,
}

/// Each entry fails alone, so that a bad one costs no other.
#[derive(Deserialize)]
#[serde(from = "Value")]
struct Parsed(serde_json::Result<Archived<Option<String>, Entry>>);

impl From<Value> for Parsed {
    fn from(value: Value) -> Self {
        Self(serde_json::from_value(value))
    }
}

#[derive(Deserialize)]
struct Archive {
    version: u32,
    #[serde(default)]
    entries: Vec<Parsed>,
}

/// Looks at the start of a file, and consumes nothing.
pub fn is_archive(file: &mut impl BufRead) -> std::io::Result<bool> {
    let start = encoding_rs::UTF_8.decode(file.fill_buf()?).0.split_whitespace().collect::<String>();
    Ok(start.starts_with('{') && start.contains(&format!("\"format\":\"{FORMAT}\"")))
}

pub fn read(file: impl Read) -> Result<Batch> {
    let mut bytes = Vec::new();
    file.take((MAX_MEGABYTES as u64) << 20).read_to_end(&mut bytes)?;
    if bytes.len() == MAX_MEGABYTES << 20 {
        return Err(FormatError::TooLarge(MAX_MEGABYTES));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let archive: Archive =
        serde_json::from_str(&text).map_err(|cause| FormatError::Malformed(format!("damaged gallery: {cause}")))?;
    if archive.version > VERSION {
        return Err(FormatError::Malformed(format!(
            "it comes from a newer Cardioid (gallery version {})",
            archive.version
        )));
    }
    let mut batch = Batch::default();
    for (number, Parsed(entry)) in (1..).zip(archive.entries) {
        match entry {
            Ok(Archived { id, entry }) => batch.entries.push(Incoming { id, entry }),
            Err(cause) => batch.refused.push(format!("entry {number}: {cause}")),
        }
    }
    Ok(batch)
}

impl Catalogue {
    /// Every readable bookmark, oldest first and one to a line.
    pub fn export(&self) -> String {
        let listed = self.select(&Query { order: Order::Oldest, ..Query::default() });
        let lines = listed.iter().map(|listed| Archived { id: &listed.id, entry: &listed.entry });
        let lines: Vec<_> = lines.map(|entry| serde_json::to_string(&entry).expect("an entry is plain data")).collect();
        format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"entries\":[\n{}\n]}}\n", lines.join(",\n"))
    }
}
