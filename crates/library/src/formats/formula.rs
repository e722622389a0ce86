//! A formula and a skew, as people type them.

use cardioid_core::formula::{Formula, FormulaError};
use cardioid_core::location::LocationError;
use cardioid_core::skew::Skew;

use super::error::{Result, malformed};
use super::number;
use super::omissions::is_among;

/// Whether `name` is one of the usual ways to say z² + c.
fn is_plain(name: &str) -> bool {
    let letters = name.to_lowercase().replace([' ', '_', '^', '*'], "");
    is_among(letters.trim_end_matches("set").trim_end_matches('-'), "mandelbrot mandel julia z2+c z²+c")
}

pub fn read(text: &str) -> Result<Formula> {
    if is_plain(text.trim()) { Ok(Formula::default()) } else { Ok(text.parse()?) }
}

/// For a file that gives the power apart from the name.
pub(super) fn with_power(formula: &Formula, power: f64) -> Result<Formula> {
    let steps = formula.hybrid().map_or(&[][..], |hybrid| hybrid.steps());
    match (steps, steps.first().and_then(|step| step.named())) {
        ([_, ..], _) if steps.iter().all(|step| f64::from(step.power()) == power) => Ok(formula.clone()),
        ([step], Some(named)) if step.power() == 2 => Ok(Formula::BuiltIn(named.step(whole_power(power)?)?.into())),
        _ => malformed(format!("the power {power} is not that of the formula {formula}")),
    }
}

pub(super) fn whole_power(power: f64) -> Result<u32> {
    if f64::from(power as u32) == power { Ok(power as u32) } else { Err(FormulaError::Power(power.to_string()).into()) }
}

/// A stretch below 1 is its inverse, across the angle.
pub(super) fn stretched(stretch: f64, angle: f64) -> Result<Skew> {
    let skew = match stretch < 1.0 {
        true => Skew { angle: angle + 90.0, stretch: stretch.recip() },
        false => Skew { angle, stretch },
    };
    if skew.is_valid() { Ok(skew) } else { Err(LocationError::Skew.into()) }
}

/// `STRETCH,DEGREES` or `none`.
pub fn skew(text: &str) -> Result<Skew> {
    if is_among(text.trim(), "none 1") {
        return Ok(Skew::NONE);
    }
    match text.split(if text.contains(';') { ';' } else { ',' }).collect::<Vec<_>>()[..] {
        [stretch, angle] => stretched(number::real("the stretch", stretch)?, number::real("the angle", angle)?),
        _ => malformed("give a stretch and an angle, such as 4,30, or none"),
    }
}
