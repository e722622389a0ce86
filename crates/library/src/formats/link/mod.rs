//! Links to a location: a web address whose fragment holds it, or a `cardioid://` link.
//!
//! Reading one never asks its host for anything.

mod bits;
mod fragment;
mod models;
mod pack;
mod scheme;
mod unpack;

use cardioid_core::location::Location;
pub use fragment::write as fragment;
use percent_encoding::percent_decode_str;

use super::error::{Result, malformed, quoted};
use super::text::pattern;
use super::{Found, json};

const WEB: [&str; 2] = ["https://", "http://"];
const DAMAGED: &str = "the link is damaged or cut short";

/// The address of the browser build: `CARDIOID_SITE` as it is now, or else as it was when this was compiled.
pub fn configured_site() -> Option<String> {
    let site = std::env::var("CARDIOID_SITE").ok().or(option_env!("CARDIOID_SITE").map(String::from));
    site.filter(|site| !site.trim().is_empty())
}

/// A web link to `site`, or without one a `cardioid://` link.
pub fn write(location: &Location, site: Option<&str>) -> Result<String> {
    let Some(site) = site else { return Ok(scheme::write(location)) };
    let page = site.split('#').next().unwrap_or_default().trim();
    let page = if page.contains("://") { page.into() } else { format!("https://{page}") };
    if !is_web_address(&page) {
        return malformed(format!("CARDIOID_SITE must be an address like https://example.org/, not {}", quoted(site)));
    }
    // Chat programs end a link at a fragment that follows the host at once.
    let slash = if page.matches('/').count() == 2 && !page.contains('?') { "/" } else { "" };
    Ok(format!("{page}{slash}{}", fragment(location)))
}

fn unquoted(text: &str) -> &str {
    text.trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}<(\"'`".contains(letter)).trim_end()
}

fn starts_with(text: &str, start: &str) -> bool {
    unquoted(text).get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// Whether `text` starts as a link does, after any quotes or brackets.
pub fn is_link(text: &str) -> bool {
    [scheme::SCHEME].iter().chain(&WEB).any(|start| starts_with(text, start))
}

/// Whether `text` is one web address, with or without a place.
pub(super) fn is_web_address(text: &str) -> bool {
    let rest = unquoted(text).split_once("://").unwrap_or_default().1;
    let has_host = !rest.is_empty() && !rest.starts_with('/');
    WEB.iter().any(|start| starts_with(text, start)) && has_host && !rest.contains(char::is_whitespace)
}

/// Whether there is a link anywhere in `text`.
pub(super) fn is_in(text: &str) -> bool {
    has_scheme(text) || has_fragment(text)
}

/// "Cardioid: …" may also start a sentence.
fn has_scheme(text: &str) -> bool {
    text.to_ascii_lowercase().contains("cardioid:/")
        || (starts_with(text, scheme::SCHEME) && !text.trim().contains(' '))
}

/// A mark that is broken over lines could be a comment, such as "# at 1e-9", so it counts only if a place follows.
fn has_fragment(text: &str) -> bool {
    pattern!(r"(#|%23)at[0-9]").is_match(text) || fragment::is_whole_in(&joined(text))
}

/// Without what wrapping and quoting put into a link. A browser's address bar turns that into `%20` and the like.
fn joined(text: &str) -> String {
    let text = percent_decode_str(text).decode_utf8_lossy();
    super::text::visible(&text).chars().filter(|letter| !letter.is_whitespace() && !"\\>".contains(*letter)).collect()
}

/// The valid location of the first link in `text`.
pub fn open(text: &str) -> Result<Location> {
    Found::by(None, |notes| read(text, notes)).location
}

/// The same for a browser's own address. It needs none of the readers of files, which a browser loads later.
pub fn open_address(address: &str) -> Result<Location> {
    let refuse = |_: &str, error| malformed(format!("its place cannot be read: {error}"));
    Found::by(None, |_| fragment::read(&joined(address), refuse)).location
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    match has_scheme(text) && !has_fragment(text) {
        true => scheme::read(&joined(text), notes),
        // The reader of files tidies what people write, so it is only asked what is wrong.
        false => fragment::read(&joined(text), |document, _| json::read(document, notes)),
    }
}
