//! Complex fixed-point numbers that take a step of the formula as fast as their size allows.
//! docs/big-numbers.md derives their bounds.

/// A loop of up to 8 rounds whose index is a constant in each, which the compiler would not always see to by itself.
macro_rules! unrolled {
    ($index:ident < $count:expr, $body:block) => {
        unrolled!($index < $count, $body, 0 1 2 3 4 5 6 7)
    };
    ($index:ident < $count:expr, $body:block, $($value:literal)*) => {$(
        if const { $value < $count } {
            let $index: usize = std::convert::identity($value);
            $body
        }
    )*};
}

mod digits;
mod fixed;
mod raising;
#[cfg(test)]
mod tests;
mod words;

use std::sync::LazyLock;

use digits::{Digits, Shape};
use fearless_simd::Level;
pub use fixed::Fixed;
use words::Words;

use crate::formula::quadratic;
use crate::number::{Complex64, Wide, WideComplex};

/// Every size but [`Size::Unbounded`] squares parts up to `2^5` and adds parts up to `2^10`.
pub const LARGEST_EXPONENT: i32 = 5;
pub const LARGEST_CONSTANT_EXPONENT: i32 = 10;

/// How a number is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Words(usize),
    Digits(Shape),
    /// With this many bits after the point, and any number before it.
    Unbounded(i32),
}

/// Fastest first, and each with more bits than the one before.
static SIZES: LazyLock<Vec<Size>> = LazyLock::new(|| {
    let mut sizes: Vec<Size> = (2..=8).map(Size::Words).chain(Shape::all().map(Size::Digits)).collect();
    sizes.dedup_by(|size, faster| size.bits() <= faster.bits());
    sizes
});

impl Size {
    /// The fastest that has this many [`bits`](Self::bits).
    pub fn with_bits(bits: i32) -> Self {
        SIZES.get(SIZES.partition_point(|size| size.bits() < bits)).copied().unwrap_or(Self::Unbounded(bits))
    }

    /// Each part of a step's result is right to `2^-bits`.
    pub fn bits(self) -> i32 {
        match self {
            Self::Words(count) => words::right_bits(count),
            Self::Digits(shape) => shape.right_bits(),
            Self::Unbounded(bits) => bits,
        }
    }

    /// The most bits that a faster size has.
    pub fn bits_below(self) -> i32 {
        SIZES[..SIZES.partition_point(|size| size.bits() < self.bits())].last().map_or(i32::MIN, |size| size.bits())
    }
}

/// A part of a number, as `value * 2^exponent`. The exponent is 0 unless the part is very small.
type Leading = (f64, i32);

#[inline(always)]
fn to_wide([re, im]: [Leading; 2]) -> WideComplex {
    if re.1 | im.1 == 0 {
        return Complex64::new(re.0, im.0).into();
    }
    WideComplex::from_parts(Wide::new(re.0, re.1), Wide::new(im.0, im.1))
}

macro_rules! define_stepper {
    ($($name:ident = $count:literal),*) => {
        /// A point and the constant that it is iterated with, in one [`Size`].
        #[derive(Clone)]
        pub enum Stepper {
            $($name([Words<$count>; 2]),)*
            Digits(Digits),
            Unbounded([Fixed; 2]),
        }

        impl Stepper {
            pub fn new(size: Size, z: &Fixed, constant: &Fixed) -> Self {
                match size {
                    $(Size::Words($count) => Self::$name([z, constant].map(Words::new)),)*
                    Size::Words(count) => unreachable!("no size has {count} words"),
                    Size::Digits(shape) => Self::Digits(Digits::new(shape, Level::new(), z, constant)),
                    // One bit for rounding the square, and the constant.
                    Size::Unbounded(bits) => Self::Unbounded([z, constant].map(|number| number.with_bits(bits + 1))),
                }
            }

            /// Takes one step and returns the new point.
            #[inline(always)]
            pub fn step(&mut self) -> WideComplex {
                match self {
                    $(Self::$name([z, constant]) => z.step(constant),)*
                    Self::Digits(digits) => digits.step(),
                    Self::Unbounded([z, constant]) => {
                        *z = quadratic::step(z, constant);
                        z.to_wide()
                    }
                }
            }

            /// The point, with all its bits or at least so many.
            pub fn z(&self, bits: i32) -> Fixed {
                match self {
                    $(Self::$name([z, _]) => z.to_fixed(),)*
                    Self::Digits(digits) => digits.to_fixed(bits),
                    Self::Unbounded([z, _]) => z.clone(),
                }
            }
        }
    };
}
define_stepper!(Two = 2, Three = 3, Four = 4, Five = 5, Six = 6, Seven = 7, Eight = 8);
