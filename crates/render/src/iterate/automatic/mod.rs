//! Automatic iterations: a probe of the view is taken further while that changes something and the budget lasts.
//!
//! This settles only the limit that every sample gets. What the probe is too sparse to see is left to
//! [`deepen`](super::deepen).

mod chaos;
mod effort;
mod probe;

use cardioid_core::location::{Location, Set};
use cardioid_core::task::{Cancelled, Phase, Task};
pub use effort::Effort;
use probe::Probe;

use super::Scene;
use super::limit::{Ending, Limit, NOTICEABLE_SHARE};

/// Samples that are this share of those that escaped, or less, are too few to serve.
const NEGLIGIBLE_SHARE: f64 = 0.001;
/// A probe is quiet when next to nothing escaped after this share of its steps: in the last three doublings.
const QUIET_SHARE: f64 = 0.125;
/// Beside orbits that are chaotic for ever, escapes thin out only as about the 2/3 power of the limit. So this many
/// count as quiet, which leaves about half as many again.
const NEGLIGIBLE_IN_CHAOS: f64 = 0.004;
/// While it is quiet only scouts go on, at this share of the budget, to see whether it stays so.
const SCOUTING_SHARE: f64 = 1.0 / 64.0;
/// Fewer samples than this would take as long, since they leave SIMD lanes idle.
const FEWEST_SAMPLES: f64 = 16.0;
/// The ceiling over the limit, where the budget allows: hundreds of periods of any minibrot in view.
const HEADROOM: f64 = 1024.0;

/// Steps beyond the start jump.
fn first_steps(location: &Location) -> f64 {
    let zoom = 3.2f64.log10() - location.span.to_wide().log10();
    (300.0 + 120.0 * zoom).round().clamp(100.0, 1200.0)
}

/// `scene` has the highest limit that its plan allows.
pub(super) fn limit(location: &Location, scene: &Scene, effort: Effort, task: &Task) -> Result<Limit, Cancelled> {
    let (size, start, reach) = (scene.frame.size, scene.skipped(), scene.method.reach() as f64);
    let ended = |iterations: f64, ceiling: f64, ending| Limit {
        iterations: iterations.min(reach) as u64,
        ceiling: ceiling.min(reach) as u64,
        ending,
        ..scene.limit
    };
    // Each round starts its samples afresh, so the rounds together cost about twice what a picture would.
    let budget = 2.0 * effort.sample_work(size);
    let (mut probe, mut steps, mut most, mut is_scouting) =
        (Probe::new(size), first_steps(location), usize::MAX, false);
    // The work for a sample so far; the highest limit within the budget, the highest of those that decided any, and one
    // that serves all escapes.
    let (mut mean_work, mut affordable_limit, mut useful, mut enough) = (0.0, 0.0, None, None);
    let can_be_chaotic = location.formula.hybrid().is_none_or(|hybrid| !hybrid.is_holomorphic());
    let (quiet_share, served_share) =
        if can_be_chaotic { (NEGLIGIBLE_IN_CHAOS, 4.0 * QUIET_SHARE) } else { (NEGLIGIBLE_SHARE, 2.0 * QUIET_SHARE) };
    task.report(Phase::Iterations, 0.0);
    loop {
        let (limit, is_affordable) = ((start + steps).min(reach), mean_work <= budget);
        let round = probe.run(scene, limit as u64, most, task)?;
        let (samples, escaped, undecided) =
            (round.times.len() as f64, round.escaped_after(f64::MIN), round.undecided());
        let sample_work = round.work / round.sampled.max(1) as f64;
        mean_work += round.work / samples;

        if is_affordable && (round.is_whole || !is_scouting) && undecided <= NEGLIGIBLE_SHARE * escaped {
            // The ceiling must be affordable even if all that the probe may have missed runs up to it.
            let headroom = Effort::Full.sample_work(size) * samples / (undecided + 1.0) / sample_work;
            let ceiling = limit * headroom.clamp(1.0, HEADROOM);
            // Where few escape, even fewer than the probe can see are not negligible. Their number falls as one over
            // the limit, and they may have no slow neighbour: a channel can be far thinner than a pixel.
            let shortfall = (NEGLIGIBLE_SHARE * (escaped + 1.0)).recip().max(1.0);
            let ending = if round.is_whole { Ending::Settled } else { Ending::Thinned };
            return Ok(ended(ceiling.min(limit * shortfall), ceiling, ending));
        }

        let is_quiet = round.escaped_after(start + QUIET_SHARE * steps) <= quiet_share * escaped;
        if is_affordable {
            affordable_limit = limit;
            useful = if round.decided > 0 { Some(limit) } else { useful };
        }
        let is_sure = NEGLIGIBLE_SHARE * samples >= 1.0;
        let serves_all = is_affordable.then_some(if is_sure { start + served_share * steps } else { limit });
        enough = enough.or(serves_all).filter(|_| is_quiet && escaped > 0.0);

        let growth = if undecided == samples { 4.0 } else { 2.0 };
        let affordable = effort.round_work() / (growth * sample_work);
        if limit >= reach || affordable < FEWEST_SAMPLES || !is_quiet && mean_work > budget || round.sampled == 0 {
            // In a Julia set just past a parabolic one, all that seemed inside escapes at once, after a long quiet.
            let is_patient = location.set == Set::Mandelbrot || effort != Effort::Quick;
            let all_but_inside = useful.filter(|_| is_quiet && undecided <= NOTICEABLE_SHARE * samples);
            if let Some(limit) = enough.or(all_but_inside).filter(|_| is_patient) {
                return Ok(ended(limit, limit, Ending::Dry));
            }
            if can_be_chaotic && escaped == 0.0 && chaos::fills(scene, task)? {
                let limit = useful.unwrap_or(start + first_steps(location));
                return Ok(ended(limit, limit, Ending::Dry));
            }
            let ending = Ending::Spent { tried: limit as u64, has_decided_any: useful.is_some() };
            let limit = enough.or(useful).unwrap_or(affordable_limit);
            return Ok(ended(limit, limit, ending));
        }
        let by_work = (FEWEST_SAMPLES * sample_work).ln() / effort.round_work().ln();
        task.report(Phase::Iterations, by_work.max(steps.ln() / reach.ln()));
        is_scouting = is_quiet && (undecided > 0.0 || mean_work > budget);
        most = (affordable * if is_scouting { SCOUTING_SHARE } else { 1.0 }).max(FEWEST_SAMPLES) as usize;
        steps *= growth;
    }
}
