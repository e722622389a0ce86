//! What ends an orbit, and how far through its last step that happened.
//!
//! A test compares some measure with a bound. Where the measure has only just passed the bound, a neighbouring sample
//! takes one step more, and there the measure had only just not passed it a step before its last. So the bound's place
//! between the last two measures, from 0 to 1, makes the count continuous, whatever the formula and on any scale. On
//! the scale of ln ln, it is also close to straight for a power of z, and for the reciprocal of Newton's corrections.

use std::f64::consts::{E, LN_2};

use crate::formula::ESCAPE_NORM;
use crate::formula::language::Typed;
use crate::formula::language::graph::{Role, Value};
use crate::formula::language::habits::comparisons;
use crate::formula::language::rule::Rule;

/// An orbit has settled once a step moves it by less than the root of this, which float32 can still tell.
const SETTLED_NORM: f64 = 1e-10;
/// Short of 1, so that the whole part of an escape time is the count of steps.
const MOST_FRACTION: f64 = 0.998;
/// A measure may be infinite, or its reciprocal.
const LARGEST: f64 = 1e300;

pub struct Ending<'g> {
    pub test: Value<'g>,
    /// What passed its bound, and 1 if it rose or -1 if it fell.
    pub measure: Value<'g>,
    pub direction: Value<'g>,
    /// From 1 where the bound was only just passed, to 0.
    pub fraction: Value<'g>,
    /// The escape time minus the steps taken.
    pub remainder: Value<'g>,
    /// Whether it is the built-in formulas' escape.
    pub is_plain: bool,
}

impl<'g> Ending<'g> {
    pub fn new(typed: &Typed, rule: &Rule<'g>) -> Self {
        let ([z, next], habits, has_test) = (rule.z(), typed.habits(), typed.syntax().has_test);
        let number = |number| z.re.constant(number);
        let test = if has_test {
            rule.own_test()
        } else {
            let is_within = habits.escape_norm.map(|bound| next.norm().less_or_equal(number(bound)));
            let is_moving = habits.stops_when_settled.then(|| number(SETTLED_NORM).less((next - z).norm()));
            is_within.into_iter().chain(is_moving).fold(number(1.0), Value::and)
        };
        let is_plain = !has_test && !habits.stops_when_settled;
        let plain = Self {
            test,
            measure: next.norm(),
            direction: number(1.0),
            fraction: number(0.5),
            remainder: number(0.5),
            is_plain,
        };
        if let Some(power) = habits.power.filter(|_| is_plain) {
            let steps_beyond = (next.norm().ln() * ESCAPE_NORM.ln().recip()).ln() * power.ln().recip();
            let fraction = (number(1.0) - steps_beyond).within_or(1e3, 0.0);
            let remainder = fraction + (2.0 - 2.0 * LN_2 / power.ln());
            return Self { fraction: fraction.clamp(0.0, 1.0), remainder, ..plain };
        }

        // Of the first comparison that failed: its measure and direction, then all three on a rising scale.
        let chosen = comparisons(test).into_iter().rev().fold(None, |later: Option<[Value; 5]>, holds| {
            let (lesser, greater) = (holds.operand(0), holds.operand(1));
            let is_rising = lesser.is_changing();
            let (measure, bound) = if is_rising { (lesser, greater) } else { (greater, lesser) };
            let before = z.re.graph.state(number(if is_rising { 0.0 } else { LARGEST }), Role::Reading);
            before.set_next(measure);
            let [before, bound, now] = [before, bound, measure].map(|x| if is_rising { x } else { number(1.0) / x });
            let own = [measure, number(if is_rising { 1.0 } else { -1.0 }), before, bound, now];
            Some(later.map_or(own, |later| std::array::from_fn(|index| holds.select(later[index], own[index]))))
        });
        let Some([measure, direction, before, bound, now]) = chosen else { return plain };
        let [before, bound, now] = [before, bound, now].map(|x| (x.clamp(0.0, LARGEST) + E).ln());
        let fraction = ((bound / before).ln() / (now / before).ln()).within_or(1e3, 0.0).clamp(0.0, MOST_FRACTION);
        Self { measure, direction, fraction, remainder: fraction, ..plain }
    }
}
