//! The picture that a Kalles Fraktaler `.kfr` describes.

use cardioid_core::formula::{Formula, Hybrid};
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;

use super::error::{Result, malformed, unsupported};
use super::kalles_keys::{COLOURING, HARMLESS, LOOKS, TELLING};
use super::kalles_settings::Settings;
use super::omissions::{Omissions, is_among, look_or_note};
use super::{formula, framing, kalles_formula, kalles_look, labels, link, number, pasted};

/// `Ratio` before version 2.15, when nothing is stretched.
const PLAIN_RATIO: f64 = 360.0;
/// Files of that age carry ratios a few percent off. Where shapes are never stretched, nobody meant them.
const RATIO_TOLERANCE: f64 = 0.1;

/// It has a key that only this program writes, or gives a place in this program's words and no others.
pub fn recognises(text: &str) -> bool {
    let keys = || text.lines().filter_map(|line| Some(line.split_once(':')?.0.trim()));
    let is_own =
        |item: &labels::Labelled| item.meaning.is_none() || (item.is_heading && is_among(item.label, HARMLESS));
    let is_number = |item: &labels::Labelled| {
        !item.value.contains(|letter: char| letter.is_alphabetic() && !"eEix".contains(letter))
    };
    keys().any(|key| is_among(key, TELLING))
        || (keys().any(|key| is_among(key, "Re Im Zoom"))
            && labels::split(text).1.iter().all(|item| is_own(item) && (item.meaning.is_none() || is_number(item)))
            && !pasted::says_more(text)
            && !link::is_in(text))
}

/// Whether it is a file, or at least a centre and a zoom, and not a line or two of one.
pub fn is_complete(text: &str) -> bool {
    let settings = Settings::parse(text);
    let has = |key: &str| settings.get(key).is_some();
    TELLING.split_whitespace().any(has) || ["Re", "Im", "Zoom"].into_iter().all(has)
}

fn refuse_other_pictures(settings: &Settings) -> Result<()> {
    if settings.is_set("SeedR")? || settings.is_set("SeedI")? {
        return unsupported("a starting value other than zero (SeedR, SeedI)");
    }
    if settings.is_set("ExponentialMap")? {
        return unsupported("the exponential map plane");
    }
    Ok(())
}

/// How many times as wide as high a pixel is, in a file from before version 2.15.
fn pixel_shape(settings: &Settings, formula: &Hybrid, notes: &mut Vec<String>) -> Result<f64> {
    match settings.real("Ratio")?.filter(|ratio| *ratio != PLAIN_RATIO && settings.get("StretchAmount").is_none()) {
        Some(..=0.0) => malformed("Ratio must be greater than zero"),
        Some(ratio) if formula.is_holomorphic() && (ratio / PLAIN_RATIO - 1.0).abs() <= RATIO_TOLERANCE => {
            notes.push(format!("Ratio {ratio} is ignored, as it is since Kalles Fraktaler 2.15"));
            Ok(1.0)
        }
        ratio => Ok(ratio.map_or(1.0, |ratio| PLAIN_RATIO / ratio)),
    }
}

fn omissions(settings: &Settings) -> Omissions {
    let mut omissions = Omissions::default();
    let differs = |key: &str, plain: f64| settings.get(key).filter(|_| settings.real(key).ok() != Some(Some(plain)));
    for (key, what, plain) in LOOKS {
        differs(key, plain).into_iter().for_each(|value| omissions.add(what, &format!("{key} {value}")));
    }
    let is_known = |key: &str| {
        is_among(key, HARMLESS)
            || is_among(key, COLOURING)
            || LOOKS.iter().any(|(known, ..)| known.eq_ignore_ascii_case(key))
    };
    let unknown = settings.0.iter().filter(|(key, value)| {
        !value.is_empty() && !value.starts_with("//") && !key.starts_with(['#', ';']) && !is_known(key)
    });
    unknown.for_each(|(key, _)| omissions.add_unknown(key));
    omissions
}

/// It turns the picture, stretches it, and only then lets the imaginary axis point up, which reverses both angles.
fn sense(mirror: bool) -> f64 {
    if mirror { 1.0 } else { -1.0 }
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Location> {
    let settings = Settings::parse(text);
    let hybrid = kalles_formula::read(&settings)?;
    refuse_other_pictures(&settings)?;
    let shape = pixel_shape(&settings, &hybrid, notes)?;
    let formula = Formula::from(hybrid);
    let mut read = |key: &str, default: &'static str, reader: number::Reader| match settings.get(key) {
        Some(value) => number::setting(key, &labels::value(value, true), reader),
        None => {
            notes.push(format!("it has no {key}, so that is {default}"));
            Ok(Decimal::literal(default))
        }
    };
    let (re, im, zoom) =
        (read("Re", "0", number::decimal)?, read("Im", "0", number::imaginary)?, read("Zoom", "1", number::zoom)?);
    let iterations =
        settings.get("Iterations").map(|count| number::iterations("Iterations", count, notes)).transpose()?;
    let mut omissions = omissions(&settings);
    let look = look_or_note(kalles_look::read(&settings, iterations, formula::power(&formula), &mut omissions), notes);
    omissions.report(notes);
    let image = settings.real("ImageWidth")?.zip(settings.real("ImageHeight")?).map(Into::into);
    let mirror = !settings.is_set("ImagPointsUp")?;
    let rotation = match settings.real("RotateAngle")? {
        Some(degrees) => sense(mirror) * degrees,
        None => -settings.real("Rotate")?.unwrap_or(0.0).to_degrees(),
    };
    let square = framing::zoomed(re, im, &zoom, image)?;
    let (skew, span) = if shape == 1.0 {
        let [amount, angle] = ["StretchAmount", "StretchAngle"].map(|key| settings.real(key));
        (formula::stretched_by(amount?.unwrap_or(0.0), sense(mirror) * angle?.unwrap_or(0.0))?, square.span)
    } else {
        // The height stays, so a pixel's area changes with its shape.
        (formula::stretched(shape, rotation)?, framing::rounded(square.span.to_wide() * shape.sqrt()))
    };
    Ok(Location { formula, span, mirror, rotation: framing::angle(rotation), skew, iterations, look, ..square })
}

pub fn read_colours(text: &str) -> Result<Vec<[u8; 3]>> {
    Settings::parse(text).colours("Colors")
}

pub fn write(location: &Location, hybrid: &Hybrid, iterations: u64) -> Result<String> {
    let (zoom, [width, height]) = framing::zoom_of(location);
    let settings = [
        ("Re", location.re.to_string()),
        ("Im", location.im.to_string()),
        ("Zoom", zoom.to_string().to_uppercase()),
        ("Iterations", iterations.to_string()),
        ("ImagPointsUp", u8::from(!location.mirror).to_string()),
        ("RotateAngle", framing::angle(sense(location.mirror) * location.rotation).to_string()),
        ("StretchAngle", framing::angle(sense(location.mirror) * location.skew.angle).to_string()),
        ("StretchAmount", (location.skew.stretch.log2() / 2.0).to_string()),
        ("ImageWidth", width.to_string()),
        ("ImageHeight", height.to_string()),
    ];
    let look = kalles_look::write(&location.look, formula::power(&location.formula));
    let settings = settings.into_iter().chain(kalles_formula::write(hybrid)?).chain(look);
    Ok(settings.map(|(key, value)| format!("{key}: {value}\r\n")).collect())
}
