//! Which program's syntax a text has.

use super::text::{self, pattern};
use super::{frm, imagina, kalles, link, par, pasted, toml_file, xaos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Link,
    Json,
    Kalles,
    Toml,
    Xaos,
    XaosLink,
    Par,
    Formulas,
    Imagina,
    Pasted,
}

impl Syntax {
    /// The stricter a syntax, the earlier it is tried: a file may quote a link, and a post may quote a file.
    pub fn of(text: &str) -> Option<Self> {
        type Test = fn(&str) -> bool;
        let tests: [(Self, Test); _] = [
            (Self::Json, text::is_json),
            (Self::Toml, toml_file::recognises),
            (Self::Xaos, xaos::recognises),
            (Self::Imagina, imagina::recognises),
            (Self::Par, par::recognises),
            (Self::Kalles, kalles::recognises),
            (Self::Formulas, frm::recognises),
            // Damaged files, whose own reader can say where.
            (Self::Json, |text| pattern!(r#"^\s*\{\s*("|$)|(?m)^\s*[\[{\s]*\{\s*"\w+"\s*:"#).is_match(text)),
            (Self::Toml, toml_file::resembles),
            (Self::Link, link::is_in),
            (Self::XaosLink, xaos::has_link),
            (Self::Pasted, pasted::recognises),
            // Perhaps a link that has lost its end.
            (Self::Link, link::is_web_address),
        ];
        tests.into_iter().find(|(_, test)| test(text)).map(|(syntax, _)| syntax)
    }
}
