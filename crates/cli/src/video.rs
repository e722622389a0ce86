//! `cardioid video`: the dive from home to a location, or a Julia set on the move.

use std::path::{Path, PathBuf, is_separator};
use std::time::Instant;

use anyhow::{Result, ensure};
use cardioid_core::task::{Cancelled, Task};
use cardioid_library::file;
use cardioid_render::export::Sampling;
use cardioid_render::video::{
    self, Encoding, Keeping, Outline, Output, Part, Report, Settings, Started, Timings, VideoError, Writer,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::location_arguments::{LocationArguments, real};
use crate::picture_arguments::PictureArguments;
use crate::timeline_arguments::TimelineArguments;
use crate::{messages, progress, undecided};

#[derive(clap::Args)]
#[command(mut_arg("samples", |samples| samples.help("Samples a pixel in a frame's corners, up to 16; auto is 1")))]
pub struct Arguments {
    /// An .mp4 or a .mov, which need ffmpeg, or a folder for numbered PNGs. The same command resumes an interrupted run
    #[arg(short, long, value_name = "OUT.mp4|OUT.mov|FOLDER/", required_unless_present = "plan")]
    output: Option<PathBuf>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "30", allow_hyphen_values = true, value_parser = real)]
    fps: f64,
    /// A movie's codec; hevc and prores have 10 bits [default: h264 in an .mp4, prores in a .mov]
    #[arg(long, value_enum, ignore_case = true)]
    codec: Option<Codec>,
    /// Bits a channel in PNG frames [default: 8]
    #[arg(long, value_parser = PossibleValuesParser::new(["8", "16"]).try_map(|bits| bits.parse::<u8>()))]
    depth: Option<u8>,
    /// Keep the dive's samples here as EXR, or take them from here: another look, pace or size then iterates nothing
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    map: Option<PathBuf>,
    /// Give a new map every channel, and not only the look's and those that light needs
    #[arg(long, requires = "map")]
    all_channels: bool,
    /// Make only share K of N, which cost about the same; a last run without it completes a movie
    #[arg(long, value_name = "K/N", allow_hyphen_values = true)]
    part: Option<Part>,
    /// Draw nothing; print the length, and the times of the keyframes and of the shapes on the way, as JSON
    #[arg(long)]
    plan: bool,
    /// Print the frames and samples that were computed, and the seconds that each step took
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    timeline: TimelineArguments,
    #[command(flatten)]
    picture: PictureArguments,
    #[command(flatten)]
    location: LocationArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Codec {
    H264,
    Hevc,
    Prores,
}

impl Arguments {
    fn destination(&self, path: &Path) -> Result<(Output, Encoding)> {
        let extension = path.extension().filter(|_| !path.to_string_lossy().ends_with(is_separator));
        let is_in = |encoding: &Encoding| {
            extension.zip(encoding.extension()).is_some_and(|(given, own)| given.eq_ignore_ascii_case(own))
        };
        let Some(usual) = [Encoding::H264, Encoding::Prores].into_iter().find(is_in) else {
            ensure!(
                extension.is_none() || path.is_dir(),
                "the output {path:?} must end in .mp4 or .mov, or in / for a folder"
            );
            ensure!(self.codec.is_none(), "--codec needs an .mp4 or a .mov output");
            return Ok((
                Output::Frames(path.into()),
                if self.depth == Some(16) { Encoding::Png16 } else { Encoding::Png8 },
            ));
        };
        ensure!(self.depth.is_none(), "--depth is for PNG frames; --codec hevc and prores give a movie 10 bits");
        let encoding = self.codec.map_or(usual, |codec| match codec {
            Codec::H264 => Encoding::H264,
            Codec::Hevc => Encoding::Hevc,
            Codec::Prores => Encoding::Prores,
        });
        ensure!(
            is_in(&encoding),
            "this codec needs an output that ends in .{}",
            encoding.extension().unwrap_or_default()
        );
        Ok((Output::Movie(path.into()), encoding))
    }

    fn settings(&self, encoding: Encoding) -> Result<Settings> {
        Ok(Settings {
            location: self.picture.restyle(self.location.resolve()?)?,
            size: self.picture.size,
            fps: self.fps,
            timeline: self.timeline.resolve()?,
            samples: match self.picture.samples {
                Sampling::Adaptive => 1,
                Sampling::Uniform(count) => count,
            },
            encoding,
            map: self.map.clone().map(|folder| Keeping { folder, all_channels: self.all_channels }),
        })
    }
}

fn worded(error: VideoError) -> anyhow::Error {
    match error {
        VideoError::Cancelled(cancelled) => cancelled.into(),
        VideoError::Undecided(all) => anyhow::anyhow!(undecided::with_offer(error, all)),
        other => other.into(),
    }
}

fn outline(settings: Settings, task: &Task) -> Result<Outline, VideoError> {
    let settings = video::with_sound_length(settings, task)?;
    Outline::new(&settings, &video::landmarks(&settings.location, task)?)
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (started, part) = (Instant::now(), arguments.part);
    let Some(path) = arguments.output.as_deref().filter(|_| !arguments.plan) else {
        let settings = arguments.settings(Encoding::default())?;
        let Outline { seconds, frames, keyframes, landmarks, .. } =
            progress::watch(|task| outline(settings, task).map_err(worded))?;
        let plan =
            serde_json::json!({ "seconds": seconds, "frames": frames, "keyframes": keyframes, "landmarks": landmarks });
        return Ok(std::io::Write::write_all(&mut std::io::stdout(), format!("{plan}\n").as_bytes())?);
    };
    let (output, encoding) = arguments.destination(path)?;
    let (settings, writer) = (arguments.settings(encoding)?, Writer { replace: file::replace, create: file::create });
    let backend = arguments.picture.backend();
    let report = progress::watch(|task| video::render(&settings, backend, &output, part, writer, task).map_err(worded));
    let is_cancelled = report.as_ref().is_err_and(|error| error.is::<Cancelled>());
    if let Some(Started { frames, frames_done, .. }) = is_cancelled.then(|| output.started()).flatten() {
        let folder = output.folder();
        messages::note(format!(
            "{frames_done} of {frames} frames are kept in {folder:?}; run the same command to resume, or delete it"
        ));
    }
    let report = report?;
    undecided::note("in the worst frame, about ", report.undecided);
    if part.is_some() && matches!(output, Output::Movie(_)) {
        let folder = output.folder();
        messages::note(format!("this part is in {folder:?}; when all are, run the same command without --part"));
    }
    if arguments.timings {
        let Report { frames, drawn, samples, timings: Timings { map, resampling, writing }, .. } = report;
        let worth = samples as f64 / f64::from(settings.size.width * settings.size.height);
        let [map, resampling, writing, all] =
            [map, resampling, writing, started.elapsed()].map(|time| time.as_secs_f64());
        messages::say(format!(
            "drew {drawn} of frames {frames:?} from {samples} samples ({worth:.1} frames' worth): \
             map {map:.3} s, resampling {resampling:.3} s, writing {writing:.3} s, all {all:.3} s"
        ));
    }
    Ok(())
}
