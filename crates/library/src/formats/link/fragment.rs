//! The part of a web link that holds the place: `#at`, a version, and then bits spelt in letters and digits.
//!
//! The bits are the length of the packed location, that location, and a checksum. So a link says where it ends,
//! whatever follows it, and how much of it is missing.

use cardioid_core::location::Location;

use super::bits::{Bits, Reader};
use super::{DAMAGED, pack, unpack};
use crate::formats::error::{Result, malformed};

const MARK: &str = "#at";
const VERSION: char = '1';
const CHECK_BITS: u32 = 24;

pub fn write(location: &Location) -> String {
    let packed = pack::document(&serde_json::to_value(location).expect("a location is plain data"));
    let mut bits = Bits::default();
    bits.push_count(packed.len() as u64);
    bits.append(&packed);
    bits.push(packed.checksum().into(), CHECK_BITS);
    format!("{MARK}{VERSION}{}", bits.spelt())
}

/// What follows each mark, up to the next `#`.
fn marked(joined: &str) -> impl Iterator<Item = &str> {
    joined.split('#').skip(1).filter_map(|part| part.strip_prefix(&MARK[1..]))
}

pub fn is_whole_in(joined: &str) -> bool {
    marked(joined).any(|rest| packed_in(rest).is_ok())
}

fn packed_in(rest: &str) -> Result<Bits> {
    let letters = match rest.chars().next() {
        Some(VERSION) => &rest[1..],
        Some(later @ '2'..='9') => {
            return malformed(format!("the link has version {later}, and this Cardioid reads version {VERSION}"));
        }
        _ => return malformed(DAMAGED),
    };
    // Mail programs and typesetters end a broken line with one of these.
    let bits = Bits::of_letters(letters.bytes().filter(|letter| !b"-=".contains(letter)));
    let mut reader = Reader::new(&bits);
    let Some(length) = reader.count() else { return malformed("the link is cut short") };
    let (wanted, left) = (length.saturating_add(CHECK_BITS.into()), reader.left() as u64);
    if left < wanted {
        return malformed(format!("the link is cut short: only {}% of its place is here", 100 * left / wanted));
    }
    match (reader.part(length as usize), reader.take(CHECK_BITS)) {
        (Some(packed), Some(check)) if u64::from(packed.checksum()) % (1 << CHECK_BITS) == check => Ok(packed),
        _ => malformed(DAMAGED),
    }
}

/// The first whole link in `joined`, or else what is wrong with the first. `mend` is given a document that is no location.
pub fn read(joined: &str, mend: impl FnOnce(&str, serde_json::Error) -> Result<Location>) -> Result<Location> {
    let whole = marked(joined).map(packed_in).find(Result::is_ok);
    let Some(packed) = whole.or_else(|| marked(joined).map(packed_in).next()) else {
        return malformed(format!("it holds no place, which would follow {MARK}{VERSION}; it may be cut short"));
    };
    let document = unpack::document(&packed?)?;
    serde_json::from_slice(document.as_bytes()).or_else(|error| mend(&document, error))
}
