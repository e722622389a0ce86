//! The arguments that say what happens when in a video.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cardioid_core::location::Point;
use cardioid_library::formats::{point, text};
use cardioid_render::video::{Pace, Soundtrack, Timeline};

use crate::location_arguments::{quantity, real};

#[derive(clap::Args)]
#[command(next_help_heading = "Timeline")]
pub struct TimelineArguments {
    /// A timeline's .json, as the app saves it; the other options override it
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    timeline: Option<PathBuf>,
    /// The video's length [default: from its depth and the shapes on the way]
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = quantity)]
    seconds: Option<f64>,
    /// auto slows at each minibrot and doubled shape, and hurries between them [default: auto]
    #[arg(long, value_enum, ignore_case = true)]
    pace: Option<PaceName>,
    /// Seconds of gathering speed at the start, and of slowing at the end [default: 2]
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = quantity)]
    ease: Option<f64>,
    /// Seconds on the last frame [default: up to 2, and none at an even pace]
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = quantity)]
    hold: Option<f64>,
    /// Start at a zoom of ten to this power, and not at home
    #[arg(long, value_name = "DEPTH", allow_hyphen_values = true, value_parser = real)]
    start: Option<f64>,
    /// Turn the picture clockwise by this much on the way
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = quantity)]
    spin: Option<f64>,
    /// Keep the view, and move its Julia constant here; repeat it for a path
    #[arg(long, value_name = "RE,IM", allow_hyphen_values = true, value_parser = point::read)]
    julia_to: Vec<Point>,
    /// Write the zoom in a corner
    #[arg(long)]
    readout: bool,
    /// A sound for the movie; without --seconds it also sets the length
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    soundtrack: Option<PathBuf>,
    /// Neither stretch the palette nor blur motion to stay under three flashes a second
    #[arg(long)]
    allow_flashes: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaceName {
    Auto,
    Even,
}

fn read(path: &Path) -> Result<Timeline> {
    Ok(Timeline::read(&text::read(File::open(path)?)?.text, path.parent().unwrap_or(path))?)
}

impl TimelineArguments {
    /// The file, or else the default, with the options laid over it.
    pub fn resolve(&self) -> Result<Timeline> {
        let base = match &self.timeline {
            Some(path) => read(path).with_context(|| format!("cannot open the timeline {path:?}"))?,
            None => Timeline::default(),
        };
        let soundtrack = self.soundtrack.clone().map(|file| Soundtrack { file, sets_length: true }).or(base.soundtrack);
        Ok(Timeline {
            seconds: self.seconds.or(base.seconds),
            pace: match self.pace {
                Some(PaceName::Auto) => Pace::Auto,
                Some(PaceName::Even) => Pace::Even,
                None => base.pace,
            },
            ease: self.ease.unwrap_or(base.ease),
            hold: self.hold.or(base.hold),
            start: self.start.or(base.start),
            spin: self.spin.or(base.spin),
            keyframes: base.keyframes,
            julia_path: if self.julia_to.is_empty() { base.julia_path } else { self.julia_to.clone() },
            readout: self.readout || base.readout,
            allow_flashes: self.allow_flashes || base.allow_flashes,
            soundtrack: soundtrack
                .map(|sound| Soundtrack { sets_length: sound.sets_length && self.seconds.is_none(), ..sound }),
        })
    }
}
