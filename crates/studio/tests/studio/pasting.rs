//! Places pasted into the window, or into a field of Place.

use cardioid_core::location::{Location, Set};
use cardioid_library::formats::link;
use cardioid_studio::explorer::TypedCoordinates;
use cardioid_studio::open::Opened;
use pollster::FutureExt;

use crate::app::{App, fields, place};

const FIELDS: [fn(&mut TypedCoordinates) -> &mut String; 6] = [
    |typed| &mut typed.re,
    |typed| &mut typed.im,
    |typed| &mut typed.span,
    |typed| typed.zoom.insert(String::new()),
    |typed| &mut typed.julia_re,
    |typed| &mut typed.julia_im,
];

fn centre(location: &Location) -> String {
    format!("{} {}", location.re, location.im)
}

#[test]
fn the_clipboard_and_every_field_read_a_place_alike() {
    for text in [
        "Re = -0.745\nIm = 0.11\nZoom = 400",
        "Real: -0.7\u{200b}45, Imag: 0.11i, Magnification: 400",
        "Re: -0.745\nIm: 0.11\nZoom: 400",
        "See https://xaos.app?(view -0.745 0.11 0.01 0.01) for more.",
    ] {
        let app = App::new();
        *app.shell.clipboard.lock() = Some(text.into());
        let Ok(Some(Opened::Place { location, .. })) = app.opening.open_clipboard().block_on() else {
            panic!("{text}")
        };
        let opened = app.visit(*location);
        assert_eq!(centre(&opened.location), "-0.745 0.11");
        for field in FIELDS {
            let app = App::new();
            app.type_in(|typed| *field(typed) = text.into());
            let state = app.land();
            assert_eq!(centre(&state.location), "-0.745 0.11", "{text}");
            assert_eq!((&state.width, state.location.mirror), (&opened.width, opened.location.mirror), "{text}");
        }
    }
}

#[test]
fn coordinates_change_only_what_they_give_and_a_link_brings_its_look() {
    let app = App::at(place("0.25", "0", "0.5"));
    let width = app.choose_palette("ember").width;
    let state = app.type_in(|typed| typed.im = "-0.745 + 0.11i".into());
    assert_eq!((centre(&state.location), state.width, app.palette()), ("-0.745 0.11".into(), width, "ember".into()));
    let state = app.type_in(|typed| (typed.re, typed.span) = ("0.3, 0.02".into(), "0.125".into()));
    assert_eq!((centre(&state.location), state.width.to_string()), ("0.3 0.02".into(), "0.125".into()));

    let linked = Location { rotation: 30.0, ..place("-1.75", "0", "0.1") };
    app.type_in(|typed| typed.span = format!("Go to {}!", link::write(&linked, None).unwrap()));
    assert_eq!(app.land().location, linked);

    let julia = app.type_in(|typed| typed.re = "Julia set, c = -0.12 + 0.74i".into()).location;
    assert_eq!((julia.set, centre(&julia), julia.julia.im.to_f64()), (Set::Julia, "0 0".into(), 0.74));
    let julia = app.type_in(|typed| typed.julia_re = "0.285, 0.01".into()).location;
    assert_eq!((centre(&julia), julia.julia.re.to_f64(), julia.julia.im.to_f64()), ("0 0".into(), 0.285, 0.01));
}

#[test]
fn a_field_says_what_it_left_out_or_could_not_read() {
    let app = App::new();
    let notes = app.type_in(|typed| typed.re = "Re: 0\nIm: 1\nZoom: 9\nSlopes: 1".into()).notes;
    assert!(notes[0].contains("Slopes") && app.land().notes.is_empty());
    let before = app.state();
    for (text, message) in [
        ("1,000", "Width: \"1,000\" is ambiguous: write 1000 or 1"),
        ("0.00l2", "Width: \"0.00l2\" is not a number: 'l' at character 5 does not belong"),
        ("(formula 'fern)", "Width: it declares the formula \"fern\", which Cardioid does not draw"),
    ] {
        let typed = TypedCoordinates { span: text.into(), ..fields(&before) };
        assert_eq!(typed.read(&app.view.destination()).unwrap_err().to_string(), message);
    }
    assert_eq!(app.location(), before.location);
}
