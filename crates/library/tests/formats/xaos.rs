//! XaoS's formulas must count what XaoS counts. The command's tests draw them.

use cardioid_core::location::{Point, Set};
use cardioid_core::number::{Complex64, Decimal};
use proptest::prelude::*;

use super::*;

const LIMIT: u32 = 30;

fn complex(re: f64, im: f64) -> Complex64 {
    Complex64::new(re, im)
}

/// z at the start and after each step, as far as `limit`, and whether a test failed.
fn orbit(location: &Location, at: Complex64, limit: u32) -> (Vec<Complex64>, bool) {
    let [re, im] = [at.re, at.im].map(|part| Decimal::from_wide(part.into(), 17));
    location.formula.typed().unwrap().orbit(location, &Point { re, im }, limit as _)
}

/// `original` gives the count of a pixel, or the limit.
#[track_caller]
fn assert_counts(commands: &str, original: impl Fn(Complex64) -> u32) {
    let location = place(format!("(initstate){commands}"));
    let mut counts = std::collections::HashSet::new();
    for index in 0..400 {
        let at = complex(f64::from(index % 20) * 0.1731 - 1.61, f64::from(index / 20) * 0.1613 - 1.53);
        let (points, has_stopped) = orbit(&location, at, LIMIT);
        let count = if has_stopped { points.len() as u32 - 2 } else { LIMIT };
        assert_eq!(count, original(at), "{commands} at {at}");
        counts.insert(count);
    }
    assert!(counts.len() > 2, "{commands}");
}

/// The steps that are taken while `stays` holds.
fn count<S: Copy>(start: S, stays: impl Fn(S) -> bool, step: impl Fn(S) -> S) -> u32 {
    std::iter::successors(Some(start), |state| Some(step(*state)))
        .take(LIMIT as usize)
        .take_while(|state| stays(*state))
        .count() as u32
}

fn is_near(z: Complex64) -> bool {
    z.norm_sqr() < 4.0
}

#[test]
fn each_formula_starts_and_stops_as_there() {
    let (zero, seed) = (Complex64::ZERO, complex(-0.6, 1.1));
    let barnsley = |z: Complex64, c: Complex64| (z - z.re.signum()) * c;
    assert_counts("(formula 'barnsley)", |at| count(at, is_near, |z| barnsley(z, seed)));
    assert_counts("(formula 'barnsley)(julia #f)(perturbation 0.3 0.1)", |at| {
        count(complex(0.3, 0.1), is_near, |z| barnsley(z, at))
    });
    assert_counts("(perturbation 0.3 0.1)(bailout 9)", |at| {
        count(at + complex(0.3, 0.1), |z| z.norm_sqr() < 9.0, |z| z * z + at)
    });
    assert_counts("(formula 'phoenix)", |at| {
        count((at, zero), |(z, _)| is_near(z), |(z, old)| (z * z + 0.56667 - 0.5 * old, z))
    });
    assert_counts("(formula 'octo)(perturbation 0 0.025)", |at| {
        count((at, zero), |(_, w)| is_near(w), |(z, w)| (z * z * z + w, z + complex(0.0, 0.025)))
    });
    assert_counts("(formula 'mlambda)", |at| count(complex(0.5, 0.0), is_near, |z| at * z * (1.0 - z)));
    assert_counts("(formula 'manowar)(julia #t)(juliaseed 0.03 0.01)", |at| {
        count((at, at), |(z, _)| is_near(z), |(z, old)| (z * z + old + complex(0.03, 0.01), z))
    });
    assert_counts("(formula 'carpet)", |at| {
        let is_middle = |z: Complex64| [z.re, z.im].iter().all(|part| (1.0..2.0).contains(&(3.0 * part)));
        let start = if [at.re, at.im].iter().all(|part| (0.0..1.0).contains(part)) { at } else { complex(0.5, 0.5) };
        count(start, |z| !is_middle(z), |z| complex((3.0 * z.re).fract(), (3.0 * z.im).fract()))
    });
}

#[test]
fn a_plane_maps_the_pixel_first() {
    let lambda = |at: Complex64| at / 2.0 - at * at / 4.0;
    assert_counts("(plane 2)", |at| count(at.inv() + 0.25, is_near, |z| z * z + at.inv() + 0.25));
    assert_counts("(plane 5)", |at| count(lambda(at.inv() + 1.0), is_near, |z| z * z + lambda(at.inv() + 1.0)));
    assert_counts("(julia #t)(juliaseed -1 0)(plane 1)", |at| count(at.inv(), is_near, |z| z * z - 1.0));
}

