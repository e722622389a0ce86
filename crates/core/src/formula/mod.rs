//! What is iterated. A formula is data in the location, and its properties choose how a view is planned.

mod arithmetic;
mod glsl;
mod hybrid;
pub(crate) mod language;
mod names;
mod offset;
pub mod quadratic;
mod step;
mod tangent;

use std::fmt;
use std::str::FromStr;

pub use arithmetic::{Arithmetic, Real, Ring};
pub use glsl::glsl_of_quadratic;
pub use hybrid::{Hybrid, MOST_STEPS};
use language::{Recipe, Typed};
pub use names::{FormulaError, Named};
pub(crate) use offset::Offset;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use specta::Type;
pub use step::{Opcode, Operand, POWERS, Part, Step, Turn};
pub use tangent::{Floats, Pair, Tangent};

/// An orbit has escaped once |z|² is above this.
pub const ESCAPE_NORM: f64 = 256.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Type)]
#[serde(untagged)]
pub enum Formula {
    BuiltIn(#[specta(type = String)] Hybrid),
    Typed(#[specta(type = Recipe)] Typed),
}

impl Formula {
    /// Its steps, if it is one of the formulas that are exact at every depth.
    pub fn hybrid(&self) -> Option<&Hybrid> {
        match self {
            Self::BuiltIn(hybrid) => Some(hybrid),
            Self::Typed(typed) => typed.hybrid(),
        }
    }

    pub fn typed(&self) -> Option<&Typed> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Typed(typed) => Some(typed),
        }
    }

    /// Whether it is z² + c.
    pub fn is_quadratic(&self) -> bool {
        self.hybrid().is_some_and(Hybrid::is_quadratic)
    }
}

impl Default for Formula {
    fn default() -> Self {
        Self::BuiltIn(Hybrid::default())
    }
}

impl From<Hybrid> for Formula {
    fn from(hybrid: Hybrid) -> Self {
        Self::BuiltIn(hybrid)
    }
}

impl From<Typed> for Formula {
    fn from(typed: Typed) -> Self {
        Self::Typed(typed)
    }
}

/// A list of names, or else a typed formula. Without any arithmetic it is taken for a list with a mistake in it.
impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        match text.parse() {
            Err(_) if text.contains(['=', '^', '*', '+', '/', '(', '|', '<', '>', '²', '³']) => {
                Ok(Typed::new(Recipe::of(text))?.into())
            }
            hybrid => hybrid.map(Self::BuiltIn),
        }
    }
}

/// Not derived, since that would not say what is wrong with a typed formula.
impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Formula;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a formula's names, or an object with its source")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Formula, M::Error> {
                Typed::deserialize(MapAccessDeserializer::new(map)).map(Formula::Typed)
            }
        }
        input.deserialize_any(Either)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(hybrid) => hybrid.fmt(out),
            Self::Typed(typed) => out.write_str(&typed.recipe().source),
        }
    }
}
