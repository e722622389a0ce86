//! A formula's text as statements. Every limit on its size is checked here, and bounds all later work.

mod expression;
mod names;
mod reader;
mod statement;
mod text;

pub use names::{Name, Names};

use super::{Function, TypedError};

pub const MOST_BYTES: usize = 64 << 10;
/// Of brackets, signs and `if`s within each other.
pub const MOST_LEVELS: usize = 64;
pub const MOST_NAMES: usize = 1000;
/// Of `if` and `elseif`.
pub const MOST_CONDITIONS: usize = 256;
/// Of numbers, names, operators and calls.
pub const MOST_TERMS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// `(re, im)`.
    Pair,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Number(f64),
    Read(Name),
    /// It leaves the value where it is.
    Assign(Name),
    Negate,
    /// `|z|`.
    Norm,
    Call(Function),
    /// `fn1` to `fn4`, from 0.
    CallChosen(usize),
    Seed,
    Operator(Operator),
}

/// In postfix order, so that a long sum needs no deep recursion.
pub type Expression = Vec<Term>;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Value(Expression),
    If { branches: Vec<(Expression, Vec<Statement>)>, otherwise: Vec<Statement> },
}

#[derive(Clone, Debug)]
pub struct Syntax {
    pub start: Vec<Statement>,
    pub step: Vec<Statement>,
    pub names: Names,
    /// Whether the value of the step's last statement says if the orbit goes on.
    pub has_test: bool,
    /// Whether the text settles where z starts.
    pub has_start: bool,
}

impl Syntax {
    pub fn of_formula(source: &str) -> Result<Self, TypedError> {
        let (start, mut step, mut names) = statement::sections(source, true)?;
        let is_bare = !assigns(&step, |name| name == Name::Z) && make_next_z(start.is_some(), &mut step);
        let has_test = match step.last() {
            Some(Statement::Value(terms)) => terms.last() != Some(&Term::Assign(Name::Z)),
            _ => !ends_in_z(&step),
        };
        names.note_assigned(Name::Z);
        let start = start.unwrap_or_default();
        let has_start = assigns(&start, |name| name == Name::Z) || has_test && !is_bare;
        Ok(Self { start, step, names, has_test, has_start })
    }

    /// Its value is that of its last statement.
    pub fn of_plane(source: &str) -> Result<Self, TypedError> {
        let sections = statement::sections(source, false);
        let (_, step, names) = sections.map_err(|error| TypedError { in_plane: true, ..error })?;
        Ok(Self { start: Vec::new(), step, names, has_test: false, has_start: false })
    }
}

fn assigns(statements: &[Statement], is_sought: impl Fn(Name) -> bool + Copy) -> bool {
    let within = |terms: &Expression| terms.iter().any(|term| matches!(term, Term::Assign(name) if is_sought(*name)));
    statements.iter().any(|statement| match statement {
        Statement::Value(terms) => within(terms),
        Statement::If { branches, otherwise } => {
            branches.iter().any(|(condition, body)| within(condition) || assigns(body, is_sought))
                || assigns(otherwise, is_sought)
        }
    })
}

/// Whether every way through the statements ends by assigning z, so that no test is left.
fn ends_in_z(statements: &[Statement]) -> bool {
    match statements.last() {
        Some(Statement::Value(terms)) => terms.last() == Some(&Term::Assign(Name::Z)),
        Some(Statement::If { branches, otherwise }) => {
            branches.iter().all(|(_, body)| ends_in_z(body)) && (otherwise.is_empty() || ends_in_z(otherwise))
        }
        None => false,
    }
}

/// In a step that never assigns z, takes the last plain expression for the next z. After a colon that would change a
/// working formula of Fractint's, unless the step assigns nothing at all.
fn make_next_z(has_colon: bool, step: &mut [Statement]) -> bool {
    if has_colon && assigns(step, |_| true) {
        return false;
    }
    let is_plain = |terms: &Expression| {
        use Operator::*;
        let is_test = |term: &Term| {
            matches!(term, Term::Operator(Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual | And | Or))
        };
        !terms.last().is_some_and(|last| is_test(last) || matches!(last, Term::Assign(_)))
            && (!has_colon || terms.contains(&Term::Read(Name::Z)))
    };
    let next = step.iter_mut().rev().find_map(|statement| match statement {
        Statement::Value(terms) if is_plain(terms) => Some(terms),
        _ => None,
    });
    next.map(|terms| terms.push(Term::Assign(Name::Z))).is_some()
}
