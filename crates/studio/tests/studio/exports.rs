//! Pictures and videos, and their queue.

use std::process::Command;
use std::time::Duration;

use cardioid_core::frame::Size;
use cardioid_library::formats;
use cardioid_render::export::Format;
use cardioid_studio::error::{Error, ErrorCode};
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::export::ExportRequest;
use cardioid_studio::shell::Event;
use pollster::FutureExt;
use serde_json::json;

use crate::app::{App, place, wait_for};

fn png(width: u32, height: u32) -> ExportRequest {
    ExportRequest { size: Size { width, height }, format: Format::Png8, samples: Some(1), dpi: None }
}

/// Waits for the export of this name, and gives its failure.
pub fn ended(app: &App, file: &str) -> Option<Error> {
    wait_for(|| {
        app.shell.events.lock().iter().find_map(|event| match event {
            Event::ExportEnded { name, error, .. } if name == file => Some(error.clone()),
            _ => None,
        })
    })
}

/// Waits until the page has been told of just these exports, and gives their ids.
fn queued(app: &App, files: &[&str]) -> Vec<u32> {
    wait_for(|| match app.shell.events.lock().last()? {
        Event::ExportsChanged(jobs) if jobs.iter().map(|job| &job.name).eq(files) => {
            Some(jobs.iter().map(|job| job.id).collect())
        }
        _ => None,
    })
}

#[test]
fn a_picture_is_of_the_view_as_it_was_asked_for_and_carries_it() {
    let app = App::at(place("-0.75", "0.1", "0.016"));
    let file = app.shell.will_pick("square").with_extension("png");
    assert!(app.exports.picture(png(90, 90)).unwrap());
    app.apply(ViewChange::Reset);
    assert!(ended(&app, "square.png").is_none());
    assert_eq!(image::image_dimensions(&file).unwrap(), (90, 90));
    let carried = formats::open(file.as_os_str()).unwrap().swap_remove(0).location.unwrap();
    assert_eq!([carried.re, carried.span].map(|number| number.to_string()), ["-0.75", "0.009"]);
}

#[test]
fn a_name_that_ends_in_exr_makes_one() {
    let app = App::at(place("-0.75", "0.1", "0.016"));
    let file = app.shell.will_pick("raw.exr");
    assert!(app.exports.picture(png(40, 30)).unwrap() && ended(&app, "raw.exr").is_none());
    assert!(std::fs::read(&file).unwrap().starts_with(b"v/1\x01"));
    assert_eq!(formats::open(file.as_os_str()).unwrap().swap_remove(0).location.unwrap().re.to_string(), "-0.75");
}

#[test]
fn a_dismissed_dialog_or_a_refused_size_queues_nothing() {
    let app = App::new();
    assert!(!app.exports.picture(png(90, 90)).unwrap());
    app.shell.will_pick("huge.png");
    assert_eq!(app.exports.picture(png(100_001, 9)).unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(app.exports.queue.count(), 0);
}

#[test]
fn an_added_extension_never_replaces_a_file_unasked() {
    let app = App::new();
    std::fs::write(app.shell.file("old.png"), "precious").unwrap();
    app.shell.will_pick("old");
    assert!(!app.exports.picture(png(9, 9)).unwrap(), "it asks again, and is dismissed");
    assert_eq!(std::fs::read_to_string(app.shell.file("old.png")).unwrap(), "precious");
}

#[test]
fn the_extension_that_is_typed_decides_the_format() {
    let (app, jpeg) = (App::new(), ExportRequest { format: Format::Jpeg { quality: 50 }, ..png(9, 9) });
    for (request, typed, saved, format) in [
        (png(9, 9), "typed.jpg", "typed.jpg", image::ImageFormat::Jpeg),
        (jpeg, "typed.PNG", "typed.PNG", image::ImageFormat::Png),
        (png(9, 9), "other.tiff", "other.png", image::ImageFormat::Png),
    ] {
        app.shell.will_pick(typed);
        app.exports.picture(request).unwrap();
        assert!(ended(&app, saved).is_none());
        assert_eq!(image::guess_format(&std::fs::read(app.shell.file(saved)).unwrap()).unwrap(), format);
    }
    app.shell.will_pick("wide.jpg");
    assert!(app.exports.picture(png(70_000, 1)).unwrap_err().message.contains("65500"));
    assert_eq!(app.shell.file_names().len(), 3);
}

#[test]
fn a_failed_export_is_named_and_the_next_still_runs() {
    let app = App::new();
    for name in ["no such folder/lost.png", "kept.png"] {
        app.shell.will_pick(name);
        app.exports.picture(png(9, 9)).unwrap();
    }
    assert!(ended(&app, "lost.png").unwrap().message.starts_with("cannot save lost.png"));
    assert!(ended(&app, "kept.png").is_none());
}

#[test]
fn exports_queue_and_are_cancelled_and_quitting_leaves_no_file() {
    let (app, files) = (App::new(), ["first.png", "second.png", "third.png"]);
    for name in files {
        app.shell.will_pick(name);
        app.exports.picture(ExportRequest { samples: None, ..png(100_000, 100_000) }).unwrap();
    }
    let ids = queued(&app, &files);
    app.exports.queue.cancel(ids[1]);
    queued(&app, &["first.png", "third.png"]);
    app.exports.queue.cancel(ids[0]);
    assert_eq!(ended(&app, "first.png").unwrap().code, ErrorCode::Cancelled);
    queued(&app, &["third.png"]);
    wait_for(|| (app.shell.file_names().len() == 1).then_some(()));
    app.exports.queue.abandon(Duration::from_secs(100));
    assert_eq!((app.exports.queue.count(), app.shell.file_names()), (0, vec![]));
}

#[test]
fn a_phone_saves_into_a_document_and_has_its_own_limits() {
    let app = App::phone();
    assert!(app.exports.picture(png(16_385, 9)).unwrap_err().message.contains("16384"));
    let document = app.shell.will_pick("picked.png");
    app.exports.picture(png(40, 30)).unwrap();
    assert!(ended(&app, "cardioid-40x30.png").is_none());
    assert_eq!(image::image_dimensions(document).unwrap(), (40, 30));
}

#[test]
fn the_dive_is_saved_as_an_mp4() {
    let app = App::at(place("-2", "0", "1"));
    let file = app.shell.will_pick("my dive.mp4");
    let timeline = json!({ "seconds": 1 });
    let request = json!({ "encoding": "h264", "size": { "width": 160, "height": 90 }, "fps": 24, "timeline": timeline, "samples": 1 });
    assert!(app.exports.video(serde_json::from_value(request).unwrap()).block_on().unwrap());
    assert!(ended(&app, "my dive.mp4").is_none());
    let entries = ["-v", "error", "-show_entries", "stream=width,height,duration,nb_frames", "-of", "csv=p=0"];
    let probed = Command::new("ffprobe").args(entries).arg(file).output().unwrap().stdout;
    assert_eq!(String::from_utf8(probed).unwrap().trim(), "160,90,1.000000,24");
    assert_eq!(app.shell.file_names(), ["my dive.mp4"]);
}
