//! The picture that an entry of an Ultra Fractal `.upr` describes.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Wide;

use super::error::{Result, malformed, quoted, unsupported};
use super::omissions::{Omissions, is_among, look_or_note};
use super::par::Entry;
use super::ultra_sections::{self, Section, bottom, named};
use super::{formula, framing, number, ultra_look};

/// Magnification 1 fits a frame of this width and height into the picture.
const FRAME: [f64; 2] = [4.0, 3.0];

fn point(section: &Section, key: &str, default: &str) -> Result<Point> {
    let value = section.get(key).unwrap_or(default);
    let (re, im) = value.split_once('/').unwrap_or((value, "0"));
    Ok(Point { re: number::setting(key, re, number::decimal)?, im: number::setting(key, im, number::decimal)? })
}

fn set_of(formula: &Section) -> Result<(Set, Formula)> {
    let (file, entry) =
        (formula.get("filename").unwrap_or("Standard.ufm"), formula.get("entry").unwrap_or("Mandelbrot"));
    let set = match file.eq_ignore_ascii_case("Standard.ufm") {
        true if is_among(entry, "Mandelbrot FastMandel") => Set::Mandelbrot,
        true if is_among(entry, "Julia FastJulia") => Set::Julia,
        _ => return unsupported(format!("the formula {} of {}", quoted(entry), quoted(file))),
    };
    let power = point(formula, "p_power", "2")?;
    if power.im.to_f64() != 0.0 {
        return unsupported("a complex power (p_power)");
    }
    if point(formula, "p_start", "0")? != Point::default() {
        return unsupported("a starting value other than zero (p_start)");
    }
    Ok((set, formula::with_power(&Formula::default(), power.re.to_f64())?))
}

pub fn location(entry: &Entry, notes: &mut Vec<String>) -> Result<Location> {
    let sections = ultra_sections::of(entry)?;
    let layer = bottom(&sections);
    let [mapping, formula, transform] = ["mapping", "formula", "transform"].map(|name| named(layer, name));
    if mapping.settings.is_empty() && formula.settings.is_empty() {
        return malformed("it is an Ultra Fractal gradient, which is a palette and no location");
    }
    let (set, iterated) = set_of(formula)?;
    if let Some(name) = transform.get("entry") {
        return unsupported(format!("the transformation {}", quoted(name)));
    }
    if mapping.real("stretch", 1.0)? != 1.0 || mapping.real("skew", 0.0)? != 0.0 {
        return unsupported("a skew (stretch=, skew=)");
    }
    let picture = named(&sections, "fractal");
    let aspect = picture.real("width", FRAME[0])? / picture.real("height", FRAME[1])?;
    let aspect = if aspect.is_normal() && aspect > 0.0 { aspect } else { FRAME[0] / FRAME[1] };
    let magnification = number::setting("magn", mapping.get("magn").unwrap_or("1"), number::decimal)?;
    let width = Wide::from(FRAME[0].max(FRAME[1] * aspect)) / framing::positive("magn", &magnification)?;
    let Point { re, im } = point(mapping, "center", "0")?;

    let mut omissions = Omissions::default();
    let layers = sections.iter().filter(|section| section.name == "layer").count();
    if layers > 1 {
        omissions.add("all but the bottom layer", &format!("layers={layers}"));
    }
    let look = look_or_note(ultra_look::look(&entry.name, layer, formula::power(&iterated), &mut omissions), notes);
    omissions.report(notes);
    let home = Location::default();
    Ok(Location {
        formula: iterated,
        set,
        julia: if set == Set::Julia { point(formula, "p_seed", "-1.25")? } else { home.julia.clone() },
        re,
        im,
        span: framing::rounded(width),
        aspect: Some(aspect),
        rotation: framing::angle(mapping.real("angle", 0.0)?),
        iterations: Some(number::iterations("maxiter", formula.get("maxiter").unwrap_or("100"), notes)?),
        look,
        ..home
    })
}
