//! A formula as a graph of real operations, which is optimised as it is built: constants are folded, equal nodes are
//! one, and each node knows whether it changes from step to step. A real number's imaginary part is a constant 0, so
//! the work on it vanishes too.

mod derivative;
mod number;
mod operation;
mod program;
mod value;

use std::cell::RefCell;
use std::collections::HashMap;

pub use derivative::Slopes;
pub use number::{Kind, Number};
pub use operation::{Id, MOST_OPERANDS, Node, Operation};
pub use program::{Program, Run};
pub use value::Value;

/// In the order in which a step computes them: a slope reads the old variables, which can then be overwritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Slope,
    Variable,
    Reading,
}

/// A number that one step hands to the next.
#[derive(Clone, Copy, Debug)]
pub struct Carried {
    pub state: Id,
    pub start: Id,
    pub next: Id,
    role: Role,
}

#[derive(Default)]
struct Nodes {
    /// Each comes after its operands.
    list: Vec<Node>,
    is_changing: Vec<bool>,
    known: HashMap<Node, Id>,
    /// By the serial number of the state.
    carried: Vec<Carried>,
}

#[derive(Default)]
pub struct Graph(RefCell<Nodes>);

impl Graph {
    pub fn constant(&self, number: f64) -> Value<'_> {
        self.node(Operation::Constant(number.to_bits()), &[])
    }

    pub fn uniform(&self, number: f64) -> Value<'_> {
        self.node(Operation::Uniform(number.to_bits(), self.count()), &[])
    }

    pub fn position(&self) -> [Value<'_>; 2] {
        [0, 1].map(|axis| self.node(Operation::Position(axis), &[]))
    }

    /// It stays as it starts until it is given its [next](Value::set_next) value.
    pub fn state<'g>(&'g self, start: Value<'g>, role: Role) -> Value<'g> {
        let serial = self.0.borrow().carried.len();
        let state = self.node(Operation::State(serial), &[]);
        self.0.borrow_mut().carried.push(Carried { state: state.id, start: start.id, next: state.id, role });
        state
    }

    pub fn operation(&self, id: Id) -> Operation {
        self.value(id).node().operation
    }

    fn count(&self) -> usize {
        self.0.borrow().list.len()
    }

    fn value(&self, id: Id) -> Value<'_> {
        Value { graph: self, id }
    }

    /// As it is given, with no folding.
    fn node(&self, operation: Operation, operands: &[Value]) -> Value<'_> {
        let slots = std::array::from_fn(|slot| operands.get(slot).map_or(0, |operand| operand.id));
        let Nodes { list, is_changing, known, .. } = &mut *self.0.borrow_mut();
        let id = *known.entry(Node { operation, slots }).or_insert_with_key(|node| {
            let id = list.len();
            let changes = matches!(operation, Operation::State(_)) || node.operands().iter().any(|id| is_changing[*id]);
            list.push(*node);
            if operation.has_second() {
                list.push(Node { operation: Operation::Second, slots: [id, 0, 0, 0, 0, 0] });
            }
            is_changing.resize(list.len(), changes);
            id
        });
        self.value(id)
    }

    /// Both results, which are constants if all the operands are.
    fn apply(&self, operation: Operation, operands: &[Value]) -> [Value<'_>; 2] {
        let mut numbers = [0.0; MOST_OPERANDS];
        if operands.iter().zip(&mut numbers).all(|(value, slot)| value.known().map(|number| *slot = number).is_some()) {
            return operation.evaluate(numbers).map(|number| self.constant(number));
        }
        let first = self.node(operation, operands);
        [first, self.value(first.id + usize::from(operation.has_second()))]
    }
}
