//! The gallery on disk, saved state, and location and palette file formats.

pub mod formats;
