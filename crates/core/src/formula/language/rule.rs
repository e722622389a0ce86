//! A formula's step as a loop: which numbers it hands on to itself, and what they become.

use super::graph::{Graph, Kind, Number, Role, Value};
use super::scope::Scope;
use super::syntax::{Name, Syntax};

/// After so many, whatever can change is taken to.
const MOST_ROUNDS: usize = 5;

pub struct Rule<'g> {
    /// The variables as a step finds them, and as it leaves them.
    pub before: Scope<'g>,
    pub after: Scope<'g>,
}

impl<'g> Rule<'g> {
    /// `start` has the variables before the first step.
    ///
    /// At first every part of every variable is taken to stay as it starts. The step is run, the parts that it changed
    /// become states, and so on until it changes no others. What is left, such as the imaginary part of a counter, is
    /// folded or computed once.
    pub fn new(graph: &'g Graph, syntax: &Syntax, start: Scope<'g>) -> Self {
        let mut before = start.clone();
        before.is_sound = graph.constant(1.0);
        let mut is_state = vec![[false; 2]; start.variables.len()];
        let mut carry = |before: &mut Scope<'g>, name: usize, parts: [bool; 2], kind: Kind| {
            let variable = &mut before.variables[name];
            let mut has_grown = kind > variable.kind;
            variable.kind = variable.kind.max(kind);
            for (part, value) in [&mut variable.re, &mut variable.im].into_iter().enumerate() {
                if parts[part] && !std::mem::replace(&mut is_state[name][part], true) {
                    (*value, has_grown) = (graph.state(*value, Role::Variable), true);
                }
            }
            has_grown
        };
        carry(&mut before, Name::Z.0, [true; 2], Kind::Flat);
        for round in 1.. {
            let mut after = before.clone();
            if syntax.names.reads(Name::RANDOM) {
                after.draw();
            }
            after.run(&syntax.step);
            let mut has_grown = false;
            for (name, next) in after.variables.iter().enumerate() {
                let is_unread = !syntax.names.reads(Name(name)) && ![Name::Z, Name::ESCAPE_TIME].contains(&Name(name));
                let differs = |old: Value, new: Value| old.id != new.id && !(old.is(0.0) && new.is(0.0));
                let old = before.variables[name];
                has_grown |= match round < MOST_ROUNDS {
                    _ if is_unread => false,
                    true => carry(&mut before, name, [differs(old.re, next.re), differs(old.im, next.im)], next.kind),
                    false if !syntax.names.may_change(Name(name)) => false,
                    false => carry(&mut before, name, [true; 2], Kind::Bent),
                };
            }
            if !has_grown {
                return Self { before, after }.linked();
            }
        }
        unreachable!("the rounds end once everything is a state")
    }

    fn linked(self) -> Self {
        for (old, new) in self.before.variables.iter().zip(&self.after.variables) {
            old.re.set_next(new.re);
            old.im.set_next(new.im);
        }
        self
    }

    pub fn z(&self) -> [Number<'g>; 2] {
        [&self.before, &self.after].map(|scope| scope.get(Name::Z))
    }

    /// The value of the step's last statement.
    ///
    /// In Fractint a division by zero ends an orbit. One that reaches z does so here by itself, at no cost. But some
    /// formulas keep a variable on the side for no other purpose, and only those need their divisors looked at.
    pub fn own_test(&self) -> Value<'g> {
        let test = self.after.get(Name::LATEST).re;
        let results = [Name::Z, Name::ESCAPE_TIME].map(|name| self.after.get(name).parts());
        let is_needed = test.graph.needed(&[results.as_flattened(), &[test]].concat());
        let is_aside = |part: &Value| part.is_changing() && !is_needed[part.id];
        let divisors = test.graph.needed(&[self.after.is_sound]);
        let mut parts = self.before.variables.iter().flat_map(|variable| variable.parts());
        if parts.any(|part| is_aside(&part) && divisors[part.id]) { test.and(self.after.is_sound) } else { test }
    }
}
