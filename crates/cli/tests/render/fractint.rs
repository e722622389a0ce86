//! Fractint's typed formulas and colourings, against its own rules in plain `f64` steps.

use std::f64::consts::{PI, TAU};
use std::fs;

use cardioid_core::number::Complex64;

use crate::Folder;
use crate::originals::{assert_drawn, slot};

const LIMIT: usize = 60;

/// The start, and each z until one fails the test. Fractint takes one step fewer than its limit.
fn orbit(start: Complex64, step: impl Fn(Complex64) -> Complex64, bailout: f64) -> Vec<Complex64> {
    std::iter::successors(Some((start, true)), |(z, goes_on)| {
        goes_on.then(|| (step(*z), step(*z).norm_sqr() < bailout))
    })
    .map(|(z, _)| z)
    .take(LIMIT)
    .collect()
}

/// `index` is the palette's, of a pixel.
#[track_caller]
fn assert_indices(settings: &str, formula: &str, index: impl Fn(Complex64) -> f64) {
    let folder = Folder::new();
    let colours: String =
        (0..256).map(slot).map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")).collect();
    fs::write(folder.path("Mine.frm"), format!("f {{\r\n{formula} }}")).unwrap();
    let frame = format!("center-mag=-0.3/0.01/0.625 maxiter={LIMIT}");
    let file = format!("a {{ reset=2004 inside=9 formulaname=f {settings} {frame} colors={colours} }}");
    assert_drawn(&folder, &file, ([-0.3, 0.01], 3.2), 0.99, |[re, im]| {
        let index = index(Complex64::new(re, im)) as usize;
        slot(if index > 255 { (index - 1) % 255 + 1 } else { index })
    });
}

/// Each colouring has the orbit without its last z if that escaped, and the outside's has that z too.
fn coloured(
    mut orbit: Vec<Complex64>,
    bailout: f64,
    inside: impl Fn(&[Complex64]) -> f64,
    outside: impl Fn(&[Complex64], Complex64) -> f64,
) -> f64 {
    match orbit.pop_if(|last| last.norm_sqr() >= bailout) {
        Some(last) => outside(&orbit, last),
        None => inside(&orbit),
    }
}

#[test]
fn colourings_that_follow_the_orbit() {
    let mandelbrot = |c| orbit(c, |z| z * z + c, 4.0);
    let nearest = |orbit: &[Complex64]| 75.0 * orbit[1..].iter().map(|z| z.norm()).fold(f64::INFINITY, f64::min);
    assert_indices("outside=real", "", |c| {
        coloured(
            mandelbrot(c),
            4.0,
            |_| 9.0,
            |orbit, z| {
                Some(orbit.len() as f64 + z.re.trunc() + 7.0)
                    .filter(|index| (1.0..=60.0).contains(index))
                    .unwrap_or(1.0)
            },
        )
    });
    assert_indices("type=manzpower params=0/0/3 inside=bof60 outside=200", "", |c| {
        coloured(orbit(c, |z| z * z * z + c, 4.0), 4.0, nearest, |_, _| 200.0)
    });
    assert_indices("potential=255/300/0", "", |c| {
        coloured(
            mandelbrot(c),
            4.0,
            |_| 9.0,
            |orbit, z| {
                f64::from((254.0 - 300.0 * (z.norm_sqr().ln() / (orbit.len() as f64 + 2.0).exp2()).sqrt()) as f32)
                    .max(1.0)
            },
        )
    });
}

#[test]
fn a_formula_from_a_file_on_an_inverted_plane() {
    let formula =
        "z = pixel + c ; c is never set\n: z = fn1(z)*p1\nif (real(z) > 0), |z| < 20.5, else, |z| < 20.5, endif";
    let settings = "type=formula function=cos params=1/0.4 invert=2/0.1/0";
    let of = |pixel: Complex64| orbit(0.1 + 2.0 / (pixel - 0.1).conj(), |z| z.cos() * Complex64::new(1.0, 0.4), 20.5);
    assert_indices(settings, formula, |pixel| coloured(of(pixel), 20.5, |_| 9.0, |orbit, _| orbit.len() as f64));
    let way = |orbit: &[Complex64], _| orbit.array_windows().map(|[from, to]| (to - from).norm()).sum::<f64>().floor();
    assert_indices(&format!("{settings} outside=tdis"), formula, |pixel| {
        Some(coloured(of(pixel), 20.5, |_| 9.0, way)).filter(|index| (1.0..=60.0).contains(index)).unwrap_or(1.0)
    });
}

#[test]
fn newton_s_basins_in_stripes() {
    assert_indices("type=newtbasin params=5/1", "", |mut z| {
        for count in 1..LIMIT {
            if (z.powu(5) - 1.0).norm_sqr() < 0.3 * PI / 5.0 {
                return 1.0 + (z.arg() * 5.0 / TAU).round().rem_euclid(5.0) + (count % 2 * 8) as f64;
            }
            z -= (z.powu(5) - 1.0) / (5.0 * z.powu(4));
        }
        9.0
    });
}
