//! Estimates and exports a picture of the current view.

use std::path::Path;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, MAX_SPAN, MIN_SPAN};
use cardioid_core::number::Decimal;
use cardioid_core::task::Task;
use cardioid_library::orbits::OrbitCache;
use cardioid_render::export::{Estimate, ExportError, Format, MAX_JPEG_SIDE, MAX_SIDE, Picture, Sampling};
use cardioid_render::iterate::{Backend, Renderer, Undecided};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use specta::Type;

use super::Exports;
use super::queue::POOL;
use crate::background::LowPriority;
use crate::error::{Error, Result};
use crate::files::Target;
use crate::shell::{Desk, Filter};
use crate::view::Shown;
use crate::work::{HAS_THREADS, Job, Workshop};

/// About the most that a phone's own picture viewer opens.
const PHONE_SIDE: u32 = 16_384;
/// A browser's worker holds the whole file, in at most 4 GB. An EXR has many times the bytes.
const BROWSER_SIDE: u32 = 8192;
const BROWSER_EXR_SIDE: u32 = 4096;
/// Of a picture that became a JPEG by its name.
const JPEG_QUALITY: u8 = 92;

#[derive(Clone, Copy, Serialize, Deserialize, Type)]
pub struct ExportRequest {
    pub size: Size,
    pub format: Format,
    /// `None` is adaptive.
    pub samples: Option<u32>,
    pub dpi: Option<u16>,
}

/// The most pixels a side.
#[derive(Serialize, Type)]
pub struct ExportLimits {
    pub png: u32,
    pub jpeg: u32,
    pub exr: u32,
}

/// A request, with the view as it was when the request was made.
#[derive(Serialize, Deserialize)]
pub(crate) struct Order {
    request: ExportRequest,
    location: Location,
}

impl Order {
    fn prepare<'a>(&self, renderer: &'a Renderer, cache: &OrbitCache, task: &Task) -> Result<Picture<'a>> {
        let (location, size) = (&self.location, self.request.size);
        let sampling = self.request.samples.map_or(Sampling::Adaptive, Sampling::Uniform);
        let prepare = |references: &mut _| {
            Picture::prepare_for(self.request.format, renderer, location, size, sampling, references, task)
        };
        cache.with_own(location, &Frame::new(location, size), prepare).map_err(coded)
    }

    /// Streams the picture into its file.
    fn save(&self, target: &Target, cache: &OrbitCache, task: &Task) -> Result<Option<Undecided>> {
        let mut undecided = None;
        target.write(|output| {
            let renderer = Renderer::new(Backend::Auto)?;
            let picture = self.prepare(&renderer, cache, task)?;
            picture.save(self.request.format, self.request.dpi, output, task).map_err(coded)?;
            undecided = picture.undecided();
            Ok(())
        })?;
        Ok(undecided)
    }
}

