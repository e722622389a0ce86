//! The gallery on disk, saved state, and location and palette file formats.

pub mod formats;
pub mod gallery;
pub mod palettes;
pub mod saved_view;
pub mod store;
