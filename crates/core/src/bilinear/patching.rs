//! Finds the longest [`Patch`] of a view, by taking a grid of samples along and fitting them now and then.

use super::grid::{Grid, fit};
use super::{Patch, Plan, Shadow, Start};
use crate::formula::{Pair, Tangent};
use crate::frame::Frame;
use crate::number::{Complex64, WideMatrix, power_of_two};
use crate::skip::{Length, MARGIN};
use crate::task::{Cancelled, Task};

/// The first fit is tried after this many moves, since fewer cost less than a patch. Later ones are this share apart.
const FIRST_FIT: u64 = 48;
const FIT_SHARE: u64 = 32;
/// What a sample pays for a term, and for a move along a track, in direct steps.
const TERM_WORK: f64 = 0.5;
const MOVE_WORK: f64 = 3.0;
/// From a track, samples go on directly only once they are this many bits apart. That leaves room for a pass just
/// outside the guard, and for the rounding of c in as many steps again.
const APART_EXPONENT: i32 = -24;
const APART_PER_STEP_EXPONENT: i32 = -36;
/// No sample between the grid's has escaped while all of those are within this.
const LARGEST_NORM: f64 = 13.0 * 13.0;
/// Offsets that have shrunk by this many bits are attracted to a cycle, which only direct steps notice.
const ATTRACTED_BITS: f64 = -40.0;

#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Samples<'a> {
    Direct { z: Tangent<Grid, 0>, c: Pair<Grid>, steps: u64, gain: f64 },
    Shadow(Shadow<'a, Grid, 0>, u64),
}

impl Samples<'_> {
    /// Takes one step or block, and says whether all the samples are still together.
    fn advance(&mut self, plan: &Plan) -> bool {
        match self {
            Self::Direct { z, c, steps, gain } => {
                let (step, corner) = (&plan.steps[plan.phase(*steps)], z.value.re.0[0].hypot(z.value.im.0[0]));
                if *steps > 0 {
                    *gain += f64::from(step.power()).log2() + f64::from(step.power() - 1) * corner.log2();
                }
                z.step(step.opcodes(), *c, &[]);
                *steps += 1;
                *gain > ATTRACTED_BITS && z.value.norm().greatest() < LARGEST_NORM
            }
            Self::Shadow(shadow, _) => {
                let norm = shadow.offset.value.norm().greatest();
                norm <= shadow.leaving_norm() && {
                    shadow.advance(norm);
                    true
                }
            }
        }
    }

    /// With the steps so far.
    fn points(&self) -> (Pair<Grid>, u64) {
        match self {
            Self::Direct { z, steps, .. } => (z.value, *steps),
            Self::Shadow(shadow, first_steps) => {
                let (z, unit) = shadow.z();
                (z.value.scaled(power_of_two(unit)), first_steps + shadow.index as u64)
            }
        }
    }
}

/// None if it would not pay. No sample slips by more than `tolerance` times the view's radius.
pub(super) fn longest(
    plan: &Plan,
    frame: &Frame,
    tolerance: f64,
    length: Length,
    task: &Task,
) -> Result<Option<Patch>, Cancelled> {
    let radius_in_pixels = frame.radius_in_pixels() * MARGIN;
    let square = [frame.right, frame.down].map(|axis| axis * radius_in_pixels * plan.placing.pixel);
    let Some(axes) = WideMatrix::new(square, 0).inverse().map(|inverse| inverse.in_units(0)) else { return Ok(None) };
    let (points, origin) = (Grid::points(), -(axes[0] * plan.placing.centre.re + axes[1] * plan.placing.centre.im));
    let v = points.mapped_plus(square, points.filled(plan.placing.centre));
    let (mut samples, work) = match (&plan.start, Shadow::from_start(plan, v, [])) {
        (Start::Patch(plain), _) => {
            let c = v.scaled_plus(plan.placing.constant_spread, v.filled(plan.placing.constant));
            (Samples::Direct { z: plain.at(v, &[]), c, steps: 0, gain: 0.0 }, 1.0)
        }
        (_, Some((shadow, steps))) => (Samples::Shadow(shadow, steps), MOVE_WORK),
        _ => return Ok(None),
    };
    let (mut best, mut next_fit) = (None, FIRST_FIT);
    for moves in 1..length.iterations.min(length.patience) {
        if !samples.advance(plan) {
            break;
        }
        if moves < next_fit {
            continue;
        }
        task.check()?;
        next_fit += (moves / FIT_SHARE).max(8);
        let (z, steps) = samples.points();
        let corners =
            Complex64::new(z.re.0[0], z.im.0[0]) - Complex64::new(z.re.0[z.re.0.len() - 1], z.im.0[z.im.0.len() - 1]);
        let least = power_of_two(APART_EXPONENT).max(steps as f64 * power_of_two(APART_PER_STEP_EXPONENT));
        let is_apart = |spread: f64| matches!(samples, Samples::Direct { .. }) || spread >= least * radius_in_pixels;
        // Until then, a fit would only measure rounding.
        if !is_apart(corners.norm()) {
            continue;
        }
        let Some((rows, spread)) = fit(&z, tolerance).filter(|_| z.norm().greatest() < LARGEST_NORM) else { break };
        let terms: usize = rows.iter().map(Vec::len).sum();
        let saving = moves as f64 * work - terms as f64 * TERM_WORK;
        if is_apart(spread) && best.as_ref().is_none_or(|(best, _)| saving > *best) && saving > 0.0 {
            best = Some((saving, Patch { steps, origin, axes, rows }));
        }
    }
    Ok(best.map(|(_, patch)| patch))
}
