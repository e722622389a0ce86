//! The offscreen renderer: CPU and GPU back ends, colouring and export.

pub mod iterate;
