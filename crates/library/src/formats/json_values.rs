//! JSON's values as people write them.

use std::collections::BTreeMap;

use cardioid_core::look::Rgb;
use heck::ToLowerCamelCase;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::error::{Result, malformed};
use super::text::pattern;

/// A value as it was written, so that a number without quotes keeps every digit.
pub type Given<'a> = &'a RawValue;
pub type Fields<'a> = BTreeMap<String, Given<'a>>;

/// Null is the same as absent.
pub fn fields(given: Given<'_>) -> Option<Fields<'_>> {
    let mut fields: Fields = serde_json::from_str(given.get()).ok()?;
    fields.retain(|_, value| value.get() != "null");
    Some(fields)
}

pub fn items(given: Given<'_>) -> Option<Vec<Given<'_>>> {
    serde_json::from_str(given.get()).ok()
}

/// Letter case, underscores and American spelling make no other key.
pub fn is_key(written: &str, key: &str) -> bool {
    written.to_ascii_lowercase().replace(['_', '-', ' '], "").replace("color", "colour").eq_ignore_ascii_case(key)
}

pub fn get<'a>(fields: &Fields<'a>, key: &str) -> Option<Given<'a>> {
    fields.iter().find(|(written, _)| is_key(written, key)).map(|(_, value)| *value)
}

/// A string's text, or a number's digits.
pub fn scalar(path: &str, given: Given, wanted: &str) -> Result<String> {
    match serde_json::from_str(given.get()) {
        Ok(text) => Ok(text),
        _ if given.get().starts_with(|letter: char| letter == '-' || letter.is_ascii_digit()) => Ok(given.get().into()),
        _ => malformed(format!("{path} must be {wanted}")),
    }
}

pub fn colour(path: &str, given: Given) -> Result<Value> {
    let text = scalar(path, given, "a colour like \"#ff8800\"")?;
    text.trim().parse::<Rgb>().map(|colour| json!(colour)).or_else(|cause| malformed(format!("{path}: {cause}")))
}

/// One of the names of `T`, whose words may be set apart.
pub fn choice<T: DeserializeOwned>(path: &str, given: Given) -> Result<Value> {
    let name = json!(scalar(path, given, "a name")?.to_lower_camel_case());
    match T::deserialize(&name) {
        Ok(_) => Ok(name),
        Err(cause) => malformed(format!("{path}: {}", cause.to_string().replace("variant", "name"))),
    }
}

/// The parser's own words say little of the usual causes.
pub fn damaged<T>(text: &str, error: &serde_json::Error) -> Result<T> {
    let hint = if pattern!(r",\s*[}\]]").is_match(text) {
        "; JSON has no comma after the last field"
    } else if pattern!(r"(?m)(^|\s)(//|/\*|# )").is_match(text) {
        "; JSON has no comments"
    } else {
        ""
    };
    malformed(format!("damaged JSON: {error}{hint}"))
}
