//! Everything that can happen to the live view, as plain state with no I/O.

mod area;
mod change;
mod coordinates;
mod flight;
mod formulas;
mod history;
mod looks;
mod moves;
mod saved;
mod viewport;

pub use area::VisibleArea;
use cardioid_core::frame::Size;
use cardioid_core::location::{Location, LocationError, MIN_SPAN, Set};
use cardioid_core::look::Look;
use cardioid_core::number::Decimal;
use cardioid_core::task::Task;
use change::LONGEST_SIDE;
pub use change::{ChangeError, ViewChange};
pub use coordinates::{Destination, TypedCoordinates};
use flight::Flight;
pub(crate) use formulas::{start_of, whole_set};
use history::History;
use looks::{Looks, Visit};
pub use saved::{FieldSource, SavedView, ViewSettings};
use serde::Serialize;
use specta::Type;
pub use viewport::{ScreenTransform, ViewGesture, Viewport};
use viewport::{WIDEST_SPAN, home};

/// Zooming stops here until deep zoom is turned on.
const CLAMP_SPAN: &str = "1e-13";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum ZoomLimit {
    Clamp,
    Floor,
    /// Where plain floats end, for a typed formula that is no hybrid.
    Precision,
    Widest,
}

/// Work that is done for the present place, and is cancelled when the view goes elsewhere.
#[derive(Default)]
pub struct Errand {
    pub task: Task,
    /// Whether the view has been moved by hand since it began.
    pub is_view_moved: bool,
}

pub struct Explorer {
    /// What is on the screen.
    pub viewport: Viewport,
    pub settings: ViewSettings,
    pub offered: Option<Location>,
    pub undrawn: bool,
    pub history: History<Visit>,
    pub looks: Looks,
    pub flight: Option<Flight>,
    pub errand: Errand,
    /// What was left out of a pasted place, until the user is told.
    pub notes: Vec<String>,
    /// Whether the formula is usually shown mirrored.
    pub usual_mirror: bool,
    mandelbrot: Location,
    julia: Option<Location>,
    is_hidden: bool,
    visible: VisibleArea,
    /// What is kept framed in the visible area.
    subject: Option<Location>,
    /// Whether the user turned or mirrored the view, rather than a location that came that way.
    is_orientation_chosen: bool,
    /// Whether the movement in progress has its entry in the history.
    movement_noted: bool,
    /// The same for the edit of a typed formula.
    recipe_noted: bool,
}

impl Explorer {
    pub fn restore(saved: SavedView) -> Self {
        let SavedView { mut location, undrawn, mandelbrot, julia, mut offered, settings } = saved;
        if undrawn && location != home(Set::Mandelbrot) {
            offered = Some(std::mem::replace(&mut location, home(Set::Mandelbrot)));
        }
        Self {
            undrawn: location != home(Set::Mandelbrot),
            usual_mirror: Location::is_usually_mirrored(&location.formula),
            viewport: Viewport { location, size: Size { width: 1280, height: 800 } },
            settings,
            offered,
            history: History::default(),
            looks: Looks::default(),
            flight: None,
            errand: Errand::default(),
            notes: Vec::new(),
            mandelbrot,
            julia,
            is_hidden: false,
            visible: VisibleArea::WHOLE,
            subject: None,
            is_orientation_chosen: false,
            movement_noted: false,
            recipe_noted: false,
        }
    }

    pub fn saved(&self) -> SavedView {
        SavedView {
            location: self.location().clone(),
            // A view that is not being drawn cannot be what the app died of.
            undrawn: self.undrawn && !self.is_hidden,
            mandelbrot: self.mandelbrot.clone(),
            julia: self.julia.clone(),
            offered: self.offered.clone(),
            settings: self.settings,
        }
    }

    /// Where the view is, or is flying to.
    pub fn location(&self) -> &Location {
        self.flight.as_ref().map_or(&self.viewport.location, |flight| &flight.destination)
    }

    /// That location on the screen.
    pub fn destination(&self) -> Viewport {
        Viewport { location: self.location().clone(), size: self.viewport.size }
    }

    /// The least and the greatest width that gestures reach.
    pub fn span_limits(&self) -> [Decimal; 2] {
        let [narrowest, widest] = [if self.settings.deep_zoom { MIN_SPAN } else { CLAMP_SPAN }, WIDEST_SPAN];
        [self.viewport.end_of_precision().unwrap_or_else(|| Decimal::literal(narrowest)), Decimal::literal(widest)]
    }

