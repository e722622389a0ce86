//! What a formula leaves unsaid, found by trying its step: where z starts, what ends an orbit, and whether it is one of
//! the built-in formulas.

use std::f64::consts::TAU;

use super::Recipe;
use super::graph::{Graph, Id, Kind, Number, Operation, Program, Run, Value};
use super::rule::Rule;
use super::scope::Scope;
use super::syntax::{Name, Syntax};
use crate::channel::BEYOND_NORM;
use crate::formula::{ESCAPE_NORM, Hybrid, Named, Opcode, Part, Step};
use crate::number::Complex64;

/// Two values of c that are special to no formula.
const CONSTANTS: [Complex64; 2] = [Complex64::new(0.31, 0.17), Complex64::new(1.3, -0.9)];
const DIRECTIONS: u32 = 12;
/// An exponential's orbits often pass |z| = 16 and come back.
const WIDE_NORM: f64 = 4096.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// Where the text leaves it.
    Given,
    At(Complex64),
    Pixel,
}

#[derive(Clone, Debug)]
pub struct Habits {
    pub start: Start,
    /// For a formula with no test: the |z|² beyond which an orbit has escaped, and whether one that settles ends.
    pub escape_norm: Option<f64>,
    pub stops_when_settled: bool,
    /// If |z| is raised to just this power once it is large.
    pub power: Option<f64>,
    /// Whether the steps depend on the sample other than through the start.
    pub has_constant: bool,
    pub converges: bool,
    pub hybrid: Option<Hybrid>,
}

/// The first step, as a function of z and c.
struct Trial<'p> {
    run: Run<'p>,
    z: [[Id; 2]; 2],
}

impl Trial<'_> {
    fn next(&mut self, z: Complex64, c: Complex64) -> Complex64 {
        let [old, new] = self.z;
        self.run.begin([c.re, c.im]);
        (self.run.values[old[0]], self.run.values[old[1]]) = (z.re, z.im);
        self.run.advance();
        Complex64::new(self.run.values[new[0]], self.run.values[new[1]])
    }

    fn sizes(&mut self, radius: f64, c: Complex64) -> Vec<f64> {
        let on_circle = |turn| Complex64::from_polar(radius, 0.01 + TAU * f64::from(turn) / f64::from(DIRECTIONS));
        (0..DIRECTIONS).map(|turn| self.next(on_circle(turn), c).norm()).collect()
    }

    fn power(&mut self) -> Option<f64> {
        let power = self.sizes(ESCAPE_NORM, Complex64::ZERO)[0].log(ESCAPE_NORM);
        let radius = ESCAPE_NORM.sqrt();
        let is_pure =
            self.sizes(radius, Complex64::ZERO).iter().all(|size| (size.ln() - power * radius.ln()).abs() < 0.01);
        (is_pure && power > 1.05).then_some(power)
    }

    /// Whether the orbit of `z` says anything about c.
    fn is_telling(&mut self, z: Complex64) -> bool {
        let [first, second] = CONSTANTS.map(|c| self.next(z, c));
        first.is_finite() && second.is_finite() && (first - second).norm() > 1e-6
    }

    /// The first two derivatives.
    fn differences(&mut self, z: Complex64, c: Complex64) -> [Complex64; 2] {
        const GAP: f64 = 1e-4;
        let [below, at, above] = [-GAP, 0.0, GAP].map(|gap| self.next(z + gap, c));
        [(above - below) / (2.0 * GAP), (above - 2.0 * at + below) / (GAP * GAP)]
    }

    /// One that is the same for every c, by Newton's method.
    fn critical_point(&mut self) -> Option<Complex64> {
        [Complex64::new(0.7, 0.1), Complex64::new(-0.7, 0.1)].into_iter().find_map(|mut z| {
            for _ in 0..40 {
                let [slope, bend] = self.differences(z, CONSTANTS[0]);
                z -= slope / bend;
            }
            // Rounded, so that 1/2 and 1 are exact.
            let z = Complex64::new((z.re * 1e6).round(), (z.im * 1e6).round()) / 1e6;
            let is_critical = CONSTANTS.iter().all(|c| self.differences(z, *c)[0].norm() < 1e-4);
            (is_critical && self.is_telling(z)).then_some(z)
        })
    }

    /// For a step that is a polynomial in the parts of z and c and their sizes, and has round coefficients. Two such
    /// that agree at all these points are the same.
    fn built_in(&mut self, power: u32) -> Option<Hybrid> {
        let point =
            |index: u32, turn: f64| Complex64::from_polar(1.1f64.powi(index as i32 - 20), f64::from(index) * turn);
        let all = [Opcode::Fold(Part::Re), Opcode::Fold(Part::Im), Opcode::Negate(Part::Re), Opcode::Negate(Part::Im)];
        let folds = |set: usize| Vec::from_iter((0..4).filter(|bit| set >> bit & 1 == 1).map(|bit| all[bit]));
        let unnamed = (0..256).map(|sets| Step::around_power(&folds(sets % 16), power, &folds(sets / 16)));
        let mut steps = Named::ALL.iter().map(|named| named.step(power)).chain(unnamed).flatten();
        let step = steps.find(|step| {
            (0..64).map(|index| (point(index, 2.4), point(index * 7 % 64, 1.1))).all(|(z, c)| {
                (self.next(z, c) - step.next(z, c)).norm() <= 1e-12 * (z.norm().powi(power as i32) + c.norm())
            })
        });
        step.map(Hybrid::from)
    }
}

