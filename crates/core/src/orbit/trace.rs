//! The reference orbits of any formula but z² + c: every point, kept as floats.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Tracer;
use crate::formula::ESCAPE_NORM;
use crate::number::{Complex64, Wide, WideComplex, power_of_two};

/// No offset grows past this, so that none carries a sample to the escape radius unseen.
const LARGEST_OFFSET: f64 = 0.25;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Station {
    /// The point is `mantissa * 2^exponent`.
    pub mantissa: Complex64,
    pub exponent: i32,
    /// A sample leaves the reference here if the norm of its offset is above this, in the point's units.
    pub leaving_norm: f32,
    /// Of the step from here: its phase, and where its folds start.
    pub phase: u32,
    pub first_fold: u32,
}

impl Station {
    fn of(tracer: &Tracer, first_fold: usize) -> Self {
        let WideComplex { mantissa, exponent } = tracer.point();
        let size = mantissa.norm_sqr().sqrt();
        let room = LARGEST_OFFSET.min(ESCAPE_NORM.sqrt() - size * power_of_two(exponent));
        let offset = (size / f64::from(2 * tracer.next_step().power())).min(room * power_of_two(-exponent));
        let leaving_norm = if offset > 0.0 { (offset * offset) as f32 } else { -1.0 };
        Self { mantissa, exponent, leaving_norm, phase: tracer.phase() as u32, first_fold: first_fold as u32 }
    }

    #[inline]
    pub fn point(&self) -> WideComplex {
        WideComplex { mantissa: self.mantissa, exponent: self.exponent }
    }
}

/// The folds of the step from the last station are not known yet.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stations {
    pub list: Vec<Station>,
    pub folds: Vec<Wide>,
}

/// An orbit that is computed only as far as someone has followed it.
#[derive(Serialize, Deserialize)]
pub struct Trace {
    /// Plans share these.
    pub(crate) stations: Arc<Stations>,
    tracer: Tracer,
    pub(crate) spent: Duration,
}

impl Trace {
    /// Its first station is where `tracer` is.
    pub(super) fn new(tracer: Tracer) -> Self {
        let stations = Stations { list: vec![Station::of(&tracer, 0)], folds: Vec::new() };
        Self { stations: stations.into(), tracer, spent: Duration::ZERO }
    }

    /// Makes sure of the station after this one, which must not have escaped.
    #[inline]
    pub(crate) fn go_past(&mut self, index: usize) {
        if index + 1 == self.stations.list.len() {
            self.tracer.step();
            let Stations { list, folds } = Arc::make_mut(&mut self.stations);
            folds.extend(self.tracer.folds());
            list.push(Station::of(&self.tracer, folds.len()));
        }
    }
}
