//! The search for a minibrot or a Misiurewicz point. One runs at a time, and only while the view stays where it was
//! asked for.

use std::sync::Arc;

use cardioid_core::finder::{self, FindError, Found, Kind};
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use cardioid_core::task::{Cancelled, Progress, Task};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::error::{Error, Result};
use crate::explorer::{Explorer, Viewport};
use crate::shell::Desk;
use crate::view::LiveView;
use crate::work::{Crew, Job, Workshop};

/// A view whose zoom is within this factor of a minibrot's frame shows it already.
const FRAMED_WITHIN: f64 = 2.0;

/// How far to go towards a minibrot, in depth.
#[derive(Clone, Copy, Debug, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum Way {
    Half,
    ThreeQuarters,
    Whole,
}

/// What became of the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub enum SearchOutcome {
    Flying,
    /// The view framed that minibrot already.
    AlreadyThere,
    /// The view stays where the user put it: it was moved meanwhile, or what was found is a bulb.
    Offered,
    /// That far is past the smallest span.
    TooSmall,
}

#[derive(Debug, Serialize, Type)]
pub struct Finding {
    pub kind: Kind,
    pub period: u32,
    /// Of a Misiurewicz point.
    pub preperiod: Option<u32>,
    /// Of a minibrot or a bulb.
    pub size: Option<Decimal>,
    pub outcome: SearchOutcome,
}

#[derive(Clone)]
pub(crate) struct Question {
    id: u32,
    pub viewport: Viewport,
    cursor: Option<[f64; 2]>,
    pub task: Task,
}

/// What was found, and the view that it was found from.
struct Answer(Found, Location);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Sought {
    Minibrot,
    /// A minibrot, or the bulb that the view is in.
    Component,
    Misiurewicz,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Seeking(Sought, Viewport, Option<[f64; 2]>);

impl Job for Seeking {
    type Answer = Found;

    fn run(self, _: &Workshop, task: &Task) -> Result<Found> {
        let Self(sought, Viewport { location, size }, cursor) = self;
        match sought {
            Sought::Minibrot => finder::find(&location, size, cursor, task).map(Found::Minibrot),
            Sought::Component => finder::find_component(&location, size, cursor, task),
            Sought::Misiurewicz => finder::find_misiurewicz(&location, size, cursor, task),
        }
        .map_err(refusal)
    }
}

pub struct Search {
    crew: Crew,
    view: Arc<LiveView>,
    latest: Mutex<Option<Question>>,
    found: Mutex<Option<Answer>>,
}

pub(crate) fn refusal(error: FindError) -> Error {
    match error {
        FindError::Cancelled(cancelled) => cancelled.into(),
        other => Error::invalid(other),
    }
}

impl Question {
    /// Puts a new one in the place of `latest`, and returns its id.
    pub fn ask(
        latest: &mut Option<Self>,
        cursor: Option<[f64; 2]>,
        begin: impl FnOnce() -> (Viewport, Task),
    ) -> Result<u32> {
        if !cursor.iter().flatten().all(|part| part.abs() <= 1e6) {
            return Err(Error::invalid("the cursor is not on the screen"));
        }
        let ((viewport, task), id) = (begin(), latest.as_ref().map_or(0, |question| question.id + 1));
        latest.replace(Self { id, viewport, cursor, task }).inspect(|earlier| earlier.task.cancel());
        Ok(id)
    }

    pub fn recall(latest: &Option<Self>, id: u32) -> Result<Self> {
        Ok(latest.clone().filter(|question| question.id == id).ok_or(Cancelled)?)
    }

    pub async fn seek(&self, crew: &Crew, sought: Sought) -> Result<Found> {
        crew.run(Desk::Search, Seeking(sought, self.viewport.clone(), self.cursor), &self.task).await
    }
}

impl Answer {
    /// `None` past the smallest span.
    fn location(&self, way: Way) -> Option<Location> {
        let way = match way {
            Way::Half => finder::Way::Half,
            Way::ThreeQuarters => finder::Way::ThreeQuarters,
            Way::Whole => finder::Way::Whole,
        };
        self.0.approach(&self.1, way).ok()
    }

    fn is_framed(&self, explorer: &Explorer) -> bool {
        let here = explorer.destination();
        self.location(Way::Whole).filter(|_| self.0.kind() == Kind::Minibrot).is_some_and(|whole| {
            let (nucleus, there) = (whole.centre(), Viewport { location: explorer.framing(whole), ..here });
            let is_as_skewed = (here.location.skew.stretch / there.location.skew.stretch).ln().abs() < 0.1;
            is_as_skewed && here.shows(&nucleus) && (here.depth() - there.depth()).abs() < FRAMED_WITHIN.log10()
        })
    }

    fn approach(&self, explorer: &mut Explorer, way: Way) -> Result<SearchOutcome> {
        let Some(location) = self.location(way) else { return Ok(SearchOutcome::TooSmall) };
        explorer.approach(location).map_err(Error::invalid)?;
        Ok(SearchOutcome::Flying)
    }
}

impl Search {
    pub(crate) fn new(crew: Crew, view: Arc<LiveView>) -> Self {
        Self { crew, view, latest: Mutex::default(), found: Mutex::default() }
    }

    /// Ties a search to the present view: near `cursor`, in device pixels, or else in all of it. Returns its id.
    /// It is apart from [`Self::run`] so that no later change of the view can overtake it.
    pub fn begin(&self, cursor: Option<[f64; 2]>) -> Result<u32> {
        Question::ask(&mut self.latest.lock(), cursor, || self.view.begin_errand())
    }

    /// Searches for a minibrot, and flies towards it. Inside a bulb it offers that.
    pub async fn run(&self, id: u32, way: Way) -> Result<Finding> {
        self.search(id, way, Sought::Component).await
    }

    /// Searches for a Misiurewicz point, and flies to it.
    pub async fn run_for_misiurewicz(&self, id: u32) -> Result<Finding> {
        self.search(id, Way::Whole, Sought::Misiurewicz).await
    }

    async fn search(&self, id: u32, way: Way, sought: Sought) -> Result<Finding> {
        let question = Question::recall(&self.latest.lock(), id)?;
        let found = question.seek(&self.crew, sought).await?;
        let Question { viewport: Viewport { location, .. }, task, .. } = question;
        let (kind, period, preperiod) = (found.kind(), found.period(), found.preperiod());
        let size = found.size().map(|size| Decimal::from_wide(size, 2));
        let (answer, mut found) = (Answer(found, location), self.found.lock());
        let outcome = self.view.steer(|explorer| {
            task.check()?;
            if explorer.errand.is_view_moved || kind == Kind::Bulb {
                Ok(SearchOutcome::Offered)
            } else if answer.is_framed(explorer) {
                answer.approach(explorer, Way::Whole).map(|_| SearchOutcome::AlreadyThere)
            } else {
                answer.approach(explorer, way)
            }
        })?;
        *found = Some(answer);
        Ok(Finding { kind, period, preperiod, size, outcome })
    }

    /// Flies towards what was found last.
    pub fn approach(&self, way: Way) -> Result<SearchOutcome> {
        let found = self.found.lock();
        let answer = found.as_ref().ok_or_else(|| Error::invalid("no minibrot has been found yet"))?;
        self.view.steer(|explorer| answer.approach(explorer, way))
    }

    pub fn progress(&self) -> Progress {
        self.latest.lock().as_ref().map_or_default(|question| question.task.progress())
    }

    pub fn cancel(&self) {
        self.latest.lock().iter().for_each(|question| question.task.cancel());
    }
}
