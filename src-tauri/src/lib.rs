//! The shell of desktops and phones: the window, typed commands into the studio, and platform glue.

mod about;
pub mod app;
mod arrivals;
#[cfg(checkout)]
mod checkout;
mod commands;
mod desktop;
mod events;
mod ipc;
mod logging;
mod quit;
mod shell;

// Only its build script is wanted.
#[cfg(mobile)]
use tauri_plugin_deep_link as _;