impl Habits {
    pub fn of(recipe: &Recipe, syntax: &Syntax) -> Self {
        let graph = &Graph::default();
        let [re, im] = graph.position();
        let pixel = Number { re, im, kind: Kind::Holomorphic };
        let mut scope = Scope::new(graph, recipe, &syntax.names, pixel, pixel);
        scope.set(Name::IS_MANDELBROT, pixel.constant(1.0));
        scope.run(&syntax.start);
        let first = scope.get(Name::Z);
        let rule = Rule::new(graph, syntax, scope);
        let [z, next] = rule.z();
        let program = graph.program(graph.constant(0.0), &[z.parts(), next.parts()].concat());
        let mut trial = Trial { run: Run::new(&program), z: [z, next].map(|z| z.parts().map(|part| part.id)) };

        let power = trial.power();
        let has_constant = reads_sample(&program) || syntax.names.reads(Name::IS_MANDELBROT);
        let grows = CONSTANTS.iter().any(|c| !trial.sizes(1e6, *c).iter().all(|size| *size <= 1.001e6));
        let explodes = power.is_none() && !trial.sizes(1e4, CONSTANTS[0]).iter().all(|size| *size < 1e150);
        let stops_when_settled = !grows || explodes && !has_constant;
        let start = match syntax.has_start {
            true => Start::Given,
            false if !has_constant => Start::Pixel,
            false if trial.is_telling(Complex64::ZERO) => Start::Given,
            false => trial.critical_point().map_or(Start::Pixel, Start::At),
        };

        // A start at the pixel is one step on from 0.
        let starts_plainly = start == Start::Given
            && (first.re.is(0.0) && first.im.is(0.0) || (first.re.id, first.im.id) == (re.id, im.id));
        let may_be_built_in = !recipe.general
            && recipe.plane.trim().is_empty()
            && !syntax.names.reads_view()
            && !syntax.names.assigns(Name::ESCAPE_TIME)
            && starts_plainly
            && (!syntax.has_test || is_escape(rule.own_test(), next))
            && is_round_polynomial(&program);
        Self {
            start,
            escape_norm: grows.then_some(if explodes { WIDE_NORM } else { ESCAPE_NORM }),
            stops_when_settled,
            power,
            has_constant,
            converges: if syntax.has_test { has_floor(rule.own_test()) } else { stops_when_settled },
            hybrid: power.filter(|_| may_be_built_in).and_then(|power| trial.built_in(power.round() as u32)),
        }
    }
}

/// The first few comparisons that must all hold for a test to.
pub fn comparisons(test: Value) -> Vec<Value> {
    const MOST: usize = 4;
    let (mut found, mut open) = (Vec::new(), vec![test]);
    for _ in 0..4 * MOST {
        let Some(test) = open.pop() else { break };
        match test.node().operation {
            Operation::And => open.extend([test.operand(1), test.operand(0)]),
            Operation::Less | Operation::LessOrEqual if test.is_changing() && found.len() < MOST => found.push(test),
            _ => {}
        }
    }
    found
}

fn has_floor(test: Value) -> bool {
    comparisons(test).iter().any(|comparison| !comparison.operand(0).is_changing())
}

/// Whether the test is that z is within a circle around the whole set.
fn is_escape(test: Value, z: Number) -> bool {
    matches!(test.node().operation, Operation::Less | Operation::LessOrEqual)
        && test.operand(0).id == z.norm().id
        && test.operand(1).known().is_some_and(|bound| bound >= BEYOND_NORM)
}

fn reads_sample(program: &Program) -> bool {
    let inputs = program.inputs(&program.step, program.carried.iter().map(|carried| carried.next).collect());
    inputs.iter().any(|id| !matches!(program.nodes[*id].operation, Operation::Constant(_) | Operation::State(_)))
}

/// A term such as 1e-30 z would pass any trial, and yet matter at depth.
fn is_round_polynomial(program: &Program) -> bool {
    use Operation::*;
    let is_round =
        |id: &Id| program.nodes[*id].operation.number().is_none_or(|n| n.abs() <= 1e5 && (4.0 * n).fract() == 0.0);
    program.carried.len() == 2
        && program.begin.iter().chain(&program.step).map(|id| &program.nodes[*id]).all(|node| {
            matches!(node.operation, Add | Subtract | Multiply | MultiplyAdd | Negate | Abs | Norm | Product | Square)
                && node.operands().iter().all(is_round)
        })
}
