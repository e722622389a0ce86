//! Samples that wait for the same kind of step, packed so that every SIMD lane is busy.

use cardioid_core::number::Complex64;
use fearless_simd::prelude::*;

use super::vector::Complexes;

/// The rows of a [`Queue`]. A complex value takes two.
pub mod row {
    use cardioid_core::tail::Tail;

    pub const Z: usize = 0;
    /// The sample's offset from the reference.
    pub const V: usize = 2;
    /// Steps taken; once the sample is finished, its escape time.
    pub const COUNT: usize = 4;
    /// A digest of an earlier z, to notice a cycle; once the sample is inside, the steps that it took to settle.
    pub const REMEMBERED: usize = 5;
    /// The bits of the sample's place in the output.
    pub const INDEX: usize = 6;
    /// Of z by a pixel.
    pub const DERIVATIVE: usize = 7;
    /// One for each tail, in their order.
    pub const TAILS: usize = 9;
    pub const STRIPE: usize = TAILS + Tail::Stripe as usize;
    /// Since |z| first passed 2, counting that step.
    pub const STEPS_BEYOND: usize = TAILS + Tail::ALL.len();
    /// The least log₂|z|² so far, and its step.
    pub const LEAST_SIZE: usize = STEPS_BEYOND + 1;
    pub const NEAREST_STEP: usize = LEAST_SIZE + 1;
}

/// How many rows are in use, by what is carried. Kernels are generic over this.
pub const PLAIN: usize = row::DERIVATIVE;
pub const WITH_DERIVATIVE: usize = row::STRIPE;
pub const WITH_STRIPES: usize = row::STRIPE + 1;
pub const WITH_TRAIL: usize = row::NEAREST_STEP + 1;

/// A formula that is not holomorphic has a second derivative, by a pixel down, in the last two of these.
pub const WITH_TWO_DERIVATIVES: usize = WITH_DERIVATIVE + 2;
pub const WITH_TWO_AND_TRAIL: usize = WITH_TRAIL + 2;

/// Vectors that a kernel works on at once, to hide the latency of each.
pub const VECTORS: usize = 4;
/// The most samples under way at once: enough to keep the queues full, few enough for the second-level cache.
pub const CAPACITY: usize = 4096;
/// Room for a whole group past the end, and an odd number of cache lines, so that rows do not evict each other.
const STRIDE: usize = CAPACITY + 72;

type Rows = [[f64; STRIDE]; WITH_TWO_AND_TRAIL];

/// Whether a row is in the units of z.
fn is_scaled(index: usize) -> bool {
    [row::Z, row::DERIVATIVE].iter().any(|first| (*first..first + 2).contains(&index))
}

/// [`VECTORS`] neighbouring vectors of a queue.
pub struct Group<'a, S: Simd> {
    simd: S,
    rows: &'a mut Rows,
    first: usize,
}

