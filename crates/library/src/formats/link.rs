//! `cardioid://` links: a location's JSON in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cardioid_core::location::Location;

use super::error::{Result, malformed};
use super::json;

const SCHEME: &str = "cardioid:";
const PREFIX: &str = "cardioid://location/";

pub fn write(location: &Location) -> String {
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(json::write(location)))
}

/// Without the quotes or brackets that mail and chat programs put round a link.
fn unwrapped(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}<>()\"'`.,/=".contains(letter))
}

fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

pub fn is_link(text: &str) -> bool {
    after(SCHEME, unwrapped(text)).is_some()
}

/// A link may be wrapped over several lines.
pub fn read(text: &str) -> Result<Location> {
    let joined: String = unwrapped(text).split_whitespace().collect();
    let Some(payload) = after(PREFIX, &joined) else { return malformed(format!("a link starts with {PREFIX}")) };
    match URL_SAFE_NO_PAD.decode(payload).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
        Some(value) => json::from_value(value),
        None => malformed("the link is damaged or cut short"),
    }
}
