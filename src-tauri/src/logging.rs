//! The log file, which gets warnings, panics and the page's failures.

use std::path::{Path, PathBuf};

use log::LevelFilter;
use tauri::{AppHandle, Manager};
use tauri_plugin_log::{Builder, RotationStrategy, Target, TargetKind};

const NAME: &str = "cardioid";
const MOST_FILE_BYTES: u128 = 1 << 20;
const MOST_MESSAGE_CHARACTERS: usize = 2000;

struct LogFile(PathBuf);

pub fn file(app: &AppHandle) -> Option<PathBuf> {
    app.try_state::<LogFile>().map(|file| file.0.clone())
}

/// A data folder that cannot be written must not keep the window shut, so this never fails.
pub fn setup(app: &AppHandle, home: &Path) {
    let folder = home.join("logs");
    let targets = [TargetKind::Stderr, TargetKind::Folder { path: folder.clone(), file_name: Some(NAME.into()) }];
    let logger = Builder::new()
        .targets(targets.map(Target::new))
        .level(LevelFilter::Warn)
        .level_for(env!("CARGO_CRATE_NAME"), LevelFilter::Info)
        .max_file_size(MOST_FILE_BYTES)
        .rotation_strategy(RotationStrategy::KeepSome(2));
    if let Err(error) = app.plugin(logger.build()) {
        return eprintln!("no log is kept in {}: {error}", folder.display());
    }
    app.manage(LogFile(folder.join(NAME).with_extension("log")));

    let usual_report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("{panic}");
        usual_report(panic);
    }));
    log::info!("Cardioid {} started", env!("CARGO_PKG_VERSION"));
}

pub fn log_failure(message: &str) {
    // Quoted, so that a file's name in it cannot pass for a line of the log.
    log::warn!(target: "page", "{:?}", message.chars().take(MOST_MESSAGE_CHARACTERS).collect::<String>());
}
