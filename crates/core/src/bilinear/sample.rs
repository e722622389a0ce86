//! One sample on its own, for what the SIMD lanes do not measure.

use super::{Plan, Shadow, Start};
use crate::formula::{ESCAPE_NORM, Pair, Tangent};
use crate::number::{Complex64, Wide, WideComplex, power_of_two};

#[derive(Clone, Copy)]
pub struct Sample<const N: usize> {
    /// In units of `2^unit`, after `count` steps.
    pub z: Tangent<f64, N>,
    pub unit: i32,
    pub count: u64,
    pub v: Complex64,
    pub of_v: [Complex64; N],
}

impl<const N: usize> Sample<N> {
    /// At its first stop.
    pub fn start(plan: &Plan, v: Complex64, of_v: [Complex64; N]) -> Self {
        let zero = Pair::from(Complex64::ZERO);
        let mut sample = Self { z: Tangent { value: zero, derivatives: [zero; N] }, unit: 0, count: 0, v, of_v };
        if let Start::Patch(patch) = &plan.start {
            (sample.z, sample.count) = (patch.at(v.into(), &of_v), patch.steps);
        }
        if let Some((shadow, steps)) = Shadow::from_start(plan, v.into(), of_v) {
            sample.follow(shadow, steps);
        }
        sample
    }

    pub fn point(&self) -> WideComplex {
        WideComplex::new(self.z.value.into(), self.unit)
    }

    pub fn has_escaped(&self) -> bool {
        self.count > 0 && self.z.value.norm() * power_of_two(2 * self.unit) > ESCAPE_NORM
    }

    /// Goes to its next stop: one step on, or where it leaves a track.
    pub fn advance(&mut self, plan: &Plan) {
        let phase = plan.phase(self.count);
        let step = &plan.steps[phase];
        let exponent = Wide::new(self.z.value.norm(), 2 * self.unit).exponent;
        let stage =
            plan.stages_in_f64.find(step.power(), exponent).map(|index| plan.stages_in_f64.get(index, step.power()));
        let unit = stage.map_or(0, |stage| stage.unit);
        self.z.scale(power_of_two(self.unit - unit));
        if let Some(stage) = stage {
            return self.follow(Shadow::from_pass(plan, phase, stage, self.z, self.v.into(), self.of_v), 1);
        }
        let c = plan.placing.constant + self.v * plan.placing.constant_spread;
        self.z.step(step.opcodes(), c.into(), &self.of_v.map(|of_v| of_v * plan.placing.constant_spread));
        (self.unit, self.count) = (0, self.count + 1);
    }

    fn follow(&mut self, mut shadow: Shadow<f64, N>, steps: u64) {
        while shadow.offset.value.norm() <= shadow.leaving_norm() {
            shadow.advance(shadow.offset.value.norm());
        }
        (self.z, self.unit) = shadow.z();
        self.count += steps + shadow.index as u64;
    }
}
