//! A scene as the plain data that the compute shader reads.

use bytemuck::Zeroable;
use cardioid_core::number::{Complex64, Wide};
use cardioid_core::skip::{Crossing, Jump};

use super::kernel::{count_words, shared_struct};
use super::results::Shape;
use crate::iterate::Scene;
use crate::iterate::measure::MAIN_SETTLING;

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

// A jump. The first is the one from the start.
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
        let (plan, shape) = (scene.jumps().unwrap().plan, Shape::of(scene));
        Self {
            limit: count_words(scene.limit.iterations),
            result_words: shape.words() as u32,
            is_long: shape.is_long.into(),
            is_starting: 1,
            guard_exponent: plan.stages.guard_exponent,
            lookup_length: plan.stages.lookup.len() as u32,
            guard: plan.stages.guard() as f32,
            pixel: plan.pixel as f32,
            main_settling: plan.inner.map_or(0.0, |plane| MAIN_SETTLING as f32 * plane.period as f32),
            inner_margin: plan.inner.map_or(0.0, |plane| plane.margin() as f32 + FLOAT32_MARGIN),
            one: 1.0,
            ..Self::zeroed()
        }
    }
}

/// The shader's `stages` and `numbers`.
pub fn tables(scene: &Scene, with_f64: bool) -> (Vec<Stage>, Vec<[u32; 2]>) {
    let plan = scene.jumps().unwrap().plan;
    let [middle, right, down] = scene.axes();
    let mut numbers = vec![-middle, right, down, plan.centre, plan.constant, plan.constant_spread.into()];
    numbers.extend(plan.inner.iter().flat_map(|plane| [plane.constant, plane.spread]));
    let mut add = |jump: &Jump, unit: i32, square_scale: f64, shift: Complex64| {
        let first_number = numbers.len() as u32;
        numbers.extend([shift, jump.landing, jump.curve].iter().chain(&jump.terms).chain(&jump.cross_terms));
        let Crossing { tails, nearest, is_landing_a_pass, steps_beyond } = jump.crossing;
        let [stripe, triangle, curvature, traps @ ..] = tails.added.map(|added| added as f32);
        Stage {
            traps,
            shapes: [triangle, curvature],
            least_size: nearest.map_or([i32::MAX; 2], |(norm, _)| size(norm)),
            nearest_age: count_words(nearest.map_or(0, |(_, step)| jump.length - step)),
            stripe,
            kept: tails.kept as f32,
            faded: tails.faded as f32,
            steps_beyond: steps_beyond as f32,
            is_landing_a_pass: is_landing_a_pass.into(),
            first_number,
            terms: jump.terms.len() as u32,
            cross_terms: jump.cross_terms.len() as u32,
            steps: count_words(jump.length),
            unit,
            landing_unit: jump.unit,
            square_scale: square_scale as f32,
            padding: 0,
        }
    };
    let mut stages = vec![add(&plan.start, 0, 0.0, Complex64::ZERO)];
    stages.extend(plan.stages.list.iter().map(|stage| add(&stage.jump, stage.unit, stage.square_scale, stage.shift)));

    (stages, numbers.iter().flat_map(|number| [number.re, number.im]).map(|part| real(part, with_f64)).collect())
}
