//! A typed formula made ready for one view: from a sample's position to its escape time and channels.

mod ending;
mod glsl;
mod readings;
mod view;

use ending::Ending;
pub use glsl::{Float, Glsl};
use readings::Readings;
use view::View;

use crate::channel::{Channel, Channels};
use crate::formula::language::graph::{Graph, Role};
pub use crate::formula::language::graph::{Id, MOST_OPERANDS, Operation, Program, Run};
use crate::formula::language::rule::Rule;
use crate::formula::language::syntax::Name;
pub use crate::formula::language::syntax::{MOST_BYTES, MOST_CONDITIONS, MOST_LEVELS, MOST_NAMES, MOST_TERMS};
pub use crate::formula::language::{DEFAULT_LIMIT, Function, PLANES, Recipe, Typed, TypedError, Uses, inversion};
use crate::frame::{Frame, Size};
use crate::location::{Location, Point, Set};
use crate::number::Complex64;

/// An orbit is in a cycle once it is back within this share of where it was.
const CYCLE_SHARE: f64 = 1.0 / (1u64 << 46) as f64;
/// One that can only end by escaping as a power does, is once within this share of a pixel. Were it to escape after
/// all, it would be about that near the set.
const CYCLE_PIXELS: f64 = 1e-3;
const LOOSEST_CYCLE: f64 = 1e-6;
/// An orbit that falls to 0 never comes back within a share of its size. This is far below where the exponential of a
/// number within the usual bailouts takes one that will rise again.
const CYCLE_FLOOR: f64 = 1e-32;
const LARGEST_TIME: f64 = 1e15;
/// How many samples are tried in float32, for how much work in all, and how many may differ.
const TRIALS: u32 = 144;
const TRIAL_WORK: f64 = 2e5;
const MOST_DIFFERING: u32 = 4;
/// Beside an orbit that ends beyond this, |z|² overflows float32 in slivers that few samples would hit.
const LARGEST_END: f64 = 1e12;
/// Float32 must resolve this share of a pixel.
const FLOAT32_PIXELS: f64 = 1.0 / 8.0;

#[derive(Debug)]
pub struct Kernel {
    pub program: Program,
    /// The escape time minus the steps taken, with the one whose test failed.
    pub remainder: Id,
    /// Those of the outside that were asked for.
    pub channels: Vec<(Channel, Id)>,
    /// The states of z.
    pub z: [Id; 2],
    /// The states on which the test depends, as the two parts of each variable, or one part twice. An orbit never ends
    /// once each is back within the `tolerance`: a share of its own size, plus a floor if that size has halved. A tiny
    /// variable that grows will matter in the end.
    pub variables: Vec<[Id; 2]>,
    pub tolerance: [f64; 2],
    next_z: [Id; 2],
    size: Size,
    /// A pixel over the size of the view's coordinates.
    fineness: f64,
}

impl Kernel {
    pub fn new(typed: &Typed, location: &Location, frame: &Frame, channels: Channels) -> Self {
        let (graph, syntax) = (&Graph::default(), typed.syntax());
        let view = View::new(graph, location, frame);
        let rule = Rule::new(graph, syntax, view.start(typed));
        let mut ending = Ending::new(typed, &rule);
        let steps = graph.state(graph.constant(0.0), Role::Reading);
        let count = steps + 1.0;
        steps.set_next(count);

        let seeks_roots = !syntax.has_test && typed.habits().stops_when_settled;
        let is_julia = location.set == Set::Julia;
        let mut found =
            Readings { view: &view, rule: &rule, ending: &ending, count, seeks_roots, is_julia }.of(channels);
        if syntax.names.assigns(Name::ESCAPE_TIME) {
            ending.remainder = rule.after.get(Name::ESCAPE_TIME).re.within_or(LARGEST_TIME, 0.0) - count;
            let overshoot = found.iter_mut().filter(|(channel, _)| *channel == Channel::Overshoot);
            overshoot.for_each(|(_, value)| *value = graph.constant(0.0));
        }

        let is_needed = graph.needed(&[ending.test]);
        let variables = rule.before.variables.iter().filter_map(|variable| {
            let is_watched = |id: &Id| is_needed[*id] && matches!(graph.operation(*id), Operation::State(_));
            let mut parts = [variable.re.id, variable.im.id].into_iter().filter(is_watched);
            parts.next().map(|first| [first, parts.next().unwrap_or(first)])
        });
        let pixel = frame.finest().to_f64();
        let is_forgiving = ending.is_plain && typed.habits().power.is_some() && typed.plane().is_none();
        let share = if is_forgiving { (CYCLE_PIXELS * pixel).clamp(CYCLE_SHARE, LOOSEST_CYCLE) } else { CYCLE_SHARE };
        let [z, next_z] = rule.z().map(|z| z.parts());
        let results: Vec<_> = found.iter().map(|(_, value)| *value).chain([ending.remainder]).chain(z).collect();
        Self {
            program: graph.program(ending.test, &results),
            remainder: ending.remainder.id,
            channels: found.iter().map(|(channel, value)| (*channel, value.id)).collect(),
            z: z.map(|part| part.id),
            variables: variables.collect(),
            tolerance: [share, if typed.converges() { 0.0 } else { CYCLE_FLOOR }],
            next_z: next_z.map(|part| part.id),
            size: frame.size,
            fineness: pixel / location.re.to_f64().abs().max(location.im.to_f64().abs()),
        }
    }

