//! Web links, their QR codes, and a browser's address.

use cardioid_core::location::Location;
use cardioid_library::formats::link;
use cardioid_studio::explorer::ViewChange;

use crate::app::{App, UPRIGHT, place};

const SITE: &str = "https://example.org/cardioid/";

fn deep(digits: usize) -> Location {
    place(&format!("0.5{}", "1".repeat(digits)), "0", "1e-50")
}

fn fragment(app: &App) -> String {
    app.sharing.next_address("").unwrap().fragment
}

#[test]
fn only_a_site_gives_a_web_link_and_only_a_short_one_has_a_code() {
    let app = App::at(deep(60));
    let shared = app.sharing.shared_link().unwrap();
    assert!(shared.link.starts_with("cardioid://location/") && !shared.is_web && shared.modules.is_none());

    *app.shell.site.lock() = Some(SITE.into());
    for (digits, has_code) in [(60, true), (2100, true), (2300, false)] {
        app.visit(deep(digits));
        let shared = app.sharing.shared_link().unwrap();
        assert!(shared.link.starts_with(SITE) && shared.is_web);
        assert_eq!(shared.modules.is_some(), has_code, "{digits}");
        assert_eq!(link::open(&shared.link).unwrap(), app.view.shown().location);
        app.sharing.copy_link().unwrap();
        assert_eq!(*app.shell.clipboard.lock(), Some(shared.link));
    }
}

#[test]
fn the_address_is_elsewhere_after_a_move_but_not_after_a_look_a_limit_or_a_resize() {
    let app = App::new();
    assert!(!app.sharing.next_address("#damaged").unwrap().is_elsewhere);
    let first = fragment(&app);
    app.apply(ViewChange::Resize(UPRIGHT));
    assert!(app.sharing.next_address(&first).is_none());
    app.choose_palette("ember");
    app.apply(ViewChange::Iterations(Some(150)));
    assert!(!app.sharing.next_address(&first).unwrap().is_elsewhere);
    app.pan();
    assert!(app.sharing.next_address(&first).unwrap().is_elsewhere);

    assert!(app.apply(ViewChange::Open(deep(60))).flying);
    assert_eq!(link::open(&fragment(&app)).unwrap(), deep(60), "a flight's address is its end");
}

#[test]
fn a_place_too_long_for_an_address_leaves_it_empty() {
    let app = App::new();
    let first = fragment(&app);
    app.visit(deep(900_000));
    assert_eq!(app.sharing.next_address(&first).unwrap().fragment, "");
    assert!(app.sharing.next_address("").is_none());
}

#[test]
fn an_address_wins_over_the_saved_view_at_once_and_a_damaged_one_changes_nothing() {
    let address = link::write(&deep(60), Some(SITE)).unwrap();
    let saved = place("0.25", "0", "0.1");
    let app = App::at(saved.clone()).killed();
    let refusal = app.sharing.open_address(&address[..50]).unwrap_err().message;
    assert!(refusal.starts_with("cannot open this address: the link is cut short"), "{refusal}");
    assert_eq!(app.location(), saved);

    app.sharing.open_address(&address).unwrap();
    assert_eq!((app.location(), app.state().flying), (deep(60), false));
    assert_eq!(app.apply(ViewChange::Back).location, saved);
}

#[test]
fn a_reload_before_the_picture_is_drawn_offers_nothing() {
    let app = App::new();
    app.apply(ViewChange::Open(deep(60)));
    let address = fragment(&app);
    let app = app.killed();
    assert!(app.state().offered.is_some());
    app.sharing.open_address(&address).unwrap();
    assert_eq!((app.location(), app.state().offered), (deep(60), None));
}
