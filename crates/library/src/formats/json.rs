//! Cardioid's own location document, as Cardioid writes it or as a person does.
//!
//! What is given is laid over the home location, each field in the form of the one that it replaces.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, LocationError, Point, Set, VERSION};
use cardioid_core::look::{Blend, Curve, KNOTS, Lamp, Layer, Look, Palette, Source};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::error::{About, Result, malformed, quoted};
use super::json_values::{Fields, Given, choice, colour, damaged, fields, get, is_key, items, scalar};
use super::omissions::{Omissions, is_among};
use super::{formula, number, point};

/// The name of a gradient that is given none.
const NAMELESS: &str = "Custom";

pub fn write(location: &Location) -> String {
    serde_json::to_string(location).expect("a location is plain data")
}

struct Reader<'a> {
    notes: &'a mut Vec<String>,
    omissions: Omissions,
}

impl Reader<'_> {
    /// `model` with the fields that are given. Those in `required` must be.
    fn object(&mut self, path: &str, mut model: Value, given: Given, required: &[&str]) -> Result<Value> {
        let keys: Vec<String> = model.as_object().into_iter().flat_map(|model| model.keys().cloned()).collect();
        let Some(given) = fields(given) else {
            return malformed(format!("{path} must be an object with {}", keys.join(", ")));
        };
        if let Some(key) = required.iter().find(|key| get(&given, key).is_none()) {
            return malformed(format!("{path} needs \"{key}\""));
        }
        let inner = |key: &str| if path.is_empty() { key.into() } else { format!("{path}.{key}") };
        for (written, value) in &given {
            match keys.iter().find(|key| is_key(written, key)) {
                Some(key) => model[key] = self.field(&inner(key), model[key].take(), value)?,
                None if path.is_empty() && Self::is_harmless(written, &given) => {}
                None => self.omissions.add_unknown(&inner(written)),
            }
        }
        Ok(model)
    }

    /// Of a key that a location does not have.
    fn is_harmless(key: &str, all: &Fields) -> bool {
        match key.to_ascii_lowercase().as_str() {
            // It is part of the formula.
            "power" => true,
            // `cardioid find` adds these beside the period.
            "kind" | "size" | "preperiod" => all.contains_key("period"),
            other => other == "period",
        }
    }

    fn field(&mut self, path: &str, model: Value, given: Given) -> Result<Value> {
        let digits = || scalar(path, given, "a number");
        let key = path.rsplit('.').next().unwrap_or(path);
        Ok(match (path, &model) {
            // `read` has dealt with these.
            ("version" | "set" | "formula", _) => model,
            ("skew", _) => self.skew(model, given)?,
            ("julia", _) => self.constant(model, given)?,
            ("span", _) => json!(number::quantity(&digits()?).about(path)?),
            ("im" | "julia.im", _) => json!(number::imaginary(&digits()?).about(path)?),
            ("iterations", _) => match scalar(path, given, "a number or \"auto\"")? {
                text if is_among(text.trim(), "auto automatic") => Value::Null,
                text => number::iterations(path, &text, self.notes)?.into(),
            },
            // What a look leaves out is plain, as it was before there were layers.
            ("look", _) => self.object(path, json!(Look::plain()), given, &[])?,
            ("look.layers", _) => self.layers(path, given)?,
            ("look.light", _) => self.object(path, json!(Lamp::default()), given, &[])?,
            _ if key == "palette" => self.palette(path, given)?,
            _ if key == "source" => choice::<Source>(path, given)?,
            _ if key == "curve" => choice::<Curve>(path, given)?,
            _ if key == "blend" => choice::<Blend>(path, given)?,
            _ if key == "bands" => (number::real(path, &digits()?)?.round() as u32).into(),
            _ if key == "mask" => {
                self.object(path, json!({"source": "", "from": 0, "to": 0}), given, &["source", "from", "to"])?
            }
            _ if key == "knots" => match serde_json::from_str::<[f64; KNOTS]>(given.get()) {
                Ok(knots) => json!(knots),
                Err(_) => return malformed(format!("{path} must be a list of {KNOTS} numbers")),
            },
            ("look.fit", _) => {
                let model = json!({"origin": 0, "width": 0, "turns": 0, "phase": 0});
                self.object(path, model, given, &["origin", "width", "turns"])?
            }
            (_, Value::Object(_)) => self.object(path, model, given, &[])?,
            (_, Value::Array(_)) => self.stops(path, given)?,
            (_, Value::Bool(_)) => match given.get().trim_matches('"').to_ascii_lowercase().as_str() {
                "true" | "1" => true.into(),
                "false" | "0" => false.into(),
                _ => return malformed(format!("{path} must be true or false")),
            },
            (_, Value::String(name)) if name == NAMELESS => scalar(path, given, "text")?.into(),
            (_, Value::String(text)) if text.starts_with('#') => colour(path, given)?,
            (_, Value::String(_)) => json!(number::decimal(&digits()?).about(path)?),
            (_, Value::Number(_) | Value::Null) => number::real(path, &digits()?)?.into(),
        })
    }

    fn constant(&mut self, model: Value, given: Given) -> Result<Value> {
        const WANTED: &str = "an object with re and im, or two numbers";
        let part = |part: Given| number::imaginary(&scalar("julia", part, WANTED)?).about("julia");
        match items(given).as_deref() {
            Some(&[re, im]) => Ok(json!(Point { re: part(re)?, im: part(im)? })),
            _ if fields(given).is_some() => self.object("julia", model, given, &["re", "im"]),
            _ => Ok(json!(point::read(&scalar("julia", given, WANTED)?).about("julia")?)),
        }
    }

    fn skew(&mut self, model: Value, given: Given) -> Result<Value> {
        if fields(given).is_none() {
            return Ok(json!(
                formula::skew(&scalar("skew", given, "an object with stretch and angle")?).about("skew")?
            ));
        }
        let parts = self.object("skew", model, given, &["stretch"])?;
        let part = |key: &str| parts[key].as_f64().unwrap_or_default();
        Ok(json!(formula::stretched(part("stretch"), part("angle"))?))
    }

    fn palette(&mut self, path: &str, given: Given) -> Result<Value> {
        if fields(given).is_some() {
            return self.object(path, json!({"name": NAMELESS, "stops": []}), given, &["stops"]);
        }
        if items(given).is_some() {
            return Ok(json!({"name": NAMELESS, "stops": self.stops(path, given)?}));
        }
        let name = scalar(path, given, "a palette's name, or an object with stops")?;
        Palette::named(&name).map(|palette| Ok(json!(palette))).unwrap_or_else(|| {
            let names = Palette::names().collect::<Vec<_>>().join(", ");
            malformed(format!("{path}: there is no palette called {}; there are {names}", quoted(&name)))
        })
    }

    fn layers(&mut self, path: &str, given: Given) -> Result<Value> {
        let Some(layers) = items(given) else { return malformed(format!("{path} must be a list of layers")) };
        let layer = |(index, given): (usize, &Given)| {
            self.object(&format!("{path}[{index}]"), json!(Layer::default()), given, &[])
        };
        layers.iter().enumerate().map(layer).collect()
    }

    /// Stops that have no position are spread evenly.
    fn stops(&mut self, path: &str, given: Given) -> Result<Value> {
        let Some(stops) = items(given) else { return malformed(format!("{path} must be a list of colours")) };
        let stop = |(index, given): (usize, &Given)| {
            let (path, position) = (format!("{path}[{index}]"), index as f64 / stops.len() as f64);
            match fields(given) {
                Some(_) => self.object(&path, json!({"position": position, "colour": "#"}), given, &["colour"]),
                None => Ok(json!({"position": position, "colour": colour(&path, given)?})),
            }
        };
        stops.iter().enumerate().map(stop).collect()
    }
}

