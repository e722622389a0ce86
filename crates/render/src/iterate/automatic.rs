//! Automatic iterations: the limit doubles while a probe of the view leaves samples undecided.

use cardioid_core::frame::Frame;
use cardioid_core::location::{Location, MAX_ITERATIONS};
use cardioid_core::task::{Cancelled, Task};

use super::cpu::Cpu;
use super::{Field, Points, Scene, UNFINISHED};

const PROBE_SAMPLES: usize = 6000;
/// The limit is enough once this share of the probe, or less, is undecided.
const UNDECIDED_SHARE: f64 = 0.001;
/// Doubling stops at this many steps, or at this many of the view's longest jump.
const MOST_STEPS: u32 = 1 << 20;
const MOST_JUMPS: u32 = 1 << 13;

/// Beside a parabolic point an orbit lingers almost forever, and a shallow view must not wait for it.
/// Elsewhere the length that a reference needs grows with about the square of the depth.
pub(super) fn longest_reference(frame: &Frame) -> u32 {
    let depth = f64::from(-frame.pixel.exponent).max(32.0);
    (1024.0 * depth * depth).min(1e9) as u32
}

pub(super) fn iterations(location: &Location, scene: &Scene, task: &Task) -> Result<u32, Cancelled> {
    let plan = &scene.plan;
    let longest_jump = plan.stages.list.last().map_or(0, |stage| stage.jump.length);
    let cap = if plan.start.length >= scene.iterations {
        scene.iterations
    } else {
        // Near a minibrot its period is one repeated jump, so a far higher limit costs no more.
        let repeated =
            plan.stages.list.iter().rfind(|stage| stage.repeat[1] > 0.0).map_or(0, |stage| stage.jump.length);
        let by_jumps = repeated.saturating_mul(MOST_JUMPS).max(longest_jump.max(plan.start.length).saturating_mul(16));
        by_jumps.clamp(MOST_STEPS, MAX_ITERATIONS)
    };
    let zoom = 3.2f64.log10() - location.span.to_wide().log10();
    let mut limit = (300.0 + 120.0 * zoom).round().clamp(100.0, 1200.0) as u32;

    // The R2 sequence covers any shape of picture evenly.
    let size = scene.frame.size;
    let along = |index: usize, step: f64, side: u32| (0.5 + index as f64 * step).fract() * f64::from(side);
    let mut undecided: Vec<[f64; 2]> = (1..=PROBE_SAMPLES)
        .map(|index| {
            [along(index, 0.754_877_666_246_693, size.width), along(index, 0.569_840_290_998_053, size.height)]
        })
        .collect();
    let (mut field, mut escaped) = (Field::default(), 0);
    while limit < cap {
        field.resize(undecided.len(), scene.planes);
        Cpu::default().sample(scene, limit, Points::List(&undecided), &mut field, task)?;
        escaped += field.smooth.iter().filter(|time| time.is_finite()).count();
        let mut times = field.smooth.iter();
        undecided.retain(|_| times.next() == Some(&UNFINISHED));
        // Measured against the samples that escape, since a view may be mostly inside.
        if undecided.len() as f64 <= UNDECIDED_SHARE * escaped as f64 {
            break;
        }
        limit = limit.saturating_mul(2);
    }
    Ok(limit.min(cap))
}
