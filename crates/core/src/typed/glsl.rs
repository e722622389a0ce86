//! A kernel as GLSL ES 1.00 and GLSL 4.50 alike. It is written from nodes, so it holds nothing of the formula's text.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use super::Kernel;
use crate::formula::language::graph::{Id, Operation};

const SINGLE: &str = include_str!("../../../../shaders/typed/single.glsl");
const DOUBLE: &str = include_str!("../../../../shaders/typed/double.glsl");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    Single,
    /// Not for GLSL ES.
    Double,
}

/// The text reads `TYPED_NUMBER(index)`, which its user defines, and has:
///
/// - `void typed_begin(x, y)`, for a position in pixels from the picture's middle;
/// - `bool typed_advance()`, which takes a step and says whether the orbit goes on;
/// - `void typed_finish()`, which sets `typed_remainder`, and `typed_Angle` and the like for the kernel's channels;
/// - `void typed_remember()` and `bool typed_repeats(share, least)`, to notice a cycle;
/// - `TYPED_STATES(DO)`, which is `DO(index, variable)` for each of the `states` numbers that a paused orbit needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Glsl {
    pub text: String,
    /// At least one. They hold the view and the parameters, so that the text seldom changes with those.
    pub numbers: Vec<f64>,
    pub states: usize,
}

struct Writer<'k> {
    kernel: &'k Kernel,
    float: Float,
    numbers: Vec<f64>,
    /// Numbered as they are met, since a node's own number changes with every constant before it.
    names: HashMap<Id, String>,
}

impl Writer<'_> {
    fn name(&mut self, id: Id) -> String {
        let (operation, count) = (self.kernel.program.nodes[id].operation, self.names.len());
        let name = self.names.entry(id).or_insert_with(|| match (operation, operation.number()) {
            (Operation::Position(axis), _) => ["typed_x", "typed_y"][axis].into(),
            // naga fails on a product of two f64 literals.
            (Operation::Constant(_), Some(number))
                if self.float == Float::Single && [0.0, 0.5, 1.0, 2.0].contains(&number.abs()) =>
            {
                format!("TYPED_REAL({number:?})")
            }
            (_, Some(number)) => {
                let largest = if self.float == Float::Single { f64::from(f32::MAX) } else { f64::MAX };
                self.numbers.push(if number.is_nan() { largest } else { number.clamp(-largest, largest) });
                format!("TYPED_NUMBER({})", self.numbers.len() - 1)
            }
            (_, None) => format!("typed_{count}"),
        });
        name.clone()
    }

    /// Only the nodes in `shared` are declared outside.
    fn statements(&mut self, stage: &[Id], shared: &BTreeSet<Id>) -> String {
        let mut text = String::new();
        for id in stage {
            let node = self.kernel.program.nodes[*id];
            let mut operands = node.operands().iter().map(|operand| self.name(*operand));
            let results = expressions(node.operation, &std::array::from_fn(|_| operands.next().unwrap_or_default()));
            for (id, expression) in (*id..).zip(results) {
                let kind = if shared.contains(&id) { "" } else { "TYPED_REAL " };
                writeln!(text, "{kind}{} = {expression};", self.name(id)).expect("a string takes any text");
            }
        }
        text
    }

    fn assignments(&mut self, pairs: impl Iterator<Item = (Id, Id)>) -> String {
        pairs.map(|(target, source)| format!("{} = {};\n", self.name(target), self.name(source))).collect()
    }
}

fn expressions(operation: Operation, [a, b, c, d, e, f]: &[String; 6]) -> Vec<String> {
    use Operation::*;
    let truth = |sign| format!("({a} {sign} {b} ? TYPED_REAL(1.0) : TYPED_REAL(0.0))");
    let product =
        |a: &str, b: &str| vec![format!("{a} * {c} - {b} * {d} + {e}"), format!("{a} * {d} + {b} * {c} + {f}")];
    vec![match operation {
        Constant(_) | Uniform(..) | Position(_) | State(_) | Second | Copy => a.clone(),
        Add => format!("{a} + {b}"),
        Subtract => format!("{a} - {b}"),
        Multiply | And => format!("{a} * {b}"),
        MultiplyAdd => format!("{a} * {b} + {c}"),
        Divide => format!("{a} / {b}"),
        Negate => format!("-{a}"),
        Abs => format!("abs({a})"),
        CopySign => format!("({b} < TYPED_REAL(0.0) ? -abs({a}) : abs({a}))"),
        Min => format!("min({a}, {b})"),
        Max => format!("max({a}, {b})"),
        Sqrt => format!("sqrt({a})"),
        Floor => format!("floor({a})"),
        Norm => format!("{a} * {a} + {b} * {b}"),
        Less => truth("<"),
        LessOrEqual => truth("<="),
        NotEqual => truth("!="),
        Select => format!("({a} == TYPED_REAL(0.0) ? {c} : {b})"),
        Exp => format!("typed_exp({a})"),
        Ln => format!("typed_ln({a})"),
        Atan2 => format!("typed_atan2({a}, {b})"),
        SinCos => return vec![format!("typed_sin_cos({a})"), "typed_second".into()],
        SinhCosh => return vec![format!("typed_sinh_cosh({a})"), "typed_second".into()],
        Product => return product(a, b),
        TwiceProduct => return product(&format!("({a} + {a})"), &format!("({b} + {b})")),
        Square => return vec![format!("{a} * {a} - {b} * {b} + {c}"), format!("({a} + {a}) * {b} + {d}")],
        Inverse => return [a.clone(), format!("-{b}")].map(|part| format!("{part} / ({a} * {a} + {b} * {b})")).into(),
    }]
}

