//! The minibrot finder and the zoom video, through the real command.

#[cfg(unix)]
mod failures;
mod find;
mod flashes;
mod frames;
mod kept;
mod masters;
mod movie;
mod resume;
mod timeline;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

use image::RgbImage;
use tempfile::TempDir;

/// A spiral in Seahorse Valley.
const SPIRAL: &str = "--re -0.743643887037158704752191506114774 --im 0.131825904205311970493132056385139";

/// A working folder, which is also the data folder. Arguments are split at spaces.
struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardioid"));
        command.args(arguments.split_whitespace()).env("CARDIOID_HOME", self.0.path()).current_dir(self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// What it printed, on either stream.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8([stdout, stderr].concat()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        assert_refused(&mut self.command(arguments), cause);
    }

    /// Starts a run, and returns once it has made `count` files with this extension in `folder`.
    fn start_until(&self, arguments: &str, folder: &str, extension: &str, count: usize) -> Child {
        let made = || self.names(folder).iter().filter(|name| name.ends_with(extension)).count();
        let (before, mut child) = (made(), self.command(arguments).spawn().unwrap());
        while made() < before + count {
            assert!(child.try_wait().unwrap().is_none() || made() >= before + count, "it ended early");
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        self.names(folder)
            .into_iter()
            .map(|name| (name.clone(), fs::read(self.path(folder).join(name)).unwrap()))
            .collect()
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }
}

#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let message = String::from_utf8(stderr).unwrap();
    assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{status}: {message}");
    assert!(message.contains(cause), "{message}");
}

/// The mean difference of a channel, from 0 to 255.
fn difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / one.len() as f64
}

/// The number before `word` in what `--timings` printed.
fn figure(timings: &str, word: &str) -> f64 {
    timings.split(word).next().unwrap().trim_end().rsplit([' ', '(']).next().unwrap().parse().unwrap()
}
