//! XaoS's `.xpf`: a script of `(command arguments)`, run in order. Its web links hold the same.

use std::collections::{BTreeMap, HashMap};

use cardioid_core::location::{Location, Point, Set};

use super::error::{FormatError, Result, malformed, quoted, unsupported};
use super::omissions::{Omissions, is_among, look_or_note};
use super::text::pattern;
use super::xaos_keys::{HARMLESS, LOOKS};
use super::xaos_look::{self, Modes};
use super::{framing, number};

const PLANES: [&str; 7] = ["mu", "1/mu", "1/(mu+0.25)", "lambda", "1/lambda", "1/(lambda-1)", "1/(mu-1.40115)"];
/// A link leaves out what the web version starts with.
const WEB_DEFAULTS: &str = "(initstate)(maxiter 1000)";

pub fn recognises(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with([';', '#']));
    first.is_some_and(|line| line.starts_with('('))
        && !has_link(first.unwrap_or_default())
        && pattern!(r"(?i)\(\s*(initstate|formula|view|maxiter|julia|juliaseed|animateview|morphview)[\s)]")
            .is_match(text)
}

/// What follows the `?` of a link to XaoS on the web.
fn query(text: &str) -> Option<&str> {
    Some(&text[pattern!(r"(?i)xaos[-.\w/]*\?(\(|%28)").captures(text)?.get(1)?.start()..])
}

pub fn has_link(text: &str) -> bool {
    query(text).is_some()
}

/// A link has spaces in it, so it ends where no other command follows.
pub fn read_link(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    let rest = percent_encoding::percent_decode_str(query(text).unwrap_or_default()).decode_utf8_lossy();
    let script = pattern!(r#"^(\n?\(("[^"]*"|[^()])*\)?)+"#).find(&rest).map_or("", |script| script.as_str());
    read(&format!("{WEB_DEFAULTS}{script}"), notes)
}

/// The words of each command. A string in quotes counts as one word.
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
                command.push_str(" \"");
                while let Some(inside) = letters.next().filter(|next| *next != '"') {
                    letters.next_if(|_| inside == '\\');
                    command.push(if inside.is_whitespace() { '_' } else { inside });
                }
                command.push_str("\" ");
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

    fn omissions(&self, commands: &[Vec<String>]) -> Omissions {
        let mut omissions = Omissions::default();
        let first = |name: &str| self.0.get(name).map(|arguments| arguments.first().map_or("", String::as_str));
        for (name, what, plain) in LOOKS {
            if first(name).is_some_and(|value| !is_among(value, plain)) {
                omissions.add(what, name);
            }
        }
        // Each filter is switched by itself.
        let mut filters = BTreeMap::new();
        for command in commands {
            match &command[..] {
                [name] if name == "initstate" => filters.clear(),
                [name, filter, switch] if name == "filter" => {
                    filters.insert(filter.trim_start_matches('\''), switch == "#t");
                }
                _ => {}
            }
        }
        for (filter, _) in filters.into_iter().filter(|(filter, is_on)| *is_on && *filter != "anti") {
            omissions.add("a filter", &format!("filter {filter}"));
        }
        let is_known = |name: &str| is_among(name, HARMLESS) || LOOKS.iter().any(|(known, ..)| *known == name);
        self.0.keys().filter(|name| !is_known(name)).for_each(|name| omissions.add_unknown(name));
        omissions
    }

    fn modes(&self) -> Result<Modes> {
        let real = |name, default| number::real(name, self.get(name, [default])?[0]);
        let (inside, outside) = (real("incoloring", "0")? as usize, real("outcoloring", "0")? as usize);
        Ok(Modes { inside, outside, bailout: real("bailout", "4")? })
    }

    fn point(&self, name: &str) -> Result<Point> {
        let [re, im] = self.get(name, ["0"; 2])?;
        Ok(Point { re: number::setting(name, re, number::decimal)?, im: number::setting(name, im, number::decimal)? })
    }
}

pub fn read(script: &str, notes: &mut Vec<String>) -> Result<Location> {
    let commands = commands(script)?;
    let state = State::after(&commands);
    if !["initstate", "formula", "view"].iter().any(|name| state.0.contains_key(name)) {
        return Err(FormatError::NoLocation);
    }
    let formula = state.get("formula", ["mandel"])?[0].trim_start_matches('\'');
    let (formula, view) = match formula {
        "mandel" => ("mandelbrot".into(), ["-0.75", "0", "2.5", "2.5"]),
        "mbar" => ("tricorn".into(), ["0", "0", "2.5", "3.5"]),
        "mandel3" | "mandel4" | "mandel5" | "mandel6" | "mandel9" => {
            (formula.replace("mandel", "mandelbrot:"), ["0", "0", "2.5", "2.5"])
        }
        _ => return unsupported(format!("the formula {}", quoted(formula))),
    };
    let plane = number::real("plane", state.get("plane", ["0"])?[0])?;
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
    location.formula = formula.parse()?;
    let [re, im, width, height] = state.get("view", view)?.map(|part| number::setting("view", part, number::decimal));
    (location.re, location.im, location.span) = (re?, im?, width?);
    let aspect =
        framing::positive("the view's width", &location.span)? / framing::positive("the view's height", &height?)?;
    location.iterations = Some(number::iterations("maxiter", state.get("maxiter", ["170"])?[0], notes)?);
    let mut omissions = state.omissions(&commands);
    let look = (xaos_look::palette(&commands))
        .and_then(|colours| Ok(xaos_look::look(colours, &state.modes()?, &location, &mut omissions)));
    location.look = look_or_note(look, notes);
    omissions.report(notes);
    Ok(Location {
        aspect: Some(aspect.to_f64()),
        mirror: true,
        rotation: framing::angle(-number::real("angle", state.get("angle", ["0"])?[0])?),
        ..location
    })
}
