//! The classics' steps, apart from their tests, so that a file can give them another start and bailout.

/// The start of a map that has no constant.
pub const SAMPLE: &str = "pixel";

#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    /// Of the Mandelbrot set's orbits: a critical point, where one is known.
    pub start: &'a str,
    /// What is done once, after z has its start.
    pub prepare: &'a str,
    pub step: &'a str,
}

impl<'a> Map<'a> {
    pub const fn new(start: &'a str, step: &'a str) -> Self {
        Self { start, prepare: "", step }
    }

    pub const fn after(self, prepare: &'a str) -> Self {
        Self { prepare, ..self }
    }

    /// `first` is the statement that gives z its start.
    pub fn source(&self, first: &str, test: &str) -> String {
        format!("{}:\n{}\n{test}", format!("{first}\n{}", self.prepare).trim_end(), self.step)
    }
}

pub const NEWTON: Map = Map::new(SAMPLE, "last = z\nz = z - p2*(z^p1 - 1)/(p1*z^(p1 - 1))");
pub const NOVA: Map = Map::new("1", "last = z\nz = z - p2*(z^p1 - 1)/(p1*z^(p1 - 1)) + c");
pub const HALLEY: Map =
    Map::new(SAMPLE, "last = z\npower = z^p1\nz = z - 2*p2*z*(power - 1)/((p1 + 1)*power + p1 - 1)");
pub const PHOENIX: Map = Map::new("0", "next = z^2 + c + p1*last\nlast = z\nz = next").after("last = 0");
pub const MANOWAR: Map = Map::new("c", "next = z^2 + last + c\nlast = z\nz = next").after("last = pixel");
pub const SPIDER: Map =
    Map::new("ismand*c + (1 - ismand)*pixel", "z = z^2 + drift\ndrift = drift/2 + z").after("drift = c");
pub const MAGNET: Map = Map::new("0", "z = ((z^2 + c - 1)/(2*z + c - 2))^2");
pub const MAGNET_2: Map =
    Map::new("0", "z = ((z^3 + 3*(c - 1)*z + k)/(3*z^2 + 3*(c - 2)*z + k + 1))^2").after("k = (c - 1)*(c - 2)");
pub const LAMBDA: Map = Map::new("0.5", "z = c*z*(1 - z)");
pub const BARNSLEY: Map = Map::new("c", "if (real(z) >= 0)\n  z = (z - 1)*c\nelse\n  z = (z + 1)*c\nendif");
pub const BARNSLEY_2: Map = Map::new("c", "if (imag(z*c) >= 0)\n  z = (z - 1)*c\nelse\n  z = (z + 1)*c\nendif");
pub const BARNSLEY_3: Map = Map::new("c", "z = z^2 - 1 + (real(z) <= 0)*real(z)*c");
pub const SIERPINSKI: Map = Map::new(
    SAMPLE,
    "if (imag(z) > 0.5)\n  z = 2*z - (0, 1)\nelseif (real(z) > 0.5)\n  z = 2*z - 1\nelse\n  z = 2*z\nendif",
);
pub const TETRATION: Map = Map::new("c", "z = c^z");
pub const POWER: Map = Map::new("c", "z = z^p1 + c");
pub const TOWER: Map = Map::new("c", "z = z^z + z^p1 + c");
pub const MARKS: Map = Map::new("c", "z = factor*z^2 + c").after("factor = c^(p1 - 1)");
pub const MARKS_POWER: Map = Map::new("c", "z = factor*fn1(z) + c").after("factor = z^(z - 1)");
/// A product that takes its own new real part for the old one.
pub const TIMS_ERROR: Map =
    Map::new("c", "w = fn1(z)\nx = real(factor*w)\nz = x + flip(x*imag(factor) - imag(w)*real(factor)) + c")
        .after("factor = z^(z - 1)");
/// Like z² + c near 0 and like a higher power far from it, or the other way round.
pub const DIVIDED: Map = Map::new("0", "z = z^2/(z^(2 - real(p1)) + imag(p1) + 1e-20) + c");
/// Two powers, each with its weight, from the critical point that they have beside 0.
pub const MIXED_POWERS: Map = Map::new(
    "(-real(p1)*imag(p1)*(1/imag(p2))*(1/real(p2)))^(1/(imag(p2) - imag(p1)))",
    "z = (1 + real(p3))*(real(p1)*z^imag(p1) + real(p2)*z^imag(p2)) + fn1(c)",
);

pub const TIMES_FN: Map = Map::new("c", "z = c*fn1(z)");
pub const FN_AND_SQUARE: Map = Map::new("c", "z = fn1(z) + z^2 + c");
pub const FN_AND_EXP: Map = Map::new("c", "z = fn1(z) + exp(z) + c");
pub const FN_AND_FN_OF_C: Map = Map::new("c", "z = fn1(z) + p1*fn2(c)");
pub const FN_OR_FN: Map = Map::new("c", "if (|z| < p1)\n  z = fn1(z) + c\nelse\n  z = fn2(z) + c\nendif");
pub const TIMES_FN_OR_FN: Map = Map::new("c", "if (|z| < p1)\n  z = c*fn1(z)\nelse\n  z = c*fn2(z)\nendif");
pub const FN_PLUS_FN: Map = Map::new(SAMPLE, "z = p1*fn1(z) + p2*fn2(z)");
pub const FN_TIMES_FN: Map = Map::new(SAMPLE, "z = fn1(z)*fn2(z)");
pub const FN_TIMES_Z: Map = Map::new(SAMPLE, "z = p1*fn1(z)*z + p2*z");
pub const FN_OF_SQUARE: Map = Map::new(SAMPLE, "z = fn1(z^2)");
pub const SQUARE_OF_FN: Map = Map::new(SAMPLE, "z = fn1(z)^2");
pub const INVERSE_SQUARE_OF_FN: Map = Map::new(SAMPLE, "z = (1/fn1(z))^2");

/// The other two parts of the number are in w, and those of the constant in p1.
pub const QUATERNION: Map = Map::new("0", "x = real(z)\nz = z^2 - |w| + c\nw = 2*x*w + p1").after("w = p2");
/// These numbers commute, and a function of one is that function of two complex numbers.
pub const HYPERCOMPLEX: Map =
    Map::new("0", "a = fn1(z + i*w)\nb = fn1(z - i*w)\nz = (a + b)/2 + c\nw = i*(b - a)/2 + p1").after("w = p2");
pub const POPCORN: Map =
    Map::new(SAMPLE, "x = real(z)\ny = imag(z)\nz = z - p1*fn1(y + fn2(p2*y)) - flip(p1*fn3(x + fn4(p2*x)))");
/// Heun's method on prey x and predators y: a trial step of imag(p1), then a true one of real(p1).
pub const VOLTERRA_LOTKA: Map = Map::new(
    SAMPLE,
    "slope = conj(z) + real(z)*imag(z)*(-1, 1)\ntrial = z + imag(p1)*slope\n\
     z = z + real(p1)/2*(slope + conj(trial) + real(trial)*imag(trial)*(-1, 1))",
);
/// Newton's way to an inverse, applied to each part in turn.
pub const UNITY: Map = Map::new(SAMPLE, "k = 2 - |z|\ny = k*real(z)\nz = k*y + flip(y)");
