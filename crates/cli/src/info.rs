//! `cardioid info`: what a file or link holds, in our format or another program's.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use cardioid_core::channel::Channels;
use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::task::Task;
use cardioid_library::formats::Format;
use cardioid_render::iterate::Scene;

use crate::location_arguments::{LocationArguments, describe};
use crate::orbits::with_references;
use crate::{messages, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Output,
    /// Name every entry of the file, and say which cannot be drawn
    #[arg(long, requires = "source", conflicts_with_all = ["format", "entry"])]
    list: bool,
    #[command(flatten)]
    location: LocationArguments,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    /// Cardioid's location document
    #[default]
    Json,
    /// A web link to the site in CARDIOID_SITE, or else a cardioid:// link
    Link,
    /// A Kalles Fraktaler .kfr
    Kfr,
    /// A Fraktaler 3 .f3.toml
    F3,
}

fn automatic_iterations(location: &Location) -> u64 {
    let size = Size { width: 1920, height: 1080 };
    let scene = with_references(location, size, |references| {
        Scene::prepare(location, size, Channels::EMPTY, references, &Task::default())
    });
    scene.expect("nothing can cancel this task").limit.iterations
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut out = stdout().lock();
    if let Some(source) = arguments.location.source.as_ref().filter(|_| arguments.list) {
        let entries = streams::entries(source, arguments.location.formulas.as_deref())
            .with_context(|| format!("cannot open {}", describe(source)))?;
        for (number, entry) in (1..).zip(entries) {
            entry.notes.iter().for_each(|note| messages::note(format!("entry {number}: {note}")));
            let outcome = entry.location.map_or_else(|cause| format!("refused: {cause}"), |_| "opens".into());
            writeln!(out, "{number}\t{:?}\t{outcome}", entry.name.unwrap_or_default())?;
        }
        return Ok(());
    }
    let format = match arguments.format {
        Output::Json => Format::Json,
        Output::Link => Format::Link,
        Output::Kfr => Format::Kfr,
        Output::F3 => Format::F3,
    };
    let location = arguments.location.resolve()?;
    Ok(out.write_all(format.write(&location, || automatic_iterations(&location))?.as_bytes())?)
}
