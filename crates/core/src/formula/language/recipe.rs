//! A typed formula as it is stored, before it has been read.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use specta::Type;

use super::Function;
use crate::number::Complex64;

/// Titles and sources of well-known planes, in XaoS's order.
pub const PLANES: [(&str, &str); 7] = [
    ("μ", ""),
    ("1/μ", "1/pixel"),
    ("1/(μ + 0.25)", "1/pixel + 0.25"),
    ("λ", "pixel/2 - pixel^2/4"),
    ("1/λ", "t = 1/pixel, t/2 - t^2/4"),
    ("1/(λ − 1)", "t = 1/pixel + 1, t/2 - t^2/4"),
    ("1/(μ − 1.40115)", "1/pixel - 1.40115"),
];

/// The plane of Fractint's inversion, whose `radius` is the square of the circle's.
pub fn inversion(radius: f64, centre: Complex64) -> String {
    format!("t = ({:?}, {:?}), t + {radius:?}/conj(pixel - t)", centre.re, centre.im)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct Recipe {
    /// Only for showing.
    pub name: String,
    pub source: String,
    /// `p1` to `p5`, each as its real and its imaginary part.
    pub parameters: [[f64; 2]; 5],
    /// `fn1` to `fn4`.
    pub functions: [Function; 4],
    /// Empty, or an expression in `pixel` that maps every sample before the formula sees it.
    pub plane: String,
    /// Whether it is evaluated as typed even if it is one of the built-in formulas.
    pub general: bool,
}

impl Recipe {
    pub fn of(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            name: String::new(),
            source: String::new(),
            parameters: [[0.0; 2]; 5],
            functions: [Function::Sin, Function::Sqr, Function::Sinh, Function::Cosh],
            plane: String::new(),
            general: false,
        }
    }
}

impl Hash for Recipe {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero leaves no negative zero, which would hash differently.
        let parameters = self.parameters.map(|parts| parts.map(|part| (part + 0.0).to_bits()));
        (&self.source, parameters, self.functions, &self.plane, self.general).hash(state);
    }
}
