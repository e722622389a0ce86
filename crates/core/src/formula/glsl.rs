//! A formula as GLSL, by evaluating it in an arithmetic of text.

use std::ops::{Add, Mul, Sub};

use super::{Arithmetic, ESCAPE_NORM, Hybrid, Opcode, Part, Ring, Step, quadratic};

#[derive(Clone)]
struct Expression(String);

impl Arithmetic for Expression {
    fn square_plus(&self, addend: &Self) -> Self {
        Self(format!("square_plus({}, {})", self.0, addend.0))
    }
}

impl Ring for Expression {
    fn plus(&self, addend: &Self) -> Self {
        self.clone() + addend.clone()
    }

    fn product_plus(&self, factor: &Self, addend: &Self) -> Self {
        Self(format!("product_plus({}, {}, {})", self.0, factor.0, addend.0))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $sign:tt),*) => {$(
        impl $operator for Expression {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(format!("({} {} {})", self.0, stringify!($sign), other.0))
            }
        }

        impl $operator<f64> for Expression {
            type Output = Self;
            fn $method(self, number: f64) -> Self {
                self $sign Self(format!("{number:?}"))
            }
        }
    )*};
}
operators!(Add add +, Sub sub -, Mul mul *);

/// Macros for GLSL ES 1.00 and GLSL 4.50 alike. `STEP` takes any type for which the shader has overloaded
/// `square_plus`; the others take `vec2`. See `shaders/complex.glsl`.
pub fn glsl_of_quadratic() -> String {
    let [z, c, of_z, of_c, re, im] =
        ["(z)", "(c)", "(of_z)", "(of_c)", "(c).x", "(c).y"].map(|name| Expression(name.into()));
    let [cardioid, disc] = quadratic::main_components(re, im, |square| Expression(format!("sqrt({})", square.0)));
    [
        format!("ESCAPE_NORM {ESCAPE_NORM:?}"),
        format!("STEP(z, c) {}", quadratic::step(&z, &c).0),
        format!("DERIVATIVE(z, of_z, of_c) {}", quadratic::derivative(&z, &of_z, &of_c).0),
        format!("PERTURBATION_STEP(z, of_z, of_c) {}", quadratic::perturbation(&z, &of_z, &of_c).0),
        format!("MAIN_COMPONENTS(c) max({}, {})", cardioid.0, disc.0),
    ]
    .map(|definition| format!("#define {definition}\n"))
    .concat()
}

impl Hybrid {
    /// `KIND raised(KIND z, int phase)`, which is a step but for adding c, in GLSL ES 1.00 and GLSL 4.50 alike.
    ///
    /// The shader overloads these for the type: `fold_re`, `fold_im`, `negate_re`, `negate_im` and `square` of one
    /// number, `product` of two, and `turn` of one by a `vec2`.
    pub fn glsl_raising(&self, kind: &str) -> String {
        let statement = |opcode: &Opcode| match opcode {
            Opcode::Fold(Part::Re) => "z = fold_re(z); ".into(),
            Opcode::Fold(Part::Im) => "z = fold_im(z); ".into(),
            Opcode::Negate(Part::Re) => "z = negate_re(z); ".into(),
            Opcode::Negate(Part::Im) => "z = negate_im(z); ".into(),
            Opcode::Turn(turn) => format!("z = turn(z, vec2({:e}, {:e})); ", turn.factor().re, turn.factor().im),
            Opcode::Square => "z = square(z); ".into(),
            Opcode::Store => "stored = z; ".into(),
            Opcode::Multiply => String::from("z = product(z, stored); "),
        };
        let steps = self.by_phase(|step| step.opcodes().iter().map(statement).collect());
        format!("{kind} raised({kind} z, int phase) {{\n{kind} stored = z;\n{steps}\nreturn z;\n}}\n")
    }

    /// `PHASES`, and `int power_of(int phase)`.
    pub fn glsl_phases(&self) -> String {
        let powers = self.by_phase(|step| format!("power = {}; ", step.power()));
        let phases = self.cycle().len();
        format!("#define PHASES {phases}\nint power_of(int phase) {{\nint power = 2;\n{powers}\nreturn power;\n}}\n")
    }

    fn by_phase(&self, statements: impl Fn(&Step) -> String) -> String {
        let last = self.cycle().len() - 1;
        let branch = |(phase, step)| match phase == last {
            true => format!("{{ {}}}", statements(step)),
            false => format!("if (phase == {phase}) {{ {}}}\nelse ", statements(step)),
        };
        self.cycle().iter().enumerate().map(branch).collect()
    }
}
