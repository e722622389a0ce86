//! A scene as the plain data that the compute shader reads.

use bytemuck::Zeroable;
use cardioid_core::number::{Complex64, Wide};
use cardioid_core::skip::{Crossing, Jump, Plan};

use super::kernel::{count_words, shared_struct};
use super::results::Shape;
use super::{Device, Storage};
use crate::iterate::Scene;
use crate::iterate::measure::MAIN_SETTLING;
use crate::iterate::scene::JumpScene;

/// The main components are measured in float32, whose rounding needs this margin of its own.
const FLOAT32_MARGIN: f32 = 1e-6;

// What the host sends for each dispatch.
shared_struct!(Parameters {
    limit: [u32; 2],
    /// A [`Layout`](super::Layout): its kind, the samples in each of its rows, rings or pixels, and its area's width.
    pub arrangement: u32,
    pub period: u32,
    pub columns: u32,
    pub threads: u32,
    /// Whether threads look up their samples in a list.
    pub is_chosen: u32,
    result_words: u32,
    is_long: u32,
    /// The work that one thread may do before it saves its state.
    pub budget: u32,
    pub is_starting: u32,
    guard_exponent: i32,
    lookup_length: u32,
    guard: f32,
    pixel: f32,
    /// Zero without an inner plane.
    inner_margin: f32,
    /// The steps to settle in a main component of that plane, times the formula's measure of it.
    main_settling: f32,
    /// See `shaders/double_single.glsl`.
    one: f32,
});

// A jump, of which the first is the one from the start. Of a block it holds only the crossing.
shared_struct!(Stage {
    /// Its [`Crossing`], in the terms of `shaders/compute/trail.glsl`.
    traps: [f32; 4],
    shapes: [f32; 2],
    least_size: [i32; 2],
    nearest_age: [u32; 2],
    stripe: f32,
    kept: f32,
    faded: f32,
    steps_beyond: f32,
    steps: [u32; 2],
    is_landing_a_pass: u32,
    /// In `numbers`: the shift, the landing, the curve, the terms, then the cross terms.
    first_number: u32,
    terms: u32,
    cross_terms: u32,
    unit: i32,
    landing_unit: i32,
    square_scale: f32,
    /// To a multiple of its widest member.
    padding: u32,
});

/// The shader's `real`.
pub fn real(value: f64, with_f64: bool) -> [u32; 2] {
    match with_f64 {
        true => bytemuck::cast(value),
        false => bytemuck::cast([value as f32, (value - f64::from(value as f32)) as f32]),
    }
}

/// The exponent and the mantissa that a float32 would have for `norm`, if its exponent were wide enough.
fn size(norm: Wide) -> [i32; 2] {
    let bits = (norm.mantissa as f32).to_bits() as i32;
    [(bits >> 23) + norm.exponent, bits & 0x7f_ffff]
}

impl Parameters {
    pub fn new(scene: &Scene) -> Self {
        let shape = Shape::of(scene);
        let common = Self {
            limit: count_words(scene.limit.iterations),
            result_words: shape.words() as u32,
            is_long: shape.is_long.into(),
            is_starting: 1,
            pixel: scene.method.placing().1 as f32,
            one: 1.0,
            ..Self::zeroed()
        };
        let Some(JumpScene { plan, .. }) = scene.jumps() else { return common };
        Self {
            guard_exponent: plan.stages.guard_exponent,
            lookup_length: plan.stages.lookup.len() as u32,
            guard: plan.stages.guard() as f32,
            main_settling: plan.inner.map_or(0.0, |plane| MAIN_SETTLING as f32 * plane.period as f32),
            inner_margin: plan.inner.map_or(0.0, |plane| plane.margin() as f32 + FLOAT32_MARGIN),
            ..common
        }
    }
}

impl Stage {
    /// With only what so many steps do to the channels.
    pub fn crossing(Crossing { tails, nearest, is_landing_a_pass, steps_beyond }: Crossing, steps: u64) -> Self {
        let [stripe, triangle, curvature, traps @ ..] = tails.added.map(|added| added as f32);
        Self {
            traps,
            shapes: [triangle, curvature],
            least_size: nearest.map_or([i32::MAX; 2], |(norm, _)| size(norm)),
            nearest_age: count_words(nearest.map_or(0, |(_, step)| steps - step)),
            stripe,
            kept: tails.kept as f32,
            faded: tails.faded as f32,
            steps_beyond: steps_beyond as f32,
            is_landing_a_pass: is_landing_a_pass.into(),
            steps: count_words(steps),
            ..Self::zeroed()
        }
    }
}

/// The shader's `stages`, `numbers` and `lookup`.
pub struct Tables {
    pub stages: Vec<Stage>,
    pub numbers: Vec<Complex64>,
    pub lookup: Vec<u32>,
}

impl Tables {
    /// With the numbers that every method starts with.
    pub fn new(scene: &Scene, constant: Complex64, constant_spread: f64) -> Self {
        let ([middle, right, down], (centre, _)) = (scene.axes(), scene.method.placing());
        let numbers = vec![-middle, right, down, centre, constant, constant_spread.into()];
        Self { stages: Vec::new(), numbers, lookup: Vec::new() }
    }

    pub fn of_jumps(scene: &Scene, plan: &Plan) -> Self {
        let Self { mut numbers, .. } = Self::new(scene, plan.placing.constant, plan.placing.constant_spread);
        numbers.extend(plan.inner.iter().flat_map(|plane| [plane.constant, plane.spread]));
        let mut add = |jump: &Jump, unit: i32, square_scale: f64, shift: Complex64| {
            let first_number = numbers.len() as u32;
            numbers.extend([shift, jump.landing, jump.curve].iter().chain(&jump.terms).chain(&jump.cross_terms));
            Stage {
                first_number,
                terms: jump.terms.len() as u32,
                cross_terms: jump.cross_terms.len() as u32,
                unit,
                landing_unit: jump.unit,
                square_scale: square_scale as f32,
                ..Stage::crossing(jump.crossing, jump.length)
            }
        };
        let mut stages = vec![add(&plan.start, 0, 0.0, Complex64::ZERO)];
        stages
            .extend(plan.stages.list.iter().map(|stage| add(&stage.jump, stage.unit, stage.square_scale, stage.shift)));
        Self { stages, numbers, lookup: plan.stages.lookup.clone() }
    }

    pub fn send(&self, device: &Device) -> [Storage; 3] {
        let parts = self.numbers.iter().flat_map(|number| [number.re, number.im]);
        let numbers: Vec<_> = parts.map(|part| real(part, device.with_f64)).collect();
        [
            Storage::holding(device, &self.stages),
            Storage::holding(device, &numbers),
            Storage::holding(device, &self.lookup),
        ]
    }
}
