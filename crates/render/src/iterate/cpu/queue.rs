//! Samples that wait for the same kind of step, packed so that every SIMD lane is busy.

use fearless_simd::prelude::*;

use super::vector::Complexes;

/// The rows of a [`Block`]. A complex value takes two.
pub mod row {
    pub const Z: usize = 0;
    /// The sample's offset from the reference.
    pub const V: usize = 2;
    /// Steps taken; once the sample is finished, its escape time.
    pub const COUNT: usize = 4;
    /// A digest of an earlier z, to notice a cycle.
    pub const REMEMBERED: usize = 5;
    /// The sample's place in the output.
    pub const INDEX: usize = 6;
    /// Of z by a pixel.
    pub const DERIVATIVE: usize = 7;
    pub const STRIPE: usize = 9;
}

/// How many rows each choice of planes needs. Kernels are generic over this.
pub const PLAIN: usize = row::DERIVATIVE;
pub const WITH_DERIVATIVE: usize = row::STRIPE;
pub const WITH_STRIPES: usize = row::STRIPE + 1;

/// Vectors that a kernel works on at once, to hide the latency of each.
pub const VECTORS: usize = 4;
/// Samples in a block: [`VECTORS`] of the widest vectors.
pub const BLOCK: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block([[f64; BLOCK]; WITH_STRIPES]);

/// [`VECTORS`] neighbouring vectors of a block.
pub struct Group<'a, S: Simd> {
    simd: S,
    block: &'a mut Block,
    first: usize,
}

impl<S: Simd> Group<'_, S> {
    pub const LANES: usize = VECTORS * S::f64s::LEN;

    #[inline(always)]
    pub fn real(&self, row: usize, vector: usize) -> S::f64s {
        S::f64s::from_slice(self.simd, &self.block.0[row][self.first + vector * S::f64s::LEN..][..S::f64s::LEN])
    }

    #[inline(always)]
    pub fn set_real(&mut self, row: usize, vector: usize, value: S::f64s) {
        value.store_slice(&mut self.block.0[row][self.first + vector * S::f64s::LEN..][..S::f64s::LEN]);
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
}

/// Lanes past `count` hold leftovers, which are computed and ignored.
#[derive(Default)]
pub struct Queue {
    blocks: Vec<Block>,
    pub count: usize,
}

impl Queue {
    pub fn has_memory(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// The group that starts at sample `first`, a multiple of [`Group::LANES`].
    #[inline(always)]
    pub fn group<S: Simd>(&mut self, simd: S, first: usize) -> Group<'_, S> {
        let lanes = Group::<S>::LANES;
        Group { simd, block: &mut self.blocks[first / BLOCK], first: first % BLOCK / lanes * lanes }
    }

    #[inline(always)]
    pub fn get<const ROWS: usize>(&self, place: usize) -> [f64; ROWS] {
        let block = &self.blocks[place / BLOCK];
        std::array::from_fn(|row| block.0[row][place % BLOCK])
    }

    #[inline(always)]
    fn set<const ROWS: usize>(&mut self, place: usize, sample: [f64; ROWS]) {
        let block = &mut self.blocks[place / BLOCK];
        for (row, value) in sample.into_iter().enumerate() {
            block.0[row][place % BLOCK] = value;
        }
    }

    /// Adds samples whose rows are yet to be written.
    #[inline(always)]
    pub fn grow(&mut self, samples: usize) {
        self.count += samples;
        if self.count > self.blocks.len() * BLOCK {
            self.allocate();
        }
    }

    #[cold]
    fn allocate(&mut self) {
        self.blocks.resize(self.count.div_ceil(BLOCK), Block([[0.0; BLOCK]; WITH_STRIPES]));
    }

    #[inline(always)]
    pub fn push<const ROWS: usize>(&mut self, sample: [f64; ROWS]) {
        self.grow(1);
        self.set(self.count - 1, sample);
    }

    /// Removes a sample by moving the last one into its place.
    #[inline(always)]
    pub fn remove<const ROWS: usize>(&mut self, place: usize) {
        self.count -= 1;
        if place != self.count {
            self.set(place, self.get::<ROWS>(self.count));
        }
    }
}
