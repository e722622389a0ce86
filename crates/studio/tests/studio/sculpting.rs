//! Doublings that are proposed, taken, walked back and changed.

use cardioid_core::location::Location;
use cardioid_core::look::Look;
use cardioid_studio::error::ErrorCode;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::sculpt::{INSET_SIZE, Proposal};
use pollster::FutureExt;

use crate::app::{App, place};

fn propose(app: &App, cursor: [f64; 2]) -> Proposal {
    app.sculpting.propose(app.sculpting.point(cursor).unwrap()).block_on().unwrap()
}

fn take(app: &App, cursor: [f64; 2]) -> Location {
    app.sculpting.take(propose(app, cursor).step.id).unwrap();
    app.land().location
}

fn ids(app: &App) -> Vec<u32> {
    app.sculpting.steps().steps.iter().map(|step| step.id).collect()
}

fn dendrite() -> App {
    App::at(place("0", "1", "1e-8"))
}

/// The share of pixels that have the colour of the one opposite them.
fn symmetry(pixels: &[u8]) -> f64 {
    let is_alike = |(one, other): &(&[u8], &[u8])| one.iter().zip(*other).all(|(a, b)| a.abs_diff(*b) < 8);
    pixels.chunks(3).zip(pixels.rchunks(3)).filter(is_alike).count() as f64 / (pixels.len() / 3) as f64
}

#[test]
fn a_proposal_shows_the_shape_twice_and_leaves_the_view_alone() {
    for start in
        [place("0", "1", "1e-12"), Location { formula: "burning-ship".parse().unwrap(), ..place("-1.9", "0", "1e-12") }]
    {
        // Light would fall on the two halves differently.
        let app = App::at(Location { look: Look::plain(), ..start.clone() });
        let Proposal { step, position } = propose(&app, [1000.0, 440.0]);
        assert!(app.viewport().shows(&app.viewport().point_at(position)));
        let pixels = app.sculpting.picture(step.id).block_on().unwrap();
        assert_eq!(pixels.len() as u32, 3 * INSET_SIZE.width * INSET_SIZE.height);
        assert!(pixels.chunks(3).collect::<std::collections::HashSet<_>>().len() > 100);
        assert!(!start.formula.is_quadratic() || symmetry(&pixels) > 0.9, "{}", symmetry(&pixels));
        assert_eq!((app.land().location.centre(), ids(&app)), (start.centre(), vec![]));
        assert_eq!(propose(&app, position).step, step, "the same minibrot is the same proposal");
    }
}

#[test]
fn steps_can_be_walked_back_by_the_list_or_by_the_history() {
    let app = dendrite();
    let start = app.viewport();
    let places = [[1000.0, 300.0], [600.0, 500.0], [950.0, 600.0]].map(|cursor| take(&app, cursor));
    assert!(places.is_sorted_by(|wider, deeper| wider.span > deeper.span));
    let (taken, current) = (ids(&app), || app.sculpting.steps().current);
    assert_eq!((taken.len(), current()), (4, Some(3)));

    app.apply(ViewChange::Back);
    assert_eq!(current(), Some(2));
    app.sculpting.revisit(taken[1]).unwrap();
    assert_eq!((app.land().location, current()), (places[0].clone(), Some(1)));
    app.zoom(0.5);
    assert_eq!(current(), Some(1));
    app.sculpting.revisit(taken[0]).unwrap();
    app.land();
    assert!(crate::app::pixels_apart(&app.viewport(), &start) < 0.01);
    app.visit(Location::default());
    assert_eq!((ids(&app), current()), (taken, None));
}

#[test]
fn changing_a_step_drops_those_after_it_until_that_is_undone() {
    let app = dendrite();
    let places = [[1000.0, 300.0], [600.0, 500.0], [950.0, 600.0]].map(|cursor| take(&app, cursor));
    let taken = ids(&app);
    assert!(!app.sculpting.steps().can_restore);
    app.sculpting.revisit(taken[1]).unwrap();
    app.land();
    assert_ne!(take(&app, [1100.0, 300.0]).centre(), places[1].centre());
    assert_eq!((&ids(&app)[..2], ids(&app).len()), (&taken[..2], 3));
    app.sculpting.restore().unwrap();
    assert_eq!((app.land().location, ids(&app)), (places[2].clone(), taken.clone()));

    app.sculpting.set_rounds(taken[2], 2).unwrap();
    let fourfold = app.land().location;
    let [from, half, further] = [&places[0], &places[1], &fourfold].map(|place| place.span.to_wide().log10());
    assert!(fourfold.centre() == places[1].centre() && ((further - from) / (half - from) - 1.5).abs() < 0.05);
    assert_eq!((ids(&app).len(), app.sculpting.steps().current), (3, Some(2)));
    for (id, rounds) in [(taken[0], 2), (taken[1], 0), (taken[1], 4), (taken[3], 1)] {
        assert_eq!(app.sculpting.set_rounds(id, rounds).unwrap_err().code, ErrorCode::Invalid);
    }
}

#[test]
fn only_what_was_pointed_at_last_is_worked_on() {
    let app = dendrite();
    let [first, second] = [[1000.0, 300.0], [600.0, 500.0]].map(|cursor| app.sculpting.point(cursor).unwrap());
    assert_eq!(app.sculpting.propose(first).block_on().unwrap_err().code, ErrorCode::Cancelled);
    let id = app.sculpting.propose(second).block_on().unwrap().step.id;
    app.sculpting.withdraw();
    assert_eq!(app.sculpting.picture(id).block_on().unwrap_err().code, ErrorCode::Cancelled);
    assert_eq!(app.sculpting.take(id).unwrap_err().code, ErrorCode::Cancelled);
}

#[test]
fn a_minibrot_that_fills_the_view_is_no_shape_to_double() {
    let app = App::at(place("-1.76", "0", "0.1"));
    let error = app.sculpting.propose(app.sculpting.point([850.0, 450.0]).unwrap()).block_on().unwrap_err();
    assert!(error.message.contains("fills the view"), "{}", error.message);
}
