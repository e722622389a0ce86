//! The finder, against known places and against plain iteration of what it finds.

use cardioid_core::finder::{self, FindError, Found, Kind, Minibrot, Misiurewicz, Way};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Point};
use cardioid_core::number::{Complex64, Decimal, WideComplex};
use cardioid_core::orbit::Tracer;
use cardioid_core::skew::Skew;
use cardioid_core::task::{Cancelled, Task};

const SCREEN: Size = Size { width: 1600, height: 1000 };
/// z² + c by another way, which takes the path of every other formula.
const SQUARE_BY_FOLDS: &str = "negy negy sqr add";

fn place(formula: &str, re: &str, im: &str, span: &str) -> Location {
    let [re, im, span] = [re, im, span].map(|text| text.parse().unwrap());
    Location { formula: formula.parse().unwrap(), re, im, span, ..Location::default() }
}

fn cursor(location: &Location, re: f64, im: f64) -> Option<[f64; 2]> {
    let offset = WideComplex::from(Complex64::new(re, im)) - location.centre().to_wide();
    Some(Frame::new(location, SCREEN).position(offset))
}

fn find(location: &Location, cursor: Option<[f64; 2]>) -> Minibrot {
    finder::find(location, SCREEN, cursor, &Task::default()).unwrap_or_else(|error| panic!("{location:?}: {error}"))
}

fn misiurewicz(location: &Location, cursor: Option<[f64; 2]>) -> Misiurewicz {
    match finder::find_misiurewicz(location, SCREEN, cursor, &Task::default()) {
        Ok(Found::Misiurewicz(found)) => found,
        other => panic!("{location:?}: {other:?}"),
    }
}

/// Until it escapes.
fn orbit(location: &Location, constant: &Point, steps: u32) -> Vec<WideComplex> {
    let bits = 200 - location.span.to_wide().exponent;
    let mut tracer = Tracer::critical(location.formula.hybrid().unwrap(), 0, constant, bits);
    let mut points = vec![tracer.point()];
    while points.len() <= steps as usize && tracer.point().exponent < 5 {
        tracer.step();
        points.push(tracer.point());
    }
    points
}

/// Which points of a coarse picture stay for this many steps.
fn silhouette(location: &Location, steps: u32) -> Vec<bool> {
    let frame = Frame::new(location, Size { width: 36, height: 24 });
    let stays = |index: u32| {
        let constant =
            location.centre().moved_by(frame.offset(f64::from(index % 36) + 0.5, f64::from(index / 36) + 0.5));
        orbit(location, &constant, steps).len() > steps as usize
    };
    (0..36 * 24).map(stays).collect()
}

/// The share of two silhouettes' points that are in both.
fn overlap(location: &Location, minibrot: &Minibrot, model: &Location) -> f64 {
    let ours = silhouette(&minibrot.approach(location, Way::Whole).unwrap(), 24 * minibrot.period);
    let count =
        |join: fn(bool, bool) -> bool, theirs: &[bool]| ours.iter().zip(theirs).filter(|(a, b)| join(**a, **b)).count();
    let theirs = silhouette(model, 24);
    count(|a, b| a && b, &theirs) as f64 / count(|a, b| a || b, &theirs) as f64
}

#[test]
fn the_cursor_chooses_among_the_minibrots_in_view() {
    for (formula, skew) in [("mandelbrot", Skew::NONE), (SQUARE_BY_FOLDS, Skew { angle: 70.0, stretch: 1.3 })] {
        let home = Location { skew, ..place(formula, "-0.6", "0", "3.2") };
        for (re, im, period) in [(-1.76, 0.01, 3), (-0.16, 1.03, 4), (-0.16, -1.03, 4), (-1.941, 0.0, 4)] {
            let found = find(&home, cursor(&home, re, im));
            assert_eq!(found.period, period);
            assert!((found.nucleus.to_wide().to_complex() - Complex64::new(re, im)).norm() < 0.02);
            assert!(found.approach(&home, Way::Whole).unwrap().skew.is_none());
        }
    }
}

