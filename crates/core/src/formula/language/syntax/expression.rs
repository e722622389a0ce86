//! Expressions, from the loosest operator to the tightest.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{not, opt, peek, recognize, value};
use nom::sequence::terminated;

use super::Operator::{self, *};
use super::reader::{Fault, Parsed, Reader, fault, word};
use super::{Expression, Name, Term};
use crate::formula::language::Function;

fn logic(rest: &str) -> Parsed<'_, Operator> {
    alt((value(And, tag("&&")), value(Or, tag("||")))).parse(rest)
}

fn comparison(rest: &str) -> Parsed<'_, Operator> {
    let two = alt((value(LessOrEqual, tag("<=")), value(GreaterOrEqual, tag(">=")), value(Equal, tag("=="))));
    alt((two, value(NotEqual, tag("!=")), value(Less, char('<')), value(Greater, char('>')))).parse(rest)
}

fn sum(rest: &str) -> Parsed<'_, Operator> {
    alt((value(Add, char('+')), value(Subtract, char('-')))).parse(rest)
}

/// With no sign, as in `2z` and `(z-1)(z+1)`.
fn product(rest: &str) -> Parsed<'_, Operator> {
    let unwritten = peek(alt((word, tag("("))));
    alt((value(Multiply, char('*')), value(Divide, char('/')), value(Multiply, unwritten))).parse(rest)
}

fn power(rest: &str) -> Parsed<'_, Operator> {
    value(Power, alt((tag("^"), tag("**")))).parse(rest)
}

fn number(rest: &str) -> Parsed<'_, &str> {
    // Not `digit0`, whose digits `recognize` loses at the end of a text.
    let digits = alt((recognize((digit1, opt((char('.'), opt(digit1))))), recognize((char('.'), digit1))));
    recognize((digits, opt((char('e'), opt(one_of("+-")), digit1)))).parse(rest)
}

/// Reads into its terms. A parser here fails only for good, so nothing is ever taken back.
pub struct Writer<'r> {
    reader: &'r Reader,
    terms: Expression,
}

impl Reader {
    pub fn expression<'t>(&self, rest: &'t str) -> Parsed<'t, Expression> {
        let mut writer = Writer { reader: self, terms: Vec::new() };
        let (rest, ()) = writer.assignment(rest)?;
        Ok((rest, writer.terms))
    }
}

