//! The syntax of Fractint's `.par`: any number of `name { key=value ... }`.

use super::error::{Result, malformed};
use super::frm;
use super::omissions::is_among;

const MAX_ENTRIES: usize = 10_000;
/// Blocks that define a formula or the like, and are no picture.
const OTHER_BLOCKS: [&str; 3] = ["frm:", "ifs:", "lsys:"];
/// An entry with none of these says nothing of a place.
pub const PLACE_KEYS: &str = "reset type corners center-mag";

pub struct Entry {
    pub name: String,
    /// In order, from the last `reset`. Keys are in lower case.
    pub settings: Vec<(String, String)>,
    /// All between the braces, without comments.
    pub body: String,
    pub is_closed: bool,
}

impl Entry {
    pub fn new(name: &str, body: &str, is_closed: bool) -> Self {
        Self { name: name.chars().take(100).collect(), settings: settings(body), body: body.into(), is_closed }
    }

    /// The last of these keys to be given, and its value.
    pub fn last_of(&self, keys: &[&str]) -> Option<(&str, &str)> {
        let is_wanted = |(key, value): &&(String, String)| keys.contains(&key.as_str()) && !value.is_empty();
        self.settings.iter().rfind(is_wanted).map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.last_of(&[key]).map(|(_, value)| value)
    }

    /// Ultra Fractal took over the braces, and divides an entry into sections or compresses it after `::`.
    pub fn is_ultra_fractal(&self) -> bool {
        let has = |keys: &str| self.settings.iter().any(|(key, _)| is_among(key, keys));
        let is_compressed = self.settings.first().is_some_and(|(key, _)| key.starts_with("::"));
        is_compressed || (has("fractal: mapping: gradient:") && has("title center magn index") && !has("reset"))
    }

    /// Whether it can only be of a parameter file. A formula may have a variable called `type`.
    pub fn is_telling(&self) -> bool {
        let has = |keys: &str| self.settings.iter().any(|(key, _)| is_among(key, keys));
        self.is_ultra_fractal()
            || has("corners center-mag")
            || (has("reset type colors") && !frm::is_formula(&self.body))
    }

    fn is_comment(&self) -> bool {
        let has_no_setting = self.settings.iter().all(|(key, value)| value.is_empty() && key != "reset");
        self.name.eq_ignore_ascii_case("comment") || (has_no_setting && !self.is_ultra_fractal())
    }
}

/// Whatever comes before it, such as the mail that it was sent in, one entry makes a parameter file.
pub fn recognises(text: &str) -> bool {
    // A `.kfr` has braces in its shader, and a damaged JSON may have any word in a name.
    let is_other = text.contains("\nGLSL: ") || text.trim_start().starts_with("{\"");
    text.contains('{') && !is_other && entries(text).map_or(true, |entries| entries.iter().any(Entry::is_telling))
}

/// Ultra Fractal has semicolons between quotes.
fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |letter: char| {
        is_quoted ^= letter == '"';
        letter == ';' && !is_quoted
    };
    line.split(starts_comment).next().unwrap_or(line)
}

/// Drops `;` comments and blank lines, and joins each line that ends in a backslash to the next.
pub fn logical_lines(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for line in text.lines().map(without_comment).map(str::trim).filter(|line| !line.is_empty()) {
        match line.strip_suffix('\\') {
            Some(start) => joined.push_str(start),
            None => joined.extend([line, "\n"]),
        }
    }
    joined
}

fn settings(body: &str) -> Vec<(String, String)> {
    let mut settings: Vec<(String, String)> = Vec::new();
    for word in body.split_whitespace() {
        let is_number = word.chars().all(|letter| letter.is_ascii_digit() || "+-./eE".contains(letter));
        match settings.last_mut() {
            // A number that was wrapped without its backslash.
            Some((key, value)) if is_number && key != "colors" => value.push_str(word),
            _ => {
                let (key, value) = word.split_once('=').unwrap_or((word, ""));
                if key.eq_ignore_ascii_case("reset") {
                    settings.clear();
                }
                settings.push((key.to_ascii_lowercase(), value.into()));
            }
        }
    }
    settings
}

pub fn require_few(entries: usize) -> Result<()> {
    if entries > MAX_ENTRIES { malformed(format!("it has more than {MAX_ENTRIES} entries")) } else { Ok(()) }
}

/// An entry that lacks its closing brace ends where the next one starts.
pub fn entries(text: &str) -> Result<Vec<Entry>> {
    let text = logical_lines(text);
    let mut entries: Vec<Entry> = Vec::new();
    let mut parts = text.split('{');
    let mut before = parts.next().unwrap_or_default();
    for part in parts {
        let name = before.trim_end().rsplit(['\n', '}']).next().unwrap_or_default().trim();
        let (body, after) = part.split_once('}').unwrap_or((part, part));
        before = after;
        let is_other = OTHER_BLOCKS.iter().any(|block| name.to_ascii_lowercase().starts_with(block));
        let entry = Entry::new(name.trim_prefix("par:"), body, part.contains('}'));
        if is_other || entry.is_comment() {
            continue;
        }
        require_few(entries.len() + 1)?;
        entries.push(entry);
    }
    // A nameless block is a comment, unless it is all that was pasted.
    if entries.iter().any(|entry| !entry.name.is_empty()) {
        entries.retain(|entry| !entry.name.is_empty());
    }
    Ok(entries)
}
