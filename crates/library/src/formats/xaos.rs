//! XaoS's `.xpf`: a script of `(command arguments)`, run in order.

use std::collections::HashMap;

use cardioid_core::location::{Location, Point, Set};

use super::error::{FormatError, Result, malformed, quoted, unsupported};
use super::{framing, text};

const PLANES: [&str; 7] = ["mu", "1/mu", "1/(mu+0.25)", "lambda", "1/lambda", "1/(lambda-1)", "1/(mu-1.40115)"];

/// The words of each command. A string in quotes counts as one word, and its text is dropped.
fn commands(script: &str) -> Result<Vec<Vec<String>>> {
    let mut commands = Vec::new();
    let mut open: Option<String> = None;
    let mut letters = script.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter, &mut open) {
            (';', _) => while letters.next_if(|next| *next != '\n').is_some() {},
            ('(', None) => open = Some(String::new()),
            ('(', Some(_)) => return malformed("a XaoS command may not hold another"),
            (')', Some(command)) => {
                commands.push(command.split_whitespace().map(str::to_ascii_lowercase).collect());
                open = None;
            }
            ('"', Some(command)) => {
                while let Some(inside) = letters.next().filter(|next| *next != '"') {
                    letters.next_if(|_| inside == '\\');
                }
                command.push_str(" \"\" ");
            }
            ('\\', Some(_)) => while letters.next_if(|next| next.is_whitespace()).is_some() {},
            (_, Some(command)) => command.push(letter),
            (_, None) if letter.is_whitespace() => {}
            (_, None) => return malformed(format!("{letter:?} stands outside the brackets of a XaoS command")),
        }
    }
    if open.is_some() { malformed("the last XaoS command has no closing bracket") } else { Ok(commands) }
}

/// The last arguments of each command that is still in force.
struct State<'a>(HashMap<&'a str, &'a [String]>);

impl<'a> State<'a> {
    fn after(commands: &'a [Vec<String>]) -> Self {
        let mut state = HashMap::new();
        for (name, arguments) in commands.iter().filter_map(|command| command.split_first()) {
            let name = match name.as_str() {
                "animateview" | "morphview" => "view",
                "morphangle" => "angle",
                "morphjulia" => "juliaseed",
                other => other,
            };
            if name == "initstate" {
                state = HashMap::new();
            }
            state.insert(name, arguments);
        }
        Self(state)
    }

    fn get<const COUNT: usize>(&self, name: &str, default: [&'a str; COUNT]) -> Result<[&'a str; COUNT]> {
        let Some(arguments) = self.0.get(name) else { return Ok(default) };
        match <&[String; COUNT]>::try_from(*arguments) {
            Ok(arguments) => Ok(arguments.each_ref().map(String::as_str)),
            Err(_) => malformed(format!("({name}) takes {COUNT} values, and has {}", arguments.len())),
        }
    }

    fn point(&self, name: &str) -> Result<Point> {
        let [re, im] = self.get(name, ["0"; 2])?;
        Ok(Point { re: text::decimal(name, re)?, im: text::decimal(name, im)? })
    }
}

pub fn read(script: &str, notes: &mut Vec<String>) -> Result<Location> {
    let commands = commands(script)?;
    let state = State::after(&commands);
    if !["initstate", "formula", "view"].iter().any(|name| state.0.contains_key(name)) {
        return Err(FormatError::NoLocation);
    }
    let formula = state.get("formula", ["mandel"])?[0].trim_start_matches('\'');
    if formula != "mandel" {
        return unsupported(format!("the formula {}", quoted(formula)));
    }
    let plane = text::real("plane", state.get("plane", ["0"])?[0])?;
    if plane != 0.0 {
        let name = PLANES.get(plane as usize).filter(|_| plane >= 1.0).unwrap_or(&"other");
        return unsupported(format!("the {name} plane (plane {plane})"));
    }
    let mut location = match state.get("julia", ["#f"])? {
        ["#t"] => Location { julia: state.point("juliaseed")?, ..Location::home(Set::Julia) },
        ["#f"] if state.point("perturbation")? == Point::default() => Location::default(),
        ["#f"] => return unsupported("a starting value other than zero (perturbation)"),
        [other] => return malformed(format!("(julia) takes #t or #f, and has {}", quoted(other))),
    };
    let [re, im, width, height] =
        state.get("view", ["-0.75", "0", "2.5", "2.5"])?.map(|part| text::decimal("view", part));
    (location.re, location.im, location.span) = (re?, im?, width?);
    let aspect =
        framing::positive("the view's width", &location.span)? / framing::positive("the view's height", &height?)?;
    Ok(Location {
        aspect: Some(aspect.to_f64()),
        mirror: true,
        rotation: framing::angle(-text::real("angle", state.get("angle", ["0"])?[0])?),
        iterations: Some(text::iterations("maxiter", state.get("maxiter", ["170"])?[0], notes)?),
        ..location
    })
}
