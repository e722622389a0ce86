//! Built-in formulas as text and as arithmetic, and skews as linear maps.

use cardioid_core::formula::{Hybrid, Opcode, Pair, Part, Step, Tangent, Turn};
use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::Location;
use cardioid_core::number::{Complex64, WideMatrix};
use cardioid_core::skew::{Orientation, Skew};
use proptest::prelude::*;

fn number() -> impl Strategy<Value = Complex64> {
    (-1.2..1.2, -1.2..1.2).prop_map(|(re, im)| Complex64::new(re, im))
}

fn step() -> impl Strategy<Value = Step> {
    let opcode = (0..8, -400f32..400.0).prop_map(|(kind, degrees)| match kind {
        0 | 1 => Opcode::Fold([Part::Re, Part::Im][kind as usize]),
        2 | 3 => Opcode::Negate([Part::Re, Part::Im][kind as usize - 2]),
        4 => Opcode::Turn(Turn::new(degrees).unwrap()),
        5 => Opcode::Square,
        6 => Opcode::Store,
        _ => Opcode::Multiply,
    });
    prop::collection::vec(opcode, 1..9).prop_filter_map("a power from 2 to 16", |opcodes| Step::new(opcodes).ok())
}

#[test]
fn the_five_steps_are_as_defined_at_every_power() {
    let (z, c) = (Complex64::new(-0.83, -0.61), Complex64::new(0.2, -0.3));
    let folded = |z: Complex64| Complex64::new(z.re.abs(), z.im.abs());
    for power in 2..=16 {
        let raised = z.powu(power);
        for (name, expected) in [
            ("Mandelbrot", raised),
            (" burning_ship ", folded(z).powu(power)),
            ("TRICORN", z.conj().powu(power)),
            ("celtic", Complex64::new(raised.re.abs(), raised.im)),
            ("buffalo", folded(raised)),
        ] {
            let step: Step = format!("{name}: {power}").parse().unwrap();
            assert!((step.next(z, c) - expected - c).norm() < 1e-13 && step.power() == power, "{name}:{power}");
        }
    }
}

#[test]
fn a_wrong_formula_is_refused_by_its_cause() {
    let (many_steps, many_opcodes) = (["tricorn"; 17].join(","), "absx ".repeat(33) + "sqr add");
    for (text, cause) in [
        ("ship", "no formula named \"ship\""),
        ("tricorn:17", "from 2 to 16, not 17"),
        ("tricorn:2.5", "not \"2.5\""),
        ("absx add", "not 1"),
        ("sqr rot{inf} add", "\"rot{inf}\" is no opcode"),
        (&many_steps, "not 17"),
        (&many_opcodes, "at most 32"),
    ] {
        let refusal = text.parse::<Hybrid>().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_hybrid_is_read_back_from_its_text(steps in prop::collection::vec(step(), 1..=16)) {
        let hybrid = Hybrid::new(steps).unwrap();
        prop_assert_eq!(hybrid.to_string().parse(), Ok(hybrid));
    }

    #[test]
    fn a_step_scales_by_its_power_and_has_the_derivative_of_its_differences(
        step in step(), z in number(), c in number(), along in number(),
    ) {
        let size = step.next(z, Complex64::ZERO).norm();
        prop_assert!((size - z.norm().powi(step.power() as i32)).abs() <= 1e-5 * size);
        let mut tangent = Tangent { value: Pair::from(z), derivatives: [along.into()] };
        tangent.step(step.opcodes(), c.into(), &[Complex64::I]);
        let difference = (step.next(z + along * 1e-8, c + Complex64::I * 1e-8) - step.next(z, c)) * 1e8;
        prop_assert!((Complex64::from(tangent.derivatives[0]) - difference).norm() < 1e-5 * (1.0 + difference.norm()));
    }

    #[test]
    fn a_frame_gives_back_its_orientation_and_its_positions(
        rotation in 1.0..359.0, mirror: bool, angle in 1.0..179.0, bits in 0.1..20.0f64, x in 0.0..300.0,
    ) {
        let skew = Skew { angle, stretch: bits.exp2() };
        let frame = Frame::new(&Location { rotation, mirror, skew, ..Location::default() }, Size { width: 300, height: 200 });
        let found = Orientation::of(frame.right * 3.0, frame.down * 3.0).unwrap();
        let errors = [found.pixel - 3.0, found.rotation - rotation, found.skew.angle - angle, found.skew.stretch.log2() - bits];
        prop_assert!(found.mirror == mirror && errors.iter().all(|error| error.abs() < 1e-6), "{found:?}");
        let [back_x, back_y] = frame.position(frame.offset(x, 7.0));
        prop_assert!((back_x - x).hypot(back_y - 7.0) < 1e-6);

        let map = WideMatrix::new([frame.right, frame.down], -5000);
        prop_assert!((map.norm().log2() + 5000.0 - bits / 2.0).abs() < 1e-9);
        let [first, second] = (map.inverse().unwrap() * map).in_units(0);
        prop_assert!((first - 1.0).norm() + (second - Complex64::I).norm() < 1e-8);
    }
}
