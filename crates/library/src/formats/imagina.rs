//! Imagina's `.imt`, which looks like a `.kfr` but is in hexadecimal. Its binary `.im` is only told apart.

use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use dashu_int::IBig;

use super::error::{FormatError, Result, malformed, quoted, unsupported};
use super::kalles_settings::Settings;
use super::omissions::{Omissions, is_among};
use super::text::pattern;
use super::{formula, framing, number};

/// What the first bytes of an `.im` decode to.
const BINARY_START: &str = "\u{fffd}IMPV";
/// Hexadecimal places, which reach the least span.
const MOST_PLACES: i64 = 840_000;

pub fn recognises(text: &str) -> bool {
    let has_block = || text.lines().any(|line| line.trim_end() == "Location:");
    let has_size = || text.lines().any(|line| line.starts_with(['\t', ' ']) && line.trim().starts_with("Size:"));
    text.starts_with(BINARY_START) || (has_block() && has_size())
}

/// After an `@` comes a power of 16, in decimal.
fn hexadecimal(text: &str) -> Option<Decimal> {
    let parts = pattern!(r"^([-+]?[0-9a-fA-F]*)\.?([0-9a-fA-F]*)(?:@([-+]?[0-9]{1,9}))?$").captures(text)?;
    let exponent: i64 = parts.get(3).map_or(Ok(0), |exponent| exponent.as_str().parse()).ok()?;
    let places = parts[2].len() as i64 - exponent;
    if parts[1].len() > 16 || !(-16..=MOST_PLACES).contains(&places) || parts[2].len() as i64 > MOST_PLACES {
        return None;
    }
    let digits = IBig::from_str_radix(&[&parts[1], &parts[2]].concat(), 16).ok()?;
    // A hexadecimal place is worth 1.205 decimal ones, and 16 more keep a short number exact.
    Some(Decimal::from_fixed(&digits, 4 * places as i32, (places.max(0) * 5 / 4 + 16) as i32))
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    if text.starts_with(BINARY_START) {
        return Err(FormatError::OtherProgram("a binary Imagina location (Imagina can save it as an .imt)"));
    }
    let settings = Settings::parse(text);
    let name = settings.get("Formula").unwrap_or("Mandelbrot");
    let Some(hybrid) = formula::named(name)?.hybrid().cloned() else {
        return unsupported(format!("the formula {}", quoted(name)));
    };
    let read = |key: &str| match settings.get(key).map(|value| (value, hexadecimal(value))) {
        Some((_, Some(number))) => Ok(number),
        Some((value, None)) => malformed(format!("{key}: {} is no hexadecimal number in range", quoted(value))),
        None => malformed(format!("it has no {key}")),
    };
    let mut omissions = Omissions::default();
    let unknown = settings.0.iter().filter(|(key, _)| !is_among(key, "Formula Location Re Im Size Iterations"));
    unknown.for_each(|(key, _)| omissions.add_unknown(key));
    omissions.report(notes);
    let iterations = settings.get("Iterations").map(|count| number::iterations("Iterations", count, notes));
    Ok(Location {
        formula: hybrid.into(),
        re: read("Re")?,
        im: read("Im")?,
        span: framing::rounded(framing::positive("Size", &read("Size")?)? * 2.0),
        aspect: Some(1.0),
        iterations: iterations.transpose()?,
        ..Location::default()
    })
}
