//! rust-fractal's `.toml`, which holds a location, options, or both.

use cardioid_core::formula::Formula;
use cardioid_core::location::Location;

use super::error::{About, Result, quoted, unsupported};
use super::omissions::{Omissions, is_among};
use super::toml_file::Settings;
use super::{formula, framing};

const PLACE_KEYS: [(&str, &str); 3] = [("real", "-0.75"), ("imag", "0"), ("zoom", "1")];
/// Keys that name a formula, its own and those of Fractall, which took over the format.
const FORMULA_KEYS: &str = "phases formula fractal_type";
const OPCODE_KEYS: &str = "opcodes formula_opcodes";
/// Settings that are read, that matter only with a colouring that is noted, or that only say how to compute or save.
const HARMLESS: &str = "real imag zoom iterations rotate image_width image_height fractal_power coloring_type palette \
    lighting distance_color analytic_derivative \
    approximation_order glitch_percentage glitch_tolerance frames frame_offset zoom_scale \
    display_glitches auto_adjust_iterations remove_centre export probe_sampling data_storage_interval show_output \
    valid_iteration_probe_multiplier series_approximation_tiled series_approximation_enabled jitter jitter_factor \
    stripe_scale distance_transition palette_iteration_span palette_offset palette_cyclic iteration_offset \
    lighting_direction lighting_azimuth lighting_opacity lighting_ambient lighting_diffuse lighting_specular \
    lighting_shininess valid_iteration_frame_multiplier experimental";

pub fn knows(key: &str) -> bool {
    [HARMLESS, FORMULA_KEYS, OPCODE_KEYS].iter().any(|keys| keys.split_whitespace().any(|known| known == key))
}

pub fn recognises(settings: Settings) -> bool {
    ["real", "imag", "approximation_order", "glitch_tolerance", "fractal_type"].iter().any(|key| settings.has(key))
}

/// Fractall's short names. Its Multibrot has a power of 2.5.
fn spelled_out(name: &str) -> Result<&str> {
    Ok(match name.to_ascii_lowercase().replace(['_', '-', ' '], "").as_str() {
        "0" | "m" | "j" => "mandelbrot",
        "ship" | "bs" => "burning-ship",
        "perpbs" | "pbs" => "perpendicular-ship",
        "multibrot" | "mb" => return unsupported(format!("the formula {}", quoted(name))),
        _ => name,
    })
}

/// Opcodes override names. Each `add` ends a step.
fn formula_of(settings: Settings) -> Result<Formula> {
    for key in OPCODE_KEYS.split(' ') {
        if let Some(opcodes) = settings.text(key)?.map(str::trim).filter(|opcodes| !opcodes.is_empty()) {
            let steps = opcodes.split_inclusive("add").map(|step| Ok(step.parse()?)).collect::<Result<_>>();
            return Ok(formula::shortest(steps.about(key)?)?.into());
        }
    }
    let mut steps = Vec::new();
    for key in FORMULA_KEYS.split(' ') {
        for name in settings.list(key)? {
            match formula::named(spelled_out(name)?)?.hybrid() {
                Some(hybrid) => steps.extend_from_slice(hybrid.steps()),
                None => return unsupported(format!("the formula {}", quoted(name))),
            }
        }
        if !steps.is_empty() {
            break;
        }
    }
    let formula = if steps.is_empty() { Formula::default() } else { formula::shortest(steps)?.into() };
    // rust-fractal's Burning Ship is squared whatever the power.
    if settings.has("fractal_power") && formula.is_quadratic() {
        return formula::with_power(&formula, settings.real("fractal_power", 2.0)?);
    }
    Ok(formula)
}

fn omissions(settings: Settings) -> Result<Omissions> {
    let mut omissions = Omissions::default();
    if let Some(kind) =
        settings.text("coloring_type")?.filter(|kind| !is_among(kind, "iteration smooth_iteration smooth"))
    {
        omissions.add("its colouring", &format!("coloring_type {kind}"));
    }
    for (key, what) in [
        ("lighting", "slope lighting"),
        ("distance_color", "distance colouring"),
        ("analytic_derivative", "distance colouring"),
    ] {
        if settings.flag(key)? {
            omissions.add(what, key);
        }
    }
    if settings.has("palette") {
        omissions.add("its colours", "palette");
    }
    settings.paths().iter().filter(|path| !knows(path)).for_each(|path| omissions.add_unknown(path));
    Ok(omissions)
}

pub fn read(settings: Settings, notes: &mut Vec<String>) -> Result<Location> {
    let formula = formula_of(settings)?;
    omissions(settings)?.report(notes);
    let [re, im, zoom] = PLACE_KEYS.map(|(key, default)| {
        if !settings.has(key) {
            notes.push(format!("it has no {key}, so that is {default}"));
        }
        if key == "zoom" { settings.zoom(key) } else { settings.decimal(key, default) }
    });
    let image = [settings.real("image_width", 1.0)?, settings.real("image_height", 1.0)?];
    Ok(Location {
        formula,
        mirror: true,
        rotation: framing::angle(settings.real("rotate", 0.0)?),
        iterations: Some(settings.iterations("iterations", 1000, notes)?),
        ..framing::zoomed(re?, im?, &zoom?, Some(image))?
    })
}
