//! The gallery on disk, saved state, and location and palette file formats.

pub mod disk;
pub mod file;
pub mod formats;
pub mod gallery;
pub mod held;
pub mod looks;
pub mod orbits;
pub mod palettes;
pub mod particles;
pub mod shelf;
pub mod store;
