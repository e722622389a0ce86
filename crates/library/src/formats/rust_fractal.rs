//! rust-fractal's `.toml`, which holds a location, options, or both.

use cardioid_core::location::Location;

use super::error::{Result, quoted, unsupported};
use super::framing;
use super::toml_file::Settings;

const PLACE_KEYS: [(&str, &str); 3] = [("real", "-0.75"), ("imag", "0"), ("zoom", "1")];

pub fn recognises(settings: Settings) -> bool {
    ["real", "imag", "approximation_order", "glitch_tolerance", "fractal_type"].iter().any(|key| settings.has(key))
}

pub fn read(settings: Settings, notes: &mut Vec<String>) -> Result<Location> {
    let is_mandelbrot = |name: &&str| name.trim().eq_ignore_ascii_case("mandelbrot") || *name == "0";
    if let Some(formula) = settings.text("fractal_type")?.filter(|name| !is_mandelbrot(name)) {
        return unsupported(format!("the formula {}", quoted(formula)));
    }
    let power = settings.real("fractal_power", 2.0)?;
    if power != 2.0 {
        return unsupported(format!("a Mandelbrot set of power {power}"));
    }
    let [re, im, zoom] = PLACE_KEYS.map(|(key, default)| {
        if !settings.has(key) {
            notes.push(format!("it has no {key}, so that is {default}"));
        }
        settings.decimal(key, default)
    });
    let image = [settings.real("image_width", 1.0)?, settings.real("image_height", 1.0)?];
    Ok(Location {
        mirror: true,
        rotation: framing::angle(settings.real("rotate", 0.0)?),
        iterations: Some(settings.iterations("iterations", 1000, notes)?),
        ..framing::zoomed(re?, im?, &zoom?, Some(image))?
    })
}
