//! What texts mean, with Fractint's quirks.

use cardioid_core::formula::Formula;
use cardioid_core::location::{Location, Set};
use cardioid_core::number::Complex64;
use cardioid_core::typed::{Function, PLANES, Recipe, Typed, inversion};

use crate::{orbit, orbit_in, typed};

const PIXEL: Complex64 = Complex64::new(0.25, 0.5);

fn assert_first_step(source: &str, [re, im]: [f64; 2]) {
    let found = orbit(&typed(source), PIXEL, 1).0[1];
    assert!((found - Complex64::new(re, im)).norm() < 1e-12, "{source} gives {found}");
}

#[test]
fn statements_mean_what_they_do_to_fractint() {
    for (statements, expected) in [
        ("z = -pixel^2", [-0.1875, 0.25]),
        ("z = 2^3^2", [64.0, 0.0]),
        ("z = |(3,4)| + cabs((3,4))", [30.0, 0.0]),
        ("z = ||(3,4)| - 23|", [4.0, 0.0]),
        ("z = ((1,9) < (2,0)) + 2*(1 == (1,5)) + 4*(1 != 1)", [3.0, 0.0]),
        ("z = 1 || 0 && 0", [0.0, 0.0]),
        ("z = a = b = 2 < 3, z = z + a + b", [3.0, 0.0]),
        ("z = never + log(0) + z^-2 + z^0.5", [0.0, 0.0]),
        ("a = sqr((3,4)), z = LastSqr", [25.0, 0.0]),
        ("z = round((2.5,-2.5)) + 10*trunc((-1.5,1.5)) + 100*ceil(0.1)", [93.0, 8.0]),
        ("a = 4, z = sqrt(-4) + 10*sqrt(-a)", [0.0, -18.0]),
        ("pi = 3, c = c + 1, i = i + 1, z = pi + c + i", [5.0, 0.0]),
        ("if (real(pixel) > 1), z = 1, ELSE IF (imag(pixel) > 0), z = 2, else, z = 3, end if", [2.0, 0.0]),
        ("z = 1 + \\ ; a comment: with, anything}\r\n 2 e 1", [21.0, 0.0]),
        ("z = maxit + ismand + center + scrnmax", [2025.25, 1024.5]),
    ] {
        assert_first_step(&format!(": {statements}\n 1"), expected);
    }
}

#[test]
fn a_bare_step_reads_as_mathematics_does() {
    for (step, expected) in [
        ("z - c^2", [0.1875, -0.25]),
        ("-c^2 + z", [0.1875, -0.25]),
        ("z + c + 2^3^2", [512.25, 0.5]),
        ("\u{feff}Z² − 2c + 3i", [-0.5, 2.0]),
        ("z**2 + (c + 1)(c - 1)", [-1.1875, 0.25]),
        ("t = 2c, z^2 + t", [0.5, 1.0]),
        ("z = 1: z^3 + c", [1.25, 0.5]),
        ("Entry(XAXIS) { ; by someone\n z = 1:\n z = 2*z + pixel\n |z| < 4 }\n", [2.25, 0.5]),
    ] {
        assert_first_step(step, expected);
    }
}

#[test]
fn variables_keep_their_values_from_step_to_step() {
    let reals = |source| Vec::from_iter(orbit(&typed(source), PIXEL, 9).0.iter().map(|z| z.re));
    assert_eq!(reals("b = 1: t = a, a = b, b = t + b, z = a, z < 8"), [0.0, 1.0, 1.0, 2.0, 3.0, 5.0, 8.0]);
    assert_eq!(reals("a = 1, b = 2: t = a, a = b, b = t, z = a, n = n + 1, n < 3"), [0.0, 2.0, 1.0, 2.0]);
    // It takes eight rounds to see that z changes.
    let late = reals(": z = a, a = b, b = d, d = f, f = g, g = h, h = j, j = 1, z == 0");
    assert_eq!(late, [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(reals(": z = z + 1, if (z < 2), 1, else, z < 3, endif"), [0.0, 1.0, 2.0, 3.0]);
    let random = reals(": z = rand, 1");
    assert!(random.array_windows().all(|[last, next]| last != next && (0.0..1.0).contains(next)), "{random:?}");
}

#[test]
fn a_julia_set_takes_the_sample_for_z_and_its_constant_for_c() {
    let (julia, constant) = (Location::home(Set::Julia), Complex64::new(-0.8, 0.156));
    for source in [
        "z^2 + c",
        "z = 0, k = pixel: z = z*z + k, |z| < 4",
        "if (ismand), z = 0, else, z = pixel, endif: z = z*z + c, |z| < 4",
        "if (ismand), c = pixel, else, z = pixel, c = p1, endif: z = z*z + c, |z| < 4",
    ] {
        assert_eq!(orbit_in(&julia, &typed(source), PIXEL, 1).0, [PIXEL, PIXEL * PIXEL + constant], "{source}");
    }
}

#[test]
fn planes_map_the_sample() {
    let lambda = |z: Complex64| z / 2.0 - z * z / 4.0;
    let (inverse, centre) = (PIXEL.inv(), Complex64::new(-1.0, 1e-7));
    let expected =
        [PIXEL, inverse, inverse + 0.25, lambda(PIXEL), lambda(inverse), lambda(inverse + 1.0), inverse - 1.40115];
    let inverted = (inversion(2.0, centre), centre + (PIXEL - centre) * 2.0 / (PIXEL - centre).norm_sqr());
    for (plane, expected) in PLANES.iter().map(|(_, plane)| plane.to_string()).zip(expected).chain([inverted]) {
        let typed = Typed::new(Recipe { plane, ..Recipe::of("z^2 + c") }).unwrap();
        assert!((orbit(&typed, PIXEL, 1).0[1] - expected).norm() < 1e-12, "{typed:?}");
    }
}

#[test]
fn parameters_and_functions_are_stored_with_the_source() {
    let mut recipe = Recipe::of("z = 0: z = fn2(p3) + pixel, 1");
    (recipe.parameters[2], recipe.functions[1]) = ([1.0, 2.0], Function::Flip);
    let location = Location { formula: Typed::new(recipe).unwrap().into(), ..Location::default() };
    let read: Location = serde_json::from_str(&serde_json::to_string(&location).unwrap()).unwrap();
    assert_eq!(read, location);
    let typed = read.formula.typed().unwrap();
    assert_eq!(orbit(typed, PIXEL, 1).0[1], Complex64::new(2.25, 1.5));
    assert_eq!(typed.uses().parameters, [false, false, true, false, false]);
    assert_eq!(typed.uses().functions, [false, true, false, false]);

    let error = serde_json::from_str::<Formula>(r#"{"source": "z^2 +"}"#).unwrap_err().to_string();
    assert!(error.contains("column 6: a number, a name or a bracket is missing"), "{error}");
}

#[test]
fn a_division_by_zero_ends_an_orbit_even_on_the_side() {
    let steps = |source: &str| {
        let (points, has_ended) = orbit(&typed(source), Complex64::new(0.1, 0.1), 20);
        has_ended.then_some(points.len() - 1)
    };
    let aside = "z = pixel, n = 3: n = n - 1, x = z / n, z = z*z + pixel, |z| < 4";
    assert_eq!(steps(aside), Some(3));
    assert!(typed(aside).hybrid().is_none());
    assert_eq!(steps("z = pixel, n = 3: n = n - 1, if (n > 0), x = z / n, endif, z = z*z + pixel, |z| < 4"), None);
}