#[test]
fn a_user_formula_has_its_own_functions_and_grammar() {
    type Step = fn(Complex64) -> Complex64;
    let steps: [(&str, Step); 8] = [
        ("COSH(Z^3 + C)SINH(Z^1.2)", |z| (z * z * z + z).cosh() * z.powf(1.2).sinh()),
        ("(0.8+0.4i)z^2^1.5 - -c", |z| complex(0.8, 0.4) * (z * z).powf(1.5) + z),
        ("-z^2 + (-2^2) + z^-1", |z| -z * z + 4.0 + z.inv()),
        ("logn(5;z) + log10(z) + pi_2", |z| z.ln() / 5f64.ln() + z.log10() + std::f64::consts::FRAC_PI_2),
        ("rtni(z;12;6)(1-z)", |z| -z.powf(1.0 / 12.0) * (1.0 - z)),
        ("abs(z) + {1;-2e-1}rabs(z) + i*im(z)", |z| z.norm() + complex(1.0, -0.2) * z.re.abs() + Complex64::I * z.im),
        ("powd(z;1.5+i) + sqr(z)", |z| z.powf(1.5) + z.powc(z)),
        ("1/2z + n + p", |z| z / 2.0 + 1.0),
    ];
    let at = complex(-0.7, 0.4);
    for (text, step) in steps {
        let location = place(format!("(initstate)(usrform \"{text}\")"));
        assert!((orbit(&location, at, 1).0[1] - step(at)).norm() < 1e-9, "{text}");
    }
    assert_counts(r#"(formula 'user)(usrform "z^2+c-0.2p")(usrformInit "c/2")"#, |at| {
        let step = |(z, w, old): (Complex64, Complex64, Complex64)| (w * w + at - 0.2 * old, z);
        count(
            (at, at / 2.0, Complex64::ZERO),
            |(z, ..)| is_near(z),
            |state| (step(state).0, step(state).0, step(state).1),
        )
    });
}

#[test]
fn what_is_a_built_in_opens_as_one() {
    for commands in ["(formula 'user)", r#"(usrform "POWI(RABS(Z)+I*RABS(IM(Z));2)+C")(usrformInit "")"#] {
        assert_eq!(place(format!("(initstate){commands}")).formula.to_string(), "burning-ship");
    }
    assert!(place("(formula 'mandel3)(julia #t)(perturbation 1 1)").formula.hybrid().is_some());
    assert!(place("(formula 'mandel3)(perturbation 1 1)").formula.hybrid().is_none());
}

#[test]
fn a_formula_brings_its_own_view_and_set() {
    let location = place("(view 1 1 1 1)(angle 30)(juliaseed 1 1)(formula 'barnsley3)");
    assert_eq!((location.set, location.rotation, location.aspect), (Set::Julia, 0.0, Some(2.5 / 3.5)));
    assert_eq!([location.re, location.julia.im].map(|part| part.to_string()), ["0", "0.4"]);
}

#[test]
fn every_formula_opens_in_every_colouring() {
    let names = "mandel mandel3 mandel4 mandel5 mandel6 mandel9 mbar newton newton4 barnsley barnsley2 barnsley3 symbarn octo \
        phoenix magnet magnet2 trice catseye mlambda manowar spider beryl sier goldsier carpet carpet4 koch circle7 clock \
        hornflake user";
    for (name, mode) in names.split_whitespace().flat_map(|name| (0..12).map(move |mode| (name, mode))) {
        let location = place(format!("(formula '{name})(plane 1)(outcoloring {mode})(incoloring {})", 11 - mode));
        assert!(location.formula.typed().is_some() && location.look.layers.len() == 1, "{name} {mode}");
    }
}

#[test]
fn a_damaged_user_formula_is_named() {
    for (text, words) in [
        ("z^2+", "(usrform): it ends too soon"),
        ("z^2)+c", "\")\" at character 4"),
        ("pow(z)", "pow takes 2 values"),
        ("rand(z)", "a user formula with \"rand\""),
        (&"(".repeat(100), "brackets within"),
        (&format!("{}z{}", "sqr(".repeat(20), ")".repeat(20)), "too long"),
    ] {
        let message = refusal(format!("(initstate)(usrform \"{text}\")"));
        assert!(message.contains(words), "{text}: {message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_user_formula_is_only_ever_an_expression(text in r"(z|c|p|n|i|2|\.5|[-+*/^(){};:=|<é$]|sin\(|pow\(){1,12}") {
        if let Ok(mut found) = entries(format!("(initstate)(plane 1)(usrform \"{text}\")")) {
            prop_assert!(found.remove(0).location.unwrap().formula.typed().is_some());
            prop_assert!(!text.contains([':', '=', '|', '<', 'é', '$']));
        }
    }
}
