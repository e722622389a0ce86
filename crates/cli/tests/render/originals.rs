//! Other programs' files are drawn as those programs' own formulas draw them, here in plain `f64` steps.

use std::f64::consts::{PI, TAU};
use std::fs;

use cardioid_core::number::Complex64;

use crate::Folder;

const WIDTH: u32 = 120;
const HEIGHT: u32 = 90;
type Point = [f64; 2];
type Colour = [u8; 3];

/// A view's centre, and its height, which is negative if the imaginary axis points down.
type View = (Point, f64);
const HOME: View = ([-0.5, 0.01], 4.0);
const VALLEY: View = ([-0.745, 0.11], 0.02);

/// The steps from `z` until |z|² exceeds the bailout, and z then.
fn escape([mut x, mut y]: Point, [re, im]: Point, bailout: f64, limit: u32) -> Option<(f64, Point)> {
    (0..limit).find_map(|steps| {
        let escaped = (x * x + y * y > bailout).then_some((steps.into(), [x, y]));
        (x, y) = (x * x - y * y + re, 2.0 * x * y + im);
        escaped
    })
}

/// At least this share of the pixels is within 4/255 of the original's. The rest lie on the edges of bands, or are so
/// near the set that rounding decides them.
#[track_caller]
pub fn assert_drawn(
    folder: &Folder,
    file: &str,
    (centre, height): View,
    least: f64,
    original: impl Fn(Point) -> Colour,
) {
    fs::write(folder.path("file"), file).unwrap();
    let picture = folder.picture(&format!("file --size {WIDTH}x{HEIGHT} --samples 1 --backend cpu"));
    let (mut alike, mut colours) = (0.0, std::collections::HashSet::new());
    for (column, row, pixel) in picture.enumerate_pixels() {
        let offset = |place: u32, side: u32| (f64::from(place) + 0.5 - f64::from(side) / 2.0) / f64::from(HEIGHT);
        let expected =
            original([centre[0] + offset(column, WIDTH) * height.abs(), centre[1] - offset(row, HEIGHT) * height]);
        alike += f64::from(pixel.0.iter().zip(expected).all(|(own, expected)| own.abs_diff(expected) <= 4));
        colours.insert(expected);
    }
    let share = alike / f64::from(WIDTH * HEIGHT);
    println!("{share:.4} of {file:.90}");
    assert!(share >= least && colours.len() > 4, "{share} alike, in {} colours: {file}", colours.len());
}

fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    [0, 1, 2].map(|part| (f64::from(from[part]) * (1.0 - share) + f64::from(to[part]) * share) as u8)
}

/// `value` is of the smooth count, and of the distance in pixels.
#[track_caller]
fn assert_kalles(settings: &str, least: f64, value: impl Fn(f64, f64) -> f64) {
    const KEYS: [Colour; 3] = [[250, 20, 10], [10, 200, 40], [30, 60, 220]];
    let file = format!(
        "{settings}\nRe: -0.745\nIm: 0.11\nZoom: 200\nIterations: 3000\nImageWidth: {WIDTH}\nImageHeight: {HEIGHT}\n\
         Colors: 10,20,250,40,200,10,220,60,30,\nInteriorColor: 90,80,70,\nColorOffset: 300"
    );
    assert_drawn(&Folder::new(), &file, (VALLEY.0, -VALLEY.1), least, |c| {
        let Some((steps, [x, y])) = escape(c, c, 1e8, 3000) else { return [70, 80, 90] };
        let (mut z, mut slope) = (c, [1.0, 0.0]);
        for _ in 0..steps as u32 {
            slope = [2.0 * (z[0] * slope[0] - z[1] * slope[1]) + 1.0, 2.0 * (z[0] * slope[1] + z[1] * slope[0])];
            z = [z[0] * z[0] - z[1] * z[1] + c[0], 2.0 * z[0] * z[1] + c[1]];
        }
        let size = x.hypot(y);
        let pixels = size * size.ln() / slope[0].hypot(slope[1]) * f64::from(HEIGHT) / VALLEY.1;
        let along = (value(steps + 1.0 - (size.ln() / 1e4f64.ln()).log2(), pixels) + 300.0) % 1024.0 * 3.0 / 1024.0;
        mix(KEYS[along as usize], KEYS[(along as usize + 1) % 3], ((along.fract() - 0.5) * PI).sin() / 2.0 + 0.5)
    });
}

