//! A place in no program's format: `Re = …` and the like, or a bare complex number.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::{Decimal, Wide};
use cardioid_core::skew::Skew;

use super::error::{About, Result, malformed};
use super::labels::{self, Labelled, Meaning};
use super::omissions::{Omissions, is_among};
use super::text::pattern;
use super::{formula, framing, number, point};

/// Room for two coordinates of the most digits, however they are wrapped.
const MAX_BYTES: usize = 8 << 20;

/// What the text gives, and no more.
#[derive(Debug, Default)]
pub struct Pasted {
    pub formula: Option<Formula>,
    pub re: Option<Decimal>,
    pub im: Option<Decimal>,
    /// A span and its aspect.
    pub frame: Option<(Decimal, Option<f64>)>,
    pub julia: Option<Point>,
    pub rotation: Option<f64>,
    pub iterations: Option<u64>,
}

/// The values that have not been used yet.
struct Values<'a>(Vec<Labelled<'a>>);

impl Values<'_> {
    /// Reads the first value that has a digit, and so is not the subject of a mail.
    fn take<T>(&mut self, meaning: Meaning, read: impl FnOnce(&str, &str) -> Result<T>) -> Result<Option<T>> {
        let index = self.0.iter().position(|item| item.meaning == Some(meaning) && has_digit(&item.value));
        index.map(|index| self.0.remove(index)).map(|item| read(item.label, &item.value)).transpose()
    }

    fn number(&mut self, meaning: Meaning, reader: number::Reader) -> Result<Option<Decimal>> {
        self.take(meaning, |label, value| number::setting(label, value, reader))
    }

    fn point(&mut self, meaning: Meaning) -> Result<Option<Point>> {
        self.take(meaning, |label, value| point::read(value).about(label))
    }

    /// A zoom comes first, since a width and a height beside it are in pixels.
    fn frame(&mut self) -> Result<Option<(Decimal, Option<f64>)>> {
        let square = |height: Wide| Ok(Some((framing::rounded(height), Some(1.0))));
        if let Some(zoom) = self.number(Meaning::Zoom, number::zoom)? {
            square(framing::height_at(&zoom)?)
        } else if let Some(radius) = self.number(Meaning::Radius, number::quantity)? {
            square(framing::positive("the radius", &radius)? * 2.0)
        } else if let Some(width) = self.number(Meaning::Width, number::quantity)? {
            Ok(Some((width, None)))
        } else if let Some(height) = self.number(Meaning::Height, number::quantity)? {
            square(framing::positive("the size", &height)?)
        } else {
            Ok(None)
        }
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}

/// A point that has no label: the text itself, a line of it, or an `a + bi` in a sentence.
fn unlabelled(text: &str) -> Option<String> {
    let in_sentence = pattern!(
        r"(?:^|[A-Za-z][,:]?\s+\(?)([-−–+]?[0-9]*\.[0-9]+(?:[eE][-−+]?[0-9]+)?\s*[-−–+]\s*[0-9]*\.?[0-9]+(?:[eE][-−+]?[0-9]+)?\s?i)(?-u:\b)"
    );
    let whole = Some(labels::value(text, true)).filter(|value| point::is_point(value));
    whole.or_else(|| {
        Some(
            text.lines()
                .find(|line| point::is_surely_point(line))
                .or_else(|| Some(in_sentence.captures(text)?.get(1)?.as_str()))?
                .into(),
        )
    })
}

/// With the words before it that make it another formula.
fn mentions(text: &str) -> impl Iterator<Item = &str> {
    let names = pattern!(
        r"(?i)((cubic|quartic|quintic|\dth|quasi|partial|perpendicular|celtic|buffalo|hybrid)[ _-]+)*(burning[ _-]?ship|tricorn|mandelbar|multibrot)([ _-]+(partial|celtic|hybrid))*"
    );
    names.find_iter(text).map(|name| name.as_str())
}

/// From its labels, or else from the one that its words mention.
fn formula_of(text: &str, values: &mut Values, notes: &mut Vec<String>) -> Result<Option<Formula>> {
    let labelled = values.0.extract_if(.., |item| item.meaning == Some(Meaning::Formula) && !item.value.is_empty());
    let labelled: Vec<String> = labelled.map(|item| item.value).collect();
    let power = values.take(Meaning::Power, number::real)?;
    let is_set = |name: &&str| is_among(name.trim_end_matches(" set"), "julia");
    let mut names: Vec<&str> = labelled.iter().map(String::as_str).filter(|name| !is_set(name)).collect();
    let is_labelled = !names.is_empty();
    if !is_labelled {
        names.extend(mentions(text));
    }
    let mut formulas = names.iter().map(|name| formula::named(name)).collect::<Result<Vec<_>>>()?;
    // "Set: Mandelbrot" beside a formula only says that it is no Julia set.
    if is_labelled && formulas.iter().any(|formula| !formula.is_quadratic()) {
        formulas.retain(|formula| !formula.is_quadratic());
    }
    formulas.dedup();
    if power.is_none() && names.iter().any(|name| is_among(name, "multibrot")) {
        return malformed("it speaks of a Multibrot set and gives no power = …");
    }
    if let [one, other, ..] = &formulas[..] {
        return malformed(format!("it speaks of both {one} and {other}; give one as formula = …"));
    }
    notes.extend(
        names.first().filter(|_| !is_labelled).map(|name| format!("it speaks of {name}, so that is the formula")),
    );
    match power {
        Some(power) => formula::with_power(&formulas.pop().unwrap_or_default(), power).map(Some),
        None => Ok(formulas.pop()),
    }
}