fn set_of(given: &Fields) -> Result<Set> {
    let Some(name) = get(given, "set") else {
        return Ok(if get(given, "julia").is_some() { Set::Julia } else { Set::Mandelbrot });
    };
    let name = scalar("set", name, "\"mandelbrot\" or \"julia\"")?;
    formula::named(&name).about("set")?;
    Ok(if name.to_lowercase().contains("julia") { Set::Julia } else { Set::Mandelbrot })
}

fn formula_of(given: &Fields) -> Result<Formula> {
    let formula = match get(given, "formula") {
        Some(typed) if fields(typed).is_some() => {
            serde_json::from_str(typed.get()).or_else(|error| malformed(error.to_string())).about("formula")?
        }
        Some(text) => formula::read(&scalar("formula", text, "text such as \"burning-ship\"")?).about("formula")?,
        // People also write `"set": "burning ship"`.
        None => {
            get(given, "set").map_or(Ok(Formula::default()), |name| formula::named(&scalar("set", name, "a name")?))?
        }
    };
    let Some(power) = get(given, "power") else { return Ok(formula) };
    formula::with_power(&formula, number::real("power", &scalar("power", power, "a number")?)?)
}

/// What fills the fields that are left out. A place that is given is never mirrored unasked.
fn home_for(given: &Fields) -> Result<Location> {
    let (formula, set) = (formula_of(given)?, set_of(given)?);
    let has = ["re", "im", "span"].map(|key| get(given, key).is_some());
    if has == [true; 3] && (set == Set::Mandelbrot || get(given, "julia").is_some()) {
        return Ok(Location { formula, ..Location::home(set) });
    }
    let home = Location::home_of(&formula, set).overview();
    Ok(Location { mirror: home.mirror && has == [false; 3], ..home })
}

