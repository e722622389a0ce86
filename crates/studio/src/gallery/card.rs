//! What the gallery shows of a bookmark.

use cardioid_core::frame::Size;
use cardioid_library::gallery::{Content, Entry};
use cardioid_library::particles::ParticleSettings;
use serde::Serialize;
use specta::Type;

use crate::explorer::Viewport;
use crate::formula::title_unless_plain;

#[derive(Clone, Serialize, Type)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub created: String,
    pub tags: Vec<String>,
    pub favourite: bool,
    /// The base-10 logarithm of a location's zoom on this screen.
    pub depth: Option<f64>,
    /// The title of its formula, unless that is z² + c.
    pub formula: Option<String>,
    pub particles: Option<ParticleSettings>,
}

/// The base-10 logarithm of the zoom that a location has on a screen.
pub fn depth_on(size: Size, content: &Content) -> Option<f64> {
    let Content::Location { location } = content else { return None };
    Some(Viewport { location: (**location).clone(), size }.depth())
}

impl Card {
    pub fn new(id: String, entry: &Entry, size: Size) -> Self {
        let (formula, particles) = match &entry.content {
            Content::Location { location } => (title_unless_plain(&location.formula), None),
            Content::Particles { particles } => (None, Some(particles.clone())),
        };
        let (name, created, tags) = (entry.name.clone(), entry.created.clone(), entry.tags.clone());
        let depth = depth_on(size, &entry.content);
        Self { id, name, created, tags, favourite: entry.favourite, depth, formula, particles }
    }
}
