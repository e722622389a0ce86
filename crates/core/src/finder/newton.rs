//! Steps of Newton's method that are right to more bits than a float's.
//!
//! The derivative has 53 bits, so a step by it gains no more than that, and a deep nucleus would take hundreds.
//! Slopes between orbits in big numbers have as many bits as the constant has right.

use dashu_int::IBig;

use crate::big::Fixed;
use crate::location::Point;
use crate::number::Decimal;

pub fn difference(left: &Point, right: &Point) -> Point {
    Point { re: &left.re - &right.re, im: &left.im - &right.im }
}

fn quotient(parts: [IBig; 2], divisor: &IBig, bits: i32) -> Option<Point> {
    let part = |value: IBig| Decimal::from_fixed(&(value / divisor), bits, bits / 3);
    (!divisor.is_zero()).then(|| parts.map(part)).map(|[re, im]| Point { re, im })
}

/// What to take from a constant whose orbit ends at `point`, if one that is `run` less ends at `earlier`.
/// It costs no iteration, but only a holomorphic map has one slope in every direction.
pub fn by_secant(point: &Fixed, earlier: &Fixed, run: &Point) -> Option<Point> {
    let times = |[a, b]: &[IBig; 2], [c, d]: &[IBig; 2]| [a * c - b * d, a * d + b * c];
    let [re, im] = point.minus(earlier).parts;
    let norm = &re * &re + &im * &im;
    quotient(times(&times(&point.parts, &Fixed::new(run, point.bits).parts), &[re, -im]), &norm, point.bits)
}

/// The same, if `run` more in its real and in its imaginary part end at the two `beside`. This is Cramer's rule.
pub fn by_differences(point: &Fixed, beside: &[Fixed; 2], run: &Decimal) -> Option<Point> {
    let cross = |[a, b]: &[IBig; 2], [c, d]: &[IBig; 2]| a * d - b * c;
    let ([first, second], run) = (beside.each_ref().map(|end| end.minus(point).parts), run.to_fixed(point.bits));
    let parts = [cross(&point.parts, &second) * &run, cross(&first, &point.parts) * &run];
    quotient(parts, &cross(&first, &second), point.bits)
}
