//! One bookmark.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use cardioid_core::location::Location;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{GalleryError, Result};
use crate::particles::ParticleSettings;

const LONGEST_NAME: usize = 1000;
const MOST_TAGS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Content {
    Location { location: Box<Location> },
    Particles { particles: ParticleSettings },
}

impl From<Location> for Content {
    fn from(location: Location) -> Self {
        Self::Location { location: location.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// RFC 3339 in UTC, so that text order is time order.
    pub created: String,
    /// When the name, the tags or the star last changed. Of two copies of a bookmark, the later edit counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edited: Option<String>,
    pub tags: Vec<String>,
    pub favourite: bool,
    #[serde(flatten)]
    pub content: Content,
}

/// What to change in an entry. The place and the date never change.
#[derive(Clone, Debug, Default, Deserialize, Type)]
#[serde(rename = "GalleryEdit")]
pub struct Edit {
    pub name: Option<String>,
    pub tags: Option<Vec<String>>,
    pub favourite: Option<bool>,
}

pub(super) fn now() -> String {
    humantime::format_rfc3339_micros(crate::disk::now()).to_string()
}

impl Entry {
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Self { name: name.into(), created: now(), edited: None, tags: Vec::new(), favourite: false, content }
    }

    /// A name is kept exactly as given. Tags are trimmed, and empty and repeated ones dropped.
    pub fn apply(&mut self, edit: Edit) {
        self.favourite = edit.favourite.unwrap_or(self.favourite);
        if let Some(name) = edit.name {
            self.name = name;
        }
        if let Some(tags) = edit.tags {
            let mut seen = HashSet::new();
            let tags =
                tags.iter().map(|tag| tag.trim()).filter(|tag| !tag.is_empty() && seen.insert(tag.to_lowercase()));
            self.tags = tags.map(String::from).collect();
        }
    }

    pub fn validate(&self) -> Result<()> {
        let invalid = |message: String| Err(GalleryError::Invalid(message));
        if self.name.trim().is_empty() {
            return invalid("a bookmark needs a name".into());
        }
        if self.tags.iter().chain([&self.name]).any(|text| text.chars().count() > LONGEST_NAME) {
            return invalid(format!("a name or tag can have at most {LONGEST_NAME} characters"));
        }
        if self.tags.len() > MOST_TAGS {
            return invalid(format!("a bookmark can have at most {MOST_TAGS} tags, and this has {}", self.tags.len()));
        }
        if self.edited.iter().chain([&self.created]).any(|date| humantime::parse_rfc3339(date).is_err()) {
            return invalid("its date is not like 2027-01-31T12:00:00Z".into());
        }
        match &self.content {
            Content::Location { location } => location.validate().or_else(|error| invalid(error.to_string())),
            Content::Particles { particles } => particles.validate().or_else(|error| invalid(error.to_string())),
        }
    }

    /// The base-10 logarithm of the zoom, where the home view has zoom 1.
    pub fn depth(&self) -> Option<f64> {
        match &self.content {
            Content::Location { location } => Some(3.2f64.log10() - location.span.to_wide().log10()),
            Content::Particles { .. } => None,
        }
    }

    /// Equal for entries that have the same name and show the same.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.name, serde_json::to_vec(&self.content).expect("an entry is plain data")).hash(&mut hasher);
        hasher.finish()
    }
}
