//! A source without what Fractint ignores: comments, letter case, and spaces even within a name.

use std::ops::Range;

pub struct Text {
    /// All ASCII. Any other character has become `?`, or what it stands for.
    pub letters: String,
    /// Each letter's bytes in the source.
    places: Vec<Range<usize>>,
}

impl Text {
    pub fn of(source: &str) -> Self {
        let (mut letters, mut places) = (String::new(), Vec::new());
        let (mut is_comment, mut is_continued) = (false, false);
        for (at, character) in source.char_indices() {
            let mut buffer = [0; 4];
            let kept = match character {
                '\r' if source[at..].starts_with("\r\n") => "",
                '\n' | '\r' => {
                    is_comment = false;
                    if std::mem::take(&mut is_continued) { "" } else { "\n" }
                }
                _ if is_comment => "",
                ';' | '\\' => {
                    *(if character == ';' { &mut is_comment } else { &mut is_continued }) = true;
                    ""
                }
                '\u{feff}' | '\u{1a}' => "",
                _ if character.is_whitespace() => "",
                '−' | '–' => "-",
                '×' | '·' | '⋅' => "*",
                '²' => "^2",
                '³' => "^3",
                'π' => "pi",
                '≤' => "<=",
                '≥' => ">=",
                _ if character.is_ascii() => character.to_ascii_lowercase().encode_utf8(&mut buffer),
                _ => "?",
            };
            is_continued &= kept.is_empty();
            letters.push_str(kept);
            places.resize(letters.len(), at..at + character.len_utf8());
        }
        Self { letters, places }.unwrapped()
    }

    /// The body alone, if this is a whole entry of a formula file: `Name(SYMMETRY) { body }`.
    fn unwrapped(self) -> Self {
        let entry = self.letters.trim_matches('\n');
        let opening = entry.lines().next().and_then(|line| line.find('{')).filter(|_| entry.ends_with('}'));
        let Some(opening) = opening else { return self };
        let before = self.letters.len() - self.letters.trim_start_matches('\n').len();
        let body = before + opening + 1..before + entry.len() - 1;
        Self { letters: self.letters[body.clone()].into(), places: self.places[body].into() }
    }

    /// The bytes in the source of `length` letters, from where `left` letters are left.
    pub fn span(&self, left: usize, length: usize) -> Range<usize> {
        let places = &self.places[self.places.len() - left..][..length.min(left)];
        let end = self.places.last().map_or(0, |place| place.end);
        places.first().zip(places.last()).map_or(end..end, |(first, last)| first.start..last.end)
    }
}
