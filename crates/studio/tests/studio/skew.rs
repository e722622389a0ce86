//! Moving a skewed view, and finding and removing its skew.

use cardioid_core::location::Location;
use cardioid_core::skew::Skew;
use cardioid_studio::explorer::{ViewChange, ViewGesture, Viewport};
use cardioid_studio::view::ViewState;
use pollster::FutureExt;
use proptest::prelude::*;

use crate::app::{App, place};
use crate::formulas::formula;

const SKEW: Skew = Skew { angle: 25.0, stretch: 40.0 };

fn skewed(skew: Skew) -> Location {
    Location { formula: formula("burning-ship"), skew, rotation: 70.0, mirror: true, ..place("-1.7", "-0.01", "1e-8") }
}

/// How far the motion of an answer leaves a number from where it now lies, in pixels.
fn slip(before: &Viewport, after: ViewState) -> f64 {
    let ([a, b, c, d, e, f], [x, y]) = (after.motion.unwrap(), [1500.0, 100.0]);
    let [across, down] = Viewport { location: after.location, size: after.size }.position_of(&before.point_at([x, y]));
    (a * x + c * y + e - across).hypot(b * x + d * y + f - down)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_skewed_picture_moves_as_the_hand_does(
        angle in 0.0..180.0, digits in 0.0..9.0f64, scale in 0.3..3.0f64, rotation in -3.0..3.0f64,
    ) {
        let app = App::at(skewed(Skew { angle, stretch: 10f64.powf(digits) }));
        let (before, from, to) = (app.viewport(), [300.0, 200.0], [900.0, 500.0]);
        let after = app.apply(ViewChange::BeginGesture(ViewGesture { from, to, scale, rotation }));
        let [a, b, c, d, ..] = after.motion.unwrap();
        let (sine, cosine) = (scale * rotation.sin(), scale * rotation.cos());
        prop_assert!([a - cosine, b - sine, c + sine, d - cosine].iter().all(|error| error.abs() < 1e-5));
        let [x, y] = app.view.position_of(&before.point_at(from));
        prop_assert!((x - to[0]).hypot(y - to[1]) < 0.01 && slip(&before, after) < 0.01);
    }
}

#[test]
fn the_last_picture_follows_a_change_of_skew_which_back_undoes() {
    let app = App::at(skewed(SKEW));
    app.apply(ViewChange::Skew(Skew::NONE));
    let mut stretches = Vec::new();
    while app.state().flying {
        let (before, after) = (app.viewport(), app.apply(ViewChange::Fly(0.05)));
        stretches.push(after.location.skew.stretch);
        assert!(slip(&before, after) < 0.01);
    }
    assert!(stretches.len() > 5 && stretches.is_sorted_by(|one, next| one > next), "{stretches:?}");
    assert_eq!(app.location(), skewed(Skew::NONE));
    assert_eq!(app.apply(ViewChange::Back).location, skewed(SKEW));
}

#[test]
fn a_skew_lasts_through_a_restart_and_ends_with_its_place() {
    let app = App::at(skewed(SKEW)).killed();
    assert_eq!(app.type_in(|typed| typed.span = "1e-9".into()).location.skew, SKEW);
    assert_eq!(app.type_in(|typed| typed.re = "0.3".into()).location.skew, Skew::NONE);
    assert_eq!(App::at(skewed(SKEW)).apply(ViewChange::Reset).location.skew, Skew::NONE);
    assert!(app.view.change(ViewChange::Skew(Skew { angle: 0.0, stretch: 0.5 })).is_err());
}

#[test]
fn undoing_the_stretch_finds_one_skew_from_any_other_and_none_for_a_polynomial() {
    let found = |location: Location| {
        let app = App::at(location);
        assert!(app.view.undo_stretch().block_on().unwrap());
        assert!(!app.view.undo_stretch().block_on().unwrap(), "once is enough");
        app.land().location.skew
    };
    let miniature = Location {
        formula: formula("burning-ship"),
        ..place("0.87228694077025012192061208266968", "-1.3806163127856266776249559311005", "1e-12")
    };
    let [plain, other] = [Skew::NONE, SKEW].map(|skew| found(Location { skew, ..miniature.clone() }));
    assert!(plain.stretch > 1.2 && (plain.stretch / other.stretch - 1.0).abs() < 0.1, "{plain:?} {other:?}");
    assert_eq!(found(Location { skew: SKEW, ..place("0", "1", "1e-5") }), Skew::NONE);
    assert!(!App::new().view.undo_stretch().block_on().unwrap());
}
