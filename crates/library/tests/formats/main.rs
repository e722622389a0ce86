//! Every reader, through the crate's public face.

mod colourings;
mod formulas;
mod fractint;
mod framing;
mod handwritten;
mod hostile;
mod links;
mod notes;
mod own;
mod palettes;
mod pasted;
mod pictures;
mod refusals;
mod untidy;
mod xaos;

use std::io::Cursor;

use cardioid_core::location::Location;
use cardioid_library::formats::{self, Found};
use proptest::test_runner::{Config, RngSeed};

const KALLES: &str = include_str!("../samples/spiral.kfr");
const FRAKTALER: &str = include_str!("../samples/spiral.f3.toml");
const RUST_FRACTAL: &str = include_str!("../samples/spiral.toml");
const XAOS: &str = include_str!("../samples/rabbit.xpf");
const PAR: &str = include_str!("../samples/mixed.par");
const JSON: &str = include_str!("../samples/location-v1.json");
const LINK: &str = include_str!("../samples/link-v1.txt");
const MAP: &str = include_str!("../samples/three.map");
const GIMP: &str = include_str!("../samples/three.gpl");
const LOCATIONS: [&str; 7] = [KALLES, FRAKTALER, RUST_FRACTAL, XAOS, PAR, JSON, LINK];

/// `PROPTEST_CASES` makes a longer run.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn entries(bytes: impl AsRef<[u8]>) -> formats::Result<Vec<Found>> {
    formats::read(Cursor::new(bytes.as_ref()))
}

/// The first entry that can be drawn.
#[track_caller]
fn place(bytes: impl AsRef<[u8]>) -> Location {
    let mut entries = entries(bytes).unwrap();
    let index = entries.iter().position(|found| found.location.is_ok()).unwrap_or(0);
    entries.swap_remove(index).location.unwrap()
}

/// Of the first entry, which must open.
#[track_caller]
fn notes(bytes: impl AsRef<[u8]>) -> String {
    let Found { location, notes, .. } = entries(bytes).unwrap().swap_remove(0);
    location.unwrap();
    notes.join("; ")
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    entries(bytes).and_then(|mut entries| entries.swap_remove(0).location).unwrap_err().to_string()
}
