//! Forward differentiation of a whole graph, along the real and the imaginary axis of the sample.
//!
//! Every node gets both slopes, and those that nothing reads are dropped later. For a holomorphic number the second is
//! i times the first, by Cauchy and Riemann, so a holomorphic formula ends up carrying only one.

use std::collections::HashMap;

use super::Operation::*;
use super::{Graph, Id, Kind, Number, Role, Value};

/// By axis, then by node.
pub struct Slopes<'g>([Vec<Value<'g>>; 2]);

impl<'g> Slopes<'g> {
    /// `variables` are all that the step starts from or ends with.
    pub fn new(graph: &'g Graph, sample: Number<'g>, variables: &[Number<'g>]) -> Self {
        let (count, carried) = (graph.count(), graph.0.borrow().carried.clone());
        let (zero, one) = (graph.constant(0.0), graph.constant(1.0));
        let along = |mut given: HashMap<Id, Value<'g>>| {
            for number in variables.iter().filter(|number| number.kind == Kind::Flat) {
                given.extend(number.parts().map(|part| (part.id, zero)));
            }
            let (mut slopes, mut states) = (Vec::<Value>::with_capacity(count), Vec::new());
            while slopes.len() < count {
                let value = graph.value(slopes.len());
                let found = match value.node().operation {
                    State(serial) if carried[serial].role == Role::Variable && !given.contains_key(&value.id) => {
                        let state = graph.state(slopes[carried[serial].start], Role::Slope);
                        states.push((state, carried[serial].next));
                        [state; 2]
                    }
                    _ => slopes_of(value, &slopes),
                };
                for slope in &found[..1 + usize::from(value.node().operation.has_second())] {
                    slopes.push(given.get(&slopes.len()).copied().unwrap_or(*slope));
                }
            }
            states.into_iter().for_each(|(state, next)| state.set_next(slopes[next]));
            slopes
        };
        let first = along([(sample.re.id, one), (sample.im.id, zero)].into());
        let holomorphic = variables.iter().chain([&sample]).filter(|number| number.kind == Kind::Holomorphic);
        let turned = holomorphic.flat_map(|z| [(z.re.id, -first[z.im.id]), (z.im.id, first[z.re.id])]);
        let second = along(turned.filter(|(id, _)| graph.value(*id).known().is_none()).collect());
        Self([first, second])
    }

    /// Of a value that was made before these were.
    pub fn of(&self, value: Value) -> [Value<'g>; 2] {
        self.0.each_ref().map(|slopes| slopes[value.id])
    }
}

/// Of a node's results, given those of all nodes before it.
fn slopes_of<'g>(value: Value<'g>, slopes: &[Value<'g>]) -> [Value<'g>; 2] {
    let (node, zero) = (value.node(), value.constant(0.0));
    if node.operands().iter().all(|operand| slopes[*operand].is(0.0)) {
        return [zero; 2];
    }
    let (operand, slope) = (|slot| value.operand(slot), |slot: usize| slopes[node.slots[slot]]);
    let complex = |slot| Number::flat(operand(slot), operand(slot + 1));
    let complex_slope = |slot| Number::flat(slope(slot), slope(slot + 1));
    let (a, b, of_a, of_b, second) = (operand(0), operand(1), slope(0), slope(1), value.graph.value(value.id + 1));
    let sign = |of: Value<'g>| value.constant(1.0).copysign(of);
    let only = match node.operation {
        Constant(_) | Uniform(..) | Position(_) | State(_) | Second => zero,
        Floor | Less | LessOrEqual | NotEqual | And => zero,
        Copy => of_a,
        Add => of_a + of_b,
        Subtract => of_a - of_b,
        Multiply => of_a * b + a * of_b,
        MultiplyAdd => of_a * b + (a * of_b + slope(2)),
        Divide => (of_a - value * of_b) / b,
        Negate => -of_a,
        Abs => of_a * sign(a),
        CopySign => of_a * sign(a) * sign(b),
        Min => a.less(b).select(of_a, of_b),
        Max => a.less(b).select(of_b, of_a),
        // A root of 0 is where an orbit starts, with a slope of 0 that must not turn into no number.
        Sqrt => value.select(of_a / (value * 2.0), zero),
        Norm => (a * of_a + b * of_b) * 2.0,
        Select => a.select(of_b, slope(2)),
        Exp => value * of_a,
        Ln => of_a / a,
        Atan2 => (b * of_a - a * of_b) / b.norm(a),
        SinCos => return [second * of_a, -(value * of_a)],
        SinhCosh => return [second * of_a, value * of_a],
        Product => return (complex_slope(0) * complex(2) + (complex(0) * complex_slope(2) + complex_slope(4))).parts(),
        TwiceProduct => {
            let (by_first, by_second) =
                (complex_slope(0).twice_product(complex(2)), complex(0).twice_product(complex_slope(2)));
            return (by_first + (by_second + complex_slope(4))).parts();
        }
        Square => return (complex(0).twice_product(complex_slope(0)) + complex_slope(2)).parts(),
        Inverse => {
            let inverse = Number::flat(value, second);
            return (-(inverse * inverse * complex_slope(0))).parts();
        }
    };
    [only, zero]
}