#[test]
fn kalles_fraktaler() {
    assert_kalles("IterDiv: 0.05", 0.99, |count, _| count / 0.05);
    assert_kalles("IterDiv: 0.0625\nFlat: 1", 0.97, |count, _| count.floor() / 0.0625);
    assert_kalles("IterDiv: 0.5\nSmooth: 0", 0.99, |count, _| (count / 0.5).floor());
    assert_kalles("ColorMethod: 1\nIterDiv: 0.05", 0.99, |count, _| count.sqrt() / 0.05);
    assert_kalles("ColorMethod: 3\nIterDiv: 0.01", 0.99, |count, _| count.ln() / 0.01);
    assert_kalles("ColorMethod: 9\nIterDiv: 0.001", 0.99, |count, _| count.ln_1p().ln_1p() / 0.001);
    let slope = |pixels: f64| f64::from(WIDTH) / 640.0 / pixels;
    assert_kalles("ColorMethod: 7\nDifferences: 7\nIterDiv: 0.01", 0.9, |_, pixels| slope(pixels).ln_1p() / 0.01);
}

/// No two neighbours are alike.
pub fn slot(index: usize) -> Colour {
    [index * 37, index * 101 + 50, 255 - index].map(|part| part as u8)
}

/// `index` is of the count and the last z.
#[track_caller]
fn assert_fractint(settings: &str, view: View, bailout: f64, least: f64, index: impl Fn(f64, Point) -> f64) {
    let (folder, ([re, im], height)) = (Folder::new(), view);
    let lines = (0..256).map(slot).map(|[red, green, blue]| format!("{red} {green} {blue}\r\n"));
    fs::create_dir(folder.path("Maps")).unwrap();
    fs::write(folder.path("Maps/SLOTS.MAP"), lines.collect::<String>()).unwrap();
    let frame = format!("center-mag={re}/{im}/{}", 2.0 / height);
    let file = format!("a {{ reset=2004 {settings} {frame} maxiter=2000 inside=9 colors=@slots.map }}");
    assert_drawn(&folder, &file, view, least, |point| {
        let (z, c) = match settings.contains("julia") {
            true => {
                ([point[0] * point[0] - point[1] * point[1] - 0.8, 2.0 * point[0] * point[1] + 0.156], [-0.8, 0.156])
            }
            false => (point, point),
        };
        let index = escape(z, c, bailout, 2000).map_or(9, |(steps, z)| index(steps.max(1.0), z) as usize);
        slot(if index > 255 { (index - 1) % 255 + 1 } else { index })
    });
}

#[test]
fn fractint_counts() {
    assert_fractint("type=mandel", HOME, 4.0, 0.999, |count, _| count);
    assert_fractint("type=mandel", VALLEY, 4.0, 0.99, |count, _| count);
    assert_fractint("type=julia params=-0.8/0.156", HOME, 4.0, 0.999, |count, _| count);
    assert_fractint("bailout=10000", VALLEY, 1e4, 0.97, |count, _| count);
}

#[test]
fn fractint_logarithmic_maps() {
    let by_log = |past: f64, scale: f64| if past / past.ln() <= scale { past } else { scale * past.ln() + 1.0 };
    assert_fractint("logmap=yes", VALLEY, 4.0, 0.97, |count, _| by_log(count, 255.0 / 2000f64.ln()));
    assert_fractint("logmap=30", VALLEY, 4.0, 0.97, |count, _| {
        by_log((count - 30.0).max(1.0), 254.0 / 1970f64.ln()).max(1.0)
    });
    assert_fractint("logmap=old", HOME, 4.0, 0.99, |count, _| 255.0 / 2000f64.ln() * count.ln() + 1.0);
    let scale = 254.0 / 1980f64.sqrt();
    assert_fractint("logmap=-20", VALLEY, 4.0, 0.97, |count, _| match count - 20.0 {
        past if past <= scale * scale => past.max(0.0) + 1.0,
        past => scale * past.sqrt() + 1.0,
    });
}

#[test]
fn fractint_potential_and_decomposition() {
    assert_fractint("potential=250/100/10000", HOME, 1e4, 0.85, |count, [x, y]| {
        f64::from((249.0 - 100.0 * ((x * x + y * y).ln() / (count + 2.0).exp2()).sqrt()) as f32).max(1.0)
    });
    // At the bailout where Cardioid measures the angle.
    assert_fractint("decomp=16 bailout=256", HOME, 256.0, 0.99, |_, [x, y]| {
        1.0 + y.atan2(x).rem_euclid(TAU) / TAU * 16.0
    });
}

