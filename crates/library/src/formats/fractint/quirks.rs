//! The text of one of Fractint's types, with the habits that decide its counts.

use cardioid_core::classics::maps::Map;
use cardioid_core::typed::Function;

use super::settings;
use super::types::{Side, Type};
use crate::formats::par::Entry;

/// A pixel's height, in the language.
pub const PIXEL: &str = "2/(real(magxmag)*imag(scrnmax))";

pub struct Spelled {
    pub source: String,
    /// How many of the first steps Fractint leaves uncounted.
    pub uncounted: u32,
    /// For a type that has its own colours: the palette's index, from `orbit_steps`.
    pub index: Option<&'static str>,
}

/// Brings `params` to the values that Fractint uses.
pub fn settle(kind: &Type, entry: &Entry, values: &mut [f64; 10]) {
    match kind.name {
        "newton" | "newtbasin" => values[0] = if values[0] < 2.0 { 3.0 } else { values[0].trunc() },
        "halley" => values[0] = values[0].trunc().max(2.0),
        "dividebrot5" => values[0] = values[0].trunc(),
        "marksmandel" | "marksjulia" => (values[2], values[3]) = (values[2].trunc().max(1.0), 0.0),
        "manzzpwr" | "julzzpwr" | "burning-ship" => (values[2], values[3]) = (values[2].trunc(), 0.0),
        "quat" | "hypercomplex" => (values[0], values[1], values[4], values[5]) = (0.0, 0.0, 0.0, 0.0),
        "volterra-lotka" => (values[0], values[1]) = (values[0].clamp(0.0, 1.0), values[1].clamp(0.0, 1.0)),
        "popcornjul" if settings::version(entry) <= 1960.0 => (values[1], values[2], values[3]) = (0.0, 3.0, 0.0),
        _ => {}
    }
}

/// The size of z that `bailoutest` compares with the bailout. `or` and `and` compare two.
pub fn size(entry: &Entry) -> &'static str {
    match settings::method(entry, "bailoutest").as_deref() {
        Some("real") => "|real(z)|",
        Some("imag") => "|imag(z)|",
        Some("manh") => "|abs(real(z)) + abs(imag(z))|",
        Some("manr") => "|real(z) + imag(z)|",
        _ => "|z|",
    }
}

fn bailout_test(entry: &Entry, bailout: f64) -> String {
    match settings::method(entry, "bailoutest").as_deref() {
        Some("or") => format!("|real(z)| < {bailout} && |imag(z)| < {bailout}"),
        Some("and") => format!("(|real(z)| < {bailout}) || (|imag(z)| < {bailout})"),
        _ => format!("{} < {bailout}", size(entry)),
    }
}

/// c fn(z) is only tested in the direction in which that function runs away.
fn function_test(kind: &Type, entry: &Entry, function: Function, bailout: f64) -> String {
    let [across, up] = ["real", "imag"].map(|part| format!("|{part}(z)| < {bailout}"));
    match function.name() {
        "sin" | "cosxx" => up,
        "cos" if kind.side == Side::Julia => up,
        "sinh" | "cosh" => across,
        "exp" if settings::version(entry) > 2002.0 => "abs(real(z)) < 8 && abs(imag(z)) < 1000".into(),
        "exp" => format!("abs(real(z)) < 640 && abs(imag(z)) < 1e8 && (real(z) < {bailout} || cos(imag(z)) < 0)"),
        _ => format!("{across} && {up}"),
    }
}

/// Its degree is 0, or else at least 2 or at most -3. The real form keeps its second constant in imag(c).
fn phoenix_step(is_real: bool, degree: f64) -> String {
    let (constant, factor) = if is_real { ("real(c)", "imag(c)") } else { ("c", "p1") };
    let first = match degree.trunc() {
        degree @ 2.0.. => format!("z^{}*(z + {constant})", degree - 1.0),
        degree @ ..=-3.0 => format!("z^{}*(z^2 + {constant})", -degree - 2.0),
        _ => format!("z^2 + {constant}"),
    };
    format!("next = {first} + {factor}*last\nlast = z\nz = next")
}

