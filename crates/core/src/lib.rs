//! Locations, viewport maths, precision choice, reference orbits and palettes. No I/O.

pub mod finder;
pub mod frame;
pub mod location;
pub mod look;
pub mod number;
pub mod orbit;
pub mod particles;
pub mod skip;
pub mod task;
pub mod view;
