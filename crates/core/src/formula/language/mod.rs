//! Typed formulas, in Fractint's language. docs/language.md is its manual.
//!
//! A [`Recipe`] is read into statements (`syntax`). For a view, those are run on nodes (`scope`, `rule`), which gives a
//! graph of real operations. `crate::typed` makes a kernel of that, so no back end sees the text.

mod error;
mod function;
pub mod graph;
pub mod habits;
mod recipe;
pub mod rule;
pub mod scope;
pub mod syntax;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub use error::TypedError;
pub use function::Function;
use habits::Habits;
pub use recipe::{PLANES, Recipe, inversion};
use serde::{Deserialize, Serialize};
use specta::Type;
use syntax::{Name, Syntax};

use super::Hybrid;

/// The `maxit` of a location with automatic iterations, which is then its limit too.
pub const DEFAULT_LIMIT: u64 = 1000;
const LONGEST_NAME: usize = 200;

struct Reading {
    recipe: Recipe,
    syntax: Syntax,
    plane: Option<Syntax>,
    habits: OnceLock<Habits>,
}

/// A recipe that has been read, and found to be a formula.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Recipe", try_from = "Recipe")]
pub struct Typed(Arc<Reading>);

/// What makes a difference to a formula's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Type)]
pub struct Uses {
    pub parameters: [bool; 5],
    pub functions: [bool; 4],
    /// The Julia constant. Without it both sets are the same picture, as for Newton's method.
    pub constant: bool,
    /// `maxit`.
    pub limit: bool,
}

impl Typed {
    pub fn new(mut recipe: Recipe) -> Result<Self, TypedError> {
        let syntax = Syntax::of_formula(&recipe.source)?;
        let plane = Some(&recipe.plane).filter(|plane| !plane.trim().is_empty());
        let plane = plane.map(|plane| Syntax::of_plane(plane)).transpose()?;
        if let Some(index) = recipe.parameters.iter().position(|parts| !parts.iter().all(|part| part.is_finite())) {
            return Err(TypedError::new("", 0..0, format!("p{} must be a finite number", index + 1)));
        }
        recipe.name.truncate(recipe.name.floor_char_boundary(LONGEST_NAME));
        Ok(Self(Arc::new(Reading { recipe, syntax, plane, habits: OnceLock::new() })))
    }

    pub fn recipe(&self) -> &Recipe {
        &self.0.recipe
    }

    pub fn uses(&self) -> Uses {
        let texts = || [&self.0.syntax].into_iter().chain(&self.0.plane).map(|syntax| &syntax.names);
        let reads = |name| texts().any(|names| names.reads(name));
        Uses {
            parameters: Name::PARAMETERS.map(reads),
            functions: std::array::from_fn(|index| texts().any(|names| names.chosen[index])),
            constant: self.habits().has_constant,
            limit: reads(Name::LIMIT),
        }
    }

    /// Whether an orbit can end by settling, so that its last angle tells the basins apart.
    pub fn converges(&self) -> bool {
        self.habits().converges
    }

    /// The built-in formula that it is, if any.
    pub fn hybrid(&self) -> Option<&Hybrid> {
        if self.0.recipe.general { None } else { self.habits().hybrid.as_ref() }
    }

    pub(crate) fn syntax(&self) -> &Syntax {
        &self.0.syntax
    }

    pub(crate) fn plane(&self) -> Option<&Syntax> {
        self.0.plane.as_ref()
    }

    pub(crate) fn habits(&self) -> &Habits {
        self.0.habits.get_or_init(|| Habits::of(&self.0.recipe, &self.0.syntax))
    }
}

impl TryFrom<Recipe> for Typed {
    type Error = TypedError;

    fn try_from(recipe: Recipe) -> Result<Self, TypedError> {
        Self::new(recipe)
    }
}

impl From<Typed> for Recipe {
    fn from(typed: Typed) -> Self {
        typed.recipe().clone()
    }
}

impl PartialEq for Typed {
    fn eq(&self, other: &Self) -> bool {
        self.recipe() == other.recipe()
    }
}

/// Its parameters are finite.
impl Eq for Typed {}

impl Hash for Typed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.recipe().hash(state);
    }
}

impl fmt::Debug for Typed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.recipe().fmt(out)
    }
}
