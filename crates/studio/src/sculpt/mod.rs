//! Sculpting: on the way to a minibrot beside a shape, that shape appears twice. Each such doubling is proposed with a
//! small picture, and becomes a step of the sculpture if it is taken.

mod inset;
mod sculpture;

use std::sync::Arc;

use cardioid_core::finder::Found;
use cardioid_core::location::Location;
use cardioid_core::task::{Cancelled, Task};
pub use inset::INSET_SIZE;
pub(crate) use inset::Inset;
use parking_lot::Mutex;
pub use sculpture::SculptedStep;
use sculpture::{Doubling, MOST_ROUNDS, Sculpture, Step};
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};
use crate::explorer::{ViewChange, Viewport};
use crate::search::{Question, Sought, refusal};
use crate::shell::Desk;
use crate::view::{LiveView, Shown};
use crate::work::Crew;

/// A minibrot that is larger than this share of the view has no room about it for a doubled shape.
const LARGEST_SHARE: f64 = 1.0 / 12.0;

pub struct Sculpting {
    view: Arc<LiveView>,
    crew: Crew,
    bench: Mutex<Bench>,
}

#[derive(Default)]
struct Bench {
    /// The last that a step was given.
    id: u32,
    question: Option<Question>,
    /// What was last pointed at, and the task of its picture.
    proposed: Option<(Arc<Step>, Task)>,
    sculpture: Sculpture,
    /// The sculpture before it last lost steps.
    replaced: Option<Sculpture>,
    /// For the pictures of the sculpture's steps.
    task: Task,
}

#[derive(Debug, Serialize, Type)]
pub struct Proposal {
    pub step: SculptedStep,
    /// Where its minibrot lies, in device pixels.
    pub position: [f64; 2],
}

#[derive(Debug, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct SculptedSteps {
    pub steps: Vec<SculptedStep>,
    /// The one that the view is in.
    pub current: Option<u32>,
    /// Whether steps that were dropped can be brought back.
    pub can_restore: bool,
}

impl Bench {
    fn next_id(&mut self) -> u32 {
        self.id += 1;
        self.id
    }

    fn replace(&mut self, sculpture: Sculpture) {
        let earlier = std::mem::replace(&mut self.sculpture, sculpture);
        let is_kept = |step: &Arc<Step>| self.sculpture.0.iter().any(|kept| kept.id == step.id);
        if !earlier.0.iter().all(is_kept) {
            self.replaced = Some(earlier);
        }
    }

    fn index_of(&self, id: u32) -> Result<usize> {
        let index = self.sculpture.0.iter().position(|step| step.id == id);
        index.ok_or_else(|| Error::invalid("that step is no longer in the list"))
    }
}

impl Sculpting {
    pub(crate) fn new(crew: Crew, view: Arc<LiveView>) -> Self {
        Self { view, crew, bench: Mutex::default() }
    }

    /// Points at a position of the present view, in device pixels, in place of the last. Returns an id for
    /// [`Self::propose`], which is apart so that nothing later can overtake this.
    pub fn point(&self, cursor: [f64; 2]) -> Result<u32> {
        let (Shown { location, size, .. }, mut bench) = (self.view.shown(), self.bench.lock());
        Question::ask(&mut bench.question, Some(cursor), || (Viewport { location, size }, Task::default()))
    }

    /// Finds the doubling of what was pointed at.
    pub async fn propose(&self, id: u32) -> Result<Proposal> {
        let question = Question::recall(&self.bench.lock().question, id)?;
        let Found::Minibrot(minibrot) = question.seek(&self.crew, Sought::Minibrot).await? else {
            unreachable!("nothing else was sought")
        };
        let Question { viewport, task, .. } = question;
        if (minibrot.size / viewport.location.span.to_wide()).to_f64() > LARGEST_SHARE {
            return Err(Error::invalid("this minibrot fills the view; point at a shape beside it, or zoom in there"));
        }
        let (position, from) = (viewport.position_of(&minibrot.nucleus), viewport.location);
        let mut bench = self.bench.lock();
        task.check()?;
        // A pointer that moves a little mostly stays with one minibrot, whose picture need not be drawn again.
        let is_same = |known: &Doubling| (&known.minibrot.nucleus, &known.from) == (&minibrot.nucleus, &from);
        let step = match bench.proposed.as_ref().filter(|(step, _)| step.doubling.as_ref().is_some_and(is_same)) {
            Some((step, _)) => step.clone(),
            None => {
                let step = Step::doubled(bench.next_id(), Doubling { minibrot, from, rounds: 1 }).map_err(refusal)?;
                let step = Arc::new(step);
                bench.proposed.replace((step.clone(), Task::default())).inspect(|(_, task)| task.cancel());
                step
            }
        };
        Ok(Proposal { step: step.describe(), position })
    }

