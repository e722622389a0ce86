//! A pixel must sample the number that it samples in the program that wrote the file.

use cardioid_core::frame::{Frame, Size};
use cardioid_core::location::{Location, Set};
use cardioid_core::look::Look;
use cardioid_core::number::{Complex64, Decimal};
use cardioid_core::skew::Skew;
use cardioid_library::formats::Format;
use proptest::prelude::*;

use super::*;

const LANDSCAPE: Size = Size { width: 640, height: 480 };
const PORTRAIT: Size = Size { width: 480, height: 640 };

/// `original` takes an offset from the picture's middle, `u + iv` with v upwards, for a view `height` high.
#[track_caller]
fn assert_framed(file: &str, size: Size, height: f64, original: impl Fn(Complex64) -> Complex64) {
    let location = place(file);
    let frame = Frame::new(&location, size);
    let (across, down) = (f64::from(size.width), f64::from(size.height));
    for (x, y) in [(0.0, 0.0), (across, 0.0), (100.0, down)] {
        let expected = original(Complex64::new(x - across / 2.0, down / 2.0 - y) * height / down);
        let actual = frame.offset(x, y).to_complex();
        assert!((actual - expected).norm() < 1e-9 * height, "({x}, {y}) is {actual}, not {expected}, in\n{file}");
    }
}

fn turn(degrees: f64) -> Complex64 {
    Complex64::cis(degrees.to_radians())
}

/// Lengthens the direction at `degrees` by `factor`, and shortens the one across it as much.
fn stretch(at: Complex64, factor: f64, degrees: f64) -> Complex64 {
    let along = at * turn(-degrees);
    Complex64::new(along.re * factor, along.im / factor) * turn(degrees)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn kalles_fraktaler(zoom in 0.1..1e9f64, angle in -720.0..720.0f64) {
        let file = format!("Re: -0.5\nIm: 0.25\nZoom: {zoom}\n");
        let (height, radians) = (4.0 / zoom, angle.to_radians());
        assert_framed(&format!("{file}RotateAngle: {angle}"), LANDSCAPE, height, |at| turn(angle) * at.conj());
        assert_framed(&format!("{file}RotateAngle: {angle}\nImagPointsUp: 1"), LANDSCAPE, height, |at| turn(-angle) * at);
        assert_framed(&format!("{file}Rotate: {radians}\nRatio: 360"), LANDSCAPE, height, |at| turn(-angle) * at.conj());
        assert_framed(&format!("{file}ImageWidth: 480\nImageHeight: 640"), PORTRAIT, height, |at| at.conj());
    }

    #[test]
    fn fraktaler_and_rust_fractal(zoom in 0.1..1e9f64, angle in -720.0..720.0f64) {
        let (file, height) = (format!("[location]\nzoom = '{zoom}'\n[transform]\nrotate = {angle:?}\n"), 4.0 / zoom);
        assert_framed(&file, LANDSCAPE, height, |at| turn(angle) * at);
        assert_framed(&format!("{file}reflect = true"), LANDSCAPE, height, |at| turn(-angle) * at.conj());
        assert_framed(&format!("{file}[image]\nwidth = 480\nheight = 640"), PORTRAIT, height, |at| turn(angle) * at);
        let file = format!("real = '0'\nzoom = '{zoom}'\nrotate = {angle:?}");
        assert_framed(&file, LANDSCAPE, height, |at| turn(angle) * at.conj());
    }

    #[test]
    fn stretches(amount in -8.0..8.0f64, axis in -360.0..360.0f64, angle in -360.0..360.0f64, ratio in 20.0..4000.0f64) {
        let stretched = |at| stretch(at, amount.exp2(), axis);
        let file = format!("RotateAngle: {angle}\nStretchAngle: {axis}\nStretchAmount: {amount}\nRatio: 100\n");
        assert_framed(&file, LANDSCAPE, 4.0, |at| stretched(turn(angle) * at.conj()));
        assert_framed(&format!("{file}ImagPointsUp: 1"), LANDSCAPE, 4.0, |at| stretched(turn(angle) * at.conj()).conj());
        let file = format!("FractalType: 1\nRotate: {}\nRatio: {ratio}", angle.to_radians());
        assert_framed(&file, LANDSCAPE, 4.0, |at| turn(-angle) * Complex64::new(at.re * 360.0 / ratio, -at.im));
        let cents = 100.0 * amount;
        let file = format!("[[formula]]\n[transform]\nrotate = {angle:?}\nstretch_angle = {axis:?}\nstretch_amount = {cents:?}\n");
        assert_framed(&file, LANDSCAPE, 4.0, |at| turn(angle) * stretched(at));
        assert_framed(&format!("{file}reflect = true"), LANDSCAPE, 4.0, |at| turn(-angle) * stretched(at.conj()));
    }

    #[test]
    fn an_export_keeps_its_skew(stretch in 1.0..1e4f64, angle in 0.0..180.0f64, rotation in -179.0..179.0f64, mirror: bool) {
        let skew = Skew { angle, stretch };
        let location = Location { span: Decimal::literal("4"), aspect: Some(1.0), rotation, mirror, skew, ..Location::default() };
        let frame = Frame::new(&location, LANDSCAPE);
        for format in [Format::Json, Format::Link, Format::Kfr, Format::F3] {
            let file = format.write(&location, || 1).unwrap();
            assert_framed(&file, LANDSCAPE, 4.0, |at| frame.right * at.re - frame.down * at.im);
        }
    }

    #[test]
    fn xaos(width in 0.01..5.0f64, height in 0.01..5.0f64, angle in -720.0..720.0f64) {
        let file = format!("(initstate)(angle {angle})(view 0.1 0.2 {width} {height})");
        for size in [LANDSCAPE, PORTRAIT] {
            let shown = height.max(width * f64::from(size.height) / f64::from(size.width));
            assert_framed(&file, size, shown, |at| turn(-angle) * at.conj());
        }
    }

    #[test]
    fn fractint(magnification in 0.1..1e4f64, angle in -180.0..180.0f64, mirrored: bool) {
        let (height, sign) = (2.0 / magnification, if mirrored { -1.0 } else { 1.0 });
        let original = |at: Complex64| turn(-angle) * Complex64::new(sign * at.re, at.im);
        assert_framed(&format!("a {{ center-mag=0.1/0.2/{magnification}/{sign}/{angle} }}"), LANDSCAPE, height, original);
        let corner = |u: f64, v: f64| Complex64::new(0.1, 0.2) + original(Complex64::new(u * 2.0 / 3.0, v / 2.0) * height);
        let (first, second, third) = (corner(-1.0, 1.0), corner(1.0, -1.0), corner(-1.0, -1.0));
        let corners = [first.re, second.re, second.im, first.im, third.re, third.im].map(|part| part.to_string());
        let file = format!("a {{ corners={} }}", corners.join("/"));
        assert_framed(&file, LANDSCAPE, height, original);
        prop_assert!((place(&file).im.to_f64() - 0.2).abs() < 1e-14);
    }

    #[test]
    fn an_export_opens_as_the_same_picture(
        digits in "[0-9]{1,300}", depth in 0..9000, aspect in 0.5..2.5f64, rotation in -179.0..179.0f64, mirror: bool,
    ) {
        let re: Decimal = format!("-0.{digits}").parse().unwrap();
        let span = format!("3e-{depth}").parse().unwrap();
        let location = Location { im: -&re, re, span, aspect: Some(aspect), rotation, mirror, ..Location::default() };
        let size = Size { width: (1000.0 * aspect) as u32, height: 1000 };
        for format in [Format::Kfr, Format::F3] {
            let back = place(format.write(&location, || 777).unwrap());
            prop_assert_eq!((back.centre(), back.rotation, back.mirror), (location.centre(), rotation, mirror));
            prop_assert_eq!(back.iterations, Some(777));
            let scale = (Frame::new(&back, size).pixel / Frame::new(&location, size).pixel).to_f64();
            prop_assert!((scale - 1.0).abs() < 3e-3);
        }
    }
}

