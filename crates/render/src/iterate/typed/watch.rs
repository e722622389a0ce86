//! Notices orbits that have come back to where they were, by Brent's method, and reads the inside's channels there.

use cardioid_core::channel::Channel;
use fearless_simd::prelude::*;

use super::Plan;
use super::assembly::Row;
use super::rows::{Lanes, Rows, VECTORS};
use crate::iterate::field::Output;

/// An orbit's place is noted again once its steps have grown by this factor.
const GROWTH: f64 = 1.25;
/// An orbit that spirals in is back most nearly after several periods. After the first it is within this many times that.
const FIRST_RETURN: f64 = 1024.0;
const OF_CYCLES: [Channel; 3] = [Channel::Period, Channel::FinalSize, Channel::LeastSize];

/// Its rows follow those of the plan.
pub struct Watch<'a> {
    plan: &'a Plan,
    /// Whether it must see every step.
    pub reads_cycles: bool,
    /// The clock at which each lane's place was noted, and at which that is due again.
    noted: Row,
    due: Row,
    /// Since the place was noted: the steps to the first return, and the least |z|².
    period: Row,
    nearest: Row,
    /// The least |z|² of all.
    least: Row,
    /// Two for each variable.
    places: Row,
}

impl<'a> Watch<'a> {
    pub fn new(plan: &'a Plan, first: Row, output: &Output) -> Self {
        let [noted, due, period, nearest, least, places] = std::array::from_fn(|index| first + index as Row);
        let reads_cycles = OF_CYCLES.iter().any(|channel| output.has(*channel));
        Self { plan, reads_cycles, noted, due, period, nearest, least, places }
    }

    /// The row after its last.
    pub fn end(&self) -> Row {
        self.places + 2 * self.plan.assembly.variables.len() as Row
    }

    #[inline(always)]
    pub fn start<S: Simd>(&self, rows: &Rows<S>, lanes: Lanes) {
        rows.fill(self.due, 0.0, lanes);
        if self.reads_cycles {
            rows.fill(self.least, f64::INFINITY, lanes);
        }
    }

    /// The lanes in which every variable is within this many tolerances of its noted place.
    #[inline(always)]
    fn near<S: Simd>(&self, rows: &Rows<S>, tolerances: f64, mut lanes: Lanes) -> Lanes {
        let [share, floor] = self.plan.kernel.tolerance.map(|part| tolerances * part);
        for (place, [re, im]) in (self.places..).step_by(2).zip(&self.plan.assembly.variables) {
            let (re, im, noted_re, noted_im) = (rows.row(*re), rows.row(*im), rows.row(place), rows.row(place + 1));
            let mut near = 0;
            for vector in 0..VECTORS {
                let (re, im) = (re[vector].get(), im[vector].get());
                let (noted_re, noted_im) = (noted_re[vector].get(), noted_im[vector].get());
                let (way, size) = ((re - noted_re).abs() + (im - noted_im).abs(), re.abs() + im.abs());
                let has_fallen = (size + size).simd_le(noted_re.abs() + noted_im.abs()) & way.simd_le(floor);
                near |= Rows::<S>::lanes_of(way.simd_le(size * share) | has_fallen, vector);
            }
            lanes &= near;
            if lanes == 0 {
                break;
            }
        }
        lanes
    }

    /// Those of `lanes` that are in a cycle. Each must have had its place noted.
    #[inline(always)]
    pub fn repeating<S: Simd>(&self, rows: &Rows<S>, lanes: Lanes) -> Lanes {
        self.near(rows, 1.0, lanes)
    }

    /// After every step, if it reads cycles.
    #[inline(always)]
    pub fn follow<S: Simd>(&self, rows: &Rows<S>, clock: f64) {
        let ([re, im], zero) = (self.plan.assembly.z, S::f64s::splat(rows.simd, 0.0));
        let near = self.near(rows, FIRST_RETURN, Rows::<S>::ALL);
        for vector in 0..VECTORS {
            let (re, im, period) =
                (rows.row(re)[vector].get(), rows.row(im)[vector].get(), &rows.row(self.period)[vector]);
            for least in [&rows.row(self.nearest)[vector], &rows.row(self.least)[vector]] {
                least.set(least.get().min(re.mul_add(re, im * im)));
            }
            let is_first = rows.mask(near, vector) & period.get().simd_eq(zero);
            period.set(is_first.select(-rows.row(self.noted)[vector].get() + clock, period.get()));
        }
    }

    /// For a lane that has just been found repeating.
    #[inline(always)]
    pub fn measure<S: Simd>(&self, rows: &Rows<S>, lane: usize, output: &mut Output, index: usize) {
        output.set(Channel::Period, index, rows.lane(self.period, lane) as f32);
        output.set(Channel::FinalSize, index, rows.lane(self.nearest, lane).sqrt() as f32);
        output.set(Channel::LeastSize, index, rows.lane(self.least, lane).sqrt() as f32);
    }

    /// Notes the places that are due. `born` has the clock at which each lane began.
    #[inline(always)]
    pub fn note<S: Simd>(&self, rows: &Rows<S>, clock: f64, born: Row) {
        let mut lanes = 0;
        for (vector, (due, born)) in rows.row(self.due).iter().zip(rows.row(born)).enumerate() {
            let steps = -born.get() + clock;
            let is_due = steps.simd_ge(due.get());
            due.set(is_due.select(steps * GROWTH, due.get()));
            lanes |= Rows::<S>::lanes_of(is_due, vector);
        }
        for (place, variable) in (self.places..).zip(self.plan.assembly.variables.as_flattened()) {
            rows.transfer([*variable, place], lanes);
        }
        if self.reads_cycles {
            rows.fill(self.noted, clock, lanes);
            rows.fill(self.period, 0.0, lanes);
            rows.fill(self.nearest, f64::INFINITY, lanes);
        }
    }
}
