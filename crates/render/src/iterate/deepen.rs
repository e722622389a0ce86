//! Lets undecided samples go on where their neighbours are slow too.
//!
//! No probe sees every small minibrot, and the samples about one need far more steps than the rest of a view. A lone
//! slow sample is another matter: it lies a hair from the set's edge, and could take any number of steps to no effect.
//! The neighbours are sampled for the purpose, so that a sample still depends on its position alone.

use cardioid_core::task::{Cancelled, Task};
use rayon::prelude::*;

use super::bulbs::prove_alone;
use super::cpu::Cpu;
use super::{Field, INSIDE, Points, Scene, UNFINISHED};

/// Each round has this many times the steps of the last, and follows the neighbours for this share of those.
const FACTOR: u64 = 4;
/// In pixels, and turned off the axes, along which the set's straight channels run.
const NEIGHBOURS: [[f64; 2]; 4] = [[0.9, 0.4], [-0.4, 0.9], [-0.9, -0.4], [0.4, -0.9]];
/// Beside a neighbour that escapes within this share of the steps, a sample is on an edge and in no patch or valley.
const QUICK_SHARE: f64 = 1.0 / 16.0;
/// And so it is with more neighbours than this that were proved inside.
const MOST_INSIDE: usize = 2;
/// In a tiny picture they come nearer, to within this share of its radius, so as to stay where the plan holds.
const FARTHEST_SHARE: f64 = 0.02;
/// Of the progress of a call, for the samples that go on past the first limit.
const DEEPENING_SHARE: f64 = 0.2;

/// For the samples up to the scene's first limit, and beyond it.
pub(super) fn portions(scene: &Scene, task: &Task) -> [Task; 2] {
    let share = if scene.limit.ceiling == scene.limit.iterations { 0.0 } else { DEEPENING_SHARE };
    [task.portion(1.0 - share), task.portion(share)]
}

/// `field` holds `points` at the scene's first limit.
pub(super) fn deepen(
    cpu: &Cpu,
    scene: &Scene,
    points: Points,
    field: &mut Field,
    task: &Task,
) -> Result<(), Cancelled> {
    let reach = (FARTHEST_SHARE * scene.frame.radius_in_pixels()).min(1.0);
    let mut places: Vec<usize> = (0..field.smooth.len()).filter(|place| field.smooth[*place] == UNFINISHED).collect();
    let (mut limit, mut found, mut share_left) = (scene.limit.iterations, Field::default(), 1.0);
    while !places.is_empty() && limit < scene.limit.ceiling {
        // Most are just inside a bulb's edge, where settling would take millions of steps.
        let prove =
            |place: &usize| task.check().map(|()| prove_alone(cpu, &scene.jumps()?, points.position(*place), limit));
        let (proofs, mut output) = (places.par_iter().map(prove).collect::<Result<Vec<_>, _>>()?, field.output());
        for (place, settling) in places.iter().zip(proofs).filter_map(|(place, proof)| Some((*place, proof?))) {
            output.smooth[place] = INSIDE;
            output.measure_inside(place, settling);
        }
        places.retain(|place| field.smooth[*place] == UNFINISHED);

        let around = |[x, y]: [f64; 2]| NEIGHBOURS.map(|[right, down]| [x + reach * right, y + reach * down]);
        let neighbours: Vec<_> = places.iter().flat_map(|place| around(points.position(*place))).collect();
        cpu.sample(scene, limit / FACTOR, Points::List(&neighbours), &mut found, &task.portion(0.0))?;
        let mut times = found.smooth.chunks(NEIGHBOURS.len());
        let is_slow = |times: &[f64]| {
            times.iter().all(|time| *time == INSIDE || *time >= QUICK_SHARE * limit as f64)
                && times.iter().filter(|time| **time == INSIDE).count() <= MOST_INSIDE
        };
        places.retain(|_| times.next().is_some_and(is_slow));

        limit = limit.saturating_mul(FACTOR).min(scene.limit.ceiling);
        share_left /= 2.0;
        let positions: Vec<_> = places.iter().map(|place| points.position(*place)).collect();
        cpu.sample(scene, limit, Points::List(&positions), &mut found, &task.portion(share_left))?;
        field.output().scatter(&found, &places);
        places.retain(|place| field.smooth[*place] == UNFINISHED);
    }
    task.advance(share_left);
    Ok(())
}

#[cfg(test)]
mod tests {
    use cardioid_core::channel::Channel;
    use cardioid_core::frame::Size;
    use cardioid_core::location::Location;
    use cardioid_core::number::Decimal;
    use cardioid_core::orbit::References;

    use super::*;
    use crate::iterate::bulb_map::Bulbs;

    #[test]
    fn a_sample_beside_the_root_of_a_bulb_is_proved_only_if_it_is_inside() {
        // The bulb of period 4 starts at -1.25. Both orbits take far more steps than the ceiling to show their fate.
        for (re, im, expected) in [("-1.2501", "0", INSIDE), ("-1.25", "0.00001", UNFINISHED)] {
            let [re, im, span] = [re, im, "1e-9"].map(Decimal::literal);
            let location = Location { re, im, span, iterations: Some(20_000), ..Location::default() };
            let (size, task, cpu) = (Size { width: 1, height: 1 }, Task::default(), Cpu::default());
            let mut scene =
                Scene::prepare(&location, size, Channel::Settling.into(), &mut References::default(), &task).unwrap();
            (scene.bulbs, scene.limit.iterations) = (Bulbs::default(), 10_000);
            let (points, mut field) = (Points::pixels(0, 0, 1, 1), Field::default());
            cpu.sample(&scene, scene.limit.ceiling, points, &mut field, &task).unwrap();
            assert_eq!(field.smooth, [UNFINISHED]);
            deepen(&cpu, &scene, points, &mut field, &task).unwrap();
            assert_eq!(field.smooth, [expected]);
            assert_eq!(field.all().get(Channel::Settling, 0) > 20_000.0, expected == INSIDE);
        }
    }
}
