//! What can be asked of the explorer, and why it may refuse.

use cardioid_core::formula::{Formula, FormulaError};
use cardioid_core::frame::Size;
use cardioid_core::location::{Location, LocationError, Point};
use cardioid_core::look::Look;
use cardioid_core::skew::Skew;
use cardioid_core::typed::TypedError;
use serde::Deserialize;
use specta::Type;

use super::{Destination, ViewGesture, ViewSettings, VisibleArea};
use crate::formula::{RecipeEdit, StepEdit};

pub const LONGEST_SIDE: u32 = 16_384;

#[derive(Clone, Debug, Deserialize, Type)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum ViewChange {
    Nothing,
    Resize(Size),
    /// Where what Dive has found is framed, until the view is moved.
    Visible(VisibleArea),
    /// Whether another scene covers the view, which is then not drawn.
    Hidden(bool),
    /// The first step of a movement, which becomes one entry in the history.
    BeginGesture(ViewGesture),
    ContinueGesture(ViewGesture),
    Back,
    Forward,
    Reset,
    /// To where typed fields lead.
    Coordinates(Destination),
    /// To the Julia set of the number under this position, or else back to the last Julia view.
    EnterJulia(Option<[f64; 2]>),
    EnterJuliaOf(Point),
    LeaveJulia,
    Iterations(Option<u64>),
    Rotation(f64),
    Mirror(bool),
    /// Not turned, and the way up in which the formula is usually shown.
    Upright,
    Skew(Skew),
    /// To its whole set.
    Formula(Formula),
    /// To the whole set of the hybrid that this makes of the present one.
    Steps(StepEdit),
    /// The first step of an edit of a typed formula, which becomes one entry in the history.
    Recipe(RecipeEdit),
    ContinueRecipe(RecipeEdit),
    /// The first step of an edit, which is undone as a whole.
    Look(Look),
    ContinueLook(Look),
    UndoLook,
    RedoLook,
    Settings(ViewSettings),
    /// Starts a flight there.
    Open(Location),
    /// Flies on for this many seconds.
    Fly(f64),
    DismissOffer,
    /// The view has had a sharp picture.
    Drawn,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ChangeError {
    #[error("{label}: {cause}")]
    Field { label: &'static str, cause: String },
    #[error(transparent)]
    Location(#[from] LocationError),
    #[error(transparent)]
    Formula(#[from] FormulaError),
    #[error(transparent)]
    Typed(#[from] TypedError),
    #[error("the formula has no such step")]
    Step,
    #[error("there is no such parameter or function")]
    Parameter,
    #[error("the zoom must be greater than zero")]
    Zoom,
    #[error("the movement is out of range")]
    Gesture,
    #[error("the view must be between 1 and {LONGEST_SIDE} pixels on each side")]
    Size,
    #[error("the visible area must lie on the screen")]
    Area,
}
