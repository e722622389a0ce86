//! `cardioid find`: the nearest minibrot, as a location.

use std::io::{Write, stdout};

use anyhow::Result;
use cardioid_core::finder::{self, FindError, Way};
use cardioid_core::frame::Size;
use cardioid_core::number::Decimal;

use crate::location_arguments::LocationArguments;
use crate::progress;

/// The shape of a view that has none of its own.
const ASPECT: f64 = 16.0 / 9.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// How far to go, in depth: patterns double at half way, and again at three quarters
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    way: WayName,
    #[command(flatten)]
    location: LocationArguments,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum WayName {
    Half,
    ThreeQuarters,
    #[default]
    Whole,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let start = arguments.location.resolve()?;
    let size = Size { width: (1e4 * start.aspect.unwrap_or(ASPECT)).ceil() as u32, height: 10_000 };
    let minibrot = progress::watch(|task| match finder::find(&start, size, None, task) {
        Err(FindError::Cancelled(cancelled)) => Err(cancelled.into()),
        other => Ok(other?),
    })?;
    let way = match arguments.way {
        WayName::Half => Way::Half,
        WayName::ThreeQuarters => Way::ThreeQuarters,
        WayName::Whole => Way::Whole,
    };
    let mut document = serde_json::to_value(minibrot.approach(&start, way)?)?;
    document["period"] = minibrot.period.into();
    document["size"] = Decimal::from_wide(minibrot.size, 4).to_string().into();
    Ok(writeln!(stdout(), "{document:#}")?)
}