#[test]
fn four_programs_name_one_place() {
    let kalles = Location { look: Look::default(), ..place(KALLES) };
    assert_eq!(kalles.re, Decimal::literal("-0.74364388703715870475219150611477"));
    assert_eq!((&kalles.span, kalles.iterations), (&Decimal::literal("1.6e-20"), Some(12000)));
    assert_eq!(place(FRAKTALER), kalles);
    assert_eq!(place(RUST_FRACTAL), kalles);
    let fractint = place(PAR);
    assert_eq!((fractint.centre(), fractint.rotation, fractint.mirror), (kalles.centre(), 30.0, false));
    assert!((fractint.span.to_f64() / fractint.aspect.unwrap() / 1.6e-20 - 1.0).abs() < 1e-12);
}

#[test]
fn julia_sets_keep_their_constant() {
    let par = entries(PAR).unwrap().pop().unwrap().location.unwrap();
    for location in [place(XAOS), par] {
        assert_eq!((location.set, location.julia.im.to_string()), (Set::Julia, "0.7449".into()));
    }
    assert_eq!(place("(juliaseed 1 1)(formula 'mandel)").set, Set::Mandelbrot);
    assert_eq!(place("(julia #t)(plane 2)(initstate)").set, Set::Mandelbrot);
    assert_eq!(place("a { reset type=julia }").julia.im.to_string(), "0.6");
    assert!(Format::Kfr.write(&place(XAOS), || 1).unwrap_err().to_string().contains("no Julia sets"));
}

#[test]
fn what_a_file_leaves_out_has_its_program_s_default() {
    let summary = |file: &str| {
        let Location { re, span, iterations, .. } = place(file);
        format!("{re} {span} {iterations:?}")
    };
    assert_eq!(summary("program = \"fraktaler-3\""), "0 4 Some(1024)");
    assert_eq!(summary("approximation_order = 16"), "-0.75 4 Some(1000)");
    assert_eq!(summary("(initstate)"), "-0.75 2.5 Some(170)");
    assert_eq!(summary("a { maxiter=9 reset }"), "-0.5 4 Some(150)");
    assert_eq!(summary("Re: 1\nRe: 2"), "1 4 None");
}
