//! Fractint's escape-time types, as classics with its starts, tests and parameters.

use cardioid_core::classics::maps::*;

/// What a type does with a pixel, and with its first two `params`.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// The pixel is the constant, and they are added to the start.
    Mandelbrot,
    /// The pixel is the start, and they are the constant.
    Julia,
    /// They are the first parameter.
    Plain,
}
use Side::{Julia, Mandelbrot, Plain};

pub struct Type {
    pub name: &'static str,
    pub side: Side,
    pub map: Map<'static>,
    /// The defaults of `params`, `corners` and `bailout`.
    pub parameters: &'static str,
    pub corners: &'static str,
    pub bailout: f64,
}

pub const MIDDLE: &str = "-2/2/-1.5/1.5";
const LEFT: &str = "-2.5/1.5/-1.5/1.5";
const WIDE: &str = "-4/4/-3/3";
const WIDER: &str = "-8/8/-6/6";

const SQUARE: Map = Map::new("c", "z = z^2 + c");
const FOURTH: Map = Map::new("c", "z = z^4 + c");
const SHIP: Map = Map::new("c", "z = conj(abs(z))^p1 + c");
/// Its factor is of the start, and not of the constant.
const MARKS_MANDEL: Map = MARKS.after("factor = z^(p1 - 1)");
/// The orbit is in x, since what Fractint colours by is its power.
const ROOTS: Map =
    Map::new(SAMPLE, "last = x\nlower = x^(real(p1) - 1)\nz = lower*x\nx = ((real(p1) - 1)*z + 1)/(real(p1)*lower)")
        .after("x = z");
const COMPLEX_ROOTS: Map =
    Map::new(SAMPLE, "last = x\nlower = x^(p1 - 1)\nz = lower*x\nx = ((p1 - 1)*z + p2)/(p1*lower)").after("x = z");
/// On z (zⁿ - 1).
const HALLEY_WITH_ZERO: Map = Map::new(
    SAMPLE,
    "last = z\nlower = z^(n - 1)\nvalue = (lower*z - 1)*z\nslope = (n + 1)*lower*z - 1\n\
     z = z - relaxation*value/(slope - n*(n + 1)*lower*value/(2*slope))",
)
.after("n = real(p1)\nrelaxation = imag(p1) + flip(imag(p2))");
const CIRCLE: Map = Map::new(SAMPLE, "z = z");
const FIRST_PHOENIX: Map = Map { start: "c", ..PHOENIX };

const fn of(
    name: &'static str,
    side: Side,
    map: Map<'static>,
    parameters: &'static str,
    corners: &'static str,
) -> Type {
    Type { name, side, map, parameters, corners, bailout: 4.0 }
}

impl Type {
    const fn until(self, bailout: f64) -> Self {
        Self { bailout, ..self }
    }

    pub fn find(name: &str) -> Option<&'static Self> {
        TYPES.iter().find(|known| known.name == name)
    }

    /// Under `inside=bof60` and `bof61` these start from zero, to match a book's pictures.
    pub fn follows_the_book(&self) -> bool {
        let names =
            "mandel mandel4 manowar manfn+zsqrd mandellambda spider magnet1m magnet2m marksmandelpwr tim's_error";
        names.split(' ').any(|name| name == self.name)
    }
}

