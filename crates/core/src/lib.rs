//! Numbers, locations, reference orbits, plans for skipping iterations, the finder and looks. No I/O.

mod big;
pub mod bilinear;
pub mod channel;
pub mod classics;
pub mod finder;
pub mod formula;
pub mod frame;
mod home;
pub mod itinerary;
pub mod location;
pub mod look;
pub mod number;
pub mod orbit;
pub mod skew;
pub mod skip;
pub mod tail;
pub mod task;
pub mod typed;
