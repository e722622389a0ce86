//! One complex number, as people write it: `a + bi`, `a, b`, `(a; b)` or `a b`.

use cardioid_core::location::Point;

use super::error::{About, Result, malformed, quoted};
use super::number;
use super::text::pattern;

const SIGNS: [char; 4] = ['+', '-', '−', '–'];

fn bare(text: &str) -> String {
    number::bare(number::bare(text).trim_start_matches(['(', '[', '{', '<']).trim_end_matches([')', ']', '}', '>']))
}

/// `a + bi`, `a - ib` or `bi`, as its two parts.
fn sum(text: &str) -> Option<(&str, String)> {
    let is_operator = |(index, _): &(usize, &str)| {
        let before = text[..*index].trim_end();
        !before.is_empty() && !before.ends_with(['e', 'E', '^', '(']) && !before.ends_with(SIGNS)
    };
    let (re, term) = text.split_at(text.rmatch_indices(SIGNS).find(is_operator).map_or(0, |(index, _)| index));
    let unsigned = term.trim_start_matches(|letter: char| SIGNS.contains(&letter) || letter.is_whitespace());
    let is_negative = term[..term.len() - unsigned.len()].matches(&SIGNS[1..]).count() % 2 == 1;
    let size = unsigned.strip_suffix(['i', 'j', 'I']).or_else(|| unsigned.strip_prefix(['i', 'j', 'I']))?.trim();
    let is_number = size.is_empty() || size.contains(|letter: char| letter.is_ascii_digit());
    let im =
        format!("{}{}", if is_negative { "-" } else { "" }, number::bare(if size.is_empty() { "1" } else { size }));
    is_number.then_some((if re.is_empty() { "0" } else { re }, im))
}

fn parts(text: &str) -> Option<(&str, String)> {
    fn two<'a>(mut parts: impl Iterator<Item = &'a str>) -> Option<(&'a str, String)> {
        let pair = (parts.next()?, parts.next()?.into());
        parts.next().is_none().then_some(pair)
    }
    // Spaces also group digits, so what follows one must be seen to be a number of its own.
    let stands_alone = |(_, im): &(&str, String)| im.len() == 1 || im.starts_with(SIGNS) || im.contains(['.', ',']);
    (two(text.split(';')))
        .or_else(|| two(pattern!(r"\s*,\s+|\s+,").split(text)))
        .or_else(|| two(text.split(',')).filter(|(re, _)| re.contains('.')))
        .or_else(|| two(text.split_whitespace()).filter(stands_alone))
        .or_else(|| sum(text))
        .or_else(|| two(text.split(',')))
        .or_else(|| two(text.split('/')))
}

/// Whether `-0,8` or `0,25` could as well be one number with a decimal comma. Nobody writes minus zero or a leading
/// zero in a pair, or a trailing zero in a fraction, and points of interest lie within 2 of the origin.
fn is_ambiguous(text: &str) -> bool {
    pattern!(r"^([-−–]0,[0-9]+|[-−–+]?[0-9]+,0[0-9]+|[-−–+]?[012],([3-9]|[0-9]+[1-9]))$").is_match(text)
}

/// Whether `text` has the form of a point, however damaged its numbers.
pub(super) fn is_point(text: &str) -> bool {
    let starts_a_number = |part: &str| pattern!(r"^\s*[-−–+]?\s*[.,]?[0-9]").is_match(part);
    let text = bare(text);
    let is_imaginary = number::decimal(&text).is_err() && number::imaginary(&text).is_ok();
    !is_imaginary && parts(&text).is_some_and(|(re, im)| starts_a_number(re) && starts_a_number(&im))
}

/// Whether `text` is a point even where none is expected, as a date or a version is not.
pub(super) fn is_surely_point(text: &str) -> bool {
    text.matches('.').count() >= 2 && read(text).is_ok()
}

pub fn read(text: &str) -> Result<Point> {
    let text = bare(text);
    match parts(&text) {
        Some((re, im)) if is_ambiguous(&text) => {
            malformed(format!("{} is ambiguous: write {re}.{im}+0i or {re}+{im}i", quoted(&text)))
        }
        Some((re, im)) => Ok(Point {
            re: number::decimal(re).about("the real part")?,
            im: number::imaginary(&im).about("the imaginary part")?,
        }),
        None => malformed("give two numbers, as in -0.8,0.156 or -0.8+0.156i (or -0,8;0,156 with decimal commas)"),
    }
}