const TYPES: &[Type] = &[
    of("mandel", Mandelbrot, SQUARE, "0", LEFT),
    of("julia", Julia, SQUARE, "0.3/0.6", MIDDLE),
    of("mandel4", Mandelbrot, FOURTH, "0", MIDDLE),
    of("julia4", Julia, FOURTH, "0.6/0.55", MIDDLE),
    of("manzpower", Mandelbrot, POWER, "0/0/2", MIDDLE),
    of("julzpower", Julia, POWER, "0.3/0.6/2", MIDDLE),
    of("burning-ship", Mandelbrot, SHIP, "0/0/2", "-2.5/1.5/-1.2/1.8"),
    of("manzzpwr", Mandelbrot, TOWER, "0/0/2", LEFT),
    of("julzzpwr", Julia, TOWER, "-0.3/0.3/2", MIDDLE),
    of("mandellambda", Mandelbrot, LAMBDA, "0", "-3/5/-3/3"),
    of("lambda", Julia, LAMBDA, "0.85/0.6", "-1.5/2.5/-1.5/1.5"),
    of("barnsleym1", Mandelbrot, BARNSLEY, "0", MIDDLE),
    of("barnsleyj1", Julia, BARNSLEY, "0.6/1.1", MIDDLE),
    of("barnsleym2", Mandelbrot, BARNSLEY_2, "0", MIDDLE),
    of("barnsleyj2", Julia, BARNSLEY_2, "0.6/1.1", MIDDLE),
    of("barnsleym3", Mandelbrot, BARNSLEY_3, "0", MIDDLE),
    of("barnsleyj3", Julia, BARNSLEY_3, "0.1/0.36", MIDDLE),
    of("magnet1m", Mandelbrot, MAGNET, "0", WIDE).until(100.0),
    of("magnet1j", Julia, MAGNET, "0", WIDER).until(100.0),
    of("magnet2m", Mandelbrot, MAGNET_2, "0", "-1.5/3.7/-1.95/1.95").until(100.0),
    of("magnet2j", Julia, MAGNET_2, "0", WIDER).until(100.0),
    of("manowar", Mandelbrot, MANOWAR, "0", LEFT),
    of("manowarj", Julia, MANOWAR, "0", LEFT),
    of("spider", Mandelbrot, SPIDER, "0", LEFT),
    of("tetrate", Mandelbrot, TETRATION, "0", MIDDLE),
    of("mandphoenix", Mandelbrot, FIRST_PHOENIX, "0", LEFT),
    of("phoenix", Julia, PHOENIX, "0.56667/-0.5", MIDDLE),
    of("mandphoenixclx", Mandelbrot, FIRST_PHOENIX, "0/0/0.5", LEFT),
    of("phoenixcplx", Julia, PHOENIX, "0.2/0/0.3", MIDDLE),
    of("marksmandel", Mandelbrot, MARKS_MANDEL, "0/0/1", MIDDLE),
    of("marksjulia", Julia, MARKS, "0.1/0.9/1", MIDDLE),
    of("cmplxmarksmand", Mandelbrot, MARKS, "0/0/1", MIDDLE),
    of("cmplxmarksjul", Julia, MARKS, "0.3/0.6/1", MIDDLE),
    of("marksmandelpwr", Mandelbrot, MARKS_POWER, "0", LEFT),
    of("tim's_error", Mandelbrot, TIMS_ERROR, "0", "-2.9/4.3/-2.7/2.7"),
    of("mandelfn", Mandelbrot, TIMES_FN, "0", WIDER).until(64.0),
    of("lambdafn", Julia, TIMES_FN, "1/0.4", WIDE).until(64.0),
    of("manfn+zsqrd", Mandelbrot, FN_AND_SQUARE, "0", LEFT),
    of("julfn+zsqrd", Julia, FN_AND_SQUARE, "-0.5/0.5", MIDDLE),
    of("manfn+exp", Mandelbrot, FN_AND_EXP, "0", WIDER),
    of("julfn+exp", Julia, FN_AND_EXP, "0", WIDE),
    of("mandel(fn||fn)", Mandelbrot, FN_OR_FN, "0/0/0.5", WIDE).until(64.0),
    of("julia(fn||fn)", Julia, FN_OR_FN, "0/0/8", WIDE).until(64.0),
    of("manlam(fn||fn)", Mandelbrot, TIMES_FN_OR_FN, "0/0/10", WIDE).until(64.0),
    of("lambda(fn||fn)", Julia, TIMES_FN_OR_FN, "1/0.1/1", WIDE).until(64.0),
    of("fn(z)+fn(pix)", Mandelbrot, FN_AND_FN_OF_C, "0/0/1", "-3.6/3.6/-2.7/2.7").until(64.0),
    of("fn+fn", Plain, FN_PLUS_FN, "1/0/1", WIDE).until(64.0),
    of("fn*fn", Plain, FN_TIMES_FN, "0", WIDE).until(64.0),
    of("fn*z+z", Plain, FN_TIMES_Z, "1/0/1", WIDE).until(64.0),
    of("fn(z*z)", Plain, FN_OF_SQUARE, "0", WIDE),
    of("sqr(fn)", Plain, SQUARE_OF_FN, "0", WIDE).until(64.0),
    of("sqr(1/fn)", Plain, INVERSE_SQUARE_OF_FN, "0", WIDE).until(64.0),
    of("quat", Mandelbrot, QUATERNION, "0", MIDDLE).until(64.0),
    of("quatjul", Julia, QUATERNION, "-0.745/0/0.113/0.05", MIDDLE).until(64.0),
    of("hypercomplex", Mandelbrot, HYPERCOMPLEX, "0", MIDDLE).until(64.0),
    of("hypercomplexj", Julia, HYPERCOMPLEX, "-0.745/0/0.113/0.05", MIDDLE).until(64.0),
    of("newton", Plain, ROOTS, "3", MIDDLE),
    of("newtbasin", Plain, ROOTS, "3", MIDDLE),
    of("complexnewton", Plain, COMPLEX_ROOTS, "3/0/1", MIDDLE),
    of("complexbasin", Plain, COMPLEX_ROOTS, "3/0/1", MIDDLE),
    of("halley", Plain, HALLEY_WITH_ZERO, "6/1/0.0001", MIDDLE),
    of("sierpinski", Plain, SIERPINSKI, "0", "-1.3333333/2.1333333/-0.9/1.7").until(127.0),
    of("popcornjul", Plain, POPCORN, "0.05/0/3", "-3/3/-2.25/2.25"),
    of("volterra-lotka", Plain, VOLTERRA_LOTKA, "0.739/0.739", "0/6/0/4.5").until(256.0),
    of("unity", Plain, UNITY, "0", MIDDLE),
    of("circle", Plain, CIRCLE, "200000", MIDDLE),
    of("dividebrot5", Plain, DIVIDED, "2", LEFT).until(16.0),
    of("mandelbrotmix4", Plain, MIXED_POWERS, "0.05/3/-1.5/-2", LEFT).until(100.0),
];
