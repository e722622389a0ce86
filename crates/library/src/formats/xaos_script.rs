//! The syntax of XaoS's scripts, and what their commands leave in force.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use cardioid_core::location::Point;

use super::error::{Result, malformed};
use super::number;
use super::omissions::{Omissions, is_among};
use super::xaos_keys::{HARMLESS, LOOKS};
use super::xaos_look::Modes;

static USER: LazyLock<[String; 1]> = LazyLock::new(|| ["'user".into()]);

/// The words of each command. A string in quotes loses its spaces, and so is one word.
pub fn commands(script: &str) -> Result<Vec<Vec<String>>> {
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
                    command.extend(Some(inside).filter(|inside| !inside.is_whitespace()));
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
pub struct State<'a>(HashMap<&'a str, &'a [String]>);

impl<'a> State<'a> {
    pub fn after(commands: &'a [Vec<String>]) -> Self {
        let mut state: HashMap<&str, &[String]> = HashMap::new();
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
            let is_user = state.get("formula").is_some_and(|formula| **formula == USER[..]);
            if name == "formula" || (name == "usrform" && !is_user) {
                // Each formula brings its own.
                state.retain(|name, _| !is_among(name, "view angle julia juliaseed"));
                state.insert("formula", &USER[..]);
            }
            state.insert(name, arguments);
        }
        Self(state)
    }

    pub fn get<const COUNT: usize>(&self, name: &str, default: [&'a str; COUNT]) -> Result<[&'a str; COUNT]> {
        let Some(arguments) = self.0.get(name) else { return Ok(default) };
        match <&[String; COUNT]>::try_from(*arguments) {
            Ok(arguments) => Ok(arguments.each_ref().map(String::as_str)),
            Err(_) => malformed(format!("({name}) takes {COUNT} values, and has {}", arguments.len())),
        }
    }

    pub fn omissions(&self, commands: &[Vec<String>]) -> Omissions {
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

    pub fn modes(&self) -> Result<Modes> {
        let real = |name, default| number::real(name, self.get(name, [default])?[0]);
        let (inside, outside) = (real("incoloring", "0")? as usize, real("outcoloring", "0")? as usize);
        Ok(Modes { inside, outside, bailout: real("bailout", "4")? })
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn point(&self, name: &str, default: [&'a str; 2]) -> Result<Point> {
        let [re, im] = self.get(name, default)?;
        Ok(Point { re: number::setting(name, re, number::decimal)?, im: number::setting(name, im, number::decimal)? })
    }

    /// Without its quotes.
    pub fn string(&self, name: &str, default: &'a str) -> Result<&'a str> {
        Ok(self.get(name, [default])?[0].trim_matches('"'))
    }
}
