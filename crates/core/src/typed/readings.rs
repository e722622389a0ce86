//! The channels of the outside, as nodes. docs/channels.md says what each is.

use std::f64::consts::TAU;

use super::ending::Ending;
use super::view::View;
use crate::channel::{BEYOND_NORM, Channel, Channels};
use crate::formula::language::graph::{Graph, Number, Role, Slopes, Value};
use crate::formula::language::rule::Rule;
use crate::formula::language::syntax::Name;
use crate::tail::{FARTHEST_TRAP, Lanes, TRAP_FADE, Tail};

/// In pixels, for a measure that has no slope, such as a count.
const FAR: f64 = 1e30;
/// A root is seen from this far below 0, so that those on the real axis differ and none lies on the angle's cut.
const VANTAGE: f64 = 0.2;

pub struct Readings<'a, 'g> {
    pub view: &'a View<'g>,
    pub rule: &'a Rule<'g>,
    pub ending: &'a Ending<'g>,
    /// The steps so far, with this one.
    pub count: Value<'g>,
    /// Whether the test is the default one for a formula that converges.
    pub seeks_roots: bool,
    pub is_julia: bool,
}

impl<'g> Readings<'_, 'g> {
    pub fn of(&self, channels: Channels) -> Vec<(Channel, Value<'g>)> {
        let z = self.rule.z()[1];
        let mut found = Vec::new();
        if channels.intersects(Channel::Distance | Channel::NormalRight | Channel::NormalDown) {
            found.extend([Channel::Distance, Channel::NormalRight, Channel::NormalDown].into_iter().zip(self.slope()));
        }
        let turns = (z.im + if self.seeks_roots { VANTAGE } else { -0.0 }).atan2(z.re) * TAU.recip();
        found.push((Channel::Angle, turns.within_or(1.0, 0.0).fract()));
        found.extend([(Channel::Overshoot, self.overshoot(z)), (Channel::AtomDomain, self.nearest_step(z))]);
        found.extend(Tail::ALL.map(|tail| (tail.channel(), self.tail(tail, z))));
        found.retain(|(channel, _)| channels.contains(*channel));
        found
    }

    fn graph(&self) -> &'g Graph {
        self.count.graph
    }

    /// A state with its value before and after this step.
    fn folded(&self, start: Value<'g>, step: impl FnOnce(Value<'g>) -> Value<'g>) -> [Value<'g>; 2] {
        let state = self.graph().state(start, Role::Reading);
        let next = step(state);
        state.set_next(next);
        [state, next]
    }

    /// For the measure m = |z|², the usual |z| ln|z| / |dz| is |ln m| / |∇m / m|. That serves any measure, and a formula
    /// with folds, whose derivative is no complex number.
    fn slope(&self) -> [Value<'g>; 3] {
        let Ending { measure, direction, .. } = *self.ending;
        let variables = [&self.rule.before.variables[..], &self.rule.after.variables].concat();
        let [by_re, by_im] = Slopes::new(self.graph(), self.view.sample, &variables).of(measure);
        let [by_re, by_im] = [by_re, by_im].map(|slope| slope / measure.abs());
        let [right, down] = self.view.axes.map(|axis| (by_re * axis.re + by_im * axis.im) * direction);
        // Scaled first, since a square could overflow.
        let scale = right.abs().max(down.abs());
        let (right, down) = (right / scale, down / scale);
        let length = right.norm(down).sqrt();
        let distance = measure.abs().ln().abs().max(measure.constant(1.0)) / (length * scale);
        [distance.within_or(FAR, FAR), (right / length).within_or(2.0, 1.0), (down / length).within_or(2.0, 0.0)]
    }

    fn overshoot(&self, z: Number<'g>) -> Value<'g> {
        if !self.ending.is_plain {
            return self.ending.remainder;
        }
        let is_beyond = z.re.constant(1.0) - z.norm().less_or_equal(z.re.constant(BEYOND_NORM));
        let [_, steps] = self.folded(z.re.constant(0.0), |steps| steps + (steps + is_beyond).truth());
        self.ending.remainder + steps + -1.0
    }

    fn nearest_step(&self, z: Number<'g>) -> Value<'g> {
        let start = if self.is_julia { self.view.sample.norm() } else { z.re.constant(FAR) };
        let [least, _] = self.folded(start, |least| z.norm().min(least));
        self.folded(z.re.constant(0.0), |step| z.norm().less(least).select(self.count, step))[1]
    }

    fn tail(&self, tail: Tail, z: Number<'g>) -> Value<'g> {
        let c = self.rule.after.get(Name::C);
        let [before, after] = self.folded(z.re.constant(tail.start()), |value| tail.step(value, z.parts(), c.parts()));
        let unspent = -self.ending.fraction + 1.0;
        match tail.is_average() {
            true => ((after + unspent * (before - after)) * 0.5 + 0.5).within_or(FAR, 0.5).clamp(0.0, 1.0),
            false => (after - unspent * TRAP_FADE).within_or(FARTHEST_TRAP, FARTHEST_TRAP).max(z.re.constant(0.0)),
        }
    }
}

impl Lanes<Graph> for Value<'_> {
    fn magnitude(self) -> Self {
        self.abs()
    }

    fn root(self) -> Self {
        self.sqrt()
    }

    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }

    fn greater(self, other: Self) -> Self {
        self.max(other)
    }

    fn scaled_plus(self, factor: f64, addend: Self) -> Self {
        self * factor + addend
    }
}
