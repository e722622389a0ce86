//! Each kind of jump against the big-number orbit that it stands for.

use super::limits::SLIP_PIXELS;
use super::*;
use crate::frame::Size;
use crate::location::Point;
use crate::number::{Complex64, Decimal, WideComplex};
use crate::orbit::FixedOrbit;

const SIZE: Size = Size { width: 1280, height: 720 };
const BITS: i32 = 600;
/// A minibrot of period 8007 and size 1e-32 lies below this centre.
const SEAHORSE: [&str; 2] = ["-0.743643887037158704752191506114774", "0.131825904205311970493132056385139"];
const VALLEY: [&str; 2] =
    ["-0.743643887037158704752191506114774262524400", "0.131825904205311970493132056385136857071530"];

fn location([re, im]: [&'static str; 2], span: &'static str) -> Location {
    let [re, im, span] = [re, im, span].map(Decimal::literal);
    Location { re, im, span, ..Location::default() }
}

fn plan(location: &Location) -> Plan {
    let frame = Frame::new(location, SIZE);
    let length = Length { iterations: 1_000_000, patience: u64::MAX };
    Plan::new(location, &frame, length, Channels::EMPTY, &mut References::default(), &Task::default()).unwrap()
}

/// The `v` and the point of the middle of each edge and of each corner.
fn outermost(location: &Location, plan: &Plan) -> Vec<(Complex64, Point)> {
    let frame = Frame::new(location, SIZE);
    let positions = [0.0, 640.0, 1280.0].into_iter().flat_map(|x| [0.0, 360.0, 720.0].map(|y| (x, y)));
    let sample =
        |(x, y)| (frame.offset_in_pixels(x, y) * plan.placing.pixel, location.centre().moved_by(frame.offset(x, y)));
    positions.map(sample).collect()
}

fn land(jump: &Jump, u: Complex64, v: Complex64) -> WideComplex {
    let series = |terms: &[Complex64]| terms.iter().rfold(Complex64::ZERO, |sum, term| (sum + term) * u);
    WideComplex::new(jump.landing + series(&jump.terms) + v * series(&jump.cross_terms) + jump.curve * v * v, jump.unit)
}

fn after(mut orbit: FixedOrbit, steps: u64) -> FixedOrbit {
    for _ in 0..steps {
        orbit.step();
    }
    orbit
}

#[test]
fn the_start_jump_slips_no_sample_by_more_than_its_share_of_a_pixel() {
    let julia = Point { re: Decimal::literal("0"), im: Decimal::literal("1") };
    let julia = Location { set: Set::Julia, julia, ..location(["0", "1"], "1e-40") };
    for location in [location(SEAHORSE, "1e-9"), location(SEAHORSE, "1e-28"), location(["0", "1"], "1e-100"), julia] {
        let (plan, pixel) = (plan(&location), Frame::new(&location, SIZE).pixel);
        assert!(plan.start.length > 90, "{} steps at {}", plan.start.length, location.span);
        for (v, point) in outermost(&location, &plan) {
            let orbit = match location.set {
                Set::Mandelbrot => FixedOrbit::critical(&point, BITS),
                Set::Julia => FixedOrbit::from_start(&point, &location.julia, BITS),
            };
            let exact = after(orbit, plan.start.length);
            let slip = ((land(&plan.start, v, v) - exact.point()) / exact.derivative()).abs() / pixel;
            assert!(slip.to_f64() < SLIP_PIXELS, "{} pixels at {}", slip.to_f64(), location.span);
        }
    }
}

#[test]
fn jumps_that_were_planned_by_leaps_are_as_exact() {
    // The seahorse valley of the minibrot, where samples take hundreds of its periods.
    let location = location(VALLEY, "1e-46");
    let (length, frame) = (Length { iterations: 1 << 40, patience: u64::MAX }, Frame::new(&location, SIZE));
    let (references, task) = (&mut References::default(), &Task::default());
    let plan = Plan::new(&location, &frame, length, Channels::EMPTY, references, task).unwrap();
    let stage = plan.stages.list.last().unwrap();
    assert!(plan.start.length.min(stage.jump.length) > 200 * 8007, "{:?}", [plan.start.length, stage.jump.length]);

    let (v, point) = &outermost(&location, &plan)[0];
    let exact = after(FixedOrbit::critical(point, 250), plan.start.length);
    let slip = ((land(&plan.start, *v, *v) - exact.point()) / exact.derivative()).abs() / frame.pixel;
    assert!(slip.to_f64() < SLIP_PIXELS, "{} pixels", slip.to_f64());

    let z = WideComplex::from(Wide::from_log2(f64::from(stage.serves[1]) / 2.0 - 0.01)) * Complex64::cis(1.0);
    let exact = after(FixedOrbit::from_start(&Point::default().moved_by(z), point, 250), stage.jump.length);
    let u = z.in_units(stage.unit).powi(2) * stage.square_scale + stage.shift * v;
    let error = (land(&stage.jump, u, *v) - exact.point()).in_units(stage.jump.unit) / stage.jump.terms[0];
    assert!(error.norm() < 1e-11 + stage.shift.norm() * plan.placing.pixel * SLIP_PIXELS, "off by {:e}", error.norm());
}

#[test]
fn each_stage_lands_where_an_orbit_from_the_top_of_its_band_does() {
    let location = location(SEAHORSE, "1e-28");
    let plan = plan(&location);
    assert!(plan.stages.list.len() > 5 && plan.stages.list.iter().any(|stage| stage.jump.length >= 8007));
    for (index, stage) in plan.stages.list.iter().enumerate() {
        let size = Wide::from_log2(f64::from(stage.serves[1]) / 2.0 - 0.01);
        let z = WideComplex::from(size) * Complex64::cis(index as f64);
        assert_eq!(plan.stages.find((z * z).abs().exponent), Some(index));
        for (v, constant) in outermost(&location, &plan).into_iter().step_by(4) {
            let start = Point::default().moved_by(z);
            let exact = after(FixedOrbit::from_start(&start, &constant, BITS), stage.jump.length);
            let u = z.in_units(stage.unit).powi(2) * stage.square_scale + stage.shift * v;
            // As a change of `u`, it may be rounding, or what a tiny slip of the sample would do.
            let error = (land(&stage.jump, u, v) - exact.point()).in_units(stage.jump.unit) / stage.jump.terms[0];
            let allowed = 1e-11 + stage.shift.norm() * plan.placing.pixel * SLIP_PIXELS;
            assert!(error.norm() < allowed, "stage {index} is off by {:e}", error.norm());
        }
    }
}

#[test]
fn the_bands_meet_and_deeper_ones_jump_no_shorter() {
    let stages = plan(&location(SEAHORSE, "1e-28")).stages;
    assert_eq!(stages.list[0].serves[1], stages.guard_exponent);
    for [stage, next] in stages.list.array_windows() {
        assert_eq!(stage.serves[0], next.serves[1]);
        assert!(stage.jump.length <= next.jump.length);
    }
    assert_eq!(stages.find(stages.guard_exponent + 1), None);
    assert_eq!(stages.find(-100_000), Some(stages.list.len() - 1));
}
