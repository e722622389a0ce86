//! The steps by which a shape was made.

use std::sync::Arc;

use async_lock::Mutex;
use cardioid_core::finder::{FindError, Minibrot, Way};
use cardioid_core::location::{Location, Set};
use cardioid_core::look::Look;
use cardioid_core::number::Decimal;
use serde::Serialize;
use specta::Type;

/// The most times that one step may repeat the shape before it, by staying with one minibrot.
pub const MOST_ROUNDS: u32 = 3;

pub(super) struct Step {
    pub id: u32,
    pub location: Location,
    /// The first step, which is the view that sculpting began in, has none.
    pub doubling: Option<Doubling>,
    pub picture: Mutex<Option<(Look, Vec<u8>)>>,
}

#[derive(Clone)]
pub(super) struct Doubling {
    pub minibrot: Minibrot,
    /// The view that it was pointed at in.
    pub from: Location,
    pub rounds: u32,
}

/// Each step lies within the one before.
#[derive(Clone, Default)]
pub(super) struct Sculpture(pub Vec<Arc<Step>>);

/// What the UI shows of a step.
#[derive(Clone, Debug, PartialEq, Serialize, Type)]
pub struct SculptedStep {
    pub id: u32,
    pub span: Decimal,
    /// Of the minibrot in its middle. The first step has none.
    pub period: Option<u32>,
    pub rounds: u32,
    /// The copies of the shape that one round makes, that two do, and so on.
    pub copies: Vec<u32>,
}

impl Step {
    pub fn start(id: u32, location: Location) -> Self {
        Self { id, location, doubling: None, picture: Mutex::default() }
    }

    pub fn doubled(id: u32, doubling: Doubling) -> Result<Self, FindError> {
        let Doubling { minibrot, from, rounds } = &doubling;
        let location = minibrot.approach(from, Way::to_copies(minibrot.power.pow(*rounds)))?;
        Ok(Self { id, location, doubling: Some(doubling), picture: Mutex::default() })
    }

    pub fn describe(&self) -> SculptedStep {
        let doubling = self.doubling.as_ref();
        let copies =
            |doubling: &Doubling| (1..=MOST_ROUNDS).map(|rounds| doubling.minibrot.power.pow(rounds)).collect();
        SculptedStep {
            id: self.id,
            span: Decimal::from_wide(self.location.span.to_wide(), 2),
            period: doubling.map(|doubling| doubling.minibrot.period),
            rounds: doubling.map_or(0, |doubling| doubling.rounds),
            copies: doubling.map_or_else(Vec::new, copies),
        }
    }

    /// Whether `view` is somewhere in this step: near its middle, and nearer its depth than that of the step before.
    fn holds(&self, view: &Location) -> bool {
        let level = |location: &Location| location.span.to_wide().log2();
        let own = level(&self.location);
        let widest = self.doubling.as_ref().map_or(own + 2.0, |doubling| (own + level(&doubling.from)) / 2.0);
        let offset = view.centre().offset_from(&self.location.centre());
        let apart = (self.location.skew.undo(offset.mantissa).norm().log2()) + f64::from(offset.exponent);
        view.set == Set::Mandelbrot && view.formula == self.location.formula && level(view).max(apart) <= widest
    }
}

impl Sculpture {
    /// The deepest step that a view is in. It is judged from the view, so that it is right however one came there.
    pub fn place_of(&self, view: &Location) -> Option<usize> {
        self.0.iter().rposition(|step| step.holds(view))
    }

    /// The first `count` steps, and then this one.
    pub fn continued(&self, count: usize, step: Arc<Step>) -> Self {
        Self(self.0[..count].iter().cloned().chain([step]).collect())
    }
}
