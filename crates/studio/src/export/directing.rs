//! Plans a video of the view: its outline, a draft of any frame, and the files of its timeline.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardioid_core::frame::Size;
use cardioid_core::location::Location;
use cardioid_core::look::Look;
use cardioid_core::task::{Progress, Task};
use cardioid_library::formats::text;
use cardioid_render::video::{self, Draft, Encoding, Outline, Settings, Timeline};
use parking_lot::Mutex;

use super::video::{VideoRequest, coded};
use crate::background::LowPriority;
use crate::error::{Error, Result};
use crate::files::{self, Target};
use crate::shell::{Address, Filter, Shell};
use crate::view::LiveView;

/// Of a draft.
const LONGER_SIDE: f64 = 400.0;
const TIMELINES: Filter = Filter { label: "Cardioid timeline", extensions: &["json"] };
const SOUNDS: Filter =
    Filter { label: "Sound", extensions: &["mp3", "wav", "flac", "m4a", "aac", "ogg", "opus", "aif", "aiff"] };

static POOL: LowPriority = LowPriority::new();

pub struct Directing {
    shell: Arc<dyn Shell>,
    view: Arc<LiveView>,
    subject: Mutex<Option<Arc<Subject>>>,
    /// The length of the last soundtrack.
    sound: Mutex<Option<(PathBuf, f64)>>,
}

/// What is known of the dive to one place. Its work ends when another takes over.
#[derive(Default)]
struct Subject {
    place: Location,
    task: Task,
    landmarks: Mutex<Option<Vec<f64>>>,
    /// With the look and the size that it is for.
    draft: Mutex<Option<(Look, Size, Draft)>>,
}

impl Subject {
    fn landmarks(&self) -> Result<Vec<f64>> {
        let mut known = self.landmarks.lock();
        let found = known.take().map_or_else(|| video::landmarks(&self.place, &self.task), Ok)?;
        Ok(known.insert(found).clone())
    }
}

fn folder_of(path: Option<&Path>) -> &Path {
    path.and_then(Path::parent).unwrap_or(Path::new(""))
}

fn path_of(address: &Address) -> Option<&Path> {
    if let Address::Path(path) = address { Some(path) } else { None }
}

impl Directing {
    pub(super) fn new(shell: Arc<dyn Shell>, view: Arc<LiveView>) -> Self {
        Self { shell, view, subject: Mutex::default(), sound: Mutex::default() }
    }

    /// The settings have the length that their soundtrack gives them.
    fn take_up(&self, request: VideoRequest) -> Result<(Settings, Arc<Subject>)> {
        let mut settings = request.settings(&self.view)?;
        let place = Location { look: Look::classic(), ..settings.location.clone() };
        let subject = {
            let mut latest = self.subject.lock();
            latest.take_if(|subject| subject.place != place).inspect(|earlier| earlier.task.cancel());
            latest.get_or_insert_with(|| Subject { place, ..Subject::default() }.into()).clone()
        };
        if let Some(sound) = &settings.timeline.soundtrack {
            let known = self.sound.lock().clone().filter(|(file, _)| *file == sound.file).map(|(_, seconds)| seconds);
            let seconds = known.map_or_else(|| video::sound_seconds(&sound.file, &subject.task), Ok).map_err(coded)?;
            *self.sound.lock() = Some((sound.file.clone(), seconds));
            settings.timeline.fit_to_sound(seconds);
        }
        Ok((settings, subject))
    }

    /// It fails as the video would for its settings.
    pub fn outline(&self, request: VideoRequest) -> Result<Outline> {
        let (settings, subject) = self.take_up(request)?;
        Outline::new(&settings, &subject.landmarks()?).map_err(coded)
    }

    /// A small frame from this share of the way through the video: its width as four bytes, lowest first, and then
    /// opaque RGBA pixels.
    pub fn draft(&self, request: VideoRequest, share: f64) -> Result<Vec<u8>> {
        let (settings, subject) = self.take_up(request)?;
        let scale = (LONGER_SIDE / f64::from(settings.size.width.max(settings.size.height))).min(1.0);
        let [width, height] =
            [settings.size.width, settings.size.height].map(|side| (f64::from(side) * scale).ceil() as u32);
        let (size, landmarks) = (Size { width, height }, subject.landmarks()?);
        let settings = Settings { size, samples: 1, encoding: Encoding::Png8, ..settings };
        let mut kept = subject.draft.lock();
        kept.take_if(|(look, own, _)| *look != settings.location.look || *own != size);
        let (.., draft) = kept.get_or_insert_with(|| (settings.location.look.clone(), size, Draft::default()));
        let pixels = POOL.install(|| draft.frame(&settings, &landmarks, share, &subject.task)).map_err(coded)?;
        let opaque = pixels.as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        Ok(width.to_le_bytes().into_iter().chain(opaque).collect())
    }

    /// Of what an outline or a draft waits for.
    pub fn progress(&self) -> Progress {
        self.subject.lock().as_ref().map_or_default(|subject| subject.task.progress())
    }

    /// Ends the work on outlines and drafts, and frees what it held.
    pub fn stop(&self) {
        self.subject.lock().take().inspect(|subject| subject.task.cancel());
        *self.sound.lock() = None;
    }

    /// `None` if the user chose no file, as for those that follow.
    pub async fn pick_soundtrack(&self) -> Result<Option<PathBuf>> {
        let picked = self.shell.pick_files("Choose a soundtrack", SOUNDS).await?;
        let Some(path) = picked.first().and_then(path_of) else { return Ok(None) };
        *self.sound.lock() = Some((path.into(), video::sound_seconds(path, &Task::default()).map_err(coded)?));
        Ok(Some(path.into()))
    }

    pub async fn pick_map_folder(&self) -> Result<Option<PathBuf>> {
        self.shell.pick_folder("Keep maps in").await
    }

    pub async fn open_timeline(&self) -> Result<Option<Timeline>> {
        let Some(address) = self.shell.pick_files("Open a timeline", TIMELINES).await?.pop() else { return Ok(None) };
        let read = || -> Result<Timeline> {
            let text = text::read(files::open(&*self.shell, &address)?)?.text;
            Ok(Timeline::read(&text, folder_of(path_of(&address)))?)
        };
        let name = files::name(&*self.shell, &address);
        read().map(Some).map_err(|error| Error::invalid(format!("cannot open {name}: {}", error.message)))
    }

    /// False if the user chose no file.
    pub fn save_timeline(&self, timeline: &Timeline) -> Result<bool> {
        let Some(target) = Target::pick(&self.shell, "timeline.json", TIMELINES) else { return Ok(false) };
        let text = timeline.write(folder_of(target.path()))?;
        target.save(text.as_bytes()).map(|()| true)
    }
}
