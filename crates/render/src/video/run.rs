//! One run of a video: from its settings to the frames that are missing.

use std::ops::Range;
use std::time::Duration;

use cardioid_core::task::{Phase, Task};

use super::calm::Calm;
use super::course::{Course, landmarks};
use super::kept::{Kept, Reader};
use super::output::Folder;
use super::probes::Probes;
use super::reel::{Reel, Source, timed};
use super::share::Costs;
use super::survey::Survey;
use super::{Output, Pace, Part, Settings, Timings, VideoError, Writer, device, map, sound_seconds};
use crate::iterate::{Backend, Renderer, Undecided};

/// What one run did.
#[derive(Clone, Debug)]
pub struct Report {
    /// The frames of its part, and how many of those an earlier run had not made.
    pub frames: Range<u32>,
    pub drawn: u32,
    /// Those that it iterated.
    pub samples: u64,
    pub timings: Timings,
    /// In the worst frame, if they matter.
    pub undecided: Option<Undecided>,
}

/// With the length that its soundtrack gives it. A sound that cannot be read is refused here, and not after all the work.
pub fn with_sound_length(mut settings: Settings, task: &Task) -> Result<Settings, VideoError> {
    if let Some(sound) = &settings.timeline.soundtrack {
        let seconds = sound_seconds(&sound.file, task)?;
        settings.timeline.fit_to_sound(seconds);
    }
    Ok(settings)
}

/// Makes the frames of `part` that are missing. Without a part it makes all that are, and completes a movie.
pub fn render(
    settings: &Settings,
    backend: Backend,
    output: &Output,
    part: Option<Part>,
    writer: Writer,
    task: &Task,
) -> Result<Report, VideoError> {
    let settings = &with_sound_length(output.continuing(settings), task)?;
    // It lacks only the pace, which takes an orbit to find.
    let sketch = Course::new(settings, &[])?;
    output.check(settings, task)?;
    let [backend, recorded] = output.backends(backend, part.is_none());
    let renderer = Renderer::new(backend)?;
    let folder = output.open(settings, recorded, writer)?;
    let outcome = run(&sketch, renderer, (output, &folder), part, task);
    if outcome.is_err() && part.is_none() {
        folder.remove_if_unused();
    }
    outcome
}

fn run(
    sketch: &Course,
    renderer: Renderer,
    (output, folder): (&Output, &Folder),
    part: Option<Part>,
    task: &Task,
) -> Result<Report, VideoError> {
    let (settings, mut samples, mut filling) = (&sketch.settings, 0, Duration::ZERO);
    let mut kept = settings.map.as_ref().map(|keeping| Kept::open(keeping, sketch, folder.writer, task)).transpose()?;
    let is_iterated = sketch.is_mapped() && kept.is_none();
    let (expected, channels) =
        (if is_iterated { map::samples_of(sketch) } else { 0 }, settings.location.look.channels());
    let (bands, survey) = renderer.while_opening(expected, channels, &device::kernels(settings), || {
        let mut bands = is_iterated.then(|| map::bands_for(sketch, task)).transpose()?;
        let survey = folder.survey(|| {
            let is_paced = settings.timeline.pace == Pace::Auto && settings.timeline.julia_path.is_empty();
            let landmarks = match &kept {
                Some(kept) => kept.landmarks().to_vec(),
                None if is_paced => landmarks(&settings.location, task)?,
                None => Vec::new(),
            };
            let course = Course::new(settings, &landmarks)?;
            match (&mut kept, &mut bands) {
                (Some(kept), _) => Ok(Survey::of_map(&course, &landmarks, kept.probes(&course)?)),
                (None, Some(bands)) => {
                    let probes = Probes::take(bands, course.ends()[0].height, course.frames, task)?;
                    samples += probes.field.smooth.len() as u64;
                    Ok(Survey::of_map(&course, &landmarks, &probes))
                }
                (None, None) => Survey::of_pictures(&course, &landmarks, task),
            }
        });
        survey.map(|survey| (bands, survey))
    })?;
    let course = &Course::new(settings, &survey.landmarks)?;
    let costs = Costs::new(course, &survey, output.frame_cost());
    let frames = part.map_or(0..course.frames, |part| costs.frames_of(part));
    let runs = Output::missing(folder, course, frames.clone(), task)?;

    let source: Option<Source> = match kept {
        Some(mut kept) => {
            if let Some((first, last)) = runs.first().zip(runs.last()) {
                let earliest = Calm::new(course, first.start).map_or(first.start, |calm| calm.next);
                timed(&mut filling, || kept.fill(course, earliest..last.end, &renderer, task))?;
            }
            samples += kept.samples;
            let in_cell = kept.samples_in_cell(course);
            Some((Box::new(Reader::new(kept, channels)), in_cell))
        }
        None => bands.map(|bands| (Box::new(bands) as _, settings.samples)),
    };
    let mut reel = Reel::new(course, source, &survey, renderer, task)?;
    let (whole, mut done): (f64, f64) = (runs.iter().map(|run| costs.added_by(run.clone())).sum(), 0.0);
    task.report(Phase::Frames, 0.0);
    for run in &runs {
        let report = |frame: u32| task.report(Phase::Frames, (done + costs.added_by(run.start..frame + 1)) / whole);
        Output::write(folder, course, &mut reel, run.clone(), report, task)?;
        done += costs.added_by(run.clone());
    }
    if part.is_none() {
        output.complete(folder, course, task)?;
    }
    Ok(Report {
        frames,
        drawn: runs.iter().map(|run| run.end - run.start).sum(),
        samples: samples + reel.samples(),
        timings: Timings { map: reel.timings.map + filling, ..reel.timings },
        undecided: survey.undecided(settings.size).or(reel.undecided()),
    })
}
