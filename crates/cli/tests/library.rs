//! Locations and the gallery through the real command: round trips, racing writers, kills and a full disk.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const CARDIOID: &str = env!("CARGO_BIN_EXE_cardioid");
const PAR: &str = "Ship { type=formula formulaname=Ship }\nHome { reset maxiter=60 }\nRabbit { reset type=julia }\n";

/// A data folder, which is also the working folder.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).env("CARDIOID_HOME", self.0.path()).current_dir(self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.command(CARDIOID, arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap().trim().into()
    }

    #[track_caller]
    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// One field of every bookmark. A warning about a damaged file fails the test.
    #[track_caller]
    fn listed(&self, field: &str) -> BTreeSet<String> {
        let output = self.command(CARDIOID, &["gallery", "list", "--json"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let entries: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
        entries.iter().map(|entry| entry[field].as_str().unwrap().into()).collect()
    }
}

#[test]
fn a_formula_and_a_skew_survive_every_carrier() {
    let (home, other) = (Home::new(), Home::new());
    let place = ["--formula", "Mandelbrot:3, Burning Ship", "--skew", "4,30", "--span", "2", "--iterations", "20"];
    let link = home.run(&[&["info", "--format", "link"], &place[..]].concat());
    home.run(&["gallery", "add", &link, "--name", "ship"]);
    other.write("all.json", &home.run(&["gallery", "export"]));
    other.run(&["gallery", "import", "all.json"]);
    home.run(&["render", &link, "--size", "16x9", "-o", "ship.png"]);
    ["kfr", "f3"].iter().for_each(|format| home.write(format, &home.run(&["info", &link, "--format", format])));
    for source in [&link, &other.run(&["gallery", "link", "ship"]), "ship.png", "kfr", "f3"] {
        let location = home.json(&["info", source]);
        assert_eq!(location["formula"], "mandelbrot:3,burning-ship");
        assert_eq!(location["skew"], serde_json::json!({"angle": 30.0, "stretch": 4.0}));
    }
    assert_eq!(home.json(&["info", &link, "--skew", "none"])["skew"]["stretch"], 1.0);
}

#[test]
fn with_a_site_links_are_web_links_which_open_like_any_other() {
    let home = Home::new();
    let linking = |site: &str, arguments: &[&str]| {
        let output = home.command(CARDIOID, arguments).env("CARDIOID_SITE", site).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let printing = ["info", "-0.745 + 0.11i @ 5e-3", "--format", "link"];
    let link = linking("example.org", &printing);
    assert!(link.starts_with("https://example.org/#at1"), "{link}");
    assert_eq!(home.json(&["info", &link]), home.json(&printing[..2]));
    home.run(&["gallery", "add", link.trim(), "--name", "valley"]);
    assert_eq!(linking("example.org", &["gallery", "link", "valley"]), link);
    assert!(linking("", &printing).starts_with("cardioid://location/"));
    assert!(linking("my site", &printing).contains("CARDIOID_SITE must be an address"));
    assert!(linking("", &["info", &link[..30]]).contains("cannot open the link: the link is cut short"));
}

#[test]
fn only_a_formula_s_own_home_is_mirrored() {
    let home = Home::new();
    let ship = home.json(&["info", "--formula", "burning-ship"]);
    assert_eq!((&ship["mirror"], &ship), (&Value::Bool(true), &home.json(&["info", r#"{"formula": "burning-ship"}"#])));
    assert_eq!(home.json(&["info", "--formula", "burning-ship", "--span", "1"])["mirror"], false);
    assert_eq!(home.json(&["info", r#"{"formula": "burning-ship", "span": 1}"#])["mirror"], false);
}

#[test]
fn every_digit_survives_a_picture_a_link_the_gallery_and_other_programs_files() {
    let (home, other) = (Home::new(), Home::new());
    let (re, im) = (format!("-0.{}", "7436438871".repeat(502)), format!("0.{}", "1318259043".repeat(502)));
    let place = ["--re", &re, "--im", &im, "--span", "1e-5000", "--rotate", "-12.5", "--iterations", "50"];
    let link = home.run(&[&["info", "--format", "link"], &place[..]].concat());
    let original = home.json(&["info", &link]);
    assert_eq!([&original["re"], &original["im"], &original["span"]], [&re, &im, "1e-5000"]);

    home.run(&["gallery", "add", &link, "--name", "deep"]);
    other.write("all.json", &home.run(&["gallery", "export"]));
    other.run(&["gallery", "import", "all.json"]);
    assert_eq!(other.json(&["info", &other.run(&["gallery", "link", "deep"])]), original);

    for picture in ["deep.PNG", "deep.jpg"] {
        home.run(&["render", &link, "--size", "16x9", "-o", picture]);
        let reopened = home.json(&["info", picture]);
        ["re", "im", "span", "rotation", "iterations"].iter().for_each(|key| assert_eq!(reopened[key], original[key]));
    }
    for format in ["kfr", "f3"] {
        home.write("exported", &home.run(&["info", &link, "--format", format]));
        let reopened = home.json(&["info", "exported"]);
        ["re", "im", "rotation", "mirror"].iter().for_each(|key| assert_eq!(reopened[key], original[key]));
    }
}

#[test]
fn a_picture_renders_again_as_itself() {
    let home = Home::new();
    home.write("place.KFR", "Re: -0.745\r\nIm: 0.113\r\nZoom: 200\r\nRotateAngle: 20\r\nColors: 0,0,90,255,200,9,\r\n");
    home.run(&["render", "place.KFR", "--size", "90x50", "-o", "first.png"]);
    home.run(&["render", "first.png", "--size", "90x50", "-o", "second.png"]);
    let [first, second] = ["first.png", "second.png"].map(|name| image::open(home.0.path().join(name)).unwrap());
    assert!(first == second);
}

#[test]
fn bad_input_gets_one_line_and_a_failure() {
    let home = Home::new();
    home.write("mixed.par", PAR);
    for (arguments, words) in [
        (&["info", "--re", "abc"][..], "\"abc\" is not a number"),
        (&["info", "--span", "-1e-3"], "greater than zero"),
        (&["info", "--julia", "0,1,0,2"], "two numbers"),
        (&["info", "--julia", "-0,8"], "ambiguous"),
        (&["info", "--span", "1,000"], "ambiguous"),
        (&["video", "--spin", "1,080", "-o", "frames/"], "ambiguous"),
        (&["info", "--im", &format!("0.{}O1", "1".repeat(60))], "'O' at character 63"),
        (&["info", "-0.7x45, 0.11"], "'x' at character 5"),
        (&["info", "--sapn", "1"], "--span"),
        (&["info", "--iterations", "1.000"], "without separators"),
        (&["info", "--rotate", "1e999"], "finite"),
        (&["info", "missing.kfr"], "missing.kfr"),
        (&["info", "cardioid://location/abc"], "cut short"),
        (&["info", "mixed.par", "--entry", "ship"], "formula \"Ship\""),
        (&["info", "mixed.par", "--entry", "4"], "none of its 3 entries"),
        (&["info", "--julia", "-0.8,0.156", "--format", "kfr"], "no Julia sets"),
        (&["gallery", "add", "--re", "0"], "--name"),
        (&["gallery", "remove", "nobody"], "no bookmark"),
        (&["gallery", "import", "missing.kfr"], "missing.kfr"),
        (&["inf"], "info"),
    ] {
        let output = home.command(CARDIOID, arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{arguments:?}");
        assert!(message.lines().count() == 1 && message.contains(words), "{arguments:?}: {message}");
    }
}

#[test]
fn a_place_may_be_given_as_text() {
    let home = Home::new();
    home.write("pasted.txt", "Re = -0.745\r\nIm = 0.11\r\n");
    for arguments in [
        &["pasted.txt"][..],
        &["-0.745 + 0.11i"],
        &["--span", "1", "-0.745,0.11", "--rotate", "-5"],
        &["Real: -0.745 Imag: 0.11 Magnification: 400"],
        &["https://xaos.app?(maxiter 500)(view -0.745 0.11 0.01 0.01)"],
        &["--re", "Re = -0.7\u{200b}45,", "--im", "+0.11i"],
    ] {
        let location = home.json(&[&["info"], arguments].concat());
        assert_eq!([&location["re"], &location["im"]], ["-0.745", "0.11"], "{arguments:?}");
    }
    home.run(&["gallery", "add", "-0.745, 0.11"]);
    assert_eq!(home.listed("name"), ["Place".into()].into());
}

#[test]
fn notes_go_to_standard_error_and_the_finder_s_output_raises_none() {
    let home = Home::new();
    home.write("found.json", &home.run(&["find", "--re", "-1.75", "--im", "0", "--span", "0.1"]));
    home.write("typed.json", r#"{"re": 0, "im": 1, "span": 1, "iteration": 50}"#);
    let notes = |file| String::from_utf8(home.command(CARDIOID, &["info", file]).output().unwrap().stderr).unwrap();
    assert_eq!([notes("found.json"), notes("typed.json")], ["", "note: not known, and left out: \"iteration\"\n"]);
}

#[test]
fn a_closed_standard_error_changes_no_outcome() {
    let home = Home::new();
    home.write("mixed.par", PAR);
    for (arguments, code) in [
        (&["info", "mixed.par"][..], 0),
        (&["gallery", "import", "mixed.par"], 0),
        (&["render", "--size", "8x8", "--timings", "-o", "small.png"], 0),
        (&["video", "--size", "8x8", "--seconds", "0.1", "--timings", "-o", "frames/"], 0),
        (&["info", "missing.kfr"], 1),
        (&["inf"], 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(home.command(CARDIOID, arguments).stderr(closed).output().unwrap().status.code(), Some(code));
    }
}

#[test]
fn a_shell_can_do_what_the_gallery_does() {
    let home = Home::new();
    home.write("mixed.par", PAR);
    assert_eq!(home.json(&["info", "mixed.par"])["iterations"], 60);
    assert_eq!(home.json(&["info", "mixed.par", "--entry", "3", "--im", "-7e-5"])["set"], "julia");
    assert_eq!(home.run(&["gallery", "import", "mixed.par"]), "2 added, 0 already there, 1 refused");
    assert_eq!(home.run(&["gallery", "import", "mixed.par"]), "0 added, 2 already there, 1 refused");
    let name = "-\u{1b}[2J two\nlines";
    home.run(&["gallery", "edit", "Home", "--name", name, "--tag", "calm", "--favourite"]);
    let row = home.run(&["gallery", "list", "CALM", "--favourites"]);
    assert!(row.ends_with(r"* -\u{1b}[2J two\nlines  #calm"), "{row}");
    home.run(&["gallery", "remove", name]);
    assert_eq!(home.listed("name"), ["Rabbit".into()].into());
    home.run(&["gallery", "restore", name]);
    assert_eq!(home.listed("name"), [name.into(), "Rabbit".into()].into());
}

#[test]
fn eight_writers_at_once_lose_nothing_and_import_nothing_twice() {
    let home = Home::new();
    home.write("mixed.par", PAR);
    let write = || {
        home.run(&["gallery", "import", "mixed.par"]);
        (0..25).map(|_| home.run(&["gallery", "add", "--name", "same"])).collect::<Vec<_>>()
    };
    let saved: BTreeSet<String> = std::thread::scope(|scope| {
        [0; 8].map(|_| scope.spawn(write)).into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });
    let listed = home.listed("id");
    assert_eq!((saved.len(), listed.len()), (200, 202));
    assert!(listed.is_superset(&saved));
}

#[cfg(unix)]
#[test]
fn two_hundred_kills_lose_nothing() {
    let home = Home::new();
    let kept = home.run(&["gallery", "add", "--name", "kept"]);
    let mut saved = BTreeSet::from([kept.clone()]);
    let files = || fs::read_dir(home.0.path().join("gallery")).unwrap().count();
    let mut kills = 0;
    for round in 0.. {
        let arguments: &[&str] = if round % 2 == 0 { &["add"] } else { &["edit", &kept] };
        let before = files();
        let mut writer =
            home.command(CARDIOID, &[&["gallery"], arguments, &["--name", "kept"]].concat()).spawn().unwrap();
        // One round in five is left to finish. In the others, a new file means that the write has begun.
        // A machine too busy to aim on gets its remaining kills at once.
        while round < 600 && writer.try_wait().unwrap().is_none() && (round % 5 == 0 || files() == before) {
            std::thread::yield_now();
        }
        writer.kill().unwrap();
        let output = writer.wait_with_output().unwrap();
        saved.extend(String::from_utf8(output.stdout).unwrap().lines().map(String::from));
        kills += usize::from(output.status.code().is_none());
        if kills == 200 {
            break;
        }
    }
    println!("{kills} kills, {} files half written, {} saved", files() - home.listed("id").len(), saved.len());
    assert!(saved.len() > 1);
    assert!(home.listed("id").is_superset(&saved));
    home.run(&["gallery", "edit", &kept, "--name", "the lock was let go"]);
}

/// A limit on file size makes writes fail part of the way, as a full disk does, and needs no privileges.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_is_reported_and_loses_nothing() {
    let home = Home::new();
    let re = format!("0.{}", "3".repeat(9000));
    let id = home.run(&["gallery", "add", "--name", "kept", "--re", &re]);
    home.run(&["gallery", "export", "-o", "backup.json"]);
    for arguments in
        [&["add", "--name", "new", "--re", &re][..], &["edit", &id, "--name", "new"], &["export", "backup.json"]]
    {
        let limited = ["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" gallery \"$@\"", CARDIOID];
        let output = home.command("sh", &[&limited, arguments].concat()).output().unwrap();
        assert!(output.status.code() == Some(1) && output.stdout.is_empty(), "{output:?}");
    }
    assert_eq!(home.listed("name"), ["kept".into()].into());
    assert_eq!(fs::read_dir(home.0.path().join("gallery")).unwrap().count(), 1);
    assert_eq!(home.run(&["gallery", "import", "backup.json"]), "0 added, 1 already there, 0 refused");
}
