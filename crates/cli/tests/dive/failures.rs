//! An MP4 on a full disk, with damaged pieces, and with an ffmpeg that misbehaves.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::movie::{STEADY, assert_plays};
use crate::{SPIRAL, Studio, assert_refused, figure};

/// Of 90 frames, in three pieces.
fn video() -> String {
    format!("video {SPIRAL} --span 1e-3 --palette classic --size 160x90 --seconds 3 --ease 0 {STEADY}")
}

/// The command, with an ffmpeg that first runs `script`. There `$real` is the true one, `$out` the file that it is to
/// write, and `$step` is `encode`, `join` or `other`.
pub fn with_ffmpeg(studio: &Studio, script: &str) -> Command {
    let path = std::env::var("PATH").unwrap();
    let text = format!(
        r#"PATH='{path}'; real=ffmpeg; for out; do :; done; out=${{out#file:}}
        case "$*" in *concat*) step=join;; *libx264*file:*) step=encode;; *) step=other;; esac
        {script}
        exec $real "$@""#
    );
    fs::create_dir_all(studio.path("bin")).unwrap();
    // Written by another process, since a file that any thread of this one has had open may not be run yet.
    let write = ["-c", r#"printf '#!/bin/sh\n%s\n' "$0" > "$1" && chmod +x "$1""#, &text];
    assert!(Command::new("sh").args(write).arg(studio.path("bin/ffmpeg")).status().unwrap().success());
    let mut command = studio.command(&format!("{} -o dive.mp4", video()));
    command.env("PATH", format!("{}:{path}", studio.path("bin").display()));
    command
}

fn pieces(studio: &Studio) -> usize {
    studio.names("dive.mp4.parts").iter().filter(|name| name.ends_with(".mp4")).count()
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_costs_no_finished_piece() {
    let studio = Studio::new();
    let full_at = |condition: &str| {
        let mut command = with_ffmpeg(&studio, &format!(r#"if {condition}; then ln -sf /dev/full "$out"; fi"#));
        assert_refused(&mut command, "the disk is full");
        assert!(!studio.path("dive.mp4").exists());
    };
    full_at(r#"[ $step = encode ] && [ -e "${out%/*}/000000-000029.mp4" ]"#);
    assert_eq!(pieces(&studio), 1);
    full_at("[ $step = join ]");
    assert_eq!(pieces(&studio), 3);
    studio.run(&format!("{} -o dive.mp4", video()));
    assert_plays(&studio, &video(), 90, 30.0);
}

#[test]
fn a_file_that_ffmpeg_leaves_short_without_a_word_does_not_count() {
    let studio = Studio::new();
    for (step, kept) in [("encode", 0), ("join", 3)] {
        let cut = r#"$real "$@"; head -c $(($(wc -c < "$out") - 3000)) "$out" > "$out.cut"; cat "$out.cut" > "$out""#;
        let script = format!(r#"if [ $step = {step} ]; then {cut}; rm "$out.cut"; exit 0; fi"#);
        assert_refused(&mut with_ffmpeg(&studio, &script), "frames; is the disk full?");
        assert_eq!((pieces(&studio), studio.path("dive.mp4").exists()), (kept, false));
    }
}

#[test]
fn pieces_that_were_damaged_are_made_again() {
    let studio = Studio::new();
    studio.run(&format!("{} --part 1/1 -o dive.mp4", video()));
    let [first, last] =
        ["000000-000029", "000060-000089"].map(|name| studio.path(&format!("dive.mp4.parts/{name}.mp4")));
    let mut bytes = fs::read(&first).unwrap();
    fs::write(&last, &bytes[..bytes.len() / 2]).unwrap();
    let length = bytes.len();
    bytes[length / 4..length / 2].fill(0xff);
    fs::write(&first, bytes).unwrap();
    assert_eq!(figure(&studio.run(&format!("{} --timings -o dive.mp4", video())), "of frames"), 60.0);
    assert_plays(&studio, &video(), 90, 30.0);
}

#[test]
fn a_kill_during_the_join_leaves_nothing_once_resumed() {
    let studio = Studio::new();
    let killed = with_ffmpeg(&studio, "if [ $step = join ]; then kill -KILL $PPID; exit; fi").output().unwrap();
    assert!(killed.status.code().is_none() && studio.names(".").iter().any(|name| name.ends_with(".part")));
    studio.run(&format!("{} -o dive.mp4", video()));
    fs::remove_dir_all(studio.path("bin")).unwrap();
    assert_eq!(studio.names("."), ["dive.mp4"]);
}

#[test]
fn replacing_a_movie_keeps_its_links_and_permissions() {
    let studio = Studio::new();
    fs::write(studio.path("old.mp4"), "old").unwrap();
    fs::set_permissions(studio.path("old.mp4"), Permissions::from_mode(0o640)).unwrap();
    symlink("old.mp4", studio.path("dive.mp4")).unwrap();
    studio.run("video --size 32x18 --seconds 0.1 -o dive.mp4");
    let old = fs::metadata(studio.path("old.mp4")).unwrap();
    assert!(studio.path("dive.mp4").is_symlink() && old.len() > 500);
    assert_eq!(old.permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_interrupt_stops_a_stuck_ffmpeg() {
    for step in ["other", "encode", "join"] {
        let studio = Studio::new();
        let stuck = studio.path("stuck");
        let script =
            format!("if [ $step = {step} ]; then echo $$ > '{}'; kill -INT $PPID; exec sleep 600; fi", stuck.display());
        let output = with_ffmpeg(&studio, &script).output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("90 of 90 frames are kept"), step == "join");
        let lives = Command::new("sh").args(["-c", r#"kill -0 $(cat "$0") 2>&-"#]).arg(stuck).status().unwrap();
        assert!(!lives.success(), "ffmpeg outlived the command at {step}");
        assert!(![studio.names("."), studio.names("dive.mp4.parts")].concat().iter().any(|name| name.starts_with('.')));
    }
}