#[test]
fn two_real_variables_find_what_one_complex_one_does_at_any_depth() {
    for span in ["1e-3", "1e-30", "1e-400"] {
        let [plain, real] = ["mandelbrot", SQUARE_BY_FOLDS].map(|formula| find(&place(formula, "0", "1", span), None));
        assert_eq!(plain.period, real.period);
        assert!((plain.size.log2() - real.size.log2()).abs() < 1e-6);
        assert!(plain.nucleus.offset_from(&real.nucleus).exponent < plain.size.exponent - 48);
    }
}

#[test]
fn a_miniature_in_its_frame_covers_what_the_whole_set_does_in_one_of_six_by_four() {
    for (formula, start, model, is_mirrored) in [
        ("burning-ship", ["-1.98542", "0", "0.0002"], "burning-ship", true),
        ("burning-ship", ["-1.9408", "-0.0005", "0.002"], "burning-ship", true),
        ("celtic", ["-1.9408", "0", "0.002"], "celtic", false),
        ("tricorn", ["-1.9408", "0", "0.002"], SQUARE_BY_FOLDS, false),
        ("negx negx store sqr mul add", ["0.26", "1.33", "0.05"], "mandelbrot:3", false),
    ] {
        let start = place(formula, start[0], start[1], start[2]);
        let model = Location { mirror: is_mirrored, ..place(model, "0", "0", "6") };
        let share = overlap(&start, &find(&start, None), &model);
        // A ship on the real axis is folded once more than the whole set, and has a taller bow.
        assert!(share > if is_mirrored { 0.6 } else { 0.75 }, "{formula}: {share}");
    }
}

#[test]
fn every_kind_of_formula_can_be_followed_from_doubling_to_doubling() {
    let formulas = "mandelbrot:3 mandelbrot:7 burning-ship burning-ship:3 tricorn celtic buffalo perpendicular \
        mandelbrot,burning-ship burning-ship,mandelbrot:3,tricorn";
    let mut random = fastrand::Rng::with_seed(1);
    for formula in formulas.split(' ').chain(["absx sqr rot{30} add"]) {
        let mut view = place(formula, "0", "0", "4");
        for _ in 0..40 {
            let at = [800.0 + 700.0 * (random.f64() - 0.5), 500.0 + 700.0 * (random.f64() - 0.5)];
            let Ok(found) = finder::find(&view, SCREEN, Some(at), &Task::default()) else { continue };
            let whole = found.approach(&view, Way::Whole).unwrap();
            let points = orbit(&whole, &found.nucleus, 3 * found.period);
            assert_eq!(points.len() as u32, 3 * found.period + 1, "{whole:?} escapes");
            assert!(points[found.period as usize].exponent < -24, "{whole:?} does not return");
            view = found.approach(&view, Way::to_copies(found.power)).unwrap();
            if view.span < Decimal::literal("1e-30") {
                break;
            }
        }
        assert!(view.span < Decimal::literal("1e-30"), "{formula} got no further than {view:?}");
    }
}

#[test]
fn a_hybrid_s_period_is_a_whole_number_of_its_rounds() {
    let found = find(&place("mandelbrot,burning-ship", "-1.76", "0", "0.1"), None);
    assert_eq!(found.period, 6);
    assert!(found.nucleus.re.to_string().starts_with("-1.75487766624669"));
}

#[test]
fn inside_a_bulb_the_answer_is_its_period() {
    for (formula, re, im, period) in [
        ("mandelbrot", 0.1, 0.2, 1),
        ("mandelbrot", -0.74, 0.0, 1),
        ("mandelbrot", -0.77, 0.0, 2),
        ("mandelbrot", -1.24, 0.0, 2),
        ("mandelbrot", -1.27, 0.01, 4),
        ("mandelbrot", -0.12, 0.82, 3),
        ("mandelbrot", 0.378, 0.335, 5),
        ("mandelbrot:3", 0.0, 0.95, 2),
        ("burning-ship", -1.05, -0.01, 2),
    ] {
        let home = place(formula, "-0.6", "0", "3.2");
        let found = finder::find_component(&home, SCREEN, cursor(&home, re, im), &Task::default()).unwrap();
        assert_eq!((found.kind(), found.period()), (Kind::Bulb, period), "{formula} at {re} {im}");
    }
}

