//! The search for a minibrot, and what it may do to the view.

use cardioid_core::finder::Kind;
use cardioid_core::location::Location;
use cardioid_core::skew::Skew;
use cardioid_core::task::Phase;
use cardioid_studio::error::ErrorCode;
use cardioid_studio::explorer::{ViewChange, VisibleArea};
use cardioid_studio::search::{Finding, SearchOutcome, Way};
use pollster::FutureExt;

use crate::app::{App, place, wait_for};

const BESIDE_A_PANEL: VisibleArea = VisibleArea { middle: [0.375, 0.5], size: [0.75, 1.0] };

fn antenna() -> App {
    App::at(place("-1.7", "0", "0.5"))
}

fn find(app: &App, way: Way) -> Finding {
    let found = app.search.run(app.search.begin(None).unwrap(), way).block_on().unwrap();
    app.land();
    found
}

#[test]
fn half_way_and_then_the_rest_keeps_the_palette_chosen_between() {
    let app = App::at(place(&format!("-1.{}", "9".repeat(20)), "0", "1e-20"));
    app.search.run(app.search.begin(Some([400.0, 452.0])).unwrap(), Way::Half).block_on().unwrap();
    let half = app.land().location;
    let digits = half.re.to_string();
    assert!(("22".."28").contains(&&digits[23..25]), "{digits} is not a quarter of the span left of the centre");
    app.choose_palette("ember");
    app.search.approach(Way::Whole).unwrap();
    let whole = app.land().location;
    assert!((2.0 * half.span.to_wide().log10() + 20.0 - whole.span.to_wide().log10()).abs() < 0.2);
    assert_eq!((whole.re, &*app.palette()), (half.re, "ember"));
}

#[test]
fn with_nothing_to_find_it_says_so_and_leaves_the_view_alone() {
    let app = App::at(place("2", "2", "0.5"));
    let error = app.search.run(app.search.begin(None).unwrap(), Way::Whole).block_on().unwrap_err();
    assert!(error.code == ErrorCode::Invalid && error.message.contains("no minibrot in this view"));
    assert_eq!(app.land().location, place("2", "2", "0.5"));
}

#[test]
fn going_elsewhere_or_cancelling_ends_a_long_search() {
    let ways_out: [fn(&App); 6] = [
        |app| drop(app.apply(ViewChange::Reset)),
        |app| drop(app.apply(ViewChange::EnterJulia(None))),
        |app| drop(app.apply(ViewChange::Back)),
        |app| drop(app.apply(ViewChange::Hidden(true))),
        |app| drop(app.visit(Location::default())),
        |app| app.search.cancel(),
    ];
    for way_out in ways_out {
        let app = App::at(place("0", "1", "1e-9000"));
        let id = app.search.begin(None).unwrap();
        std::thread::scope(|scope| {
            let search = scope.spawn(|| app.search.run(id, Way::Whole).block_on());
            wait_for(|| (app.search.progress().phase != Phase::Waiting).then_some(()));
            way_out(&app);
            let there = app.location();
            assert_eq!(search.join().unwrap().unwrap_err().code, ErrorCode::Cancelled);
            assert_eq!(app.land().location, there);
        });
    }
}

#[test]
fn a_view_that_was_nudged_meanwhile_stays_and_the_minibrot_is_offered() {
    let app = antenna();
    let (id, nudged) = (app.search.begin(None).unwrap(), app.pan().location);
    assert_eq!(app.search.run(id, Way::Whole).block_on().unwrap().outcome, SearchOutcome::Offered);
    assert_eq!(app.land().location, nudged);
    app.search.approach(Way::Whole).unwrap();
    assert!(app.land().location.re.to_string().starts_with("-1.7548776662"));
}

#[test]
fn a_second_search_says_that_the_minibrot_is_framed_already() {
    for (way, area) in [(Way::Whole, VisibleArea::WHOLE), (Way::Half, BESIDE_A_PANEL)] {
        let app = antenna();
        app.apply(ViewChange::Visible(area));
        assert_eq!(find(&app, Way::Whole).outcome, SearchOutcome::Flying);
        let (depth, again) = (app.state().depth, find(&app, way));
        assert_eq!((again.period, again.outcome), (3, SearchOutcome::AlreadyThere));
        assert!((app.state().depth - depth).abs() < 1e-3);
    }
}

#[test]
fn a_minibrot_stays_in_the_middle_of_what_is_visible_until_the_view_is_moved() {
    let (plain, app) = (antenna(), antenna());
    find(&plain, Way::Whole);
    let framed = plain.location();
    app.apply(ViewChange::Visible(BESIDE_A_PANEL));
    find(&app, Way::Whole);
    let [x, y] = app.view.position_of(&framed.centre());
    assert!((x - 600.0).abs() < 0.01 && (y - 450.0).abs() < 0.01);
    assert!(((framed.span.to_wide() / app.viewport().frame().pixel).to_f64() - 1200.0).abs() < 0.01);

    app.apply(ViewChange::Visible(VisibleArea::WHOLE));
    assert_eq!(app.land().location, framed);
    let moved = app.pan().location;
    app.apply(ViewChange::Visible(BESIDE_A_PANEL));
    assert_eq!(app.land().location, moved);
    app.apply(ViewChange::Back);
    assert_eq!(app.apply(ViewChange::Back).location, antenna().location());
}

#[test]
fn inside_a_bulb_it_gives_the_period_and_offers_to_go_there() {
    let app = App::new();
    let (home, cursor) = (app.location(), app.view.position_of(&place("-0.12", "0.75", "1").centre()));
    let found = app.search.run(app.search.begin(Some(cursor)).unwrap(), Way::Whole).block_on().unwrap();
    assert_eq!((found.kind, found.period, found.outcome), (Kind::Bulb, 3, SearchOutcome::Offered));
    assert_eq!(app.land().location, home);
    app.search.approach(Way::Whole).unwrap();
    assert!(app.land().location.im.to_string().starts_with("0.74486176661"));
}

#[test]
fn a_misiurewicz_point_comes_to_the_middle() {
    let app = App::at(place("0.001", "1.001", "0.01"));
    let cursor = app.view.position_of(&place("0.0001", "1", "1").centre());
    let found = app.search.run_for_misiurewicz(app.search.begin(Some(cursor)).unwrap()).block_on().unwrap();
    assert_eq!((found.preperiod, found.period), (Some(2), 2));
    assert_eq!(app.land().location.centre(), place("0", "1", "1").centre());
}

#[test]
fn a_little_ship_is_turned_upright_and_a_minibrot_loses_the_skew_but_not_the_turn() {
    let askew = |formula: &str| {
        let (formula, skew) = (formula.parse().unwrap(), Skew { angle: 30.0, stretch: 2.0 });
        let app = App::at(Location { formula, skew, rotation: 40.0, ..place("-1.76", "0", "0.2") });
        assert_eq!(find(&app, Way::Whole).period, 3);
        let Location { rotation, mirror, skew, .. } = app.location();
        (rotation, mirror, skew)
    };
    assert_eq!(askew("burning-ship"), (0.0, true, Skew::NONE));
    assert_eq!(askew("mandelbrot"), (40.0, false, Skew::NONE));
}
