//! Where a view's black bulbs are, and their periods.
//!
//! An orbit near a bulb's edge takes hundreds of periods to settle, but with the period known, a few suffice to
//! prove that it will. The map only says which period to try: every sample is still proved on its own.

use cardioid_core::formula::quadratic;
use cardioid_core::number::Complex64;
use cardioid_core::task::{Cancelled, Task};

use super::bulb_map::Bulbs;
use super::cpu::Cpu;
use super::scene::JumpScene;
use super::{Field, Points, UNFINISHED, measure};

const PROBE_SAMPLES: u64 = 900;
/// A proof costs about this many periods of plain iteration, so it is not tried under a lower limit.
const PROOF_PERIODS: u64 = 24;
/// A proof for one sample leaves the other SIMD lanes idle, so it costs about this many.
const LONE_PROOF_PERIODS: u64 = 256;
/// About how many periods an orbit takes to settle without one.
const SETTLING_PERIODS: u64 = 200;
/// Looking a sample up in the map costs about this many steps.
const MAP_STEPS: u64 = 50;
/// The start jump ends at about the period of the largest bulb in view. Those of up to this many times it are sought.
const PERIOD_RANGE: u64 = 4;
/// Whatever that jump's length, the longest period that is sought lies between these.
const LONGEST_PERIOD: [u64; 2] = [1 << 10, 1 << 16];
/// After this many periods of the plane, orbits in all but the quickest bulbs have yet to settle.
const PROBE_PERIODS: u64 = 400;
/// 2³² over the golden ratio, whose multiples scatter evenly.
const SCATTER: u32 = 0x9E37_79B9;
/// The search ends after this many slow samples that turned out to be in no bulb.
const MOST_FAILURES: usize = 16;

/// The steps at which the orbit of 0 comes nearer 0 than ever before. A bulb's period is among them.
pub(super) fn candidate_periods(constant: Complex64, longest: u32) -> impl Iterator<Item = u32> {
    let (mut z, mut nearest) = (Complex64::ZERO, f64::INFINITY);
    (1..=longest).filter(move |_| {
        z = quadratic::step(&z, &constant);
        let before = nearest;
        nearest = nearest.min(z.norm_sqr());
        nearest < before
    })
}

/// Seeks a slow sample's own period, for a small share of the `steps` that it has had. Returns the steps in which it
/// would settle, if it is in a bulb.
pub(super) fn prove_alone(cpu: &Cpu, scene: &JumpScene, position: [f64; 2], steps: u64) -> Option<f64> {
    let plane = scene.plan.inner.filter(|plane| plane.is_exact(scene.plan.placing.pixel))?;
    let constant = plane.at(scene.offset(position));
    let (most, mut tried) = ((steps / plane.period / LONE_PROOF_PERIODS).min(LONGEST_PERIOD[1]) as u32, 0);
    let is_affordable = |period: &u32| {
        tried += period;
        tried <= most
    };
    candidate_periods(constant, most).take_while(is_affordable).find_map(|period| {
        let multiplier = cpu.multipliers(&[constant], period)[0]?;
        Some(measure::settling(f64::from(period) * plane.period as f64, multiplier))
    })
}

impl Bulbs {
    pub fn find(scene: &JumpScene, task: &Task) -> Result<Self, Cancelled> {
        let points = Points::spread_over(scene.frame.size, PROBE_SAMPLES);
        let exact_plane = scene.plan.inner.filter(|plane| plane.is_exact(scene.plan.placing.pixel));
        let (Some(plane), Points::Grid { first, step, columns, rows }) = (exact_plane, points) else {
            return Ok(Self::default());
        };
        let (steps, iterations) = (scene.plan.start.length * PERIOD_RANGE, scene.limit.iterations);
        let longest = (steps / plane.period).clamp(LONGEST_PERIOD[0], LONGEST_PERIOD[1]);
        let longest = longest.min(iterations / plane.period / PROOF_PERIODS) as u32;
        let limit = (steps + plane.period * PROBE_PERIODS).min(iterations);
        let (cpu, mut field) = (Cpu::default(), Field::default());
        cpu.sample(scene, limit, points, &mut field, task)?;

        let mut slow = Vec::new();
        points.for_each(0..points.count(), |index, position| {
            if field.smooth[index] == UNFINISHED {
                slow.push((index, plane.at(scene.offset(position))));
            }
        });
        // Scattered, so that one patch of slow outside does not use up the failures.
        slow.sort_by_key(|(index, _)| (*index as u32).wrapping_mul(SCATTER));

        let (columns, rows) = (columns as usize + 1, rows as usize + 1);
        let mut bulbs = Self { corner: first.map(|first| first - step), side: step, columns, periods: Vec::new() };
        let (mut failures, mut steps_saved) = (0, 0);
        while let Some(&(_, constant)) = slow.last().filter(|_| failures < MOST_FAILURES) {
            task.check()?;
            let Some(period) =
                candidate_periods(constant, longest).find(|period| cpu.multipliers(&[constant], *period)[0].is_some())
            else {
                failures += 1;
                slow.pop();
                continue;
            };
            let constants: Vec<_> = slow.iter().map(|(_, constant)| *constant).collect();
            let mut proofs = cpu.multipliers(&constants, period).into_iter();
            bulbs.periods.resize(columns * rows, 0);
            for (index, _) in slow.extract_if(.., |_| proofs.next().flatten().is_some()) {
                steps_saved += (u64::from(period) * SETTLING_PERIODS).min(iterations / plane.period);
                let cell = index + index / (columns - 1);
                for around in [cell, cell + 1, cell + columns, cell + columns + 1] {
                    // Bulbs are found roughly from the largest down.
                    if bulbs.periods[around] == 0 {
                        bulbs.periods[around] = period;
                    }
                }
            }
        }
        Ok(if steps_saved > MAP_STEPS * PROBE_SAMPLES { bulbs } else { Self::default() })
    }
}
