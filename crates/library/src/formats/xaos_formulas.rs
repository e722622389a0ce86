//! XaoS's formulas, in the typed language. They differ from the classics of the same names in start, count and test.
//!
//! Each begins with z at its start and c at its constant. Some are drawn in the plane of their start, and so exchange
//! the two: `a` is then what is added or multiplied. `bailout` is the file's.

/// What the smooth colouring makes of the size that is tested.
#[derive(Clone, Copy, PartialEq)]
pub enum Smoothing {
    None,
    Of(&'static str),
    /// It has a wider bailout of its own, and counts the orbits that pass it backwards.
    Magnet,
}

#[derive(Clone, Copy)]
pub struct Kind<'a> {
    pub name: &'static str,
    pub title: &'static str,
    /// The same as a built-in, where there is one.
    pub built_in: Option<&'static str>,
    pub view: [&'static str; 4],
    pub is_julia: bool,
    pub seed: [&'static str; 2],
    /// In the Mandelbrot set, and otherwise at the pixel.
    pub starts_at_zero: bool,
    pub init: &'a str,
    pub step: &'a str,
    pub test: &'static str,
    pub smoothing: Smoothing,
}

const fn kind(name: &'static str, title: &'static str, step: &'static str) -> Kind<'static> {
    Kind {
        name,
        title,
        built_in: None,
        view: ["0", "0", "2.5", "2.5"],
        is_julia: false,
        seed: ["0", "0"],
        starts_at_zero: false,
        init: "",
        step,
        test: "|z| < bailout",
        smoothing: Smoothing::Of("|z|"),
    }
}

const fn built_in(name: &'static str, built_in: &'static str, step: &'static str) -> Kind<'static> {
    Kind { built_in: Some(built_in), ..kind(name, "Mandelbrot", step) }
}

const fn tall(height: &'static str) -> [&'static str; 4] {
    ["0", "0", "2.5", height]
}

/// Its fractions have only so many digits, which shows in a close view.
const fn newton(name: &'static str, title: &'static str, step: &'static str) -> Kind<'static> {
    Kind {
        seed: ["1.0199502202048319698", "0"],
        starts_at_zero: true,
        init: "a = z, z = c, old = z + 1",
        test: "|z - old| > 0.000001",
        smoothing: Smoothing::None,
        ..kind(name, title, step)
    }
}

const fn barnsley(name: &'static str, title: &'static str, step: &'static str) -> Kind<'static> {
    Kind { is_julia: true, seed: ["-0.6", "1.1"], starts_at_zero: true, ..kind(name, title, step) }
}

const fn magnet(name: &'static str, title: &'static str, step: &'static str) -> Kind<'static> {
    let test = "|z| < 10000 && |z - 1| > 0.04/bailout";
    Kind { starts_at_zero: true, test, smoothing: Smoothing::Magnet, ..kind(name, title, step) }
}

/// A self-similar figure: each step magnifies the part that z is in to the size of the whole.
const fn figure(name: &'static str, title: &'static str, test: &'static str, step: &'static str) -> Kind<'static> {
    Kind { is_julia: true, test, smoothing: Smoothing::None, ..kind(name, title, step) }
}

/// Its corners are 0, 1 and `a`. A point below or left of it is moved beyond its third side.
const fn triangle(name: &'static str, title: &'static str, step: &'static str) -> Kind<'static> {
    Kind {
        view: ["0.5", "0.43", "1.5", "1"],
        seed: ["0.5", "0.8660254"],
        init: "if (|z - c| == 0)\n  a = (0.5, 0.8660254)\nelse\n  a = real(c) + flip(abs(imag(c)))\nendif\n\
               if (imag(a*conj(z)) < 0 || imag(z) < 0)\n  z = 2*a + 2\nendif",
        ..figure(name, title, "imag(a*conj(z)) + imag(z) < imag(a)", step)
    }
}

/// From 0 to `a`. In `w` it is the unit square, whose middle is the hole.
const fn carpet(name: &'static str, title: &'static str, test: &'static str, step: &'static str) -> Kind<'static> {
    Kind {
        view: ["0.5", "0.5", "1.5", "1.5"],
        seed: ["1", "1"],
        init: "if (|z - c| == 0)\n  a = (1, 1)\nelse\n  a = abs(c)\nendif\n\
               w = real(z)/real(a) + flip(imag(z)/imag(a))\n\
               if (abs(real(w) - 0.5) > 0.5 || abs(imag(w) - 0.5) > 0.5)\n  w = (0.5, 0.5), z = a/2\nendif",
        ..figure(name, title, test, step)
    }
}

pub const USER: Kind<'static> =
    Kind { view: ["0", "0", "5", "5"], smoothing: Smoothing::None, ..kind("user", "User formula", "") };

pub const KINDS: &[Kind<'static>] = &[
    Kind { view: ["-0.75", "0", "2.5", "2.5"], ..built_in("mandel", "mandelbrot", "z = z^2 + c") },
    built_in("mandel3", "mandelbrot:3", "z = z^3 + c"),
    built_in("mandel4", "mandelbrot:4", "z = z^4 + c"),
    built_in("mandel5", "mandelbrot:5", "z = z^5 + c"),
    built_in("mandel6", "mandelbrot:6", "z = z^6 + c"),
    built_in("mandel9", "mandelbrot:9", "z = z^9 + c"),
    Kind { title: "Mandelbar", view: tall("3.5"), ..built_in("mbar", "tricorn", "z = conj(z)^2 + c") },
    newton("newton", "Newton", "old = z, z = 0.66666666*z + 0.3333333333/z^2 + a"),
    newton("newton4", "Newton 4", "old = z, z = 0.75*z + 0.25/z^3 + a"),
    barnsley("barnsley", "Barnsley", "z = (z - 1 + 2*(real(z) < 0))*c"),
    Kind { view: tall("5.5"), ..barnsley("barnsley2", "Barnsley 2", "z = (z - 1 + 2*(imag(z*c) < 0))*c") },
    Kind {
        view: tall("3.5"),
        seed: ["0", "0.4"],
        ..barnsley("barnsley3", "Barnsley 3", "z = z^2 - 1 + (real(z) <= 0)*real(z)*c")
    },
    Kind {
        view: ["0", "0", "8", "1"],
        seed: ["1.3", "1.3"],
        ..figure(
            "symbarn",
            "Symmetric Barnsley",
            "|z| < 4*bailout",
            "z = (z - (1, 1) + 2*(real(z) < 0) + flip(2*(imag(z) < 0)))*c",
        )
    },
    Kind {
        starts_at_zero: true,
        init: "a = z, z = c, w = 0",
        test: "|w| < bailout",
        smoothing: Smoothing::Of("|w|"),
        ..kind("octo", "Octo", "old = z, z = z^3 + w, w = old + a")
    },
    Kind {
        is_julia: true,
        seed: ["0.56667", "-0.5"],
        init: "old = 0",
        ..kind("phoenix", "Phoenix", "w = z^2 + real(c) + imag(c)*old, old = z, z = w")
    },
    Kind { view: ["1.5", "0", "3", "4.4"], ..magnet("magnet", "Magnet", "z = ((z^2 + c - 1)/(2*z + c - 2))^2") },
    Kind {
        view: ["1", "0", "3", "3.2"],
        ..magnet(
            "magnet2",
            "Magnet 2",
            "w = (c - 1)*(c - 2), z = ((z^3 + 3*(c - 1)*z + w)/(3*z^2 + 3*(c - 2)*z + w + 1))^2",
        )
    },
    Kind { view: tall("4.5"), ..kind("trice", "Triceratops", "z = (z^2 + z)/2 + c") },
    // The first step gives exactly 2.
    Kind { view: tall("4.5"), test: "|z| < bailout + 0.00000001", ..kind("catseye", "Cat's eye", "z = c/z + z/c") },
    Kind {
        view: tall("5.5"),
        is_julia: true,
        seed: ["0.5", "0"],
        init: "a = z, z = c",
        ..kind("mlambda", "Lambda", "z = a*z*(1 - z)")
    },
    Kind { init: "old = z", ..kind("manowar", "Manowar", "w = z^2 + old + c, old = z, z = w") },
    Kind { view: tall("4.5"), init: "w = c", ..kind("spider", "Spider", "z = z^2 + w, w = w/2 + z") },
    Kind {
        view: ["-0.6", "0", "2", "2"],
        seed: ["1", "0"],
        init: "w = c",
        ..figure("beryl", "Beryl", "|z| < 9 || |w| < 4*|z|", "old = z, z = z + w, w = old*w")
    },
    triangle("sier", "Sierpinski", "z = 2*z, z = z - (imag(a*conj(z)) > imag(a)), z = z - a*(imag(z) > imag(a))"),
    triangle(
        "goldsier",
        "Golden Sierpinski",
        "g = 0.6180339, z = (1 + g)*z\nz = z - g*(imag(a*conj(z)) > g*imag(a)), z = z - g*a*(imag(z) > g*imag(a))",
    ),
    carpet(
        "carpet",
        "Sierpinski carpet",
        "abs(real(w) - 0.5) > 1/6 || abs(imag(w) - 0.5) > 1/6",
        "w = 3*w - floor(3*w), z = real(w)*real(a) + flip(imag(w)*imag(a))",
    ),
    carpet(
        "carpet4",
        "Sierpinski carpet 4",
        "abs(real(w) - 0.5) > 1/4 || abs(imag(w) - 0.5) > 1/4",
        "w = 4*w - floor(4*w), z = real(w)*real(a) + flip(imag(w)*imag(a))",
    ),
    // These three have copies round a circle of radius 2, and `w` is the middle of the nearest.
    Kind {
        is_julia: false,
        ..figure(
            "koch",
            "Koch snowflake",
            "(sqrt(3)*abs(real(z)) + imag(z) > 1 || imag(z) < -0.5) && (sqrt(3)*abs(real(z)) - imag(z) > 1 || imag(z) > 0.5)",
            "w = 2*exp(flip((floor(imag(log(z))*3/pi) + 0.5)*pi/3)), z = 3*z - w",
        )
    },
    figure(
        "circle7",
        "Circle 7",
        "|z| < 1",
        "w = 2*exp(flip((floor(imag(log(z))*3/pi) + 0.5)*pi/3)), z = 3*z, z = z - w*(|z - w| < 1)",
    ),
    figure(
        "clock",
        "Clock",
        "|z| < 25/36",
        "w = 2*exp(flip(floor(imag(log(z))*6/pi + 0.5)*pi/6)), z = 3*z, z = z - w*(|z - w| < 0.25)",
    ),
    Kind {
        view: ["-0.75", "0", "3.8756", "3.8756"],
        is_julia: false,
        init: "a = real(c) + flip(abs(imag(c))), z = a",
        ..figure(
            "hornflake",
            "Spidron hornflake",
            "real(z) >= 0 || imag(z) <= 0 || sqrt(3)*imag(z) - real(z) >= sqrt(3)",
            "z = (1.5, -0.866)*z - (0.866, 1.5)",
        )
    },
    USER,
];
