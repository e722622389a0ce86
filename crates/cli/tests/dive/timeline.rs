//! The pace that a dive takes by itself, and timelines that direct it.

use std::fs;

use cardioid_core::number::Decimal;
use serde_json::{Value, json};

use crate::frames::assert_matches_render;
use crate::{SPIRAL, Studio, difference};

fn location(studio: &Studio, file: &str) -> Value {
    serde_json::from_str(&studio.run(&format!("info {file}"))).unwrap()
}

fn number(text: &Value) -> f64 {
    text.as_str().unwrap().parse().unwrap()
}

fn log2_span(location: &Value) -> f64 {
    location["span"].as_str().unwrap().parse::<Decimal>().unwrap().to_wide().log2()
}

fn direct(studio: &Studio, timeline: Value, video: &str) {
    fs::write(studio.path("timeline.json"), format!("\u{feff}{timeline:#}").replace('\n', "\r\n")).unwrap();
    studio.run(&format!("video --timeline timeline.json {video}"));
}

#[test]
fn a_dive_lingers_on_each_doubling_hurries_between_them_and_holds_its_last_frame() {
    let studio = Studio::new();
    // A shape, and then a minibrot beside its middle: the shape comes back twice, four times and eight times.
    let shape: Value = serde_json::from_str(&studio.run(&format!("find {SPIRAL} --span 1e-10 --way half"))).unwrap();
    let (aside, im) = (number(&shape["span"]) / 8.0, shape["im"].as_str().unwrap());
    let found = studio.run(&format!("find --re {} --im {im} --span {aside:e}", number(&shape["re"]) + aside));
    let [first, last] = [log2_span(&shape), log2_span(&serde_json::from_str(&found).unwrap())];
    let shapes = [1.0, 0.5, 0.25, 0.125, 0.0].map(|share| last + (first - last) * share);
    fs::write(studio.path("place.json"), found).unwrap();
    let plan: Value = serde_json::from_str(&studio.run("video place.json --size 6x4 --fps 2 --plan")).unwrap();
    studio.run("video place.json --size 6x4 --fps 2 -o frames/");
    let frames = studio.names("frames").len() - 1;
    assert_eq!(plan["frames"], frames);
    let spans = Vec::from_iter((0..frames).map(|frame| {
        let file = cardioid_library::formats::open(studio.path(&format!("frames/{frame:06}.png")).as_ref()).unwrap();
        file[0].location.as_ref().unwrap().span.to_wide().log2()
    }));
    for shape in shapes {
        let seconds = spans.iter().filter(|span| (*span - shape).abs() <= 1.0).count() as f64 / 2.0;
        assert!(seconds >= 1.5, "{seconds} s within a doubling of 2^{shape}");
    }
    assert!(spans.array_windows().any(|[before, _, after]| before - after > 2.0));
    assert!(spans[frames - 4..].iter().all(|span| *span == spans[frames - 1]));
}

#[test]
fn keyframes_set_depth_spin_hue_and_light_and_frames_are_still_true_pictures() {
    let studio = Studio::new();
    let keyframes = json!([
        { "time": 2, "depth": 3, "hold": 2, "spin": 90 },
        { "time": 3, "hue": 0, "light": 0 },
        { "time": 4, "hue": 0.4, "light": 120, "spin": 90 },
        { "time": 6, "depth": 2 },
    ]);
    let timeline =
        json!({ "version": 1, "seconds": 8, "hold": 0, "start": 1, "ease": 0.5, "spin": 30, "keyframes": keyframes });
    let look = "--palette classic --relief 0.6";
    for backend in ["gpu", "cpu"] {
        fs::remove_dir_all(studio.path("frames")).ok();
        // Frame n is at n seconds.
        let video = format!(
            "{SPIRAL} --span 3.2e-4 --iterations 300 {look} --size 160x90 --fps 1.125 --backend {backend} -o frames/"
        );
        direct(&studio, timeline.clone(), &video);
        [0, 3, 4, 6, 8].into_iter().for_each(|frame| assert_matches_render(&studio, frame, "160x90", backend));
    }
    for (frame, expected) in [
        (0, [0.32, 330.0, 0.0, 285.0]),
        (2, [0.0032, 60.0, 0.0, 375.0]),
        (4, [0.0032, 60.0, 0.4, 495.0]),
        (8, [0.00032, 0.0, 0.4, 435.0]),
    ] {
        let shown = location(&studio, &format!("frames/00000{frame}.png"));
        let others = [&shown["rotation"], &shown["look"]["hue"], &shown["look"]["shading"]["lightAngle"]];
        let found = [number(&shown["span"])].into_iter().chain(others.map(|value| value.as_f64().unwrap()));
        assert!(found.zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-7), "{frame}: {shown}");
    }
    assert!((number(&location(&studio, "frames/000006.png")["span"]) - 0.032).abs() < 1e-9);
}

