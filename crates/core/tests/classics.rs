//! The catalogue of classic formulas.

use std::collections::HashSet;

use cardioid_core::classics::Classic;
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Point, Set};
use cardioid_core::number::Complex64;
use cardioid_core::typed::Typed;

/// The orbits of a coarse grid over the view.
fn orbits(location: &Location) -> Vec<(Vec<Complex64>, bool)> {
    let (frame, typed) = (Frame::new(location, Size { width: 12, height: 9 }), location.formula.typed().unwrap());
    let point = |pixel: u32| frame.offset(f64::from(pixel % 12) + 0.43, f64::from(pixel / 12) + 0.37);
    (0..108).map(|pixel| typed.orbit(location, &location.centre().moved_by(point(pixel)), 200)).collect()
}

#[test]
fn each_is_found_by_its_name_and_text_and_has_something_to_show_at_home() {
    for classic in Classic::all() {
        assert_eq!(Classic::find(&classic.name.to_uppercase()).unwrap().name, classic.name);
        assert_eq!(Classic::of(&classic.formula()).unwrap().name, classic.name);
        for set in [Set::Mandelbrot, Set::Julia] {
            let home = classic.home(set);
            home.validate().unwrap();
            let lengths: HashSet<_> = orbits(&home).iter().map(|(orbit, _)| orbit.len()).collect();
            assert!(lengths.len() > 2, "{} has only {lengths:?} as {set:?}", classic.name);
        }
    }
}

#[test]
fn newton_and_halley_end_on_each_of_the_roots_of_one() {
    for (name, degree) in [("newton", 3), ("halley", 5)] {
        let mut roots = HashSet::new();
        for (orbit, has_stopped) in orbits(&Classic::find(name).unwrap().location()) {
            let last = orbit[orbit.len() - 1];
            assert!(has_stopped && (last.powu(degree) - 1.0).norm() < 1e-6, "{name} ends on {last}");
            roots.insert((last.arg() * f64::from(degree) / std::f64::consts::TAU).round() as i32);
        }
        assert_eq!(roots.len(), degree as usize);
    }
}

/// Its start is a root of a negative number, and Fractint's signs of zero choose which. Known places show that it
/// takes the upper one for these signs alone.
#[test]
fn mixed_powers_start_on_fractint_s_side_of_the_cut() {
    let recipe = Classic::find("mixed-powers").unwrap().formula().typed().unwrap().recipe().clone();
    for signs in ["++++", "++--", "+-+-", "+--+", "-++-", "-+-+", "--++", "----"] {
        let [a, b, d, f] =
            [0, 1, 2, 3].map(|at| if signs.as_bytes()[at] == b'+' { 1.0 } else { -1.0 } * [1.0, 2.0, 3.0, 5.0][at]);
        let mut recipe = recipe.clone();
        recipe.parameters[..2].copy_from_slice(&[[a, b], [d, f]]);
        let start = Typed::new(recipe).unwrap().orbit(&Location::default(), &Point::default(), 1).0[0];
        assert_eq!(start.im * (f - b) > 0.0, signs == "--++", "{signs}: {start}");
    }
}
