//! Supplies the live view with reference orbits, so that it waits for one as seldom as it can.
//!
//! A view that has left a costly reference behind is still drawn from it, while its own is computed beside the drawing.
//! One that has not, has it extended meanwhile for the next few zooms.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::{Anchor, References, Suitability};
use cardioid_core::task::Task;
use cardioid_library::orbits::{Cached, OrbitCache};
use cardioid_render::iterate::{Effort, Scene};
use parking_lot::Mutex;

/// A reference that took less is simply computed again.
const COSTLY: Duration = Duration::from_millis(40);
/// The span that a reference is extended for, over that of the view.
const DEEPER: &str = "0.01";

/// The next reference, on its way.
struct Ahead {
    anchor: Anchor,
    task: Task,
    is_done: AtomicBool,
    /// Locked while it is computed.
    cached: Mutex<Option<Cached>>,
}

#[derive(Default)]
pub(super) struct Supply {
    current: Option<Cached>,
    ahead: Option<Arc<Ahead>>,
}

impl Supply {
    /// Runs `plan` with the references that will give the view a picture soonest.
    pub fn lend<T>(
        &mut self,
        cache: &OrbitCache,
        location: &Location,
        frame: &Frame,
        plan: impl FnOnce(&mut References) -> T,
    ) -> T {
        let serves = |cached: &Cached| match cached.references.suitability(location, frame) {
            Suitability::Useless => false,
            Suitability::Distant => cached.references.cost() >= COSTLY,
            Suitability::Near | Suitability::Own => true,
        };
        self.current.take_if(|current| !serves(current));
        let is_due = |ahead: &mut Arc<Ahead>| {
            ahead.is_done.load(Ordering::Relaxed) || ahead.anchor.suitability(location, frame) == Suitability::Useless
        };
        if let Some(ahead) = self.ahead.take_if(|ahead| self.current.is_none() || is_due(ahead)) {
            // What it has so far stays, and planning goes on from there.
            ahead.task.cancel();
            self.current = ahead.cached.lock().take().filter(serves).or(self.current.take());
        }
        let current = self.current.get_or_insert_with(|| cache.open(location, frame, Suitability::Distant));
        current.references.least = Suitability::Distant;
        let result = plan(&mut current.references);
        current.keep();
        let (suitability, cost) = (current.references.suitability(location, frame), current.references.cost());
        if self.ahead.is_none() && suitability == Suitability::Distant {
            self.ahead = Some(Self::start_ahead(cache, location.clone(), frame.size, None));
        } else if self.ahead.is_none() && cost >= COSTLY {
            // An automatic limit bounds the work that nobody has asked for yet.
            let deeper =
                Location { span: &location.span * &Decimal::literal(DEEPER), iterations: None, ..location.clone() };
            let current = self.current.take();
            self.ahead = Some(Self::start_ahead(cache, deeper, frame.size, current));
        }
        result
    }

    /// Plans for a view, with `given` references or else with near ones.
    fn start_ahead(cache: &OrbitCache, location: Location, size: Size, given: Option<Cached>) -> Arc<Ahead> {
        let anchor = Anchor::of(&location);
        let ahead = Arc::new(Ahead { anchor, task: Task::default(), is_done: false.into(), cached: given.into() });
        let (worker, cache) = (ahead.clone(), cache.clone());
        let plan = move || {
            let mut slot = worker.cached.lock();
            if worker.task.check().is_err() {
                return;
            }
            let cached =
                slot.get_or_insert_with(|| cache.open(&location, &Frame::new(&location, size), Suitability::Near));
            let (channels, references) = (location.look.channels(), &mut cached.references);
            Scene::with_effort(&location, size, channels, Effort::Quick, references, &worker.task).ok();
            cached.keep();
            worker.is_done.store(true, Ordering::Relaxed);
        };
        // A browser's worker has no second thread. It gets back the references that it gave, as they were.
        thread::Builder::new().name("next reference".into()).spawn(plan).ok();
        ahead
    }
}

impl Drop for Supply {
    fn drop(&mut self) {
        self.ahead.iter().for_each(|ahead| ahead.task.cancel());
    }
}
