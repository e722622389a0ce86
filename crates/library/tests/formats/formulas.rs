//! Each program's way to spell a formula must iterate what that program iterates.

use cardioid_core::formula::{Formula, Hybrid, Named, Opcode, Part, Step, Turn};
use cardioid_core::location::Set;
use cardioid_core::number::Complex64;
use cardioid_core::skew::Skew;
use cardioid_library::formats::field::{Field, Typed};
use cardioid_library::formats::{Format, formula};
use proptest::prelude::*;

use super::*;

const SQUARE: &str = "0,0,0,0,2,1,0;0,0,0,0,0,0,0;0";
const SHIP: &str = "1,1,0,0,2,1,0;0,0,0,0,0,0,0;0";

fn hybrid_file(hybrid: &str) -> String {
    format!("FractalType: 1\nUseHybridFormula: 1\nHybridFormula: {hybrid}")
}

/// Off every axis and diagonal, and between each two of them up to the sixteenth power's.
fn probes() -> impl Iterator<Item = Complex64> {
    (0..67).map(|index| Complex64::from_polar(1.05, 0.01 + 0.094 * f64::from(index)))
}

#[track_caller]
fn assert_iterates(location: &Location, original: impl Fn(Complex64) -> Complex64) {
    let step = &location.formula.hybrid().unwrap().steps()[0];
    for z in probes() {
        assert!((step.next(z, Complex64::ZERO) - original(z)).norm() < 1e-12, "{step} at {z}");
    }
}

fn abs(z: Complex64) -> Complex64 {
    Complex64::new(z.re.abs(), z.im.abs())
}

