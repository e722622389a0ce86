//! Numbers beyond `f64`: exact decimals for places, and floats with a wide exponent for offsets.

mod decimal;
mod wide;

pub use decimal::{Decimal, MAX_DIGITS, NumberError};
pub use num_complex::Complex64;
pub use wide::{Wide, WideComplex, scale};
