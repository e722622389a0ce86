//! Kalles Fraktaler's numbered formulas, `FractalType`, as steps.

use std::ops::RangeInclusive;

use cardioid_core::formula::Step;

use super::error::{Result, unsupported};

/// The families that come in several powers, each with the highest that it has there.
const FAMILIES: [(&str, u32); 5] =
    [("mandelbrot", 10), ("burning-ship", 5), ("buffalo", 5), ("celtic", 5), ("tricorn", 5)];
const MANDELBAR: u32 = 4;
/// Its cubic Mandelbar negates the real part, and so is the usual one turned by a quarter.
const CUBIC_MANDELBAR: &str = "negx store sqr mul";

/// Those of one power.
const SPELLED: &[(u32, &str)] = &[
    (5, "celtic-tricorn"),
    (6, "perpendicular"),
    (7, "perpendicular-ship"),
    (8, "perpendicular-celtic"),
    (9, "perpendicular-buffalo"),
    (10, "absx store sqr mul absy negy"),
    (11, "heart:3"),
    (12, "absy store sqr mul"),
    (13, "store sqr mul absy"),
    (15, "absy sqr sqr"),
    (16, "heart:4"),
    (17, "perpendicular:4"),
    (18, "absy sqr sqr absx"),
    (19, "absx sqr sqr absx"),
    (20, "perpendicular-celtic:4"),
    (21, "sqr sqr absy"),
    (22, "celtic-tricorn:4"),
    (23, "sqr absx negy sqr"),
    (24, "sqr absx sqr"),
    (25, "sqr absx negy sqr absx"),
    (26, "sqr absx sqr absx"),
    (27, "heart:5"),
    (28, "perpendicular:5"),
    (29, "celtic-tricorn:5"),
    (30, "absx store sqr sqr mul absy negy"),
    (33, "store absx absy mul sqr"),
    (34, "absy sqr absx sqr"),
    (35, "absx sqr absx negy sqr"),
    (36, "absx sqr absx sqr"),
    (37, "absy sqr absx sqr absx"),
    (38, "absx sqr absx negy sqr absx"),
    (39, "absx sqr absx sqr absx"),
    (40, "store absx absy mul store sqr mul"),
    (51, "sqr store absx absy mul"),
    (54, "store absx absy mul"),
    (55, "store absx absy sqr mul"),
    (56, "store absx absy mul mul"),
    (58, "store absx absy mul sqr"),
    (59, "store absx absy mul mul mul"),
    (60, "store absx absy sqr sqr mul"),
    (62, "store absx absy mul sqr mul"),
    (63, "store absx absy mul mul mul mul"),
    (65, "store absx absy sqr mul sqr"),
    (66, "store absx absy mul store sqr mul"),
    (67, "store absx absy mul mul sqr"),
    (68, "store absx absy mul mul mul mul mul"),
];

/// What the others are called. The first range that fits counts.
const OTHERS: &[(RangeInclusive<u32>, &str)] = &[
    (14..=14, "Cubic Quasi Perpendicular"),
    (31..=31, "5th Quasi Perpendicular"),
    (32..=32, "5th Quasi Heart"),
    (41..=41, "HPDZ Buffalo"),
    (42..=50, "TheRedshiftRider"),
    (52..=53, "General Quadratic"),
    (54..=68, "Mothbrot"),
    (69..=70, "Abs General Quadratic"),
    (71..=71, "Omnibrot"),
    (72..=73, "Hidden Mandelbrot"),
    (74..=74, "Polarbrot"),
    (75..=79, "Mandelbrot Variation"),
    (80..=83, "Simon 0139-C"),
    (84..=86, "Cubic Quasi Perpendicular"),
    (87..=90, "Quintic Quasi Perpendicular"),
    (91..=91, "Separated Perpendicular"),
    (92..=92, "Exponential Mandelbrot"),
    (93..=93, "Cosbrot"),
    (94..=94, "Sinbrot"),
    (95..=95, "Talis"),
    (96..=96, "Newton Mandelbrot"),
    (97..=102, "Nova"),
];

/// `factor` is `FactorAR` and `FactorAI`, which some of them multiply by.
pub fn step(kind: u32, power: u32, factor: [f64; 2]) -> Result<Step> {
    let spelled = SPELLED.iter().find(|(known, _)| *known == kind);
    let text = match (kind, factor, FAMILIES.get(kind as usize), spelled) {
        (MANDELBAR, ..) if power == 3 => CUBIC_MANDELBAR.into(),
        (_, _, Some((family, _)), _) => format!("{family}:{power}"),
        (.., Some((_, text))) => (*text).into(),
        (52, [1.0, 0.0], ..) => "mandelbrot".into(),
        (52, [-1.0, 0.0], ..) => "tricorn".into(),
        (69, [1.0, 0.0], ..) => "burning-ship".into(),
        (69, [-1.0, 0.0], ..) => "absx absy negy sqr".into(),
        (74, [0.0, _], ..) => format!("mandelbrot:{power}"),
        _ => {
            let name = OTHERS.iter().find(|(kinds, _)| kinds.contains(&kind));
            return unsupported(match name {
                Some((_, name)) => format!("the formula {name} (FractalType {kind})"),
                None => format!("the formula FractalType {kind}"),
            });
        }
    };
    Ok(text.parse()?)
}

/// The `FractalType` that is `wanted` at its own power.
pub fn number(wanted: &Step) -> Option<u32> {
    let families = (0..).zip(FAMILIES).filter(|(_, (_, highest))| wanted.power() <= *highest).map(|(kind, _)| kind);
    let mut kinds = families.chain(SPELLED.iter().map(|(kind, _)| *kind));
    kinds.find(|kind| step(*kind, wanted.power(), [1.0, 0.0]).is_ok_and(|step| step == *wanted))
}
