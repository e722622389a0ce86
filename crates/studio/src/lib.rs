//! What the app does, whatever shell it runs in.
//!
//! Nothing here is asynchronous. A method that waits for the disk, a dialog or the renderer blocks, and the shell calls
//! it on a thread that may wait.

mod background;
pub mod drawing;
pub mod error;
pub mod explorer;
pub mod export;
mod files;
pub mod formula;
pub mod gallery;
pub mod inspect;
pub mod look;
pub mod open;
pub mod particles;
pub mod sculpt;
pub mod search;
pub mod shell;
pub mod view;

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
        let view = LiveView::restore(shell.clone());
        let bookmarks = Bookmarks::new(shell.clone(), view.clone());
        Self {
            drawing: Drawing::new(shell.clone(), view.clone()),
            search: Search::new(view.clone()),
            sculpting: Sculpting::new(&*shell, view.clone()),
            inspector: Inspector::new(&*shell, view.clone()),
            palettes: SavedPalettes::new(shell.clone()),
            looks: SavedLooks::new(shell.clone()),
            previews: Previews::new(&*shell, view.clone()),
            thumbnails: Thumbnails::new(shell.clone()),
            opening: Opening::new(shell.clone()),
            sharing: Sharing::new(shell.clone(), view.clone()),
            exports: Exports::new(shell.clone(), view.clone()),
            particles: Particles::new(shell),
            bookmarks,
            view,
        }
    }
}