/// For a worker, which cannot reach the file.
impl Job for Order {
    type Answer = (ByteBuf, Option<Undecided>);

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Self::Answer> {
        let renderer = Renderer::new(Backend::Cpu)?;
        let picture = self.prepare(&renderer, &workshop.orbits, task)?;
        let bytes = picture.encode(self.request.format, self.request.dpi, task).map_err(coded)?;
        Ok((bytes.into(), picture.undecided()))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Estimating(Order);

impl Job for Estimating {
    type Answer = Estimate;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Estimate> {
        /// Its own, or an estimate would wait behind a running export.
        static POOL: LowPriority = LowPriority::new();
        /// Estimates run one at a time, so that each finds the reference orbit of the one before.
        #[derive(Default)]
        struct Turn(Mutex<()>);

        let (Self(order), turn) = (self, workshop.kept::<Turn>());
        let _turn = turn.0.lock();
        POOL.install(|| {
            let renderer = Renderer::new(Backend::Cpu)?;
            order.prepare(&renderer, &workshop.orbits, task)?.estimate(order.request.format, task).map_err(coded)
        })
    }
}

/// The extension that was typed has the last word on the format.
fn format_named(name: &str, chosen: Format) -> Format {
    match (Path::new(name).extension().unwrap_or_default().to_ascii_lowercase().to_str(), chosen) {
        (Some("png"), Format::Png16) | (Some("jpg" | "jpeg"), Format::Jpeg { .. }) => chosen,
        (Some("png"), _) => Format::Png8,
        (Some("jpg" | "jpeg"), _) => Format::Jpeg { quality: JPEG_QUALITY },
        (Some("exr"), _) => Format::Exr,
        _ => chosen,
    }
}

fn coded(error: ExportError) -> Error {
    match error {
        ExportError::Cancelled(cancelled) => cancelled.into(),
        ExportError::Undecided(_) => Error::invalid(format!("{error}; give a higher limit in Place")),
        other => other.into(),
    }
}

/// The largest frame of the picture's shape that the screen holds, which is what the overlay marks.
pub(super) fn cropped(location: Location, screen: Size, picture: Size) -> Location {
    let aspect = f64::from(picture.width) / f64::from(picture.height);
    if location.aspect == Some(aspect) && aspect == f64::from(screen.width) / f64::from(screen.height) {
        return location;
    }
    let width = f64::from(screen.width).min(f64::from(screen.height) * aspect);
    let span = Decimal::from_wide(Frame::new(&location, screen).pixel * width, 15);
    let span = span.clamp(Decimal::literal(MIN_SPAN), Decimal::literal(MAX_SPAN));
    Location { span, aspect: Some(aspect), ..location }
}

impl Exports {
    pub fn limits(&self) -> ExportLimits {
        let (png, exr) = match self.shell.workers() {
            Some(_) => (BROWSER_SIDE, BROWSER_EXR_SIDE),
            None if self.shell.is_phone() => (PHONE_SIDE, PHONE_SIDE),
            None => (MAX_SIDE, MAX_SIDE),
        };
        ExportLimits { png, jpeg: png.min(MAX_JPEG_SIDE), exr }
    }

    /// Asks where to save, then queues the export. False if the dialog was dismissed.
    pub fn picture(&self, request: ExportRequest) -> Result<bool> {
        let mut order = self.order(request)?;
        let (label, extensions): (_, &[_]) = match request.format {
            Format::Png8 | Format::Png16 => ("PNG picture", &["png"]),
            Format::Jpeg { .. } => ("JPEG picture", &["jpg", "jpeg"]),
            Format::Exr => ("OpenEXR picture", &["exr"]),
            Format::Npy { .. } => ("NumPy array", &["npy"]),
        };
        let name = format!("cardioid-{}x{}.{}", request.size.width, request.size.height, extensions[0]);
        let filter = Filter { label, extensions };
        let Some(target) = Target::pick_or_other(&self.shell, &name, filter, &["png", "jpg", "jpeg", "exr"]) else {
            return Ok(false);
        };
        order.request.format = format_named(&target.name, request.format);
        order.request.format.check(request.size).map_err(Error::invalid)?;
        let crew = self.crew.clone();
        self.queue.add(target.name.clone(), async move |task| {
            if HAS_THREADS && crew.shell.workers().is_none() {
                return POOL.install(|| order.save(&target, &crew.shell.orbits(), &task));
            }
            let (bytes, undecided) =
                crew.run(Desk::Exports, order, &task).await.map_err(|error| target.blamed(error))?;
            target.save(&bytes).map(|()| undecided)
        });
        Ok(true)
    }

    /// Cancels the estimate that is running. With a request, it makes another.
    pub async fn estimate(&self, request: Option<ExportRequest>) -> Result<Option<Estimate>> {
        let task = Task::default();
        std::mem::replace(&mut *self.estimating.lock(), task.clone()).cancel();
        let Some(request) = request else { return Ok(None) };
        self.crew.run(Desk::Estimates, Estimating(self.order(request)?), &task).await.map(Some)
    }

    fn order(&self, request: ExportRequest) -> Result<Order> {
        let (size, ExportLimits { png, exr, .. }) = (request.size, self.limits());
        let most = if request.format == Format::Exr { exr } else { png };
        request.format.check(size).map_err(Error::invalid)?;
        if size.width.max(size.height) > most {
            return Err(Error::invalid(ExportError::TooLarge { most }));
        }
        let Shown { location, size: screen, .. } = self.view.shown();
        Ok(Order { request, location: cropped(location, screen, size) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_never_shows_more_than_the_screen() {
        let screen = Size { width: 1600, height: 1000 };
        let shown = Location { aspect: Some(1.6), ..Location::default() };
        let span = |width, height| cropped(shown.clone(), screen, Size { width, height }).span.to_f64();
        assert_eq!([span(8000, 5000), span(3840, 2160), span(500, 500), span(500, 1000)], [3.2, 3.2, 2.0, 1.0]);
    }
}
