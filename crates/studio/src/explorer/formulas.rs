//! The ways from one formula to another, and to a formula's whole set.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Set};

use super::viewport::home;
use super::{ChangeError, Explorer};
use crate::formula::StepEdit;

/// A whole set of this location's formula, the usual way up, with its Julia constant and its look.
pub fn whole_set(Location { formula, julia, look, .. }: &Location, set: Set) -> Location {
    let mirror = Location::is_usually_mirrored(formula);
    let plain = Location { formula: formula.clone(), julia: julia.clone(), look: look.clone(), mirror, ..home(set) };
    if formula.is_quadratic() { plain } else { plain.overview() }
}

/// Where choosing a formula leads from `here`. The Julia constant of one formula would show nothing of another.
pub fn start_of(formula: &Formula, here: &Location) -> Location {
    whole_set(&Location { look: here.look.clone(), ..Location::home_of(formula, here.set) }, here.set)
}

impl Explorer {
    pub(super) fn choose_formula(&mut self, formula: &Formula) -> Result<(), ChangeError> {
        self.jump(start_of(formula, self.location()))?;
        self.is_orientation_chosen = false;
        Ok(())
    }

    pub(super) fn edit_steps(&mut self, edit: &StepEdit) -> Result<(), ChangeError> {
        let before = self.location().formula.hybrid().ok_or(ChangeError::Step)?;
        let after = edit.applied_to(before).ok_or(ChangeError::Step)??;
        if after == *before { Ok(()) } else { self.choose_formula(&after.into()) }
    }
}
