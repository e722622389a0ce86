//! A kernel's nodes as instructions on numbered rows. Rows are reused once their number has been read for the last
//! time, so that a formula works in the first cache.

use std::collections::{HashMap, HashSet};

use cardioid_core::channel::Channel;
use cardioid_core::typed::{Id, Kernel, MOST_OPERANDS, Operation, Program};

pub type Row = u32;

#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    /// Whether this comparison ends the orbits for which it fails, instead of writing its result.
    pub is_test: bool,
    pub results: [Row; 2],
    pub operands: [Row; MOST_OPERANDS],
}

/// From a row to a row, for some lanes only.
pub type Transfer = [Row; 2];

#[derive(Default)]
pub struct Assembly {
    pub rows: Row,
    pub numbers: Vec<(Row, f64)>,
    pub position: [Row; 2],
    pub begin: Vec<Instruction>,
    /// After `begin`, for the lanes that take a new sample.
    pub started: Vec<Transfer>,
    pub step: Vec<Instruction>,
    /// At the test, for the lanes that fail it, which then go on computing nonsense.
    pub kept: Vec<Transfer>,
    pub finish: Vec<Instruction>,
    pub remainder: Row,
    pub channels: Vec<(Channel, Row)>,
    pub z: [Row; 2],
    pub variables: Vec<[Row; 2]>,
}

struct Assembler<'p> {
    program: &'p Program,
    assembly: Assembly,
    /// Of the nodes that outlive a stage.
    homes: HashMap<Id, Row>,
    /// The rows that every stage is free to use.
    scratch: Vec<Row>,
}

fn instruction(operation: Operation, results: [Row; 2], operands: &[Row]) -> Instruction {
    let operands = std::array::from_fn(|slot| operands.get(slot).copied().unwrap_or(0));
    Instruction { operation, is_test: false, results, operands }
}

impl Assembler<'_> {
    fn new_row(&mut self) -> Row {
        self.assembly.rows += 1;
        self.assembly.rows - 1
    }

    fn number(&mut self, number: f64) -> Row {
        let row = self.new_row();
        self.assembly.numbers.push((row, number));
        row
    }

    fn home(&mut self, id: Id) -> Row {
        if let Some(row) = self.homes.get(&id) {
            return *row;
        }
        let row = match self.program.nodes[id].operation {
            Operation::Position(axis) => self.assembly.position[axis],
            other => match other.number() {
                Some(number) => self.number(number),
                None => self.new_row(),
            },
        };
        self.homes.insert(id, row);
        row
    }

    /// Its instructions, and the rows in which they leave the `outputs`. `states` has the state that a node will
    /// replace, whose row it takes at once if nothing reads that any more.
    fn stage(&mut self, order: &[Id], outputs: &[Id], states: &HashMap<Id, Id>) -> (Vec<Instruction>, Vec<Row>) {
        let program = self.program;
        let reads =
            order.iter().enumerate().flat_map(|(at, id)| program.nodes[*id].operands().iter().map(move |id| (*id, at)));
        let last_reads: HashMap<Id, usize> = reads.chain(outputs.iter().map(|id| (*id, usize::MAX))).collect();
        let (mut free, mut instructions) = (self.scratch.clone(), Vec::new());
        let (mut rows, mut lent) = (HashMap::<Id, Row>::new(), HashMap::<Id, Row>::new());
        for (at, id) in order.iter().enumerate() {
            let node = program.nodes[*id];
            let is_spent = |id: &Id| last_reads.get(id).is_none_or(|last| *last <= at);
            let operands: Vec<_> =
                node.operands().iter().map(|id| rows.get(id).copied().unwrap_or_else(|| self.home(*id))).collect();
            free.extend(node.operands().iter().filter(|id| is_spent(id)).filter_map(|id| lent.remove(id)));
            for result in program.results(*id) {
                let row = match states.get(&result).filter(|state| is_spent(state)) {
                    Some(state) => self.home(*state),
                    None => *lent.entry(result).or_insert(free.pop().unwrap_or_else(|| {
                        let row = self.new_row();
                        self.scratch.push(row);
                        row
                    })),
                };
                rows.insert(result, row);
            }
            instructions.push(instruction(node.operation, [rows[id], rows[program.results(*id).end()]], &operands));
            free.extend(program.results(*id).filter(is_spent).filter_map(|id| lent.remove(&id)));
        }
        (instructions, outputs.iter().map(|id| rows.get(id).copied().unwrap_or_else(|| self.home(*id))).collect())
    }

    /// `kept` are the nodes that must be there at the test. It returns their rows.
    fn step(&mut self, kept: &[Id]) -> Vec<Row> {
        let Program { nodes, step, carried, test, .. } = self.program;
        let nexts: Vec<_> = carried.iter().map(|carried| carried.next).filter(|next| !self.is_state(*next)).collect();
        let is_direct = matches!(nodes[*test].operation, Operation::Less | Operation::LessOrEqual)
            && step.last() == Some(test)
            && !nexts.contains(test)
            && !kept.contains(test);
        let compared = if is_direct { [nodes[*test].slots[0], nodes[*test].slots[1]] } else { [*test; 2] };
        let changed: Vec<_> = carried.iter().filter(|carried| !self.is_state(carried.next)).collect();
        let states = changed.iter().map(|carried| (carried.next, carried.state)).collect();
        let order = &step[..step.len() - usize::from(is_direct)];
        let (mut instructions, rows) = self.stage(order, &[&compared[..], &nexts, kept].concat(), &states);

        let (operation, bound) =
            if is_direct { (nodes[*test].operation, rows[1]) } else { (Operation::NotEqual, self.number(0.0)) };
        instructions.push(Instruction { is_test: true, ..instruction(operation, [0; 2], &[rows[0], bound]) });
        for (carried, row) in changed.iter().zip(&rows[2..]) {
            let state = self.home(carried.state);
            instructions.extend((state != *row).then(|| instruction(Operation::Copy, [state; 2], &[*row])));
        }
        self.assembly.step = instructions;
        rows[2 + nexts.len()..].to_vec()
    }

    fn is_state(&self, id: Id) -> bool {
        matches!(self.program.nodes[id].operation, Operation::State(_))
    }
}

