//! What the app does, whatever shell it runs in.
//!
//! A method that waits for the disk blocks. One that waits for a dialog or a [job](work) is `async`: it blocks too in a
//! shell that has threads, which calls it on one that may wait, and yields in a browser.

pub mod about;
mod background;
pub mod commands;
pub mod drawing;
pub mod error;
pub mod explorer;
pub mod export;
mod files;
pub mod formula;
pub mod gallery;
pub mod inspect;
pub mod jobs;
pub mod look;
pub mod open;
pub mod particles;
pub mod sculpt;
pub mod search;
pub mod shell;
pub mod view;
pub mod work;

use std::sync::Arc;

use drawing::Drawing;
use export::Exports;
use gallery::{Bookmarks, Thumbnails};
use inspect::Inspector;
use look::SavedPalettes;
use look::previews::Previews;
use look::saved::SavedLooks;
use open::{Opening, Sharing};
use particles::Particles;
use sculpt::Sculpting;
use search::Search;
use shell::Shell;
use view::LiveView;
use work::Crew;

pub struct Studio {
    pub view: Arc<LiveView>,
    pub drawing: Drawing,
    pub search: Search,
    pub sculpting: Sculpting,
    pub inspector: Inspector,
    pub palettes: SavedPalettes,
    pub looks: SavedLooks,
    pub previews: Previews,
    pub bookmarks: Arc<Bookmarks>,
    pub thumbnails: Thumbnails,
    pub opening: Opening,
    pub sharing: Sharing,
    pub exports: Exports,
    pub particles: Particles,
}

impl Studio {
    /// Takes up where the last run left off.
    pub fn new(shell: Arc<dyn Shell>) -> Self {
        let crew = Crew::new(shell.clone());
        let view = LiveView::restore(crew.clone());
        let bookmarks = Bookmarks::new(shell.clone(), view.clone());
        Self {
            drawing: Drawing::new(crew.clone(), view.clone()),
            search: Search::new(crew.clone(), view.clone()),
            sculpting: Sculpting::new(crew.clone(), view.clone()),
            inspector: Inspector::new(crew.clone(), view.clone()),
            palettes: SavedPalettes::new(shell.clone()),
            looks: SavedLooks::new(shell.clone()),
            previews: Previews::new(crew.clone(), view.clone()),
            thumbnails: Thumbnails::new(crew.clone()),
            opening: Opening::new(shell.clone()),
            sharing: Sharing::new(shell.clone(), view.clone()),
            exports: Exports::new(crew, view.clone()),
            particles: Particles::new(shell),
            bookmarks,
            view,
        }
    }
}