impl Kernel {
    /// The nodes that outlive their stage.
    fn shared(&self) -> BTreeSet<Id> {
        let program = &self.program;
        let results = self.channels.iter().map(|(_, id)| *id).chain([self.remainder]).collect();
        let ends = program.carried.iter().map(|carried| carried.next).chain([program.test]).collect();
        let mut shared: BTreeSet<Id> = program.carried.iter().map(|carried| carried.state).collect();
        for (stage, outputs) in [(&program.step, ends), (&program.finish, results)] {
            shared.extend(program.inputs(stage, outputs));
        }
        shared.retain(|id| program.nodes[*id].operation.number().is_none());
        shared.retain(|id| !matches!(program.nodes[*id].operation, Operation::Position(_)));
        shared
    }

    pub fn glsl(&self, float: Float) -> Glsl {
        let (program, shared) = (&self.program, self.shared());
        let mut writer = Writer { kernel: self, float, numbers: Vec::new(), names: HashMap::new() };
        let begin = writer.statements(&program.begin, &shared)
            + &writer.assignments(program.carried.iter().map(|carried| (carried.state, carried.start)));
        let (step, test) = (writer.statements(&program.step, &shared), writer.name(program.test));
        let next = writer.assignments(program.carried.iter().map(|carried| (carried.state, carried.next)));
        let mut finish = writer.statements(&program.finish, &shared);

        let mut globals: BTreeSet<String> = shared.iter().map(|id| writer.name(*id)).collect();
        let channels = self.channels.iter().map(|(channel, id)| (format!("typed_{channel:?}"), *id));
        for (name, id) in channels.chain([("typed_remainder".into(), self.remainder)]) {
            finish += &format!("{name} = {};\n", writer.name(id));
            globals.insert(name);
        }
        let mut states: Vec<_> = program.carried.iter().map(|carried| writer.name(carried.state)).collect();
        let (mut remember, mut repeats) = (String::new(), String::new());
        for [re, im] in self.variables.iter().map(|parts| parts.map(|part| writer.name(part))) {
            remember += &format!("{re}_was = {re};\n{im}_was = {im};\n");
            let size = format!("(abs({re}) + abs({im}))");
            let floor = format!("({size} + {size} <= abs({re}_was) + abs({im}_was) ? least : TYPED_REAL(0.0))");
            repeats += &format!("abs({re} - {re}_was) + abs({im} - {im}_was) <= share * {size} + {floor} && ");
            states.extend([re, im].map(|part| part + "_was"));
        }
        globals.extend(states.iter().cloned());
        let globals: String = globals.iter().map(|name| format!("TYPED_REAL {name};\n")).collect();
        let listed: String = states.iter().enumerate().map(|(index, name)| format!(" DO({index}, {name})")).collect();

        let functions = if float == Float::Single { SINGLE } else { DOUBLE };
        let text = format!(
            "{functions}TYPED_REAL typed_x;\nTYPED_REAL typed_y;\n{globals}#define TYPED_STATES(DO){listed}\n\
             void typed_begin(TYPED_REAL x, TYPED_REAL y) {{\ntyped_x = x;\ntyped_y = y;\n{begin}}}\n\
             bool typed_advance() {{\n{step}if ({test} == TYPED_REAL(0.0)) return false;\n{next}return true;\n}}\n\
             void typed_finish() {{\n{finish}}}\n\
             void typed_remember() {{\n{remember}}}\n\
             bool typed_repeats(TYPED_REAL share, TYPED_REAL least) {{\nreturn {repeats}true;\n}}\n"
        );
        Glsl { text, numbers: if writer.numbers.is_empty() { vec![0.0] } else { writer.numbers }, states: states.len() }
    }
}
