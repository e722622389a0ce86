//! Formulas as the app offers, shows and edits them.

mod choices;
mod outline;
mod steps;
mod typed;

pub(crate) use choices::choices;
pub use choices::{ChoiceKind, FormulaChoice};
pub(crate) use outline::title_unless_plain;
pub use outline::{FormulaOutline, StepOutline};
pub use steps::{StepEdit, StepLimits};
pub use typed::{Fault, RecipeEdit, TypedChoices, TypedOutline, fault_of};
