//! What becomes of one number, and how far it is from the set's edge.

use cardioid_core::channel::Channel;
use cardioid_core::frame::Frame;
use cardioid_core::number::Decimal;
use cardioid_core::orbit::Suitability;
use cardioid_core::task::Task;
use cardioid_render::iterate::{Backend, Field, INSIDE, Limit, Points, Renderer, Scene};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::error::Result;
use crate::explorer::Viewport;
use crate::work::{Job, Json, Workshop};

#[derive(Debug, PartialEq, Serialize, Deserialize, Type)]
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

#[derive(Debug, Serialize, Deserialize, Type)]
pub struct Measures {
    pub fate: Fate,
    /// To the set from outside, or to the edge of its component from inside.
    pub distance: Option<Distance>,
}

/// An estimate, which near the set is right to a factor of about 2.
#[derive(Debug, Serialize, Deserialize, Type)]
pub struct Distance {
    /// Device pixels.
    pub pixels: f64,
    /// In the plane. Under a skew there is none, since a pixel's length then depends on its direction.
    pub length: Option<Decimal>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Measuring {
    pub viewport: Viewport,
    pub iterations: u64,
    /// In device pixels.
    pub position: [f64; 2],
}

/// The view that was measured in last, with its limit.
#[derive(Default)]
struct Prepared(Mutex<Option<(Viewport, Scene)>>);

impl Job for Measuring {
    type Answer = Json<Measures>;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Self::Answer> {
        let (Self { viewport, iterations, position }, prepared) = (self, workshop.kept::<Prepared>());
        let mut prepared = prepared.0.lock();
        prepared.take_if(|(known, _)| *known != viewport);
        let (_, scene) = match &mut *prepared {
            Some(prepared) => prepared,
            empty => {
                let (Viewport { location, size }, limit) = (&viewport, Limit::given(iterations));
                let channels = Channel::Distance | Channel::Period | Channel::InteriorDistance;
                let mut orbits = workshop.orbits.open(location, &viewport.frame(), Suitability::Near);
                let scene = Scene::with_limit(location, *size, channels, limit, &mut orbits.references, task);
                orbits.keep();
                empty.insert((viewport, scene?))
            }
        };
        let mut field = Field::default();
        Renderer::new(Backend::Cpu)?.sample(scene, Points::List(&[position]), &mut field, task)?;
        Ok(Json(Measures::read(&field, &scene.frame, scene.limit.iterations)))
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
