//! The stops of seeded [walks](crate::walks), against big numbers and against brute force.

use cardioid_core::channel::Channels;
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_render::iterate::{Points, Tally, UNFINISHED};
use rayon::prelude::*;

use crate::answers::{Answers, SLOPE};
use crate::walks::{MOST_STEPS, SIZE, deep_stops, draw, formula_stops, limited, stops};
use crate::{RENDERERS, cpu, prepare, sample};

#[test]
fn every_stop_is_exact_up_to_the_last_step_allowed() {
    judge(stops(), 30, &[Channels::ALL]);
}

#[test]
fn so_is_every_stop_in_another_formula() {
    let stops = formula_stops();
    assert!(stops.iter().any(|stop| stop.skew.stretch > 4.0), "no stop is skewed");
    judge(stops, 30, &[SLOPE, Channels::ALL]);
}

#[test]
fn so_they_are_beyond_a_thousand_digits() {
    let stops = deep_stops();
    assert!(stops.iter().all(|stop| stop.span.to_wide().log10() < -1000.0));
    judge(stops, 8, &[SLOPE, Channels::ALL]);
}

fn judge(stops: Vec<Location>, count: u32, choices: &[Channels]) {
    let (mut resolved, mut all) = (0, 0);
    for location in stops {
        let location = limited(&location, MOST_STEPS);
        let (answers, name) = (Answers::new(&location, SIZE, count), serde_json::to_string(&location).unwrap());
        let mut references = References::default();
        for channels in choices {
            let scene = prepare(&location, SIZE, *channels, &mut references);
            for renderer in &*RENDERERS {
                let field = sample(renderer, &scene, Points::List(&answers.positions));
                assert_eq!(answers.check(&scene, &field), Ok(()), "{name} on {}", renderer.describe());
            }
        }
        (resolved, all) = (resolved + answers.resolved().count(), all + answers.positions.len());

        // Far from the set, where no slip could change the count, and with a last step that is no near thing.
        let is_clear = |exact: &crate::plain::Escape| exact.distance > 1.0 && (0.1..0.9).contains(&exact.traits.share);
        for (index, exact) in answers.resolved().filter(|(_, exact)| is_clear(exact) && exact.last_step > 1).take(2) {
            for (limit, escapes) in [(exact.last_step, true), (exact.last_step - 1, false)] {
                let scene = prepare(&limited(&location, limit), SIZE, Channels::EMPTY, &mut references);
                for renderer in &*RENDERERS {
                    let smooth = sample(renderer, &scene, Points::List(&answers.positions[index..=index])).smooth[0];
                    assert_eq!(smooth.is_finite(), escapes, "{name} on {}: {exact:?}", renderer.describe());
                }
            }
        }
    }
    assert!(resolved > all / 3, "only {resolved} of {all} samples were resolved");
}

#[test]
fn no_stop_is_falsely_black_without_saying_so() {
    let falsely_black = |location: &Location| {
        let (scene, field) = draw(location);
        if scene.limit.undecided(Tally::of(&field.smooth).share(), SIZE).is_some() {
            return None;
        }
        // The judge is brute force: a limit far beyond the first, for every sample alike.
        // Orbits that are chaotic for ever run to the end of it, so other formulas get less.
        let least = if location.formula.is_quadratic() { 1 << 24 } else { 1 << 20 };
        let generous = limited(location, scene.limit.iterations.saturating_mul(16).max(least));
        let position = |at: usize| [at % SIZE.width as usize, at / SIZE.width as usize].map(|pixel| pixel as f64 + 0.5);
        let open: Vec<_> = (0..field.smooth.len()).filter(|at| field.smooth[*at] == UNFINISHED).map(position).collect();
        if open.len() > field.smooth.len() / 1000 {
            let later = sample(
                &cpu(),
                &prepare(&generous, SIZE, Channels::EMPTY, &mut References::default()),
                Points::List(&open),
            );
            let share = later.smooth.iter().filter(|time| time.is_finite()).count() as f64 / field.smooth.len() as f64;
            assert!(share <= 0.005, "{share} at {:?} of {}", scene.limit, serde_json::to_string(&location).unwrap());
            return Some(share);
        }
        Some(0.0)
    };
    let shares: Vec<_> = [stops(), formula_stops()].concat().par_iter().with_max_len(1).map(falsely_black).collect();
    let worst = shares.iter().flatten().copied().fold(0.0, f64::max);
    let said = shares.iter().filter(|share| share.is_none()).count();
    println!("at most {:.2}% falsely black in silence; {said} stops said that they were unfinished", 100.0 * worst);
    assert!(said <= shares.len() / 10);
}
