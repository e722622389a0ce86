//! One of XaoS's formulas with a file's start, bailout and colourings, as the text of a typed formula.
//!
//! XaoS tests z before each step, so the step whose test fails is one more than its count. Most of its colourings are
//! arithmetic on the last z. Those are written into the text, whose `escape_time` is then an entry of the palette.

use std::f64::consts::TAU;

use super::xaos_formulas::{Kind, Smoothing};
use super::xaos_look::{FIRST_ENTRY, Modes, TURN};

/// An entry for the angle of a number, from the imaginary axis.
fn by_angle(of: &str) -> String {
    format!("{} + {}*imag(log({of}))", 0.75 * TURN, TURN / TAU)
}

/// Where the count alone will not do.
fn outside(kind: &Kind, mode: usize) -> Option<String> {
    let between = |size: &str, scale: &str| {
        format!("count + log(bailout/(before{scale} + 0.000001))/log(({size} + 0.000001)/(before{scale} + 0.000001))")
    };
    let smooth = match kind.smoothing {
        Smoothing::None => None,
        Smoothing::Of(size) => Some(between(size, "")),
        Smoothing::Magnet => Some(between("|z|/40000", "/2500")),
    };
    Some(match mode {
        1 => "count + real(z)".into(),
        2 => "count + imag(z)".into(),
        3 => "count + real(z)/imag(z)".into(),
        4 => "count + real(z) + imag(z) + real(z)/imag(z)".into(),
        5 => "count + (maxit - 2*count)*(imag(z) > 0)".into(),
        6 => "count + (maxit - 2*count)*(abs(real(z)) < 2 || abs(imag(z)) < 2)".into(),
        7 => "16*sqrt(log(|z|)/count)".into(),
        8 => by_angle("flip(z)"),
        9 => smooth?,
        10 => format!("256*log(256*({}))/log(256*maxit)", smooth?),
        _ => return None,
    })
}

fn inside(mode: usize) -> Option<String> {
    const PRODUCT: &str = "real(z)*imag(z)*real(a)*imag(a)";
    Some(match mode {
        1 => "|z|*floor(maxit/2) + 1".into(),
        // The angle stands in for true colours, since a plain inside would leave many such pictures empty.
        2 | 10.. => by_angle("flip(z)"),
        3 => "100/256 + 10*real(z)/imag(z)".into(),
        4 => "maxit/256 + 64*(abs(abs(imag(a)) - abs(real(z))) + abs(imag(a) - abs(imag(z))))".into(),
        5 => format!("256*sin({PRODUCT} + pi/2*(floor(10*|z|) != 2*floor(5*|z|)))"),
        6 => "256*|z|*cos(real(z)^2)".into(),
        7 => "256*sin(real(z^2))".into(),
        8 => format!("64*atan({PRODUCT})"),
        9 => {
            let is_odd = "(floor(40*abs(z)) - 2*floor(20*abs(z)))";
            by_angle(&format!("z + (flip(z) - z)*(real{is_odd} != imag{is_odd})"))
        }
        _ => return None,
    })
}

pub struct Text {
    pub source: String,
    /// Whether the escape time is an entry of the palette, counted from [`FIRST_ENTRY`].
    pub is_indexed: bool,
}

fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("  {line}\n")).collect()
}

/// With `is_perturbed`, `p1` is added to the start in the Mandelbrot set.
pub fn write(kind: &Kind, modes: &Modes, is_perturbed: bool) -> Text {
    let start = match (kind.starts_at_zero, is_perturbed) {
        (true, true) => "p1",
        (true, false) => "0",
        (false, true) => "c + p1",
        (false, false) => "c",
    };
    let start = format!("if (ismand)\n  z = {start}\nelse\n  z = pixel\nendif");
    let (outside, inside) = (outside(kind, modes.outside), inside(modes.inside));
    let is_smooth = matches!(modes.outside, 9 | 10) && outside.is_some();
    let is_magnet = kind.smoothing == Smoothing::Magnet;
    let is_indexed = outside.is_some() || inside.is_some() || is_magnet;
    let (mut init, mut step, mut stop) = (vec![start], vec![kind.step.to_string()], Vec::new());
    init.extend(kind.test.contains("bailout").then(|| format!("bailout = {}", modes.bailout)));
    init.extend(matches!(modes.inside, 4 | 5 | 8).then(|| "a = c".into()));
    init.extend(Some(kind.init.to_string()).filter(|lines| !lines.is_empty()));
    if is_smooth {
        let size = if let Smoothing::Of(size) = kind.smoothing { size } else { "|z|" };
        init.push("before = 0".into());
        step.insert(0, format!("before = {size}"));
    }
    if is_indexed {
        init.push("count = 0".into());
        step.push("count = count + 1".into());
        if is_magnet && !is_smooth {
            stop.push("if (|z| >= 10000)\n  z = z*0.08/bailout, count = maxit - count - 1\nendif".into());
        }
        stop.push(format!("escape_time = abs({} + {})", -FIRST_ENTRY, outside.as_deref().unwrap_or("count")));
    }
    if let Some(inside) = inside {
        let shrink = if is_magnet { "  z = z*0.08/bailout\n" } else { "" };
        step.push(format!(
            "if (count >= maxit)\n{shrink}  escape_time = abs({} + {inside}), stays = 0\nendif",
            -FIRST_ENTRY
        ));
    }
    let stop = if is_indexed { format!("else\n{}", indented(&stop.join("\n"))) } else { String::new() };
    let (init, step) = (init.join("\n"), indented(&step.join("\n")));
    Text { source: format!("{init}\n:\nstays = {}\nif (stays)\n{step}{stop}endif\nstays\n", kind.test), is_indexed }
}
