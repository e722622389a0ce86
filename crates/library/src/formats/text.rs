//! From bytes to clean text.

use std::io::Read;

use super::error::{FormatError, Result, malformed};

/// Room for a link whose four coordinates have the most digits.
const MAX_MEGABYTES: usize = 16;
pub const MAX_BYTES: usize = MAX_MEGABYTES << 20;
/// The note for a [`Text`] that is not whole.
pub const NOT_UTF_8: &str = "it is not saved as UTF-8, so some letters became \u{fffd}; save it as UTF-8 to keep them";

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

pub struct Text {
    pub text: String,
    /// Whether every byte could be decoded.
    pub is_whole: bool,
}

pub fn read(file: impl Read) -> Result<Text> {
    read_up_to(MAX_MEGABYTES, file)
}

pub fn read_up_to(megabytes: usize, file: impl Read) -> Result<Text> {
    let mut bytes = Vec::new();
    file.take(((megabytes as u64) << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() > megabytes << 20 {
        return Err(FormatError::TooLarge(megabytes));
    }
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    Ok(Text { text: text.into_owned(), is_whole: !has_errors })
}

/// Without the zero-width spaces, soft hyphens and direction marks that web pages put into long numbers.
pub fn visible(text: &str) -> String {
    let is_invisible = |letter: &char| matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let plain = |letter: char| if matches!(letter, '\u{a0}' | '\u{202f}') { ' ' } else { letter };
    text.chars().filter(|letter| !is_invisible(letter)).map(plain).collect()
}

/// Lines end in LF, with no byte-order mark before them and no DOS end-of-file mark after.
/// Text from a forum or a chat loses the code fence round it, and what cannot be seen.
pub fn clean(text: &str) -> Result<String> {
    if text.len() > MAX_BYTES {
        return Err(FormatError::TooLarge(MAX_MEGABYTES));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    // In sound JSON such characters can only be part of a name.
    let text = if is_json(text) { text.into() } else { visible(text) };
    if text.trim().is_empty() {
        return malformed("it is empty");
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let fenced = text.trim().strip_circumfix("```", "```").and_then(|inside| inside.split_once('\n'));
    Ok(fenced.map_or(&*text, |(_, inside)| inside).into())
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{') && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}
