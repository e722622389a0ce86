//! The orbit of one number, what becomes of it, and the axes.

use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Complex64;
use cardioid_core::skew::Skew;
use cardioid_studio::error::ErrorCode;
use cardioid_studio::inspect::Fate;
use cardioid_studio::search::Way;
use pollster::FutureExt;

use crate::app::{App, place};

fn point(re: &str, im: &str) -> Point {
    place(re, im, "1").centre()
}

fn of_formula(formula: &str) -> Location {
    Location { formula: formula.parse().unwrap(), ..Location::default() }
}

fn julia(re: &str, im: &str) -> Location {
    Location { julia: point(re, im), ..Location::home(Set::Julia) }
}

fn apart([x, y]: [f64; 2], [left, top]: [f64; 2]) -> f64 {
    (x - left).hypot(y - top)
}

#[test]
fn an_orbit_is_drawn_through_the_numbers_that_it_visits() {
    let turned = Location { rotation: 30.0, mirror: true, skew: Skew { angle: 20.0, stretch: 2.0 }, ..julia("0", "1") };
    for (location, start, visited) in [
        (Location::default(), point("1", "0"), vec![[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [5.0, 0.0], [26.0, 0.0]]),
        (turned, point("1", "1"), vec![[1.0, 1.0], [0.0, 3.0], [-9.0, 1.0], [80.0, -17.0]]),
        (
            of_formula("burning-ship"),
            point("-1", "1"),
            vec![[0.0, 0.0], [-1.0, 1.0], [-1.0, 3.0], [-9.0, 7.0], [31.0, 127.0]],
        ),
        (
            of_formula("mandelbrot,mandelbrot:3"),
            point("1", "0"),
            vec![[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [5.0, 0.0], [126.0, 0.0]],
        ),
    ] {
        let app = App::at(location);
        let orbit = app.inspector.orbit(start.clone()).block_on().unwrap();
        assert_eq!((&orbit.points, orbit.has_escaped, orbit.lines.len()), (&visited, true, 1));
        assert!(apart(orbit.position, app.view.position_of(&start)) < 1e-6);
        for (drawn, [re, im]) in orbit.lines[0].iter().zip(visited) {
            assert!(apart(*drawn, app.view.position_of(&point(&re.to_string(), &im.to_string()))) < 1e-6);
        }
    }
}

#[test]
fn a_number_inside_has_its_period_and_one_outside_its_escape_time() {
    for (location, number, period) in [
        (Location::default(), point("0.1", "0.1"), 1),
        (Location::default(), point("-0.12", "0.75"), 3),
        (julia("-0.122561", "0.744862"), point("0.05", "0.02"), 3),
        (of_formula("burning-ship"), point("-1.02", "-0.01"), 2),
        (of_formula("mandelbrot:3"), point("0", "0.98"), 2),
    ] {
        let fate = App::at(location).inspector.measure(number).block_on().unwrap().fate;
        assert_eq!(fate, Fate::Stays { period: Some(period) });
    }
    // Three steps stay within the escape radius, and the fourth reaches 26.
    let Fate::Escapes { time } = App::new().inspector.measure(point("1", "0")).block_on().unwrap().fate else {
        panic!()
    };
    assert!((time - (7.0 - 26f64.log2().log2())).abs() < 1e-3, "{time}");
}

#[test]
fn the_distance_is_right_to_a_factor_of_two_on_the_screen_or_off_it() {
    for (location, number, truth) in [
        (Location::default(), point("-2.01", "0"), 0.01),
        (Location::default(), point("-1.2", "0"), 0.05),
        (place("0", "1", "1e-3"), point("-2.01", "0"), 0.01),
        (julia("0", "0"), point("0", "1.02"), 0.02),
        (place("-2", "0", "1e-300"), point(&format!("-2.{}1", "0".repeat(300)), "0"), 1e-301),
    ] {
        let distance = App::at(location).inspector.measure(number).block_on().unwrap().distance.unwrap();
        let ratio = distance.length.unwrap().to_f64() / truth;
        assert!((0.45..2.2).contains(&ratio), "{ratio} times {truth}");
    }
}

#[test]
fn in_a_deep_minibrot_the_orbit_comes_back_to_the_screen_once_a_period() {
    let app = App::at(place("0", "1", "1e-100"));
    let period = app.search.run(app.search.begin(None).unwrap(), Way::Whole).block_on().unwrap().period;
    app.land();
    let number = app.view.locate([820.0, 440.0]);
    assert_eq!(app.inspector.measure(number.clone()).block_on().unwrap().fate, Fate::Stays { period: Some(period) });
    let orbit = app.inspector.orbit(number).block_on().unwrap();
    let seen: Vec<_> = orbit.lines.concat().into_iter().filter(|place| apart(*place, [800.0, 450.0]) < 100.0).collect();
    assert_eq!(seen.len() as u32, 999 / period + 1);
    assert!(apart(seen[0], [820.0, 440.0]) < 1e-6 && apart(seen[0], seen[1]) > 0.1);
}

#[test]
fn each_tick_lies_at_the_number_on_its_label() {
    let skewed = Location { rotation: 25.0, skew: Skew { angle: 70.0, stretch: 3.0 }, ..Location::default() };
    for location in [Location::default(), skewed, place("-1.75", "0.002", "0.1"), place("0.31", "0.57", "1e-200")] {
        let app = App::at(location);
        let (axes, viewport) = (app.inspector.axes([800.0, 450.0], 100.0).unwrap(), app.viewport());
        let (crossing, pixel) = (viewport.point_at(axes.crossing), viewport.frame().pixel.to_f64());
        for (axis, unit) in axes.axes.iter().zip([Complex64::ONE, Complex64::I]) {
            assert!(axis.ticks.len() >= 2);
            for tick in &axis.ticks {
                let origin = if pixel < 1e-100 { crossing.clone() } else { Point::default() };
                let along = (viewport.point_at(tick.position).offset_from(&origin).to_complex() * unit.conj()).re;
                let label: f64 = tick.label.trim_end_matches('i').parse().unwrap();
                assert!((along - label).abs() < 0.01 * pixel, "{along} is marked {label}");
            }
        }
        let (length, reach) = axes.scale;
        let spanned = viewport.point_at([reach, 0.0]).offset_from(&viewport.point_at([0.0, 0.0])).abs();
        assert!((100.0..=250.0).contains(&reach) && ((spanned / length.to_wide()).to_f64() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_number_beyond_the_plane_is_refused() {
    let app = App::new();
    assert_eq!(app.inspector.orbit(point("1e30", "0")).block_on().unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(app.inspector.measure(point("1e30", "0")).block_on().unwrap_err().code, ErrorCode::Invalid);
}

#[test]
fn a_typed_formula_has_its_orbit_too() {
    let app = App::at(of_formula("z = 0: z = z*z + z/2 + c, |z| <= 4"));
    let orbit = app.inspector.orbit(point("1", "0")).block_on().unwrap();
    assert_eq!((orbit.points, orbit.has_escaped), (vec![[0.0, 0.0], [1.0, 0.0], [2.5, 0.0]], true));
    let measures = app.inspector.measure(point("1", "0")).block_on().unwrap();
    std::assert_matches!(measures.fate, Fate::Escapes { time } if time.floor() == 2.0);
    // With w = z + 1/4 this is w² + c + 3/16, in the middle of its disc of period 2.
    assert_eq!(app.inspector.measure(point("-1.19", "0")).block_on().unwrap().fate, Fate::Stays { period: Some(2) });
}
