//! The numbers of Place say what the screen shows, whatever frame the view came in.

use cardioid_core::location::Location;
use cardioid_library::formats;
use cardioid_studio::explorer::{TypedCoordinates, ViewChange};

use crate::app::{App, SIDEWAYS, UPRIGHT, fields, pixels_apart, place};

fn pasted() -> Location {
    let block = "Re: -0.743643887\nIm: -0.131825904\nZoom: 1E5\n";
    formats::read_text(block).unwrap().swap_remove(0).location.unwrap()
}

fn type_place(typed: &mut TypedCoordinates) {
    (typed.re, typed.im, typed.span) = ("-0.1011".into(), "0.9563".into(), "1e-6".into());
}

#[test]
fn the_same_numbers_give_the_same_picture_after_a_reset_a_pan_or_a_pasted_place() {
    let (reset, panned, opened) = (App::new(), App::new(), App::at(pasted()));
    panned.pan();
    for app in [&reset, &panned, &opened] {
        assert_eq!(app.type_in(type_place).width.to_f64(), 1e-6);
        let [left, right] = [0.0, 1600.0].map(|x| app.view.locate([x, 0.0]));
        assert!((right.offset_from(&left).abs().to_f64() / 1e-6 - 1.0).abs() < 1e-12);
        assert_eq!(app.viewport(), reset.viewport());
        assert_eq!(app.view.shown().location.span.to_f64(), 1e-6, "a link or bookmark has the width too");
    }
}

#[test]
fn a_pan_changes_neither_the_width_nor_the_zoom() {
    let floor = Location { aspect: Some(1.0), ..place("0", "1", "1e-1000000") };
    for app in [App::new(), App::phone(), App::at(pasted()), App::at(place("0", "1", "1.2345e-77")), App::at(floor)] {
        let (before, after) = (app.state(), app.pan());
        assert_eq!((after.width, after.zoom), (before.width, before.zoom));
    }
}

#[test]
fn a_typed_zoom_is_that_of_the_readout_and_of_the_card() {
    for (app, text, zoom) in
        [(App::new(), "761", 761.0), (App::phone(), "761×", 761.0), (App::at(pasted()), "1.5 × 10^7", 1.5e7)]
    {
        let state = app.type_in(|typed| typed.zoom = Some(text.into()));
        assert_eq!(state.zoom.to_f64(), zoom);
        let card = app.bookmarks.save(None).unwrap();
        assert!(card.name.starts_with(if zoom < 1e4 { "760×" } else { "1e7" }), "{}", card.name);
        for depth in [state.depth, card.depth.unwrap()] {
            assert!((depth - zoom.log10()).abs() < 1e-9);
        }
    }
    let app = App::new();
    let refused = TypedCoordinates { zoom: Some("0".into()), ..fields(&app.state()) }.read(&app.view.destination());
    assert_eq!(refused.unwrap_err().to_string(), "the zoom must be greater than zero");
}

#[test]
fn turning_a_phone_keeps_the_zoom_however_it_is_handled_in_between() {
    let app = App::phone();
    for turn in 1..=6 {
        app.pan();
        app.zoom(2.0);
        let zoom = app.apply(ViewChange::Resize(if turn % 2 == 0 { UPRIGHT } else { SIDEWAYS })).zoom;
        assert!((zoom.to_f64() / 2f64.powi(turn) - 1.0).abs() < 1e-6, "{zoom} after {turn} turns");
    }
}

#[test]
fn an_opened_frame_is_fitted_whole_and_is_saved_as_it_came() {
    let app = App::at(pasted());
    assert!((app.viewport().frame().pixel.to_f64() * 900.0 / 4e-5 - 1.0).abs() < 1e-12);
    assert_eq!(app.view.shown().location, pasted());
}

#[test]
fn a_link_shows_what_the_screen_did() {
    let app = App::new();
    app.zoom(1234.5);
    let other = App::at(app.view.shown().location);
    assert!(pixels_apart(&app.viewport(), &other.viewport()) < 1e-6);
}

#[test]
fn a_pasted_mirror_stays_with_its_place_and_a_chosen_one_with_the_user() {
    let app = App::at(pasted());
    assert!(app.type_in(|typed| typed.span = "1e-5".into()).location.mirror);
    assert!(!app.type_in(type_place).location.mirror);
    app.apply(ViewChange::Mirror(true));
    app.apply(ViewChange::Rotation(30.0));
    let Location { mirror, rotation, .. } = app.type_in(|typed| typed.re = "0.3".into()).location;
    assert_eq!((mirror, rotation), (true, 30.0));
    let Location { mirror, rotation, .. } = app.apply(ViewChange::Upright).location;
    assert_eq!((mirror, rotation), (false, 0.0));
}
