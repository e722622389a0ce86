//! `cardioid://` links: a location's JSON in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cardioid_core::location::Location;
use serde_json::value::RawValue;

use super::DAMAGED;
use crate::formats::error::{Result, malformed};
use crate::formats::json;

pub const SCHEME: &str = "cardioid:";
const PREFIX: &str = "cardioid://location/";

pub fn write(location: &Location) -> String {
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(json::write(location)))
}

/// The first link in `joined`. Other words may follow it, so only the end of its JSON tells where it ends.
pub fn read(joined: &str, notes: &mut Vec<String>) -> Result<Location> {
    let Some(start) = joined.to_ascii_lowercase().find(PREFIX) else {
        return malformed(format!("a link starts with {PREFIX}"));
    };
    let rest = joined[start + PREFIX.len()..].bytes();
    let mut payload: Vec<u8> = rest.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect();
    payload.resize(payload.len().next_multiple_of(4), b'A');
    let bytes = URL_SAFE_NO_PAD.decode(payload).expect("these are whole groups of Base64");
    match serde_json::Deserializer::from_slice(&bytes).into_iter::<&RawValue>().next() {
        Some(Ok(document)) => json::read(document.get(), notes),
        _ => malformed(DAMAGED),
    }
}
