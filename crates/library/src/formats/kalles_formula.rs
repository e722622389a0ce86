//! The formula of a `.kfr`: a numbered one, or a hybrid.
//!
//! A hybrid reads `start/repeats|line|line/repeats|line`. The lines of a stanza are composed before c is added, and
//! after the last stanza it goes on from the one numbered `start`.

use std::iter;

use cardioid_core::formula::{Hybrid, Step};

use super::error::{Result, malformed, quoted, unsupported};
use super::kalles_settings::Settings;
use super::{formula, kalles_line, kalles_types};

/// As many as its editor and its OpenCL code hold.
const MOST_STANZAS: usize = 4;
/// Steps are written out to find the cycle in them. This is far more than a cycle can have.
const MOST_REPEATS: usize = 1000;

fn stanza(text: &str) -> Result<Vec<Step>> {
    let parts = text.split_once('|').and_then(|(repeats, lines)| Some((repeats.trim().parse::<usize>().ok()?, lines)));
    let Some((repeats @ 1.., lines)) = parts else {
        return malformed(format!("HybridFormula: {} is no stanza", quoted(text)));
    };
    let Some(lines) = lines.split('|').map(kalles_line::read).collect::<Option<Vec<_>>>() else {
        return unsupported(format!(
            "a hybrid formula with a sum, quotient, product or factor as in {}",
            quoted(lines)
        ));
    };
    Ok(iter::repeat_n(Step::new(lines.concat())?, repeats.min(MOST_REPEATS)).collect())
}

fn hybrid(text: &str) -> Result<Hybrid> {
    let (start, stanzas) = text.split_once('/').unwrap_or_default();
    let stanzas: Vec<&str> = stanzas.split('/').collect();
    let start = start.trim().parse().ok().filter(|start| *start < stanzas.len() && stanzas.len() <= 64);
    let Some(start) = start else { return malformed(format!("HybridFormula: {} is no hybrid", quoted(text))) };
    let steps = |stanzas: &[&str]| stanzas.iter().copied().map(stanza).collect::<Result<Vec<_>>>();
    let (opening, mut cycle) = (steps(&stanzas[..start])?.concat(), steps(&stanzas[start..])?.concat());
    let lead = opening.len() % cycle.len();
    cycle.rotate_right(lead);
    // Every first step takes 0 to c.
    if opening.iter().zip(cycle.iter().cycle()).skip(1).any(|(step, usual)| step != usual) {
        return unsupported("a hybrid formula whose opening steps never come again");
    }
    formula::shortest(cycle)
}

pub fn read(settings: &Settings) -> Result<Hybrid> {
    if settings.is_set("UseHybridFormula")? {
        return hybrid(settings.get("HybridFormula").unwrap_or_default());
    }
    let number = |key: &str, default: f64| Result::Ok(settings.real(key)?.unwrap_or(default));
    let kind = number("FractalType", 0.0)?;
    if f64::from(kind as u32) != kind {
        return malformed(format!("FractalType must be a whole number, not {kind}"));
    }
    let factor = [number("FactorAR", 1.0)?, number("FactorAI", 0.0)?];
    Ok(kalles_types::step(kind as u32, formula::whole_power(number("Power", 2.0)?)?, factor)?.into())
}

/// A numbered formula where there is one, since every version reads those and draws them faster.
pub fn write(hybrid: &Hybrid) -> Result<Vec<(&'static str, String)>> {
    let cycle = hybrid.cycle();
    let kind = kalles_types::number(&cycle[0]).filter(|_| cycle.len() == 1);
    let power = if kind.is_some() { cycle[0].power() } else { 2 };
    let mut settings = vec![
        ("FractalType", kind.unwrap_or(0).to_string()),
        ("Power", power.to_string()),
        ("UseHybridFormula", u8::from(kind.is_none()).to_string()),
    ];
    if kind.is_none() {
        let stanza = |run: &[Step]| match kalles_line::write(&run[0]) {
            Some(lines) => Ok(format!("{}|{lines}", run.len())),
            None => malformed(format!("Kalles Fraktaler has no way to spell the step \"{}\"", run[0])),
        };
        let stanzas = cycle.chunk_by(Step::eq).map(stanza).collect::<Result<Vec<_>>>()?;
        if stanzas.len() > MOST_STANZAS {
            let count = stanzas.len();
            return malformed(format!(
                "Kalles Fraktaler holds {MOST_STANZAS} runs of equal steps, and this hybrid has {count}"
            ));
        }
        settings.push(("HybridFormula", format!("0/{}", stanzas.join("/"))));
    }
    Ok(settings)
}
