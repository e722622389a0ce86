//! `-` as the name of standard input and of standard output.

use std::ffi::OsStr;
use std::io::{self, Cursor, Read};
use std::path::Path;

use cardioid_library::formats::{self, Folders, Found};

/// More than any text file that opens. A picture may be cut off here, since its location comes before its pixels.
const MOST_LOCATION_BYTES: u64 = 128 << 20;

pub fn is_standard(name: impl AsRef<OsStr>) -> bool {
    name.as_ref() == "-"
}

/// Standard input up to a limit, in a form that a reader can go back in.
pub fn input(most_bytes: u64) -> io::Result<Cursor<Vec<u8>>> {
    let mut bytes = Vec::new();
    io::stdin().take(most_bytes).read_to_end(&mut bytes)?;
    Ok(Cursor::new(bytes))
}

/// The entries of a file, of a text given in its place, or of standard input. `named` is the folder of `--formulas`.
pub fn entries(source: &OsStr, named: Option<&Path>) -> formats::Result<Vec<Found>> {
    match is_standard(source) {
        true => formats::read_in(input(MOST_LOCATION_BYTES)?, Folders { own: None, named }),
        false => formats::open_with(source, named),
    }
}
