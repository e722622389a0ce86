//! What one run leaves for the next.

use std::fs;

use cardioid_core::frame::Size;
use cardioid_library::particles::ParticleSettings;
use cardioid_render::iterate::Effort;
use cardioid_studio::Studio;
use cardioid_studio::drawing::PlanId;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::shell::Storage;
use pollster::FutureExt;

use crate::app::{App, DESKTOP, place, wait_for};

#[test]
fn a_view_reaches_the_disk_by_itself() {
    let app = App::at(place("0", "1", "0.125"));
    wait_for(|| fs::read_to_string(app.shell.home().join("view.json")).ok().filter(|saved| saved.contains("0.125")));
}

#[test]
fn a_kill_during_the_first_picture_offers_the_view_and_a_clean_exit_restores_it() {
    let (risky, app) = (place("0", "1", "1e-50"), App::new());
    app.apply(ViewChange::Open(risky.clone()));
    app.drawing.plan(PlanId(1), risky.clone(), Size { width: 8, height: 8 }, None, Effort::Quick).block_on().unwrap();
    let next = || Studio::new(app.shell.clone()).view.shown().location.centre();
    assert_eq!(next(), App::new().location().centre());
    app.view.close();
    assert_eq!(next(), risky.centre());
}

#[test]
fn a_kill_among_the_particles_is_no_crash_of_the_view() {
    let (there, app) = (place("0", "1", "1e-5"), App::new());
    app.apply(ViewChange::Open(there.clone()));
    assert!(!app.apply(ViewChange::Hidden(true)).flying);
    let app = app.killed();
    assert_eq!((app.location(), app.state().offered), (there.clone(), None));

    app.apply(ViewChange::Hidden(true));
    app.apply(ViewChange::Hidden(false));
    assert_eq!(app.killed().state().offered, Some(there), "it is at risk again once it is shown");
}

#[test]
fn a_damaged_view_is_set_aside_and_reported_and_the_app_opens_at_home() {
    let shell = App::new().shell.clone();
    let (home, damaged) = (shell.home(), &include_str!("../samples/view-v1.json")[..200]);
    fs::create_dir_all(&home).unwrap();
    fs::write(home.join("view.json"), damaged).unwrap();
    let state = Studio::new(shell.clone()).view.change(ViewChange::Resize(DESKTOP)).unwrap();
    assert!(state.notice.unwrap().contains("could not be restored"));
    assert_eq!(state.location, App::new().location());
    let mut files = fs::read_dir(home).unwrap().map(|entry| entry.unwrap().path());
    let aside = files.find(|path| path.to_string_lossy().contains("view.damaged")).unwrap();
    assert_eq!(fs::read_to_string(aside).unwrap(), damaged);
}

#[test]
fn particle_settings_are_kept_unless_they_are_out_of_range() {
    let (app, settings) = (App::new(), ParticleSettings { glow: 0.25, ..ParticleSettings::default() });
    app.particles.keep(settings.clone()).unwrap();
    assert!(app.particles.keep(ParticleSettings { glow: 9.0, ..settings.clone() }).is_err());
    assert_eq!(app.killed().particles.load().settings, settings);
}
