//! What the editor of typed formulas shows and edits.

use cardioid_core::formula::Formula;
use cardioid_core::typed::{Function, PLANES, Recipe, Typed};
use serde::{Deserialize, Serialize};
use specta::Type;

/// The built-in families that are short to type, and what comes before and after the power in each.
const SPELLINGS: [(&str, &str, &str); 4] =
    [("mandelbrot", "z", ""), ("burning-ship", "abs(z)", ""), ("tricorn", "conj(z)", ""), ("buffalo", "abs(z", ")")];

/// Parameters and functions are counted from 0.
#[derive(Clone, Debug, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum RecipeEdit {
    Source {
        text: String,
    },
    /// A part that is not given stays.
    Parameter {
        index: u32,
        re: Option<f64>,
        im: Option<f64>,
    },
    Function {
        index: u32,
        function: Function,
    },
    Plane {
        text: String,
    },
}

#[derive(Serialize, Type)]
pub struct TypedOutline {
    /// Empty for a built-in formula that is not short to type.
    pub source: String,
    pub plane: String,
    /// Those that the text reads, each with its index.
    pub parameters: Vec<(u32, [f64; 2])>,
    pub functions: Vec<(u32, Function)>,
}

/// What the editor may offer.
#[derive(Serialize)]
pub struct TypedChoices {
    functions: &'static [Function],
    /// Each one's title and text.
    planes: [(&'static str, &'static str); PLANES.len()],
}

/// Why a text is no formula.
#[derive(Debug, PartialEq, Serialize, Type)]
pub struct Fault {
    pub message: String,
    /// Its place, in UTF-16 units as the page counts them.
    pub from: u32,
    pub to: u32,
}

impl Default for TypedChoices {
    fn default() -> Self {
        Self { functions: Function::ALL, planes: PLANES }
    }
}

pub fn fault_of(source: &str) -> Option<Fault> {
    let error = Typed::new(Recipe::of(source)).err()?;
    let place = |byte: usize| source[..source.floor_char_boundary(byte)].encode_utf16().count() as u32;
    Some(Fault { message: error.to_string(), from: place(error.span.start), to: place(error.span.end) })
}

fn recipe_of(formula: &Formula) -> Recipe {
    let spelled = || {
        let [step] = formula.hybrid()?.cycle() else { return None };
        let name = step.named()?.name;
        let (_, before, after) = SPELLINGS.iter().find(|(known, ..)| *known == name)?;
        Some(format!("{before}^{}{after} + c", step.power()))
    };
    formula.typed().map_or_else(|| Recipe::of(spelled().unwrap_or_default()), |typed| typed.recipe().clone())
}

fn used<T>(all: impl IntoIterator<Item = T>, is_used: &[bool]) -> Vec<(u32, T)> {
    (0..).zip(all).zip(is_used).filter_map(|(item, is_used)| is_used.then_some(item)).collect()
}

impl TypedOutline {
    pub(super) fn of(formula: &Formula) -> Self {
        let Recipe { source, plane, parameters, functions, .. } = recipe_of(formula);
        let uses = formula.typed().map(Typed::uses);
        let (parameters, functions) =
            uses.map_or_default(|uses| (used(parameters, &uses.parameters), used(functions, &uses.functions)));
        Self { source, plane, parameters, functions }
    }
}

impl RecipeEdit {
    /// Whether the set may now lie anywhere, where a parameter only moves it a little.
    pub(crate) fn is_reshaping(&self) -> bool {
        !matches!(self, Self::Parameter { .. })
    }

    /// `None` if there is no such parameter or function.
    pub(crate) fn applied_to(self, formula: &Formula) -> Option<Recipe> {
        let mut recipe = recipe_of(formula);
        match self {
            Self::Source { text } if text == recipe.source => {}
            // It is no longer the formula that had the name, nor one that must count as its file's program did.
            Self::Source { text } => (recipe.source, recipe.name, recipe.general) = (text, String::new(), false),
            Self::Parameter { index, re, im } => {
                let parts = recipe.parameters.get_mut(index as usize)?;
                *parts = [re.unwrap_or(parts[0]), im.unwrap_or(parts[1])];
            }
            Self::Function { index, function } => *recipe.functions.get_mut(index as usize)? = function,
            Self::Plane { text } => recipe.plane = text,
        }
        Some(recipe)
    }
}
