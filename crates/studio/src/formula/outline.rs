//! What the UI is told of a formula.

use cardioid_core::formula::{Formula, Named, Step};
use serde::Serialize;
use specta::Type;

use super::TypedOutline;

#[derive(Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct FormulaOutline {
    pub title: String,
    pub is_quadratic: bool,
    /// Whether it may draw its shapes stretched.
    pub stretches: bool,
    /// Whether the Julia constant makes a difference.
    pub has_julia_sets: bool,
    /// None unless it is exact at every depth.
    pub steps: Vec<StepOutline>,
    pub typed: TypedOutline,
}

#[derive(Serialize, Type)]
pub struct StepOutline {
    /// The name of its family, if it has one.
    pub family: Option<String>,
    pub power: u32,
    pub opcodes: String,
}

impl FormulaOutline {
    pub fn of(formula: &Formula) -> Self {
        let outline = |step: &Step| StepOutline {
            family: step.named().map(|named| named.name.into()),
            power: step.power(),
            opcodes: step.spelled(),
        };
        Self {
            title: title(formula),
            is_quadratic: formula.is_quadratic(),
            stretches: formula.hybrid().is_some_and(|hybrid| !hybrid.is_holomorphic()),
            has_julia_sets: formula.typed().is_none_or(|typed| typed.uses().constant),
            typed: TypedOutline::of(formula),
            steps: formula.hybrid().iter().flat_map(|hybrid| hybrid.steps()).map(outline).collect(),
        }
    }
}

pub(super) fn title(formula: &Formula) -> String {
    let Some(hybrid) = formula.hybrid() else {
        let name = formula.typed().map(|typed| typed.recipe().name.trim()).filter(|name| !name.is_empty());
        return name.unwrap_or("Typed formula").into();
    };
    let [step] = hybrid.cycle() else { return "Hybrid".into() };
    match (step.named(), step.power()) {
        (None, _) => "Custom step".into(),
        (Some(named), 2) => named.title.into(),
        (Some(named), power) if *named == Named::ALL[0] => format!("Multibrot {power}"),
        (Some(named), power) => format!("{} {power}", named.title),
    }
}

/// z² + c goes without saying.
pub fn title_unless_plain(formula: &Formula) -> Option<String> {
    (!formula.is_quadratic()).then(|| title(formula))
}
