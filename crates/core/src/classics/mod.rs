//! The classic formulas, written in the language that users type.

mod looks;
pub mod maps;
mod table;

use looks::Suited;
use maps::Map;

use crate::formula::Formula;
use crate::location::{Location, Point, Set};
use crate::number::Decimal;
use crate::typed::{Function, Recipe, Typed};

const HOME_ASPECT: f64 = 4.0 / 3.0;
/// The centre's parts and the span.
type View = [&'static str; 3];

#[derive(Clone, Copy, Debug)]
pub struct Classic {
    pub name: &'static str,
    pub title: &'static str,
    map: Map<'static>,
    /// The orbit goes on while this holds.
    test: &'static str,
    parameters: &'static [[f64; 2]],
    functions: &'static [&'static str],
    /// The set by which it is known.
    set: Set,
    view: View,
    julia: [&'static str; 2],
    julia_view: View,
    look: Suited,
}

impl Classic {
    /// The well-known ones.
    pub fn shown() -> &'static [Self] {
        table::KNOWN
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        table::KNOWN.iter().chain(table::OTHERS)
    }

    /// Letter case, spaces, hyphens and underscores make no other name.
    pub fn find(name: &str) -> Option<&'static Self> {
        let letters = |name: &str| name.trim().to_lowercase().replace([' ', '-', '_'], "");
        Self::all().find(|classic| letters(classic.name) == letters(name))
    }

    /// The one with this formula's text, whatever its parameters.
    pub fn of(formula: &Formula) -> Option<&'static Self> {
        let source = &formula.typed()?.recipe().source;
        Self::all().find(|classic| source.contains(classic.map.step) && *source == classic.source())
    }

    fn source(&self) -> String {
        self.map.source(&format!("z = {}", self.map.start), self.test)
    }

    pub fn formula(&self) -> Formula {
        let mut recipe = Recipe { name: self.title.into(), source: self.source(), ..Recipe::default() };
        recipe.parameters[..self.parameters.len()].copy_from_slice(self.parameters);
        for (function, name) in recipe.functions.iter_mut().zip(self.functions) {
            *function = Function::find(name).expect("a classic names real functions");
        }
        Typed::new(recipe).expect("a classic is sound").into()
    }

    /// As it is usually shown.
    pub fn location(&self) -> Location {
        self.home(self.set)
    }

    /// The whole of one of its sets, in a look that suits it.
    pub fn home(&self, set: Set) -> Location {
        let has_sets = self.map.start != maps::SAMPLE;
        let [re, im, span] =
            if set == Set::Julia && has_sets { self.julia_view } else { self.view }.map(Decimal::literal);
        let julia = Point { re: Decimal::literal(self.julia[0]), im: Decimal::literal(self.julia[1]) };
        let (formula, look, aspect) = (self.formula(), self.look.look(), Some(HOME_ASPECT));
        Location { formula, julia, re, im, span, aspect, look, ..Location::home(set) }
    }
}
