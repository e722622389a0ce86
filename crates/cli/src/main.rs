//! The `cardioid` command.

// `eprintln!` panics when standard error is closed; see `messages`.
#![deny(clippy::print_stderr)]

mod find;
mod gallery;
mod info;
mod interrupt;
mod location_arguments;
mod manual;
mod messages;
mod orbits;
mod picture_arguments;
mod progress;
mod render;
mod streams;
mod timeline_arguments;
mod undecided;
mod video;

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use cardioid_core::task::Cancelled;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};

/// Render, inspect and collect Mandelbrot and Julia locations.
#[derive(Parser)]
#[command(name = "cardioid", version)]
enum Command {
    /// Draw a location as a PNG, JPEG or EXR, or write its raw numbers
    Render(render::Arguments),
    /// Print a location as JSON, as a link, or in another program's format
    Info(info::Arguments),
    /// Save, list, import and export the app's bookmarks
    #[command(subcommand)]
    Gallery(gallery::Command),
    /// Find the nearest minibrot, and print it as a location
    Find(find::Arguments),
    /// Make a video of the dive from home to a location
    Video(video::Arguments),
    /// Print the completion script for a shell
    Completions(manual::Completions),
    /// Write the man pages
    #[command(hide = true)]
    Manual(manual::Pages),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Render(arguments) => render::run(arguments),
        Command::Info(arguments) => info::run(arguments),
        Command::Gallery(command) => gallery::run(command),
        Command::Find(arguments) => find::run(arguments),
        Command::Video(arguments) => video::run(arguments),
        Command::Completions(arguments) => manual::completions(arguments, Command::command()),
        Command::Manual(arguments) => manual::pages(arguments, Command::command()),
    }
}

/// Whoever read our output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn fail(message: &str, code: u8) -> ExitCode {
    messages::say(message.split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(code)
}

/// A place given as text may start with a minus. Allowing that always would turn a mistyped option into a file's name.
fn parse() -> Result<Command, clap::Error> {
    fn allowing_minus(command: clap::Command) -> clap::Command {
        let is_place = |argument: &clap::Arg| argument.get_id() == "source";
        (command.mut_args(|argument| if is_place(&argument) { argument.allow_hyphen_values(true) } else { argument }))
            .mut_subcommands(allowing_minus)
    }
    let is_negative = |text: &str| {
        text.strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|first: char| first == '.' || first.is_ascii_digit()))
    };
    Command::try_parse().or_else(|error| match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(argument)) if is_negative(argument) => {
            Command::from_arg_matches(&allowing_minus(Command::command()).try_get_matches()?)
        }
        _ => Err(error),
    })
}

/// Mesa's layer for choosing a graphics card asks Wayland, which prints an error where there is no desktop session.
fn leave_wayland_alone() {
    if !std::env::var_os("XDG_RUNTIME_DIR").is_some_and(|folder| Path::new(&folder).is_absolute()) {
        // SAFETY: there is no other thread yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn main() -> ExitCode {
    use clap::error::ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand, DisplayVersion};
    leave_wayland_alone();
    messages::say_warnings();
    match parse().map(run) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Ok(Err(error)) if error.is::<Cancelled>() => fail("cancelled", interrupt::EXIT_STATUS),
        Ok(Err(error)) => fail(&format!("error: {error:#}"), 1),
        Err(error)
            if matches!(error.kind(), DisplayHelp | DisplayHelpOnMissingArgumentOrSubcommand | DisplayVersion) =>
        {
            error.exit()
        }
        Err(error) => {
            let text = error.to_string();
            let cause =
                text.split("\n\n").take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
            fail(&cause.collect::<Vec<_>>().join("; "), 2)
        }
    }
}
