//! Every command and event that crosses between Rust and the UI.

use tauri_specta::{Builder, collect_commands, collect_events};

pub fn typed() -> Builder<tauri::Wry> {
    Builder::new()
        .commands(collect_commands![
        ])
        .events(collect_events![
        ])
}
