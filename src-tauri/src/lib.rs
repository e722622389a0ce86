//! The shell: thin typed commands, the window and platform glue.

pub mod app;
pub mod error;
pub mod ipc;
mod registry;
mod desktop;
pub mod view;
mod particles;
pub mod export;
mod look;
pub mod gallery;
pub mod open;
mod dive;
mod about;
#[cfg(checkout)] mod checkout;
