//! The gallery. The UI gets the ids that match a query, then the cards that it has room to show.

mod card;
mod naming;
mod thumbnails;

use std::collections::HashSet;
use std::sync::{Arc, Once};

pub use card::Card;
use cardioid_library::gallery::{Catalogue, Content, Edit, Entry, Gallery, GalleryError, Import, Imported, Query};
use cardioid_library::particles::ParticleSettings;
use parking_lot::{Mutex, MutexGuard};
use serde::{Deserialize, Serialize};
use specta::Type;
pub(crate) use thumbnails::Thumbnail;
pub use thumbnails::Thumbnails;

use crate::error::Result;
use crate::files::save_bytes;
use crate::shell::{Filter, Shell, Spawned};
use crate::view::LiveView;

pub struct Bookmarks {
    shell: Arc<dyn Shell>,
    view: Arc<LiveView>,
    gallery: Gallery,
    catalogue: Mutex<Catalogue>,
    trash: Mutex<Catalogue>,
    /// What this run has saved, which the catalogue may not have read yet. Saves take turns on it.
    saved: Mutex<Vec<Card>>,
    first_look: Once,
}

/// Which bookmarks are meant.
#[derive(Clone, Copy, Debug, Default, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    #[default]
    Gallery,
    Trash,
}

/// Whether two saves show the same, but for an automatic fit that settled between them.
fn is_same(one: &Content, other: &Content) -> bool {
    let settled = |content: &Content| {
        let mut content = content.clone();
        if let Content::Location { location } = &mut content {
            location.look.forget_fits();
        }
        content
    };
    settled(one) == settled(other)
}

#[derive(Serialize, Type)]
pub struct GalleryListing {
    /// Of the bookmarks that match, in order.
    pub ids: Vec<String>,
    pub total: u32,
    /// A sentence for each file that cannot be read.
    pub problems: Vec<String>,
}

impl Bookmarks {
    pub(crate) fn new(shell: Arc<dyn Shell>, view: Arc<LiveView>) -> Arc<Self> {
        let gallery = Gallery::new(&shell.home());
        Arc::new(Self {
            shell,
            view,
            gallery,
            catalogue: Mutex::default(),
            trash: Mutex::default(),
            saved: Mutex::default(),
            first_look: Once::new(),
        })
    }

    /// Lets a large gallery open at once. A failure shows when it is opened.
    pub fn read_ahead(self: &Arc<Self>) {
        let bookmarks = self.clone();
        self.shell.spawn(Spawned::new(async move || drop(bookmarks.refreshed())));
    }

    pub fn list(&self, shelf: Shelf, query: &Query) -> Result<GalleryListing> {
        let catalogue = match shelf {
            Shelf::Gallery => self.refreshed()?,
            Shelf::Trash => self.refreshed_trash()?,
        };
        let ids = catalogue.select(query).iter().map(|listed| listed.id.clone()).collect();
        Ok(GalleryListing { ids, total: catalogue.all().count() as u32, problems: catalogue.problems() })
    }

    pub fn cards(&self, shelf: Shelf, ids: &[String]) -> Vec<Card> {
        let size = self.view.size();
        let catalogue = match shelf {
            Shelf::Gallery => self.catalogue.lock(),
            Shelf::Trash => self.trash.lock(),
        };
        ids.iter().filter_map(|id| Some(Card::new(id.clone(), &catalogue.get(id)?.entry, size))).collect()
    }

    /// Saves a particle scene, or else the view on the screen. Saving it twice in a row makes one bookmark.
    pub fn save(&self, particles: Option<ParticleSettings>) -> Result<Card> {
        let content = match particles {
            Some(particles) => Content::Particles { particles },
            None => self.view.shown().location.into(),
        };
        let mut saved = self.saved.lock();
        let last = saved.last().and_then(|card| Some((card.id.clone(), self.gallery.get(&card.id).ok()?)));
        if let Some((id, entry)) = last.filter(|(_, entry)| entry.edited.is_none() && is_same(&entry.content, &content))
        {
            return Ok(Card::new(id, &entry, self.view.size()));
        }
        let mut entry = Entry::new("", content);
        entry.name = {
            let catalogue = self.catalogue.lock();
            let listed = catalogue.all().map(|listed| &*listed.entry.name);
            let taken: HashSet<&str> = listed.chain(saved.iter().map(|card| &*card.name)).collect();
            naming::default_name(&entry.content, card::depth_on(self.view.size(), &entry.content), |name| {
                taken.contains(name)
            })
        };
        let card = Card::new(self.gallery.add(&entry)?, &entry, self.view.size());
        saved.push(card.clone());
        Ok(card)
    }

    /// Flies to a bookmark. A particle scene is returned, for the UI to start.
    pub fn open(&self, id: &str) -> Result<Option<ParticleSettings>> {
        match self.gallery.get(id)?.content {
            Content::Location { location } => self.view.open(*location).map(|()| None),
            Content::Particles { particles } => Ok(Some(particles)),
        }
    }

    pub fn edit(&self, id: &str, edit: Edit) -> Result<()> {
        self.gallery.edit(id, edit)?;
        self.catalogue.lock().forget(id);
        Ok(())
    }

    pub fn remove(&self, id: &str) -> Result<()> {
        Ok(self.gallery.remove(id)?)
    }

    pub fn restore(&self, id: &str) -> Result<()> {
        Ok(self.gallery.trash().remove(id)?)
    }

    /// Deletes for good the bookmarks that the trash listed last, and none that came since.
    pub fn empty_trash(&self) -> Result<()> {
        let (trash, listed) = (self.gallery.trash(), self.trash.lock());
        for listed in listed.all() {
            match trash.erase(&listed.id) {
                Ok(()) | Err(GalleryError::Missing) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    pub fn add_starters(&self) -> Result<Imported> {
        Ok(self.gallery.import(Import::starters())?)
    }

    /// False if the user chose no file.
    pub fn export(&self) -> Result<bool> {
        let archive = self.gallery.export(&*self.refreshed()?)?;
        let filter = Filter { label: "Cardioid gallery", extensions: &["json"] };
        save_bytes(&self.shell, "Cardioid gallery.json", filter, archive.as_bytes())
    }

    fn refreshed_trash(&self) -> Result<MutexGuard<'_, Catalogue>> {
        let mut trash = self.trash.lock();
        trash.refresh(&self.gallery.trash())?;
        Ok(trash)
    }

    /// The catalogue as the folder now is, since the command line writes there too.
    fn refreshed(&self) -> Result<MutexGuard<'_, Catalogue>> {
        self.first_look.call_once(|| {
            if let Err(error) = self.gallery.offer_starters() {
                log::warn!("the starter places were not added: {error}");
            }
        });
        let mut catalogue = self.catalogue.lock();
        catalogue.refresh(&self.gallery)?;
        Ok(catalogue)
    }
}
