//! Each classic's name, parameters and home.

use super::looks::Suited::{self, Basins, Times};
use super::maps::*;
use super::{Classic, View};
use crate::location::Set;

const ESCAPE: &str = "|z| <= 256";
/// For maps that are known by how their orbits leave this circle.
const NEAR_ESCAPE: &str = "|z| <= 4";
/// Far enough out that a sine or an exponential has clearly run away.
const FAR_ESCAPE: &str = "|z| <= 2500";
const SETTLING: &str = "|z - last| > 1e-10";
/// 1 always attracts.
const MAGNETISM: &str = "|z| <= 10000 && |z - 1| > 1e-8";
const IN_FOUR_PARTS: &str = "|z| + |w| <= 256";
const MIDDLE: View = ["0", "0", "4"];
const WIDE: View = ["0", "0", "8"];
const ONE: [f64; 2] = [1.0, 0.0];
const CUBIC: &[[f64; 2]] = &[[3.0, 0.0], ONE];

const fn classic(
    name: &'static str,
    title: &'static str,
    map: Map<'static>,
    test: &'static str,
    view: View,
) -> Classic {
    let (set, julia, julia_view, look) = (Set::Mandelbrot, ["0.3", "0.6"], MIDDLE, Suited::Usual);
    Classic { name, title, map, test, parameters: &[], functions: &[], set, view, julia, julia_view, look }
}

impl Classic {
    const fn with(self, parameters: &'static [[f64; 2]]) -> Self {
        Self { parameters, ..self }
    }

    const fn calling(self, functions: &'static [&'static str]) -> Self {
        Self { functions, ..self }
    }

    const fn julia(self, julia: [&'static str; 2], julia_view: View) -> Self {
        Self { julia, julia_view, ..self }
    }

    const fn known_as_julia(self) -> Self {
        Self { set: Set::Julia, ..self }
    }

    const fn drawn(self, look: Suited) -> Self {
        Self { look, ..self }
    }
}

pub const KNOWN: &[Classic] = &[
    classic("newton", "Newton", NEWTON, SETTLING, MIDDLE).with(CUBIC).drawn(Basins),
    classic("nova", "Nova", NOVA, SETTLING, ["-0.35", "0", "2.6"])
        .with(CUBIC)
        .julia(["-0.4", "0.2"], WIDE)
        .drawn(Times("sunset")),
    classic("halley", "Halley", HALLEY, SETTLING, MIDDLE).with(&[[5.0, 0.0], ONE]).drawn(Basins),
    classic("phoenix", "Phoenix", PHOENIX, ESCAPE, ["-0.6", "0", "3.6"])
        .with(&[[-0.5, 0.0]])
        .julia(["0.56667", "0"], ["0", "0", "3.8"])
        .known_as_julia(),
    classic("magnet", "Magnet", MAGNET, MAGNETISM, ["1.3", "0", "6.6"])
        .julia(["1.5", "1.2"], ["0", "0", "13"])
        .drawn(Times("harbour")),
    classic("magnet-2", "Magnet II", MAGNET_2, MAGNETISM, ["1.1", "0", "4.8"])
        .julia(["1.5", "0.9"], ["0", "0", "20"])
        .drawn(Times("harbour")),
    classic("lambda", "Lambda", LAMBDA, ESCAPE, ["1", "0", "6.6"]).julia(["0.85", "0.6"], ["0.5", "0", "3"]),
    classic("barnsley", "Barnsley", BARNSLEY, NEAR_ESCAPE, MIDDLE)
        .julia(["0.6", "1.1"], ["0", "0", "5"])
        .known_as_julia()
        .drawn(Times("forest")),
    classic("spider", "Spider", SPIDER, ESCAPE, ["-0.7", "0", "3.2"]).julia(["-0.5", "0.3"], MIDDLE),
    classic("manowar", "Manowar", MANOWAR, ESCAPE, ["-0.2", "0", "1"]).julia(["0", "0"], ["-0.4", "0", "3"]),
    classic("sine", "Sine", Map { start: "pi/2", ..TIMES_FN }, FAR_ESCAPE, ["0", "0", "10"])
        .julia(["1", "0.4"], WIDE)
        .known_as_julia()
        .drawn(Times("lagoon")),
    classic("exponential", "Exponential", Map::new("0", "z = c*exp(z)"), "real(z) <= 50", ["1", "0", "12"])
        .julia(["0.39", "0"], ["2", "0", "6"])
        .known_as_julia()
        .drawn(Times("ember")),
    classic("tetration", "Tetration", TETRATION, "|z| <= 1e20", ["-0.5", "0", "9"])
        .julia(["-0.5", "1.2"], WIDE)
        .drawn(Times("lapis")),
    classic("sierpinski", "Sierpinski", SIERPINSKI, ESCAPE, ["0.5", "0.5", "1.6"]).drawn(Times("glacier")),
];

