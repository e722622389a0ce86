use dashu_int::IBig;
use fearless_simd::Level;
use rayon::ThreadPoolBuilder;

use super::*;
use crate::big::tests::{Random, assert_is_step};

fn levels() -> Vec<Level> {
    let levels = [Level::new(), Level::baseline()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(Level::new().as_avx2().map(Level::Avx2));
    levels.collect()
}

fn with_digits(shape: Shape, level: Level, constant: &Fixed, mut digit: impl FnMut(usize, usize) -> f64) -> Digits {
    let mut digits = Digits::new(shape, level, constant, constant);
    for (part, index) in (0..2).flat_map(|part| (0..shape.length()).map(move |index| (part, index))) {
        let place = digits.z.place(part, index);
        digits.z.digits.floats_mut()[place] = if index == 0 { 31.0 } else { digit(part, index) };
    }
    digits
}

#[test]
fn the_largest_digits_are_squared_alike_and_right_at_every_simd_level() {
    let mut random = Random::new(2);
    // Each gathers the whole spectrum in one or two places, or makes one part of the square as large as can be.
    let signs: [fn(usize, usize) -> bool; 5] = [
        |_, _| true,
        |part, _| part == 0,
        |_, index| index % 2 == 0,
        |part, index| (index + part) % 4 < 2,
        |part, index| (index * index / 7 + part) % 3 == 0,
    ];
    // Of the large shapes, those that come nearest the bound.
    for shape in Shape::all().filter(|shape| shape.length() < 5000 || shape.transform_error() > 0.4) {
        let (constant, largest) = (random.number(shape.bits(), 10), shape.largest_digit().floor());
        for is_positive in &signs[..if shape.length() < 5000 { signs.len() } else { 1 }] {
            let digit = |part, index| if is_positive(part, index) { largest } else { -largest };
            let start = with_digits(shape, Level::new(), &constant, digit).to_fixed(i32::MAX);
            let step = |level| {
                let mut digits = with_digits(shape, level, &constant, digit);
                let point = digits.step();
                let size = |part, index| digits.z.digits.floats()[digits.z.place(part, index)].abs();
                assert!((1..shape.length()).all(|index| size(0, index).max(size(1, index)) <= largest), "{shape:?}");
                (digits.to_fixed(i32::MAX), point)
            };
            let results: Vec<_> = levels().into_iter().map(step).collect();
            assert!(results.iter().all(|result| *result == results[0]), "{shape:?}");
            assert_is_step(&start, &constant, &results[0].0, results[0].1, shape.right_bits());
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_digits() {
    let shape = Shape::all().find(|shape| shape.length() > SHARED_LENGTH).unwrap();
    let mut random = Random::new(3);
    let (z, constant) = (random.number(shape.bits(), 1), random.number(shape.bits(), 1));
    let step = |helpers: usize| {
        let pool = (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build().unwrap());
        let Digits { mut z, constant } = Digits::new(shape, Level::baseline(), &z, &constant);
        let (roots, digits) = (Roots::new(shape), z.digits.vectors_mut::<2>());
        dispatch!(Level::baseline(), simd => {
            transform::square_plus(simd, shape, &roots, Crew(pool.as_ref()), digits, constant.vectors())
        });
        [0, 1].map(|part| z.to_integer(part, shape.length()))
    };
    let alone: [IBig; 2] = step(0);
    assert!([1, 2, 13].into_iter().all(|helpers| step(helpers) == alone));
}
