//! Videos that are stopped part of the way.

use cardioid_studio::error::ErrorCode;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::export::UnfinishedVideo;
use pollster::FutureExt;
use serde_json::json;

use crate::app::{App, place, wait_for};
use crate::exports::ended;

const FRAMES: u32 = 1500;

/// Starts a video, and stops it once some frames are done.
fn stopped(app: &App, encoding: &str, target: &str) -> UnfinishedVideo {
    let (size, timeline) = (json!({ "width": 160, "height": 90 }), json!({ "seconds": FRAMES / 30 }));
    let request = json!({ "encoding": encoding, "size": size, "fps": 30, "timeline": timeline, "samples": 1 });
    app.shell.will_pick(target);
    assert!(app.exports.video(serde_json::from_value(request).unwrap()).block_on().unwrap());
    let is_done = |name: &str| name.starts_with("000");
    wait_for(|| {
        let folder = app.shell.file_names().into_iter().find(|name| app.shell.file(name).is_dir())?;
        let mut names = std::fs::read_dir(app.shell.file(&folder)).ok()?.flatten();
        names.any(|entry| is_done(&entry.file_name().to_string_lossy())).then_some(())
    });
    assert!(app.exports.unfinished_videos().is_empty(), "one that runs is not on offer");
    app.exports.queue.abandon(std::time::Duration::from_secs(100));
    let [video] = app.exports.unfinished_videos().try_into().unwrap();
    assert_eq!(ended(app, &video.name).unwrap().code, ErrorCode::Cancelled);
    assert!(video.frames == FRAMES && (1..FRAMES).contains(&video.frames_done), "{video:?}");
    app.shell.events.lock().clear();
    video
}

#[test]
fn a_video_resumes_after_a_restart_from_what_it_stored() {
    let app = App::at(place("-1.75", "0", "0.1"));
    let video = stopped(&app, "h264", "dive.mp4");
    app.apply(ViewChange::Reset);
    app.choose_palette("ember");
    let app = app.killed();
    assert_eq!(app.exports.unfinished_videos()[0].path, video.path);
    app.exports.resume_video(&video.path).unwrap();
    assert!(app.exports.resume_video(&video.path).unwrap_err().message.contains("being made already"));
    assert!(app.exports.discard_video(&video.path).is_err());
    assert!(ended(&app, "dive.mp4").is_none());
    assert_eq!((app.shell.file_names(), app.exports.unfinished_videos().len()), (vec!["dive.mp4".into()], 0));
}

#[test]
fn discarding_frees_the_name_and_deletes_nothing_else() {
    for (encoding, target) in [("h264", "dive.mp4"), ("png8", "")] {
        let app = App::at(place("-1.75", "0", "0.1"));
        std::fs::write(app.shell.file("dive.mp4"), "precious").unwrap();
        let video = stopped(&app, encoding, target);
        assert!(app.exports.discard_video(&app.shell.file("")).is_err());
        app.exports.discard_video(&video.path).unwrap();
        assert_eq!((app.shell.file_names(), app.exports.unfinished_videos().len()), (vec!["dive.mp4".into()], 0));
        assert_eq!(std::fs::read_to_string(app.shell.file("dive.mp4")).unwrap(), "precious");
    }
}
