//! Runs statements on variables that hold nodes. Both ways of an `if` are taken, and each variable then selects.

use std::f64::consts::{E, PI};

use super::graph::{Graph, Kind, Number, Value};
use super::syntax::{Expression, Name, Names, Operator, Statement, Term};
use super::{Function, Recipe};

#[derive(Clone)]
pub struct Scope<'g> {
    /// By name.
    pub variables: Vec<Number<'g>>,
    /// Whether no division so far was by zero, or by what is no number.
    pub is_sound: Value<'g>,
    functions: [Function; 4],
}

impl<'g> Scope<'g> {
    /// With the variables that are the same for every picture. `constant` is for a `c` that is never assigned.
    pub fn new(graph: &'g Graph, recipe: &Recipe, names: &Names, pixel: Number<'g>, constant: Number<'g>) -> Self {
        let number = |[re, im]: [f64; 2]| Number::flat(graph.constant(re), graph.constant(im));
        let mut scope = Self {
            variables: vec![number([0.0; 2]); names.count()],
            is_sound: graph.constant(1.0),
            functions: recipe.functions,
        };
        let given = [(Name::PIXEL, pixel), (Name::PI, number([PI, 0.0])), (Name::E, number([E, 0.0]))];
        let extra = [(Name::C, constant), (Name::I, number([0.0, 1.0]))];
        let parameters = Name::PARAMETERS.into_iter().zip(recipe.parameters.map(number));
        let unassigned = extra.into_iter().filter(|(name, _)| !names.assigns(*name));
        given.into_iter().chain(parameters).chain(unassigned).for_each(|(name, value)| scope.set(name, value));
        scope
    }

    pub fn get(&self, name: Name) -> Number<'g> {
        self.variables[name.0]
    }

    pub fn set(&mut self, name: Name, value: Number<'g>) {
        self.variables[name.0] = value;
    }

    /// The next of `rand`, by a multiplier large enough to leave no pattern between neighbours.
    pub fn draw(&mut self) {
        let Number { re, im, .. } = self.get(Name::RANDOM);
        let re = (re * 9821.0 + im * 4093.0 + 0.211_327).fract();
        self.set(Name::RANDOM, Number::flat(re, (im * 7907.0 + re * 3571.0 + 0.618_034).fract()));
    }

    pub fn run(&mut self, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Value(terms) => drop(self.evaluate(terms)),
                Statement::If { branches, otherwise } => self.choose(branches, otherwise),
            }
        }
    }

    fn choose(&mut self, branches: &[(Expression, Vec<Statement>)], otherwise: &[Statement]) {
        let (mut open, mut last) = (Vec::new(), otherwise);
        for (condition, body) in branches {
            let condition = self.evaluate(condition).re;
            match condition.known() {
                Some(0.0) => {}
                Some(_) => {
                    last = body;
                    break;
                }
                None => {
                    let mut taken = self.clone();
                    taken.run(body);
                    open.push((condition, taken));
                }
            }
        }
        self.run(last);
        for (condition, taken) in open.into_iter().rev() {
            self.is_sound = condition.select(taken.is_sound, self.is_sound);
            for (variable, then) in self.variables.iter_mut().zip(taken.variables) {
                *variable = then.or(*variable, condition);
            }
        }
    }

    fn evaluate(&mut self, terms: &Expression) -> Number<'g> {
        let (mut top, mut below) = (self.get(Name::LATEST), Vec::new());
        for term in terms {
            if matches!(term, Term::Number(_) | Term::Read(_)) {
                below.push(top);
            }
            top = match *term {
                Term::Number(number) => top.constant(number),
                Term::Read(name) => self.get(name),
                Term::Assign(name) => {
                    self.set(name, top);
                    top
                }
                Term::Negate => -top,
                Term::Norm => top.bent(top.norm(), top.re.constant(0.0)),
                Term::Call(function) => self.call(function, top),
                Term::CallChosen(index) => self.call(self.functions[index], top),
                Term::Seed => {
                    self.set(Name::RANDOM, top);
                    self.draw();
                    self.get(Name::RANDOM)
                }
                Term::Operator(operator) => {
                    if matches!(operator, Operator::Divide) {
                        self.is_sound = self.is_sound.and(top.re.constant(f64::MIN_POSITIVE).less(top.norm()));
                    }
                    operate(operator, below.pop().expect("it has two operands"), top)
                }
            };
        }
        self.set(Name::LATEST, top);
        top
    }

    fn call(&mut self, function: Function, z: Number<'g>) -> Number<'g> {
        if function == Function::Sqr {
            self.set(Name::LAST_SQUARE, z.bent(z.norm(), z.re.constant(0.0)));
        }
        function.apply(z)
    }
}

/// Comparisons and logic look only at real parts.
fn operate<'g>(operator: Operator, left: Number<'g>, right: Number<'g>) -> Number<'g> {
    let (a, b): (Value, Value) = (left.re, right.re);
    Number::real(match operator {
        Operator::Add => return left + right,
        Operator::Subtract => return left - right,
        Operator::Multiply => return left * right,
        Operator::Divide => return left / right,
        Operator::Power => return left.power(right),
        Operator::Pair if left.kind == Kind::Flat && left.im.is(0.0) && right.im.is(0.0) => return right.bent(a, b),
        Operator::Pair => return left + right.turned(),
        Operator::Less => a.less(b),
        Operator::LessOrEqual => a.less_or_equal(b),
        Operator::Greater => b.less(a),
        Operator::GreaterOrEqual => b.less_or_equal(a),
        Operator::Equal => a.constant(1.0) - a.not_equal(b),
        Operator::NotEqual => a.not_equal(b),
        Operator::And => a.and(b),
        Operator::Or => a.truth().max(b.truth()),
    })
}
