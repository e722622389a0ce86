//! Files, links and palettes on their way in and out.

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, Set};
use cardioid_library::formats::Format;
use cardioid_render::iterate::Effort;
use cardioid_studio::drawing::PlanId;
use cardioid_studio::error::Result;
use cardioid_studio::open::{Opened, Source};
use cardioid_studio::shell::Address;
use pollster::FutureExt;

use crate::app::{App, place, sample};
use crate::gallery::names;

fn open(app: &App, samples: &[&str]) -> Result<Option<Opened>> {
    app.opening.open(&samples.iter().map(|name| Source::File(Address::Path(sample(name)))).collect::<Vec<_>>())
}

fn place_in(opened: Result<Option<Opened>>) -> Location {
    let Some(Opened::Place { location, .. }) = opened.unwrap() else { panic!("it is no place") };
    *location
}

#[test]
fn one_file_is_a_place_or_a_palette_and_a_stray_one_is_refused_by_name() {
    let app = App::new();
    let Location { set, mirror, rotation, .. } = place_in(open(&app, &["rabbit.xpf"]));
    assert_eq!((set, mirror, rotation), (Set::Julia, true, -15.0));
    assert!(
        matches!(open(&app, &["three.gpl"]), Ok(Some(Opened::Palette { gradient, .. })) if gradient.name == "Café")
    );
    let refusal = open(&app, &["../../Cargo.toml"]).err().unwrap().message;
    assert!(refusal.starts_with("cannot open Cargo.toml: it holds no location"), "{refusal}");
    assert!(app.opening.open_files(false).block_on().unwrap().is_none(), "the dialog was dismissed");
}

#[test]
fn a_file_with_several_entries_offers_them_and_names_the_one_it_refuses() {
    let app = App::new();
    let Ok(Some(Opened::Choices { file, choices })) = open(&app, &["mixed.par"]) else { panic!("nothing is offered") };
    assert!(choices[0].refusal.as_ref().unwrap().contains("lsystem") && app.opening.open_offered(0).is_err());
    assert_eq!((&*choices[2].name, app.opening.open_offered(2).unwrap().set), ("Rabbit", Set::Julia));
    let imported = app.opening.import_offered(&file).unwrap();
    assert_eq!((imported.added, imported.refused.len()), (2, 1));
}

#[test]
fn a_missing_formula_is_found_in_a_folder_that_is_asked_for_once() {
    let app = App::new();
    std::fs::write(app.shell.file("mine.frm"), "Wave { z = pixel: z = sin(z)*pixel, |z| < 50 }").unwrap();
    let entry = || [Source::Text("a { reset type=formula formulafile=mine.frm formulaname=wave }".into())];
    let Ok(Some(Opened::Choices { choices, .. })) = app.opening.open(&entry()) else { panic!("nothing is offered") };
    assert!(choices[0].lacks_formula && choices[0].refusal.as_ref().unwrap().contains("mine.frm"));
    assert!(app.opening.find_formulas().block_on().unwrap().is_none(), "the dialog was dismissed");
    app.shell.will_pick("");
    let found = place_in(app.opening.find_formulas().block_on());
    assert!(found.formula.typed().unwrap().recipe().source.contains("sin(z)*pixel"));
    assert_eq!(place_in(app.opening.open(&entry())), found);
}

#[test]
fn several_files_at_once_go_into_the_gallery() {
    let app = App::new();
    let opened = open(&app, &["spiral.kfr", "rabbit.xpf", "missing.kfr", "three.gpl"]);
    let Ok(Some(Opened::Imported { imported })) = opened else { panic!("nothing was imported") };
    assert_eq!(imported.added, 2);
    assert!(imported.refused[0].starts_with("\"missing.kfr\"") && imported.refused.len() == 1);
    assert_eq!(app.palettes.list().unwrap()[0].name, "Café");
    assert!(names(&app, "rabbit").contains(&"rabbit".into()));
}

#[test]
fn a_copied_link_pastes_as_the_same_view() {
    let app = App::at(place(&format!("0.5{}", "1234567891".repeat(502)), "0", "1e-5000"));
    assert!(app.opening.open_clipboard().block_on().err().unwrap().message.contains("no text"));
    app.sharing.copy_link().unwrap();
    assert_eq!(place_in(app.opening.open_clipboard().block_on()), app.view.shown().location);
}

#[test]
fn a_file_that_needs_a_limit_gets_that_of_the_screen() {
    let app = App::at(place("0", "1", "1e-9"));
    assert!(app.sharing.export_location(Format::Kfr).unwrap_err().message.contains("wait for the picture"));
    app.drawing
        .plan(PlanId(1), app.location(), Size { width: 64, height: 36 }, None, Effort::Quick)
        .block_on()
        .unwrap();
    app.shell.will_pick("here");
    assert!(app.sharing.export_location(Format::Kfr).unwrap());
    app.shell.will_pick("here.kfr");
    let opened = place_in(app.opening.open_files(false).block_on());
    assert!(opened.iterations.is_some() && opened.iterations == app.view.shown().iterations);
}

#[test]
fn palettes_are_imported_and_a_file_without_colours_is_named() {
    let app = App::new();
    let files = ["three.gpl", "rabbit.xpf"].map(|name| Address::Path(sample(name)));
    app.shell.answers.lock().push_back(files.into());
    let imported = app.palettes.import().block_on().unwrap();
    assert!(imported.failures[0].starts_with("cannot import rabbit"));
    assert_eq!((imported.saved.len(), app.killed().palettes.list().unwrap()), (1, imported.saved));
}
