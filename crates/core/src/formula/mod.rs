//! What is iterated. A formula is data in the location, and its properties choose how a view is planned.

mod arithmetic;
mod glsl;
mod hybrid;
mod names;
mod offset;
mod quadratic;
mod step;
mod tangent;

use std::fmt;
use std::str::FromStr;

pub use arithmetic::{Arithmetic, Real, Ring};
pub use hybrid::{Hybrid, MOST_STEPS};
pub use names::{FormulaError, Named};
pub(crate) use offset::Offset;
pub use quadratic::Quadratic;
use serde::{Deserialize, Serialize};
use specta::Type;
pub use step::{Opcode, Operand, POWERS, Part, Step, Turn};
pub use tangent::{Floats, Pair, Tangent};

/// An orbit has escaped once |z|² is above this.
pub const ESCAPE_NORM: f64 = 256.0;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(untagged)]
pub enum Formula {
    BuiltIn(#[specta(type = String)] Hybrid),
}

impl Formula {
    /// Its steps, if it is one of the formulas that are exact at every depth.
    pub fn hybrid(&self) -> Option<&Hybrid> {
        match self {
            Self::BuiltIn(hybrid) => Some(hybrid),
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

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        text.parse().map(Self::BuiltIn)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(hybrid) => hybrid.fmt(out),
        }
    }
}
