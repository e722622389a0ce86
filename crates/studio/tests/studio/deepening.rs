//! Automatic iterations in the live view and in what is exported from it.

use cardioid_core::finder::{self, Way};
use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_library::formats;
use cardioid_render::export::{Format, Picture, Sampling};
use cardioid_render::iterate::{Backend, Effort, Renderer};
use cardioid_studio::drawing::{FramePlan, PlanId};
use cardioid_studio::export::ExportRequest;
use pollster::FutureExt;

use crate::app::{App, place};
use crate::exports::ended;

const SIZE: Size = Size { width: 64, height: 36 };

/// Each plan that the page would draw.
fn plans(app: &App, location: &Location, size: Size) -> Vec<FramePlan> {
    let plan = |effort| app.drawing.plan(PlanId(1), location.clone(), size, None, effort).block_on().unwrap();
    std::iter::successors(Some(plan(Effort::Quick)), |last| last.deeper.map(plan)).collect()
}

#[test]
fn a_slow_view_has_an_early_plan_and_then_deeper_ones_until_it_is_decided() {
    let app = App::new();
    assert_eq!(plans(&app, &Location::default(), SIZE).len(), 1);

    // Nothing in this escapes before pi over the root of the excess: 628,319 steps.
    let slow = plans(&app, &place("0.250000000025", "0", "1e-25"), SIZE);
    assert!(slow.len() > 1 && slow[0].iterations < 600_000 && slow[slow.len() - 1].iterations > 628_319);
}

#[test]
fn a_review_says_what_a_limit_leaves_undecided() {
    let app = App::new();
    let review = |location: Location| {
        plans(&app, &location, SIZE);
        app.drawing.review(PlanId(1)).block_on().unwrap().undecided
    };
    assert_eq!(review(Location::default()), None);
    let manual = review(Location { iterations: Some(150), ..place("-0.75", "0.01", "1e-4") }).unwrap();
    assert!(!manual.is_automatic && manual.share > 0.9 && manual.more == Some(2000));
    let automatic = review(place("0.25", "0", "1e-1000")).unwrap();
    assert!(automatic.is_automatic && automatic.share == 1.0);
}

#[test]
fn the_shader_is_not_left_to_draw_a_blob() {
    let app = App::new();
    let needs_native = |location: Location| {
        assert!(plans(&app, &location, Size { width: 1600, height: 900 })[0].shader.is_some());
        app.drawing.review(PlanId(1)).block_on().unwrap().needs_native
    };
    let near = place("-0.743643887037158704", "0.13182590420531197", "1e-9");
    let minibrot = finder::find(&near, SIZE, None, &Task::default()).unwrap();
    let framed = minibrot.approach(&near, Way::Whole).unwrap();
    // It is 30 pixels long.
    assert!(needs_native(Location { span: &framed.span * &"12".parse().unwrap(), ..framed }));
    assert!(!needs_native(place("-2", "0", "1e-6")));
}

#[test]
fn an_export_is_what_its_location_draws_whatever_the_screen_had() {
    let location = place("-0.7436", "0.1318", "0.002");
    let app = App::at(location.clone());
    // Coming from a slower view leaves the screen with a higher limit than this one would get by itself.
    let slower = Location { re: "-0.7455".parse().unwrap(), ..location };
    app.drawing.plan(PlanId(1), slower, SIZE, None, Effort::Quick).block_on().unwrap();
    app.drawing.plan(PlanId(2), app.location(), SIZE, Some(PlanId(1)), Effort::Quick).block_on().unwrap();

    let (file, size) = (app.shell.will_pick("picture.png"), Size { width: 150, height: 100 });
    app.exports.picture(ExportRequest { size, format: Format::Png8, samples: None, dpi: None }).unwrap();
    assert!(ended(&app, "picture.png").is_none());
    let carried = formats::open(file.as_os_str()).unwrap().swap_remove(0).location.unwrap();
    assert_eq!(carried.iterations, None);
    let (renderer, task) = (Renderer::new(Backend::Cpu).unwrap(), Task::default());
    let again = Picture::prepare(&renderer, &carried, size, Sampling::Adaptive, &mut References::default(), &task);
    assert!(image::open(&file).unwrap().as_bytes() == again.unwrap().pixels(&task).unwrap());
}

#[test]
fn an_export_with_nothing_decided_fails_and_leaves_no_file() {
    let app = App::at(place("0.25", "0", "1e-1000"));
    let file = app.shell.will_pick("black.png");
    app.exports.picture(ExportRequest { size: SIZE, format: Format::Png8, samples: None, dpi: None }).unwrap();
    assert!(ended(&app, "black.png").unwrap().message.contains("undecided") && !file.exists());
}
