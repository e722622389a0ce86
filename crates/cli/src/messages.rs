//! Lines for standard error, which may be closed or full.

use std::fmt::Display;
use std::io::{Write, stderr};

use log::{Level, LevelFilter, Log, Metadata, Record};

/// A name must not move the cursor or start a line of its own.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_control() { letter.escape_debug().to_string() } else { letter.into() })
        .collect()
}

/// Where nobody listens, the work and its exit status still count.
pub fn say(line: impl Display) {
    writeln!(stderr(), "{}", printable(&line.to_string())).ok();
}

pub fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

/// Says what Cardioid's own crates warn of, such as a GPU that failed. A driver's chatter is left out.
struct Warnings;

impl Log for Warnings {
    fn enabled(&self, about: &Metadata) -> bool {
        about.level() <= Level::Warn && about.target().starts_with("cardioid")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            say(format_args!("warning: {}", record.args()));
        }
    }

    fn flush(&self) {}
}

pub fn say_warnings() {
    log::set_logger(&Warnings).expect("no other logger is set");
    log::set_max_level(LevelFilter::Warn);
}
