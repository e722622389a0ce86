//! The values of an entry's settings.

use cardioid_core::number::Decimal;

use crate::formats::error::{Result, malformed};
use crate::formats::number;
use crate::formats::par::Entry;

/// What a bare `reset` means.
const OLDEST_VERSION: f64 = 1730.0;

/// Empty values are zero.
pub fn numbers(key: &str, value: &str, counts: &[usize]) -> Result<Vec<Decimal>> {
    let count = value.split('/').count();
    if !counts.contains(&count) {
        return malformed(format!("{key}= cannot have {count} values"));
    }
    value
        .split('/')
        .map(|part| number::setting(key, if part.is_empty() { "0" } else { part }, number::decimal))
        .collect()
}

/// One of a setting's values, unless it is absent or zero.
pub fn number(entry: &Entry, key: &str, place: usize) -> Option<f64> {
    let number: f64 = entry.get(key)?.split('/').nth(place)?.parse().ok()?;
    (number != 0.0 && number.abs() < 1e15).then_some(number)
}

/// Whether a setting's first value is given, and is neither "no" nor zero.
pub fn is_on(entry: &Entry, key: &str) -> bool {
    let first = entry.get(key).and_then(|value| value.split('/').next());
    first.is_some_and(|first| !first.starts_with(['n', 'N']) && first.parse() != Ok(0.0))
}

/// Iterated Dynamics counts its versions from 1 again.
pub fn is_successor(entry: &Entry) -> bool {
    number(entry, "reset", 0).is_some_and(|version| version < 1000.0)
}

/// Such as 1960 for Fractint 19.6.
pub fn version(entry: &Entry) -> f64 {
    if is_successor(entry) { f64::INFINITY } else { number(entry, "reset", 0).unwrap_or(OLDEST_VERSION) }
}

/// As a note quotes it.
pub fn spelled(entry: &Entry, key: &str) -> String {
    format!("{key}={}", entry.get(key).unwrap_or_default())
}
