//! The ways in which the view gets from one place to another.

use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Decimal;
use cardioid_core::skew::Skew;

use super::flight::Flight;
use super::formulas::whole_set;
use super::history::History;
use super::looks::Visit;
use super::{CLAMP_SPAN, ChangeError, Destination, Explorer, ViewGesture, VisibleArea};

impl Explorer {
    /// Flies to a place in the present look and orientation, and keeps it framed in what is visible.
    pub fn approach(&mut self, subject: Location) -> Result<(), ChangeError> {
        let Location { rotation, mirror, mut look, .. } = self.location().clone();
        look.forget_fits();
        // A miniature that had to be unstretched comes with the turn in which it stands upright.
        let is_posed = subject.formula.hybrid().is_some_and(|hybrid| !hybrid.is_holomorphic());
        let subject = if is_posed { subject } else { Location { rotation, mirror, ..subject } };
        let framed = self.visible.frame(subject.clone(), self.viewport.size);
        if (Location { look: self.location().look.clone(), ..framed.clone() }) != *self.location() {
            let is_orientation_chosen = self.is_orientation_chosen;
            self.open(Location { look, ..framed })?;
            self.is_orientation_chosen = is_orientation_chosen;
        }
        self.subject = Some(subject);
        Ok(())
    }

    /// The view that [`Self::approach`] would give.
    pub fn framing(&self, subject: Location) -> Location {
        self.visible.frame(subject, self.viewport.size)
    }

    pub(super) fn show_within(&mut self, area: VisibleArea) -> Result<(), ChangeError> {
        let before = std::mem::replace(&mut self.visible, area.is_valid().then_some(area).ok_or(ChangeError::Area)?);
        if let Some(subject) = self.subject.clone().filter(|_| area != before) {
            let Location { iterations, look, .. } = self.location().clone();
            let location = self.framing(Location { iterations, look, ..subject });
            self.fly(Flight::new(&self.viewport, location));
        }
        Ok(())
    }

    /// Takes hold of a flight where it is.
    pub(super) fn gesture(&mut self, gesture: ViewGesture) -> Result<(), ChangeError> {
        if !gesture.is_valid() {
            return Err(ChangeError::Gesture);
        }
        let (before, [floor, _]) = (self.location().clone(), self.span_limits());
        (self.flight, self.subject, self.errand.is_view_moved) = (None, None, true);
        self.is_orientation_chosen |= gesture.rotation != 0.0;
        self.viewport.apply(gesture, &floor);
        if !self.movement_noted && self.viewport.location != before {
            self.history.leave(self.looks.visit(before));
            self.movement_noted = true;
        }
        Ok(())
    }

    pub(super) fn retrace(&mut self, step: fn(&mut History<Visit>, &mut Visit)) {
        let mut visit = self.looks.visit(self.location().clone());
        step(&mut self.history, &mut visit);
        let location = self.looks.revisit(visit, &self.location().look);
        if location != *self.location() {
            self.arrive(location);
        }
    }

    pub(super) fn go_to_typed(&mut self, read: Destination) -> Result<(), ChangeError> {
        let here = self.destination();
        let Destination { mut location, is_whole, notes } = read;
        // Other programs' files often come upside down, and that belongs to their place alone.
        let is_elsewhere = !is_whole && !here.shows(&location.centre());
        if is_elsewhere && location.rotation == here.location.rotation && !self.is_orientation_chosen {
            (location.rotation, location.mirror) = (0.0, self.usual_mirror);
        }
        if is_elsewhere && location.skew == here.location.skew {
            location.skew = Skew::NONE;
        }
        if is_whole { self.open(location) } else { self.jump(location) }?;
        self.notes = notes;
        Ok(())
    }

    /// Coming back from the Mandelbrot set to the same constant finds the view as it was left.
    pub(super) fn enter_julia(&mut self, julia: Point) -> Result<(), ChangeError> {
        let here = Location { julia, ..self.location().clone() };
        here.validate()?;
        let is_same = |left: &Location| (&left.formula, &left.julia) == (&here.formula, &here.julia);
        let left = self.julia.clone().filter(|left| here.set == Set::Mandelbrot && is_same(left));
        let there = left.unwrap_or_else(|| whole_set(&here, Set::Julia));
        self.jump(Location { look: here.look, ..there })
    }

    /// The picture changes shape about its centre, and Back undoes that.
    pub(super) fn set_skew(&mut self, skew: Skew) -> Result<(), ChangeError> {
        let is_orientation_chosen = self.is_orientation_chosen;
        self.open(Location { skew, ..self.location().clone() })?;
        self.is_orientation_chosen = is_orientation_chosen;
        Ok(())
    }

    pub(super) fn open(&mut self, location: Location) -> Result<(), ChangeError> {
        location.validate()?;
        self.offered.take_if(|offered| *offered == location);
        self.errand.task.cancel();
        if location != *self.location() {
            let flight = Flight::new(&self.viewport, location.clone());
            self.history.leave(self.looks.visit(self.location().clone()));
            self.arrive(location);
            self.fly(flight);
            self.is_orientation_chosen = false;
        }
        Ok(())
    }

    pub(super) fn land(&mut self) {
        if let Some(flight) = self.flight.take() {
            self.viewport.location = flight.destination;
        }
    }

    /// To another place, whose colours are fitted afresh.
    pub(super) fn jump(&mut self, mut location: Location) -> Result<(), ChangeError> {
        location.validate()?;
        self.errand.task.cancel();
        if location != *self.location() {
            location.look.forget_fits();
            self.history.leave(self.looks.visit(self.location().clone()));
            self.arrive(location);
        }
        Ok(())
    }

    /// The same place, drawn another way.
    pub(super) fn adjust(&mut self, location: Location) -> Result<(), ChangeError> {
        location.validate()?;
        self.undrawn |= location.iterations != self.location().iterations;
        self.flight = None;
        self.viewport.location = location;
        Ok(())
    }

    pub(super) fn orient(&mut self, rotation: f64, mirror: bool) -> Result<(), ChangeError> {
        self.adjust(Location { rotation, mirror, ..self.location().clone() })?;
        (self.is_orientation_chosen, self.subject) = (true, None);
        Ok(())
    }

    fn fly(&mut self, flight: Flight) {
        self.viewport.location = flight.at(0.0);
        self.flight = Some(flight);
        if self.is_hidden {
            self.land();
        }
    }

    pub(super) fn arrive(&mut self, location: Location) {
        let left = self.location().clone();
        self.errand.task.cancel();
        self.looks.note_arrival(&left.look, &location.look);
        if left.formula != location.formula {
            self.usual_mirror = Location::is_usually_mirrored(&location.formula);
        }
        match (left.set, location.set) {
            (Set::Mandelbrot, Set::Julia) => self.mandelbrot = left,
            (Set::Julia, Set::Mandelbrot) => self.julia = Some(left),
            _ => {}
        }
        (self.undrawn, self.movement_noted, self.flight, self.subject) = (true, false, None, None);
        (self.viewport.location, self.recipe_noted) = (location, false);
        self.settings.deep_zoom |= self.viewport.width() < Decimal::literal(CLAMP_SPAN);
    }
}
