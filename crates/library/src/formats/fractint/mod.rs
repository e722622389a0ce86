//! The picture that an entry of a Fractint `.par` describes, and the formulas of a `.frm` by themselves.

mod built_in;
mod formulas;
mod frame;
mod index;
mod keys;
mod look;
mod maps;
mod plane;
mod quirks;
mod script;
mod settings;
mod stock;
mod text;
mod typed;
mod types;

use built_in::BuiltIn;
use cardioid_core::location::Location;
use cardioid_core::look::Gradient;
use cardioid_core::number::Decimal;
use formulas::Formulas;
use look::Orbit;
use maps::Maps;
use typed::Draft;
use types::Type;

use super::error::{FormatError, Result, malformed, quoted, unsupported};
use super::folders::Folders;
use super::omissions::{is_among, look_or_note};
use super::par::{self, Entry, PLACE_KEYS};
use super::{Found, colours, frm, number, ultra};

/// A view within this factor of where a typed formula's precision ends is better drawn by a built-in step.
const PRECISION_TO_SPARE: &str = "100";
const TYPED_FOR_COLOURS: &str =
    "it is a typed formula, so that its colours are exact; choose the built-in formula to zoom beyond about 1e12";

fn parameters(entry: &Entry, usual: &str) -> Result<[Decimal; 10]> {
    let given = settings::numbers("params", entry.get("params").unwrap_or(usual), &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10])?;
    Ok(std::array::from_fn(|place| given.get(place).cloned().unwrap_or_default()))
}

/// `None` is `type=formula`.
fn kind(entry: &Entry) -> Result<Option<&'static Type>> {
    let name = settings::method(entry, "type").unwrap_or("mandel".into());
    match name.trim_end_matches('*').trim_end_matches("fp") {
        "formula" => Ok(None),
        name => {
            Type::find(name).map_or_else(|| unsupported(format!("the type {}", quoted(name))), |kind| Ok(Some(kind)))
        }
    }
}

/// The place and its formula. A built-in step is exact at every depth, so it is used unless the picture needs more.
fn uncoloured(entry: &Entry, limit: u64, formulas: &Formulas, notes: &mut Vec<String>) -> Result<(Location, Orbit)> {
    let kind = kind(entry)?;
    let parameters = parameters(entry, kind.map_or("0", |kind| kind.parameters))?;
    let mut location = frame::of(entry, kind.map_or(types::MIDDLE, |kind| kind.corners))?;
    let (draft, built_in) = match kind {
        Some(kind) => (Draft::of_type(kind, entry, &parameters), BuiltIn::of_type(kind, entry, &parameters)),
        None => {
            let (name, source) = formulas.of(entry)?;
            let draft = Draft::of_source(name, source, entry, &parameters);
            let built_in = BuiltIn::of_source(source, || draft.plain());
            (draft, built_in)
        }
    };
    let built_in = built_in.filter(|_| !settings::is_on(entry, "invert"));
    if built_in.as_ref().is_none_or(|built_in| !built_in.can_draw(entry)) {
        let mut typed = location.clone();
        let orbit = draft.lay_over(entry, limit, &mut typed)?;
        if built_in.is_none() || typed.span >= &typed.least_span() * &Decimal::literal(PRECISION_TO_SPARE) {
            notes.extend(built_in.map(|_| TYPED_FOR_COLOURS.into()));
            return Ok((typed, orbit));
        }
    }
    let orbit = built_in.expect("without one the typed formula is used").lay_over(&mut location);
    Ok((Location { iterations: Some(limit), ..location }, orbit))
}

fn location(entry: &Entry, maps: &mut Maps, formulas: &Formulas, notes: &mut Vec<String>) -> Result<Location> {
    if !entry.is_closed {
        return malformed("it has no closing brace");
    }
    if entry.is_ultra_fractal() {
        return ultra::location(entry, notes);
    }
    if settings::is_on(entry, "3d") {
        return unsupported("a 3D transformation (3d=)");
    }
    if !entry.settings.iter().any(|(key, _)| is_among(key, PLACE_KEYS)) {
        return Err(FormatError::NoLocation);
    }
    let limit = number::iterations("maxiter", entry.get("maxiter").unwrap_or("150"), notes)?;
    let (mut location, orbit) = uncoloured(entry, limit, formulas, notes)?;
    let mut omissions = keys::omissions(entry, &location);
    let look =
        maps.colours_of(entry).map(|colours| look::look(entry, colours, orbit, limit, &location, &mut omissions));
    location.look = look_or_note(look, notes);
    omissions.report(notes);
    Ok(location)
}

/// As Fractint first shows it.
fn formula_alone(block: &frm::Block, notes: &mut Vec<String>) -> Result<Location> {
    let entry = Entry::new(&block.name, &block.settings, true);
    let typed = Draft::of_source(&block.name, &block.source, &entry, &parameters(&entry, "0")?).plain()?;
    if entry.get("params").is_none() && typed.uses().parameters.contains(&true) {
        notes.push("a formula file gives no parameters, so they are all 0".into());
    }
    Ok(Location { formula: typed.into(), ..frame::of(&entry, types::MIDDLE)? })
}

pub fn gradient(entry: &Entry) -> Option<Result<Gradient>> {
    Some(colours::packed(entry.get("colors")?).map(|colours| Gradient::even(&entry.name, &colours)))
}

pub fn read(text: &str, folders: Folders) -> Result<Vec<Found>> {
    let (mut maps, formulas) = (Maps::new(folders), Formulas::new(text, folders));
    let found = |entry: &Entry| {
        let name = Some(entry.name.clone()).filter(|name| !name.is_empty());
        Found::by(name, |notes| location(entry, &mut maps, &formulas, notes))
    };
    let entries = par::entries(text)?;
    let entries: Vec<_> =
        entries.iter().filter(|entry| entry.is_telling() || !frm::is_formula(&entry.body)).map(found).collect();
    if entries.is_empty() { Err(FormatError::NoLocation) } else { Ok(entries) }
}

/// A `.frm`, or a `.par` with nothing but formulas.
pub fn read_formulas(text: &str) -> Result<Vec<Found>> {
    let blocks = frm::blocks(text);
    par::require_few(blocks.len())?;
    Ok(blocks.iter().map(|block| Found::by(Some(block.name.clone()), |notes| formula_alone(block, notes))).collect())
}
