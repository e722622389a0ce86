//! Fractint's frames, types and formula files.

use std::fs;

use cardioid_core::frame::{Frame, Size};
use cardioid_core::number::Complex64;
use cardioid_core::typed::Recipe;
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

fn recipe(file: &str) -> Recipe {
    place(file).formula.typed().expect("it is a typed formula").recipe().clone()
}

#[test]
fn a_formula_that_is_a_built_in_step_becomes_one() {
    let entry = "a { reset type=formula formulaname=f center-mag=-1.7/0.03/20 }\nfrm:f";
    let ship =
        place(format!("{entry} {{ z = pixel: z = abs(real(z)) - flip(abs(imag(z))), z = z*z + pixel, |z| < 4 }}"));
    assert_eq!(format!("{} {} {}", ship.formula, ship.im, ship.mirror), "burning-ship -0.03 true");
    let stock = "formulafile=MandelbrotDerivatives.frm formulaname=Burning_Ship center-mag=-1.7/0.03/20";
    let stock = place(format!("a {{ reset type=formula {stock} }}"));
    assert_eq!((&stock.formula, &stock.im, stock.mirror), (&ship.formula, &ship.im, true));
    let cubic = place(format!("{entry} {{ z = 0, c = pixel: z = z^3 + c, |z| <= 100 }}"));
    assert_eq!(format!("{} {} {}", cubic.formula, cubic.im, cubic.mirror), "mandelbrot:3 0.03 false");
    assert!(place(format!("{entry} {{ z = 0.1: z = z^3 + pixel, |z| <= 100 }}")).formula.hybrid().is_none());
}

#[test]
fn a_colouring_that_follows_the_orbit_is_typed_while_the_precision_lasts() {
    assert!(recipe("a { reset outside=tdis }").source.contains("escape_time"));
    let deep = "a { reset outside=tdis center-mag=-2/0/1e20 }";
    assert!(place(deep).formula.is_quadratic() && notes(deep).contains("outside=tdis"));
}

#[test]
fn an_entry_carries_its_formula_with_its_parameters_and_comments() {
    let Recipe { name, source, parameters, functions, .. } = recipe(
        "a { reset type=formula formulaname=WAVE function=cos/Flip params=1/2/3/4/5/6/7/8/9 }\r\n\
         frm:Wave (XAXIS) [float=y] { ; by me: {2001}\r\n  z = pix\\\r\n    el:\r\n  z = fn1(z)*p5, |z| < 9 }",
    );
    assert_eq!((&*name, &*source), ("WAVE", "; by me: {2001}\n  z = pixel:\n  z = fn1(z)*p5, |z| < 9"));
    assert_eq!((parameters[1], parameters[4]), ([3.0, 4.0], [9.0, 0.0]));
    assert_eq!(functions.map(|function| function.name()), ["cos", "flip", "sinh", "cosh"]);
}

#[test]
fn formulas_are_looked_for_from_near_to_far() {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let entry = "a { reset type=formula formulafile=C:\\FRACT\\mine.frm formulaname=f }\n";
    write("library/par/a.par", entry);
    let open = || {
        let (file, named) = (root.path().join("library/par/a.par"), root.path().join("elsewhere"));
        formats::open_with(file.as_os_str(), Some(&named)).unwrap().remove(0).location
    };
    assert!(open().unwrap_err().to_string().contains("\"f\" of \"mine.frm\""));
    let places =
        ["elsewhere/deep/other.frm", "library/par/other.frm", "library/Formula/MINE.FRM", "library/par/mine.frm"];
    for (number, path) in (5..).zip(places.into_iter().chain(["library/par/a.par"])) {
        let heading = if path.ends_with(".par") { format!("{entry}frm:F") } else { "F".into() };
        write(path, &format!("{heading} {{ z = pixel: z = sin(z), |z| < {number} }}"));
        assert!(open().unwrap().formula.typed().unwrap().recipe().source.ends_with(&number.to_string()), "{path}");
    }
}

#[test]
fn a_formula_file_offers_each_of_its_formulas() {
    let file = "Dear all,\ncomment { none: of this }\nOne(XAXIS) {\n z = pixel: z = z*z*z + p1, |z| < 4 }\n\
                Two\n{ z = pixel: z = (z, |z| < 4 }\nThree [function=tan params=2/1] { type = pixel: z = fn1(z)*p1 + type, |z| < 9 }";
    let [one, two, three] = <[Found; 3]>::try_from(entries(file).unwrap()).unwrap();
    assert!(one.location.is_ok() && one.notes[0].contains("parameters"));
    assert!(two.location.unwrap_err().to_string().contains("\"Two\" has a mistake: line 1"));
    assert_eq!(three.location.unwrap().formula.typed().unwrap().recipe().parameters[0], [2.0, 1.0]);
}

#[test]
fn every_escape_time_type_opens_in_every_colouring() {
    let types = "mandel julia mandel4 julia4 manzpower julzpower burning-ship manzzpwr julzzpwr mandellambda lambda \
        barnsleym1 barnsleyj1 barnsleym2 barnsleyj2 barnsleym3 barnsleyj3 magnet1m magnet1j magnet2m magnet2j manowar \
        manowarj spider tetrate mandphoenix phoenix mandphoenixclx phoenixcplx marksmandel marksjulia cmplxmarksmand \
        cmplxmarksjul marksmandelpwr tim's_error mandelfn lambdafn manfn+zsqrd julfn+zsqrd manfn+exp julfn+exp \
        mandel(fn||fn) julia(fn||fn) manlam(fn||fn) lambda(fn||fn) fn(z)+fn(pix) fn+fn fn*fn fn*z+z fn(z*z) sqr(fn) \
        sqr(1/fn) quat quatjul hypercomplex hypercomplexj newton newtbasin complexnewton complexbasin halley sierpinski \
        popcornjul volterra-lotka unity circle dividebrot5 mandelbrotmix4";
    let colourings = [
        "",
        "inside=bof60 outside=real bailoutest=and function=exp",
        "inside=bof61 outside=tdis bailoutest=manh initorbit=-1/1e-9",
        "inside=epsiloncross potential=255/-200/0 invert=0.5 symmetry=xaxis",
        "inside=period decomp=32 bailoutest=or params=-1/-2/-3/-4/5",
        "inside=fmod outside=mult biomorph=3 proximity=-2 ranges=3/-2/40",
        "inside=atan outside=7 logmap=yes maxiter=1",
    ];
    for (kind, colouring) in types.split(' ').flat_map(|kind| colourings.map(|colouring| (kind, colouring))) {
        let found = entries(format!("a {{ reset type={kind} {colouring} }}")).unwrap().remove(0);
        assert!(found.location.is_ok(), "{kind} {colouring}: {:?}", found.location);
    }
    for kind in ["ifs", "cellular", "lsystem", "plasma", "lorenz"] {
        assert!(refusal(format!("a {{ reset type={kind} }}")).contains(&format!("the type {kind:?}")));
    }
}
