//! The shell: thin typed commands, the window and platform glue.

mod about;
pub mod app;
#[cfg(checkout)]
mod checkout;
mod desktop;
mod dive;
pub mod error;
pub mod export;
pub mod gallery;
pub mod ipc;
mod look;
pub mod open;
mod particles;
mod registry;
pub mod view;