impl<S: Simd> Group<'_, S> {
    pub const LANES: usize = VECTORS * S::f64s::LEN;

    #[inline(always)]
    pub fn lane(&self, row: usize, lane: usize) -> f64 {
        self.rows[row][self.first + lane % Self::LANES]
    }

    #[inline(always)]
    pub fn point(&self, row: usize, lane: usize) -> Complex64 {
        Complex64::new(self.lane(row, lane), self.lane(row + 1, lane))
    }

    #[inline(always)]
    pub fn real(&self, row: usize, vector: usize) -> S::f64s {
        S::f64s::from_slice(self.simd, &self.rows[row][self.first + vector * S::f64s::LEN..][..S::f64s::LEN])
    }

    #[inline(always)]
    pub fn set_real(&mut self, row: usize, vector: usize, value: S::f64s) {
        value.store_slice(&mut self.rows[row][self.first + vector * S::f64s::LEN..][..S::f64s::LEN]);
    }

    #[inline(always)]
    pub fn complex(&self, row: usize, vector: usize) -> Complexes<S> {
        Complexes { re: self.real(row, vector), im: self.real(row + 1, vector) }
    }

    #[inline(always)]
    pub fn set_complex(&mut self, row: usize, vector: usize, value: Complexes<S>) {
        self.set_real(row, vector, value.re);
        self.set_real(row + 1, vector, value.im);
    }

    /// The `lanes` of one vector, with z and its derivative multiplied by `factor`.
    pub fn samples<const ROWS: usize>(
        &self,
        vector: usize,
        lanes: u64,
        factor: f64,
    ) -> impl Iterator<Item = [f64; ROWS]> {
        (0..S::f64s::LEN).filter(move |lane| lanes >> lane & 1 == 1).map(move |lane| {
            std::array::from_fn(|index| {
                let value = self.lane(index, vector * S::f64s::LEN + lane);
                if is_scaled(index) { value * factor } else { value }
            })
        })
    }

    /// Closes the gaps that the lanes in `gone` leave in a queue of `count` samples, with samples from its end.
    #[inline(always)]
    pub fn remove<const ROWS: usize>(&mut self, mut gone: u64, count: &mut usize) {
        if *count - self.first == gone.count_ones() as usize {
            *count = self.first;
            return;
        }
        while let Some(lane) = gone.checked_ilog2() {
            gone ^= 1 << lane;
            *count -= 1;
            for row in &mut self.rows[..ROWS] {
                row[self.first + lane as usize] = row[*count % CAPACITY];
            }
        }
    }
}

/// Lanes past `count` hold leftovers, which are computed and ignored.
pub struct Queue {
    /// Zeroed memory costs nothing until it is touched, and most queues stay short.
    memory: Vec<f64>,
    pub count: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self { memory: vec![0.0; STRIDE * WITH_TWO_AND_TRAIL + 8], count: 0 }
    }
}

impl Queue {
    /// The group that starts at sample `first`, and the queue's count.
    #[inline(always)]
    pub fn group<S: Simd>(&mut self, simd: S, first: usize) -> (Group<'_, S>, &mut usize) {
        let aligned = self.memory.as_ptr().addr().wrapping_neg() % 64 / size_of::<f64>();
        let rows = self.memory[aligned..].as_chunks_mut().0.first_chunk_mut().expect("the memory holds every row");
        (Group { simd, rows, first: first % CAPACITY }, &mut self.count)
    }

    /// Appends the `lanes` of one vector of `source`, with z and its derivative multiplied by `factor`.
    #[inline(always)]
    pub fn append<S: Simd, const ROWS: usize>(&mut self, source: &Group<S>, vector: usize, lanes: u64, factor: f64) {
        let (mut end, count) = self.group(source.simd, self.count);
        let mask = S::mask64s::from_bitmask(source.simd, lanes);
        for index in 0..ROWS {
            let value = source.real(index, vector % VECTORS).compress(mask);
            end.set_real(index, 0, if is_scaled(index) { value * factor } else { value });
        }
        *count += lanes.count_ones() as usize;
    }

    /// `sample` is one lane of each row in use.
    pub fn push<S: Simd>(&mut self, simd: S, sample: &[f64]) {
        let (end, count) = self.group(simd, 0);
        for (row, value) in end.rows.iter_mut().zip(sample) {
            row[*count] = *value;
        }
        *count += 1;
    }

    /// Moves every sample of `other` here.
    #[inline(always)]
    pub fn absorb<S: Simd, const ROWS: usize>(&mut self, simd: S, other: &mut Self) {
        let moved = std::mem::take(&mut other.count);
        let ((end, count), (source, _)) = (self.group(simd, 0), other.group(simd, 0));
        for (to, from) in end.rows.iter_mut().zip(&*source.rows).take(ROWS) {
            to[*count..][..moved].copy_from_slice(&from[..moved]);
        }
        *count += moved;
    }
}