#[test]
fn a_julia_constant_moves_through_its_path() {
    let studio = Studio::new();
    let path = "--julia -0.8,0.156 --julia-to -0.4,0.6 --julia-to -0.8,0.156";
    studio.run(&format!("video {path} --size 96x54 --seconds 1 --fps 5 -o frames/"));
    let constants = [0, 1, 2, 4].map(|frame| location(&studio, &format!("frames/00000{frame}.png"))["julia"].clone());
    let [first, between, middle, last] = constants.map(|constant| [number(&constant["re"]), number(&constant["im"])]);
    assert_eq!([first, last], [[-0.8, 0.156]; 2]);
    assert!((middle[0] + 0.4).hypot(middle[1] - 0.6) < 1e-9 && (-0.8..-0.4).contains(&between[0]));
    assert_eq!(studio.picture("frames/000000.png"), studio.picture("frames/000004.png"));
    studio.run(&format!("video {path} --size 96x54 --seconds 1 --fps 5 --palette classic -o classic/"));
    studio.run("render classic/000001.png --size 96x54 -o direct.png");
    assert!(difference(&studio.picture("classic/000001.png"), &studio.picture("direct.png")) < 0.1);
}

#[test]
fn parts_of_a_directed_video_equal_a_single_run() {
    let studio = Studio::new();
    let keyframes = json!([{ "time": 2, "depth": 9, "hue": 3 }, { "time": 3, "depth": 4, "hold": 0.5, "light": 90 }]);
    let dive = json!({ "seconds": 6, "readout": true, "keyframes": keyframes });
    let moving =
        json!({ "seconds": 3, "juliaPath": [{ "re": "-0.4", "im": "0.6" }], "keyframes": [{ "time": 3, "hue": 9 }] });
    let deep = "--re 0 --im 1 --span 1e-10 --iterations 100 --palette classic --relief 0.5";
    for (number, (timeline, view)) in [
        (&dive, format!("{deep} --depth 16")),
        (&json!({ "seconds": 4 }), format!("{deep} --skew 9,20 --backend gpu")),
        (&moving, "--julia -0.8,0.156 --iterations 200".into()),
    ]
    .into_iter()
    .enumerate()
    {
        let video = |rest: &str| direct(&studio, timeline.clone(), &format!("{view} --size 48x28 --fps 15 {rest}"));
        video(&format!("-o single{number}/"));
        [3, 1, 2].into_iter().for_each(|part| video(&format!("--part {part}/3 -o parts{number}/")));
        assert!(studio.files(&format!("single{number}")) == studio.files(&format!("parts{number}")), "{view}");
    }
}

#[test]
fn the_readout_keeps_to_its_corner() {
    let studio = Studio::new();
    let [plain, written] = ["", "--readout"].map(|option| {
        studio.run(&format!("video --re 1 --span 1e-9 --size 320x180 --seconds 1 --fps 1 {option} -o f{option}/"));
        studio.picture(&format!("f{option}/000000.png"))
    });
    let changed = Vec::from_iter(written.enumerate_pixels().filter(|(x, y, pixel)| plain[(*x, *y)] != **pixel));
    assert!(changed.len() > 100 && changed.iter().all(|(x, y, _)| *x < 64 && *y > 160));
}

#[test]
fn a_bad_timeline_is_refused_with_its_cause() {
    let studio = Studio::new();
    for (text, cause) in [
        ("[1]", "not a timeline"),
        (r#"{"version": 2}"#, "version 2"),
        (r#"{"second": 3}"#, "no \"second\""),
        (r#"{"keyframes": [{"time": 1, "hew": 1}]}"#, "`hew`"),
        (r#"{"keyframes": [{"hue": 1}]}"#, "keyframe 1 needs a time or a depth"),
        (r#"{"keyframes": [{"time": 1, "hold": 1}]}"#, "a depth to hold at"),
        (r#"{"keyframes": [{"depth": 9}]}"#, "keyframe 1 is at depth 9, and the dive ends at 3.5"),
        (r#"{"keyframes": [{"time": 5, "depth": 1}, {"time": 4, "depth": 2}]}"#, "from keyframe 1 to keyframe 2"),
        (r#"{"seconds": 3, "keyframes": [{"depth": 1, "hold": 3}]}"#, "no time to get from the start"),
        (r#"{"seconds": 3, "keyframes": [{"time": 4, "hue": 1}]}"#, "after the end"),
        (r#"{"juliaPath": [{"re": "0", "im": "1"}]}"#, "needs a Julia set"),
    ] {
        fs::write(studio.path("bad.json"), text).unwrap();
        studio.refuses(&format!("video {SPIRAL} --span 1e-3 --timeline bad.json -o a/"), cause);
    }
    assert_eq!(studio.names("."), ["bad.json"]);
}
