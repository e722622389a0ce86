//! The first steps of one sample's orbit, for showing it.

use crate::big::Fixed;
use crate::frame::Frame;
use crate::location::{Location, Point, Set};
use crate::number::{Complex64, WideComplex};
use crate::orbit::{Tracer, has_escaped};
use crate::task::{Cancelled, Task};

/// The orbit is that of a number which is right to this many bits below a pixel.
const SPARE_BITS: i32 = 64;
/// An offset below this power of two has lost too many bits in a difference of floats.
const CANCELLED_EXPONENT: i32 = -16;
/// Stands for a point that is infinite, or no number.
const OVERFLOWN: Complex64 = Complex64::new(1e300, 0.0);

pub struct Itinerary {
    /// From the one before the first step.
    pub points: Vec<Complex64>,
    /// Each of them minus the view's centre, which is right even in a view far too deep for floats.
    pub offsets: Vec<WideComplex>,
    /// Whether the last has escaped, or has failed a typed formula's test.
    pub has_escaped: bool,
}

impl Itinerary {
    /// Of the sample at `point`, in a location's set.
    pub fn new(
        location: &Location,
        frame: &Frame,
        point: &Point,
        most_steps: usize,
        task: &Task,
    ) -> Result<Self, Cancelled> {
        let (bits, centre) = (SPARE_BITS - frame.finest().exponent.min(0), location.centre());
        let Some(hybrid) = location.formula.hybrid() else {
            let typed = location.formula.typed().expect("a formula that is not built in is typed");
            let (points, has_escaped) = typed.orbit(location, point, most_steps as _);
            return Ok(Self::in_floats(points, has_escaped, &centre));
        };
        let mut tracer = match location.set {
            Set::Mandelbrot => Tracer::critical(hybrid, 0, point, bits),
            Set::Julia => Tracer::from_start(hybrid, point, &location.julia, bits),
        };
        let (rough_centre, centre) = (centre.to_wide(), Fixed::new(&centre, bits));
        let (mut points, mut offsets) = (Vec::new(), Vec::new());
        loop {
            task.check()?;
            let (reached, offset) = (tracer.point(), tracer.point() - rough_centre);
            let is_rough = offset.exponent < CANCELLED_EXPONENT;
            points.push(reached.to_complex());
            offsets.push(if is_rough { tracer.fixed_point(bits).minus(&centre).to_wide() } else { offset });
            if has_escaped(reached) || points.len() > most_steps {
                return Ok(Self { points, offsets, has_escaped: has_escaped(reached) });
            }
            tracer.step();
        }
    }

    /// A typed formula's views are no deeper than floats reach.
    fn in_floats(mut points: Vec<Complex64>, has_escaped: bool, centre: &Point) -> Self {
        for point in points.iter_mut().filter(|point| !point.is_finite()) {
            *point = OVERFLOWN;
        }
        let offsets = points.iter().map(|point| WideComplex::from(*point) - centre.to_wide()).collect();
        Self { points, offsets, has_escaped }
    }
}
