//! A step as text: `NAME[:POWER]`, or else Fraktaler 3's words for its opcodes, such as `absx sqr rot{30} add`.

use std::fmt;
use std::str::FromStr;

use super::Opcode::{self, Fold, Negate};
use super::Part::{Im, Re};
use super::language::TypedError;
use super::step::MOST_OPCODES;
use super::{MOST_STEPS, POWERS, Step, Turn};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaError {
    #[error("there is no formula named {0:?}; the names are {names}, or type a step such as z^3 - z + c", names = Named::list())]
    Name(String),
    #[error("a step's power must be a whole number from {least} to {most}, not {0}", least = POWERS.start(), most = POWERS.end())]
    Power(String),
    #[error("a formula has from 1 to {MOST_STEPS} steps, not {0}")]
    Steps(usize),
    #[error("{0:?} is no opcode; they are absx, absy, negx, negy, rot{{DEGREES}}, sqr, store, mul and a last add")]
    Opcode(String),
    #[error("a step has at most {MOST_OPCODES} opcodes")]
    Opcodes,
    #[error("the formula, {0}")]
    Typed(#[from] TypedError),
}

/// A family of steps, one for each power.
#[derive(Debug, PartialEq, Eq)]
pub struct Named {
    pub name: &'static str,
    pub title: &'static str,
    before: &'static [Opcode],
    after: &'static [Opcode],
}

const fn named(name: &'static str, title: &'static str, before: &'static [Opcode], after: &'static [Opcode]) -> Named {
    Named { name, title, before, after }
}

impl Named {
    pub const ALL: &[Self] = &[
        named("mandelbrot", "Mandelbrot", &[], &[]),
        named("burning-ship", "Burning Ship", &[Fold(Re), Fold(Im)], &[]),
        named("tricorn", "Tricorn", &[Negate(Im)], &[]),
        named("celtic", "Celtic", &[], &[Fold(Re)]),
        named("buffalo", "Buffalo", &[], &[Fold(Re), Fold(Im)]),
        named("heart", "Heart", &[Fold(Re)], &[]),
        named("perpendicular", "Perpendicular", &[Fold(Re), Negate(Im)], &[]),
        named("perpendicular-ship", "Perpendicular Ship", &[Fold(Im), Negate(Im)], &[]),
        named("perpendicular-celtic", "Perpendicular Celtic", &[Fold(Re), Negate(Im)], &[Fold(Re)]),
        named("perpendicular-buffalo", "Perpendicular Buffalo", &[Fold(Im), Negate(Im)], &[Fold(Re)]),
        named("celtic-tricorn", "Celtic Tricorn", &[Negate(Im)], &[Fold(Re)]),
    ];

    pub fn step(&self, power: u32) -> Result<Step, FormulaError> {
        Step::around_power(self.before, power, self.after)
    }

    /// Letter case, spaces, hyphens and underscores make no other name.
    pub fn find(name: &str) -> Option<&'static Self> {
        let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let name = letters(name.trim());
        let name = match name.as_str() {
            "multibrot" => "mandelbrot",
            "mandelbar" => "tricorn",
            other => other,
        };
        Self::ALL.iter().find(|named| letters(named.name) == name)
    }

    fn list() -> String {
        Self::ALL.iter().map(|named| named.name).collect::<Vec<_>>().join(", ")
    }
}

const WORDS: [(&str, Opcode); 7] = [
    ("absx", Fold(Re)),
    ("absy", Fold(Im)),
    ("negx", Negate(Re)),
    ("negy", Negate(Im)),
    ("sqr", Opcode::Square),
    ("store", Opcode::Store),
    ("mul", Opcode::Multiply),
];

fn opcode(word: &str) -> Option<Opcode> {
    match word.strip_circumfix("rot{", '}') {
        Some(degrees) => Turn::new(degrees.parse().ok()?).map(Opcode::Turn),
        None => WORDS.iter().find(|(known, _)| *known == word).map(|(_, opcode)| *opcode),
    }
}

impl Step {
    pub fn named(&self) -> Option<&'static Named> {
        Named::ALL.iter().find(|named| named.step(self.power()).as_ref() == Ok(self))
    }

    /// Its opcodes, even if it has a name.
    pub fn spelled(&self) -> String {
        let word = |opcode: &Opcode| match opcode {
            Opcode::Turn(turn) => format!("rot{{{}}} ", turn.degrees()),
            _ => WORDS.iter().filter(|(_, known)| known == opcode).map(|(word, _)| format!("{word} ")).collect(),
        };
        self.opcodes().iter().map(word).collect::<String>() + "add"
    }
}

impl FromStr for Step {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let lower = text.to_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        if words.iter().any(|word| opcode(word).is_some()) {
            let words = words.trim_suffix(&["add"]);
            let read = |word: &&str| opcode(word).ok_or_else(|| FormulaError::Opcode((*word).into()));
            return Self::new(words.iter().map(read).collect::<Result<_, _>>()?);
        }
        let (name, power) = text.split_once(':').unwrap_or((text, "2"));
        let named = Named::find(name).ok_or_else(|| FormulaError::Name(name.trim().into()))?;
        named.step(power.trim().parse().map_err(|_| FormulaError::Power(format!("{:?}", power.trim())))?)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.named(), self.power()) {
            (Some(named), 2) => out.write_str(named.name),
            (Some(named), power) => write!(out, "{}:{power}", named.name),
            (None, _) => out.write_str(&self.spelled()),
        }
    }
}
