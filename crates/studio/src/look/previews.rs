//! Small pictures of the present view in any look, drawn in the background.

use std::sync::Arc;

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::look::Look;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::Suitability;
use cardioid_core::task::{Cancelled, Task};
use cardioid_library::orbits::Cached;
use cardioid_render::colour::{Colouring, Depth, Light, fit_to_view};
use cardioid_render::iterate::{Backend, Field, Points, Renderer, Scene};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::background::LowPriority;
use crate::error::{Error, Result};
use crate::shell::Desk;
use crate::view::{LiveView, Shown};
use crate::work::{Crew, Job, Workshop};

pub const PREVIEW_SIZE: Size = Size { width: 144, height: 108 };
/// Samples along each side of a pixel.
const FINENESS: u32 = 2;
const SAMPLED: Size = Size { width: FINENESS * PREVIEW_SIZE.width, height: FINENESS * PREVIEW_SIZE.height };

static POOL: LowPriority = LowPriority::new();

pub struct Previews {
    view: Arc<LiveView>,
    crew: Crew,
    /// The last sheet's number, and that sheet while it is wanted.
    latest: Mutex<(u32, Option<Sheet>)>,
}

/// The previews of one view.
#[derive(Clone)]
struct Sheet {
    location: Location,
    task: Task,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Preview(Location, Look);

/// What the previews of one view share.
#[derive(Default)]
struct Work {
    of: Option<Location>,
    orbits: Option<Cached>,
    sampled: Vec<(Scene, Field)>,
}

impl Previews {
    pub(crate) fn new(crew: Crew, view: Arc<LiveView>) -> Self {
        Self { view, crew, latest: Mutex::default() }
    }

    /// Starts a sheet of the view as it is now, in place of the last, and returns its number.
    pub fn begin(&self) -> u32 {
        let sheet = Sheet { location: middle_of(self.view.shown()), task: Task::default() };
        let (number, latest) = &mut *self.latest.lock();
        latest.replace(sheet).inspect(|earlier| earlier.task.cancel());
        *number += 1;
        *number
    }

    pub fn cancel(&self) {
        self.latest.lock().1.take().inspect(|sheet| sheet.task.cancel());
    }

    /// Opaque RGBA pixels of [`PREVIEW_SIZE`].
    pub async fn draw(&self, sheet: u32, look: Look) -> Result<Vec<u8>> {
        look.validate().map_err(Error::invalid)?;
        let (number, latest) = self.latest.lock().clone();
        let Sheet { location, task } = latest.filter(|_| number == sheet).ok_or(Cancelled)?;
        Ok(self.crew.run(Desk::Previews, Preview(location, look), &task).await?.into_vec())
    }
}

impl Job for Preview {
    type Answer = ByteBuf;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<ByteBuf> {
        let (location, mut look, work) = (&self.0, self.1, workshop.kept::<Mutex<Work>>());
        let mut work = work.lock();
        task.check()?;
        if work.of.as_ref() != Some(location) {
            *work = Work { of: Some(location.clone()), ..Work::default() };
        }
        let Work { orbits, sampled, .. } = &mut *work;
        let renderer = Renderer::new(Backend::Cpu)?;
        POOL.install(|| {
            let serves = |(scene, _): &(Scene, Field)| scene.channels.contains(look.channels());
            if !sampled.iter().any(serves) {
                let frame = Frame::new(location, SAMPLED);
                let orbits = orbits.get_or_insert_with(|| workshop.orbits.open(location, &frame, Suitability::Distant));
                let (channels, references) = (shared(look.channels()), &mut orbits.references);
                let scene = match sampled.first() {
                    Some((first, _)) => Scene::with_limit(location, SAMPLED, channels, first.limit, references, task),
                    None => Scene::prepare(location, SAMPLED, channels, references, task),
                };
                orbits.keep();
                let (scene, mut field) = (scene?, Field::default());
                renderer.sample(&scene, Points::pixels(0, 0, SAMPLED.width, SAMPLED.height), &mut field, task)?;
                sampled.push((scene, field));
            }
            let (scene, field) = sampled.iter().find(|sampled| serves(sampled)).expect("it has been sampled");
            fit_to_view(&mut look, scene, &renderer, task)?;
            Ok(paint(&look, field).into())
        })
    }
}

/// The largest part of the screen that has a preview's shape.
fn middle_of(Shown { location, size, .. }: Shown) -> Location {
    let aspect = f64::from(SAMPLED.width) / f64::from(SAMPLED.height);
    let width = f64::from(size.width).min(f64::from(size.height) * aspect);
    let span = Decimal::from_wide(Frame::new(&location, size).pixel * width, 8);
    Location { span, aspect: None, ..location }
}

/// What to sample for a look, so that three passes serve every look and the plainest wait for the least.
fn shared(channels: Channels) -> Channels {
    let slope = Channel::Distance | Channel::NormalRight | Channel::NormalDown;
    let inside = Channel::Period | Channel::Multiplier | Channel::InteriorDistance;
    let outside = !(inside | Channel::FinalSize | Channel::LeastSize | Channel::Settling);
    [slope, outside].into_iter().find(|pass| pass.contains(channels)).unwrap_or(!Channel::Settling)
}

fn paint(look: &Look, field: &Field) -> Vec<u8> {
    let [width, height, fineness] = [PREVIEW_SIZE.width, PREVIEW_SIZE.height, FINENESS].map(|count| count as usize);
    let mut sums = vec![Light::default(); width * height];
    Colouring::new(look).for_each_light(field.all(), |index, light| {
        let (row, column) = (index / (width * fineness), index % (width * fineness));
        let sum = &mut sums[row / fineness * width + column / fineness];
        *sum = *sum + light;
    });
    let pixel = |sum: Light| {
        let mut pixel = [u8::MAX; 4];
        Depth::Eight.store(sum * (FINENESS.pow(2) as f32).recip(), &mut pixel, 0);
        pixel
    };
    sums.into_iter().flat_map(pixel).collect()
}
