//! Fraktaler 3's `.f3.toml`. It leaves out every key that has its default value.

use cardioid_core::formula::{Hybrid, Step};
use cardioid_core::location::Location;

use super::error::{About, Result, unsupported};
use super::formula::{self, Folds};
use super::framing;
use super::omissions::{Omissions, is_among};
use super::toml_file::Settings;

const FLAGS: [&str; 4] = ["abs_x", "abs_y", "neg_x", "neg_y"];
/// Of `stretch_amount`, in one doubling.
const CENTS: f64 = 100.0;

/// Settings that are read, or that only say how to compute or save.
const HARMLESS: &str = "program version formula location.real location.imag location.zoom bailout.iterations \
    bailout.maximum_reference_iterations bailout.maximum_perturb_iterations bailout.maximum_bla_steps \
    bailout.escape_radius bailout.inscape_radius transform.reflect transform.rotate transform.stretch_angle \
    transform.stretch_amount transform.exponential_map transform.vertical_flip";
/// Tables of the same, and those that `omissions` looks into.
const HARMLESS_TABLES: &str = "reference algorithm image render newton opencl colour postprocessing";

pub fn recognises(settings: Settings) -> bool {
    let keys = ["location.real", "location.imag", "location.zoom", "bailout.iterations"];
    matches!(settings.text("program"), Ok(Some("fraktaler-3")))
        || keys.iter().any(|key| settings.has(key))
        || settings.tables("formula").is_ok_and(|formulas| !formulas.is_empty())
}

/// Opcodes override the flags.
fn step(block: Settings) -> Result<Step> {
    if let Some(opcodes) = block.text("opcodes")?.filter(|opcodes| !opcodes.trim().is_empty()) {
        return Ok(opcodes.parse()?);
    }
    let [abs_x, abs_y, neg_x, neg_y] = FLAGS.map(|flag| block.flag(flag));
    let folds = Folds { abs: [abs_x?, abs_y?], negate: [neg_x?, neg_y?] };
    Ok(Step::around_power(&folds.opcodes(), formula::whole_power(block.real("power", 2.0)?)?, &[])?)
}

/// With flags where they can say it, since versions before 3 have no opcodes.
fn block(step: &Step) -> String {
    let is_it = |[abs_x, abs_y, neg_x, neg_y]: &[bool; 4]| {
        let folds = Folds { abs: [*abs_x, *abs_y], negate: [*neg_x, *neg_y] };
        Step::around_power(&folds.opcodes(), step.power(), &[]).as_ref() == Ok(step)
    };
    let settings = match (0..16).map(|bits| [0, 1, 2, 3].map(|bit| bits >> bit & 1 == 1)).find(is_it) {
        Some(flags) => {
            let set = FLAGS.iter().zip(flags).filter(|(_, is_set)| *is_set);
            set.map(|(flag, _)| format!("{flag} = true\n")).collect::<String>() + &format!("power = {}", step.power())
        }
        None => format!("opcodes = \"{}\"", step.spelled()),
    };
    format!("\n[[formula]]\n{settings}\n")
}

fn omissions(settings: Settings) -> Result<Omissions> {
    let mut omissions = Omissions::default();
    if settings.flag("transform.vertical_flip")? {
        omissions.add("turning saved pictures upside down", "vertical_flip");
    }
    if settings.has("colour") {
        omissions.add("its colouring shader", "colour");
    }
    for (key, plain) in [("brightness", 0.0), ("contrast", 0.0), ("exposure", 0.0), ("gamma", 1.0)] {
        if settings.real(&format!("postprocessing.{key}"), plain)? != plain {
            omissions.add(key, &format!("postprocessing.{key}"));
        }
    }
    // A larger one moves only the colours.
    if settings.real("bailout.escape_radius", 2.0)? < 2.0 {
        omissions.add("a small escape radius", "escape_radius");
    }
    let is_known = |path: &str| {
        is_among(path, HARMLESS) || path.split_once('.').is_some_and(|(table, _)| is_among(table, HARMLESS_TABLES))
    };
    settings.paths().iter().filter(|path| !is_known(path)).for_each(|path| omissions.add_unknown(path));
    for path in settings.tables("formula")?.into_iter().flat_map(Settings::paths) {
        if !is_among(&path, "abs_x abs_y neg_x neg_y power opcodes") {
            omissions.add_unknown(&format!("formula.{path}"));
        }
    }
    Ok(omissions)
}

pub fn read(settings: Settings, notes: &mut Vec<String>) -> Result<Location> {
    let steps: Vec<Step> = settings.tables("formula")?.into_iter().map(step).collect::<Result<_>>().about("formula")?;
    let hybrid = if steps.is_empty() { Hybrid::default() } else { formula::shortest(steps)? };
    if settings.flag("transform.exponential_map")? {
        return unsupported("the exponential map plane");
    }
    omissions(settings)?.report(notes);
    let (mirror, degrees) = (settings.flag("transform.reflect")?, settings.real("transform.rotate", 0.0)?);
    let (re, im) = (settings.decimal("location.real", "0")?, settings.decimal("location.imag", "0")?);
    let image = [settings.real("image.width", 1024.0)?, settings.real("image.height", 576.0)?];
    let rotation = framing::angle(if mirror { -degrees } else { degrees });
    // It stretches the picture before it turns it.
    let angle = settings.real("transform.stretch_angle", 0.0)? + rotation;
    Ok(Location {
        formula: hybrid.into(),
        mirror,
        rotation,
        skew: formula::stretched_by(settings.real("transform.stretch_amount", 0.0)? / CENTS, angle)?,
        iterations: Some(settings.iterations("bailout.iterations", 1024, notes)?),
        ..framing::zoomed(re, im, &settings.zoom("location.zoom")?, Some(image))?
    })
}

pub fn write(location: &Location, hybrid: &Hybrid, iterations: u64) -> String {
    let Location { re, im, mirror, rotation, skew, .. } = location;
    let (zoom, [width, height]) = framing::zoom_of(location);
    let rotate = framing::angle(if *mirror { -rotation } else { *rotation });
    let stretch_angle = if skew.is_none() { 0.0 } else { framing::angle(skew.angle - rotation) };
    let stretch_amount = CENTS * skew.stretch.log2() / 2.0;
    let blocks: String = hybrid.steps().iter().filter(|_| !hybrid.is_quadratic()).map(block).collect();
    format!(
        "program = \"fraktaler-3\"\n\
         location.real = \"{re}\"\n\
         location.imag = \"{im}\"\n\
         location.zoom = \"{zoom}\"\n\
         bailout.iterations = {iterations}\n\
         bailout.maximum_reference_iterations = {iterations}\n\
         bailout.maximum_perturb_iterations = {iterations}\n\
         bailout.maximum_bla_steps = {iterations}\n\
         transform.reflect = {mirror}\n\
         transform.rotate = {rotate:?}\n\
         transform.stretch_angle = {stretch_angle:?}\n\
         transform.stretch_amount = {stretch_amount:?}\n\
         image.width = {width}\n\
         image.height = {height}\n\
         {blocks}"
    )
}
