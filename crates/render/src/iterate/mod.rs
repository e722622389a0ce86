//! From a location to a field of escape times, on the CPU or a GPU.
//!
//! Prepare a [`Scene`] once, then have a [`Renderer`] sample any [`Points`] of it. On one back end a sample
//! depends on its position alone, never on the points that were asked for with it.

mod automatic;
mod bulb_map;
mod bulbs;
mod cpu;
mod cycles;
mod deepen;
mod field;
pub(crate) mod gpu;
mod inside;
mod limit;
mod measure;
mod points;
mod prepare;
mod reading;
mod renderer;
mod scene;
mod typed;
mod unskew;

pub use automatic::Effort;
pub use field::{Field, INSIDE, Samples, UNFINISHED};
pub use gpu::NoGpu;
pub use limit::{Ending, Limit, Tally, Undecided};
pub use points::Points;
pub use renderer::{Backend, Renderer};
pub use scene::Scene;
