//! Decimals read as people type them, and written without loss.

use std::fmt;
use std::str::FromStr;

use super::Decimal;

/// The most digits a number may have, and the largest exponent it may carry.
pub const MAX_DIGITS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("there is no number")]
    Empty,
    /// `position` counts characters from 1, and `excerpt` is the text round it.
    #[error("{excerpt:?} is not a number: {} at character {position} does not belong", spelt(*letter))]
    Stray { letter: char, position: usize, excerpt: String },
    #[error("{0:?} is not a number: digits are missing at its end")]
    Unfinished(String),
    #[error("a number may have at most {MAX_DIGITS} digits and an exponent within ±{MAX_DIGITS}")]
    TooLong,
}

/// With its code if it could be mistaken for another.
fn spelt(letter: char) -> String {
    if letter.is_ascii() { format!("{letter:?}") } else { format!("{letter:?} (U+{:04X})", u32::from(letter)) }
}

/// The few characters on either side of one.
fn excerpt(text: &str, index: usize) -> String {
    const REACH: usize = 12;
    let (start, end) = (index.saturating_sub(REACH), index + REACH);
    let cut = |is_cut: bool| if is_cut { "…" } else { "" };
    let middle: String = text.chars().take(end).skip(start).collect();
    format!("{}{middle}{}", cut(start > 0), cut(text.chars().nth(end).is_some()))
}

/// The number in `text`, spelt with digits, signs, a point and `e` alone.
fn plainly(text: &str) -> Result<String, NumberError> {
    let (mut plain, mut has_digits, mut has_point, mut has_exponent) = (String::new(), false, false, false);
    for (index, letter) in text.chars().enumerate() {
        let allows_sign = plain.is_empty() || plain.ends_with('e');
        match letter {
            '0'..='9' => {
                has_digits = true;
                plain.push(letter);
            }
            '+' if allows_sign => plain.push('+'),
            '-' | '\u{2010}'..='\u{2013}' | '\u{2212}' if allows_sign => plain.push('-'),
            '.' | ',' if !has_point && !has_exponent => {
                has_point = true;
                plain.push('.');
            }
            'e' | 'E' if has_digits && !has_exponent => {
                (has_digits, has_exponent) = (false, true);
                plain.push('e');
            }
            _ if letter.is_whitespace() || letter == '\u{feff}' => {}
            _ => return Err(NumberError::Stray { letter, position: index + 1, excerpt: excerpt(text, index) }),
        }
    }
    match has_digits {
        true => Ok(plain),
        false if plain.is_empty() => Err(NumberError::Empty),
        false => Err(NumberError::Unfinished(excerpt(text, text.chars().count()))),
    }
}

/// Accepts spaces anywhere, a Unicode minus, a decimal comma and `E` or `e`.
impl FromStr for Decimal {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let plain = plainly(text.trim())?;
        let (mantissa, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
        let unsigned = mantissa.trim_prefix(['-', '+']);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        let exponent: i32 = exponent.parse().map_err(|_| NumberError::TooLong)?;
        if digits.len() > MAX_DIGITS || exponent.unsigned_abs() as usize > MAX_DIGITS {
            return Err(NumberError::TooLong);
        }
        let number = Self::new(mantissa.starts_with('-'), &digits, exponent - fraction.len() as i32);
        // What is accepted must be readable again once written.
        let is_too_long = number.exponent <= -(MAX_DIGITS as i32) || number.point() > MAX_DIGITS as i32;
        if is_too_long { Err(NumberError::TooLong) } else { Ok(number) }
    }
}

/// Every digit; positional near 1, with an exponent otherwise.
impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_negative { "-" } else { "" };
        let (digits, point) = if self.is_zero() { ("0", 1) } else { (&*self.digits, self.point()) };
        if !(-3..=16).contains(&point) {
            let (first, rest) = digits.split_at(1);
            write!(out, "{sign}{first}{}{rest}e{}", if rest.is_empty() { "" } else { "." }, point - 1)
        } else if self.exponent >= 0 {
            write!(out, "{sign}{digits}{}", "0".repeat(self.exponent as usize))
        } else if point > 0 {
            let (whole, fraction) = digits.split_at(point as usize);
            write!(out, "{sign}{whole}.{fraction}")
        } else {
            write!(out, "{sign}0.{}{digits}", "0".repeat(-point as usize))
        }
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl specta::Type for Decimal {
    fn definition(types: &mut specta::Types) -> specta::datatype::DataType {
        String::definition(types)
    }
}

impl TryFrom<String> for Decimal {
    type Error = NumberError;
    fn try_from(text: String) -> Result<Self, NumberError> {
        text.parse()
    }
}

impl From<Decimal> for String {
    fn from(number: Decimal) -> Self {
        number.to_string()
    }
}
