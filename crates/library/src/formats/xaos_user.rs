//! XaoS's user formulas in the typed language.
//!
//! Both have the usual operators. XaoS has other functions, `;` between arguments, `{re;im}` for a complex number, and
//! products without a sign.

use std::iter::Peekable;

use regex::Matches;

use super::error::{Result, malformed, quoted, unsupported};
use super::text::pattern;

const LONGEST: usize = 4000;
const MOST_LEVELS: usize = 24;

/// `$1` is the first argument. Its `sqr` really is a number to its own power.
const FUNCTIONS: &[(&str, &str)] = &[
    ("acot", "atan(1/($1))"),
    ("log10", "(log($1)/log(10))"),
    ("log2", "(log($1)/log(2))"),
    ("logn", "(log($2)/log($1))"),
    ("logcn", "(log($2)/log($1))"),
    ("pow", "(($1)^($2))"),
    ("powi", "(($1)^($2))"),
    ("powdc", "(($1)^($2))"),
    ("powd", "(($1)^real($2))"),
    ("sqr", "(($1)^($1))"),
    ("rtni", "exp((log($1) + flip(2*pi*trunc(real($3))))/trunc(real($2)))"),
    ("inv", "(1/($1))"),
    ("abs", "cabs($1)"),
    ("rabs", "abs(real($1))"),
    ("re", "real($1)"),
    ("im", "imag($1)"),
];
const SAME_FUNCTIONS: [&str; 14] =
    ["sin", "cos", "tan", "cot", "asin", "acos", "atan", "sinh", "cosh", "tanh", "coth", "exp", "log", "sqrt"];

pub struct Translation {
    pub text: String,
    /// Whether it reads the z before the last, which is `old`.
    pub reads_old: bool,
    /// Whether it reads the number of the step, which is `n`.
    pub reads_number: bool,
}

struct Translator<'a> {
    tokens: Peekable<Matches<'static, 'a>>,
    /// What XaoS's z is called.
    z: &'a str,
    level: usize,
    reads_old: bool,
    reads_number: bool,
}

impl<'a> Translator<'a> {
    fn take(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        self.tokens.next_if(|token| is_wanted(token.as_str())).map(|token| token.as_str())
    }

    fn misplaced<T>(&mut self) -> Result<T> {
        match self.tokens.next() {
            Some(token) => {
                malformed(format!("{} at character {} does not belong", quoted(token.as_str()), token.start() + 1))
            }
            None => malformed("it ends too soon"),
        }
    }

    /// Whether an odd number of the signs here are minus, if there are any.
    fn signs(&mut self) -> Option<bool> {
        std::iter::from_fn(|| self.take(|token| "+-".contains(token)))
            .map(|sign| sign == "-")
            .reduce(|one, other| one != other)
    }

    fn sum(&mut self) -> Result<String> {
        let mut text = self.product()?;
        while let Some(is_minus) = self.signs() {
            text += if is_minus { " - " } else { " + " };
            text += &self.product()?;
        }
        Ok(text)
    }

    fn product(&mut self) -> Result<String> {
        let mut text = self.power()?;
        loop {
            let is_factor =
                |token: &str| token.starts_with(|letter: char| letter.is_alphanumeric() || "({[.".contains(letter));
            match self.take(|token| "*/".contains(token)) {
                Some(operator) => text += operator,
                None if self.tokens.peek().is_some_and(|token| is_factor(token.as_str())) => text += "*",
                None => return Ok(text),
            }
            text += &self.power()?;
        }
    }

    /// A sign belongs to a number that follows it, and otherwise to the whole power. Powers group from the left.
    fn power(&mut self) -> Result<String> {
        let negated = |is_minus: bool, text: String| if is_minus { format!("(-{text})") } else { text };
        let is_minus = self.signs() == Some(true);
        let is_number = self.tokens.peek().is_some_and(|token| is_number(token.as_str()));
        let (mut text, mut is_power) = (negated(is_minus && is_number, self.atom()?), false);
        while self.take(|token| token == "^").is_some() {
            let exponent = negated(self.signs() == Some(true), self.atom()?);
            (text, is_power) =
                (if is_power { format!("({text})^{exponent}") } else { format!("{text}^{exponent}") }, true);
        }
        Ok(if is_minus && !is_number { format!("(-({text}))") } else { text })
    }

    /// What follows an opening bracket, with the one that closes it.
    fn list(&mut self, closers: &str) -> Result<Vec<String>> {
        self.level += 1;
        if self.level > MOST_LEVELS {
            return malformed(format!("it has more than {MOST_LEVELS} brackets within each other"));
        }
        let mut items = vec![self.sum()?];
        while self.take(|token| ";,".contains(token)).is_some() {
            items.push(self.sum()?);
        }
        self.level -= 1;
        if self.take(|token| closers.contains(token)).is_some() { Ok(items) } else { self.misplaced() }
    }

    fn call(&mut self, name: &str) -> Result<String> {
        let same = SAME_FUNCTIONS.contains(&name).then(|| format!("{name}($1)"));
        let other = FUNCTIONS.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string());
        let Some(template) = same.or(other) else {
            return unsupported(format!("a user formula with {}", quoted(name)));
        };
        if self.take(|token| token == "(").is_none() {
            return self.misplaced();
        }
        let arguments = self.list(")")?;
        let wanted = ["$1", "$2", "$3"].iter().filter(|mark| template.contains(*mark)).count();
        if arguments.len() != wanted {
            return malformed(format!("{name} takes {wanted} values, and has {}", arguments.len()));
        }
        // Of one part that is a fold, by which the Burning Ship is recognised.
        if name == "abs" && pattern!(r"^(real|imag)\([a-z]+\)$").is_match(&arguments[0]) {
            return Ok(format!("abs({})", arguments[0]));
        }
        let text = (1..)
            .zip(arguments)
            .fold(template, |text, (place, argument)| text.replace(&format!("${place}"), &argument));
        if text.len() > 8 * LONGEST { malformed("it is too long") } else { Ok(text) }
    }

    fn atom(&mut self) -> Result<String> {
        let Some(token) = self.take(|token| !"+-*/^;,)]}".contains(token)) else { return self.misplaced() };
        self.reads_old |= token == "p";
        self.reads_number |= token == "n";
        Ok(match token {
            "(" | "{" | "[" => match (token, &self.list(if token == "(" { ")" } else { "}]" })?[..]) {
                ("(", [inner]) => format!("({inner})"),
                ("{" | "[", [re, im]) => format!("({re}, {im})"),
                _ => return malformed("a complex number is written {re;im}"),
            },
            "z" => self.z.into(),
            "p" => "old".into(),
            "c" | "n" | "e" | "pi" => token.into(),
            "i" => "(0, 1)".into(),
            "pi_2" => "(pi/2)".into(),
            "pi2" => "(2*pi)".into(),
            _ if is_number(token) => token.into(),
            name => self.call(name)?,
        })
    }
}

fn is_number(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_digit() || letter == '.')
}

/// `text` is in lower case.
pub fn translate(text: &str, z: &str) -> Result<Translation> {
    if text.len() > LONGEST {
        return malformed(format!("it has more than {LONGEST} characters"));
    }
    let tokens = pattern!(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|[a-z][a-z0-9_]*|\S").find_iter(text).peekable();
    let mut translator = Translator { tokens, z, level: 0, reads_old: false, reads_number: false };
    let text = translator.sum()?;
    if translator.tokens.peek().is_some() {
        return translator.misplaced();
    }
    Ok(Translation { text, reads_old: translator.reads_old, reads_number: translator.reads_number })
}
