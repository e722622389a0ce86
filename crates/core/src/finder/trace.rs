//! The orbit of 0, with the derivatives that describe a component of the set whose period is the orbit's length.
//!
//! Let B be the last point's derivative by the first point after 0, and L its derivative by the constant. Near a
//! nucleus c₀ one period takes a small z to B g(z) + L (c - c₀), where g is the first step without its constant, and d
//! is its power. With z = s w and s = |B|^(-1/(d-1)), that is w → U g(w) + L (c - c₀) / s, in which U = B / |B| only
//! turns or reflects. So the component is a set of the usual size, seen through s L⁻¹. Here |B| is √|det B|.

use crate::big::Fixed;
use crate::formula::{Hybrid, quadratic};
use crate::location::Point;
use crate::number::{Complex64, Wide, WideComplex, WideMatrix};
use crate::orbit::{FixedOrbit, Tracer, has_escaped};
use crate::task::{Cancelled, Task};

/// An orbit that has drawn its neighbours this near, as a power of two, is inside the set.
const ATTRACTED_EXPONENT: i32 = -24;
/// Farther than any view reaches.
const FAR: WideComplex = WideComplex { mantissa: Complex64::new(0.5, 0.0), exponent: 64 };

/// An orbit and B.
#[derive(Clone)]
enum Course {
    /// z² + c has faster big numbers, and its derivatives are complex numbers.
    Quadratic(FixedOrbit, WideComplex),
    Any(Tracer, WideMatrix),
}

#[derive(Clone)]
pub struct Trace {
    course: Course,
    pub steps: u32,
    /// Of the first step.
    pub power: u32,
}

fn as_matrix(factor: WideComplex) -> WideMatrix {
    WideMatrix { columns: [factor.mantissa, factor.mantissa * Complex64::I], exponent: factor.exponent }
}

/// The base-2 logarithm of the mean factor by which it scales lengths.
fn level(matrix: WideMatrix) -> f64 {
    (matrix.determinant().log2() / 2.0).max(-1e8)
}

impl Trace {
    /// After its first step.
    pub fn new(hybrid: &Hybrid, constant: &Point, accuracy_bits: i32) -> Self {
        let course = if hybrid.is_quadratic() {
            let mut orbit = FixedOrbit::critical(constant, accuracy_bits);
            orbit.step();
            Course::Quadratic(orbit, WideComplex::ONE)
        } else {
            let mut tracer = Tracer::critical(hybrid, 0, constant, accuracy_bits);
            tracer.step();
            Course::Any(tracer, WideMatrix::IDENTITY)
        };
        Self { course, steps: 1, power: hybrid.steps()[0].power() }
    }

    pub fn step(&mut self) {
        match &mut self.course {
            Course::Quadratic(orbit, by_start) => {
                *by_start = quadratic::derivative(&orbit.point(), by_start, &WideComplex::ZERO);
                orbit.step();
            }
            Course::Any(tracer, by_start) => *by_start = tracer.step() * *by_start,
        }
        self.steps += 1;
    }

    /// Returns whether it has not escaped by then.
    pub fn go_to(&mut self, steps: u32, task: &Task) -> Result<bool, Cancelled> {
        while self.steps < steps && !self.has_escaped() {
            task.check()?;
            self.step();
        }
        Ok(!self.has_escaped())
    }

    pub fn point(&self) -> WideComplex {
        match &self.course {
            Course::Quadratic(orbit, _) => orbit.point(),
            Course::Any(tracer, _) => tracer.point(),
        }
    }

    pub fn fixed_point(&self, bits: i32) -> Fixed {
        match &self.course {
            Course::Quadratic(orbit, _) => Fixed { parts: orbit.fixed_point(bits), bits },
            Course::Any(tracer, _) => tracer.fixed_point(bits),
        }
    }

    /// L.
    pub fn by_constant(&self) -> WideMatrix {
        match &self.course {
            Course::Quadratic(orbit, _) => as_matrix(orbit.derivative()),
            Course::Any(tracer, _) => tracer.derivative(),
        }
    }

    /// B.
    pub fn by_start(&self) -> WideMatrix {
        match &self.course {
            Course::Quadratic(_, by_start) => as_matrix(*by_start),
            Course::Any(_, by_start) => *by_start,
        }
    }

    pub fn has_escaped(&self) -> bool {
        has_escaped(self.point())
    }

    pub fn is_attracted(&self) -> bool {
        self.by_start().exponent < ATTRACTED_EXPONENT
    }

    /// Newton's estimate of the constant minus the nucleus.
    pub fn miss(&self) -> WideComplex {
        match &self.course {
            Course::Quadratic(orbit, _) => orbit.point() / orbit.derivative(),
            Course::Any(tracer, _) => tracer.derivative().inverse().map_or(FAR, |inverse| inverse * tracer.point()),
        }
    }

    /// s, within which the miniature's orbits stay of 0.
    pub fn core(&self) -> Wide {
        Wide::from_log2(-level(self.by_start()) / f64::from(self.power - 1))
    }

    /// The component's scale, where the whole set has 1. Of a stretched one it is the mean over directions.
    pub fn size(&self) -> Wide {
        Wide::from_log2((self.core().log2() - level(self.by_constant())).min(0.0))
    }

    /// What the next step adds to the gradient of ln |B| by the constant. It multiplies |B| by d |z|^(d-1) with or
    /// without folds, and the gradient of ln |z| is Lᵀ z / |z|².
    fn growth(&self) -> WideComplex {
        let (point, WideMatrix { columns, exponent }) = (self.point(), self.by_constant());
        let power = match &self.course {
            Course::Quadratic(..) => 2,
            Course::Any(tracer, _) => tracer.next_step().power(),
        };
        let factor = f64::from(power - 1) / point.mantissa.norm_sqr().max(f64::EPSILON);
        let [re, im] = columns.map(|column| (column * point.mantissa.conj()).re * factor);
        WideComplex::new(Complex64::new(re, im), exponent - point.exponent)
    }
}

/// The gradient of ln |B| by the constant, which tells a minibrot from a bulb.
///
/// A minibrot is a copy of the set because B hardly changes across it. Across a bulb B must change, since its orbit
/// comes as near 0 in the shorter period of the component that it grows on. At the bulb of period 2 the change over one
/// size is d^(-1/(d-1)), and at others about that or more. At minibrots of z² + c it is under a third of that.
pub struct Bend(WideComplex);

impl Bend {
    pub const NONE: Self = Self(WideComplex::ZERO);
    const LEAST_SHARE_OF_A_BULB: f64 = 0.85;

    /// Call it before each of the trace's steps.
    pub fn step(&mut self, trace: &Trace) {
        self.0 = self.0 + trace.growth();
    }

    /// The whole set counts as one.
    pub fn is_of_bulb(&self, trace: &Trace) -> bool {
        let Some(inverse) = trace.by_constant().inverse().filter(|_| trace.steps > 1) else { return true };
        let WideMatrix { columns, exponent } = inverse * trace.core();
        let [re, im] = columns.map(|column| (column * self.0.mantissa.conj()).re);
        let power = f64::from(trace.power);
        let least = Self::LEAST_SHARE_OF_A_BULB * power.powf(-1.0 / (power - 1.0));
        Wide::new(re.hypot(im), exponent + self.0.exponent).log2() > least.log2()
    }
}
