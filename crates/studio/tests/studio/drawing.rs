//! Each plan answers for itself alone.

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::task::Phase;
use cardioid_render::iterate::Effort;
use cardioid_studio::drawing::{FramePlan, PlanId, SampleGrid};
use cardioid_studio::error::{ErrorCode, Result};
use pollster::FutureExt;

use crate::app::{App, place, wait_for};

fn plan(app: &App, id: u32, location: Location) -> Result<FramePlan> {
    app.drawing.plan(PlanId(id), location, Size { width: 64, height: 64 }, None, Effort::Quick).block_on()
}

/// Without the time that it took.
fn tile(app: &App, id: u32) -> std::result::Result<Vec<u8>, ErrorCode> {
    let grid = SampleGrid { first: [0.5; 2], step: 8.0, columns: 8, rows: 8 };
    app.drawing.tile(PlanId(id), grid).block_on().map(|tile| tile[..4 * 64].to_vec()).map_err(|error| error.code)
}

#[test]
fn a_late_call_about_one_plan_never_reaches_the_next() {
    let app = App::new();
    plan(&app, 1, Location::default()).unwrap();
    let first = tile(&app, 1).unwrap();
    plan(&app, 2, place("0", "1", "0.01")).unwrap();
    assert_eq!(tile(&app, 1), Err(ErrorCode::Cancelled));
    app.drawing.cancel(PlanId(1));
    assert_ne!(tile(&app, 2).unwrap(), first);
    app.drawing.cancel(PlanId(2));
    assert_eq!(tile(&app, 2), Err(ErrorCode::Cancelled));
}

#[test]
fn a_cancellation_that_overtakes_its_plan_still_ends_it() {
    let app = App::new();
    app.drawing.cancel(PlanId(7));
    assert_eq!(plan(&app, 7, Location::default()).err().unwrap().code, ErrorCode::Cancelled);
}

#[test]
fn a_long_reference_reports_progress_and_gives_way_to_the_next_plan() {
    let (app, slow) = (App::new(), Location { iterations: Some(100_000_000), ..place("-0.75", "1e-8", "1e-9000") });
    std::thread::scope(|scope| {
        let first = scope.spawn(|| plan(&app, 1, slow).err().unwrap().code);
        wait_for(|| (app.drawing.progress(PlanId(1)).phase == Phase::Reference).then_some(()));
        assert_eq!(app.drawing.progress(PlanId(2)).phase, Phase::Waiting);
        plan(&app, 2, Location::default()).unwrap();
        assert_eq!(first.join().unwrap(), ErrorCode::Cancelled);
    });
}
