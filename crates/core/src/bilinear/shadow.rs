//! Takes samples along a track: one, or the SIMD lanes of one stage.

use std::ops::Range;

use super::{FirstOffset, Plan, SHORTEST_BLOCK, Stage, Track};
use crate::formula::{Floats, Offset, Operand, Pair, Tangent};
use crate::number::{Complex64, Wide, power_of_two};
use crate::skip::Crossing;

/// No step or block takes an offset from among these to the ends of a float's range.
pub const PLAIN_NORMS: Range<f64> = 1e-40..1e40;

pub struct Shadow<'a, F: Copy, const N: usize> {
    plan: &'a Plan,
    track: &'a Track,
    size: i32,
    /// The station.
    pub index: usize,
    /// From the station's point, in units of `2^unit`.
    pub offset: Tangent<F, N>,
    unit: i32,
    v: Pair<F>,
    of_v: [Complex64; N],
}

impl<'a, F: Floats, const N: usize> Shadow<'a, F, N> {
    /// After the step of this phase from `z`, which is in the units of its stage.
    #[inline(always)]
    pub fn from_pass(
        plan: &'a Plan,
        phase: usize,
        Stage { size, unit }: Stage,
        mut z: Tangent<F, N>,
        v: Pair<F>,
        of_v: [Complex64; N],
    ) -> Self {
        let step = &plan.steps[phase];
        z.run(step.opcodes());
        let (track, unit) = (&plan.tracks[phase], unit * step.power() as i32);
        let mut shadow = Self { plan, track, size, index: 0, offset: z, unit, v, of_v };
        shadow.add_constant();
        shadow
    }

    /// On the plan's first track if it has one, with the steps that lead to that.
    #[inline(always)]
    pub fn from_start(plan: &'a Plan, v: Pair<F>, of_v: [Complex64; N]) -> Option<(Self, u64)> {
        let FirstOffset { track, radius, size, steps } = plan.first_offset()?;
        let zero = v.filled(Complex64::ZERO);
        let mut offset = Tangent { value: zero, derivatives: [zero; N] };
        offset.add(radius.mantissa, v, &of_v);
        Some((Self { plan, track, size, index: 0, offset, unit: radius.exponent, v, of_v }, steps))
    }

    #[inline(always)]
    fn add_constant(&mut self) {
        let radius = self.plan.constant_radius;
        if self.unit < radius.exponent - 64 {
            self.rescale(radius.exponent - self.unit);
        }
        self.offset.add(radius.mantissa * power_of_two(radius.exponent - self.unit), self.v, &self.of_v);
    }

    /// Brings the largest offset, which has this norm, back among the [`PLAIN_NORMS`].
    #[inline(always)]
    pub fn normalise(&mut self, norm: f64) {
        if norm > 0.0 && !PLAIN_NORMS.contains(&norm) {
            self.rescale(Wide::from(norm).exponent / 2);
        }
    }

    /// Makes the offset's unit larger by so many bits.
    #[inline(always)]
    fn rescale(&mut self, bits: i32) {
        self.offset.scale(power_of_two(-bits));
        self.unit += bits;
    }

    /// Applies `mask`, which is to clear the lanes that have left, so that their offsets stay zero.
    #[inline(always)]
    pub fn clear(&mut self, mask: impl Fn(Pair<F>) -> Pair<F>) {
        (self.offset.value, self.v) = (mask(self.offset.value), mask(self.v));
    }

    /// A lane whose offset has a greater norm must leave the track here.
    #[inline(always)]
    pub fn leaving_norm(&self) -> f64 {
        let station = &self.track.stations.list[self.index];
        match self.index == self.track.length || station.leaving_norm < 0.0 {
            true => -1.0,
            false => f64::from(station.leaving_norm) * power_of_two(2 * (station.exponent - self.unit)),
        }
    }

    /// The samples themselves, and the power of two in whose units they are.
    #[inline(always)]
    pub fn z(&self) -> (Tangent<F, N>, i32) {
        let station = &self.track.stations.list[self.index];
        let (mut z, unit) = (self.offset, station.exponent.max(self.unit));
        z.scale(power_of_two(self.unit - unit));
        z.value = z.value.plus(z.value.filled(station.mantissa * power_of_two(station.exponent - unit)));
        (z, unit)
    }

    /// The level of the block that comes next, unless a single step does.
    #[inline(always)]
    pub fn next_block(&self) -> Option<usize> {
        self.track.blocks.longest(self.index, self.size)
    }

    /// Takes the next block or step, where the largest offset has this norm.
    pub fn advance(&mut self, norm: f64) {
        self.normalise(norm);
        match self.next_block() {
            Some(level) => self.take_block(level),
            None => self.take_step(),
        }
    }

    /// What that block does to the channels, if the plan has any that follow every point.
    #[inline(always)]
    pub fn crossing(&self, level: usize) -> &'a Crossing {
        &self.track.blocks.crossings[level][(self.index / SHORTEST_BLOCK) >> level]
    }

    #[inline(always)]
    pub fn take_block(&mut self, level: usize) {
        let block = &self.track.blocks.levels[level][(self.index / SHORTEST_BLOCK) >> level];
        let unit = (self.unit + block.slope.exponent).max(block.by_constant.exponent);
        let in_units = |[first, second]: [Complex64; 2], exponent: i32| {
            let factor = power_of_two(exponent - unit);
            [first * factor, second * factor]
        };
        let slope = in_units(block.slope.columns, self.unit + block.slope.exponent);
        let by_constant = in_units(block.by_constant.columns, block.by_constant.exponent);
        let added = self.v.mapped_plus(by_constant, self.v.filled(Complex64::ZERO));
        self.offset.value = self.offset.value.mapped_plus(slope, added);
        for (derivative, of_v) in self.offset.derivatives.iter_mut().zip(&self.of_v) {
            *derivative =
                derivative.mapped_plus(slope, self.v.filled(by_constant[0] * of_v.re + by_constant[1] * of_v.im));
        }
        (self.unit, self.index) = (unit, self.index + (SHORTEST_BLOCK << level));
    }

    #[inline(always)]
    pub fn take_step(&mut self) {
        let (stations, unit) = (&self.track.stations, self.unit);
        let station = &stations.list[self.index];
        let (step, folds) = (&self.plan.steps[station.phase as usize], &stations.folds[station.first_fold as usize..]);
        let share = power_of_two(unit - station.exponent);
        let mut raised = Offset { reference: station.mantissa, share, offset: self.offset, folds, unit };
        raised.run(step.opcodes());
        (self.offset, self.index) = (raised.offset, self.index + 1);
        self.unit += (step.power() as i32 - 1) * station.exponent;
        self.add_constant();
    }
}
