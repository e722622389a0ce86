//! Random expressions against plain complex arithmetic, which has no optimiser.

use cardioid_core::number::Complex64;
use proptest::prelude::*;

use crate::{orbit, seeded, typed};

const PIXEL: Complex64 = Complex64::new(0.37, -0.61);
const START: Complex64 = Complex64::new(-0.43, 0.29);

type Function = (&'static str, fn(Complex64) -> Complex64);
type Operator = (&'static str, fn(Complex64, Complex64) -> Complex64);

/// None has a cut on which a rounding could land, since a real argument has an exact zero.
const FUNCTIONS: [Function; 17] = [
    ("sqr", |z| z * z),
    ("exp", Complex64::exp),
    ("sin", Complex64::sin),
    ("cos", Complex64::cos),
    ("cosxx", |z| z.cos().conj()),
    ("tan", Complex64::tan),
    ("sinh", Complex64::sinh),
    ("cosh", Complex64::cosh),
    ("tanh", Complex64::tanh),
    ("abs", |z| Complex64::new(z.re.abs(), z.im.abs())),
    ("cabs", |z| z.norm().into()),
    ("conj", |z| z.conj()),
    ("flip", |z| Complex64::new(z.im, z.re)),
    ("real", |z| z.re.into()),
    ("imag", |z| z.im.into()),
    ("ident", |z| z),
    ("-", |z| -z),
];
const OPERATORS: [Operator; 4] = [("+", |a, b| a + b), ("-", |a, b| a - b), ("*", |a, b| a * b), ("/", |a, b| a / b)];

/// Its text, and its value unless that is too large or too small on the way to be compared.
fn expression() -> impl Strategy<Value = (String, Complex64)> {
    let leaves = [("z", START), ("pixel", PIXEL), ("1", 1.0.into()), ("0", 0.0.into()), ("2.5", 2.5.into())];
    let leaves = [&leaves[..], &[("i", Complex64::I), ("(.5,-2)", Complex64::new(0.5, -2.0))]].concat();
    let tame = |z: Complex64| if z.norm() < 50.0 && !(1e-300..1e-3).contains(&z.norm()) { z } else { f64::NAN.into() };
    let leaf = prop::sample::select(leaves).prop_map(|(text, value)| (text.to_owned(), value));
    leaf.prop_recursive(5, 24, 2, move |inner| {
        let call = (prop::sample::select(&FUNCTIONS[..]), inner.clone()).prop_map(move |((name, apply), (text, z))| {
            (format!("{name}({text})"), if z.is_nan() { z } else { tame(apply(z)) })
        });
        let operation = (prop::sample::select(&OPERATORS[..]), inner.clone(), inner.clone()).prop_map(
            move |((sign, apply), (left, a), (right, b))| (format!("({left}){sign}({right})"), tame(apply(a, b))),
        );
        let power =
            (inner, 1..7).prop_map(move |((text, z), power)| (format!("({text})^{power}"), tame(z.powi(power))));
        prop_oneof![2 => call, 4 => operation, 1 => power]
    })
}

fn first_step(text: &str) -> Complex64 {
    orbit(&typed(&format!("z = ({}, {}): z = {text}, 1", START.re, START.im)), PIXEL, 1).0[1]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn optimising_keeps_an_expression_s_value((text, expected) in expression().prop_filter("wild", |(_, z)| z.is_finite())) {
        prop_assert!((first_step(&text) - expected).norm() < 1e-9, "{} for {expected}", first_step(&text));
    }

    #[test]
    fn each_inverse_undoes_its_function(re in -3.0..3.0f64, im in -3.0..3.0f64) {
        let at = |text: &str| orbit(&typed(&format!("z = pixel: z = {text}, 1")), Complex64::new(re, im), 1).0[1];
        for name in ["sin", "cos", "tan", "sinh", "cosh", "tanh"] {
            prop_assert!((at(&format!("{name}(a{name}(z))")) - at("z")).norm() < 1e-11, "{name}");
        }
        let z = at("z");
        let pairs = [("sqrt(z)", z.sqrt()), ("log(z)", z.ln()), ("z^z", z.powc(z)), ("z^-3", z.powi(-3)), ("z^2.5", z.powf(2.5))];
        for (text, expected) in [&pairs[..], &[("cotan(z)", z.tan().inv()), ("cotanh(z)", z.tanh().inv())]].concat() {
            prop_assert!((at(text) - expected).norm() < 1e-12 * expected.norm().max(1.0), "{text}");
        }
    }
}
