//! Seeded walks to wherever people go: along the edge, to minibrots, into the Julia set of a place, and to large
//! constants. `CARDIOID_STOPS=1000` makes them longer.

use cardioid_core::channel::Channels;
use cardioid_core::finder::{self, Way};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::{Complex64, Decimal, WideComplex, WideMatrix};
use cardioid_core::orbit::References;
use cardioid_core::skew::Skew;
use cardioid_core::task::Task;
use cardioid_render::iterate::{Field, Points, Scene};
use fastrand::Rng;
use rayon::prelude::*;

use crate::opcodes::Big;
use crate::{cpu, prepare, sample};

const FORMULAS: [&str; 8] = [
    "burning-ship",
    "mandelbrot:5,tricorn,celtic:3",
    "store absx mul rot{20} absy add,negx sqr add",
    "mandelbrot:16",
    "mandelbrot",
    "buffalo:3",
    "tricorn",
    "mandelbrot,burning-ship",
];
pub const SIZE: Size = Size { width: 64, height: 36 };
const STOPS_IN_WALK: u64 = 8;
/// Plain big numbers must be able to follow, so a walk keeps to samples that escape within this many steps.
pub const MOST_STEPS: u64 = 20_000;

pub fn draw(location: &Location) -> (Scene, Field) {
    let scene = prepare(location, SIZE, Channels::EMPTY, &mut References::default());
    let field = sample(&cpu(), &scene, Points::pixels(0, 0, SIZE.width, SIZE.height));
    (scene, field)
}

pub fn limited(location: &Location, iterations: u64) -> Location {
    Location { iterations: Some(iterations), ..location.clone() }
}

/// Towards one of the slowest samples that escape, which lie along the edge.
fn zoom(mut location: Location, random: &mut Rng) -> Location {
    for _ in 0..random.u32(1..10) {
        let times = draw(&limited(&location, MOST_STEPS)).1.smooth;
        let mut escaped: Vec<usize> =
            (0..times.len()).filter(|at| (0.0..0.9 * MOST_STEPS as f64).contains(&times[*at])).collect();
        escaped.sort_by(|one, other| times[*other].total_cmp(&times[*one]));
        let Some(at) = escaped.get(random.usize(..=escaped.len() / 30) * random.usize(..2)) else { break };
        let [x, y] = [at % SIZE.width as usize, at / SIZE.width as usize].map(|pixel| pixel as f64 + 0.5);
        let centre = location.centre().moved_by(Frame::new(&location, SIZE).offset(x, y));
        let span = Decimal::from_wide(location.span.to_wide() * (0.04 + 0.2 * random.f64()), 4);
        location = Location { re: centre.re, im: centre.im, span, rotation: 360.0 * random.f64(), ..location };
    }
    location
}

fn next_stop(here: Location, random: &mut Rng) -> Location {
    let found = || finder::find(&here, SIZE, None, &Task::default()).ok().filter(|found| found.period < 2000);
    match random.u32(..8) {
        _ if here.set == Set::Julia => zoom(here, random),
        0..=2 => match found() {
            Some(minibrot) => {
                minibrot.approach(&here, [Way::Half, Way::ThreeQuarters, Way::Whole][random.usize(..3)]).unwrap()
            }
            None => zoom(here, random),
        },
        3 => Location { set: Set::Julia, julia: here.centre(), ..here },
        _ => zoom(here, random),
    }
}

fn walks() -> u64 {
    std::env::var("CARDIOID_STOPS").map_or(48, |count| count.parse::<u64>().unwrap()).div_ceil(STOPS_IN_WALK)
}

/// Of z² + c.
pub fn stops() -> Vec<Location> {
    let walks = (0..walks()).into_par_iter().flat_map_iter(|seed| {
        let mut random = Rng::with_seed(seed);
        let mut here = Location::default();
        if seed % 6 == 5 {
            let constant = Complex64::new(200.0 * random.f64() - 100.0, 200.0 * random.f64() - 100.0);
            here = Location { set: Set::Julia, julia: Point::default().moved_by(constant.into()), ..here }.overview();
        }
        (0..STOPS_IN_WALK).map(move |_| {
            here = next_stop(here.clone(), &mut random);
            here.clone()
        })
    });
    walks.collect()
}

fn home(seed: u64) -> Location {
    Location::home_of(&FORMULAS[seed as usize % FORMULAS.len()].parse().unwrap(), Set::Mandelbrot)
}

/// Half of the time a stop is made round, as a person would, and now and then it is stretched at random.
pub fn formula_stops() -> Vec<Location> {
    let walks = (0..walks()).into_par_iter().flat_map_iter(|seed| {
        let (mut random, mut here) = (Rng::with_seed(seed), home(seed));
        (0..STOPS_IN_WALK).map(move |_| {
            here = next_stop(here.clone(), &mut random);
            here.skew = match random.u32(..4) {
                0 => Skew { angle: 180.0 * random.f64(), stretch: 1.0 + 30.0 * random.f64() },
                1 => here.skew,
                _ => draw(&limited(&here, MOST_STEPS)).0.unskewed(&Task::default()).unwrap(),
            };
            here.clone()
        })
    });
    walks.collect()
}

/// The constant beside `start` at which z is the same after each of two counts of steps, if Newton's method finds one.
fn coincidence(start: &Location, [first, second]: [usize; 2], digits: i32) -> Option<Point> {
    let (mut c, bits) = (start.centre(), 4 * digits as usize);
    for _ in 0..digits / 4 {
        let constant = Big::new(&c, bits, [WideComplex::ONE, Complex64::I.into()]);
        let orbit = Big::new(&Point::default(), bits, [WideComplex::ZERO; 2]).orbit(start.formula.hybrid()?, constant);
        let points: Vec<_> = orbit.map(|(z, _)| z).take(second).take_while(|z| z.narrow().exponent < 3).collect();
        let apart = points.get(second - 1)?.plus(&points[first - 1], -1);
        let slope = WideMatrix::new(apart.derivatives.map(WideComplex::to_complex), 0);
        let step = slope.inverse()? * apart.narrow();
        c = c.moved_by(-step);
        if step.abs().log10() < -f64::from(digits) {
            // Only a cycle that repels has detail beside it, and only one that repels strongly has it soon.
            return (slope.norm().log2() > second as f64 / 2.0).then_some(c);
        }
    }
    None
}

/// Beside a point whose orbit falls on a cycle, and at 0 in the Julia set of that.
pub fn deep_stops() -> Vec<Location> {
    let stops = [0, 1, 7].into_par_iter().flat_map_iter(|seed| {
        let (mut random, home) = (Rng::with_seed(seed), home(seed));
        let (phases, power) =
            home.formula.hybrid().map(|hybrid| (hybrid.cycle().len(), hybrid.highest_power())).unwrap();
        let mut attempts = std::iter::repeat_with(|| {
            let (first, laps) = (random.usize(3..9), random.usize(1..3));
            coincidence(&zoom(home.clone(), &mut random), [first, first + laps * phases], 2200)
        });
        let point = attempts.by_ref().take(100).flatten().next().unwrap();
        let span = Decimal::literal("3e-1010");
        let beside = point.moved_by(WideComplex::from(span.to_wide()) * Complex64::new(0.11, 0.07));
        let place = Location { re: beside.re, im: beside.im, span, ..home };
        let julia =
            Location { set: Set::Julia, julia: point, re: Decimal::default(), im: Decimal::default(), ..place.clone() };
        // That takes the power times as many digits.
        [Some(place), (power == 2).then_some(julia)].into_iter().flatten()
    });
    stops.collect()
}
