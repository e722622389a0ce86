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

/// In lower case.
pub fn method(entry: &Entry, key: &str) -> Option<String> {
    entry.get(key).map(str::to_ascii_lowercase)
}

/// Old versions wrote a method as a number below zero.
fn named(method: String, old: &[(&str, &str)]) -> String {
    old.iter().find(|(number, _)| *number == method).map_or(method, |(_, name)| (*name).into())
}

/// A method's name, or a colour's index.
pub fn inside(entry: &Entry) -> String {
    // Each leaves its own default unwritten.
    let method = method(entry, "inside").unwrap_or(if is_successor(entry) { "0" } else { "1" }.into());
    let sizes = [("-1", "maxiter"), ("-59", "zmag"), ("-60", "bof60"), ("-61", "bof61")];
    named(named(method, &sizes), &[("-100", "epsiloncross"), ("-101", "startrail"), ("-102", "period")])
}

pub fn outside(entry: &Entry) -> String {
    let old = [("-1", "iter"), ("-2", "real"), ("-3", "imag"), ("-4", "mult"), ("-5", "summ"), ("-6", "atan")];
    named(method(entry, "outside").unwrap_or("iter".into()), &old)
}

/// The colour of biomorphs, if there are any.
pub fn biomorph(entry: &Entry) -> Option<u8> {
    entry.get("biomorph")?.parse().ok()
}

/// Of |z|². `usual` is the type's own.
pub fn bailout(entry: &Entry, usual: f64) -> f64 {
    let of_potential = number(entry, "potential", 0).and(number(entry, "potential", 2));
    let given = of_potential.or(number(entry, "bailout", 0)).or(number(entry, "decomp", 1));
    given.unwrap_or(if biomorph(entry).is_some() { 100.0 } else { usual })
}

/// How many sectors `decomp` has, and the index of the first.
pub fn sectors(entry: &Entry) -> Option<(f64, f64)> {
    let given = number(entry, "decomp", 0).filter(|given| *given >= 1.0)?;
    let sectors = if given == 2.0 || given == 256.0 { given } else { given.log2().floor().exp2().clamp(4.0, 128.0) };
    Some((sectors, f64::from(given < 256.0)))
}

/// How many colours `atan` spreads over half a turn.
pub fn half_turn(entry: &Entry) -> f64 {
    if version(entry) > 2002.0 { 256.0 } else { 180.0 }
}

/// The index for an outside colouring whose own is not between 1 and the limit.
pub fn stray_index(entry: &Entry) -> f64 {
    f64::from(version(entry) >= 1961.0)
}
