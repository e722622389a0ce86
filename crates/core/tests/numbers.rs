//! Decimals, wide floats, frames and the limits of a location.

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, LocationError};
use cardioid_core::number::{Complex64, Decimal, NumberError, Wide, WideComplex};
use dashu_int::IBig;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NUMBER: &str = "-?[0-9]{1,40}(\\.[0-9]{0,60})?(e-?[0-9]{1,2})?";

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_decimal_reads_back_what_it_writes(text in "-?[0-9]{1,40}(\\.[0-9]{0,60})?(e-?[0-9]{1,4})?") {
        prop_assert_eq!(decimal(&decimal(&text).to_string()), decimal(&text));
    }

    #[test]
    fn a_decimal_agrees_with_f64(text in NUMBER) {
        let expected: f64 = text.parse().unwrap();
        prop_assert!((decimal(&text).to_f64() - expected).abs() <= expected.abs() * f64::EPSILON);
    }

    #[test]
    fn typed_forms_mean_the_same(text in NUMBER) {
        let typed = format!("\u{feff} {}\r\n", text.replace('-', "\u{2212}").replace('.', ",").replace('e', " E"));
        prop_assert_eq!(decimal(&typed), decimal(&text));
    }

    #[test]
    fn arithmetic_is_exact(a in NUMBER, b in NUMBER) {
        let (a, b) = (decimal(&a), decimal(&b));
        prop_assert_eq!(&(&a + &b) * &(&a - &b), &(&a * &a) - &(&b * &b));
        prop_assert!(a <= b || a.to_f64() >= b.to_f64());
    }

    #[test]
    fn sums_order_and_rounding_are_those_of_integers(a in "-?[0-9]{1,30}|-?[09]{1,30}", b in "-?[0-9]{1,30}|-?[09]{1,30}", shift in 0..6u32) {
        let [x, y] = [&a, &b].map(|text| text.parse::<i128>().unwrap());
        let (unit, a, b) = (10i128.pow(shift), decimal(&format!("{a}e-{shift}")), decimal(&b));
        prop_assert_eq!(&a + &b, decimal(&format!("{}e-{shift}", x + y * unit)));
        prop_assert_eq!(&a - &b, decimal(&format!("{}e-{shift}", x - y * unit)));
        prop_assert_eq!(a.cmp(&b), x.cmp(&(y * unit)));
        prop_assert_eq!(a.rounded(0), decimal(&((x + x.signum() * (unit / 2)) / unit).to_string()));
    }

    #[test]
    fn binary_forms_are_the_nearest(digits in "-?[0-9]{1,400}", places in 0..3000usize, bits in 0..12_000usize) {
        let (value, ten, two) = (digits.parse::<IBig>().unwrap(), IBig::from(10).pow(places), IBig::ONE << bits);
        let nearest = |above: IBig, below: &IBig| (&above + (below >> 1) * above.signum()) / below;
        let fixed = decimal(&format!("{digits}e-{places}")).to_fixed(bits as i32);
        prop_assert_eq!(fixed, nearest(&value * &two, &ten));
        let expected = decimal(&format!("{}e-{places}", nearest(&value * &ten, &two)));
        prop_assert_eq!(Decimal::from_fixed(&value, bits as i32, places as i32), expected);
    }

    #[test]
    fn any_text_is_read_or_refused(text in "[-+0-9.,eE_x ]{0,12}|\\PC{0,12}") {
        if let Ok(number) = text.parse::<Decimal>() {
            prop_assert_eq!(decimal(&number.to_string()), number);
        }
    }

    #[test]
    fn seventeen_digits_keep_a_wide_float(value in -1.0..1.0, exponent in -4_000_000..100) {
        let wide = Wide::new(value, exponent);
        prop_assert_eq!(Decimal::from_wide(wide, 17).to_wide(), wide);
    }

    #[test]
    fn a_float_of_any_size_is_normalised_exactly(
        biased in prop_oneof![0..3_u64, 2042..2047_u64, 0..2047_u64],
        fraction in 1..1_u64 << 52,
    ) {
        let value = -f64::from_bits(biased << 52 | fraction);
        let (wide, complex) = (Wide::from(value), WideComplex::from(Complex64::new(0.0, value)));
        prop_assert!((0.5..1.0).contains(&-wide.mantissa));
        prop_assert_eq!(wide.to_f64(), value);
        prop_assert_eq!((complex.mantissa.im, complex.exponent), (wide.mantissa, wide.exponent));
    }

    #[test]
    fn wide_arithmetic_is_that_of_floats_at_any_scale(parts in [-9.0..9.0, -9.0..9.0, -9.0..9.0, -9.0..9.0], unit in -70_000..0) {
        let (a, b) = (Complex64::new(parts[0], parts[1]), Complex64::new(parts[2], parts[3]));
        let (wide_a, wide_b) = (WideComplex::new(a, unit), WideComplex::new(b, unit));
        prop_assert_eq!((wide_a - wide_b).in_units(unit), a - b);
        prop_assert_eq!((wide_a * wide_b).in_units(2 * unit), a * b);
        prop_assert_eq!((wide_a / wide_b).to_complex(), a / b);
    }

    #[test]
    fn a_frame_finds_a_position_again(x in 0.0..800.0, y in 0.0..600.0, rotation in -720.0..720.0, mirror: bool) {
        let location = Location { span: decimal("3e-5000"), rotation, mirror, ..Location::default() };
        let frame = Frame::new(&location, Size { width: 800, height: 600 });
        let [found_x, found_y] = frame.position(frame.offset(x, y));
        prop_assert!((found_x - x).hypot(found_y - y) < 1e-9);
    }
}

