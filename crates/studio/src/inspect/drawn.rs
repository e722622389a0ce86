//! An orbit, laid over the screen.

use cardioid_core::frame::Frame;
use cardioid_core::itinerary::Itinerary;
use cardioid_core::location::Point;
use cardioid_core::number::{Complex64, WideComplex};
use cardioid_core::task::Task;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::error::Result;
use crate::explorer::Viewport;
use crate::work::{Job, Workshop};

/// More than this many lines hide the picture, and show nothing new.
const MOST_DRAWN_STEPS: usize = 1000;
/// A point is drawn no farther from the middle than this many pixels, in its true direction.
const FARTHEST: f64 = 1e6;

#[derive(Debug, Serialize, Deserialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct DrawnOrbit {
    /// Where the inspected number lies, in device pixels.
    pub position: [f64; 2],
    /// The runs of the orbit that can cross the screen, in device pixels.
    pub lines: Vec<Vec<[f64; 2]>>,
    /// All of its points in the plane, from the one before the first step.
    pub points: Vec<[f64; 2]>,
    /// Whether the last of them has escaped.
    pub has_escaped: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Following(pub Viewport, pub Point);

impl Job for Following {
    type Answer = DrawnOrbit;

    fn run(self, _: &Workshop, task: &Task) -> Result<DrawnOrbit> {
        let (location, frame, point) = (&self.0.location, self.0.frame(), &self.1);
        let itinerary = Itinerary::new(location, &frame, point, MOST_DRAWN_STEPS, task)?;
        Ok(DrawnOrbit::new(&itinerary, &frame, point.offset_from(&location.centre())))
    }
}

/// And whether that is where it really is.
fn place(frame: &Frame, offset: WideComplex) -> ([f64; 2], bool) {
    let seen = WideComplex::new(frame.skew.undo(offset.mantissa), offset.exponent).abs();
    let room = frame.pixel * FARTHEST / seen;
    let is_near = offset == WideComplex::ZERO || room.log2() >= 0.0;
    (frame.position(if is_near { offset } else { offset * WideComplex::from(room) }), is_near)
}

impl DrawnOrbit {
    /// `offset` is the inspected number's, from the view's centre.
    pub(super) fn new(itinerary: &Itinerary, frame: &Frame, offset: WideComplex) -> Self {
        let places: Vec<_> = itinerary.offsets.iter().map(|offset| place(frame, *offset)).collect();
        // A line between two points that were both brought nearer could cross the screen where the true one does not.
        let runs = places.chunk_by(|(_, is_near), (_, is_next_near)| *is_near || *is_next_near);
        let lines = runs.filter(|run| run.iter().any(|(_, is_near)| *is_near));
        Self {
            position: place(frame, offset).0,
            lines: lines.map(|run| run.iter().map(|(position, _)| *position).collect()).collect(),
            points: itinerary.points.iter().map(|&Complex64 { re, im }| [re, im]).collect(),
            has_escaped: itinerary.has_escaped,
        }
    }
}