pub const OTHERS: &[Classic] = &[
    classic("barnsley-2", "Barnsley II", BARNSLEY_2, NEAR_ESCAPE, MIDDLE)
        .julia(["0.6", "1.1"], MIDDLE)
        .drawn(Times("copper"))
        .known_as_julia(),
    classic("barnsley-3", "Barnsley III", BARNSLEY_3, ESCAPE, MIDDLE).julia(["0.1", "0.36"], MIDDLE).known_as_julia(),
    classic("power", "Any power", POWER, ESCAPE, MIDDLE).with(&[[2.5, 0.0]]),
    classic("tower", "z^z + z^p", TOWER, ESCAPE, ["-0.5", "0", "4"]).with(&[[2.0, 0.0]]).julia(["-0.3", "0.3"], MIDDLE),
    classic("marks", "Mark's Mandelbrot", MARKS, ESCAPE, MIDDLE).with(&[[3.0, 0.0]]).julia(["0.1", "0.9"], MIDDLE),
    classic("marks-power", "Mark's power", MARKS_POWER, ESCAPE, ["-0.5", "0", "4"]).calling(&["sqr"]),
    classic("tims-error", "Tim's error", TIMS_ERROR, ESCAPE, ["0.7", "0", "7.2"]).calling(&["sqr"]),
    classic("divided", "Divided powers", DIVIDED, "|z| <= 1e6", ["-1", "0", "7"]).with(&[[4.0, 2.0]]),
    classic("mixed-powers", "Mixed powers", MIXED_POWERS, ESCAPE, MIDDLE)
        .with(&[[1.0, 3.0], [-1.0, 1.0]])
        .calling(&["ident"]),
    classic("fn-and-square", "fn(z) + z²", FN_AND_SQUARE, ESCAPE, ["-0.5", "0", "4"]).julia(["-0.5", "0.5"], MIDDLE),
    classic("fn-and-exp", "fn(z) + exp(z)", FN_AND_EXP, FAR_ESCAPE, ["0", "0", "16"]).julia(["0", "0"], WIDE),
    classic("fn-and-fn-of-c", "fn(z) + fn(c)", FN_AND_FN_OF_C, FAR_ESCAPE, WIDE).with(&[ONE]),
    classic("fn-or-fn", "fn(z) or fn(z)", FN_OR_FN, ESCAPE, MIDDLE).with(&[[0.5, 0.0]]),
    classic("times-fn-or-fn", "c fn(z) or c fn(z)", TIMES_FN_OR_FN, ESCAPE, WIDE)
        .with(&[[10.0, 0.0]])
        .julia(["1", "0.1"], WIDE),
    classic("fn-plus-fn", "fn(z) + fn(z)", FN_PLUS_FN, ESCAPE, MIDDLE).with(&[ONE, ONE]),
    classic("fn-times-fn", "fn(z) fn(z)", FN_TIMES_FN, ESCAPE, WIDE),
    classic("fn-times-z", "fn(z) z + z", FN_TIMES_Z, ESCAPE, WIDE).with(&[ONE, ONE]),
    classic("fn-of-square", "fn(z²)", FN_OF_SQUARE, ESCAPE, WIDE),
    classic("square-of-fn", "fn(z)²", SQUARE_OF_FN, FAR_ESCAPE, WIDE),
    classic("inverse-square-of-fn", "1 / fn(z)²", INVERSE_SQUARE_OF_FN, ESCAPE, WIDE),
    classic("quaternion", "Quaternion", QUATERNION, IN_FOUR_PARTS, ["-0.5", "0", "4"])
        .with(&[[0.113, 0.05]])
        .julia(["-0.745", "0"], MIDDLE),
    classic("hypercomplex", "Hypercomplex", HYPERCOMPLEX, IN_FOUR_PARTS, ["-0.5", "0", "4"])
        .with(&[[0.113, 0.05]])
        .calling(&["sqr"])
        .julia(["-0.745", "0"], MIDDLE),
    classic("popcorn", "Popcorn", POPCORN, NEAR_ESCAPE, ["0", "0", "6"])
        .with(&[[0.05, 0.0], [3.0, 0.0]])
        .calling(&["sin", "tan", "sin", "tan"])
        .drawn(Times("candy")),
    classic("volterra-lotka", "Volterra-Lotka", VOLTERRA_LOTKA, ESCAPE, ["3", "2.25", "6"])
        .with(&[[0.739, 0.739]])
        .drawn(Times("lapis")),
    classic("unity", "Unity", UNITY, "|z| <= 2 && abs(|z| - 1) >= 0.005", MIDDLE).drawn(Times("orchid")),
];
