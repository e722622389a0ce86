//! `cardioid render` through the real command, and the exporter behind it.

mod failures;
mod formats;
mod fractint;
mod iterations;
mod looks;
mod originals;
mod quality;
mod raw;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::RgbImage;
use tempfile::TempDir;

const CARDIOID: &str = env!("CARGO_BIN_EXE_cardioid");
const SEAHORSE: &str = "--re -0.743643887037158704 --im 0.13182590420531197 --span 2e-4 --iterations 2000";
const DEEP: &str = "--re 0 --im 1 --span 1e-400 --iterations 3000";
const JULIA: &str = "--julia -0.8,0.156 --iterations 500";

/// A working folder, which is also the data folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        // Under `scripts/test-arm` the command is for another processor.
        let emulator = std::env::var("CARDIOID_EMULATOR").ok().filter(|_| program == CARDIOID);
        let mut command = Command::new(emulator.as_deref().unwrap_or(program));
        command.args(emulator.map(|_| program));
        command.current_dir(self.0.path()).env("CARDIOID_HOME", self.0.path()).stderr(Stdio::piped());
        command
    }

    fn render_command(&self, arguments: &str) -> Command {
        let mut command = self.command(CARDIOID);
        command.arg("render").args(arguments.split_whitespace());
        command
    }

    /// The bytes of the file.
    #[track_caller]
    fn render(&self, arguments: &str, name: &str) -> Vec<u8> {
        let output = self.render_command(arguments).args(["-o", name]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    fn picture(&self, arguments: &str) -> RgbImage {
        image::load_from_memory(&self.render(arguments, "picture.png")).unwrap().into_rgb8()
    }

    /// Without the cache, since this is the data folder too.
    fn names(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name != "cache").collect()
    }
}

/// The peak signal-to-noise ratio.
fn decibels(picture: &RgbImage, reference: &RgbImage) -> f64 {
    assert_eq!(picture.dimensions(), reference.dimensions());
    let squares: f64 =
        picture.iter().zip(reference.iter()).map(|(&one, &other)| f64::from(one.abs_diff(other)).powi(2)).sum();
    10.0 * (255.0 * 255.0 * picture.len() as f64 / squares).log10()
}
