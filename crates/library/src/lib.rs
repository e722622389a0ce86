//! The gallery on disk, saved state, and location and palette file formats.

pub mod formats;
pub mod store;
pub mod palettes;
pub mod gallery;
pub mod saved_view;