impl Assembly {
    pub fn of(kernel: &Kernel) -> Self {
        let program = &kernel.program;
        let assembly = Self { rows: 2, position: [0, 1], ..Self::default() };
        let mut this = Assembler { program, assembly, homes: HashMap::new(), scratch: Vec::new() };
        let results: Vec<_> = [kernel.remainder].into_iter().chain(kernel.channels.iter().map(|(_, id)| *id)).collect();
        let ends = program.carried.iter().map(|carried| carried.next).chain([program.test]).collect();
        let (of_step, of_finish) =
            (program.inputs(&program.step, ends), program.inputs(&program.finish, results.clone()));
        let [begun, stepped] = [&program.begin, &program.step]
            .map(|stage| stage.iter().flat_map(|id| program.results(*id)).collect::<HashSet<_>>());

        let held = of_step.union(&of_finish).filter(|id| begun.contains(id)).map(|id| (*id, *id));
        let (sources, targets): (Vec<_>, Vec<_>) =
            held.chain(program.carried.iter().map(|carried| (carried.start, carried.state))).unzip();
        let (begin, rows) = this.stage(&program.begin, &sources, &HashMap::new());
        let started = rows.into_iter().zip(targets).map(|(row, target)| [row, this.home(target)]).collect();
        let z = kernel.z.map(|part| this.home(part));
        let variables = kernel.variables.iter().map(|parts| parts.map(|part| this.home(part))).collect();

        let kept: Vec<_> = of_finish.into_iter().filter(|id| stepped.contains(id) || this.is_state(*id)).collect();
        let rows = this.step(&kept);
        // From here on their copies stand for them.
        kept.iter().for_each(|id| _ = this.homes.remove(id));
        let kept = rows.into_iter().zip(kept).map(|(row, id)| [row, this.home(id)]).collect();

        let (finish, rows) = this.stage(&program.finish, &results, &HashMap::new());
        let channels = kernel.channels.iter().zip(&rows[1..]).map(|((channel, _), row)| (*channel, *row)).collect();
        Self { begin, started, kept, finish, remainder: rows[0], channels, z, variables, ..this.assembly }
    }
}
