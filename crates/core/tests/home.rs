//! Every formula's home shows its whole set, and little else.

use cardioid_core::formula::{Formula, Named};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Set};
use cardioid_core::number::Complex64;

const SIZE: Size = Size { width: 300, height: 200 };

fn formulas() -> impl Iterator<Item = Formula> {
    let named = Named::ALL.iter().flat_map(|named| [2, 3, 16].map(|power| format!("{}:{power}", named.name)));
    let others = ["mandelbrot,burning-ship", "tricorn:5,celtic,mandelbrot:3", "absx sqr rot{30} add"];
    named.chain(others.map(String::from)).map(|text| text.parse().unwrap())
}

/// The positions in the picture of the points of a grid that stay for a while.
fn slow_positions(location: &Location) -> Vec<[f64; 2]> {
    let (frame, centre) = (Frame::new(location, SIZE), location.centre().to_wide().to_complex());
    let (steps, constant) = (location.formula.hybrid().unwrap().steps(), location.julia.to_wide().to_complex());
    let stays = |&point: &Complex64| {
        let (mut z, c) = if location.set == Set::Julia { (point, constant) } else { (Complex64::ZERO, point) };
        steps.iter().cycle().take(16).all(|step| {
            z = step.next(z, c);
            z.norm_sqr() < 256.0
        })
    };
    let places = || (-50..=50).map(|index| f64::from(index) / 25.0);
    let grid = places().flat_map(|re| places().map(move |im| Complex64::new(re, im)));
    grid.filter(stays).map(|point| frame.position((point - centre).into())).collect()
}

#[test]
fn a_home_holds_the_whole_set_at_a_good_size_however_it_is_turned() {
    for formula in formulas().filter(|formula| !formula.is_quadratic()) {
        for set in [Set::Mandelbrot, Set::Julia] {
            let home = Location::home_of(&formula, set);
            for view in [Location { rotation: 50.0, ..home.clone() }.overview(), home] {
                view.validate().unwrap();
                let positions = slow_positions(&view);
                let is_shown = |[x, y]: &[f64; 2]| (0.0..=300.0).contains(x) && (0.0..=200.0).contains(y);
                assert!(positions.iter().all(is_shown), "{formula} {set:?}");
                let reach = positions.iter().map(|[x, y]| (x - 150.0).hypot(y - 100.0)).fold(0.0, f64::max);
                assert!(reach > 60.0, "{formula} {set:?} reaches {reach} pixels");
            }
        }
    }
}

#[test]
fn the_ship_has_its_masts_up_and_the_mandelbrot_set_its_own_home() {
    let home = |text: &str| Location::home_of(&text.parse().unwrap(), Set::Mandelbrot);
    assert!(home("burning-ship").mirror && !home("tricorn").mirror && !home("mandelbrot:3").mirror);
    assert_eq!(home("mandelbrot"), Location::default());
}
