//! A whole group's lanes as one number, so that an opcode is looked at once for all of them.

use std::ops::{Add, Mul, Neg, Sub};

use cardioid_core::formula::{Floats, Pair, Tangent};
use fearless_simd::prelude::*;

use crate::iterate::cpu::kernel::each_vector;
use crate::iterate::cpu::queue::{Group, VECTORS, row};
use crate::iterate::cpu::vector::Complexes;

pub type Masks<S> = [<S as Simd>::mask64s; VECTORS];

#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    simd: S,
    pub vectors: [S::f64s; VECTORS],
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { vectors: each_vector!(|vector| self.vectors[vector].$method(other.vectors[vector])), ..self }
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul);

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { vectors: each_vector!(|vector| -self.vectors[vector]), ..self }
    }
}

impl<S: Simd> Floats for Lanes<S> {
    #[inline(always)]
    fn filled(self, value: f64) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn product_plus(self, factor: Self, addend: Self) -> Self {
        let vectors =
            each_vector!(|vector| self.vectors[vector].mul_add(factor.vectors[vector], addend.vectors[vector]));
        Self { vectors, ..self }
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        Self { vectors: each_vector!(|vector| self.vectors[vector].abs()), ..self }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self { vectors: each_vector!(|vector| self.vectors[vector].max(other.vectors[vector])), ..self }
    }

    #[inline(always)]
    fn signed_by(self, sign: Self) -> Self {
        let vectors = each_vector!(|vector| {
            S::f64s::from_bits(self.vectors[vector].to_bits() ^ (sign.vectors[vector].to_bits() & (1u64 << 63)))
        });
        Self { vectors, ..self }
    }
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f64) -> Self {
        Self { simd, vectors: [S::f64s::splat(simd, value); VECTORS] }
    }

    #[inline(always)]
    pub fn load(simd: S, group: &Group<S>, row: usize) -> Self {
        Self { simd, vectors: each_vector!(|vector| group.real(row, vector)) }
    }

    #[inline(always)]
    pub fn store(self, group: &mut Group<S>, row: usize) {
        each_vector!(|vector| group.set_real(row, vector, self.vectors[vector]));
    }

    /// `self` where `masks` are set, `other` elsewhere.
    #[inline(always)]
    pub fn or(self, other: Self, masks: &Masks<S>) -> Self {
        Self {
            vectors: each_vector!(|vector| masks[vector].select(self.vectors[vector], other.vectors[vector])),
            ..self
        }
    }

    /// Of each place in a vector.
    #[inline(always)]
    pub fn greatest(self) -> S::f64s {
        self.vectors[0].max(self.vectors[1]).max(self.vectors[2].max(self.vectors[3]))
    }
}

/// One bit for each lane.
#[inline(always)]
pub fn bits<S: Simd>(masks: &Masks<S>) -> u64 {
    let [first, second, third, fourth] = each_vector!(|vector| masks[vector].to_bitmask() << (vector * S::f64s::LEN));
    first | second | third | fourth
}

#[inline(always)]
pub fn load_pair<S: Simd>(simd: S, group: &Group<S>, row: usize) -> Pair<Lanes<S>> {
    Pair { re: Lanes::load(simd, group, row), im: Lanes::load(simd, group, row + 1) }
}

#[inline(always)]
pub fn pair_or<S: Simd>(pair: Pair<Lanes<S>>, other: Pair<Lanes<S>>, masks: &Masks<S>) -> Pair<Lanes<S>> {
    Pair { re: pair.re.or(other.re, masks), im: pair.im.or(other.im, masks) }
}

#[inline(always)]
pub fn vector_of<S: Simd>(pair: &Pair<Lanes<S>>, vector: usize) -> Complexes<S> {
    Complexes { re: pair.re.vectors[vector], im: pair.im.vectors[vector] }
}

/// Those of the derivatives by a pixel to the right and by one down.
pub const fn derivative_rows(rows: usize) -> [usize; 2] {
    [row::DERIVATIVE, rows - 2]
}

#[inline(always)]
pub fn load_z<S: Simd, const ROWS: usize, const N: usize>(simd: S, group: &Group<S>) -> Tangent<Lanes<S>, N> {
    let value = load_pair(simd, group, row::Z);
    let mut derivatives = [value; N];
    for (derivative, row) in derivatives.iter_mut().zip(derivative_rows(ROWS)) {
        *derivative = load_pair(simd, group, row);
    }
    Tangent { value, derivatives }
}

#[inline(always)]
pub fn store_z<S: Simd, const ROWS: usize, const N: usize>(z: &Tangent<Lanes<S>, N>, group: &mut Group<S>) {
    z.value.re.store(group, row::Z);
    z.value.im.store(group, row::Z + 1);
    for (derivative, row) in z.derivatives.iter().zip(derivative_rows(ROWS)) {
        derivative.re.store(group, row);
        derivative.im.store(group, row + 1);
    }
}

#[inline(always)]
pub fn z_or<S: Simd, const N: usize>(
    mut z: Tangent<Lanes<S>, N>,
    other: &Tangent<Lanes<S>, N>,
    masks: &Masks<S>,
) -> Tangent<Lanes<S>, N> {
    z.value = pair_or(z.value, other.value, masks);
    for (derivative, other) in z.derivatives.iter_mut().zip(&other.derivatives) {
        *derivative = pair_or(*derivative, *other, masks);
    }
    z
}
