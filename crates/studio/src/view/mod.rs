//! The live view: the explorer, shared between threads and kept on disk.

mod previews;
mod saving;
mod state;
mod stretch;

use std::sync::Arc;

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Point};
use cardioid_core::task::Task;
use parking_lot::Mutex;
pub(crate) use previews::{Choices, Sketch};
use saving::Saving;
pub use state::ViewState;
pub(crate) use stretch::Unskewing;

use crate::error::{Error, Result};
use crate::explorer::{Explorer, ViewChange, Viewport};
use crate::shell::Event;
use crate::work::Crew;

pub struct LiveView {
    crew: Crew,
    present: Mutex<Present>,
    saving: Saving,
}

struct Present {
    explorer: Explorer,
    /// What the UI was last told is on the screen.
    told: Viewport,
    /// Something to tell the user.
    notice: Option<String>,
    /// The place that was drawn last, and the iteration limit that it was given.
    settled: Option<(Location, u64)>,
}

/// The view on the screen.
pub struct Shown {
    pub location: Location,
    /// In device pixels.
    pub size: Size,
    /// The limit that the screen uses, once it has been settled.
    pub iterations: Option<u64>,
}

impl LiveView {
    pub(crate) fn restore(crew: Crew) -> Arc<Self> {
        let (saving, saved, notice) = Saving::load(&crew.shell.home());
        let explorer = Explorer::restore(saved);
        let present = Present { told: explorer.viewport.clone(), explorer, notice, settled: None };
        Arc::new(Self { crew, present: present.into(), saving })
    }

    /// The one way in which the UI changes the view.
    pub fn change(self: &Arc<Self>, change: ViewChange) -> Result<ViewState> {
        let present = &mut *self.present.lock();
        present.explorer.apply(change).map_err(Error::invalid)?;
        self.save_soon();
        let earlier = std::mem::replace(&mut present.told, present.explorer.viewport.clone());
        let notes = std::mem::take(&mut present.explorer.notes);
        Ok(ViewState::new(&present.explorer, earlier, present.notice.take(), notes))
    }

    /// Works on the explorer for someone other than the UI, which is then told.
    pub(crate) fn steer<T>(self: &Arc<Self>, work: impl FnOnce(&mut Explorer) -> Result<T>) -> Result<T> {
        let outcome = work(&mut self.present.lock().explorer)?;
        self.save_soon();
        self.crew.shell.emit(Event::ViewChanged);
        Ok(outcome)
    }

    /// Flies to a location.
    pub(crate) fn open(self: &Arc<Self>, location: Location) -> Result<()> {
        self.steer(|explorer| explorer.apply(ViewChange::Open(location)).map_err(Error::invalid))
    }

    /// The view that an errand is for, and its task.
    pub(crate) fn begin_errand(&self) -> (Viewport, Task) {
        let explorer = &mut self.present.lock().explorer;
        (explorer.destination(), explorer.begin_errand())
    }

    /// Where the view is, or is flying to.
    pub fn destination(&self) -> Viewport {
        self.present.lock().explorer.destination()
    }

    /// What is on the screen now, even during a flight.
    pub(crate) fn viewport(&self) -> Viewport {
        self.present.lock().explorer.viewport.clone()
    }

    /// Where a number lies, in device pixels.
    pub fn position_of(&self, point: &Point) -> [f64; 2] {
        self.present.lock().explorer.viewport.position_of(point)
    }

    /// In device pixels.
    pub(crate) fn size(&self) -> Size {
        self.present.lock().explorer.viewport.size
    }

    /// The number under a position in device pixels, with every digit.
    pub fn locate(&self, position: [f64; 2]) -> Point {
        self.present.lock().explorer.viewport.point_at(position)
    }

    pub fn shown(&self) -> Shown {
        let Present { explorer, settled, .. } = &*self.present.lock();
        let location = explorer.location();
        let is_here = |drawn: &Location| *location == Location { look: location.look.clone(), ..drawn.clone() };
        let iterations = settled.as_ref().and_then(|(drawn, iterations)| is_here(drawn).then_some(*iterations));
        Shown { location: explorer.destination().framed(), size: explorer.viewport.size, iterations }
    }

    /// Notes the iteration limit that a place is drawn with, for the formats that have no automatic one.
    pub(crate) fn settle(&self, location: Location, iterations: u64) {
        self.present.lock().settled = Some((location, iterations));
    }
}
