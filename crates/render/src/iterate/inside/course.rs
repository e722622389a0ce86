//! One sample's way through a plan's jumps, with derivatives, in numbers that no depth overflows.

use cardioid_core::formula::Arithmetic;
use cardioid_core::number::{Complex64, Wide, WideComplex};
use cardioid_core::skip::{Jump, Plan, Stage};

use super::jet::Jet;

const ZERO: WideComplex = WideComplex::ZERO;
pub const NOTHING: Jet<WideComplex> =
    Jet { z: ZERO, by_square: ZERO, by_constant: ZERO, by_square_twice: ZERO, by_both: ZERO, by_constant_twice: ZERO };
/// The relative errors of a step and of a jump, as powers of two.
const STEP_NOISE: i32 = -51;
const JUMP_NOISE: i32 = -44;
/// A narrow band drops the terms that second derivatives come from, so one this many wider is taken. A far wider one
/// would drop the landing.
const WIDER_BANDS: usize = 2;

/// Derivatives by the constant are by `v`.
#[derive(Clone, Copy)]
pub struct Course {
    pub jet: Jet<WideComplex>,
    pub steps: u64,
    /// How far rounding may have moved z.
    pub noise: WideComplex,
}

/// The value of `Σ terms[k] u^(k+1)`, and its two derivatives.
#[inline(always)]
fn series(terms: &[Complex64], u: Complex64) -> [Complex64; 3] {
    let horner = |[value, slope, bend]: [Complex64; 3], term: &Complex64| {
        [value * u + term, slope * u + value, bend * u + 2.0 * slope]
    };
    horner(terms.iter().rfold([Complex64::ZERO; 3], horner), &Complex64::ZERO)
}

/// The longest of at most `most` steps for a point with this square. None means a direct step.
#[inline(always)]
pub fn stage_for(plan: &Plan, square: WideComplex, most: u64) -> Option<&Stage> {
    let allowed = &plan.stages.list[..=plan.stages.find(square.abs().exponent)?];
    let longest = allowed.partition_point(|stage| stage.jump.length <= most).checked_sub(1)?;
    allowed[longest.saturating_sub(WIDER_BANDS)..]
        .iter()
        .find(|stage| stage.jump.length == allowed[longest].jump.length)
}

impl Course {
    /// Lands `jump` from `u`, after `steps`.
    #[inline(always)]
    pub fn landing(jump: &Jump, u: &Jet<WideComplex>, v: Complex64, steps: u64, noise: WideComplex) -> Self {
        let (plain, wide) = (u.z.to_complex(), |value: Complex64| WideComplex::new(value, jump.unit));
        let ([value, slope, bend], cross) = (series(&jump.terms, plain), series(&jump.cross_terms, plain));
        let (slope, bend, twist) = (wide(slope + v * cross[1]), wide(bend + v * cross[2]), wide(cross[1]));
        // What v adds by itself, beside its part in u.
        let by_v = Jet {
            by_constant: wide(cross[0] + 2.0 * v * jump.curve),
            by_both: twist * u.by_square,
            by_constant_twice: (twist * u.by_constant + wide(jump.curve)) * 2.0,
            ..NOTHING
        };
        let z = wide(jump.landing + value + v * (cross[0] + v * jump.curve));
        let rounding = WideComplex::new((jump.landing.l1_norm() + value.l1_norm()).into(), jump.unit + JUMP_NOISE);
        Self {
            jet: u.through(z, &slope, |first| bend * *first, &by_v),
            steps: steps + jump.length,
            noise: WideComplex::from((noise * slope).abs()) + rounding,
        }
    }

    /// The first move from `point`, of at most `most` steps.
    #[inline(always)]
    pub fn from_point(plan: &Plan, v: Complex64, point: WideComplex, most: u64) -> Self {
        Self::after_square(plan, v, &Jet { z: point * point, by_square: WideComplex::ONE, ..NOTHING }, 0, ZERO, most)
    }

    /// One move, which ends at the step `end` or before.
    #[inline(always)]
    pub fn next(&self, plan: &Plan, v: Complex64, end: u64) -> Self {
        let noise = self.noise * self.jet.z * 2.0;
        Self::after_square(plan, v, &self.jet.square_plus(&NOTHING), self.steps, noise, end - self.steps)
    }

    #[inline(always)]
    fn after_square(
        plan: &Plan,
        v: Complex64,
        square: &Jet<WideComplex>,
        steps: u64,
        noise: WideComplex,
        most: u64,
    ) -> Self {
        let Some(stage) = stage_for(plan, square.z, most) else {
            let z = square.z + (plan.placing.constant + plan.placing.constant_spread * v).into();
            let by_constant = square.by_constant + Wide::from(plan.placing.constant_spread).into();
            let noise = WideComplex::from(noise.abs()) + Wide::new(1.0, STEP_NOISE).into();
            return Self { jet: Jet { z, by_constant, ..*square }, steps: steps + 1, noise };
        };
        let factor = WideComplex::new(stage.square_scale.into(), -2 * stage.unit);
        let mut u = Jet::from_parts(square.parts().map(|part| part * factor));
        (u.z, u.by_constant) = (u.z + (stage.shift * v).into(), u.by_constant + stage.shift.into());
        Self::landing(&stage.jump, &u, v, steps, noise * factor)
    }

    /// The jet of the same orbit where points are in units of `2^unit`, and so squares in the square of that.
    pub fn in_units(&self, unit: i32) -> Jet<Complex64> {
        let (parts, units) = (self.jet.parts(), [1, -1, 1, -3, -1, 1]);
        Jet::from_parts(std::array::from_fn(|index| parts[index].in_units(units[index] * unit)))
    }
}
