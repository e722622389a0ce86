//! The nodes of a graph that its results need, in three stages: once before the steps, each step, and once after.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Carried, Graph, Id, Node, Operation, Value};

#[derive(Debug)]
pub struct Program {
    pub nodes: Vec<Node>,
    /// The nodes that each stage computes, in order. A second result comes with its first.
    pub begin: Vec<Id>,
    pub step: Vec<Id>,
    /// These read the last step's nodes, and the states that it started from.
    pub finish: Vec<Id>,
    pub carried: Vec<Carried>,
    /// The orbit goes on while this is true.
    pub test: Id,
}

impl Graph {
    /// Which nodes the roots depend on, in this step or through earlier ones.
    pub fn needed(&self, roots: &[Value]) -> Vec<bool> {
        let graph = self.0.borrow();
        let mut is_needed = vec![false; graph.list.len()];
        let mut open: Vec<Id> = roots.iter().map(|root| root.id).collect();
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut is_needed[id], true) {
                open.extend(graph.list[id].operands());
                if let Operation::State(serial) = graph.list[id].operation {
                    open.extend([graph.carried[serial].start, graph.carried[serial].next]);
                }
            }
        }
        is_needed
    }

    pub fn program(&self, test: Value, results: &[Value]) -> Program {
        let is_needed = self.needed(&[results, &[test]].concat());
        let graph = self.0.borrow();
        let mut carried: Vec<_> = graph.carried.iter().filter(|carried| is_needed[carried.state]).copied().collect();
        carried.sort_by_key(|carried| carried.role);

        // Depth first, so that few numbers are waiting at any time.
        let mut is_done = vec![false; graph.list.len()];
        let mut begin = Vec::new();
        let mut stage = |roots: &mut dyn Iterator<Item = Id>| {
            let (mut order, mut open) = (Vec::new(), Vec::new());
            for root in roots {
                open.push((root, false));
                while let Some((id, has_operands)) = open.pop() {
                    let node = &graph.list[id];
                    if has_operands && node.operation != Operation::Second {
                        (if graph.is_changing[id] { &mut order } else { &mut begin }).push(id);
                    } else if !std::mem::replace(&mut is_done[id], true) && node.operation.arity() > 0 {
                        open.push((id, true));
                        open.extend(node.operands().iter().rev().map(|operand| (*operand, false)));
                    }
                }
            }
            order
        };
        stage(&mut carried.iter().map(|carried| carried.start));
        let step = stage(&mut carried.iter().map(|carried| carried.next).chain([test.id]));
        let finish = stage(&mut results.iter().map(|result| result.id));
        Program { nodes: graph.list.clone(), begin, step, finish, carried, test: test.id }
    }
}

impl Program {
    /// The nodes that a stage reads but does not compute, with those of its `outputs` that it does not.
    pub fn inputs(&self, stage: &[Id], outputs: Vec<Id>) -> BTreeSet<Id> {
        let operands = stage.iter().flat_map(|id| self.nodes[*id].operands()).copied();
        let mut inputs: BTreeSet<Id> = operands.chain(outputs).collect();
        for id in stage.iter().flat_map(|id| self.results(*id)) {
            inputs.remove(&id);
        }
        inputs
    }

    /// A node, and its second result if it has one.
    pub fn results(&self, id: Id) -> RangeInclusive<Id> {
        id..=id + usize::from(self.nodes[id].operation.has_second())
    }

    /// The work of a stage, in steps of z² + c.
    pub fn cost(&self, stage: &[Id]) -> f64 {
        const PLAIN_STEP: f64 = 5.0;
        let additions: u32 = stage.iter().map(|id| self.nodes[*id].operation.cost()).sum();
        (f64::from(additions) / PLAIN_STEP).max(1.0)
    }
}

/// One sample, an operation at a time.
pub struct Run<'p> {
    program: &'p Program,
    /// By node.
    pub values: Vec<f64>,
    positions: Vec<(Id, usize)>,
    round: fn(f64) -> f64,
}

impl<'p> Run<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self::rounding(program, |number| number)
    }

    pub fn rounding(program: &'p Program, round: fn(f64) -> f64) -> Self {
        let values = program.nodes.iter().map(|node| round(node.operation.number().unwrap_or(0.0))).collect();
        let positions = program.nodes.iter().enumerate().filter_map(|(id, node)| match node.operation {
            Operation::Position(axis) => Some((id, axis)),
            _ => None,
        });
        Self { program, values, positions: positions.collect(), round }
    }

    fn compute(&mut self, stage: &[Id]) {
        for id in stage {
            let Node { operation, slots } = self.program.nodes[*id];
            let [first, second] = operation.evaluate(slots.map(|operand| self.values[operand]));
            self.values[*id] = (self.round)(first);
            if operation.has_second() {
                self.values[id + 1] = (self.round)(second);
            }
        }
    }

    pub fn begin(&mut self, position: [f64; 2]) {
        self.positions.iter().for_each(|(id, axis)| self.values[*id] = position[*axis]);
        self.compute(&self.program.begin);
        self.program.carried.iter().for_each(|carried| self.values[carried.state] = self.values[carried.start]);
    }

    /// Whether the orbit goes on. If not, the states stay as they were.
    pub fn advance(&mut self) -> bool {
        self.compute(&self.program.step);
        let goes_on = self.values[self.program.test] != 0.0;
        if goes_on {
            self.program.carried.iter().for_each(|carried| self.values[carried.state] = self.values[carried.next]);
        }
        goes_on
    }

    pub fn finish(&mut self) {
        self.compute(&self.program.finish);
    }
}
