//! The channels that are read from an attracting cycle, as a pass over the samples that did not escape.
//!
//! A sample tries the planes in view from the deepest outwards, each plain and then bent, and at last the plan's jumps.
//! Each says nothing unless its own error is far below the sample's distance from its component's edge.

mod course;
mod cycle;
mod jet;
mod julia;
mod jumps;
mod lanes;
mod plane;
mod search;
mod step;
#[cfg(test)]
mod tests;

use cardioid_core::channel::Channel;
use cardioid_core::location::Set;
use cardioid_core::number::Complex64;
use cardioid_core::skip::InnerPlane;
use cardioid_core::task::{Cancelled, Task};
use fearless_simd::Level;
use julia::Basins;
use jumps::Jumps;
use plane::Plane;
use rayon::prelude::*;
use search::{Miss, Space};
use step::Bends;

use super::field::Output;
use super::reading::Reading;
use super::scene::JumpScene;
use super::{Field, INSIDE, Points, Scene};

/// The samples in a batch. So many stay in the cache.
const BATCH: [usize; 2] = [64, 1024];
/// The start jump ends at about the period of the largest component in view, and one of this many times that is a speck.
const PERIOD_RANGE: u64 = 64;
/// The longest period that is sought in a plane lies between these, in its own steps.
const LONGEST_PERIOD: [u64; 2] = [1 << 10, 1 << 16];

/// A sample's place in its batch, and its `v`.
type Sample = (usize, Complex64);

/// Fills in the channels of the inside. `field` holds the escape times of `points`.
pub fn measure(
    level: Level,
    scene: &JumpScene,
    points: Points,
    field: &mut Field,
    task: &Task,
) -> Result<(), Cancelled> {
    if field.smooth.iter().all(|time| time.is_finite()) {
        task.advance(1.0);
        return Ok(());
    }
    let (plan, limit) = (scene.plan, scene.limit.iterations);
    let longest = match scene.set {
        Set::Mandelbrot => plan.start.length.saturating_mul(PERIOD_RANGE).min(limit / 2),
        Set::Julia => limit,
    };
    let plane = |inner: InnerPlane, bends: Option<Bends>| {
        let longest = (longest / inner.period).clamp(LONGEST_PERIOD[0], LONGEST_PERIOD[1]);
        Plane { inner, bends, pixel: plan.placing.pixel, longest, level, task }
    };
    let both = |inner: &InnerPlane| {
        [Some(plane(*inner, None)), Bends::of(plan, inner).map(|(inner, bends)| plane(inner, Some(bends)))]
    };
    let (planes, jumps) =
        (Vec::from_iter(plan.planes.iter().flat_map(both).flatten()), Jumps::new(plan, limit / 2, task));

    if scene.set == Set::Julia {
        let in_plane = search::cycles(&planes[planes.len() - 1], &[plan.placing.centre])?[0].ok();
        let (cycle, jumps) = match in_plane {
            None => (search::cycles(&jumps, &[Complex64::ZERO])?[0].ok(), Some(&jumps)),
            _ => (in_plane, None),
        };
        let basins = cycle.map(|cycle| Basins::new(scene, cycle, jumps, level, task)).transpose()?;
        return in_batches(scene, points, field, task, |samples, output| {
            let Some(basins) = &basins else { return Ok(()) };
            for ((place, _), reading) in samples.iter().zip(basins.readings(&offsets(&samples))?) {
                reading.inspect(|reading| reading.store(output, *place));
            }
            Ok(())
        });
    }

    // A plane that cannot tell the view's samples apart serves all or none of them. And where the limit ends within the
    // start jump they all cost nothing, so a search for each would be out of all proportion.
    let (mut useful, mut is_hopeless) = (Vec::new(), plan.start.length >= limit);
    for plane in planes {
        let is_blind = plane.inner.spread.norm() < plane.inner.error;
        let has_middle = (is_blind || is_hopeless) && search::cycles(&plane, &[plan.placing.centre])?[0].is_ok();
        is_hopeless &= !has_middle;
        useful.extend((has_middle || !is_blind).then_some(plane));
    }
    let needs_jumps = !useful.last().is_some_and(|plane| plane.inner.period == 1 && plane.is_final());
    in_batches(scene, points, field, task, |mut samples, output| {
        samples.retain(|(place, _)| !is_hopeless || output.smooth[*place] == INSIDE);
        for plane in &useful {
            samples = read(plane, samples, output, |miss| miss == Miss::Elsewhere || !plane.is_final())?;
        }
        if needs_jumps {
            read(&jumps, samples, output, |_| false)?;
        }
        Ok(())
    })
}

fn offsets(samples: &[Sample]) -> Vec<Complex64> {
    samples.iter().map(|(_, v)| *v).collect()
}

/// Hands `work` the samples that did not escape, on all threads.
fn in_batches(
    scene: &Scene,
    points: Points,
    field: &mut Field,
    task: &Task,
    work: impl Fn(Vec<Sample>, &mut Output) -> Result<(), Cancelled> + Sync,
) -> Result<(), Cancelled> {
    let size = (points.count() / (4 * rayon::current_num_threads())).clamp(BATCH[0], BATCH[1]);
    let mut output = field.output();
    let batches: Vec<Output> = (0..points.count()).step_by(size).map(|_| output.take(size)).collect();
    batches.into_par_iter().with_max_len(1).enumerate().try_for_each(|(number, mut output)| {
        task.check()?;
        let (first, count, mut samples) = (number * size, output.smooth.len(), Vec::new());
        points.for_each(first..first + count, |index, position| {
            if !output.smooth[index - first].is_finite() {
                samples.push((index - first, scene.offset(position)));
            }
        });
        if !samples.is_empty() {
            work(samples, &mut output)?;
        }
        task.advance(count as f64 / points.count() as f64);
        Ok(())
    })
}

/// Measures the samples whose cycles are found in `space`, and returns those of the rest that should go on.
fn read(
    space: &impl Space,
    samples: Vec<Sample>,
    output: &mut Output,
    goes_on: impl Fn(Miss) -> bool,
) -> Result<Vec<Sample>, Cancelled> {
    let (mut places, mut cycles, mut rest) = (Vec::new(), Vec::with_capacity(samples.len()), Vec::new());
    for (&(place, v), found) in samples.iter().zip(search::cycles(space, &offsets(&samples))?) {
        match found {
            Ok(cycle) => {
                places.push(place);
                cycles.push((v, cycle));
            }
            Err(miss) => rest.extend(goes_on(miss).then_some((place, v))),
        }
    }
    let least_sizes =
        if output.has(Channel::LeastSize) { space.least_sizes(&cycles)? } else { vec![0.0; cycles.len()] };
    let (steps, pixel) = space.measures();
    for ((place, (_, cycle)), least_size) in places.into_iter().zip(&cycles).zip(least_sizes) {
        let reading = Reading {
            period: cycle.period * steps,
            multiplier: cycle.multiplier,
            distance: cycle.distance / pixel,
            final_size: cycle.magnified(cycle.size),
            least_size: cycle.magnified(least_size),
        };
        reading.store(output, place);
    }
    Ok(rest)
}
