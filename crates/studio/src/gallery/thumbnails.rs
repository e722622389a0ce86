//! Bookmarks' pictures, drawn in the background when a card first needs one and then kept on disk.

use std::collections::HashMap;
use std::time::Duration;

use async_channel::{Receiver, Sender};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::orbit::Suitability;
use cardioid_core::task::{Cancelled, Task};
use cardioid_library::disk;
use cardioid_library::gallery::{Content, Gallery};
use cardioid_render::export::thumbnail;
use futures_lite::FutureExt;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::background::{LowPriority, Running};
use crate::error::Result;
use crate::shell::Desk;
use crate::work::{Crew, Job, Workshop};

const SIZE: Size = Size { width: 320, height: 200 };

/// A lane draws one picture at a time. One that is too slow for the first lane starts again in the second, so that it
/// holds up no quick one.
const PATIENCES: [Option<Duration>; 2] = [Some(Duration::from_secs(3)), None];

/// For each lane, threads that neither an export nor the other lane can occupy.
static POOLS: [LowPriority; 2] = [const { LowPriority::new() }; 2];

/// It answers with a JPEG.
#[derive(Serialize, Deserialize)]
pub(crate) struct Thumbnail {
    location: Location,
    lane: usize,
}

impl Job for Thumbnail {
    type Answer = ByteBuf;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<ByteBuf> {
        let Self { location, lane } = &self;
        let mut cached = workshop.orbits.open(location, &Frame::new(location, SIZE), Suitability::Distant);
        let picture = POOLS[*lane].install(|| thumbnail(location, SIZE, &mut cached.references, task));
        cached.keep();
        Ok(picture?.into())
    }
}

pub struct Thumbnails {
    crew: Crew,
    gallery: Gallery,
    /// Those that the UI still wants, by its own ticket. Each request ends when its channel closes.
    wanted: Mutex<HashMap<u32, Sender<()>>>,
    lanes: [async_lock::Mutex<()>; 2],
}

impl Thumbnails {
    pub(crate) fn new(crew: Crew) -> Self {
        Self { gallery: Gallery::new(&crew.shell.home()), crew, wanted: Mutex::default(), lanes: Default::default() }
    }

    /// Empty for a particle scene that has none yet, which only the UI can draw.
    pub async fn get(&self, id: &str, ticket: u32, redraw: bool) -> Result<Vec<u8>> {
        let (sender, wanted) = async_channel::bounded(1);
        self.wanted.lock().insert(ticket, sender);
        let picture = self.load_or_draw(id, &wanted, redraw).await;
        self.cancel(ticket);
        picture
    }

    /// For a card that has left the screen.
    pub fn cancel(&self, ticket: u32) {
        self.wanted.lock().remove(&ticket);
    }

    pub fn keep(&self, id: &str, picture: &[u8]) -> Result<()> {
        Ok(disk::write_durably(&self.gallery.thumbnail(id)?, picture)?)
    }

    pub fn clear(&self) -> Result<()> {
        Ok(self.gallery.clear_thumbnails()?)
    }

    async fn load_or_draw(&self, id: &str, wanted: &Receiver<()>, redraw: bool) -> Result<Vec<u8>> {
        let cached = disk::read(self.gallery.thumbnail(id)?).ok();
        if let Some(picture) = cached.filter(|picture| !redraw && !picture.is_empty()) {
            return Ok(picture);
        }
        let entry = self.gallery.get(id).or_else(|error| self.gallery.trash().get(id).or(Err(error)))?;
        let Content::Location { location } = entry.content else { return Ok(Vec::new()) };
        for lane in 0..PATIENCES.len() {
            let (job, task) = (Thumbnail { location: (*location).clone(), lane }, Task::default());
            let withdrawal = async {
                wanted.recv().await.ok();
                Some(Err(Cancelled.into()))
            };
            let outcome = withdrawal.or(self.attempt(job, task.clone())).await;
            task.cancel();
            let Some(picture) = outcome.transpose()? else { continue };
            if let Err(error) = self.keep(id, &picture) {
                log::warn!("a thumbnail was not kept: {}", error.message);
            }
            return Ok(picture.into_vec());
        }
        unreachable!("the last lane waits for ever")
    }

    /// `None` if it took too long for its lane.
    async fn attempt(&self, job: Thumbnail, task: Task) -> Option<Result<ByteBuf>> {
        let (lane, crew) = (job.lane, self.crew.clone());
        let _turn = self.lanes[lane].lock().await;
        let draw = async move || crew.run(Desk::Thumbnails(lane), job, &task).await;
        let running = Running::start(&*self.crew.shell, draw);
        match PATIENCES[lane] {
            Some(patience) => running.wait(patience).await,
            None => Some(running.outcome().await),
        }
    }
}
