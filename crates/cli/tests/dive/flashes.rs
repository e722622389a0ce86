//! Measures flashes in finished frames, by WCAG 2's own figures and with none of the renderer's code.

use crate::find::DEEP;
use crate::{SPIRAL, Studio};

const FPS: usize = 30;
/// Of patches that are two pixels wide, and about a degree.
const COLUMNS: usize = 32;
const ROWS: usize = 18;

/// A value, and whether a change to it or from it counts.
type State = (f64, bool);

/// For each patch: its relative luminance and whether it is dark, then `(R - G - B) × 320` and whether it is a saturated red.
fn patches(studio: &Studio, name: &str) -> Vec<[State; 2]> {
    let picture = studio.picture(name);
    let light = |byte: u8| match f64::from(byte) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        other => ((other + 0.055) / 1.055).powf(2.4),
    };
    let patch = |patch: usize| {
        let pixel = |at: usize| picture[((patch % COLUMNS * 2 + at % 2) as u32, (patch / COLUMNS * 2 + at / 2) as u32)];
        let [red, green, blue] = [0, 1, 2].map(|channel| (0..4).map(|at| light(pixel(at)[channel]) / 4.0).sum::<f64>());
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        [(luminance, luminance < 0.8), (320.0 * (red - green - blue).max(0.0), red >= 0.8 * (red + green + blue))]
    };
    (0..COLUMNS * ROWS).map(patch).collect()
}

/// The frames at which a value has gone `least` against its last change.
fn changes(states: impl Iterator<Item = State>, least: f64) -> Vec<usize> {
    let (mut low, mut high, mut rose, mut frames) = ((f64::MAX, false), (f64::MIN, false), None, Vec::new());
    for (frame, state) in states.enumerate() {
        (low, high) = (if state.0 < low.0 { state } else { low }, if state.0 > high.0 { state } else { high });
        let counts = |from: State, to: State| to.0 - from.0 >= least && (from.1 || to.1);
        let rises = rose != Some(true) && counts(low, state);
        if rises || rose != Some(false) && counts(state, high) {
            (low, high, rose) = (state, state, Some(rises));
            frames.push(frame);
        }
    }
    frames
}

/// The most flashes that a quarter of any 10° field has in any second. Such a field is a third of the screen each way.
fn most_flashes(studio: &Studio, folder: &str) -> f64 {
    let count = studio.names(folder).len() - 1;
    let frames = Vec::from_iter((0..count).map(|frame| patches(studio, &format!("{folder}/{frame:06}.png"))));
    let mut most = 0;
    for (signal, least) in [(0, 0.1), (1, 20.0)] {
        let of = |patch: usize| changes(frames.iter().map(|frame| frame[patch][signal]), least);
        let (mut tally, mut events) = (vec![0; COLUMNS * ROWS], vec![Vec::new(); count + FPS]);
        for (patch, frame) in (0..tally.len()).flat_map(|patch| of(patch).into_iter().map(move |frame| (patch, frame)))
        {
            events[frame].push((patch, 1));
            events[frame + FPS].push((patch, -1));
        }
        let (width, height) = (COLUMNS.div_ceil(3), ROWS / 3);
        for events in events {
            events.into_iter().for_each(|(patch, change)| tally[patch] += change);
            let is_beaten = |most: i32| {
                let mut corners =
                    (0..=ROWS - height).flat_map(|top| (0..=COLUMNS - width).map(move |left| top * COLUMNS + left));
                let above = |patches: &[i32]| patches.iter().filter(|count| **count > most).count();
                let in_field = |corner: usize| {
                    (0..height).map(|row| above(&tally[corner + row * COLUMNS..][..width])).sum::<usize>()
                };
                4 * above(&tally) > width * height && corners.any(|corner| 4 * in_field(corner) > width * height)
            };
            most = (most..).find(|most| !is_beaten(*most)).unwrap();
        }
    }
    f64::from(most) / 2.0
}

fn flashes_of(studio: &Studio, video: &str) -> f64 {
    studio.run(&format!("video {video} --size {}x{} --fps {FPS} -o frames/", 2 * COLUMNS, 2 * ROWS));
    let flashes = most_flashes(studio, "frames");
    std::fs::remove_dir_all(studio.path("frames")).unwrap();
    println!("{flashes} flashes a second in {}", &video[video.len().saturating_sub(60)..]);
    flashes
}

#[test]
fn three_deep_dives_stay_under_three_flashes_a_second_at_20_seconds_and_at_their_own_length() {
    let studio = Studio::new();
    std::fs::write(studio.path("minibrot.json"), studio.run(&format!("find {SPIRAL} --span 1e-20"))).unwrap();
    let antenna = "--re 0 --im 1 --span 1e-60 --palette ember";
    for dive in [DEEP, "minibrot.json --palette classic", antenna] {
        for length in ["--seconds 20", ""] {
            assert!(flashes_of(&studio, &format!("{dive} {length}")) < 3.0, "{dive} {length}");
        }
    }
    assert!(flashes_of(&studio, "minibrot.json --palette classic --seconds 20 --allow-flashes") > 3.0);
}

#[test]
fn a_hue_that_races_is_calmed_too() {
    let studio = Studio::new();
    std::fs::write(studio.path("race.json"), r#"{"seconds": 4, "keyframes": [{"time": 4, "hue": 25}]}"#).unwrap();
    let video = "--palette classic --timeline race.json";
    assert!(flashes_of(&studio, &format!("{video} --allow-flashes")) > 5.0);
    assert!(flashes_of(&studio, video) < 3.0);
}
