//! What Fraktaler 3's and rust-fractal's TOML files have in common, and which of the two a file is.

use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use toml::de::{DeTable, DeValue};

use super::error::{FormatError, Result, malformed};
use super::{fraktaler, rust_fractal, text};

/// Numbers are read from their source text, so that one without quotes keeps every digit too.
#[derive(Clone, Copy)]
pub struct Settings<'a>(&'a DeTable<'a>);

impl<'a> Settings<'a> {
    fn get(self, path: &str) -> Option<&'a DeValue<'a>> {
        match path.split_once('.') {
            Some((table, key)) => Self(self.get(table)?.as_table()?).get(key),
            None => self.0.get(path).map(|value| value.get_ref()),
        }
    }

    pub fn has(self, path: &str) -> bool {
        self.get(path).is_some()
    }

    pub fn text(self, path: &str) -> Result<Option<&'a str>> {
        match self.get(path) {
            None => Ok(None),
            Some(DeValue::String(text)) => Ok(Some(text)),
            Some(DeValue::Float(number)) => Ok(Some(number.as_str())),
            Some(DeValue::Integer(number)) if number.radix() == 10 => Ok(Some(number.as_str())),
            Some(_) => malformed(format!("{path} must be a number or a string")),
        }
    }

    pub fn decimal(self, path: &str, default: &str) -> Result<Decimal> {
        text::decimal(path, self.text(path)?.unwrap_or(default))
    }

    pub fn real(self, path: &str, default: f64) -> Result<f64> {
        self.text(path)?.map_or(Ok(default), |value| text::real(path, value))
    }

    pub fn iterations(self, path: &str, default: u32, notes: &mut Vec<String>) -> Result<u32> {
        self.text(path)?.map_or(Ok(default), |value| text::iterations(path, value, notes))
    }

    pub fn flag(self, path: &str) -> Result<bool> {
        match self.get(path) {
            None => Ok(false),
            Some(DeValue::Boolean(flag)) => Ok(*flag),
            Some(_) => malformed(format!("{path} must be true or false")),
        }
    }

    /// Every `[[path]]`, or the one `[path]`.
    pub fn tables(self, path: &str) -> Result<Vec<Self>> {
        let tables = match self.get(path) {
            None => Some(Vec::new()),
            Some(DeValue::Array(items)) => items.iter().map(|item| item.get_ref().as_table().map(Self)).collect(),
            Some(other) => other.as_table().map(|table| vec![Self(table)]),
        };
        tables.map_or_else(|| malformed(format!("{path} must be a list of tables")), Ok)
    }
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    let table = DeTable::parse(text).or_else(|error| {
        let line = text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count();
        malformed(format!("damaged TOML on line {}: {}", line + 1, error.message()))
    })?;
    let settings = Settings(table.get_ref());
    if fraktaler::recognises(settings) {
        fraktaler::read(settings, notes)
    } else if rust_fractal::recognises(settings) {
        rust_fractal::read(settings, notes)
    } else {
        Err(FormatError::NoLocation)
    }
}
