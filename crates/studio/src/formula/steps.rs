//! The hybrid editor's edits.

use cardioid_core::formula::{FormulaError, Hybrid, MOST_STEPS, Named, POWERS};
use serde::{Deserialize, Serialize};
use specta::Type;

/// Steps are counted from 0.
#[derive(Clone, Debug, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum StepEdit {
    /// A last step that differs from the one before it, so that the picture changes.
    Add,
    Remove {
        step: u32,
    },
    Swap {
        step: u32,
        other: u32,
    },
    Family {
        step: u32,
        name: String,
    },
    Power {
        step: u32,
        power: u32,
    },
    /// Opcodes, or a name.
    Spell {
        step: u32,
        text: String,
    },
}

/// What the editor may offer.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepLimits {
    most_steps: u32,
    powers: Vec<u32>,
    /// Each one's name and title.
    families: Vec<[&'static str; 2]>,
}

impl Default for StepLimits {
    fn default() -> Self {
        let families = Named::ALL.iter().map(|named| [named.name, named.title]).collect();
        Self { most_steps: MOST_STEPS as u32, powers: POWERS.collect(), families }
    }
}

impl StepEdit {
    /// `None` if the hybrid has no such step.
    pub(crate) fn applied_to(&self, hybrid: &Hybrid) -> Option<Result<Hybrid, FormulaError>> {
        let mut steps: Vec<_> = hybrid.steps().iter().cloned().map(Ok).collect();
        let place = |step: &u32| Some(*step as usize).filter(|place| *place < hybrid.steps().len());
        let before = |step: &u32| hybrid.steps().get(*step as usize);
        match self {
            Self::Add => {
                let is_plain = hybrid.steps().last()?.named() == Named::ALL.first();
                steps.push(Named::ALL[usize::from(is_plain)].step(2));
            }
            Self::Remove { step } => drop(steps.remove(place(step)?)),
            Self::Swap { step, other } => steps.swap(place(step)?, place(other)?),
            Self::Family { step, name } => steps[place(step)?] = format!("{name}:{}", before(step)?.power()).parse(),
            Self::Power { step, power } => steps[place(step)?] = before(step)?.named()?.step(*power),
            Self::Spell { step, text } => steps[place(step)?] = text.parse(),
        }
        Some(steps.into_iter().collect::<Result<_, _>>().and_then(Hybrid::new))
    }
}