/// A look by itself, written as it would be in a location.
pub fn read_look(given: &RawValue, notes: &mut Vec<String>) -> Result<Look> {
    let mut reader = Reader { notes, omissions: Omissions::default() };
    let whole = reader.field("look", Value::Null, given)?;
    reader.omissions.report(notes);
    let look: Look = serde_json::from_value(whole).or_else(|error| malformed(error.to_string()))?;
    look.validate().map(|()| look).or_else(malformed)
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    let mut document: Given = serde_json::from_str(text).or_else(|error| damaged(text, &error))?;
    let (mut given, mut omissions) = (fields(document).unwrap_or_default(), Omissions::default());
    // A bookmark's own file.
    if let Some(inner) = given.get("location").copied().filter(|inner| fields(inner).is_some()) {
        let is_misplaced =
            |key: &&String| is_among(key, "formula re im span julia iterations rotation mirror skew look");
        given.keys().filter(is_misplaced).for_each(|key| omissions.add("a field outside \"location\"", key));
        (document, given) = (inner, fields(inner).unwrap_or_default());
    }
    if given.contains_key("entries") {
        return malformed("it is a whole gallery; import it instead");
    }
    // A later version may have changed any field, so its number is the only thing worth reporting.
    let version = get(&given, "version").and_then(|version| version.get().trim_matches('"').parse::<f64>().ok());
    if let Some(version) = version.filter(|version| !(1..=VERSION).any(|known| f64::from(known) == *version)) {
        return Err(LocationError::Version(version as u32).into());
    }
    if ["re", "im", "span", "formula", "set", "julia", "iterations", "look"]
        .iter()
        .all(|key| get(&given, key).is_none())
    {
        return malformed("it holds no location, which would have \"re\", \"im\" and \"span\"");
    }
    let mut home = home_for(&given)?;
    home.aspect = home.aspect.filter(|_| get(&given, "span").is_none());
    let mut reader = Reader { notes, omissions };
    let whole = reader.object("", json!(home), document, &[])?;
    reader.omissions.report(notes);
    let absent = ["re", "im", "span"].into_iter().filter(|key| get(&given, key).is_none());
    notes.extend(absent.map(|key| format!("it has no {key}, so that is {}", whole[key].as_str().unwrap_or_default())));
    if home.set == Set::Julia && get(&given, "julia").is_none() {
        notes.push(format!("it has no julia, so the constant is {} + {}i", home.julia.re, home.julia.im));
    }
    let location: Location = serde_json::from_value(whole).or_else(|error| malformed(error.to_string()))?;
    location.validate()?;
    Ok(location)
}