#[test]
fn what_is_not_a_number_is_refused() {
    let refusal = |text: &str| text.parse::<Decimal>().unwrap_err();
    assert_eq!(refusal(" "), NumberError::Empty);
    for text in ["-", ".", "1e", "1e-"] {
        assert_eq!(refusal(text), NumberError::Unfinished(text.into()));
    }
    for (text, stray) in [
        ("NaN", 1),
        ("inf", 1),
        ("e5", 1),
        ("1.2.3", 4),
        ("1,234.5", 6),
        ("--1", 2),
        ("0x10", 2),
        ("1_0", 2),
        ("1e5.5", 4),
    ] {
        std::assert_matches!(refusal(text), NumberError::Stray { position, .. } if position == stray, "{text}");
    }
    assert_eq!(
        refusal(&format!("0.{0}\u{41e}{0}", "1234567890".repeat(5))).to_string(),
        "\"…901234567890\u{41e}12345678901…\" is not a number: '\u{41e}' (U+041E) at character 53 does not belong"
    );
    for text in ["1e-2000001", "1e99999999999", &"7".repeat(2_000_001)] {
        assert_eq!(text.parse::<Decimal>(), Err(NumberError::TooLong));
    }
}

#[test]
fn a_million_digits_go_to_binary_and_back() {
    let text = format!("-1.{}", "1234567891".repeat(100_000));
    let number = decimal(&text);
    assert!(Decimal::from_fixed(&number.to_fixed(3_322_000), 3_322_000, 1_000_000).to_string() == text);
    assert_eq!((&(&number + &decimal("3e-1000000")) - &number).to_string(), "3e-1000000");
}

#[test]
fn a_saved_frame_is_fitted_inside_the_picture() {
    let location = Location { span: decimal("4"), aspect: Some(2.0), ..Location::default() };
    let pixel = |width, height| Frame::new(&location, Size { width, height }).pixel.to_f64();
    assert_eq!([pixel(400, 200), pixel(400, 900), pixel(900, 200)], [0.01; 3]);
}

#[test]
fn a_location_is_refused_just_past_its_limits() {
    let with_span = |span| Location { span: decimal(span), ..Location::default() }.validate();
    assert_eq!(with_span("1e-1000000"), Ok(()));
    assert_eq!(with_span("9.99e-1000001"), Err(LocationError::SpanOutOfRange));
    assert_eq!(with_span("-1"), Err(LocationError::SpanNotPositive));
    let with_iterations = |count| Location { iterations: Some(count), ..Location::default() }.validate();
    assert_eq!(with_iterations(100_000_000_000_000), Ok(()));
    assert_eq!(
        [with_iterations(0), with_iterations(100_000_000_000_001)],
        [const { Err(LocationError::Iterations) }; 2]
    );
}
