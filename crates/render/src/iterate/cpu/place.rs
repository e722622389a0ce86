//! Puts new samples in a queue.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::kernel::each_vector;
use super::queue::{Group, Queue, row};
use super::vector::Complexes;
use crate::iterate::{Points, Scene};

/// New samples are started this many at a time, which fits the first-level cache.
pub const STARTED_AT_ONCE: usize = 256;

/// Fills an empty queue with the `v` and the index of the samples in `range` of the output.
#[inline(always)]
pub fn place<S: Simd>(simd: S, scene: &Scene, samples: &mut Queue, points: Points, first: usize, range: Range<usize>) {
    let mut positions = [[0.0; STARTED_AT_ONCE]; 2];
    points.for_each(first + range.start..first + range.end, |index, [x, y]| {
        let place = (index - first) % STARTED_AT_ONCE;
        (positions[0][place], positions[1][place]) = (x, y);
    });
    let [middle, right, down] = scene.axes();
    let (centre, _) = scene.method.placing();
    let lanes = S::u64s::from_fn(simd, |lane| lane as u64);
    samples.count = range.len();
    for start in (0..range.len()).step_by(Group::<S>::LANES) {
        let (mut group, _) = samples.group(simd, start);
        each_vector!(|vector| {
            let place = start + vector * S::f64s::LEN;
            let x = S::f64s::from_slice(simd, &positions[0][place..][..S::f64s::LEN]);
            let y = S::f64s::from_slice(simd, &positions[1][place..][..S::f64s::LEN]);
            let (x, y) = (x - middle.re, y - middle.im);

            let re = x.mul_add(right.re, y.mul_add(down.re, centre.re));
            let im = x.mul_add(right.im, y.mul_add(down.im, centre.im));
            group.set_complex(row::V, vector, Complexes { re, im });
            group.set_real(row::INDEX, vector, S::f64s::from_bits(lanes + (range.start + place) as u64));
        });
    }
}
