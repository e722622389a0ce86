//! Chebyshev's points over a square, and the polynomial through values at them.

use std::f64::consts::PI;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::LazyLock;

use crate::formula::{Floats, Pair};
use crate::number::Complex64;

/// Points along a side, with both its ends.
const SIDE: usize = 24;
/// Terms of this degree and above are taken for the error.
const ERROR_DEGREE: usize = SIDE - 2;

type Square<T> = [[T; SIDE]; SIDE];

/// Row k has what each point's value adds to the coefficient of Tₖ: a discrete cosine transform.
static TRANSFORM: LazyLock<Square<f64>> = LazyLock::new(|| {
    let halved = |index: usize| if index.is_multiple_of(SIDE - 1) { 0.5 } else { 1.0 };
    let weight = |degree, point| halved(degree) * halved(point) * node(degree * point) * 2.0 / (SIDE - 1) as f64;
    std::array::from_fn(|degree| std::array::from_fn(|point| weight(degree, point)))
});

/// Row k has the coefficient of xᵏ in each Tₙ, by Tₙ = 2x Tₙ₋₁ - Tₙ₋₂.
static POWERS: LazyLock<Square<f64>> = LazyLock::new(|| {
    let mut powers = [[0.0; SIDE]; SIDE];
    (powers[0][0], powers[1][1]) = (1.0, 1.0);
    for (degree, power) in (2..SIDE).flat_map(|degree| (0..SIDE).map(move |power| (degree, power))) {
        let raised = power.checked_sub(1).map_or(0.0, |lower| powers[lower][degree - 1]);
        powers[power][degree] = 2.0 * raised - powers[power][degree - 2];
    }
    powers
});

fn node(index: usize) -> f64 {
    (PI * index as f64 / (SIDE - 1) as f64).cos()
}

/// One float for each point, row by row.
#[derive(Clone, Copy)]
pub(super) struct Grid(pub [f64; SIDE * SIDE]);

impl Grid {
    /// From -1 to 1.
    pub fn points() -> Pair<Self> {
        Pair {
            re: Self(std::array::from_fn(|index| node(index % SIDE))),
            im: Self(std::array::from_fn(|index| node(index / SIDE))),
        }
    }

    pub fn greatest(&self) -> f64 {
        self.0.iter().fold(0.0, |most, value| value.max(most))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(value, other)| *value = join(*value, *other));
        self
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Grid {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.zip(other, f64::$method)
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul);

impl Neg for Grid {
    type Output = Self;

    fn neg(self) -> Self {
        self.zip(self, |value, _| -value)
    }
}

impl Floats for Grid {
    fn filled(self, value: f64) -> Self {
        Self([value; SIDE * SIDE])
    }

    fn product_plus(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }

    fn magnitude(self) -> Self {
        self.zip(self, |value, _| value.abs())
    }

    fn greater(self, other: Self) -> Self {
        self.zip(other, f64::max)
    }

    fn signed_by(self, sign: Self) -> Self {
        self.zip(sign, f64::signed_by)
    }
}

/// Along both directions of a square.
fn transformed(by: &Square<f64>, values: &Square<Complex64>) -> Square<Complex64> {
    let transposing = |rows: &Square<Complex64>| -> Square<Complex64> {
        let term = |weights: &[f64; SIDE], row: &[Complex64; SIDE]| row.iter().zip(weights).map(|(a, b)| a * b).sum();
        by.each_ref().map(|weights| rows.each_ref().map(|row| term(weights, row)))
    };
    transposing(&transposing(values))
}

/// The polynomial through `values` as a [`Patch`](super::Patch) has it, and the size of its linear terms, unless its
/// error is above this share of those.
pub(super) fn fit(values: &Pair<Grid>, tolerance: f64) -> Option<(Vec<Vec<Complex64>>, f64)> {
    let value = |index: usize| Complex64::new(values.re.0[index], values.im.0[index]);
    let values = std::array::from_fn(|row| std::array::from_fn(|column| value(row * SIDE + column)));
    let mut terms = transformed(&TRANSFORM, &values);
    let spread = terms[0][1].norm().max(terms[1][0].norm());
    let (mut dropped, mut degree) = (0.0, 2 * SIDE - 2);
    while degree > 1 {
        let places = (0..SIDE).filter_map(|row| Some((row, degree.checked_sub(row).filter(|column| *column < SIDE)?)));
        dropped += places.clone().map(|(row, column)| terms[row][column].l1_norm()).sum::<f64>();
        if dropped > tolerance * spread || dropped.is_nan() {
            break;
        }
        places.for_each(|(row, column)| terms[row][column] = Complex64::ZERO);
        degree -= 1;
    }
    let rows = transformed(&POWERS, &terms);
    (degree < ERROR_DEGREE).then(|| ((0..=degree).map(|row| rows[row][..=degree - row].to_vec()).collect(), spread))
}
