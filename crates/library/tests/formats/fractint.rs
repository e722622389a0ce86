//! Fractint's frames, types and formula files.

use cardioid_core::frame::{Frame, Size};
use cardioid_core::number::Complex64;
use proptest::prelude::*;

use super::*;

/// The top left, bottom right and bottom left of a 4:3 picture.
fn corners(location: &Location) -> [Complex64; 3] {
    let frame = Frame::new(location, Size { width: 640, height: 480 });
    let centre = location.centre().to_wide().to_complex();
    [(0.0, 0.0), (640.0, 480.0), (0.0, 480.0)].map(|(x, y)| centre + frame.offset(x, y).to_complex())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_stretched_and_skewed_frame_fills_the_screen(
        stretch in prop_oneof![0.01..0.5f64, 1.5..90.0f64, -9.0..-1.5f64], angle in -180.0..180.0f64, skew in -80.0..80.0f64,
    ) {
        let (height, width) = (0.25, 0.25 / (0.75 * stretch));
        let slide = height * skew.to_radians().tan();
        let expected = [(slide - width, height), (width - slide, -height), (-width - slide, -height)]
            .map(|(x, y)| Complex64::new(0.1, 0.2) + Complex64::new(x, y) * Complex64::cis(-angle.to_radians()));
        let [first, second, third] = expected;
        let six = [first.re, second.re, second.im, first.im, third.re, third.im].map(|part| part.to_string());
        for frame in [format!("center-mag=0.1/0.2/4/{stretch}/{angle}/{skew}"), format!("corners={}", six.join("/"))] {
            let plain = corners(&place(format!("a {{ reset=2004 {frame} }}")));
            // Its ship is ours upside down.
            let ship = corners(&place(format!("a {{ reset=2004 type=burning-ship {frame} }}")));
            for index in 0..3 {
                prop_assert!((plain[index] - expected[index]).norm() < 1e-9, "{frame}");
                prop_assert!((ship[index] - expected[index].conj()).norm() < 1e-9, "{frame}");
            }
        }
    }
}

#[test]
fn the_shape_of_a_real_screen_is_no_stretch() {
    let shape = |settings: &str| {
        let location = place(format!("a {{ {settings} }}"));
        format!("{:.2} {:.2}", location.aspect.unwrap(), location.skew.stretch)
    };
    assert_eq!(shape("reset=2004 center-mag=0/0/1/0.75"), "1.78 1.00");
    assert_eq!(shape("reset=2004 center-mag=0/0/1/1.2"), "1.33 1.20");
    assert_eq!(shape("reset=2004 center-mag=0/0/1/2 viewwindows=4.2/1.5/yes/0/0"), "0.67 1.00");
    assert_eq!(shape("reset=101 center-mag=0/0/1/1.2"), "1.11 1.00");
}

#[test]
fn whole_powers_are_built_in_steps() {
    for (settings, formula) in [
        ("type=mandel4", "mandelbrot:4"),
        ("type=julia4", "mandelbrot:4"),
        ("type=manzpower params=0/0/7", "mandelbrot:7"),
        ("type=JulZpower params=0.1/0.2/16/0", "mandelbrot:16"),
        ("type=burning-ship params=0/0/3", "burning-ship:3"),
    ] {
        assert_eq!(place(format!("a {{ reset {settings} }}")).formula.to_string(), formula);
    }
}
