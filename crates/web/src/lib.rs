//! The browser's shell. A module serves the page, where it is the studio, and the workers, where it does jobs.
//!
//! It is built twice. The first module has only what exploring needs, so that a first picture comes soon. With `extras`
//! it has the rest instead: the readers of files, and every job but those of the live view.
//!
//! `ui/backend/web` is the other half: it carries bytes between them, and to the browser's storage and dialogs.
#![cfg(target_family = "wasm")]

mod commands;
mod logging;
mod page;
mod shell;
mod volume;
mod worker;
mod workers;
