//! Inspecting one number: its orbit over the picture, what becomes of it, and how far it is from the set's edge.

mod axes;
mod drawn;

use std::sync::Arc;

pub use axes::{Axes, Axis, Tick};
use cardioid_core::channel::Channel;
use cardioid_core::frame::Frame;
use cardioid_core::itinerary::Itinerary;
use cardioid_core::location::{Location, Point};
use cardioid_core::look::Look;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::Suitability;
use cardioid_core::task::Task;
use cardioid_library::orbits::OrbitCache;
use cardioid_render::iterate::{Backend, Field, INSIDE, Limit, Points, Renderer, Scene};
pub use drawn::DrawnOrbit;
use parking_lot::Mutex;
use serde::Serialize;
use specta::Type;

use crate::error::{Error, Result};
use crate::explorer::Viewport;
use crate::shell::Shell;
use crate::view::{LiveView, Shown};

/// More than this many lines hide the picture, and show nothing new.
const MOST_DRAWN_STEPS: usize = 1000;
/// One sample can afford this many steps, even where the picture has fewer, unless its formula reads the limit.
const LEAST_ITERATIONS: u64 = 100_000;

pub struct Inspector {
    view: Arc<LiveView>,
    cache: OrbitCache,
    task: Mutex<Task>,
    /// The view that was measured in last, with its limit.
    prepared: Mutex<Option<(Viewport, Scene)>>,
}

#[derive(Debug, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Fate {
    /// At this smooth escape time, which is what the picture is coloured by.
    Escapes {
        time: f64,
    },
    /// It never escapes. The period is that of the cycle which attracts it, if one was found.
    Stays {
        period: Option<u32>,
    },
    Undecided {
        iterations: u64,
    },
}

#[derive(Debug, Serialize, Type)]
pub struct Measures {
    pub fate: Fate,
    /// To the set from outside, or to the edge of its component from inside.
    pub distance: Option<Distance>,
}

/// An estimate, which near the set is right to a factor of about 2.
#[derive(Debug, Serialize, Type)]
pub struct Distance {
    /// Device pixels.
    pub pixels: f64,
    /// In the plane. Under a skew there is none, since a pixel's length then depends on its direction.
    pub length: Option<Decimal>,
}

/// The location, with its centre at a number that came from outside.
fn centred(location: &Location, Point { re, im }: Point) -> Result<Location> {
    let location = Location { re, im, ..location.clone() };
    location.validate()?;
    Ok(location)
}

impl Inspector {
    pub(crate) fn new(shell: &dyn Shell, view: Arc<LiveView>) -> Self {
        Self { view, cache: shell.orbits(), task: Mutex::default(), prepared: Mutex::default() }
    }

    /// The first steps of a number's orbit, as they lie on the screen now.
    pub fn orbit(&self, point: Point) -> Result<DrawnOrbit> {
        let (viewport, task) = (self.view.viewport(), self.task.lock().clone());
        let (location, frame) = (&viewport.location, viewport.frame());
        centred(location, point.clone())?;
        let itinerary = Itinerary::new(location, &frame, &point, MOST_DRAWN_STEPS, &task)?;
        Ok(DrawnOrbit::new(&itinerary, &frame, point.offset_from(&location.centre())))
    }

    /// The renderer samples the number as it would a pixel, so the answer is the picture's own at any depth.
    pub fn measure(&self, point: Point) -> Result<Measures> {
        let (Shown { location, size, iterations }, task) = (self.view.shown(), self.task.lock().clone());
        let is_limit_read = location.formula.typed().is_some_and(|typed| typed.uses().limit);
        let iterations = location.iterations.or(iterations).filter(|limit| is_limit_read || *limit > LEAST_ITERATIONS);
        let iterations = iterations.unwrap_or(LEAST_ITERATIONS);
        let location = Location { iterations: Some(iterations), look: Look::default(), ..location };
        let mut viewport = Viewport { location, size };
        if !viewport.shows(&point) {
            viewport.location = centred(&viewport.location, point.clone())?;
        }
        let (position, frame) = (viewport.position_of(&point), viewport.frame());
        let mut prepared = self.prepared.lock();
        prepared.take_if(|(known, _)| *known != viewport);
        let (_, scene) = match &mut *prepared {
            Some(prepared) => prepared,
            empty => {
                let scene = self.prepare(&viewport, Limit::given(iterations), &task)?;
                empty.insert((viewport, scene))
            }
        };
        let mut field = Field::default();
        Renderer::new(Backend::Cpu)?.sample(scene, Points::List(&[position]), &mut field, &task)?;
        Ok(Measures::read(&field, &frame, scene.limit.iterations))
    }

    fn prepare(&self, viewport: &Viewport, limit: Limit, task: &Task) -> Result<Scene> {
        let Viewport { location, size } = viewport;
        let channels = Channel::Distance | Channel::Period | Channel::InteriorDistance;
        let mut orbits = self.cache.open(location, &viewport.frame(), Suitability::Near);
        let scene = Scene::with_limit(location, *size, channels, limit, &mut orbits.references, task);
        orbits.keep();
        Ok(scene?)
    }

    /// `middle` is that of what can be seen of the picture, and `spacing` the least between ticks, in device pixels.
    pub fn axes(&self, middle: [f64; 2], spacing: f64) -> Result<Axes> {
        if !((10.0..=1e4).contains(&spacing) && middle.iter().all(|part| part.abs() <= 1e6)) {
            return Err(Error::invalid("the axes do not fit the screen"));
        }
        Ok(Axes::new(&self.view.viewport(), middle, spacing))
    }

    /// Ends the work that has begun.
    pub fn cancel(&self) {
        std::mem::take(&mut *self.task.lock()).cancel();
    }
}

impl Measures {
    fn read(field: &Field, frame: &Frame, iterations: u64) -> Self {
        let (time, read) = (field.smooth[0], |channel| f64::from(field.all().get(channel, 0)));
        let period = Some(read(Channel::Period) as u32).filter(|period| *period > 0);
        let (fate, pixels) = if time.is_finite() {
            (Fate::Escapes { time }, read(Channel::Distance))
        } else if time == INSIDE || period.is_some() {
            // The edge is between a quarter of this channel and the whole away.
            (Fate::Stays { period }, read(Channel::InteriorDistance) / 2.0)
        } else {
            (Fate::Undecided { iterations }, 0.0)
        };
        let length = || frame.skew.is_none().then(|| Decimal::from_wide(frame.pixel * pixels, 2));
        Self { fate, distance: (pixels.is_finite() && pixels > 0.0).then(|| Distance { pixels, length: length() }) }
    }
}
