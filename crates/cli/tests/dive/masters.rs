//! Each codec with its sound, and frames of 16 bits.

use std::collections::HashSet;

use serde_json::Value;

use crate::movie::tool;
use crate::{SPIRAL, Studio, difference};

fn streams(studio: &Studio, file: &str) -> Vec<Value> {
    let text = tool(studio, &format!("ffprobe -v error -count_frames -show_streams -of json {file}"));
    serde_json::from_slice::<Value>(&text).unwrap()["streams"].as_array().unwrap().clone()
}

fn seconds(stream: &Value) -> f64 {
    stream["duration"].as_str().unwrap().parse().unwrap()
}

#[test]
fn each_codec_has_its_frames_its_sound_and_its_colour_tags_when_made_in_parts() {
    let studio = Studio::new();
    tool(&studio, "ffmpeg -v error -f lavfi -i sine=duration=1.5 tune.flac");
    let video = format!("video {SPIRAL} --span 0.01 --size 96x54 --soundtrack tune.flac");
    studio.run(&format!("{video} -o frames/"));
    for (output, file, expected) in [
        ("-o", "plain.mp4", ["h264", "avc1", "yuv420p", "aac"]),
        ("--codec hevc -o", "deep.mp4", ["hevc", "hvc1", "yuv420p10le", "aac"]),
        ("-o", "master.mov", ["prores", "apch", "yuv422p10le", "pcm_s24le"]),
    ] {
        studio.run(&format!("{video} --part 2/3 {output} {file}"));
        studio.run(&format!("{video} {output} {file}"));
        let [picture, sound] = &streams(&studio, file)[..] else { panic!("{file} has not two streams") };
        let found = [&picture["codec_name"], &picture["codec_tag_string"], &picture["pix_fmt"], &sound["codec_name"]];
        assert_eq!(found, expected);
        let tags = ["color_range", "color_space", "color_transfer", "color_primaries", "nb_read_frames"];
        assert_eq!(tags.map(|tag| &picture[tag]), ["tv", "bt709", "iec61966-2-1", "bt709", "45"], "{file}");
        assert!((seconds(picture) - 1.5).abs() < 0.002 && (seconds(sound) - 1.5).abs() < 0.03, "{file}");

        let decoded = tool(&studio, &format!("ffmpeg -v error -i {file} -f rawvideo -pix_fmt rgb24 -"));
        for (frame, pixels) in decoded.chunks(3 * 96 * 54).enumerate() {
            let apart = difference(pixels, &studio.picture(&format!("frames/{frame:06}.png")));
            assert!(apart < 8.0, "frame {frame} of {file} differs by {apart}");
        }
    }
}

#[test]
fn a_sound_is_cut_or_padded_to_a_given_length() {
    let studio = Studio::new();
    tool(&studio, "ffmpeg -v error -f lavfi -i sine=duration=1 tune.wav");
    for length in [0.5, 2.0] {
        studio.run(&format!("video --size 32x18 --soundtrack tune.wav --seconds {length} -o dive.mov"));
        assert!(streams(&studio, "dive.mov").iter().all(|stream| (seconds(stream) - length).abs() < 0.002));
    }
    std::fs::write(studio.path("words.mp3"), "no sound").unwrap();
    studio.refuses("video --soundtrack words.mp3 -o a.mp4", "finds no sound");
    studio.refuses("video --soundtrack nowhere.mp3 -o a.mp4", "\"nowhere.mp3\" cannot be used");
}

#[test]
fn frames_of_16_bits_are_the_same_pictures_in_finer_steps() {
    let studio = Studio::new();
    for (number, video) in
        ["--re 1 --im 1 --span 0.1 --backend gpu", "--re 1 --im 1 --span 0.1", "--julia 1,1 --julia-to 1,0.9"]
            .into_iter()
            .enumerate()
    {
        let [coarse, fine] = [8, 16].map(|bits| {
            studio.run(&format!("video {video} --size 65x36 --seconds 1 --fps 2 --depth {bits} -o {number}-{bits}/"));
            image::open(studio.path(&format!("{number}-{bits}/000001.png"))).unwrap()
        });
        assert!(difference(&coarse.to_rgb8(), &fine.to_rgb8()) < 0.5);
        let shades: HashSet<_> = fine.as_rgb16().unwrap().pixels().map(|pixel| pixel[1]).collect();
        let steps: HashSet<_> = shades.iter().map(|shade| shade >> 8).collect();
        assert!(shades.len() > 4 * steps.len(), "{video}: {} shades in {} steps", shades.len(), steps.len());
    }
}

#[cfg(unix)]
#[test]
fn a_missing_encoder_is_named_before_any_work() {
    let studio = Studio::new();
    let without = r#"case "$*" in *-encoders*) $real "$@" | grep -v libx265; exit;; *libx265*) exit 1;; esac"#;
    let mut command = crate::failures::with_ffmpeg(&studio, without);
    crate::assert_refused(command.args(["--codec", "hevc"]), "needs the encoder libx265, which this ffmpeg lacks");
    assert_eq!(studio.names("."), ["bin"]);
}
