//! The live view's state: where it is, how input moves it, and which arithmetic can draw it.

mod coordinates;
mod explorer;
mod flight;
mod history;
mod saved;
mod shader;
mod viewport;

pub use coordinates::TypedCoordinates;
pub use explorer::{Change, ChangeError, Explorer, ZoomLimit};
pub use saved::{FieldSource, SavedView, ViewSettings};
pub use shader::{ShaderPlan, Tier};
pub use viewport::{Motion, ViewGesture, Viewport};