impl<'t> Writer<'_> {
    fn push(&mut self, rest: &'t str, term: Term) -> Parsed<'t, ()> {
        self.reader.count_term(rest)?;
        self.terms.push(term);
        Ok((rest, ()))
    }

    fn nested(&mut self, rest: &'t str, inner: fn(&mut Self, &'t str) -> Parsed<'t, ()>) -> Parsed<'t, ()> {
        self.reader.nested(rest, |rest| inner(self, rest))
    }

    /// Operands with operators between them, taken from the left.
    fn chain(
        &mut self,
        rest: &'t str,
        operator: fn(&str) -> Parsed<'_, Operator>,
        operand: fn(&mut Self, &'t str) -> Parsed<'t, ()>,
    ) -> Parsed<'t, ()> {
        let (mut rest, ()) = operand(self, rest)?;
        while let (after, Some(operator)) = opt(operator).parse(rest)? {
            let (after, ()) = operand(self, after)?;
            (rest, ()) = self.push(after, Term::Operator(operator))?;
        }
        Ok((rest, ()))
    }

    fn assignment(&mut self, mut rest: &'t str) -> Parsed<'t, ()> {
        let mut targets = Vec::new();
        while let (after, Some(target)) = opt(terminated(word, (char('='), not(char('='))))).parse(rest)? {
            targets.push(self.reader.name(rest, target)?);
            rest = after;
        }
        (rest, ()) = self.chain(rest, logic, |this, rest| this.chain(rest, comparison, Self::sum))?;
        for target in targets.into_iter().rev() {
            self.reader.names.borrow_mut().note_assigned(target);
            self.push(rest, Term::Assign(target))?;
        }
        Ok((rest, ()))
    }

    fn sum(&mut self, rest: &'t str) -> Parsed<'t, ()> {
        self.chain(rest, sum, |this, rest| this.chain(rest, product, Self::factor))
    }

    /// To Fractint a sign is as tight as a power, and both go from the left: -a^b^c is ((-a)^b)^c.
    fn factor(&mut self, rest: &'t str) -> Parsed<'t, ()> {
        match self.reader.is_fractint {
            true => self.chain(rest, power, Self::signed),
            false => self.signed(rest),
        }
    }

    fn signed(&mut self, rest: &'t str) -> Parsed<'t, ()> {
        match opt(sum).parse(rest)? {
            (rest, Some(Add)) => self.nested(rest, Self::signed),
            // Taken from 0, a real number keeps the positive zero that puts it above a branch cut.
            (rest, Some(_)) if !self.reader.is_fractint || number(rest).is_ok() => {
                self.push(rest, Term::Number(0.0))?;
                let (rest, ()) = self.nested(rest, Self::signed)?;
                self.push(rest, Term::Operator(Subtract))
            }
            (rest, Some(_)) => {
                let (rest, ()) = self.nested(rest, Self::signed)?;
                self.push(rest, Term::Negate)
            }
            (rest, None) if self.reader.is_fractint => self.atom(rest),
            (rest, None) => match opt(power).parse(self.atom(rest)?.0)? {
                (rest, None) => Ok((rest, ())),
                (rest, Some(_)) => {
                    let (rest, ()) = self.nested(rest, Self::signed)?;
                    self.push(rest, Term::Operator(Power))
                }
            },
        }
    }

    fn atom(&mut self, start: &'t str) -> Parsed<'t, ()> {
        if let (rest, Some(digits)) = opt(number).parse(start)? {
            let parsed = digits.parse().ok().filter(|number: &f64| number.is_finite());
            let number = parsed.ok_or_else(|| fault(start, digits.len(), "this number is too large"))?;
            return self.push(rest, Term::Number(number));
        }
        if let (rest, Some(spelling)) = opt(word).parse(start)? {
            return self.named(start, spelling, rest);
        }
        match opt(one_of::<_, _, Fault>("(|")).parse(start)? {
            (_, Some('(')) => self.bracketed(start),
            (rest, Some(_)) => {
                // With no logic inside, so that the bar of ||z| - 1| closes.
                let (rest, ()) = self.nested(rest, |this, rest| this.chain(rest, comparison, Self::sum))?;
                let rest = rest.strip_prefix('|').ok_or_else(|| unclosed(start, rest))?;
                self.push(rest, Term::Norm)
            }
            _ => Err(fault(start, 1, "a number, a name or a bracket is missing here")),
        }
    }

    /// `start` starts with the bracket.
    fn bracketed(&mut self, start: &'t str) -> Parsed<'t, ()> {
        let (mut rest, ()) = self.nested(&start[1..], Self::assignment)?;
        if let Some(second) = rest.strip_prefix(',') {
            (rest, ()) = self.nested(second, Self::assignment)?;
            self.push(rest, Term::Operator(Pair))?;
        }
        Ok((rest.strip_prefix(')').ok_or_else(|| unclosed(start, rest))?, ()))
    }

    fn named(&mut self, start: &'t str, spelling: &str, rest: &'t str) -> Parsed<'t, ()> {
        let chosen = ["fn1", "fn2", "fn3", "fn4"].iter().position(|name| *name == spelling);
        let call = Function::find(spelling).map(Term::Call).or(chosen.map(Term::CallChosen));
        let call = call.or((spelling == "srand").then_some(Term::Seed));
        match (call, rest.starts_with('(')) {
            (Some(call), true) => {
                chosen.into_iter().for_each(|index| self.reader.names.borrow_mut().chosen[index] = true);
                let (rest, ()) = self.bracketed(rest)?;
                self.push(rest, call)
            }
            (None, true) if Name::given(spelling).is_none() => {
                Err(fault(start, spelling.len(), format!("there is no function named {spelling}")))
            }
            _ => {
                let name = self.reader.name(start, spelling)?;
                if self.reader.names.borrow_mut().note_read(name) {
                    let problem = match call {
                        Some(_) => format!("{spelling} needs brackets, as in {spelling}(z)"),
                        None => format!("{spelling} has no value; the variables are z, c, pixel and p1 to p5"),
                    };
                    let fault = Fault { left: start.len(), length: spelling.len(), problem };
                    self.reader.first_reads.borrow_mut().push((name, fault));
                }
                self.push(rest, Term::Read(name))
            }
        }
    }
}

/// For what opens at `start` and should have closed at `rest`.
fn unclosed(start: &str, rest: &str) -> nom::Err<Fault> {
    match rest.is_empty() || rest.starts_with(['\n', ',', ':', ')']) {
        true => fault(start, 1, format!("this {} is never closed", &start[..1])),
        false => unexpected(rest),
    }
}

/// For what follows a whole expression and cannot.
pub fn unexpected(rest: &str) -> nom::Err<Fault> {
    let problem = match rest.chars().next() {
        Some(')') => "this ) closes nothing",
        Some('=') => "only a name can be assigned to; == compares",
        Some('0'..='9' | '.' | '|') => "an operator is missing here",
        _ => "this character has no meaning here",
    };
    fault(rest, 1, problem)
}
