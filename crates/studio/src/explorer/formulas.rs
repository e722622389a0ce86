//! The ways from one formula to another, and to a formula's whole set.

use cardioid_core::classics::Classic;
use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Set};
use cardioid_core::look::Look;
use cardioid_core::typed::Typed;

use super::viewport::home;
use super::{ChangeError, Explorer};
use crate::formula::{RecipeEdit, StepEdit};

/// A narrower view of a built-in formula would show nothing of one that is typed in its place.
const SHALLOW_SPAN: f64 = 0.1;

/// A whole set of this location's formula, the usual way up, with its Julia constant and its look.
pub fn whole_set(Location { formula, julia, look, .. }: &Location, set: Set) -> Location {
    let mirror = Location::is_usually_mirrored(formula);
    let plain = Location { formula: formula.clone(), julia: julia.clone(), look: look.clone(), mirror, ..home(set) };
    if formula.is_quadratic() { plain } else { plain.overview() }
}

/// Where choosing a formula leads from `here`. The Julia constant of one formula would show nothing of another.
pub fn start_of(formula: &Formula, here: &Location) -> Location {
    let mut look = here.look.clone();
    look.forget_fits();
    // A classic's own look, such as that of Newton's basins, would not suit another formula.
    if Classic::of(&here.formula).is_some_and(|classic| classic.location().look == look) {
        look = Look::default();
    }
    whole_set(&Location { look, ..Location::home_of(formula, here.set) }, here.set)
}

impl Explorer {
    pub(super) fn choose_formula(&mut self, formula: &Formula) -> Result<(), ChangeError> {
        self.jump(start_of(formula, self.location()))?;
        self.is_orientation_chosen = false;
        Ok(())
    }

    pub(super) fn edit_steps(&mut self, edit: &StepEdit) -> Result<(), ChangeError> {
        let before = match (self.location().formula.hybrid(), edit) {
            (None, StepEdit::Add) => return self.choose_formula(&Formula::default()),
            (before, _) => before.ok_or(ChangeError::Step)?,
        };
        let after = edit.applied_to(before).ok_or(ChangeError::Step)??;
        if after == *before { Ok(()) } else { self.choose_formula(&after.into()) }
    }

    /// A view that has been moved stays, so that the edit can be watched there. A whole set stays whole.
    pub(super) fn edit_recipe(&mut self, edit: RecipeEdit) -> Result<(), ChangeError> {
        let (here, is_reshaped) = (self.location().clone(), edit.is_reshaping());
        let formula = Formula::from(Typed::new(edit.applied_to(&here.formula).ok_or(ChangeError::Parameter)?)?);
        if formula == here.formula {
            return Ok(());
        }
        let mut there = Location { formula, ..here.clone() };
        let is_whole = || here == Location { iterations: here.iterations, ..whole_set(&here, here.set) };
        let is_lost = here.formula.typed().is_none() && here.span.to_f64() < SHALLOW_SPAN;
        if there.validate().is_err() || is_lost || (is_reshaped && is_whole()) {
            there = Location { iterations: here.iterations.filter(|_| !is_lost), ..whole_set(&there, here.set) };
        }
        if is_reshaped {
            there.look.forget_fits();
        }
        // Leaving a Julia set still returns to where it was entered.
        if !is_reshaped && self.mandelbrot.formula == here.formula {
            let edited = Location { formula: there.formula.clone(), ..self.mandelbrot.clone() };
            if edited.validate().is_ok() {
                self.mandelbrot = edited;
            }
        }
        if !self.recipe_noted {
            self.history.leave(self.looks.visit(here));
        }
        self.arrive(there);
        self.recipe_noted = true;
        Ok(())
    }
}
