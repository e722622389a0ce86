//! The formula language, through orbits in plain floats.

mod expressions;
mod habits;
mod meaning;
mod refusals;

use cardioid_core::location::{Location, Point};
use cardioid_core::number::{Complex64, Decimal};
use cardioid_core::typed::{Recipe, Typed};

fn typed(source: &str) -> Typed {
    Typed::new(Recipe::of(source)).unwrap_or_else(|error| panic!("{source}: {error}"))
}

fn point(z: Complex64) -> Point {
    let [re, im] = [z.re, z.im].map(|part| Decimal::from_wide(part.into(), 17));
    Point { re, im }
}

/// In a view that is centred on the sample.
fn orbit_in(location: &Location, typed: &Typed, sample: Complex64, steps: usize) -> (Vec<Complex64>, bool) {
    let Point { re, im } = point(sample);
    typed.orbit(&Location { re, im, ..location.clone() }, &point(sample), steps)
}

fn orbit(typed: &Typed, sample: Complex64, steps: usize) -> (Vec<Complex64>, bool) {
    orbit_in(&Location::default(), typed, sample, steps)
}

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() }
}
