//! What the formula picker offers.

use cardioid_core::classics::Classic;
use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Set};
use cardioid_core::look::NamedLook;
use cardioid_core::number::Decimal;
use cardioid_core::skew::Skew;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::outline::title;

/// The best known first. The editor has the other families and powers.
const FORMULAS: [&str; 12] = [
    "mandelbrot",
    "burning-ship",
    "tricorn",
    "mandelbrot:3",
    "celtic",
    "buffalo",
    "mandelbrot:6",
    "burning-ship:3",
    "perpendicular",
    "perpendicular-ship",
    "heart",
    "mandelbrot,burning-ship",
];
const PLACE_ASPECT: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "lowercase")]
pub enum ChoiceKind {
    /// A formula alone. The look and the kind of set stay as they are.
    Formula,
    /// A typed formula, with its own look and kind of set.
    Classic,
    /// A whole location.
    Place,
}

#[derive(Serialize, Deserialize, Type)]
pub struct FormulaChoice {
    pub kind: ChoiceKind,
    pub title: String,
    /// Where it leads.
    pub location: Location,
}

/// An entry of `places.json`.
#[derive(Deserialize)]
struct Place {
    title: String,
    formula: Formula,
    re: Decimal,
    im: Decimal,
    span: Decimal,
    #[serde(default)]
    rotation: f64,
    #[serde(default)]
    mirror: bool,
    #[serde(default)]
    skew: Skew,
    /// The name of a built-in one.
    look: String,
}

impl Place {
    fn into_choice(self) -> FormulaChoice {
        let Self { title, formula, re, im, span, rotation, mirror, skew, look } = self;
        let look =
            NamedLook::built_in().into_iter().find(|named| named.name == look).expect("the look is built in").look;
        let (home, aspect) = (Location::home_of(&formula, Set::Mandelbrot), Some(PLACE_ASPECT));
        let location = Location { re, im, span, aspect, rotation, mirror, skew, look, ..home };
        FormulaChoice { kind: ChoiceKind::Place, title, location }
    }
}

/// `start_of` says where choosing a formula leads.
pub fn choices(start_of: impl Fn(&Formula) -> Location + Sync) -> Vec<FormulaChoice> {
    let formulas = FORMULAS.par_iter().map(|text| {
        let formula = text.parse().expect("it is a formula");
        FormulaChoice { kind: ChoiceKind::Formula, title: title(&formula), location: start_of(&formula) }
    });
    let classics = Classic::shown().par_iter().map(|classic| FormulaChoice {
        kind: ChoiceKind::Classic,
        title: classic.title.into(),
        location: classic.location(),
    });
    let places: Vec<Place> = serde_json::from_slice(include_bytes!("places.json")).expect("the places are well formed");
    formulas.chain(classics).chain(places.into_par_iter().map(Place::into_choice)).collect()
}
