//! Numbers beyond `f64`: exact decimals for places, and floats with a wide exponent for offsets.

mod decimal;
mod matrix;
mod wide;

pub use decimal::{Decimal, MAX_DIGITS, NumberError};
pub use matrix::WideMatrix;
pub use num_complex::Complex64;
pub use wide::{Wide, WideComplex, power_of_two, scale};
