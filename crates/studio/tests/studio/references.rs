//! A costly reference orbit is paid for once.

use std::time::SystemTime;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::Suitability;
use cardioid_core::task::Phase;
use cardioid_render::iterate::Effort;
use cardioid_studio::drawing::{PlanId, SampleGrid};
use cardioid_studio::shell::Storage;
use pollster::FutureExt;

use crate::app::{App, place, wait_for};

const SIZE: Size = Size { width: 64, height: 64 };

/// Beside the Misiurewicz point i, and so deep that its orbit is costly on any machine.
fn costly(re: &str, span: &str) -> Location {
    Location { iterations: Some(1_000_000), ..place(re, "1", span) }
}

/// The view's packed escape times.
fn draw(app: &App, id: u32, location: &Location) -> Vec<u32> {
    app.drawing.plan(PlanId(id), location.clone(), SIZE, None, Effort::Quick).block_on().unwrap();
    assert_ne!(app.drawing.progress(PlanId(id)).phase, Phase::Waiting);
    let tile = app
        .drawing
        .tile(PlanId(id), SampleGrid { first: [0.5; 2], step: 4.0, columns: 16, rows: 16 })
        .block_on()
        .unwrap();
    tile.as_chunks().0[..256].iter().map(|texel| u32::from_be_bytes(*texel)).collect()
}

/// When each kept orbit was first written. Writing one again makes a new file.
fn kept(app: &App) -> Vec<SystemTime> {
    let files = app.shell.cache().unwrap().join("orbits").read_dir().unwrap();
    files.map(|file| file.unwrap().metadata().unwrap().created().unwrap()).collect()
}

#[test]
fn a_restart_finds_the_orbit_on_the_disk() {
    let (app, location) = (App::new(), costly("3e-20000", "1e-19999"));
    let (first, written) = (draw(&app, 1, &location), kept(&app));
    assert_eq!(written.len(), 1);
    let app = app.killed();
    assert_eq!(draw(&app, 1, &location), first);
    assert_eq!(kept(&app), written);
}

#[test]
fn a_view_that_has_left_its_reference_is_drawn_from_it_until_the_next_is_ready() {
    let (app, zoomed) = (App::new(), costly("1e-20003", "1e-20002"));
    draw(&app, 1, &costly("3e-20000", "1e-19999"));
    let from_afar = draw(&app, 2, &zoomed);
    let cache = app.shell.orbits();
    let has_own = || cache.open(&zoomed, &Frame::new(&zoomed, SIZE), Suitability::Own).references.anchor().is_some();
    wait_for(|| has_own().then_some(()));
    let from_its_own = draw(&app, 3, &zoomed);
    assert!(from_afar.iter().zip(&from_its_own).all(|(one, other)| one.abs_diff(*other) <= 2));

    draw(&app, 4, &Location { span: &zoomed.span * &Decimal::literal("0.5"), ..zoomed.clone() });
    assert_eq!(kept(&app).len(), 2);
}
