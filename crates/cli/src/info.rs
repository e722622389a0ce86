//! `cardioid info`: what a file or link holds.

use std::io::{Write, stdout};

use anyhow::Result;

use crate::location_arguments::LocationArguments;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    location: LocationArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    Ok(writeln!(stdout(), "{}", serde_json::to_string_pretty(&arguments.location.resolve()?)?)?)
}
