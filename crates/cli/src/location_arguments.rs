//! The arguments by which every subcommand names a location.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cardioid_core::classics::Classic;
use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, MAX_ITERATIONS, Point, Set};
use cardioid_core::number::Decimal;
use cardioid_core::skew::Skew;
use cardioid_library::formats::field::Field;
use cardioid_library::formats::{self, FormatError, Found, formula, link, number, point};

use crate::{messages, streams};

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Location")]
pub struct LocationArguments {
    /// A location file (.json, .png, .exr, .kfr, .toml, .xpf, .par, .frm, .upr, .imt), a link, coordinates as text, or - for
    /// standard input; other options override it
    #[arg(value_name = "FILE|TEXT", value_hint = clap::ValueHint::FilePath)]
    pub source: Option<OsString>,
    /// Which entry of a file that holds several [default: the first that can be drawn]
    #[arg(long, value_name = "NAME|NUMBER", requires = "source")]
    pub entry: Option<String>,
    /// Where to look for the .frm and .map files that a .par names, if they are not beside it
    #[arg(long, value_name = "FOLDER", requires = "source", value_parser = folder, value_hint = clap::ValueHint::DirPath)]
    pub formulas: Option<PathBuf>,
    /// What is iterated: NAME[:POWER], such as burning-ship, mandelbrot:3 or newton, a hybrid of them with commas
    /// between, or a typed formula such as 'z^3 - z + c'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, value_parser = formula::read)]
    pub formula: Option<Formula>,
    /// The centre's real part, with any number of digits
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = |text: &str| Field::Re.number(text))]
    pub re: Option<Decimal>,
    /// The centre's imaginary part
    #[arg(long, value_name = "I", allow_hyphen_values = true, value_parser = |text: &str| Field::Im.number(text))]
    pub im: Option<Decimal>,
    /// The picture's full width in the plane
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = |text: &str| Field::Span.number(text))]
    pub span: Option<Decimal>,
    /// Draw the Julia set of this constant
    #[arg(long, value_name = "RE,IM", allow_hyphen_values = true, value_parser = point::read)]
    pub julia: Option<Point>,
    /// Turn the picture clockwise
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = real)]
    pub rotate: Option<f64>,
    /// Make a pixel reach STRETCH times as far in the plane along this angle as across it
    #[arg(long, value_name = "STRETCH,DEGREES|none", allow_hyphen_values = true, value_parser = formula::skew)]
    pub skew: Option<Skew>,
    /// The iteration limit [default: the location's, or auto]
    #[arg(long, value_name = "N|auto", allow_hyphen_values = true, value_parser = iterations)]
    pub iterations: Option<Iterations>,
}

/// `None` is automatic.
#[derive(Clone, Copy, Debug)]
pub struct Iterations(Option<u64>);

/// A value parser for an option that is never in the thousands.
pub fn real(text: &str) -> Result<f64> {
    Ok(number::to_real(&number::decimal(text)?))
}

/// A value parser for an option that may be.
pub fn quantity(text: &str) -> Result<f64> {
    Ok(number::to_real(&number::quantity(text)?))
}

pub fn folder(text: &str) -> Result<PathBuf> {
    if Path::new(text).is_dir() { Ok(text.into()) } else { bail!("it is not a folder") }
}

fn iterations(text: &str) -> Result<Iterations> {
    match number::count(text) {
        Ok(count) if count <= MAX_ITERATIONS as f64 => Ok(Iterations(Some(count as u64))),
        _ if text.trim().eq_ignore_ascii_case("auto") => Ok(Iterations(None)),
        _ => bail!("give auto, or a whole number from 1 to {MAX_ITERATIONS} without separators"),
    }
}

/// How a source is called in messages: links and coordinates run to thousands of letters.
pub fn describe(source: &OsStr) -> String {
    match formats::as_text(source) {
        _ if streams::is_standard(source) => "standard input".into(),
        Some(text) if link::is_link(text) => "the link".into(),
        Some(_) => "the text".into(),
        None => format!("{:?}", Path::new(source)),
    }
}

fn choose(mut entries: Vec<Found>, wanted: Option<&str>) -> Result<Found> {
    let count = entries.len();
    let index = match wanted {
        Some(wanted) => {
            let is_named = |entry: &Found| entry.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted));
            let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < count);
            (entries.iter().position(is_named).or_else(numbered))
                .with_context(|| format!("none of its {count} entries is {wanted:?}; `info --list` names them"))?
        }
        None => entries.iter().position(|entry| entry.location.is_ok()).unwrap_or(0),
    };
    let entry = entries.swap_remove(index);
    if count > 1 && wanted.is_none() && entry.location.is_ok() {
        messages::note(format!("using entry {} of {count}; choose another with --entry", index + 1));
    }
    Ok(entry)
}

impl LocationArguments {
    /// The validated location: the file or link, or else the whole set, with the options laid over it.
    pub fn resolve(&self) -> Result<Location> {
        let mut location = match &self.source {
            Some(source) => self.read(source).with_context(|| format!("cannot open {}", describe(source)))?,
            None => self.home(),
        };
        location.rotation = self.rotate.unwrap_or(location.rotation);
        let is_reshaped = self.formula.as_ref().is_some_and(|formula| *formula != location.formula);
        location.formula = self.formula.clone().unwrap_or(location.formula);
        if let Some(constant) = &self.julia {
            (location.set, location.julia) = (Set::Julia, constant.clone());
        }
        // Finding the extent of a typed formula takes as long as a small picture does.
        if self.source.is_none() && [&self.re, &self.im, &self.span].contains(&&None) {
            location.validate()?;
            location = location.overview();
        }
        location.skew = self.skew.unwrap_or(location.skew);
        if let Some(span) = &self.span {
            (location.span, location.aspect) = (span.clone(), None);
        }
        let is_moved = self.re.is_some() || self.im.is_some() || self.span.is_some() || self.julia.is_some();
        if is_moved || is_reshaped {
            location.look.forget_fits();
        }
        location.re = self.re.clone().unwrap_or(location.re);
        location.im = self.im.clone().unwrap_or(location.im);
        location.iterations = self.iterations.map_or(location.iterations, |given| given.0);
        location.validate()?;
        Ok(location)
    }

    /// A formula's home may be mirrored, as the Burning Ship's is. A place that is given never is.
    fn home(&self) -> Location {
        let is_placed = self.re.is_some() || self.im.is_some() || self.span.is_some();
        let set = if self.julia.is_some() { Set::Julia } else { Set::Mandelbrot };
        if let Some(classic) = self.formula.as_ref().and_then(Classic::of) {
            return if set == Set::Julia { classic.home(set) } else { classic.location() };
        }
        let formula = self.formula.as_ref().filter(|_| !is_placed);
        formula.map_or_else(Location::default, |formula| Location::home_of(formula, set))
    }

    fn read(&self, source: &OsStr) -> Result<Location> {
        let Found { name, location, notes } =
            choose(streams::entries(source, self.formulas.as_deref())?, self.entry.as_deref())?;
        if let Err(cause @ FormatError::NoFormula(_)) = &location {
            let advice = if self.formulas.is_some() { "nor is it in" } else { "name its folder with" };
            bail!("entry {:?}: {cause}; {advice} --formulas", name.unwrap_or_default());
        }
        let location = match name {
            Some(name) => location.with_context(|| format!("entry {name:?}"))?,
            None => location?,
        };
        notes.iter().for_each(messages::note);
        Ok(location)
    }
}
