//! Bookmarks and their thumbnails.

use cardioid_core::location::Location;
use cardioid_core::look::Gradient;
use cardioid_library::gallery::Query;
use cardioid_library::particles::ParticleSettings;
use cardioid_studio::error::ErrorCode;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::gallery::Shelf;
use cardioid_studio::open::Opened;
use cardioid_studio::shell::{Event, Storage};
use pollster::FutureExt;
use serde_json::json;

use crate::app::{App, place, wait_for};

pub fn names(app: &App, search: &str) -> Vec<String> {
    let ids = app.bookmarks.list(Shelf::Gallery, &Query { search: search.into(), ..Query::default() }).unwrap().ids;
    app.bookmarks.cards(Shelf::Gallery, &ids).into_iter().map(|card| card.name).collect()
}

fn save_as(app: &App, name: &str) -> String {
    let id = app.bookmarks.save(None).unwrap().id;
    let change = json!({ "name": name, "tags": ["furry", " blue"], "favourite": true });
    app.bookmarks.edit(&id, serde_json::from_value(change).unwrap()).unwrap();
    id
}

#[test]
fn a_view_is_saved_renamed_found_deleted_and_brought_back() {
    let app = App::at(place("0.25", "0", "0.1"));
    assert_eq!(names(&app, "seahorse tail"), ["Seahorse tail"], "the starters are there");
    let id = save_as(&app, "<b> & co");
    assert_eq!(names(&app, "FURRY"), ["<b> & co"]);
    let card = app.bookmarks.cards(Shelf::Gallery, std::slice::from_ref(&id)).remove(0);
    assert!(card.favourite && card.tags == ["furry", "blue"]);
    app.bookmarks.remove(&id).unwrap();
    assert!(names(&app, "furry").is_empty());
    app.bookmarks.restore(&id).unwrap();
    assert_eq!(names(&app.killed(), "furry"), ["<b> & co"]);
}

#[test]
fn saves_along_one_dive_have_names_of_their_own_and_a_repeated_save_adds_nothing() {
    let app = App::new();
    let save_at = |zoom: &str| {
        app.type_in(|typed| (typed.re, typed.zoom) = ("-1.75".into(), Some(zoom.into())));
        let [first, second] = std::thread::scope(|scope| {
            [0; 2].map(|_| scope.spawn(|| app.bookmarks.save(None).unwrap())).map(|save| save.join().unwrap())
        });
        assert_eq!(first.id, second.id);
        first.name
    };
    let saved = ["1", "761", "1e12", "1.1e12"].map(save_at).map(|name| name.replace(" −1.75 + 0i", ""));
    assert_eq!(saved, ["Near", "760× near", "1e12 near", "1e12 near (2)"]);
    assert_eq!(names(&app, "1.75, near").len(), 4);
}

#[test]
fn emptying_the_trash_deletes_only_what_it_showed() {
    let app = App::new();
    let [shown, later] = ["Shown", "Later"].map(|name| save_as(&app, name));
    let trash = || app.bookmarks.list(Shelf::Trash, &Query::default()).unwrap().ids;
    app.bookmarks.remove(&shown).unwrap();
    assert_eq!(app.bookmarks.cards(Shelf::Trash, &trash())[0].name, "Shown");
    assert!(!app.thumbnails.get(&shown, 1, false).block_on().unwrap().is_empty());
    app.bookmarks.remove(&later).unwrap();
    app.bookmarks.empty_trash().unwrap();
    assert_eq!(trash(), [later]);
    assert!(app.bookmarks.restore(&shown).is_err());
}

#[test]
fn a_bookmark_opens_with_every_digit_beside_a_damaged_file() {
    let abyss = Location { aspect: Some(1.5), ..place(&format!("0.5{}", "1234567891".repeat(502)), "0", "1e-5000") };
    let app = App::at(abyss.clone());
    let id = save_as(&app, "Abyss");
    std::fs::write(app.shell.home().join("gallery/torn.json"), r#"{"version": 1, "na"#).unwrap();
    assert_eq!(app.bookmarks.list(Shelf::Gallery, &Query::default()).unwrap().problems.len(), 1);
    app.apply(ViewChange::Reset);
    assert_eq!(app.bookmarks.open(&id).unwrap(), None);
    assert!(matches!(app.shell.events.lock()[..], [Event::ViewChanged]));
    assert_eq!(app.land().location, abyss);
}

#[test]
fn a_particle_scene_is_handed_back_and_leaves_the_view_alone() {
    let (app, [_, vortex, ..]) = (App::new(), ParticleSettings::presets());
    let card = app.bookmarks.save(Some(vortex.clone())).unwrap();
    assert_eq!(app.bookmarks.open(&card.id).unwrap(), Some(vortex));
    assert!(!app.state().can_back && app.thumbnails.get(&card.id, 1, false).block_on().unwrap().is_empty());
}

#[test]
fn an_exported_gallery_is_imported_by_another_app() {
    let (app, other) = (App::new(), App::phone());
    save_as(&app, "Mine");
    [&app, &other].iter().for_each(|app| assert_eq!(names(app, "golden eye").len(), 1));
    app.bookmarks.edit("starter-golden-eye", serde_json::from_value(json!({ "name": "Pupil" })).unwrap()).unwrap();
    let palette = app.palettes.save(Gradient::even("Sunrise", &[[9; 3]])).unwrap().gradient;
    assert!(!app.bookmarks.export().unwrap(), "the dialog was dismissed");
    let file = app.shell.will_pick("all.json");
    assert!(app.bookmarks.export().unwrap());
    std::fs::copy(file, other.shell.will_pick("all.json")).unwrap();
    assert!(matches!(other.opening.open_files(true).block_on().unwrap(), Some(Opened::Imported { .. })));
    assert_eq!([names(&other, "furry"), names(&other, "pupil")].concat(), ["Mine", "Pupil"]);
    assert_eq!(other.palettes.list().unwrap(), [palette]);
}

#[test]
fn a_thumbnail_is_drawn_once_and_again_on_request() {
    let app = App::new();
    let id = app.bookmarks.save(None).unwrap().id;
    let drawn = app.thumbnails.get(&id, 1, false).block_on().unwrap();
    assert_eq!(image::load_from_memory(&drawn).unwrap().width(), 320);
    app.thumbnails.keep(&id, b"not a picture").unwrap();
    assert_eq!(app.thumbnails.get(&id, 2, false).block_on().unwrap(), b"not a picture");
    assert_eq!(app.thumbnails.get(&id, 3, true).block_on().unwrap(), drawn);
    assert_eq!(std::fs::read(app.shell.home().join("thumbnails").join(&id)).unwrap(), drawn);
}

#[test]
fn a_slow_thumbnail_holds_up_no_quick_one_and_can_be_cancelled() {
    let app = App::new();
    let quick = app.bookmarks.save(None).unwrap().id;
    app.visit(Location { iterations: Some(100_000_000), ..place("-0.75", "1e-8", "1e-9000") });
    let slow = app.bookmarks.save(None).unwrap().id;
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| app.thumbnails.get(&slow, 1, false).block_on());
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(!app.thumbnails.get(&quick, 2, false).block_on().unwrap().is_empty() && !waiting.is_finished());
        wait_for(|| {
            app.thumbnails.cancel(1);
            waiting.is_finished().then_some(())
        });
        assert_eq!(waiting.join().unwrap().unwrap_err().code, ErrorCode::Cancelled);
    });
}