    pub fn limit(&self) -> Option<ZoomLimit> {
        let [narrowest, widest] = self.span_limits();
        let span = self.viewport.width();
        let inner = match self.viewport.end_of_precision() {
            Some(_) => ZoomLimit::Precision,
            None if self.settings.deep_zoom => ZoomLimit::Floor,
            None => ZoomLimit::Clamp,
        };
        if span <= narrowest { Some(inner) } else { (span >= widest).then_some(ZoomLimit::Widest) }
    }

    /// A refused change changes nothing.
    pub fn apply(&mut self, change: ViewChange) -> Result<(), ChangeError> {
        let here = self.location().clone();
        match change {
            ViewChange::Nothing => {}
            ViewChange::Resize(size) => {
                let fits = [size.width, size.height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
                self.viewport.size = fits.then_some(size).ok_or(ChangeError::Size)?;
            }
            ViewChange::Visible(area) => self.show_within(area)?,
            ViewChange::Hidden(is_hidden) => self.hide(is_hidden),
            ViewChange::BeginGesture(gesture) => {
                self.movement_noted = false;
                self.gesture(gesture)?;
            }
            ViewChange::ContinueGesture(gesture) => self.gesture(gesture)?,
            ViewChange::Back => self.retrace(History::back),
            ViewChange::Forward => self.retrace(History::forward),
            ViewChange::Reset => self.jump(whole_set(&here, here.set))?,
            ViewChange::Coordinates(read) => self.go_to_typed(read)?,
            ViewChange::EnterJulia(None) if here.set == Set::Julia => {}
            ViewChange::EnterJulia(None) => {
                let left = self.julia.as_ref().filter(|left| left.formula == here.formula);
                self.enter_julia(left.unwrap_or(&here).julia.clone())?
            }
            ViewChange::EnterJulia(Some(position)) => self.enter_julia(self.viewport.picked_at(position))?,
            ViewChange::EnterJuliaOf(constant) => self.enter_julia(constant)?,
            ViewChange::LeaveJulia if here.set == Set::Mandelbrot => {}
            ViewChange::LeaveJulia if self.mandelbrot.formula != here.formula => {
                self.jump(whole_set(&here, Set::Mandelbrot))?
            }
            ViewChange::LeaveJulia => {
                self.jump(Location { julia: here.julia, look: here.look, ..self.mandelbrot.clone() })?
            }
            ViewChange::Iterations(iterations) => self.adjust(Location { iterations, ..here })?,
            ViewChange::Rotation(rotation) => self.orient(rotation, here.mirror)?,
            ViewChange::Mirror(mirror) => self.orient(here.rotation, mirror)?,
            ViewChange::Upright => self.orient(0.0, self.usual_mirror)?,
            ViewChange::Skew(skew) => self.set_skew(skew)?,
            ViewChange::Formula(formula) => self.choose_formula(&formula)?,
            ViewChange::Steps(edit) => self.edit_steps(&edit)?,
            ViewChange::Recipe(edit) => {
                self.recipe_noted = false;
                self.edit_recipe(edit)?;
            }
            ViewChange::ContinueRecipe(edit) => self.edit_recipe(edit)?,
            ViewChange::Look(look) => {
                self.looks.begin_edit();
                self.edit_look(look)?;
            }
            ViewChange::ContinueLook(look) => self.edit_look(look)?,
            ViewChange::UndoLook => self.step_look(History::back),
            ViewChange::RedoLook => self.step_look(History::forward),
            ViewChange::Settings(settings) => self.settings = settings,
            ViewChange::Open(location) => self.open(location)?,
            ViewChange::Fly(seconds) => match self.flight.as_mut().and_then(|flight| flight.advance(seconds)) {
                Some(place) => self.viewport.location = place,
                None => self.land(),
            },
            ViewChange::DismissOffer => self.offered = None,
            ViewChange::Drawn => self.undrawn &= self.flight.is_some(),
        }
        Ok(())
    }

    /// Cancels the errand that there is, and starts another.
    pub fn begin_errand(&mut self) -> Task {
        std::mem::take(&mut self.errand).task.cancel();
        self.errand.task.clone()
    }

    fn hide(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        if is_hidden {
            self.errand.task.cancel();
            self.land();
        }
    }

    fn edit_look(&mut self, look: Look) -> Result<(), ChangeError> {
        look.validate().map_err(LocationError::Look)?;
        self.looks.note_edit(&self.viewport.location.look, &look);
        self.set_look(look);
        Ok(())
    }

    fn step_look(&mut self, step: fn(&mut History<Look>, &mut Look)) {
        let look = self.looks.step(&self.viewport.location.look, step);
        self.set_look(look);
    }

    fn set_look(&mut self, look: Look) {
        if let Some(flight) = &mut self.flight {
            flight.destination.look = look.clone();
        }
        self.viewport.location.look = look;
    }
}