#[test]
fn a_bulb_of_a_minibrot_counts_only_once_it_is_large_on_the_screen() {
    let start = place("mandelbrot", "0", "1", "1e-50");
    let minibrot = find(&start, None);
    let framed = minibrot.approach(&start, Way::Whole).unwrap();
    let kind_at = |view: &Location, cursor| {
        let found = finder::find_component(view, SCREEN, Some(cursor), &Task::default()).unwrap();
        (found.kind(), found.period() / minibrot.period)
    };
    let around = (0..24).map(|turn| Complex64::from_polar(250.0, f64::from(turn * 15).to_radians()));
    let bulb =
        around.into_iter().find(|offset| kind_at(&framed, [800.0 + offset.re, 500.0 + offset.im]) == (Kind::Bulb, 2));
    let speck = Location { span: Decimal::from_wide(framed.span.to_wide() * 50.0, 8), ..framed };
    let offset = bulb.expect("its bulb of period 2 is one size from the nucleus") / 50.0;
    assert_eq!(kind_at(&speck, [800.0 + offset.re, 500.0 + offset.im]), (Kind::Minibrot, 1));
}

#[test]
fn known_misiurewicz_points_are_found_from_beside_them() {
    for formula in ["mandelbrot", SQUARE_BY_FOLDS] {
        for (re, im, span, preperiod, period) in [
            (-2.0, 0.0, "0.01", 2, 1),
            (0.0, 1.0, "0.01", 2, 2),
            (-0.101_096_363_845_622, 0.956_286_510_809_142, "0.01", 4, 1),
            (-1.543_689_012_692_076, 0.0, "1e-6", 3, 1),
            (-0.775_683_768_009_054, 0.136_467_368_294_690, "1e-5", 24, 1),
        ] {
            let shift = span.parse::<f64>().unwrap() / 5.0;
            let view = place(formula, &(re + shift).to_string(), &(im - shift).to_string(), span);
            let found = misiurewicz(&view, cursor(&view, re + shift / 20.0, im));
            assert_eq!((found.preperiod, found.period), (preperiod, period), "{re} {im}");
            assert!((found.point.to_wide().to_complex() - Complex64::new(re, im)).norm() < 1e-12, "{found:?}");
        }
    }
    let deep = misiurewicz(&place("mandelbrot", "3e-502", "1", "1e-500"), None);
    assert_eq!(deep, Misiurewicz { point: place("mandelbrot", "0", "1", "1").centre(), preperiod: 2, period: 2 });
}

#[test]
fn a_misiurewicz_point_of_any_formula_lands_on_its_cycle_and_no_sooner() {
    for formula in ["mandelbrot", "mandelbrot:3", "burning-ship", "tricorn", "mandelbrot,celtic"] {
        let mut view = place(formula, "0", "0", "4");
        for _ in 0..4 {
            let Misiurewicz { point, preperiod, period } = misiurewicz(&view, None);
            let points = orbit(&view, &point, preperiod + period);
            let gap = |step: u32| (points[(step + period) as usize] - points[step as usize]).abs().to_f64();
            assert!(gap(preperiod) < 1e-14 && gap(preperiod - 1) > 1e-14, "{formula}: {point:?}");
            view = find(&view, Some([1000.0, 300.0])).approach(&view, Way::Half).unwrap();
        }
    }
}

#[test]
fn a_cancelled_search_ends() {
    let task = Task::default();
    task.cancel();
    for find in [finder::find_component, finder::find_misiurewicz] {
        assert_eq!(find(&Location::default(), SCREEN, None, &task), Err(Cancelled.into()));
    }
}

#[test]
fn a_minibrot_past_the_floor_can_still_be_approached() {
    let start = Location { span: Decimal::literal("1e-600000"), ..Location::default() };
    let size = Decimal::literal("1e-1200000").to_wide();
    let minibrot = Minibrot { nucleus: start.centre(), period: 9, size, power: 2, upright: None };
    assert!(minibrot.approach(&start, Way::Half).unwrap().validate().is_ok());
    assert_eq!(minibrot.approach(&start, Way::Whole), Err(FindError::TooSmall { period: 9 }));
}
