//! A dive whose map is kept.

use std::fs;

use crate::frames::assert_matches_render;
use crate::{SPIRAL, Studio, difference, figure};

fn dive(options: &str) -> String {
    format!("video {SPIRAL} --span 1e-4 --fps 6 --timings {options}")
}

#[test]
fn another_look_pace_or_size_iterates_nothing_and_is_the_same_dive() {
    let studio = Studio::new();
    assert!(figure(&studio.run(&dive("--size 160x90 --seconds 1 --map map -o first/")), "samples") > 0.0);
    assert!(studio.names("map").iter().all(|name| name.ends_with(".exr") || name == "cardioid-map.json"));
    let from_map = |options: &str| {
        fs::remove_dir_all(studio.path("frames")).ok();
        assert_eq!(figure(&studio.run(&dive(&format!("{options} --map map -o frames/"))), "samples"), 0.0, "{options}");
    };
    for (fresh, options) in [("gilt", "--look gilt"), ("even", "--pace even --spin 100 --palette classic --depth 16")] {
        from_map(&format!("--size 160x90 --seconds 2 {options}"));
        studio.run(&dive(&format!("--size 160x90 --seconds 2 {options} -o {fresh}/")));
        for frame in 0..12 {
            let [kept, fresh] = ["frames", fresh].map(|folder| studio.picture(&format!("{folder}/{frame:06}.png")));
            assert!(difference(&kept, &fresh) < 0.2, "{options}, frame {frame}: {}", difference(&kept, &fresh));
        }
    }
    for size in ["96x54", "64x96"] {
        from_map(&format!("--size {size} --seconds 1 --palette classic"));
        (0..6).for_each(|frame| assert_matches_render(&studio, frame, size, size));
    }
}

#[test]
fn parts_fill_a_map_together_and_a_damaged_file_is_made_again() {
    let studio = Studio::new();
    let video = |rest: &str| dive(&format!("--size 64x36 --seconds 3 --skew 5,30 {rest}"));
    studio.run(&video("--map whole -o single/"));
    for part in [3, 1, 2] {
        studio.run(&video(&format!("--map shared --part {part}/3 -o parts/")));
    }
    let frames =
        |folder: &str| Vec::from_iter(studio.files(folder).into_iter().filter(|(name, _)| name.ends_with(".png")));
    assert!(frames("single").len() == 18 && frames("single") == frames("parts"));

    fs::write(studio.path("shared/level0_3.exr"), "cut short").unwrap();
    studio.refuses(&video("--map shared -o again/"), "was damaged");
    studio.run(&video("--map shared -o again/"));
    assert!(frames("single") == frames("again"));
}

#[test]
fn a_map_says_what_it_cannot_serve() {
    let studio = Studio::new();
    let video = |rest: &str| dive(&format!("--seconds 0.5 {rest}"));
    studio.run(&video("--size 32x18 --map map -o first/"));
    let before = studio.files("map");
    studio.refuses(&video("--size 32x18 --map map --stripes 0.5 -o a/"), "lacks the Stripe channel");
    studio.refuses(&video("--size 64x36 --map map -o a/"), "made for 32x18");
    studio.refuses(&video("--size 32x18 --map map --rotate 5 -o a/"), "\"rotation\"");
    studio.refuses("video --julia 0,1 --julia-to 0,0.9 --map other -o a/", "no map to keep");
    assert!(studio.files("map") == before && !studio.path("a").exists());

    studio.run(&video("--size 32x18 --map all --all-channels -o second/"));
    assert_eq!(figure(&studio.run(&video("--size 32x18 --map all --look jewels -o third/")), "samples"), 0.0);
}