/// The statement that starts z, and whether the first step is then uncounted.
fn start(kind: &Type, entry: &Entry, values: &[f64; 10]) -> (String, bool) {
    let is_book =
        kind.follows_the_book() && settings::inside(entry).starts_with("bof") && !settings::is_on(entry, "nobof");
    let given = settings::method(entry, "initorbit").map(|start| match start.as_str() {
        "pixel" => "c".into(),
        _ => {
            let [re, im] = [0, 1].map(|part| settings::number(entry, "initorbit", part).unwrap_or(0.0));
            format!("({re:?}, {im:?})")
        }
    });
    let start = if is_book { "0".into() } else { given.unwrap_or(kind.map.start.into()) };
    match (kind.side, values[0], values[1]) {
        (Side::Plain, ..) => (format!("z = {}", kind.map.start), false),
        (Side::Julia, ..) => {
            (format!("if (ismand)\n  z = {}\nelse\n  z = pixel\nendif", kind.map.start), kind.name == "julia")
        }
        (Side::Mandelbrot, 0.0, 0.0) => (format!("z = {start}"), is_book),
        (Side::Mandelbrot, re, im) => (format!("z = {start} + ({re:?}, {im:?})"), is_book),
    }
}

const BASIN: &str = "root = round(imag(log(last))*real(p1)/(2*pi))\nroot = root + real(p1)*(root < 0)\n\
    orbit_index = 1 + root + (imag(p1) != 0)*8*(orbit_steps - 2*floor(orbit_steps/2) - floor(root/8))";
const COMPLEX_BASIN: &str = "root = real(last) + flip(imag(last)*(abs(imag(last)) >= 0.01))\n\
    root = 2 + round(imag(log(root)*p1)/(2*pi))\norbit_index = root + 128*(root < 0)";
const RINGS: &str =
    "ring = trunc(real(p1)*|z|)\nring = ring - 256*floor(ring/256)\norbit_index = (ring + (ring == 0))*(ring <= maxit)";

pub fn spell(kind: &Type, entry: &Entry, values: &[f64; 10], function: Function) -> Spelled {
    let bailout = settings::bailout(entry, kind.bailout + if kind.name == "mandelbrotmix4" { values[5] } else { 0.0 });
    let mut step = kind.map.step.to_owned();
    let mut before_step = |test: String| {
        step = format!("goes_on = {test}\nif (goes_on)\n  {}\nendif", step.replace('\n', "\n  "));
        "goes_on".to_owned()
    };
    let test = match kind.name {
        "mandelfn" | "lambdafn" => before_step(function_test(kind, entry, function, bailout)),
        "quat" | "quatjul" => before_step(format!("|z| + |w| <= {bailout}")),
        "unity" => before_step(format!("|z| <= 2 && abs(|z| - 1) >= {PIXEL}")),
        "hypercomplex" | "hypercomplexj" => format!("|z| + |w| <= {bailout}"),
        "newton" | "newtbasin" => "|z - 1| >= 0.3*pi/real(p1)".into(),
        "complexnewton" | "complexbasin" => "|z - p2| >= 0.001".into(),
        "halley" => "abs((|z|) - (|last|)) >= real(p2)".into(),
        "circle" => "0 > 1".into(),
        name if name.starts_with("magnet") => format!("({}) && |z - 1| >= 1/32768", bailout_test(entry, bailout)),
        _ => bailout_test(entry, bailout),
    };
    match kind.name {
        "phoenix" | "mandphoenix" => step = phoenix_step(true, values[2]),
        "phoenixcplx" | "mandphoenixclx" => step = phoenix_step(false, values[4]),
        _ => {}
    }
    let index = match kind.name {
        "newtbasin" => Some(BASIN),
        "complexbasin" => Some(COMPLEX_BASIN),
        "circle" => Some(RINGS),
        _ => None,
    };
    let (first, is_uncounted) = start(kind, entry, values);
    Spelled { source: Map { step: &step, ..kind.map }.source(&first, &test), uncounted: is_uncounted.into(), index }
}
