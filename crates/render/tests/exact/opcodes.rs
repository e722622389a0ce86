//! Any built-in formula in big numbers at full precision, from the opcodes' definitions. It shares no code with the
//! renderer.

use cardioid_core::formula::{Hybrid, Opcode, Part};
use cardioid_core::location::Point;
use cardioid_core::number::{Complex64, Wide, WideComplex};
use dashu_int::IBig;
use dashu_int::ops::BitTest;

/// With its derivatives along two directions.
#[derive(Clone)]
pub struct Big {
    pub parts: [IBig; 2],
    bits: usize,
    pub derivatives: [WideComplex; 2],
}

impl Big {
    pub fn new(point: &Point, bits: usize, derivatives: [WideComplex; 2]) -> Self {
        Self { parts: [&point.re, &point.im].map(|part| part.to_fixed(bits as i32)), bits, derivatives }
    }

    pub fn narrow(&self) -> WideComplex {
        let [re, im] = self.parts.each_ref().map(|part| {
            let dropped = part.bit_len().saturating_sub(64);
            Wide::new((part >> dropped).to_f64().value(), dropped as i32 - self.bits as i32)
        });
        WideComplex::from_parts(re, im)
    }

    fn times(&self, other: &Self) -> Self {
        let ([x, y], [u, v], values) = (&self.parts, &other.parts, [self.narrow(), other.narrow()]);
        let derivatives =
            [0, 1].map(|along| self.derivatives[along] * values[1] + other.derivatives[along] * values[0]);
        Self { parts: [(x * u - y * v) >> other.bits, (x * v + y * u) >> other.bits], bits: self.bits, derivatives }
    }

    fn negated(mut self, part: Part) -> Self {
        self.parts[part as usize] *= -1;
        for WideComplex { mantissa, .. } in &mut self.derivatives {
            *mantissa = if part == Part::Re { -mantissa.conj() } else { mantissa.conj() };
        }
        self
    }

    pub fn plus(&self, other: &Self, sign: i8) -> Self {
        Self {
            parts: [0, 1].map(|part| &self.parts[part] + sign * &other.parts[part]),
            bits: self.bits,
            derivatives: [0, 1].map(|along| self.derivatives[along] + other.derivatives[along] * f64::from(sign)),
        }
    }

    /// The points after this one, each with the power of the step that led to it.
    pub fn orbit(mut self, hybrid: &Hybrid, c: Self) -> impl Iterator<Item = (Self, u32)> {
        hybrid.steps().iter().cycle().map(move |step| {
            let (mut z, mut stored) = (self.clone(), self.clone());
            for opcode in step.opcodes() {
                z = match *opcode {
                    Opcode::Fold(part) if z.parts[part as usize] >= IBig::ZERO => z,
                    Opcode::Fold(part) | Opcode::Negate(part) => z.negated(part),
                    Opcode::Square => z.times(&z),
                    Opcode::Multiply => z.times(&stored),
                    Opcode::Store => {
                        stored = z.clone();
                        z
                    }
                    Opcode::Turn(turn) => {
                        let Complex64 { re, im } = turn.factor() * 2f64.powi(100);
                        z.times(&Self {
                            parts: [re, im].map(|part| (part as i128).into()),
                            bits: 100,
                            derivatives: [WideComplex::ZERO; 2],
                        })
                    }
                };
            }
            self = z.plus(&c, 1);
            (self.clone(), step.power())
        })
    }
}
