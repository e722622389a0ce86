//! What the gallery shows of a bookmark.

use cardioid_core::location::{Point, Set};
use cardioid_core::particles::ParticleSettings;
use cardioid_library::gallery::{Content, Entry};
use serde::Serialize;
use specta::Type;

#[derive(Serialize, Type)]
pub struct Card {
    id: String,
    name: String,
    created: String,
    tags: Vec<String>,
    favourite: bool,
    /// The base-10 logarithm of a location's zoom.
    depth: Option<f64>,
    particles: Option<ParticleSettings>,
}

impl Card {
    pub fn new(id: String, entry: &Entry) -> Self {
        let particles = match &entry.content {
            Content::Location { .. } => None,
            Content::Particles { particles } => Some(particles.clone()),
        };
        let (name, created, tags) = (entry.name.clone(), entry.created.clone(), entry.tags.clone());
        Self { id, name, created, tags, favourite: entry.favourite, depth: entry.depth(), particles }
    }
}

pub fn default_name(content: &Content) -> String {
    let short = |Point { re, im }: &Point| {
        let [re, im] = [re, im].map(|part| part.rounded(3).to_f64());
        format!("{re} {} {}i", if im < 0.0 { '-' } else { '+' }, im.abs()).replace('-', "−")
    };
    match content {
        Content::Location { location } if location.set == Set::Julia => format!("Julia {}", short(&location.julia)),
        Content::Location { location } => format!("Near {}", short(&location.centre())),
        Content::Particles { particles } => format!("{:?} particles", particles.preset),
    }
}
