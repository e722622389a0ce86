//! Ultra Fractal's gradients, and its standard colourings of the escape time.

use cardioid_core::look::{Curve, Gradient, Layer, Look, MAX_STOPS, Palette, Rgb, Source, Stop};

use super::baking;
use super::count::Count;
use super::error::{FormatError, Result, malformed};
use super::number;
use super::omissions::Omissions;
use super::ultra_sections::{Section, named};

const SLOTS: f64 = 400.0;
/// Turns of the gradient for each iteration: without a colouring algorithm, and with Smooth.
const PLAIN_TURNS: f64 = 0.01;
const SMOOTH_TURNS: f64 = 0.05;
/// With these a gradient's cubic follows a straight run between two colours.
const STOPS_IN_A_RUN: usize = 32;

/// Red is the lowest byte.
fn colour(number: f64) -> Rgb {
    Rgb([0, 8, 16].map(|shift| (number as i64 >> shift) as u8))
}

/// Each `index=` is followed by its `color=`, and has been turned by `rotation=` already.
pub fn gradient(name: &str, sections: &[Section]) -> Result<Gradient> {
    let (section, mut stops, mut position) = (named(sections, "gradient"), Vec::new(), 0.0);
    for (key, value) in &section.settings {
        match key.as_str() {
            "index" => position = (number::real(key, value)? / SLOTS).rem_euclid(1.0),
            "color" => stops.push(Stop { position, colour: colour(number::real(key, value)?) }),
            _ => {}
        }
    }
    if stops.is_empty() {
        return Err(FormatError::NoColours);
    }
    stops.sort_by(|one, other| one.position.total_cmp(&other.position));
    if section.get("smooth") != Some("yes") {
        let parts = (MAX_STOPS / stops.len()).clamp(1, STOPS_IN_A_RUN);
        let between = |from: &Stop, to: &Stop, share: f64| Stop {
            position: (from.position + share * (to.position - from.position).rem_euclid(1.0)).fract(),
            colour: Rgb(baking::mix(from.colour.0, to.colour.0, share)),
        };
        let runs = stops.iter().zip(stops.iter().cycle().skip(1));
        stops = runs
            .flat_map(|(from, to)| (0..parts).map(move |part| between(from, to, part as f64 / parts as f64)))
            .collect();
    }
    let gradient = Gradient { name: section.get("title").unwrap_or(name).chars().take(100).collect(), stops };
    gradient.validate().or_else(malformed).map(|()| gradient)
}

pub fn is_translucent(sections: &[Section]) -> bool {
    named(sections, "opacity").settings.iter().any(|(key, value)| key == "opacity" && value != "255")
}

/// The colouring algorithm's value is multiplied by the density, and then put through the transfer function.
fn outside(
    section: &Section,
    palette: Palette,
    bailout: f64,
    exponent: u32,
    omissions: &mut Omissions,
) -> Result<Layer> {
    let transfer = section.get("transfer").unwrap_or("linear");
    let (curve, power) = match transfer {
        "none" => return Ok(baking::solid("Ultra Fractal", colour(section.real("solid", 0.0)?).0)),
        "linear" => (Curve::Linear, 1.0),
        "sqrt" => (Curve::Root, 0.5),
        "cuberoot" => (Curve::CubeRoot, 1.0 / 3.0),
        _ => {
            omissions.add("a transfer function", &format!("transfer={transfer}"));
            (Curve::Linear, 1.0)
        }
    };
    let entry = section.get("entry").unwrap_or("Default");
    let is_smooth = entry.eq_ignore_ascii_case("Smooth");
    let setting = format!("entry={entry}");
    if is_smooth || entry.eq_ignore_ascii_case("Default") {
        omissions.approximate("outside colouring", &setting);
    } else {
        omissions.add("outside colouring", &setting);
    }
    // It counts the steps before the last. Smooth compares |z| with a bailout that is meant for |z|².
    let (count, turns) = match is_smooth {
        true => (Count::smooth(section.real("p_bailout", 128.0)?).of_power(exponent).plus(-1.0), SMOOTH_TURNS),
        false => (Count::past(bailout).of_power(exponent).plus(-1.0), PLAIN_TURNS),
    };
    let density = (turns * section.real("density", 1.0)?).abs().powf(power);
    let is_banded = !is_smooth && count.source == Source::EscapeTime;
    let shift = if is_banded { count.shift.round() } else { count.shift };
    Ok(Layer {
        source: if is_banded { Source::Bands } else { count.source },
        curve,
        palette,
        offset: section.real("offset", 0.0)? / SLOTS + if curve == Curve::Linear { density * shift } else { 0.0 },
        density,
        repeats: section.get("repeat") != Some("no"),
        ..Layer::default()
    })
}

pub fn look(name: &str, layer: &[Section], power: u32, omissions: &mut Omissions) -> Result<Look> {
    let palette = match gradient(name, layer) {
        Err(FormatError::NoColours) => return Ok(Look::default()),
        gradient => Palette::Custom(gradient?),
    };
    let (inside, bailout) = (named(layer, "inside"), named(layer, "formula").real("p_bailout", 128.0)?);
    if let Some(transfer) = inside.get("transfer").filter(|transfer| *transfer != "none") {
        omissions.add("inside colouring", &format!("transfer={transfer}"));
    }
    if is_translucent(layer) {
        omissions.add("transparency", "opacity:");
    }
    let layers = vec![outside(named(layer, "outside"), palette.clone(), bailout, power, omissions)?];
    let look = Look { palette, inside: colour(inside.real("solid", 0.0)?), layers, ..Look::plain() };
    look.validate().or_else(malformed).map(|()| look)
}
