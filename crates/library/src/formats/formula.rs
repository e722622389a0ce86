//! A formula and a skew, as people type them and as other programs' files spell them.

use cardioid_core::classics::Classic;
use cardioid_core::formula::{Formula, FormulaError, Hybrid, Named, Opcode, Part, Step};
use cardioid_core::location::LocationError;
use cardioid_core::skew::Skew;

use super::error::{Result, malformed, quoted, unsupported};
use super::number;
use super::omissions::is_among;
use super::text::pattern;

/// Absolute values and then negations of the real and the imaginary part, as both Fraktalers have them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Folds {
    pub abs: [bool; 2],
    pub negate: [bool; 2],
}

impl Folds {
    pub const NONE: Self = Self { abs: [false; 2], negate: [false; 2] };

    pub fn opcodes(self) -> Vec<Opcode> {
        let parts = |flags: [bool; 2]| [Part::Re, Part::Im].into_iter().filter(move |part| flags[*part as usize]);
        parts(self.abs).map(Opcode::Fold).chain(parts(self.negate).map(Opcode::Negate)).collect()
    }

    /// What is left to do after `first`, unless that loses a sign that these keep.
    pub fn after(self, first: Self) -> Option<Self> {
        let abs = [0, 1].map(|part| self.abs[part] && !first.abs[part]);
        let negate = [0, 1].map(|part| self.negate[part] != (first.negate[part] && !abs[part]));
        [0, 1].iter().all(|part| self.abs[*part] || !first.abs[*part]).then_some(Self { abs, negate })
    }
}

/// The family that people mean by a name such as "the Burning Ship fractal" or "z^2+c".
fn family(name: &str) -> Option<&'static Named> {
    let letters = name.trim().to_lowercase().replace([' ', '_'], "");
    Named::find(match pattern!(r"^(?:the)?(.*?)-?(?:julia)?-?(?:set|fractal)?$").captures(&letters)?.get(1)?.as_str() {
        "" if letters.contains("julia") => "mandelbrot",
        "mandel" | "z^2+c" | "z**2+c" | "z2+c" | "z²+c" => "mandelbrot",
        "perpendicularmandelbrot" => "perpendicular",
        "perpendicularburningship" => "perpendicular-ship",
        other => other,
    })
}

pub fn read(text: &str) -> Result<Formula> {
    match family(text) {
        Some(family) => Ok(Hybrid::from(family.step(2)?).into()),
        None => Classic::find(text).map_or_else(|| Ok(text.parse()?), |classic| Ok(classic.formula())),
    }
}

/// The same for a file, which may well name a formula that Cardioid lacks.
pub(super) fn named(text: &str) -> Result<Formula> {
    // Another program's Nova or Phoenix is not the classic of that name.
    let formula = read(text).ok().filter(|_| Classic::find(text).is_none());
    formula.map_or_else(|| unsupported(format!("the formula {}", quoted(text.trim()))), Ok)
}

/// A list of steps of any length, if it repeats few enough.
pub(super) fn shortest(mut steps: Vec<Step>) -> Result<Hybrid> {
    steps.truncate(Hybrid::cycle_of(&steps).len());
    Ok(Hybrid::new(steps)?)
}

/// What escaping orbits are raised to, for colourings that count steps to a bailout of their own. A hybrid's varies,
/// and is taken to be its highest.
pub(super) fn power(formula: &Formula) -> u32 {
    formula.hybrid().map_or(2, Hybrid::highest_power)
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

/// Of a program that lengthens one direction by `2^doublings`, and shortens the other as much.
pub(super) fn stretched_by(doublings: f64, angle: f64) -> Result<Skew> {
    if doublings == 0.0 { Ok(Skew::NONE) } else { stretched((2.0 * doublings).exp2(), angle) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_square_is_taken_for_the_mandelbrot_set() {
        assert!(["z^2 + c", "Z**2+C", "z² + c"].iter().all(|text| read(text).unwrap() == Formula::default()));
        assert!(!read("z*2 + c").unwrap().is_quadratic());
        assert!(read("z^2 +* c").is_err());
    }
}