#[test]
fn xaos_counts() {
    let key = |index: usize| slot(index % 31 * 3);
    let keys: String =
        (0..31).map(key).map(|[red, green, blue]| format!(" \"{red:02x}{green:02x}{blue:02x}\"")).collect();
    let colour = |entry: usize| mix(key(entry / 8), key(entry / 8 + 1), (entry % 8) as f64 / 8.0);
    for (set, constant) in [("(julia #f)", None), ("(julia #t)", Some([-0.8, 0.156]))] {
        let file = format!(
            "(initstate){set}(juliaseed -0.8 0.156)(view -0.5 0.01 2 2)(maxiter 900)(palettecolors{keys})(shiftpalette 5)"
        );
        assert_drawn(&Folder::new(), &file, (HOME.0, -2.0), 0.99, |point| {
            escape(point, constant.unwrap_or(point), 4.0, 900).map_or(key(0), |(steps, _)| colour(steps as usize + 6))
        });
    }
}

/// Newton's method in the plane of 1/mu, by iter+real and with zmag inside.
#[test]
fn xaos_colourings_of_a_typed_formula() {
    let key = |index: usize| slot(index % 31 * 3);
    let keys: String =
        (0..31).map(key).map(|[red, green, blue]| format!(" \"{red:02x}{green:02x}{blue:02x}\"")).collect();
    let colour = |entry: f64| mix(key(entry as usize / 8), key(entry as usize / 8 + 1), entry % 8.0 / 8.0);
    let file = format!(
        "(formula 'newton)(plane 1)(view -0.5 0.01 2 2)(maxiter 12)(outcoloring 1)(incoloring 1)(palettecolors{keys})"
    );
    assert_drawn(&Folder::new(), &file, (HOME.0, -2.0), 0.9, |[re, im]| {
        let mut z = Complex64::new(re, im).inv();
        for count in 1..=12 {
            let old = z;
            z = (2.0 * z + (z * z).inv()) / 3.0;
            if count < 12 && (z - old).norm_sqr() <= 1e-6 {
                return colour(1.0 + f64::from(count) + z.re);
            }
        }
        colour(2.0 + 6.0 * z.norm_sqr())
    });
}

#[test]
fn ultra_fractal_smooth() {
    let file = "A {\nfractal:\n width=400 height=300\nlayer:\nmapping:\n center=-0.745/0.11 magn=150\nformula:\n \
        maxiter=3000 filename=\"Standard.ufm\" entry=\"Mandelbrot\" p_bailout=1e8\ninside:\n transfer=none solid=4278190335\n\
        outside:\n density=0.5 offset=100 transfer=linear filename=\"Standard.ucl\" entry=\"Smooth\" p_bailout=128\n\
        gradient:\n smooth=no index=0 color=16711680 index=200 color=65280\n}";
    assert_drawn(&Folder::new(), file, VALLEY, 0.99, |c| {
        let Some((steps, [x, y])) = escape(c, c, 1e8, 3000) else { return [255, 0, 0] };
        let turn = (0.25 + 0.5 * 0.05 * (steps + (128f64.ln() / x.hypot(y).ln()).log2())).fract();
        mix([0, 0, 255], [0, 255, 0], 2.0 * turn.min(1.0 - turn))
    });
}

#[test]
fn the_picture_options_reach_an_imported_colouring() {
    let folder = Folder::new();
    fs::write(folder.path("a.xpf"), "(initstate)").unwrap();
    let picture = |options: &str| folder.picture(&format!("a.xpf --size 20x20 --samples 1 {options}"));
    for options in ["--palette ember", "--hue 0.3", "--density 2"] {
        assert!(crate::decibels(&picture(options), &picture("")) < 25.0, "{options}");
    }
}

#[test]
fn a_kfr_keeps_the_colouring_that_it_was_written_from() {
    let folder = Folder::new();
    let place = "Re: -0.745\nIm: 0.11\nZoom: 200\nIterations: 3000\nColors: 10,20,250,40,200,10,220,60,30,\n";
    for file in [
        format!("{place}IterDiv: 0.1\nColorOffset: 77\nInteriorColor: 9,99,199,"),
        format!("{place}ColorMethod: 2\nIterDiv: 0.01\nSlopes: 1\nSlopeAngle: 100\nSlopeRatio: 30"),
        "(initstate)(view -0.745 0.11 0.02 0.02)(maxiter 900)".into(),
        r#"{"re": -0.745, "im": 0.11, "span": 0.02, "aspect": 1, "look": {"palette": "ember", "autoFit": false}}"#
            .into(),
    ] {
        fs::write(folder.path("file"), &file).unwrap();
        let written = folder.command(crate::CARDIOID).args(["info", "file", "--format", "kfr"]).output().unwrap();
        fs::write(folder.path("again.kfr"), written.stdout).unwrap();
        let [first, again] =
            ["file", "again.kfr"].map(|name| folder.picture(&format!("{name} --size 60x60 --samples 1")));
        assert!(crate::decibels(&again, &first) > 34.0, "{}: {file}", crate::decibels(&again, &first));
    }
}