    /// RGB8 pixels of [`INSET_SIZE`] in the view's look, of the proposed step or of one in the list.
    pub async fn picture(&self, id: u32) -> Result<Vec<u8>> {
        let (step, task) = {
            let bench = self.bench.lock();
            let listed = bench.sculpture.0.iter().map(|step| (step.clone(), bench.task.clone()));
            listed.chain(bench.proposed.clone()).find(|(step, _)| step.id == id).ok_or(Cancelled)?
        };
        let mut look = self.view.shown().location.look;
        look.forget_fits();
        let mut kept = step.picture.lock().await;
        if let Some((_, pixels)) = kept.as_ref().filter(|(drawn, _)| *drawn == look) {
            return Ok(pixels.clone());
        }
        let inset = Inset(Location { look: look.clone(), ..step.location.clone() });
        let pixels = self.crew.run(Desk::Sketches, inset, &task).await?;
        Ok(kept.insert((look, pixels.into_vec())).1.clone())
    }

    /// Flies to the proposed step. It follows the step that it was pointed at in, in place of any that did.
    pub fn take(&self, id: u32) -> Result<()> {
        let mut bench = self.bench.lock();
        let (step, _) = bench.proposed.take_if(|(step, _)| step.id == id).ok_or(Cancelled)?;
        let from = &step.doubling.as_ref().expect("only doublings are proposed").from;
        let sculpture = match bench.sculpture.place_of(from) {
            Some(index) => bench.sculpture.continued(index + 1, step.clone()),
            None => Sculpture(vec![Step::start(bench.next_id(), from.clone()).into(), step.clone()]),
        };
        self.fly_to(&step)?;
        bench.replace(sculpture);
        Ok(())
    }

    /// Flies to a step of the list.
    pub fn revisit(&self, id: u32) -> Result<()> {
        let bench = self.bench.lock();
        self.fly_to(&bench.sculpture.0[bench.index_of(id)?])
    }

    /// Makes a step double its shape this many times, and flies there. The steps after it are dropped.
    pub fn set_rounds(&self, id: u32, rounds: u32) -> Result<()> {
        let mut bench = self.bench.lock();
        let index = bench.index_of(id)?;
        let doubling = bench.sculpture.0[index].doubling.clone().filter(|_| (1..=MOST_ROUNDS).contains(&rounds));
        let refused = || Error::invalid(format!("each step but the first has from 1 to {MOST_ROUNDS} rounds"));
        let step =
            Step::doubled(bench.next_id(), Doubling { rounds, ..doubling.ok_or_else(refused)? }).map_err(refusal)?;
        self.fly_to(&step)?;
        let sculpture = bench.sculpture.continued(index, step.into());
        bench.replace(sculpture);
        Ok(())
    }

    /// Changes places with the list as it was before it last lost steps, and flies to the end of that.
    pub fn restore(&self) -> Result<()> {
        let mut bench = self.bench.lock();
        let earlier = bench.replaced.take().ok_or_else(|| Error::invalid("no steps have been dropped"))?;
        self.fly_to(earlier.0.last().expect("it had a step to lose"))?;
        bench.replace(earlier);
        Ok(())
    }

    pub fn steps(&self) -> SculptedSteps {
        let (view, bench) = (self.view.shown().location, self.bench.lock());
        SculptedSteps {
            steps: bench.sculpture.0.iter().map(|step| step.describe()).collect(),
            current: bench.sculpture.place_of(&view).map(|index| index as u32),
            can_restore: bench.replaced.is_some(),
        }
    }

    /// Ends the work on what was pointed at.
    pub fn withdraw(&self) {
        let mut bench = self.bench.lock();
        bench.question.iter().for_each(|question| question.task.cancel());
        bench.proposed.take().inspect(|(_, task)| task.cancel());
    }

    /// Ends all work. The list stays.
    pub fn cancel(&self) {
        self.withdraw();
        std::mem::take(&mut self.bench.lock().task).cancel();
    }

    fn fly_to(&self, step: &Step) -> Result<()> {
        self.view.steer(|explorer| {
            let flown = if step.doubling.is_some() {
                explorer.approach(step.location.clone())
            } else {
                let mut look = explorer.location().look.clone();
                look.forget_fits();
                explorer.apply(ViewChange::Open(Location { look, ..step.location.clone() }))
            };
            flown.map_err(Error::invalid)
        })
    }
}
