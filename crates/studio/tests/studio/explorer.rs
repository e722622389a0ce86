//! The live view's state, without a window.

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Set};
use cardioid_core::number::Decimal;
use cardioid_studio::drawing::ShaderTier;
use cardioid_studio::explorer::{Explorer, SavedView, TypedCoordinates, ViewChange, ViewGesture, Viewport, ZoomLimit};

use crate::app::place;

fn fresh() -> Explorer {
    Explorer::restore(SavedView::default())
}

fn zoom(scale: f64) -> ViewGesture {
    ViewGesture { from: [500.0, 300.0], to: [500.0, 300.0], scale, rotation: 0.0 }
}

fn typed(viewport: &Viewport) -> TypedCoordinates {
    let Location { re, im, julia, .. } = &viewport.location;
    let [re, im, span, julia_re, julia_im] = [re, im, &viewport.width(), &julia.re, &julia.im].map(Decimal::to_string);
    TypedCoordinates { re, im, span, zoom: None, julia_re, julia_im }
}

fn after(mut explorer: Explorer, changes: impl IntoIterator<Item = ViewChange>) -> Explorer {
    changes.into_iter().for_each(|change| explorer.apply(change).unwrap());
    explorer
}

fn at(location: Location) -> Explorer {
    after(fresh(), [ViewChange::Open(location), ViewChange::Fly(1e9), ViewChange::Drawn])
}

#[test]
fn zooming_stops_at_the_clamp_then_at_the_floor_and_always_comes_back() {
    let mut explorer = after(fresh(), [ViewChange::BeginGesture(zoom(1e20))]);
    assert_eq!((explorer.viewport.width().to_string(), explorer.limit()), ("1e-13".into(), Some(ZoomLimit::Clamp)));
    explorer.settings.deep_zoom = true;
    let mut explorer = after(explorer, vec![ViewChange::ContinueGesture(zoom(1e300)); 3334]);
    assert_eq!(
        (explorer.viewport.width().to_string(), explorer.limit()),
        ("1e-1000000".into(), Some(ZoomLimit::Floor))
    );
    explorer.settings.deep_zoom = false;
    let explorer = after(explorer, [0.5, 2.0].map(|scale| ViewChange::ContinueGesture(zoom(scale))));
    assert_eq!(explorer.viewport.width().to_string(), "2e-1000000");
}

#[test]
fn opening_a_deeper_place_turns_deep_zoom_on() {
    assert!(!at(place("0", "1", "1e-13")).settings.deep_zoom);
    assert!(at(place("0", "1", "9e-14")).settings.deep_zoom);
}

#[test]
fn a_movement_is_one_step_of_history() {
    let start = fresh().location().clone();
    let explorer = after(fresh(), [ViewChange::BeginGesture(zoom(2.0)), ViewChange::ContinueGesture(zoom(2.0))]);
    let moved = explorer.location().clone();
    let explorer = after(explorer, [ViewChange::Back]);
    assert!(*explorer.location() == start && !explorer.history.can_go_back());
    let explorer = after(explorer, [ViewChange::Forward]);
    assert!(*explorer.location() == moved && !explorer.history.can_go_forward());
}

#[test]
fn confirming_coordinates_unchanged_does_nothing() {
    let mut explorer = after(at(place("0", "1", "1e-500")), [ViewChange::BeginGesture(zoom(1.2345))]);
    let before = explorer.saved();
    explorer.apply(ViewChange::Coordinates(typed(&explorer.viewport).read(&explorer.viewport).unwrap())).unwrap();
    assert_eq!(explorer.saved(), before);
}

#[test]
fn a_refused_change_names_its_cause_and_changes_nothing() {
    let (mut explorer, home) = (fresh(), typed(&fresh().viewport));
    for (typed, cause) in [
        (TypedCoordinates { im: "1..2".into(), ..home.clone() }, "Imaginary part"),
        (TypedCoordinates { span: "0".into(), ..home }, "greater than zero"),
    ] {
        assert!(typed.read(&explorer.viewport).unwrap_err().to_string().contains(cause));
    }
    for (change, cause) in [
        (ViewChange::BeginGesture(zoom(f64::NAN)), "out of range"),
        (ViewChange::BeginGesture(zoom(-1.0)), "out of range"),
        (ViewChange::Resize(Size { width: 0, height: 9 }), "pixels"),
        (ViewChange::Iterations(Some(0)), "iterations"),
    ] {
        assert!(explorer.apply(change).unwrap_err().to_string().contains(cause), "{cause}");
        assert_eq!(explorer.saved(), SavedView::default());
    }
}

#[test]
fn leaving_a_julia_set_returns_to_where_it_was_picked_even_after_a_restart() {
    let origin = place("-0.75", "0.1", "0.001");
    let julia = after(at(origin.clone()), [ViewChange::EnterJulia(Some([640.0, 400.0])), ViewChange::Drawn]);
    assert_eq!((julia.location().set, &julia.location().julia), (Set::Julia, &origin.centre()));
    let returned = after(Explorer::restore(julia.saved()), [ViewChange::LeaveJulia]);
    assert_eq!(*returned.location(), Location { julia: origin.centre(), ..origin });
}

#[test]
fn a_view_that_was_never_drawn_is_offered_and_one_that_was_is_restored() {
    let risky = place("0", "1", "1e-50");
    assert_eq!(*Explorer::restore(at(risky.clone()).saved()).location(), risky);
    let crashed_on_opening = after(fresh(), [ViewChange::Open(risky.clone())]);
    let crashed_on_restoring = Explorer::restore(at(risky.clone()).saved());
    for crashed in [crashed_on_opening, crashed_on_restoring] {
        let next = Explorer::restore(crashed.saved());
        assert_eq!((next.location(), next.offered.as_ref()), (fresh().location(), Some(&risky)));
    }
}

#[test]
fn a_flight_moves_in_small_steps_and_lands_on_every_digit() {
    let deep = place("0", "1", "1e-900");
    let beside = Location { re: Decimal::literal("3e-898"), rotation: 350.0, ..deep.clone() };
    let shallow = place("-0.743643887", "0.131825904", "1e-7");
    for (from, to) in [(fresh(), &shallow), (at(deep.clone()), &beside), (at(shallow.clone()), &deep)] {
        let mut explorer = after(from, [ViewChange::Open(to.clone())]);
        while explorer.flight.is_some() {
            assert_eq!(explorer.location(), to);
            let before = explorer.viewport.clone();
            explorer.apply(ViewChange::Fly(1.0 / 120.0)).unwrap();
            let [a, b, c, d, e, f] = explorer.viewport.motion_from(&before).unwrap();
            let middle_moved = (a * 640.0 + c * 400.0 + e - 640.0).hypot(b * 640.0 + d * 400.0 + f - 400.0);
            assert!((0.8..1.25).contains(&a.hypot(b)) && middle_moved < 200.0);
        }
        assert_eq!(explorer.viewport.location, *to);
    }
}

#[test]
fn the_tier_follows_the_size_of_a_pixel() {
    let tier = |span, width| {
        let location = place("-0.74", "0.13", span);
        ShaderTier::for_view(&location, &Frame::new(&location, Size { width, height: 900 }))
    };
    assert_eq!([tier("0.01", 1600), tier("0.01", 7680)], [Some(ShaderTier::Float32), Some(ShaderTier::DoubleSingle)]);
    assert_eq!(
        [tier("2e-4", 1600), tier("1e-11", 1600)],
        [Some(ShaderTier::DoubleSingle), Some(ShaderTier::Perturbation)]
    );
    assert_eq!(tier("1e-30", 1600), None);
}
