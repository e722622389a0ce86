//! One line of a Kalles Fraktaler hybrid as opcodes, and back.
//!
//! A line is `term;term;operator`, and a term is `abs x,abs y,negate x,negate y,power,factor re,factor im`. Both terms
//! read the z that the line before left. Opcodes cannot add, so a line is one term, or a product of two.

use std::{fmt, iter};

use cardioid_core::formula::{Opcode, POWERS, Part, Step, Turn};
use cardioid_core::number::Complex64;

use super::formula::Folds;

const MULTIPLY: &str = "2";

#[derive(Clone, Copy, PartialEq)]
struct Term {
    folds: Folds,
    power: u32,
    factor: Complex64,
}

impl Term {
    const Z: Self = Self { folds: Folds::NONE, power: 1, factor: Complex64::ONE };

    fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<f64> = text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
        let [abs_x, abs_y, negate_x, negate_y, power, re, im] = numbers[..] else { return None };
        let folds = Folds { abs: [abs_x != 0.0, abs_y != 0.0], negate: [negate_x != 0.0, negate_y != 0.0] };
        let power = (0..=*POWERS.end()).find(|whole| f64::from(*whole) == power)?;
        Some(Self { folds, power, factor: Complex64::new(re, im) })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [[abs_x, abs_y], [negate_x, negate_y]] = [self.folds.abs, self.folds.negate].map(|pair| pair.map(u8::from));
        write!(out, "{abs_x},{abs_y},{negate_x},{negate_y},{},{},{}", self.power, self.factor.re, self.factor.im)
    }
}

fn raising(power: u32) -> Option<Vec<Opcode>> {
    if power == 1 { Some(Vec::new()) } else { Some(Step::around_power(&[], power, &[]).ok()?.opcodes().to_vec()) }
}

/// A deep place depends on every bit of a factor, so only a turn with exactly these bits will do.
fn scaling(factor: Complex64) -> Option<Vec<Opcode>> {
    if factor == Complex64::ONE {
        return Some(Vec::new());
    }
    if factor == -Complex64::ONE {
        return Some(vec![Opcode::Negate(Part::Re), Opcode::Negate(Part::Im)]);
    }
    let near = |degrees: f32| [(degrees * 1e3).round() / 1e3, degrees, degrees.next_up(), degrees.next_down()];
    let angles = [0.0, 360.0, -360.0].map(|whole| (factor.arg().to_degrees() + whole) as f32);
    let turn = angles.into_iter().flat_map(near).filter_map(Turn::new).find(|turn| turn.factor() == factor)?;
    Some(vec![Opcode::Turn(turn)])
}

/// With s the first term's base in the store, the second's base w is folded from it. Each squaring then doubles both
/// exponents of sᵃ wᵇ and each product adds one to a, so b must be a power of two once common factors are taken out.
fn product(stored: Term, other: Term) -> Option<Vec<Opcode>> {
    let common = (1..=other.power).rfind(|common| [stored, other].iter().all(|term| term.power % common == 0))?;
    let (stored_power, other_power) = (stored.power / common, other.power / common);
    let squarings = other_power.is_power_of_two().then(|| other_power.ilog2())?;
    let mut opcodes = stored.folds.opcodes();
    opcodes.push(Opcode::Store);
    opcodes.extend(other.folds.after(stored.folds)?.opcodes());
    opcodes.extend(iter::repeat_n(Opcode::Multiply, (stored_power >> squarings) as usize));
    for bit in (0..squarings).rev() {
        opcodes.push(Opcode::Square);
        opcodes.extend((stored_power >> bit & 1 == 1).then_some(Opcode::Multiply));
    }
    Some([opcodes, raising(common)?].concat())
}

/// `None` if opcodes cannot spell it.
pub fn read(line: &str) -> Option<Vec<Opcode>> {
    let [one, two, operator] = line.split(';').collect::<Vec<_>>()[..] else { return None };
    let (one, two) = (Term::parse(one)?, Term::parse(two)?);
    let alone = |term: Term| Some([term.folds.opcodes(), raising(term.power)?].concat());
    let (opcodes, factor) = match operator.trim() {
        "0" | "1" if two.factor == Complex64::ZERO => (alone(one), one.factor),
        "0" if one.factor == Complex64::ZERO => (alone(two), two.factor),
        "1" if one.factor == Complex64::ZERO => (alone(two), -two.factor),
        MULTIPLY if one.folds == two.folds || one.power == 0 || two.power == 0 => {
            let base = if one.power == 0 { two } else { one };
            (alone(Term { power: one.power + two.power, ..base }), one.factor * two.factor)
        }
        MULTIPLY => (product(one, two).or_else(|| product(two, one)), one.factor * two.factor),
        _ => return None,
    };
    Some([opcodes?, scaling(factor)?].concat())
}

/// A term, times the line's own z to a power.
#[derive(Clone, Copy, PartialEq)]
struct Line(Term, u32);

impl Line {
    const NOTHING: Self = Self(Term::Z, 0);

    fn can_take(self, opcode: Opcode) -> bool {
        let Self(term, plain_power) = self;
        match opcode {
            Opcode::Fold(_) | Opcode::Negate(_) => term.power == 1 && plain_power == 0 && term.factor == Complex64::ONE,
            Opcode::Square | Opcode::Turn(_) => term.factor == Complex64::ONE,
            Opcode::Multiply => true,
            Opcode::Store => false,
        }
    }

    fn take(&mut self, opcode: Opcode) {
        let Self(term, plain_power) = self;
        match opcode {
            Opcode::Fold(part) => (term.folds.abs[part as usize], term.folds.negate[part as usize]) = (true, false),
            Opcode::Negate(part) => term.folds.negate[part as usize] ^= true,
            Opcode::Turn(turn) => term.factor = turn.factor(),
            Opcode::Square => (term.power, *plain_power) = (2 * term.power, 2 * *plain_power),
            Opcode::Multiply if term.folds == Folds::NONE => term.power += 1,
            Opcode::Multiply => *plain_power += 1,
            Opcode::Store => {}
        }
    }
}

/// With `|` between the lines. `None` if a product reaches back over the end of a line.
pub fn write(step: &Step) -> Option<String> {
    let mut lines = vec![Line::NOTHING];
    for (index, opcode) in step.opcodes().iter().enumerate() {
        if !lines.last()?.can_take(*opcode) {
            let next_use = step.opcodes()[index..].iter().find(|next| matches!(next, Opcode::Store | Opcode::Multiply));
            lines.push((next_use != Some(&Opcode::Multiply)).then_some(Line::NOTHING)?);
        }
        lines.last_mut()?.take(*opcode);
    }
    lines.retain(|line| *line != Line::NOTHING);
    lines.dedup_by(|Line(next, next_plain), Line(term, plain)| {
        let only_folds = term.power == 1 && *plain == 0 && term.factor == Complex64::ONE;
        let can_join = only_folds && next.folds == Folds::NONE && *next_plain == 0;
        if can_join {
            *term = Term { folds: term.folds, ..*next };
        }
        can_join
    });
    let text = |Line(term, power): &Line| match power {
        0 => format!("{term};0,0,0,0,0,0,0;0"),
        _ => format!("{};{term};{MULTIPLY}", Term { power: *power, ..Term::Z }),
    };
    Some(lines.iter().map(text).collect::<Vec<_>>().join("|"))
}
