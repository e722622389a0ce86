//! What the parsers share: their faults, the names so far, and the counts that are limited.

use std::cell::{Cell, RefCell};

use nom::bytes::complete::take_while;
use nom::character::complete::satisfy;
use nom::combinator::recognize;
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Parser};

use super::{MOST_CONDITIONS, MOST_LEVELS, MOST_NAMES, MOST_TERMS, Name, Names};

/// Its place is `length` letters, from where `left` are left.
#[derive(Debug)]
pub struct Fault {
    pub left: usize,
    pub length: usize,
    pub problem: String,
}

impl ParseError<&str> for Fault {
    fn from_error_kind(rest: &str, _: ErrorKind) -> Self {
        Self { left: rest.len(), length: 1, problem: String::new() }
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'t, T> = IResult<&'t str, T, Fault>;

/// A fault in the first `length` letters of `rest`, after which nothing else is tried.
pub fn fault(rest: &str, length: usize, problem: impl Into<String>) -> nom::Err<Fault> {
    nom::Err::Failure(Fault { left: rest.len(), length, problem: problem.into() })
}

pub fn word(rest: &str) -> Parsed<'_, &str> {
    let first = satisfy(|letter| letter.is_ascii_alphabetic() || letter == '_');
    recognize((first, take_while(|letter: char| letter.is_ascii_alphanumeric() || letter == '_'))).parse(rest)
}

pub struct Reader {
    /// Whether -z^2 is (-z)^2, and a name that is never assigned is 0.
    pub is_fractint: bool,
    pub names: RefCell<Names>,
    /// Each name that is read, with the fault that it is if nothing assigns it.
    pub first_reads: RefCell<Vec<(Name, Fault)>>,
    levels: Cell<usize>,
    conditions: Cell<usize>,
    terms: Cell<usize>,
}

fn count(counter: &Cell<usize>, most: usize, rest: &str, what: &str) -> Result<(), nom::Err<Fault>> {
    counter.set(counter.get() + 1);
    (counter.get() <= most).ok_or_else(|| fault(rest, 1, format!("a formula has at most {most} {what}")))
}

impl Reader {
    pub fn new(is_fractint: bool) -> Self {
        let [levels, conditions, terms] = [0; 3].map(Cell::new);
        Self { is_fractint, names: Names::new().into(), first_reads: RefCell::default(), levels, conditions, terms }
    }

    pub fn nested<'t, T>(&self, rest: &'t str, inner: impl FnOnce(&'t str) -> Parsed<'t, T>) -> Parsed<'t, T> {
        count(&self.levels, MOST_LEVELS, rest, "levels of nesting")?;
        let parsed = inner(rest);
        self.levels.set(self.levels.get() - 1);
        parsed
    }

    pub fn count_condition(&self, rest: &str) -> Result<(), nom::Err<Fault>> {
        count(&self.conditions, MOST_CONDITIONS, rest, "conditions")
    }

    pub fn count_term(&self, rest: &str) -> Result<(), nom::Err<Fault>> {
        count(&self.terms, MOST_TERMS, rest, "terms")
    }

    /// `rest` starts with the spelling.
    pub fn name(&self, rest: &str, spelling: &str) -> Result<Name, nom::Err<Fault>> {
        let name = self.names.borrow_mut().name(spelling);
        name.ok_or_else(|| fault(rest, spelling.len(), format!("a formula has at most {MOST_NAMES} names")))
    }
}
