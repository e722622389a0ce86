//! Statements and the two sections of a formula.

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::combinator::opt;

use super::expression::unexpected;
use super::reader::{Fault, Parsed, Reader, fault, word};
use super::text::Text;
use super::{Expression, MOST_BYTES, Names, Statement};
use crate::formula::language::TypedError;

type Block = Vec<Statement>;

/// What is before the colon, if there is one, and what is after it.
pub fn sections(source: &str, may_have_colon: bool) -> Result<(Option<Block>, Block, Names), TypedError> {
    if source.len() > MOST_BYTES {
        let problem = format!("a formula has at most {} KiB of text", MOST_BYTES >> 10);
        return Err(TypedError::new(source, source.floor_char_boundary(MOST_BYTES)..source.len(), problem));
    }
    let text = Text::of(source);
    let located = |fault: Fault| TypedError::new(source, text.span(fault.left, fault.length), fault.problem);
    let reader = Reader::new(may_have_colon && text.letters.contains([':', '<', '>']));
    let (_, (start, step)) = nom::Finish::finish(reader.sections(&text.letters, may_have_colon)).map_err(located)?;
    let names = reader.names.into_inner();
    let unknown = reader.first_reads.into_inner().into_iter().find(|(name, _)| !names.has_value(*name));
    match unknown.filter(|_| !reader.is_fractint) {
        Some((_, fault)) => Err(located(fault)),
        None => Ok((start, step, names)),
    }
}

fn separators(rest: &str) -> Parsed<'_, &str> {
    take_while(|letter| letter == ',' || letter == '\n').parse(rest)
}

/// The word that `rest` starts with, or an empty one, and what follows.
fn keyword(rest: &str) -> (&str, &str) {
    opt(word).parse(rest).map_or(("", rest), |(after, word)| (word.unwrap_or(""), after))
}

impl Reader {
    fn sections<'t>(&self, text: &'t str, may_have_colon: bool) -> Parsed<'t, (Option<Block>, Block)> {
        let (mut rest, mut step) = self.block(text)?;
        let mut start = None;
        if let Some(after) = rest.strip_prefix(':').filter(|_| may_have_colon) {
            start = Some(step);
            (rest, step) = self.block(after)?;
        }
        match keyword(rest).0 {
            "" if rest.is_empty() && step.is_empty() => Err(fault(rest, 0, "a step is missing, such as z^2 + c")),
            "" if rest.is_empty() => Ok((rest, (start, step))),
            "" if may_have_colon => Err(fault(rest, 1, "a formula has only one colon")),
            "" => Err(unexpected(rest)),
            word => Err(fault(rest, word.len(), format!("this {word} has no if"))),
        }
    }

    /// Up to the end, a colon, or a word that ends a branch.
    fn block<'t>(&self, mut rest: &'t str) -> Parsed<'t, Block> {
        let mut block = Vec::new();
        loop {
            (rest, _) = separators(rest)?;
            let statement;
            (rest, statement) = match keyword(rest).0 {
                _ if rest.is_empty() || rest.starts_with(':') => return Ok((rest, block)),
                "elseif" | "else" | "endif" => return Ok((rest, block)),
                "if" => self.nested(rest, |rest| self.choice(rest))?,
                _ => self.expression(rest).map(|(rest, terms)| (rest, Statement::Value(terms)))?,
            };
            if !rest.is_empty() && !rest.starts_with([',', '\n', ':']) {
                return Err(unexpected(rest));
            }
            block.push(statement);
        }
    }

    /// From `if` to `endif`.
    fn choice<'t>(&self, start: &'t str) -> Parsed<'t, Statement> {
        let (mut rest, mut branches, mut otherwise) = (start, Vec::new(), Vec::new());
        while branches.is_empty() || keyword(rest).0 == "elseif" {
            let (after, condition) = self.condition(rest)?;
            let body;
            (rest, body) = self.block(after)?;
            branches.push((condition, body));
        }
        if let ("else", after) = keyword(rest) {
            (rest, otherwise) = self.block(after)?;
        }
        match keyword(rest) {
            ("endif", rest) => Ok((rest, Statement::If { branches, otherwise })),
            ("", _) => Err(fault(start, "if".len(), "this if has no endif")),
            (word, _) => Err(fault(rest, word.len(), "only endif can follow else")),
        }
    }

    /// `start` starts with `if` or `elseif`.
    fn condition<'t>(&self, start: &'t str) -> Parsed<'t, Expression> {
        self.count_condition(start)?;
        let (word, bracket) = keyword(start);
        let missing = || fault(start, word.len(), format!("{word} needs a condition in brackets"));
        let (rest, condition) = self.expression(bracket.strip_prefix('(').ok_or_else(missing)?)?;
        let rest = rest.strip_prefix(')').ok_or_else(|| fault(bracket, 1, "this ( is never closed"))?;
        Ok((rest, condition))
    }
}
