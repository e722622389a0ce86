//! The picture that an entry of a Fractint `.par` describes.

mod built_in;
mod frame;
mod index;
mod keys;
mod look;
mod maps;
mod settings;

use std::path::Path;

use built_in::BuiltIn;
use cardioid_core::location::Location;
use cardioid_core::look::Gradient;
use cardioid_core::number::Decimal;
use index::vga;
use keys::{HARMLESS, LOOKS};
use maps::Maps;

use super::baking::Colour;
use super::error::{FormatError, Result, malformed, quoted, unsupported};
use super::omissions::{Omissions, is_among, look_or_note};
use super::par::{self, Entry, PLACE_KEYS};
use super::{Found, colours, number, ultra};

fn omissions(entry: &Entry) -> Omissions {
    let mut omissions = Omissions::default();
    for (key, what, plain) in LOOKS {
        let Some(value) = entry.get(key) else { continue };
        let first = value.split('/').next().unwrap_or(value);
        let is_plain = match key {
            // Only a negative value, or "show", colours them.
            "periodicity" => !value.starts_with(['-', 's', 'S']),
            _ => is_among(first, plain),
        };
        if !is_plain {
            omissions.add(what, &format!("{key}={value}"));
        }
    }
    let is_known = |key: &str| is_among(key, HARMLESS) || LOOKS.iter().any(|(known, ..)| *known == key);
    entry.settings.iter().filter(|(key, _)| !is_known(key)).for_each(|(key, _)| omissions.add_unknown(key));
    omissions
}

fn colours_of(entry: &Entry, maps: &mut Maps) -> Result<Vec<Colour>> {
    let name = match entry.last_of(&["colors", "map"]) {
        None => return Ok(vga()),
        Some(("colors", value)) if !value.starts_with('@') => return colours::packed(value),
        Some((_, value)) => maps::file_name(value.trim_start_matches('@')),
    };
    maps.colours(&name).or_else(|cause| match name.eq_ignore_ascii_case("default.map") {
        true => Ok(vga()),
        false => malformed(format!("the palette {} {cause}", quoted(&name))),
    })
}

fn location(entry: &Entry, maps: &mut Maps, notes: &mut Vec<String>) -> Result<Location> {
    if !entry.is_closed {
        return malformed("it has no closing brace");
    }
    if entry.is_ultra_fractal() {
        return ultra::location(entry, notes);
    }
    if !entry.settings.iter().any(|(key, _)| is_among(key, PLACE_KEYS)) {
        return Err(FormatError::NoLocation);
    }
    let kind = entry.get("type").unwrap_or("mandel").to_ascii_lowercase();
    let kind = kind.trim_end_matches('*').trim_end_matches("fp");
    let (parameters, corners) = match kind {
        "mandel" => ("0/0", "-2.5/1.5/-1.5/1.5"),
        "burning-ship" => ("0/0/2", "-2.5/1.5/-1.2/1.8"),
        "julia" | "julzpower" => ("0.3/0.6/2", "-2/2/-1.5/1.5"),
        "julia4" => ("0.6/0.55", "-2/2/-1.5/1.5"),
        "mandel4" | "manzpower" => ("0/0/2", "-2/2/-1.5/1.5"),
        _ => return unsupported(format!("the formula {}", quoted(entry.get("formulaname").unwrap_or(kind)))),
    };
    for (key, what) in [("invert", "an inverted plane"), ("3d", "a 3D transformation")] {
        if settings::is_on(entry, key) {
            return unsupported(format!("{what} ({key}=)"));
        }
    }
    let mut parameters =
        settings::numbers("params", entry.get("params").unwrap_or(parameters), &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10])?;
    parameters.resize(10, Decimal::default());
    let Some(built_in) = BuiltIn::of_type(kind, &parameters) else {
        return unsupported("a starting value other than zero, or another power (params=)");
    };
    let mut location = frame::of(entry, corners)?;
    built_in.lay_over(&mut location);
    location.iterations = Some(number::iterations("maxiter", entry.get("maxiter").unwrap_or("150"), notes)?);
    let mut omissions = omissions(entry);
    let look = colours_of(entry, maps).map(|colours| look::look(entry, colours, &built_in, &location, &mut omissions));
    location.look = look_or_note(look, notes);
    omissions.report(notes);
    Ok(location)
}

pub fn gradient(entry: &Entry) -> Option<Result<Gradient>> {
    Some(colours::packed(entry.get("colors")?).map(|colours| Gradient::even(&entry.name, &colours)))
}

/// `folder` is where the file lies, if it is one.
pub fn read(text: &str, folder: Option<&Path>) -> Result<Vec<Found>> {
    let mut maps = Maps::new(folder);
    let found = |entry: &Entry| {
        Found::by(Some(entry.name.clone()).filter(|name| !name.is_empty()), |notes| location(entry, &mut maps, notes))
    };
    let entries: Vec<_> = par::entries(text)?.iter().map(found).collect();
    if entries.is_empty() { Err(FormatError::NoLocation) } else { Ok(entries) }
}
