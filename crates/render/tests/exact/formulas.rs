//! What only the other built-in formulas have: folds, high powers, patches and stretched shapes.

use cardioid_core::channel::{Channel, Channels};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Complex64;
use cardioid_core::orbit::References;
use cardioid_core::task::Task;
use cardioid_render::iterate::{Ending, INSIDE, Points};

use crate::answers::{Answers, SLOPE};
use crate::{RENDERERS, cpu, prepare, sample};

const SIZE: Size = Size { width: 640, height: 360 };

fn view(formula: &str, [re, im, span]: [&str; 3], iterations: u64) -> Location {
    let [re, im, span] = [re, im, span].map(|text| text.parse().unwrap());
    Location { formula: formula.parse().unwrap(), re, im, span, iterations: Some(iterations), ..Location::default() }
}

fn julia([re, im]: [&str; 2], view: Location) -> Location {
    Location { set: Set::Julia, julia: Point { re: re.parse().unwrap(), im: im.parse().unwrap() }, ..view }
}

fn judge(location: &Location) {
    let answers = Answers::new(location, SIZE, 60);
    for channels in [Channels::EMPTY, SLOPE, Channels::ALL] {
        let scene = prepare(location, SIZE, channels, &mut References::default());
        for renderer in &*RENDERERS {
            answers.judge(
                &format!("{} with {channels} on {}", location.formula, renderer.describe()),
                &scene,
                renderer,
            );
        }
    }
}

#[test]
fn a_reference_may_lie_on_a_fold_or_far_closer_to_one_than_floats_tell() {
    judge(&view("burning-ship", ["-2", "0", "1e-40"], 500));
    judge(&view("burning-ship", ["-2", "3e-401", "1e-400"], 1500));
    // The orbit of i comes to -1 + i at every other step, and the real part of that one's square is folded.
    judge(&view("sqr absx negx add", ["1e-330", "1", "1e-329"], 2000));
}

#[test]
fn a_high_power_keeps_what_passes_near_zero_and_what_starts_far_out() {
    // 0 goes to the constant, whose 15th power is -2, and on to a fixed point that repels.
    judge(&julia(["-1.0472941228206267178915970120909686", "0"], view("mandelbrot:16", ["0", "0", "0.2"], 300)));
    judge(&julia(["0.7", "0.7"], view("burning-ship:16", ["0", "0", "1000"], 300)));
    judge(&view("tricorn:16", ["0", "0", "40"], 300));
}

#[test]
fn a_slow_passage_is_skipped_and_still_exact() {
    // Through the cusp of z³ + c at 2 / √27, with pixels that floats resolve and with ones that they do not.
    for (re, span, steps) in [("0.38495", "1e-6", 150.0), ("0.384902", "1e-9", 1000.0)] {
        let location = view("mandelbrot:3", [re, "0", span], 5000);
        assert!(prepare(&location, SIZE, SLOPE, &mut References::default()).skipped() > steps);
        judge(&location);
    }
}

#[test]
fn a_sample_does_not_depend_on_its_company() {
    let location = view("burning-ship,mandelbrot", ["-1.9999999999", "0", "1e-11"], 3000);
    let scene = prepare(&location, SIZE, SLOPE, &mut References::default());
    let grid = sample(&cpu(), &scene, Points::pixels(200, 150, 101, 60));
    for at in (0..grid.smooth.len()).step_by(97) {
        let alone = sample(&cpu(), &scene, Points::List(&[[200.5 + (at % 101) as f64, 150.5 + (at / 101) as f64]]));
        assert_eq!(alone.smooth[0], grid.smooth[at]);
    }
}

#[test]
fn automatic_iterations_end_early_beside_chaos_and_within_it() {
    for (place, most) in [(["-1.762", "-0.028", "0.12"], 70_000), (["-1.3", "-0.12", "0.002"], 2000)] {
        let location = Location { iterations: None, ..view("burning-ship", place, 1) };
        let limit = prepare(&location, SIZE, SLOPE, &mut References::default()).limit;
        assert!(limit.ending == Ending::Dry && limit.ceiling < most, "{limit:?}");
    }
}

