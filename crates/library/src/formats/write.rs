//! The formats in which one location can be written.

use cardioid_core::location::{Location, Set};
use serde::Deserialize;
use specta::Type;

use super::error::{Result, malformed};
use super::{fraktaler, kalles, link};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Type)]
#[serde(rename = "LocationFormat", rename_all = "lowercase")]
pub enum Format {
    Json,
    Link,
    Kfr,
    F3,
}

impl Format {
    pub fn label(self) -> &'static str {
        match self {
            Self::Json | Self::Link => "Cardioid",
            Self::Kfr => "Kalles Fraktaler",
            Self::F3 => "Fraktaler 3",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Link => "txt",
            Self::Kfr => "kfr",
            Self::F3 => "f3.toml",
        }
    }

    /// Other programs have no automatic iterations, so `automatic` is asked for a number when they need one.
    pub fn write(self, location: &Location, automatic: impl FnOnce() -> u64) -> Result<String> {
        match self {
            Self::Json => Ok(serde_json::to_string_pretty(location).expect("a location is plain data") + "\n"),
            Self::Link => Ok(link::write(location, link::configured_site().as_deref())? + "\n"),
            _ if location.set == Set::Julia => malformed(format!("{} has no Julia sets", self.label())),
            Self::Kfr | Self::F3 => {
                let Some(hybrid) = location.formula.hybrid() else {
                    return malformed(format!("{} has no typed formulas", self.label()));
                };
                let iterations = location.iterations.unwrap_or_else(automatic);
                match self {
                    Self::Kfr => kalles::write(location, hybrid, iterations),
                    _ => Ok(fraktaler::write(location, hybrid, iterations)),
                }
            }
        }
    }
}
