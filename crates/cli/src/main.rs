//! The `cardioid` command.

mod find;
mod gallery;
mod info;
mod location_arguments;
mod manual;
mod picture_arguments;
mod progress;
mod render;
mod video;

use std::io::ErrorKind;
use std::process::ExitCode;

use cardioid_core::task::Cancelled;
use clap::{CommandFactory, Parser};

/// Render, inspect and collect Mandelbrot and Julia locations.
#[derive(Parser)]
#[command(name = "cardioid", version)]
enum Command {
    /// Draw a location as a PNG or JPEG, or write its escape times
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
    eprintln!("{}", message.split_whitespace().collect::<Vec<_>>().join(" "));
    ExitCode::from(code)
}

fn main() -> ExitCode {
    use clap::error::ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand, DisplayVersion};
    match Command::try_parse().map(run) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Ok(Err(error)) if error.is::<Cancelled>() => fail("cancelled", 130),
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