#[test]
fn every_reader_opens_what_steps_can_spell() {
    for (file, expected) in [
        ("FractalType: 1\nPower: 3", "burning-ship:3"),
        ("FractalType: 0\nPower: 10", "mandelbrot:10"),
        ("FractalType: 7\nPower: 5", "perpendicular-ship"),
        ("FractalType: 69\nFactorAR: 1\nFactorAI: 0", "burning-ship"),
        (&hybrid_file(&format!("0/2|{SQUARE}/1|{SHIP}")), "mandelbrot,mandelbrot,burning-ship"),
        (&hybrid_file(&format!("0/5000|{SQUARE}/3|{SQUARE}")), "mandelbrot"),
        (&hybrid_file(&format!("1/1|{SQUARE}/1|{SHIP}")), "burning-ship"),
        (&hybrid_file(&format!("1/1|{SHIP}/1|{SHIP}/2|{SQUARE}")), "mandelbrot,burning-ship,mandelbrot"),
        (&hybrid_file(&format!("0/1|{SQUARE}|{SQUARE}")), "mandelbrot:4"),
        (&hybrid_file(&format!("0/1|{SQUARE}|1,1,0,0,1,1,0;0,0,0,0,0,0,0;0")), "buffalo"),
        ("[[formula]]\n[[formula]]\nabs_x = true\nabs_y = true\npower = 3", "mandelbrot,burning-ship:3"),
        ("[[formula]]\nneg_y = true", "tricorn"),
        ("[[formula]]\nabs_x = true\nopcodes = 'sqr rot{-1} add'", "sqr rot{-1} add"),
        (&"[[formula]]\n[[formula]]\nneg_y = true\n".repeat(20), "mandelbrot,tricorn"),
        ("real = '0'\nfractal_type = 'BurningShip'\nfractal_power = 3", "burning-ship"),
        ("real = '0'\nfractal_power = 3", "mandelbrot:3"),
        ("real = '0'\nphases = 'm, burning_ship,pbs'", "mandelbrot,burning-ship,perpendicular-ship"),
        ("real = '0'\nphases = ['mandelbrot', 'tricorn']", "mandelbrot,tricorn"),
        ("real = '0'\nphases = 'celtic'\nopcodes = 'sqr add absx absy sqr add'", "mandelbrot,burning-ship"),
        ("Formula: Burning ship\nLocation:\n\tRe: -1.4\n\tIm: 0.08\n\tSize: 0.01", "burning-ship"),
        ("A {\nmapping:\n  center=0/0\nformula:\n  entry=\"Mandelbrot\" p_power=5/0\n}", "mandelbrot:5"),
        ("(initstate)(formula 'mandel9)", "mandelbrot:9"),
        ("(formula 'mbar)(julia #t)", "tricorn"),
        ("My Burning Ship find\nRe: -1.4\nIm: 0.08\nZoom: 9", "burning-ship"),
        ("In the perpendicular burning ship\nRe: -1.4\nIm: 0.08", "perpendicular-ship"),
        ("Formula: Celtic\nSet: Mandelbrot\nRe: -1.4\nIm: 0.08", "celtic"),
        ("A Multibrot at Re = -1.4, Im = 0.08, power = 3", "mandelbrot:3"),
        (r#"{"formula": "Mandelbrot:3, burning ship"}"#, "mandelbrot:3,burning-ship"),
        (r#"{"formula": "tricorn", "power": 4}"#, "tricorn:4"),
        (r#"{"formula": "z^2 + c", "power": 2}"#, "mandelbrot"),
        (r#"{"re": 0, "im": 0, "span": 1, "set": "buffalo"}"#, "buffalo"),
    ] {
        assert_eq!(place(file).formula.to_string(), expected, "{file}");
    }
    let julia = place(r#"{"set": "Burning Ship Julia set"}"#);
    assert_eq!((julia.set, julia.formula.to_string()), (Set::Julia, "burning-ship".into()));
}

#[test]
fn numbered_formulas_have_their_signs() {
    type Map = fn(f64, f64) -> [f64; 2];
    fn quartic(x: f64, y: f64) -> f64 {
        x.powi(4) + y.powi(4) - 6.0 * x * x * y * y
    }
    let formulas: [(u32, u32, Map); 7] = [
        (2, 2, |x, y| [(x * x - y * y).abs(), 2.0 * (x * y).abs()]),
        (4, 3, |x, y| [x * (3.0 * y * y - x * x), y * (3.0 * x * x - y * y)]),
        (6, 2, |x, y| [x * x - y * y, -2.0 * x.abs() * y]),
        (9, 2, |x, y| [(x * x - y * y).abs(), -2.0 * x * y.abs()]),
        (10, 3, |x, y| [x.abs() * (x * x - 3.0 * y * y), -(y * (3.0 * x * x - y * y)).abs()]),
        (23, 4, |x, y| [quartic(x, y), -4.0 * x * y * (x * x - y * y).abs()]),
        (37, 4, |x, y| [quartic(x, y).abs(), 4.0 * x * (y * (x * x - y * y)).abs()]),
    ];
    for (kind, power, map) in formulas {
        let original = |z: Complex64| Complex64::new(map(z.re, z.im)[0], map(z.re, z.im)[1]);
        assert_iterates(&place(format!("FractalType: {kind}\nPower: {power}")), original);
    }
    for (kind, plain, folded) in [(33, 2, 2), (40, 3, 3), (55, 1, 2), (62, 3, 2), (65, 2, 4), (67, 4, 2), (68, 5, 1)] {
        assert_iterates(&place(format!("FractalType: {kind}")), |z| z.powu(plain) * abs(z).powu(folded));
    }
}

#[test]
fn an_imagina_file_is_read_in_hexadecimal() {
    let location = place(
        "Formula: Mandelbrot\r\nLocation:\r\n\tRe: -1.c\r\n\tIm: 0.08\r\n\tSize: 1.8@-2\r\n\tIterations: 1024\r\n",
    );
    let numbers = [&location.re, &location.im, &location.span].map(ToString::to_string);
    assert_eq!(numbers, ["-1.75", "0.03125", "0.01171875"]);
    assert_eq!((location.aspect, location.mirror, location.iterations), (Some(1.0), false, Some(1024)));
    let deep = place(format!("Location:\n\tRe: 0.{}\n\tIm: 0\n\tSize: 1@-490", "5".repeat(500)));
    assert!(deep.re.to_string().starts_with(&format!("0.{}", "3".repeat(600))));
}

#[test]
fn pasted_coordinates_keep_the_formula_unless_they_name_one() {
    let skew = Skew { angle: 30.0, stretch: 4.0 };
    let current = Location { formula: "celtic".parse().unwrap(), skew, ..Location::default() };
    let pasted = |text: &str| match Field::Re.read(text, &current).unwrap() {
        Typed::Coordinates(place) => (place.location.formula.to_string(), place.location.skew),
        other => panic!("{other:?}"),
    };
    assert_eq!(pasted("-0.5 + 0.1i"), ("celtic".into(), skew));
    assert_eq!(pasted("Tricorn at re = -0.5, im = 0.1"), ("tricorn".into(), Skew::NONE));
}

#[test]
fn a_skew_is_typed_as_a_stretch_and_an_angle() {
    let skew =
        |text: &str| formula::skew(text).map(|skew| (skew.stretch, skew.angle)).map_err(|cause| cause.to_string());
    assert_eq!([skew("2,45"), skew("2,5; -30"), skew("0.25, 10")], [(2.0, 45.0), (2.5, -30.0), (4.0, 100.0)].map(Ok));
    assert_eq!(skew("None"), Ok((1.0, 0.0)));
    assert!(skew("4").unwrap_err().contains("such as 4,30") && skew("0,0").unwrap_err().contains("stretch between"));
    assert_eq!(place(r#"{"span": 1, "skew": {"Stretch": "3"}}"#).skew, Skew { angle: 0.0, stretch: 3.0 });
}

#[test]
fn a_typed_formula_is_read_as_text_or_whole() {
    let typed = place(r#"{"formula": "z^3 - z + c", "re": 0, "im": 0, "span": 3}"#);
    assert_eq!(typed.formula.typed().unwrap().recipe().source, "z^3 - z + c");
    let imported = place("(formula 'newton)(plane 2)(perturbation 0.3 -0.1)");
    for (location, format) in [typed, imported].iter().flat_map(|one| [(one, Format::Json), (one, Format::Link)]) {
        assert_eq!(&place(format.write(location, || 1).unwrap()), location);
    }
    assert!(refusal(r#"{"formula": {"source": "z^^2"}}"#).contains("column"));
}

#[test]
fn named_formulas_are_exported_as_themselves() {
    for (named, power) in Named::ALL.iter().flat_map(|named| [2, 3, 5, 11].map(|power| (named, power))) {
        let location = Location { formula: Hybrid::from(named.step(power).unwrap()).into(), ..Location::default() };
        for format in [Format::Kfr, Format::F3] {
            assert_eq!(place(format.write(&location, || 1).unwrap()).formula, location.formula);
        }
    }
    let kfr =
        |formula: &str| Format::Kfr.write(&Location { formula: formula.parse().unwrap(), ..Location::default() }, || 1);
    assert!(kfr("burning-ship:3").unwrap().contains("FractalType: 1\r\nPower: 3\r\nUseHybridFormula: 0"));
    assert!(kfr("mandelbrot,mandelbrot,burning-ship").unwrap().contains(&format!("0/2|{SQUARE}/1|{SHIP}\r\n")));
    assert!(kfr("z^2 + c").unwrap().contains("FractalType: 0\r\nPower: 2\r\nUseHybridFormula: 0"));
    assert!(kfr("sin(z) + c").unwrap_err().to_string().contains("no typed formulas"));
    assert!(kfr("store sqr absx mul").unwrap_err().to_string().contains("\"store sqr absx mul add\""));
    assert!(kfr("heart,celtic,heart,celtic,buffalo").unwrap_err().to_string().contains("has 5"));
}

fn steps() -> impl Strategy<Value = Step> {
    let parts = [Part::Re, Part::Im];
    let mut opcodes = vec![Opcode::Square, Opcode::Square, Opcode::Store, Opcode::Multiply];
    opcodes.extend(parts.map(Opcode::Fold).into_iter().chain(parts.map(Opcode::Negate)));
    opcodes.extend([-1.0, 30.0, 200.5].map(|degrees| Opcode::Turn(Turn::new(degrees).unwrap())));
    prop::collection::vec(prop::sample::select(opcodes), 1..7).prop_filter_map("a power", |list| Step::new(list).ok())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_product_of_terms_opens_as_itself_or_not_at_all(flags: [[bool; 4]; 2], powers in [0..7u32, 1..7u32]) {
        let term = |index: usize| {
            let [a, b, c, d] = flags[index].map(u8::from);
            format!("{a},{b},{c},{d},{},1,0", powers[index])
        };
        let value = |index: usize, z: Complex64| {
            let part = |value: f64, part: usize| {
                (if flags[index][part] { value.abs() } else { value }) * if flags[index][part + 2] { -1.0 } else { 1.0 }
            };
            Complex64::new(part(z.re, 0), part(z.im, 1)).powu(powers[index])
        };
        match entries(hybrid_file(&format!("0/1|{};{};2|{}", term(0), term(1), SQUARE.replace('2', "1")))) {
            Ok(mut found) => assert_iterates(&found.remove(0).location.unwrap(), |z| value(0, z) * value(1, z)),
            Err(_) => prop_assert!(powers[0] != powers[1] || flags[0][..2] != flags[1][..2]),
        }
    }

    #[test]
    fn any_step_is_exported_as_itself_or_refused_by_name(step in steps()) {
        let location = Location { formula: Formula::from(Hybrid::from(step.clone())), ..Location::default() };
        for format in [Format::Json, Format::Link, Format::F3] {
            prop_assert_eq!(&place(format.write(&location, || 1).unwrap()).formula, &location.formula);
        }
        match Format::Kfr.write(&location, || 1) {
            Ok(text) => assert_iterates(&place(text), |z| step.next(z, Complex64::ZERO)),
            Err(cause) => {
                prop_assert!(step.opcodes().contains(&Opcode::Multiply) && cause.to_string().contains(&step.to_string()));
            }
        }
    }
}
