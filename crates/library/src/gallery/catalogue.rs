//! Every bookmark in memory, to search and sort.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use cardioid_core::location::Set;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Content, Entry, Gallery, GalleryError, Result, at};
use crate::disk::{self, DirEntry};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Type)]
#[serde(rename = "GalleryOrder", rename_all = "lowercase")]
pub enum Order {
    #[default]
    Newest,
    Oldest,
    Name,
    Deepest,
    Shallowest,
}

#[derive(Clone, Debug, Default, Deserialize, Type)]
#[serde(rename = "GalleryQuery")]
pub struct Query {
    /// Words that must all occur in the name, the tags or the kind, in any letter case. Commas part them too.
    pub search: String,
    pub order: Order,
    pub favourites: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    pub id: String,
    pub depth: Option<f64>,
    #[serde(flatten)]
    pub entry: Entry,
    /// The name, tags and kind in lower case.
    #[serde(skip)]
    words: String,
}

impl Listed {
    fn new(id: String, entry: Entry) -> Self {
        let kind = match &entry.content {
            Content::Location { location } if location.set == Set::Julia => "julia",
            Content::Location { .. } => "mandelbrot",
            Content::Particles { .. } => "particles",
        };
        let words = format!("{}\n{}\n{kind}", entry.name.trim(), entry.tags.join("\n")).to_lowercase();
        Self { id, depth: entry.depth(), entry, words }
    }

    fn compare(&self, other: &Self, order: Order) -> Ordering {
        let depth = |listed: &Self, sign: f64| listed.depth.map_or(f64::INFINITY, |depth| sign * depth);
        let newest = || other.entry.created.cmp(&self.entry.created).then_with(|| self.id.cmp(&other.id));
        match order {
            Order::Newest => newest(),
            Order::Oldest => newest().reverse(),
            Order::Name => self.words.cmp(&other.words).then_with(newest),
            Order::Deepest => depth(self, -1.0).total_cmp(&depth(other, -1.0)).then_with(newest),
            Order::Shallowest => depth(self, 1.0).total_cmp(&depth(other, 1.0)).then_with(newest),
        }
    }
}

/// FAT keeps times to two seconds; other file systems do better.
const COARSEST_CLOCK: Duration = Duration::from_secs(2);

/// When a file was last written, and its length.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Debug, Default)]
pub struct Catalogue {
    files: HashMap<String, (Stamp, std::result::Result<Listed, String>)>,
    /// The folder's time at the last reading, if any later change is sure to move it.
    settled: Option<SystemTime>,
}

/// Hidden files are writes in progress, or another program's.
fn id_and_stamp(file: &DirEntry) -> Option<(String, Stamp)> {
    let name = file.file_name().into_string().ok()?;
    let id = name.strip_suffix(".json").filter(|_| !name.starts_with('.'))?;
    Some((id.into(), file.metadata().ok().and_then(|data| Some((data.modified().ok()?, data.len())))))
}

impl Catalogue {
    pub fn of(gallery: &Gallery) -> Result<Self> {
        let mut catalogue = Self::default();
        catalogue.refresh(gallery)?;
        Ok(catalogue)
    }

    /// Reads the files that are new or have changed, whoever wrote them.
    pub fn refresh(&mut self, gallery: &Gallery) -> Result<()> {
        // Every save, edit and removal renames a file, and so changes the folder's time.
        let changed = disk::metadata(&gallery.folder).and_then(|folder| folder.modified()).ok();
        if changed.is_some() && changed == self.settled {
            return Ok(());
        }
        let settled = changed.filter(|time| disk::now().duration_since(*time).is_ok_and(|age| age > COARSEST_CLOCK));
        let files: Vec<DirEntry> = match disk::read_dir(&gallery.folder) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
            listing => at(&gallery.folder, listing.and_then(Iterator::collect))?,
        };
        let stamps: HashMap<String, Stamp> =
            disk::with_many_files(|| files.par_iter().filter_map(id_and_stamp).collect());
        self.files.retain(|id, (stamp, listed)| listed.is_ok() && stamp.is_some() && stamps.get(id) == Some(stamp));
        let unread: Vec<_> = stamps.into_iter().filter(|(id, _)| !self.files.contains_key(id)).collect();
        let read = unread.into_par_iter().filter_map(|(id, stamp)| match gallery.get(&id) {
            Ok(entry) => Some((id.clone(), (stamp, Ok(Listed::new(id, entry))))),
            Err(GalleryError::Missing) => None,
            Err(problem) => Some((id, (stamp, Err(problem.to_string())))),
        });
        disk::with_many_files(|| self.files.par_extend(read));
        // A damaged file may be mended in place.
        self.settled = settled.filter(|_| self.files.values().all(|(_, listed)| listed.is_ok()));
        Ok(())
    }

    /// Has a bookmark read again, even if the clock is too coarse to show that it changed.
    pub fn forget(&mut self, id: &str) {
        self.files.remove(id);
        self.settled = None;
    }

    pub fn get(&self, id: &str) -> Option<&Listed> {
        self.files.get(id)?.1.as_ref().ok()
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = &Listed> {
        self.files.values().filter_map(|(_, listed)| listed.as_ref().ok())
    }

    pub fn select(&self, query: &Query) -> Vec<&Listed> {
        let search = query.search.to_lowercase();
        let words: Vec<_> = search.split(|letter: char| letter.is_whitespace() || letter == ',').collect();
        let mut selected: Vec<_> = (self.all().filter(|listed| listed.entry.favourite || !query.favourites))
            .filter(|listed| words.iter().all(|word| listed.words.contains(word)))
            .collect();
        selected.sort_unstable_by(|first, second| first.compare(second, query.order));
        selected
    }

    /// A sentence for each file that is damaged or too new. Such files stay as they are.
    pub fn problems(&self) -> Vec<String> {
        let mut problems: Vec<_> =
            self.files.values().filter_map(|(_, listed)| listed.as_ref().err().cloned()).collect();
        problems.sort();
        problems
    }
}
