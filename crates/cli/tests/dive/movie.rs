use std::process::Command;

use crate::{SPIRAL, Studio, assert_refused, difference, figure};

/// So that no frame is like the one before it.
pub const STEADY: &str = "--pace even --allow-flashes";

pub fn tool(studio: &Studio, line: &str) -> Vec<u8> {
    let (program, arguments) = line.split_once(' ').unwrap();
    let output = Command::new(program).args(arguments.split(' ')).current_dir(studio.path(".")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Checks the length, that frames come at even times, and that each is the one it should be.
#[track_caller]
pub fn assert_plays(studio: &Studio, video: &str, frames: usize, fps: f64) {
    let probe = |entries: &str| {
        let text = tool(studio, &format!("ffprobe -v error -show_entries {entries} -of default=nw=1:nk=1 dive.mp4"));
        String::from_utf8(text).unwrap().lines().map(|line| line.parse().unwrap()).collect::<Vec<f64>>()
    };
    assert!((probe("format=duration")[0] - frames as f64 / fps).abs() < 0.002);
    let times = probe("frame=pts_time");
    assert_eq!(times.len(), frames);
    assert!(times.iter().enumerate().all(|(frame, time)| (time - frame as f64 / fps).abs() < 1e-4), "{times:?}");

    studio.run(&format!("{video} -o frames/"));
    let decoded = tool(studio, "ffmpeg -v error -i dive.mp4 -f rawvideo -pix_fmt rgb24 -");
    let expected = |frame: usize| studio.picture(&format!("frames/{frame:06}.png"));
    for (frame, pixels) in decoded.chunks(decoded.len() / frames).enumerate().skip(1) {
        let [own, earlier] = [frame, frame - 1].map(|frame| difference(pixels, &expected(frame)));
        assert!(own < 14.0 && own < earlier, "frame {frame} differs by {own}, and from the one before by {earlier}");
    }
}

#[test]
fn a_killed_movie_resumes_and_has_its_length() {
    let studio = Studio::new();
    let video =
        format!("video {SPIRAL} --span 1e-4 --palette classic --size 160x90 --seconds 8 --fps 29,97 --ease 0 {STEADY}");
    let mut killed = studio.start_until(&format!("{video} -o dive.mp4"), "dive.mp4.parts", ".mp4", 1);
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!(!studio.path("dive.mp4").exists());
    studio.refuses(&format!("{video} --spin 5 -o dive.mp4"), "\"spin\"");

    assert!(figure(&studio.run(&format!("{video} --timings -o dive.mp4")), "of frames") <= 210.0);
    assert_eq!(studio.names("."), ["dive.mp4"]);
    assert_plays(&studio, &video, 240, 29.97);
}

#[test]
fn parts_of_a_movie_are_joined_by_a_last_run() {
    let studio = Studio::new();
    let video =
        format!("video {SPIRAL} --span 1e-3 --palette classic --size 160x90 --seconds 1.5 --fps 60 --ease 0 {STEADY}");
    for part in [3, 1, 2] {
        assert!(studio.run(&format!("{video} --part {part}/3 -o dive.mp4")).contains("without --part"));
    }
    assert_eq!(figure(&studio.run(&format!("{video} --timings -o dive.mp4")), "of frames"), 0.0);
    assert_plays(&studio, &video, 90, 60.0);
}

#[test]
fn pieces_of_a_frame_or_two_join_with_longer_ones() {
    let studio = Studio::new();
    let video = format!(
        "video {SPIRAL} --span 1e-3 --palette classic --size 160x90 --seconds 1.5 --fps 29,97 --ease 0 {STEADY}"
    );
    for part in [1, 20, 45] {
        studio.run(&format!("{video} --part {part}/45 -o dive.mp4"));
    }
    let lengths = studio.names("dive.mp4.parts").into_iter().filter_map(|name| {
        let (first, last) = name.strip_suffix(".mp4")?.split_once('-')?;
        Some(last.parse::<u32>().ok()? + 1 - first.parse::<u32>().ok()?)
    });
    assert!(lengths.min().unwrap() <= 2);
    studio.run(&format!("{video} -o dive.mp4"));
    assert_plays(&studio, &video, 45, 29.97);
}

#[test]
fn a_movie_says_what_its_colours_are() {
    let studio = Studio::new();
    studio.run("video --size 32x18 --seconds 0.1 -o dive.mp4");
    let entries = "stream=color_range,color_space,color_transfer,color_primaries";
    let tags = tool(&studio, &format!("ffprobe -v error -show_entries {entries} -of default=nw=1:nk=1 dive.mp4"));
    assert_eq!(String::from_utf8(tags).unwrap().lines().collect::<Vec<_>>(), ["tv", "bt709", "iec61966-2-1", "bt709"]);
}

#[test]
fn a_name_is_never_read_as_an_option_or_a_protocol() {
    let (studio, name) = (Studio::new(), "-y concat:it's 100%d é.MP4");
    let mut video = studio.command("video --size 32x18 --seconds 0.1");
    assert!(video.arg(format!("--output={name}")).status().unwrap().success());
    assert_eq!(studio.names("."), [name]);
}

#[test]
fn without_ffmpeg_a_movie_is_refused_before_any_work_and_frames_need_none() {
    let studio = Studio::new();
    assert_refused(studio.command("video --span 1e-9000 -o dive.mp4").env("PATH", studio.path(".")), "needs ffmpeg");
    assert_eq!(studio.names("."), [""; 0]);
    let mut frames = studio.command("video --size 32x18 --seconds 0.1 -o frames/");
    assert!(frames.env("PATH", studio.path(".")).status().unwrap().success());
}
