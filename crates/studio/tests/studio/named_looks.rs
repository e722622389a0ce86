//! Looks that are saved, exported and imported.

use std::fs;

use cardioid_core::look::{Fit, Look, NamedLook, Palette, surprise};
use cardioid_studio::open::{Opened, Source};
use cardioid_studio::shell::Address;
use pollster::FutureExt;

use crate::app::{App, sample};

fn named(name: &str, seed: u64) -> NamedLook {
    NamedLook { name: name.into(), look: surprise(seed) }
}

fn open_text(app: &App, text: &str) -> Result<(NamedLook, Vec<String>), String> {
    fs::write(app.shell.will_pick("By hand.json"), text).unwrap();
    match app.opening.open_files(false).block_on().map_err(|error| error.message)? {
        Some(Opened::Look { saved, notes }) => Ok((*saved, notes)),
        _ => Err("it is no look".into()),
    }
}

#[test]
fn a_look_is_saved_without_the_fit_of_its_view_and_replaced_by_its_name() {
    let (app, fit) = (App::new(), Some(Fit { origin: 1.0, width: 9.0, turns: 0.5, phase: 0.0 }));
    let fitted = NamedLook { name: " <b>Dawn</b> ".into(), look: Look { fit, ..Look::plain() } };
    let first = app.looks.save(fitted).unwrap();
    assert_eq!((&*first.saved.name, &first.saved.look, first.replaced), ("<b>Dawn</b>", &Look::plain(), None));

    let held = NamedLook { look: Look { fit, auto_fit: false, ..Look::plain() }, ..first.saved.clone() };
    assert_eq!(app.looks.save(held.clone()).unwrap().replaced, Some(first.saved));
    let app = app.killed();
    assert_eq!(app.looks.list().unwrap(), [held]);
    app.looks.remove("<b>Dawn</b>").unwrap();
    assert_eq!(app.looks.list().unwrap(), []);
}

#[test]
fn a_name_that_would_not_find_the_look_again_is_refused() {
    let app = App::new();
    for (name, cause) in [(" ", "give the look a name"), ("Classic", "built-in"), (&"n".repeat(101), "at most 100")] {
        assert!(app.looks.save(named(name, 1)).unwrap_err().message.contains(cause), "{name}");
    }
    assert_eq!(app.looks.list().unwrap(), []);
}

#[test]
fn every_exported_look_is_imported_whole_and_takes_no_built_in_name() {
    for app in [App::new(), App::phone()] {
        for look in NamedLook::built_in().into_iter().chain((0..8).map(|seed| named(&format!("a/b {seed}"), seed))) {
            app.shell.will_pick("look.json");
            assert!(app.looks.export(&look).unwrap());
            app.shell.will_pick("look.json");
            let imported = app.looks.import().block_on().unwrap();
            let name = if look.name.starts_with("a/b") { look.name } else { look.name + " 2" };
            assert_eq!((imported.saved, imported.notes), (vec![NamedLook { name, look: look.look }], vec![]));
        }
    }
}

#[test]
fn importing_takes_the_look_of_a_location_and_names_a_file_that_has_none() {
    let app = App::new();
    app.shell.answers.lock().push_back(["spiral.kfr", "three.gpl"].map(|name| Address::Path(sample(name))).into());
    let imported = app.looks.import().block_on().unwrap();
    assert!(imported.failures.len() == 1 && imported.failures[0].starts_with("cannot import three.gpl"));
    assert_eq!((&*imported.saved[0].name, &app.looks.list().unwrap()), ("spiral", &imported.saved));
}

#[test]
fn an_opened_look_may_be_written_by_hand_and_is_saved_once() {
    let app = App::new();
    let text = "\u{feff}{\"Palette\": \"Ember\", \"layers\": [{\"source\": \"field lines\"}], \"sparkle\": 1}\r\n";
    let (look, notes) = open_text(&app, text).unwrap();
    assert_eq!((&*look.name, &look.look.palette), ("By hand", &Palette::Named("ember".into())));
    assert!(look.look.layers.len() == 1 && notes.len() == 1 && notes[0].contains("sparkle"), "{notes:?}");
    open_text(&app, text).unwrap();
    assert_eq!(app.looks.list().unwrap(), [look]);

    let pasted = app.opening.open(&[Source::Text(r#"{"name": "Ink", "palette": "ink", "hue": 0.5}"#.into())]);
    assert!(matches!(pasted, Ok(Some(Opened::Look { saved, notes })) if saved.look.hue == 0.5 && notes.is_empty()));
}

#[test]
fn a_look_that_cannot_be_drawn_is_refused_with_the_cause_and_a_location_stays_one() {
    let app = App::new();
    for (text, cause) in [
        (r#"{"format": "cardioid-look", "version": 2, "look": {}}"#, "newer Cardioid"),
        (r#"{"format": "cardioid-look", "version": 1}"#, "holds no colours"),
        (r#"{"layers": [{"source": "fog"}]}"#, "layers[0].source"),
        (r#"{"layers": [{"mask": {"source": "period", "from": 0, "to": 1}}]}"#, "same side"),
        (r#"{"palette": "ember",}"#, "damaged JSON"),
        (r#"{"re": 0, "im": 1, "span": 1, "look": {"palette": "ember"}}"#, "it is no look"),
    ] {
        let refusal = open_text(&app, text).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(app.looks.list().unwrap(), []);
}

#[test]
fn saved_looks_travel_with_the_gallery_and_a_bad_one_costs_no_other() {
    let (here, there) = (App::new(), App::new());
    let looks = [named("Dawn 1", 1), NamedLook { name: "Bad".into(), look: Look { density: 77.0, ..Look::plain() } }];
    looks.iter().for_each(|look| drop(here.looks.save(look.clone()).unwrap()));
    let file = here.shell.will_pick("gallery.json");
    assert!(here.bookmarks.export().unwrap());
    let spoilt = fs::read_to_string(file).unwrap().replace("\"density\":77.0", "\"density\":0");
    for new in [1, 0] {
        fs::write(there.shell.will_pick("gallery.json"), &spoilt).unwrap();
        let Ok(Some(Opened::Imported { imported })) = there.opening.open_files(true).block_on() else {
            panic!("no import")
        };
        assert!(imported.looks == new && imported.refused[0].starts_with("look 2: the colour density"), "{imported:?}");
    }
    assert_eq!(there.looks.list().unwrap(), looks[..1]);
}
