//! `cardioid find`: the nearest minibrot, bulb or Misiurewicz point, as a location.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use cardioid_core::finder::{self, FindError, Kind, Way};
use cardioid_core::frame::Size;
use cardioid_core::number::Decimal;
use cardioid_library::formats::point;

use crate::location_arguments::{LocationArguments, real};
use crate::{messages, progress};

/// The shape of a view that has none of its own.
const ASPECT: f64 = 16.0 / 9.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// Search near this position, from 0,0 at the view's top left to 1,1 at its bottom right [default: all of the view]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = position)]
    near: Option<[f64; 2]>,
    /// How far to go, in depth: half, three-quarters, whole, or a fraction such as 7/8 or 0.9. Patterns double at half
    /// way, and again at three quarters [default: whole]
    #[arg(long, value_name = "FRACTION", allow_hyphen_values = true, value_parser = way)]
    way: Option<Way>,
    /// Find the centre of a spiral, a branch point or a tip, and not a minibrot
    #[arg(long, conflicts_with = "way")]
    misiurewicz: bool,
    #[command(flatten)]
    location: LocationArguments,
}

fn is_share(number: &f64) -> bool {
    (0.0..=1.0).contains(number)
}

fn position(text: &str) -> Result<[f64; 2]> {
    let shares = point::read(text).ok().map(|point| [point.re.to_f64(), point.im.to_f64()]);
    shares.filter(|shares| shares.iter().all(is_share)).context("give two numbers from 0 to 1, as in 0.25,0.5")
}

fn way(text: &str) -> Result<Way> {
    let text = text.trim().to_lowercase().replace('_', "-");
    let share = match (text.as_str(), text.split_once('/'), text.strip_suffix('%')) {
        ("half", ..) => return Ok(Way::Half),
        ("three-quarters" | "three quarters", ..) => return Ok(Way::ThreeQuarters),
        ("whole", ..) => return Ok(Way::Whole),
        (_, Some((above, below)), _) => real(above).and_then(|above| Ok(above / real(below)?)),
        (_, _, Some(percent)) => real(percent).map(|percent| percent / 100.0),
        _ => real(&text),
    };
    let way = share.ok().filter(is_share).map(Way::Share);
    way.context("give half, three-quarters, whole, or a fraction from 0 to 1 such as 7/8 or 0.9")
}

pub fn run(arguments: Arguments) -> Result<()> {
    let start = arguments.location.resolve()?;
    let size = Size { width: (1e4 * start.aspect.unwrap_or(ASPECT)).ceil() as u32, height: 10_000 };
    let cursor = arguments.near.map(|[x, y]| [x * f64::from(size.width), y * f64::from(size.height)]);
    let find = if arguments.misiurewicz { finder::find_misiurewicz } else { finder::find_component };
    let found = progress::watch(|task| match find(&start, size, cursor, task) {
        Err(FindError::Cancelled(cancelled)) => Err(cancelled.into()),
        other => Ok(other?),
    })?;
    if found.kind() == Kind::Bulb {
        messages::note(format!("this is a bulb of period {}, and no minibrot", found.period()));
    }
    let mut document = serde_json::to_value(found.approach(&start, arguments.way.unwrap_or(Way::Whole))?)?;
    document["kind"] = serde_json::to_value(found.kind())?;
    document["period"] = found.period().into();
    if let Some(size) = found.size() {
        document["size"] = Decimal::from_wide(size, 4).to_string().into();
    }
    if let Some(preperiod) = found.preperiod() {
        document["preperiod"] = preperiod.into();
    }
    Ok(writeln!(stdout(), "{document:#}")?)
}