    /// The work of a step, in steps of z² + c.
    pub fn cost(&self) -> f64 {
        self.program.cost(&self.program.step)
    }

    /// Of the sample at a position from the picture's middle, or `None` if it does not end within the limit.
    pub fn escape_time(&self, run: &mut Run, position: [f64; 2], limit: u64) -> Option<f64> {
        run.begin(position);
        let steps = (1..=limit).find(|_| !run.advance())?;
        run.finish();
        Some(steps as f64 + run.values[self.remainder])
    }

    /// Whether float32 draws the same picture. Samples spread over it are tried in both, since a formula may overflow,
    /// cancel, or test against a tiny bound at any depth.
    pub fn suits_float32(&self, limit: u64) -> bool {
        let steps = limit.min((TRIAL_WORK / f64::from(TRIALS) / self.cost()) as u64 + 32);
        let mut runs = [Run::new(&self.program), Run::rounding(&self.program, |number| f64::from(number as f32))];
        let mut overflows = false;
        let differs = |index: &u32| {
            // The R2 sequence.
            let sides = [(0.754_877_666, self.size.width), (0.569_840_291, self.size.height)];
            let position = sides.map(|(stride, side)| ((f64::from(*index) * stride).fract() - 0.5) * f64::from(side));
            match runs.each_mut().map(|run| self.escape_time(run, position.map(|along| along.floor() + 0.5), steps)) {
                [Some(exact), Some(rough)] => {
                    overflows |= self.next_z.iter().any(|part| runs[0].values[*part].abs() > LARGEST_END);
                    let mut channels = self.channels.iter().map(|(_, id)| runs.each_ref().map(|run| run.values[*id]));
                    (exact - rough).abs() > 0.05 * exact.abs().sqrt().max(1.0)
                        || !(0.0..65_000.0).contains(&exact)
                        || channels.any(|[exact, rough]| (exact - rough).abs() > 0.1 * exact.abs().max(1.0))
                }
                [exact, rough] => exact != rough,
            }
        };
        self.fineness * FLOAT32_PIXELS > f64::from(f32::EPSILON)
            && (1..=TRIALS).filter(differs).nth(MOST_DIFFERING as usize).is_none()
            && !overflows
    }
}

impl Typed {
    /// z before the first step and after each, and whether the last of them ended the orbit.
    pub fn orbit(&self, location: &Location, point: &Point, most_steps: usize) -> (Vec<Complex64>, bool) {
        const SIDE: u32 = 1024;
        let frame = Frame::new(location, Size { width: SIDE, height: SIDE });
        let kernel = Kernel::new(self, location, &frame, Channels::EMPTY);
        let mut run = Run::new(&kernel.program);
        run.begin(frame.position(point.offset_from(&location.centre())).map(|along| along - f64::from(SIDE) / 2.0));
        let read = |run: &Run, [re, im]: [Id; 2]| Complex64::new(run.values[re], run.values[im]);
        let (mut points, mut goes_on) = (vec![read(&run, kernel.z)], true);
        while goes_on && points.len() <= most_steps {
            goes_on = run.advance();
            points.push(read(&run, if goes_on { kernel.z } else { kernel.next_z }));
        }
        (points, !goes_on)
    }
}