/// Whether the words round some labelled values give a centre or a formula.
pub fn says_more(text: &str) -> bool {
    mentions(text).next().is_some() || unlabelled(labels::split(text).0).is_some()
}

pub fn recognises(text: &str) -> bool {
    use Meaning::{C, Centre, Im, Julia, JuliaRe, Radius, Re, Width, Zoom};
    if text.len() > MAX_BYTES {
        return false;
    }
    let (before, labelled) = labels::split(text);
    // A single letter labels all sorts of things.
    let has = |meaning, shortest| {
        labelled
            .iter()
            .any(|item| item.meaning == Some(meaning) && item.label.len() >= shortest && has_digit(&item.value))
    };
    let is_placed = |item: &Labelled| matches!(item.meaning, Some(Centre | C | Julia)) && point::is_point(&item.value);
    let is_alone = |meaning| has(meaning, 1) && labelled.len() == 1 && before.trim().is_empty();
    (has(Re, 1) && has(Im, 1))
        || [Re, Im, JuliaRe, Zoom].into_iter().any(|meaning| has(meaning, 2))
        || [Re, Im, Radius, Width].into_iter().any(is_alone)
        || labelled.iter().any(is_placed)
        || unlabelled(before).is_some()
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Pasted> {
    // Some write the radius after an @.
    let text = &pattern!(r"([0-9i])\s+@\s+([0-9])").replace(text, "$1 radius=$2");
    let (before, labelled) = labels::split(text);
    let mut values = Values(labelled);
    let formula = formula_of(text, &mut values, notes)?;
    let speaks_of_julia = text.to_ascii_lowercase().contains("julia");
    let mut julia = values.point(if speaks_of_julia { Meaning::C } else { Meaning::Julia })?;
    if julia.is_none() {
        let re = values.number(Meaning::JuliaRe, number::decimal)?;
        let parts = re.zip(values.number(Meaning::JuliaIm, number::imaginary)?);
        julia = parts.map(|(re, im)| Point { re, im }).or(values.point(Meaning::Julia)?);
    }
    let mut pasted = Pasted {
        formula,
        re: values.number(Meaning::Re, number::decimal)?,
        im: values.number(Meaning::Im, number::imaginary)?,
        frame: values.frame()?,
        julia,
        rotation: values.take(Meaning::Rotation, |label, value| number::real(label, value.trim_end_matches('°')))?,
        iterations: values.take(Meaning::Iterations, |label, value| number::iterations(label, value, notes))?,
    };
    if pasted.re.is_none() && pasted.im.is_none() {
        let labelled = values.point(Meaning::Centre)?.or(values.point(Meaning::C)?);
        let centre = labelled.map(Ok).or_else(|| unlabelled(before).map(|text| point::read(&text))).transpose()?;
        (pasted.re, pasted.im) = centre.map(|Point { re, im }| (re, im)).unzip();
    }
    if speaks_of_julia && pasted.julia.is_none() {
        notes.push("it speaks of a Julia set and gives no constant as c = …, so the numbers are the centre".into());
    }
    let mut omissions = Omissions::default();
    for Labelled { label, meaning, value, .. } in values.0 {
        match meaning {
            // These have no digit, so reading them fails with the right words.
            Some(Meaning::Re) if pasted.re.is_none() => drop(number::decimal(&value).about(label)?),
            Some(Meaning::Im) if pasted.im.is_none() => drop(number::decimal(&value).about(label)?),
            Some(Meaning::Zoom) if pasted.frame.is_none() => drop(number::decimal(&value).about(label)?),
            Some(Meaning::Iterations) if is_among(&value, "auto automatic") => {}
            Some(_) if has_digit(&value) => omissions.add("a further value", &format!("{label} {value}")),
            // What is left of a heading or a web address.
            _ if value.is_empty() || value.starts_with("//") => {}
            _ => omissions.add_unknown(label),
        }
    }
    omissions.report(notes);
    Ok(pasted)
}

impl Pasted {
    /// `location`, with what is given in place of its own.
    pub fn over(self, location: Location) -> Location {
        let (span, aspect) = self.frame.unwrap_or((location.span, location.aspect));
        let formula = self.formula.unwrap_or_else(|| location.formula.clone());
        Location {
            skew: if formula == location.formula { location.skew } else { Skew::NONE },
            formula,
            set: if self.julia.is_some() { Set::Julia } else { location.set },
            julia: self.julia.unwrap_or(location.julia),
            re: self.re.unwrap_or(location.re),
            im: self.im.unwrap_or(location.im),
            span,
            aspect,
            rotation: self.rotation.unwrap_or(location.rotation),
            iterations: self.iterations.or(location.iterations),
            ..location
        }
    }

    /// As a place of its own, with the rest from home.
    pub fn into_location(self, notes: &mut Vec<String>) -> Result<Location> {
        match (&self.re, &self.im, &self.julia) {
            (Some(_), None, _) => return malformed("it has a real part and no imaginary part"),
            (None, Some(_), _) => return malformed("it has an imaginary part and no real part"),
            (None, None, None) => return malformed("it has no centre"),
            (Some(_), Some(_), _) if self.frame.is_none() => notes.push("it has no zoom, so that is 1".into()),
            _ => {}
        }
        let set = if self.julia.is_some() { Set::Julia } else { Set::Mandelbrot };
        let home = Location { formula: self.formula.clone().unwrap_or_default(), ..Location::home(set) };
        Ok(self.over(home.overview()))
    }
}
