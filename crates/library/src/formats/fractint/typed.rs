//! An entry as a typed formula: one of Fractint's types, or one from a formula file.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Decimal;
use cardioid_core::typed::{Function, Recipe, Typed};

use super::look::Orbit;
use super::text::Text;
use super::types::{Side, Type};
use super::{plane, quirks, script, settings};
use crate::formats::error::{Result, malformed, quoted};
use crate::formats::number;
use crate::formats::par::Entry;

/// A formula, before the entry's colouring and plane are put into it.
pub struct Draft {
    recipe: Recipe,
    text: Text,
    /// Of a Julia set.
    constant: Option<Point>,
    uncounted: u32,
    index: Option<&'static str>,
}

fn first_two(parameters: &[Decimal; 10]) -> Point {
    Point { re: parameters[0].clone(), im: parameters[1].clone() }
}

fn recipe(name: &str, entry: &Entry, values: &[f64]) -> Recipe {
    let mut recipe = Recipe { name: name.into(), ..Recipe::default() };
    recipe.parameters.iter_mut().zip(values.as_chunks().0).for_each(|(parameter, given)| *parameter = *given);
    // Fractint passes over a name that it does not know.
    let names = settings::method(entry, "function").unwrap_or_default();
    for (function, name) in recipe.functions.iter_mut().zip(names.split('/')) {
        *function = Function::find(name).unwrap_or(*function);
    }
    recipe
}

fn compiled(recipe: Recipe) -> Result<Typed> {
    let name = quoted(&recipe.name);
    Typed::new(recipe).or_else(|cause| malformed(format!("its formula {name} has a mistake: {cause}")))
}

impl Draft {
    pub fn of_type(kind: &Type, entry: &Entry, parameters: &[Decimal; 10]) -> Self {
        let mut values = parameters.each_ref().map(number::to_real);
        quirks::settle(kind, entry, &mut values);
        let mut recipe = recipe(kind.name, entry, &values[if kind.side == Side::Plain { 0 } else { 2 }..]);
        if kind.name == "popcornjul" && (entry.get("function").is_none() || settings::version(entry) <= 1960.0) {
            recipe.functions = ["sin", "tan", "sin", "tan"].map(|name| Function::find(name).expect("it is one"));
        }
        let quirks::Spelled { source, uncounted, index } = quirks::spell(kind, entry, &values, recipe.functions[0]);
        let constant = (kind.side == Side::Julia).then(|| first_two(parameters));
        Self { recipe, text: Text::new(&source), constant, uncounted, index }
    }

    pub fn of_source(name: &str, source: &str, entry: &Entry, parameters: &[Decimal; 10]) -> Self {
        let mut text = Text::new(source);
        // In Fractint these are variables like any other, which start at zero.
        for variable in ["c", "i"] {
            if text.mentions(variable) && !text.assigns(variable) {
                text.begin_with(&format!("{variable} = 0"));
            }
        }
        let is_julia = entry.get("ismand").is_some() && !settings::is_on(entry, "ismand") && text.mentions("ismand");
        let recipe = recipe(name, entry, &parameters.each_ref().map(number::to_real));
        Self { recipe, text, constant: is_julia.then(|| first_two(parameters)), uncounted: 0, index: None }
    }

    /// As it was written.
    pub fn plain(&self) -> Result<Typed> {
        compiled(Recipe { source: self.text.source(), ..self.recipe.clone() })
    }

    /// Gives `location`, whose frame is the entry's, the formula and as many steps as Fractint takes for this `limit`.
    pub fn lay_over(mut self, entry: &Entry, limit: u64, location: &mut Location) -> Result<Orbit> {
        let written = Recipe { source: self.text.source(), ..self.recipe.clone() };
        if self.text.mentions("maxit") {
            self.text.begin_with("maxit = maxit + 1");
        }
        let is_scripted = self.index.is_some() || script::is_needed(entry);
        if is_scripted {
            script::write(&mut self.text, entry, limit, self.index, self.uncounted);
        }
        let recipe =
            Recipe { source: self.text.source(), plane: plane::of(entry, location), general: true, ..self.recipe };
        // A mistake is best shown in the lines of the file.
        location.formula = Formula::from(compiled(recipe).map_err(|cause| compiled(written).err().unwrap_or(cause))?);
        location.iterations = Some((limit - 1).max(1) + u64::from(self.uncounted));
        if let Some(constant) = self.constant {
            (location.set, location.julia) = (Set::Julia, constant);
        }
        Ok(if is_scripted { Orbit::Scripted } else { Orbit::Typed { uncounted: self.uncounted.into() } })
    }
}
