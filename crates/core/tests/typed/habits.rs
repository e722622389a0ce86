//! What a formula leaves unsaid.

use cardioid_core::formula::{Formula, FormulaError};
use cardioid_core::location::{Location, LocationError};
use cardioid_core::number::{Complex64, Decimal};
use cardioid_core::typed::{Recipe, Typed};

use crate::{orbit, typed};

#[test]
fn built_in_formulas_are_recognised_however_they_are_spelled() {
    for (source, name) in [
        ("z^2 + c", "mandelbrot"),
        ("c + z*z*z*z*z", "mandelbrot:5"),
        ("z^16 + pixel", "mandelbrot:16"),
        ("z = pixel: z = sqr(z) + pixel, |z| <= 4", "mandelbrot"),
        ("(abs(re(z)) + i*abs(im(z)))^3 + c", "burning-ship:3"),
        ("conj(z)^2 + c + p1", "tricorn"),
        ("x = real(z), y = imag(z), (abs(x*x - y*y), 2*x*y) + c", "celtic"),
        ("abs(z^2) + c", "buffalo"),
        ("-z^2 + c", "negx sqr negx add"),
    ] {
        assert_eq!(typed(source).hybrid().map(ToString::to_string).as_deref(), Some(name), "{source}");
    }
    for source in [
        "z^2 + 1e-30z + c",
        "z^2 + 2c",
        "z^17 + c",
        "z^2.5 + c",
        "z = 0.1: z^2 + c",
        "z^2 + c + (real(z) > 1000)",
        "z = 0: z = z*z + pixel, |z| < 1",
        "z = 0: z = z*z + pixel, real(z) < 4",
        "z = 0: t = z, z = z*z + pixel + old, old = t, |z| < 4",
    ] {
        assert_eq!(typed(source).hybrid(), None, "{source}");
    }
    for recipe in
        [Recipe { general: true, ..Recipe::of("z^2+c") }, Recipe { plane: "1/pixel".into(), ..Recipe::of("z^2+c") }]
    {
        assert_eq!(Typed::new(recipe).unwrap().hybrid(), None);
    }
}

#[test]
fn a_bare_step_finds_its_start_and_its_test() {
    let pixel = Complex64::new(0.3, 0.2);
    for (source, start, converges) in [
        ("z^3 - z + c", Complex64::ZERO, false),
        ("c*z*(1 - z)", 0.5.into(), false),
        ("c*sin(z)", std::f64::consts::FRAC_PI_2.into(), false),
        ("z - (z^3 - 1)/(3z^2)", pixel, true),
        ("z - (z^3 - 1)/(3z^2) + c", Complex64::ONE, true),
        ("z - tan(z)", pixel, true),
        ("z^2 - 1", pixel, false),
    ] {
        assert!((orbit(&typed(source), pixel, 0).0[0] - start).norm() < 1e-6, "{source}");
        assert_eq!(typed(source).converges(), converges, "{source}");
    }
    // From near the pole it goes far out, and still comes back to a root.
    let (points, has_ended) = orbit(&typed("z - (z^3 - 1)/(3z^2)"), Complex64::new(0.01, 0.0), 100);
    assert!(has_ended && points[1].norm() > 1000.0 && (points[points.len() - 1] - 1.0).norm() < 1e-9);
}

#[test]
fn a_mistaken_name_is_no_typed_formula() {
    std::assert_matches!("burning-shop".parse::<Formula>(), Err(FormulaError::Name(_)));
    std::assert_matches!("mandelbrot:99".parse::<Formula>(), Err(FormulaError::Power(_)));
    std::assert_matches!("z^3 - z + c".parse(), Ok(Formula::Typed(_)));
}

#[test]
fn only_a_built_in_formula_goes_past_plain_floats() {
    let at =
        |source, span| Location { formula: typed(source).into(), span: Decimal::literal(span), ..Location::default() };
    assert_eq!(at("z^2 + c", "1e-100").validate(), Ok(()));
    assert_eq!(at("z^3 - z + c", "1e-14").validate(), Err(LocationError::Precision("1.2e-13".into())));
    let shallow = at("z^3 - z + c", "1");
    assert_eq!(Location { span: shallow.least_span(), ..shallow }.validate(), Ok(()));
}
