//! Reads the escape times and the channels of the lanes that have finished.

use cardioid_core::bilinear::Sample;
use cardioid_core::channel::Channel;
use cardioid_core::formula::Tangent;
use cardioid_core::tail::escape_fraction_of_power;
use fearless_simd::prelude::*;

use super::lanes::derivative_rows;
use super::routes::{Kind, Outcome};
use super::{Kernels, Worker};
use crate::iterate::cpu::queue::{Group, VECTORS, WITH_TRAIL, row};
use crate::iterate::cpu::{slope, trail};
use crate::iterate::{INSIDE, cycles};
use crate::logarithm::log2_of_lanes;

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn finish<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        simd: S,
        kernels: &Kernels<ROWS, N>,
        group: &Group<S>,
        outcome: &Outcome,
    ) {
        self.finished += outcome.finished.count_ones() as usize;
        let (plan, has_angle) = (self.plan, self.output.has(Channel::Angle));
        for vector in 0..VECTORS {
            let mut lanes = outcome.finished >> (vector * S::f64s::LEN) & ((1 << S::f64s::LEN) - 1);
            if lanes == 0 {
                continue;
            }
            let z = group.complex(row::Z, vector);
            let double_logarithms = log2_of_lanes(simd, log2_of_lanes(simd, z.norm()));
            let [right, down] = derivative_rows(ROWS);
            let slopes = if N > 0 {
                slope::measure(simd, z, [group.complex(right, vector), group.complex(down, vector)])
            } else {
                [z.re; 3]
            };
            while lanes != 0 {
                let within = lanes.trailing_zeros() as usize;
                let lane = vector * S::f64s::LEN + within;
                lanes &= lanes - 1;
                let (index, count) = (group.lane(row::INDEX, lane).to_bits() as usize, group.lane(row::COUNT, lane));
                if !count.is_finite() {
                    self.output.smooth[index] = count;
                    if count == INSIDE {
                        self.finish_inside(kernels, group, lane, outcome);
                    }
                    continue;
                }
                let inverse_logarithm = self.inverse_logarithms[plan.phase(count as i64 as u64 - 1)];
                let fraction = escape_fraction_of_power(double_logarithms[within], inverse_logarithm);
                // At the escape radius, the definition has 3 - log_p(4) where the fraction has 1.
                let surplus = fraction + 2.0 - 2.0 * inverse_logarithm;
                self.output.smooth[index] = count + surplus;
                if N > 0 {
                    for (channel, values) in slope::CHANNELS.into_iter().zip(&slopes) {
                        self.output.set(channel, index, values[within] as f32);
                    }
                }
                if ROWS >= WITH_TRAIL || has_angle {
                    let c = plan.placing.constant + group.point(row::V, lane) * plan.placing.constant_spread;
                    trail::measure_lane::<S, ROWS>(group, lane, c, [fraction, surplus], &mut self.output);
                }
            }
        }
    }

    #[inline(always)]
    fn finish_inside<S: Simd, const ROWS: usize, const N: usize>(
        &mut self,
        kernels: &Kernels<ROWS, N>,
        group: &Group<S>,
        lane: usize,
        outcome: &Outcome,
    ) {
        let (index, count) = (group.lane(row::INDEX, lane).to_bits() as usize, group.lane(row::REMEMBERED, lane));
        self.output.measure_inside(index, count);
        if self.needs_cycles {
            let unit = match kernels.routes.kind(outcome.queues[lane] as usize) {
                (Kind::Stage(stage), phase) => kernels.routes.stage(stage, phase).unit,
                _ => 0,
            };
            let z = Tangent { value: group.point(row::Z, lane).into(), derivatives: [] };
            let settled = Sample { z, unit, count: count as u64, v: group.point(row::V, lane), of_v: [] };
            let least_size = if ROWS >= WITH_TRAIL { group.lane(row::LEAST_SIZE, lane) / 2.0 } else { 0.0 };
            if let Some(reading) = cycles::measure(self.scene, self.plan, settled, least_size) {
                reading.store(&mut self.output, index);
            }
        }
    }
}
