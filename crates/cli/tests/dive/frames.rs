use crate::find::DEEP;
use crate::{SPIRAL, Studio, difference, figure};

/// Each frame carries its own location. It may be as far from a 16-sample render of that as a 1-sample render is,
/// which in chaotic places is noise and elsewhere next to nothing, and one step of 255 more.
pub fn assert_matches_render(studio: &Studio, frame: u32, size: &str, view: &str) {
    let name = format!("frames/{frame:06}.png");
    let [coarse, fine] = [1, 16].map(|samples| {
        studio.run(&format!("render {name} --size {size} --samples {samples} --backend cpu -o direct.png"));
        studio.picture("direct.png")
    });
    let (found, allowed) = (difference(&studio.picture(&name), &fine), difference(&coarse, &fine) + 1.0);
    assert!(found < allowed, "frame {frame} of {view} differs by {found}, not {allowed}");
}

#[test]
fn frames_match_direct_renders() {
    let mirrored = Studio::new();
    let text = mirrored
        .run(&format!("info {SPIRAL} --span 1e-3 --rotate 20"))
        .replace("\"mirror\": false", "\"mirror\": true");
    std::fs::write(mirrored.path("mirrored.json"), text).unwrap();
    for (studio, size, view) in [
        (Studio::new(), "320x180", DEEP.to_owned()),
        (Studio::new(), "121x203", format!("{SPIRAL} --span 1e-3 --rotate 70 --spin -200 --samples 3")),
        (Studio::new(), "200x120", "--julia -0.123,0.745 --re 0.4 --im -0.3 --span 0.2 --outline 0.5".to_owned()),
        (Studio::new(), "200x120", "--re 3 --im -4 --span 40".to_owned()),
        (mirrored, "200x120", "mirrored.json --spin 90".to_owned()),
    ] {
        studio.run(&format!("video {view} --palette classic --size {size} --seconds 1 --fps 6 --ease 0.3 -o frames/"));
        (0..6).for_each(|frame| assert_matches_render(&studio, frame, size, &view));
    }
}

#[test]
fn other_formulas_dive_too_and_a_skew_grows_from_none_to_the_destinations() {
    let ship = "--formula burning-ship --re -1.7621 --im -0.028";
    for (place, options) in [
        (format!("{ship} --span 2e-4 --skew 30,25 --rotate 40"), "--spin 70"),
        (format!("{ship} --span 1e-3 --skew 6,100"), "--outline 0.5 --backend gpu"),
        // Too steep for a map.
        (format!("{ship} --span 0.1 --skew 50,70"), ""),
        ("--formula mandelbrot:3,tricorn --re 0.3 --im 0.7 --span 0.05".into(), ""),
    ] {
        let (studio, picture) = (Studio::new(), "--palette classic --iterations 100 --size 160x90");
        studio.run(&format!("video {place} {options} {picture} --seconds 1 --fps 6 --ease 0.3 -o frames/"));
        (0..6).for_each(|frame| assert_matches_render(&studio, frame, "160x90", &place));
        let [first, last, destination] = ["frames/000000.png", "frames/000005.png", &place]
            .map(|source| serde_json::from_str::<serde_json::Value>(&studio.run(&format!("info {source}"))).unwrap());
        assert_eq!(first["skew"]["stretch"], 1.0);
        for field in ["formula", "re", "im", "span", "rotation", "skew"] {
            assert_eq!(last[field], destination[field], "{place}");
        }
    }
}

#[test]
fn a_dive_runs_from_home_to_the_location_in_its_own_colours() {
    let studio = Studio::new();
    let (view, size) = ("--re -0.16 --im 1.035 --span 0.05", "--size 240x160");
    for (look, frame, direct) in [("--palette classic", 0, ""), ("", 4, view)] {
        studio.run(&format!("video {view} {size} {look} --seconds 1 --fps 5 -o {frame}/"));
        studio.run(&format!("render {direct} {size} {look} --samples 16 -o direct.png"));
        let difference =
            difference(&studio.picture(&format!("{frame}/00000{frame}.png")), &studio.picture("direct.png"));
        assert!(difference < 4.0, "frame {frame} differs by {difference}");
    }
}

#[test]
fn no_frame_stands_out_from_its_neighbours() {
    let studio = Studio::new();
    // A blur against flashes has to set in quickly, and would hide a seam in the map.
    let sharp = "--allow-flashes";
    studio.run(&format!("video {SPIRAL} --span 1e-5 --size 160x90 --seconds 20 --fps 30 {sharp} -o frames/"));
    let frames: Vec<_> = (0..600).map(|frame| studio.picture(&format!("frames/{frame:06}.png"))).collect();
    let changes: Vec<f64> = frames.array_windows().map(|[before, after]| difference(before, after)).collect();
    for (frame, three) in changes.windows(3).enumerate() {
        assert!(three[1] < 1.1 * three[0].max(three[2]) + 0.05, "frame {frame} pops: {three:?}");
    }
    assert!(changes[0] < 0.05 && changes[598] < 0.05 && changes[300] > 1.0, "the ends are eased");
}

#[test]
fn a_longer_video_computes_no_more() {
    let studio = Studio::new();
    let worth = |seconds: u32| {
        let video = format!("video {SPIRAL} --span 1e-3 --size 160x90 --fps 30 --timings");
        figure(&studio.run(&format!("{video} --seconds {seconds} -o {seconds}/")), "frames' worth")
    };
    assert_eq!(worth(1), worth(10));
    assert!(worth(2) < 60.0);
}

#[test]
fn any_size_and_a_single_frame_will_do() {
    let studio = Studio::new();
    for (size, width) in [("1x1", 1), ("3x500", 3), ("33x2", 33)] {
        studio.run(&format!("video {SPIRAL} --span 0.01 --size {size} --seconds 1 --fps 1 -o {size}"));
        assert_eq!(studio.picture(&format!("{size}/000000.png")).width(), width);
    }
}

#[test]
fn bad_requests_are_refused_and_leave_nothing() {
    let studio = Studio::new();
    for (arguments, cause) in [
        ("--seconds 0 -o a/", "between 1 and 1000000 frames"),
        ("--seconds -3 -o a/", "between 1 and 1000000 frames"),
        ("--seconds 1e400 -o a/", "between 1 and 1000000 frames"),
        ("--fps 0 -o a/", "frame rate"),
        ("--ease -1 -o a/", "ease"),
        ("--samples 17 -o a/", "16 samples"),
        ("--size 9000x100 -o a/", "8192 pixels"),
        ("--size 101x100 -o a.mp4", "even width"),
        ("--part 0/4 -o a/", "K from 1 to N"),
        ("--part 5/4 -o a/", "K from 1 to N"),
        ("-o a.avi", "must end in .mp4"),
        ("--codec prores -o a.mp4", "ends in .mov"),
        ("--codec hevc -o a/", "needs an .mp4"),
        ("--depth 16 -o a.mp4", "is for PNG frames"),
    ] {
        studio.refuses(&format!("video {arguments}"), cause);
    }
    assert_eq!(studio.names("."), [""; 0]);
}