#[test]
fn the_inside_has_its_period_multiplier_and_distance() {
    // A fixed point z of z³ + c has the multiplier m = 3z², and dm/dc = 6z / (1 - m).
    let location = view("mandelbrot:3", ["0", "0", "0.5"], 100_000);
    let channels = Channel::Period | Channel::Multiplier | Channel::InteriorDistance | Channel::FinalSize;
    let (scene, frame) = (prepare(&location, SIZE, channels, &mut References::default()), Frame::new(&location, SIZE));
    let positions = [[100.5, 50.5], [600.5, 200.5], [400.5, 300.5]];
    for renderer in &*RENDERERS {
        let field = sample(renderer, &scene, Points::List(&positions));
        for (index, [x, y]) in positions.into_iter().enumerate() {
            let c = frame.offset(x, y).to_complex();
            let z = (0..1000).fold(Complex64::ZERO, |z, _| z * z * z + c);
            let multiplier = 3.0 * z * z;
            let distance = (1.0 - multiplier.norm_sqr()) / (6.0 * z / (1.0 - multiplier)).norm() / frame.pixel.to_f64();
            assert_eq!(field.smooth[index], INSIDE);
            for (channel, exact) in channels.iter().zip([1.0, multiplier.norm(), distance, z.norm()]) {
                assert!((f64::from(field.all().get(channel, index)) / exact - 1.0).abs() < 1e-3, "{channel:?}");
            }
        }
    }
}

#[test]
fn on_the_real_axis_a_deep_ship_has_the_cycles_of_the_mandelbrot_set() {
    // The minibrot of period 25 that is nearest the tip.
    let place = ["-1.99999999999998685414", "0", "2e-27"];
    let found =
        cardioid_core::finder::find(&view("mandelbrot", [place[0], "0", "1e-14"], 1), SIZE, None, &Task::default())
            .unwrap();
    let span = cardioid_core::number::Decimal::from_wide(found.size * 4.0, 3);
    let positions: Vec<_> = (0..640).step_by(5).map(|x| [f64::from(x), 180.0]).collect();
    let [mandelbrot, ship] = ["mandelbrot", "burning-ship"].map(|formula| {
        let location = Location { re: found.nucleus.re.clone(), span: span.clone(), ..view(formula, place, 1_000_000) };
        let scene = prepare(&location, SIZE, Channel::Period | Channel::Multiplier, &mut References::default());
        sample(&cpu(), &scene, Points::List(&positions))
    });
    let known: Vec<_> = (0..positions.len()).filter(|at| ship.all().get(Channel::Period, *at) > 0.0).collect();
    assert!(known.len() > 30, "{}", known.len());
    for at in known {
        let [period, multiplier] = [Channel::Period, Channel::Multiplier]
            .map(|channel| ship.all().get(channel, at) - mandelbrot.all().get(channel, at));
        assert!(period == 0.0 && multiplier.abs() < 1e-3, "at {at}: {period}, {multiplier}");
    }
}

#[test]
fn undoing_a_stretch_makes_shapes_round_and_doing_it_again_changes_nothing() {
    let mut location = view("tricorn", ["-0.42", "-0.09", "1e-9"], 500);
    let unskewed = |location: &Location| {
        prepare(location, SIZE, SLOPE, &mut References::default()).unskewed(&Task::default()).unwrap()
    };
    // The distance by the gradient is that by the longest derivative only where the two directions are alike.
    let lopsidedness = |location: &Location| {
        Answers::new(location, SIZE, 10)
            .resolved()
            .map(|(_, exact)| exact.estimate / exact.distance)
            .fold(0.0, f64::max)
    };
    assert!(lopsidedness(&location) > 1.05);
    location.skew = unskewed(&location);
    assert!(lopsidedness(&location) < 1.001);
    let again = unskewed(&location);
    assert!(
        (again.stretch / location.skew.stretch - 1.0).abs() < 1e-6 && (again.angle - location.skew.angle).abs() < 1e-3
    );
}
