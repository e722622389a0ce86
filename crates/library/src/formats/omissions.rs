//! What a file asks for and the picture does not show.

use cardioid_core::look::Look;

use super::error::{Result, quoted};

const MOST_NAMED: usize = 24;

/// A file may hold dozens, so they share three notes.
#[derive(Default)]
pub struct Omissions {
    known: Vec<String>,
    approximated: Vec<String>,
    unknown: Vec<String>,
}

/// Text from a file, short and on one line.
fn brief(text: &str) -> String {
    text.trim().chars().take(40).filter(|letter| !letter.is_control()).collect()
}

fn listed(mut items: Vec<String>) -> String {
    if items.len() > MOST_NAMED {
        let rest = items.drain(MOST_NAMED..).count();
        items.push(format!("and {rest} more"));
    }
    items.join(", ")
}

impl Omissions {
    /// `what` is in plain words, and `setting` as the file has it.
    pub fn add(&mut self, what: &str, setting: &str) {
        self.known.push(format!("{what} ({})", brief(setting)));
    }

    /// For what is drawn, but not exactly as there.
    pub fn approximate(&mut self, what: &str, setting: &str) {
        self.approximated.push(format!("{what} ({})", brief(setting)));
    }

    pub fn add_unknown(&mut self, key: &str) {
        self.unknown.push(quoted(key));
    }

    pub fn report(mut self, notes: &mut Vec<String>) {
        if !self.known.is_empty() {
            notes.push(format!("left out, so the picture differs: {}", listed(self.known)));
        }
        self.approximated.dedup();
        if !self.approximated.is_empty() {
            notes.push(format!("only approximated: {}", listed(self.approximated)));
        }
        self.unknown.sort();
        self.unknown.dedup();
        if !self.unknown.is_empty() {
            notes.push(format!("not known, and left out: {}", listed(self.unknown)));
        }
    }
}

/// Colours are no reason to refuse a place.
pub fn look_or_note(look: Result<Look>, notes: &mut Vec<String>) -> Look {
    look.inspect_err(|cause| notes.push(format!("its colouring is left out: {cause}"))).unwrap_or_default()
}

/// Whether `key` is one of some `words` with spaces between them.
pub fn is_among(key: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| word.eq_ignore_ascii_case(key))
}
