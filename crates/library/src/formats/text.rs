//! From bytes to clean text, and which program's syntax that text has.

use std::io::Read;

use cardioid_core::location::MAX_ITERATIONS;
use cardioid_core::number::Decimal;

use super::error::{FormatError, Result, malformed, quoted};
use super::link;

const MAX_MEGABYTES: usize = 4;
pub const MAX_BYTES: usize = MAX_MEGABYTES << 20;
/// Twice the deepest span. Larger powers of ten are slow to compute and place nothing.
const MAX_EXPONENT: u32 = 20_000;

pub fn read(file: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(FormatError::TooLarge(MAX_MEGABYTES));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Lines end in LF, with no byte-order mark before them and no DOS end-of-file mark after.
/// Text from a forum or a chat loses the code fence round it.
pub fn clean(text: &str) -> Result<String> {
    if text.len() > MAX_BYTES {
        return Err(FormatError::TooLarge(MAX_MEGABYTES));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.trim().is_empty() {
        return malformed("it is empty");
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    Ok(fenced.map_or(&*text, |(_, inside)| inside).into())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Link,
    Json,
    Kalles,
    Toml,
    Xaos,
    Par,
}

impl Syntax {
    pub fn of(text: &str) -> Option<Self> {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with([';', '#']));
        let first = lines().next()?;
        let is_toml_key =
            |key: &str| key.trim().chars().all(|letter| letter.is_alphanumeric() || "_-.\"".contains(letter));
        let is_kalles_key = |key: &str| {
            let known = ["Re", "Im", "Zoom", "FractalType", "HybridFormula", "Colors"];
            known.iter().any(|known| key.trim().eq_ignore_ascii_case(known))
        };
        let is_par_setting = |word: &str| {
            let key = word.split('=').next().unwrap_or(word);
            ["reset", "type", "corners", "center-mag", "colors"].iter().any(|known| key.eq_ignore_ascii_case(known))
        };
        let is_par =
            || text.split_once('{').is_some_and(|(_, rest)| rest.split([' ', '\t', '\n', '{']).any(is_par_setting));
        if link::is_link(first) {
            Some(Self::Link)
        } else if first
            .strip_prefix('{')
            .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(['"', '}']))
        {
            Some(Self::Json)
        } else if first.starts_with('(') {
            Some(Self::Xaos)
        } else if first.starts_with('[') || first.split_once('=').is_some_and(|(key, _)| is_toml_key(key)) {
            Some(Self::Toml)
        } else if is_par() && !first.split_once(':').is_some_and(|(key, _)| is_kalles_key(key)) {
            Some(Self::Par)
        } else {
            lines().any(|line| line.split_once(':').is_some_and(|(key, _)| is_kalles_key(key))).then_some(Self::Kalles)
        }
    }
}

pub fn decimal(key: &str, text: &str) -> Result<Decimal> {
    let exponent = text
        .rsplit_once(['e', 'E'])
        .and_then(|(_, exponent)| exponent.split_whitespace().collect::<String>().parse::<i32>().ok());
    if exponent.is_some_and(|exponent| exponent.unsigned_abs() > MAX_EXPONENT) {
        return malformed(format!("{key}: the exponent is beyond ±{MAX_EXPONENT}"));
    }
    text.parse().map_err(|cause| FormatError::Number { key: key.into(), cause })
}

pub fn real(key: &str, text: &str) -> Result<f64> {
    match decimal(key, text)?.to_string().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => malformed(format!("{key}: {} is too large", quoted(text))),
    }
}

pub fn iterations(key: &str, text: &str, notes: &mut Vec<String>) -> Result<u32> {
    let count = real(key, text)?;
    // "1,000" and "1.000" are a thousand to some people and one to others.
    let is_grouped =
        text.trim().split_once([',', '.']).is_some_and(|(_, rest)| rest.len() == 3 && !rest.contains(['e', 'E']));
    if count < 1.0 || count.fract() != 0.0 || is_grouped {
        return malformed(format!("{key}: {} is not a whole number above zero, without separators", quoted(text)));
    }
    if count > MAX_ITERATIONS.into() {
        notes.push(format!("{key} is lowered to Cardioid's limit of {MAX_ITERATIONS}"));
    }
    Ok(count.min(MAX_ITERATIONS.into()) as u32)
}
